"""`Settings` is the base class of all game data, whose validators and value types are here too."""

import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from functools import cached_property
from typing import Annotated, Any, ClassVar, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    ValidationInfo,
    model_validator,
)
from pydantic_core import PydanticCustomError

from rhythm_dungeon.engine.basics.registry import Vocabulary as Vocabulary
from rhythm_dungeon.engine.basics.registry import match, normalise_name
from rhythm_dungeon.engine.basics.rhythm import ACT, REST, Rhythm
from rhythm_dungeon.engine.basics.song_form import Section
from rhythm_dungeon.engine.basics.tiles import Direction
from rhythm_dungeon.errors import suggestion

MAX_RHYTHM_BEATS = 128
_REPLACED = {
    "rhythm": ("moveperbeats", "everybeats"),
    "moveperbeats": ("rhythm",),
    "everybeats": ("rhythm",),
    "sound": ("sounds",),
    "sounds": ("sound",),
}


class Settings(BaseModel):
    """Settings as a designer writes them. An attribute's docstring is its description."""

    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True)

    @model_validator(mode="before")
    @classmethod
    def _respell_keys(cls, data: Any) -> Any:
        """Corrects the keys' spelling.

        An unknown key's value is replaced by a hint for the error.
        """
        if not isinstance(data, dict):
            return data
        respelt, fields = {}, cls.model_fields
        for key, value in data.items():
            known = key if key in fields else match(key, fields)
            respelt[known or key] = value if known else suggestion(key, fields)
        return respelt


class OverlaidSettings(Settings):
    """These settings can differ for a while, as a subclass's `during` setting says."""

    fixed_settings: ClassVar[tuple[str, ...]] = ("description",)
    """These settings cannot change in play, so an overlay that gives one is refused."""

    @cached_property
    def overlays(self) -> dict[str, Self]:
        """Maps each `overlay_name` to the whole settings then. The loader fills it in."""
        return {}

    @property
    def differs_by_section(self) -> bool:
        return any(section in self.overlays for section in Section)

    def under(self, overlay: str) -> Self:
        """Returns the settings during an overlay, which are the plain ones if there is no such."""
        return self.overlays.get(overlay, self)


def phase_name(phase: int) -> str:
    return f"phase_{phase}"


def phase_number(name: str) -> int | None:
    """Returns the phase that a name such as `phase_2` stands for, or None for any other name."""
    found = re.fullmatch(r"phase([0-9]{1,2})", normalise_name(name))
    return int(found[1]) if found else None


def overlay_name(phase: str, section: str) -> str:
    """Returns the name of the overlay for a phase and a section, of which either may be blank."""
    return f"{phase} {section}".strip()


def _section_or_phase(name: Any) -> str:
    number = phase_number(str(name))
    if number is None:
        return known_name(name, [*(section.value for section in Section), phase_name(2)])
    if number < 2:
        raise ValueError("is how the fight begins; put its settings outside `during`")
    return phase_name(number)


def flatten_settings(settings: Any, key: str = "") -> dict[str, Any]:
    """Returns each plain value by its dotted key. Settings in a list are numbered from 0."""
    parts: Iterable[tuple[Any, Any]]
    if isinstance(settings, Settings):
        parts = ((name, getattr(settings, name)) for name in type(settings).model_fields)
    elif isinstance(settings, dict):
        parts = settings.items()
    elif isinstance(settings, tuple) and any(isinstance(part, Settings) for part in settings):
        parts = enumerate(settings)
    else:
        return {key: settings}
    return {
        whole_key: value
        for name, part in parts
        for whole_key, value in flatten_settings(
            part, f"{key}.{name}" if key else str(name)
        ).items()
    }


def known_name(name: Any, choices: Any) -> str:
    """Returns the choice that `name` spells, or raises a validation error with a suggestion."""
    if isinstance(name, list | dict):
        raise PydanticCustomError("no_name", "should be one name")
    found = match(name, choices) if isinstance(name, str) else None
    if found is None:
        hint = suggestion(str(name), choices)
        raise PydanticCustomError("unknown_name", "is unknown; {hint}", {"hint": hint})
    return found


def name_in(sort: str) -> BeforeValidator:
    """Returns a validator that accepts the names of one sort in the vocabulary."""

    def validate(name: Any, info: ValidationInfo) -> str:
        return known_name(name, _vocabulary(info)[sort])

    return BeforeValidator(validate)


def one_of(choices: Iterable[str]) -> BeforeValidator:
    """Returns a validator that accepts these choices, whatever their case and separators."""
    return BeforeValidator(lambda name: known_name(name, list(choices)))


def settings_in(sort: str) -> PlainValidator:
    """Returns a validator that reads a mapping with the settings class of the `type` it names."""

    def validate(data: Any, info: ValidationInfo) -> Any:
        if isinstance(data, str):
            data = {"type": data}
        if not isinstance(data, dict):
            raise PydanticCustomError("no_mapping", "should be a name or a mapping of settings")
        registry = _vocabulary(info)[sort]
        name = data.get(match("type", data)) or _implied_type(data, registry)
        found = match(name, registry) if isinstance(name, str) else None
        if found is None:
            problem = "needs a type" if name is None else f'has the unknown type "{name}"'
            hint = f"{problem}; {suggestion(str(name or next(iter(data), None)), registry)}"
            raise PydanticCustomError("unknown_type", "{hint}", {"hint": hint})
        rest = {key: value for key, value in data.items() if match(key, ["type"]) is None}
        others = {
            key: None for key in rest if not match(key, registry[found].settings.model_fields)
        }
        if second := _implied_type(others, registry):
            hint = f"has both {found} and {second}; write each as an item of a list"
            raise PydanticCustomError("two_types", "{hint}", {"hint": hint})
        return registry[found].settings.model_validate(
            {**rest, "type": found}, context=info.context
        )

    return PlainValidator(validate)


def _implied_type(data: dict[str, Any], registry: Mapping[str, Any]) -> str | None:
    """Returns the type that has a given setting of its own name, as `heal` has in `{heal: 2}`."""
    names = filter(None, (match(key, registry) for key in data))
    return next((name for name in names if name in registry[name].settings.model_fields), None)


def _listed(given: Any) -> Any:
    return [given] if isinstance(given, str | dict) else given or ()


ONE_OR_MORE = BeforeValidator(_listed)
"""This validator lets a list of one be written without its brackets."""


def _read_rhythm(text: Any) -> str:
    """Returns a rhythm's letters, without the spaces and bar lines that may be among them."""
    if not isinstance(text, str):
        raise PydanticCustomError("no_rhythm", "should be one line of letters, such as xx.x")
    pattern = "".join(text.replace("|", " ").replace("\N{HORIZONTAL ELLIPSIS}", "...").split())
    if wrong := next((letter for letter in pattern if letter.lower() not in ACT + REST), None):
        cause = f'has "{wrong}" in it; write x for a beat that acts and . for a rest, as in xx.x'
    elif len(pattern) > MAX_RHYTHM_BEATS:
        cause = f"is longer than the limit of {MAX_RHYTHM_BEATS} beats"
    elif ACT not in pattern.lower():
        cause = "never acts; it needs at least one x, as in x..."
    else:
        return pattern.lower()
    raise PydanticCustomError("bad_rhythm", "{cause}", {"cause": cause})


def settle_rhythm(settings: Settings, interval: str) -> None:
    """Makes `rhythm` and the `interval` setting agree, by filling in the one that was left out.

    The interval that a rhythm implies is its longest gap.
    """
    given, values = settings.model_fields_set, vars(settings)
    regular = Rhythm.every(values[interval]).pattern
    if "rhythm" not in given:
        values["rhythm"] = regular
    elif interval not in given:
        values[interval] = Rhythm(values["rhythm"]).longest_gap_beats
    elif values["rhythm"] != regular:
        cause = f"is given together with {interval}, which it replaces; keep one of the two"
        raise PydanticCustomError("two_rhythms", cause, {"setting": "rhythm"})


def replaced_by(name: str) -> tuple[str, ...]:
    """Returns the normalised names of the settings that a setting replaces in lower layers."""
    return _REPLACED.get(normalise_name(name), ())


def _vocabulary(info: ValidationInfo) -> Vocabulary:
    assert info.context is not None, "settings are validated against a vocabulary"
    vocabulary: Vocabulary = info.context
    return vocabulary


Beats = Annotated[int, Field(ge=0, le=1000)]
Tiles = Annotated[int, Field(ge=0, le=100_000)]
Reach = Annotated[int, Field(ge=0, le=32)]
Hits = Annotated[int, Field(ge=0, le=1_000_000)]
Amount = Annotated[Hits, Field(ge=1)]
Share = Annotated[Decimal, Field(ge=0, le=1)]
ProfileName = Annotated[str, name_in("profile")]
PoseNames = Annotated[tuple[Annotated[str, name_in("pose")], ...], ONE_OR_MORE]
StatusName = Annotated[str, name_in("status")]
StatusNames = Annotated[tuple[StatusName, ...], ONE_OR_MORE]
During = dict[Annotated[str, one_of([s.value for s in Section])], dict[str, Any] | None] | None
DuringPhases = (
    dict[Annotated[str, BeforeValidator(_section_or_phase)], dict[str, Any] | None] | None
)
Facing = Annotated[Direction, one_of(Direction)]
RhythmText = Annotated[str, BeforeValidator(_read_rhythm)]

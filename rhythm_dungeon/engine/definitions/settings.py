"""`Settings` is the base class of all game data, whose validators and value types are here too."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Annotated, Any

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
from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.engine.basics.tiles import Direction
from rhythm_dungeon.errors import suggestion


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
        name = data.get(match("type", data))
        found = match(name, registry) if isinstance(name, str) else None
        if found is None:
            problem = "needs a type" if name is None else f'has the unknown type "{name}"'
            hint = f"{problem}; {suggestion(str(name), registry)}"
            raise PydanticCustomError("unknown_type", "{hint}", {"hint": hint})
        rest = {key: value for key, value in data.items() if match(key, ["type"]) is None}
        return registry[found].settings.model_validate(
            {**rest, "type": found}, context=info.context
        )

    return PlainValidator(validate)


def _vocabulary(info: ValidationInfo) -> Vocabulary:
    assert info.context is not None, "settings are validated against a vocabulary"
    vocabulary: Vocabulary = info.context
    return vocabulary


Beats = Annotated[int, Field(ge=0, le=1000)]
Tiles = Annotated[int, Field(ge=0, le=100_000)]
Reach = Annotated[int, Field(ge=0, le=32)]
Hits = Annotated[int, Field(ge=0, le=1_000_000)]
Share = Annotated[Decimal, Field(ge=0, le=1)]
ProfileName = Annotated[str, name_in("profile")]
Facing = Annotated[Direction, one_of(Direction)]

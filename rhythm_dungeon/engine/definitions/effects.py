"""Triggers and uses say when effects happen. Each sort of effect adds its own settings."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, Field, model_validator
from pydantic_core import PydanticCustomError

from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.engine.definitions.feedback import Moment
from rhythm_dungeon.engine.definitions.settings import (
    ONE_OR_MORE,
    Beats,
    Hits,
    Reach,
    Settings,
    StatusName,
    known_name,
    one_of,
    settings_in,
)

EACH_BEAT, LEVEL_START = "beat", "level_start"
CAUSED_MOMENTS = {
    "hit": Moment.HURT,
    "kill": Moment.DIED,
    "leap_over": Moment.LEAPT_OVER,
    "give_status": Moment.STATUS,
    "foe_blocks": Moment.BLOCKED,
    "foe_parries": Moment.PARRIED,
}
"""A trigger on one of these names fires when its owner is the cause of the moment."""
_LEVEL_MOMENTS = (
    *(Moment.SECTION_COMING, Moment.SECTION, Moment.SONG_ENDING, Moment.SONG_END),
    *(Moment.WAVE, Moment.WAVE_CLEARED, Moment.CLEARED, Moment.RESET, Moment.TRAP),
    *(Moment.LIT, Moment.BLAST, Moment.FLARE, Moment.IMPACT, Moment.REFLECTED),
    *(Moment.LEVER, Moment.PLATE, Moment.GATE, Moment.SIGNAL),
)
"""These moments happen to nobody in particular, so every owner's triggers hear them."""
_LAST_MOMENTS = (Moment.WON, Moment.FAULT, Moment.MERGE)
"""Nothing can follow from these moments, as the level or their subject has gone."""
_TRIGGER_NAMES = (
    *(EACH_BEAT, LEVEL_START, *CAUSED_MOMENTS),
    *(moment.value for moment in Moment if moment not in _LAST_MOMENTS),
)
_MEANT_MOMENTS = {"death": "died", "damage": "hurt", "damaged": "hurt", "move": "step"}
"""People write these words for moments whose names are spelt too differently to be suggested."""
_MAX_PARTS = 16
_MAX_TRIGGERS = 32


class Party(StrEnum):
    """A trigger involves its owner, and often another fighter."""

    SELF = "self"
    OTHER = "other"


class Target(StrEnum):
    """A target says whom an effect acts on."""

    SELF = "self"
    OTHER = "other"
    NEAREST_FOE = "nearest_foe"
    FOES = "foes"
    ALLIES = "allies"
    EVERYONE = "everyone"


class Whose(StrEnum):
    """A trigger may hear what happens to its owner, or what happens to others."""

    OWN = "own"
    FOE = "foe"
    ALLY = "ally"
    ANYONE = "anyone"


class Place(StrEnum):
    """Effects are written in these places. Some sorts of effect make sense in only some of them."""

    HERO = "the hero's gear"
    ENEMY = "an enemy's triggers"
    ACTION = "a perform action"
    ANYONE = "a weapon or a status"


PartyName = Annotated[Party, one_of(Party)]
TargetName = Annotated[Target, one_of(Target)]


class EffectSettings(Settings):
    places: ClassVar[tuple[Place, ...]] = tuple(Place)
    """This sort of effect may be written in these places."""
    risky: ClassVar[bool] = False
    """A risky effect can hurt whoever uses it, so its item is never the first to be chosen."""

    type: str
    """The registered effect. It may be left out if a setting of the same name is given."""

    @property
    def offspring(self) -> tuple[str, ...]:
        """Returns the kinds of enemy that the effect can bring into the world."""
        return ()

    @property
    def needs_other(self) -> bool:
        """Says whether the effect does nothing unless a second fighter is involved."""
        return False


class TargetedSettings(EffectSettings):
    to: TargetName
    """Whom it acts on."""
    within_tiles: Reach | None = None
    """Steps within which it finds foes or allies, through walls; by default, the hero's throw."""
    around: PartyName = Party.SELF
    """From whom those steps are counted. That fighter is left out."""
    having: StatusName | None = None
    """It acts only on those who have this status."""

    @model_validator(mode="before")
    @classmethod
    def _require_target(cls, data: Any) -> Any:
        if (
            isinstance(data, dict)
            and cls.model_fields["to"].is_required()
            and not match("to", data)
        ):
            raise _refusal("to", "should say whom it acts on, as with `to: other` or `to: foes`")
        return data

    @model_validator(mode="after")
    def _check_area(self) -> Self:
        if self.to in (Target.SELF, Target.OTHER):
            for name in {"within_tiles", "around"} & self.model_fields_set:
                raise _refusal(name, f"does nothing with `to: {self.to}`; try `to: foes`")
        return self

    @property
    def needs_other(self) -> bool:
        return self.to is Target.OTHER or self.around is Party.OTHER


class ConditionSettings(Settings):
    type: str
    """The registered condition. It may be left out if a setting of the same name is given."""

    @property
    def needs_other(self) -> bool:
        """Says whether the condition never holds unless a second fighter is involved."""
        return False


AnyEffect = Annotated[EffectSettings, settings_in("effect")]
Effects = Annotated[tuple[AnyEffect, ...], Field(max_length=_MAX_PARTS), ONE_OR_MORE]
Conditions = Annotated[
    tuple[Annotated[ConditionSettings, settings_in("condition")], ...],
    Field(max_length=_MAX_PARTS),
    ONE_OR_MORE,
]


class Reaction(Settings):
    """Triggers and uses both do some effects if some conditions hold."""

    when: Conditions = ()
    """Conditions that must all hold."""
    unless: Conditions = ()
    """Conditions of which none may hold."""
    do: Effects
    """What happens, in order."""
    cooldown_beats: Beats = 0
    """From one time to the next."""

    @property
    def setting_with_other(self) -> str | None:
        """Returns the first setting that needs a second fighter, if any does."""
        names = ("when", "unless", "do")
        return next((n for n in names if any(p.needs_other for p in getattr(self, n))), None)


def _trigger_name(name: Any) -> str:
    if meant := _MEANT_MOMENTS.get(str(name).lower()):
        raise ValueError(f'is unknown; did you mean "{meant}"?')
    return known_name(name, _TRIGGER_NAMES)


class Trigger(Reaction):
    """On this moment, under these conditions, do these effects: see effects.md."""

    on: Annotated[str, BeforeValidator(_trigger_name)]
    """The trigger fires on this moment."""
    whose: Annotated[Whose, one_of(Whose)] = Whose.OWN
    """To whom it must happen. With any but `own`, `other` is that fighter."""
    every: Annotated[int, Field(ge=1, le=1000)] = 1
    """It fires on one in so many of the times that it could."""

    @model_validator(mode="after")
    def _check_whose(self) -> Self:
        if self.whose is not Whose.OWN and (
            self.on in (EACH_BEAT, LEVEL_START, *CAUSED_MOMENTS, *_LEVEL_MOMENTS)
        ):
            raise _refusal("whose", f"does nothing with `on: {self.on}`")
        return self

    @cached_property
    def moment(self) -> str:
        """Returns the moment of the events that can set the trigger off."""
        return CAUSED_MOMENTS.get(self.on, self.on)

    @cached_property
    def watches(self) -> bool:
        """Says whether the trigger can fire without its owner taking part in an event."""
        return self.whose is not Whose.OWN or self.on in (EACH_BEAT, LEVEL_START, *_LEVEL_MOMENTS)


Triggers = Annotated[tuple[Trigger, ...], Field(max_length=_MAX_TRIGGERS), ONE_OR_MORE]


class Shortcut(StrEnum):
    """Each of these controls, which a player may bind, fires the item that claims it."""

    HEAL = "heal"
    BOMB = "bomb"
    BUBBLE = "bubble"
    TORNADO = "tornado"


class ItemUse(Reaction):
    """What the Item button does with an item: see effects.md."""

    charges: Hits = 0
    """The uses that each one found adds. With 0 it never runs out."""
    shares_cooldown: str = ""
    """Items that give the same word here cool down together."""
    instead: Effects = ()
    """Whenever one of these has somebody to act on, they happen instead, at no cost."""
    shortcut: Annotated[Shortcut, one_of(Shortcut)] | None = None
    """The control, and so the letter of `--moves`, that fires it without choosing it."""

    @model_validator(mode="after")
    def _check_effects(self) -> Self:
        if setting := self.setting_with_other:
            cause = "names `other`, but a use has none; try `to: nearest_foe`, or `shoot`"
            raise _refusal(setting, cause)
        check_places("do", self.do, Place.HERO)
        check_places("instead", self.instead, Place.HERO)
        return self


def effects_of(triggers: Iterable[Trigger]) -> Iterator[EffectSettings]:
    return (effect for trigger in triggers for effect in trigger.do)


def check_places(setting: str, effects: Iterable[EffectSettings], place: Place) -> None:
    """Raises a validation error, at a setting, if one of its effects cannot work in that place."""
    for effect in effects:
        if place not in effect.places:
            allowed = " or ".join(effect.places)
            raise _refusal(
                setting, f'has the effect "{effect.type}", which works only in {allowed}'
            )


def _refusal(setting: str, cause: str) -> PydanticCustomError:
    return PydanticCustomError("no_effect", "{cause}", {"cause": cause, "setting": setting})

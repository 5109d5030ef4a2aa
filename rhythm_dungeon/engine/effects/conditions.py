"""A condition is a question that a trigger or a use asks before its effects happen."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Annotated, Any, Generic, Protocol, TypeVar

from pydantic import Field, create_model

from rhythm_dungeon.engine.basics.registry import Registry, normalise_name
from rhythm_dungeon.engine.basics.rhythm import Rhythm
from rhythm_dungeon.engine.basics.song_form import Section
from rhythm_dungeon.engine.combat.hits import groove_multiplier
from rhythm_dungeon.engine.combat.statuses import find_status
from rhythm_dungeon.engine.definitions.effects import ConditionSettings, Party, PartyName
from rhythm_dungeon.engine.definitions.settings import (
    Amount,
    Beats,
    Hits,
    Reach,
    RhythmText,
    Share,
    StatusName,
    name_in,
    one_of,
)
from rhythm_dungeon.engine.effects.effect import Cause, are_foes, fighters_near, steps_between
from rhythm_dungeon.engine.world import deeds
from rhythm_dungeon.engine.world.bodies import Awareness, Enemy, Fighter
from rhythm_dungeon.engine.world.world import World

S = TypeVar("S", bound=ConditionSettings)


class Condition(ABC, Generic[S]):
    """All conditions extend this class."""

    settings: type[S]

    @abstractmethod
    def holds(self, world: World, cause: Cause, settings: S) -> bool:
        """Answers the question. This must change nothing."""


CONDITIONS: Registry[Condition[Any]] = Registry("condition")


class Conditioned(Protocol):
    """A trigger, a use and the `conditions` consideration each have these two lists."""

    @property
    def when(self) -> tuple[ConditionSettings, ...]: ...

    @property
    def unless(self) -> tuple[ConditionSettings, ...]: ...


def conditions_hold(world: World, cause: Cause, reaction: Conditioned) -> bool:
    def holds(settings: ConditionSettings) -> bool:
        return CONDITIONS.of(world)[settings.type].holds(world, cause, settings)

    return all(map(holds, reaction.when)) and not any(map(holds, reaction.unless))


class FighterConditionSettings(ConditionSettings):
    of: PartyName = Party.SELF
    """Whom it asks about."""

    @property
    def needs_other(self) -> bool:
        return self.of is Party.OTHER


class _PairConditionSettings(ConditionSettings):
    @property
    def needs_other(self) -> bool:
        return True


class _Question(Condition[Any]):
    """A question is a condition with at most one value, which has the condition's own name."""

    def __init__(
        self,
        name: str,
        description: str,
        value: Any,
        answer: Callable[[World, Any, Any], object],
        base: type[ConditionSettings],
    ) -> None:
        fields: dict[str, Any] = {name: (value, ...)} if value else {}
        # The class has no source, and a search for its docstrings would slow every start.
        config = {"use_attribute_docstrings": False}
        self.settings = create_model(
            f"{name}_settings", __base__=base, __cls_kwargs__=config, **fields
        )
        self.__doc__, self._name, self._answer = description, name, answer

    def holds(self, world: World, cause: Cause, settings: Any) -> bool:
        asks_fighter = isinstance(settings, FighterConditionSettings)
        subject = cause.party(settings.of) if asks_fighter else cause
        value = getattr(settings, self._name, None)
        return subject is not None and bool(self._answer(world, subject, value))


def _about_moment(
    name: str, description: str, value: Any, answer: Callable[[World, Cause, Any], object]
) -> None:
    CONDITIONS.add(name)(_Question(name, description, value, answer, ConditionSettings))


def _about_fighter(
    name: str, description: str, value: Any, answer: Callable[[World, Fighter, Any], object]
) -> None:
    CONDITIONS.add(name)(_Question(name, description, value, answer, FighterConditionSettings))


def _is_named(world: World, cause: Cause, name: str) -> bool:
    return normalise_name((cause.event and cause.event.name) or "") == normalise_name(name)


def _is_lucky(world: World, cause: Cause, share: Share) -> bool:
    other = cause.other.id if cause.other else ""
    moment = cause.event.moment if cause.event else ""
    purpose = f"{cause.trigger_key or cause.name} {moment} {other}"
    return world.rng.chance(share, cause.owner.id, purpose)


def _is_unaware(world: World, fighter: Fighter, _: None) -> bool:
    return isinstance(fighter, Enemy) and fighter.awareness is not Awareness.ALERT


def _is_guarding(world: World, fighter: Fighter, _: None) -> bool:
    if isinstance(fighter, Enemy):
        return fighter.guard_points is not None
    return fighter.guard_beat == world.beat


def _has_foe_within(world: World, fighter: Fighter, tiles: int) -> bool:
    return any(are_foes(world, fighter, each) for each in fighters_near(world, fighter, tiles))


_about_moment(
    "downbeat",
    "It is the first beat of a bar.",
    None,
    lambda world, cause, _: world.song.bar_beat(world.beat) == 0,
)
_about_moment(
    "bar_beat",
    "The beat has this place in its bar, where the downbeat is 0.",
    Annotated[int, Field(ge=0, le=31)],
    lambda world, cause, place: world.song.bar_beat(world.beat) == place,
)
_about_moment(
    "rhythm",
    "The beat is an `x` of this rhythm.",
    RhythmText,
    lambda world, cause, pattern: Rhythm(pattern).acts_on(world.beat),
)
_about_moment(
    "section",
    "The song is in this kind of section.",
    Annotated[Section, one_of(Section)],
    lambda world, cause, section: world.song.section(world.beat) is section,
)
_about_moment("chance", "It holds by luck, this share of the time.", Share, _is_lucky)
_about_moment(
    "named", "The event has this name, such as that of a status or an item.", str, _is_named
)
_about_moment(
    "amount_at_least",
    "The event's amount, such as a wound's damage, is at least this.",
    Hits,
    lambda world, cause, least: cause.event and (cause.event.amount or 0) >= least,
)
_about_moment(
    "groove_at_least",
    "The groove's multiplier is at least this.",
    Hits,
    lambda world, cause, least: groove_multiplier(world) >= least,
)
_about_moment(
    "carries",
    "The hero has this item.",
    Annotated[str, name_in("item")],
    lambda world, cause, name: name in world.hero.items or name in world.hero.charges,
)
_about_moment(
    "gold_at_least",
    "The hero has at least this much gold.",
    Hits,
    lambda world, cause, least: world.hero.gold >= least,
)
_about_moment(
    "slew",
    "The hero has slain a boss of this kind, in this run.",
    Annotated[str, name_in("kind")],
    lambda world, cause, kind: deeds.times_done(world, deeds.slaying(kind)),
)
_about_moment(
    "bargains_at_least",
    "The hero has accepted at least this many shrines' bargains, in this run.",
    Hits,
    lambda world, cause, least: deeds.times_done(world, deeds.BARGAIN) >= least,
)
_about_moment(
    "rescues_at_least",
    "At least this many prisoners are free, from this run or earlier ones.",
    Hits,
    lambda world, cause, least: len(deeds.freed_prisoners(world)) >= least,
)
_about_moment(
    "favours",
    "The hero has more relics of this family than of any other. The oldest relic breaks a tie.",
    Annotated[str, Field(min_length=1, max_length=20)],
    lambda world, cause, name: (
        normalise_name(deeds.favourite_family(world)) == normalise_name(name)
    ),
)
CONDITIONS.add("within")(
    _Question(
        "within",
        "The other fighter is within this many steps of the owner.",
        Reach,
        lambda world, cause, tiles: (
            cause.other and steps_between(cause.owner, cause.other) <= tiles
        ),
        _PairConditionSettings,
    )
)
_about_fighter(
    "has",
    "The fighter has this status.",
    StatusName,
    lambda world, fighter, name: find_status(fighter, name),
)
_about_fighter(
    "wounded",
    "The fighter has less than full health.",
    None,
    lambda world, fighter, _: fighter.health < world.full_health_of(fighter),
)
_about_fighter(
    "health_at_most",
    "The fighter has no more health than this.",
    Hits,
    lambda world, fighter, most: fighter.health <= most,
)
_about_fighter(
    "kind",
    "The fighter is an enemy of this kind.",
    Annotated[str, name_in("kind")],
    lambda world, fighter, kind: isinstance(fighter, Enemy) and fighter.kind == kind,
)
_about_fighter(
    "boss",
    "The fighter has a boss bar.",
    None,
    lambda world, fighter, _: (
        isinstance(fighter, Enemy) and world.definition(fighter).phase_percents
    ),
)
_about_fighter(
    "phase",
    "The fighter is an enemy in this phase, counted from 1.",
    Amount,
    lambda world, fighter, phase: isinstance(fighter, Enemy) and fighter.phase == phase,
)
_about_fighter(
    "alive",
    "The fighter has not just died.",
    None,
    lambda world, fighter, _: world.is_alive(fighter),
)
_about_fighter("unaware", "The fighter is an enemy that is not yet alert.", None, _is_unaware)
_about_fighter(
    "helpless",
    "The fighter is staggered or held.",
    None,
    lambda world, fighter, _: (
        fighter.stunned_until > world.beat if isinstance(fighter, Enemy) else fighter.struggles_left
    ),
)
_about_fighter(
    "attacking",
    "The fighter is winding up a blow or, if it is the hero, strikes on this beat.",
    None,
    lambda world, fighter, _: world.is_attacking(fighter),
)
_about_fighter("guarding", "The fighter's guard is up.", None, _is_guarding)
_about_fighter(
    "still_for",
    "The fighter has not stepped for this many beats.",
    Beats,
    lambda world, fighter, beats: world.beat - max(0, fighter.stepped_beat) >= beats,
)
_about_fighter(
    "foe_within", "The fighter has a foe within this many steps.", Reach, _has_foe_within
)

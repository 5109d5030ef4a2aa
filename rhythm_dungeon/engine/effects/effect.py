"""An effect is one thing that data can make happen. Triggers, uses and actions all run them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, Generic, NamedTuple, TypeVar

from rhythm_dungeon.engine.basics.registry import Registry
from rhythm_dungeon.engine.basics.tiles import Tile, edge_toward, footprint, steps_to
from rhythm_dungeon.engine.combat.statuses import find_status
from rhythm_dungeon.engine.definitions.effects import (
    EffectSettings,
    Party,
    Target,
    TargetedSettings,
)
from rhythm_dungeon.engine.world.bodies import Enemy, Fighter
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.teams import can_hurt, team_of
from rhythm_dungeon.engine.world.world import World

S = TypeVar("S", bound=EffectSettings)
T = TypeVar("T", bound=TargetedSettings)


class Cause(NamedTuple):
    """A cause says why effects are running, and between whom. Either fighter may have just died."""

    owner: Fighter
    name: str
    """This names the item, skill, weapon, kind or status whose effects they are."""
    by: int
    """This id gets the credit: that of a status's giver, and otherwise the owner's."""
    other: Fighter | None = None
    event: Event | None = None
    trigger_key: str = ""
    """This tells apart one owner's triggers, and their copies, so that each has its own luck."""

    def party(self, party: Party) -> Fighter | None:
        return self.owner if party is Party.SELF else self.other


class Effect(Generic[S]):
    """All effects extend this class. One that hurts the hero must do so by a mark."""

    settings: type[S]
    moment = Moment.CAST
    """A `perform` action reports this moment as it starts."""
    hurts = False
    """If the effect marks tiles in `begin`, its action takes at least the `min_warning_beats`."""

    def begin(self, world: World, enemy: Enemy, settings: S, due_beat: int) -> None:
        """Runs when a `perform` action starts, and marks any tiles that the effect will hurt."""

    def can_apply(self, world: World, cause: Cause, settings: S) -> bool:
        """Says whether the effect would do anything, so that no item is used up in vain."""
        return True

    def apply(self, world: World, cause: Cause, settings: S) -> None:
        """Makes the effect happen."""


class TargetedEffect(Effect[T], ABC):
    """A targeted effect acts on each of the fighters that its `to` setting finds."""

    def suits(self, world: World, target: Fighter, settings: T) -> bool:
        """Says whether the effect would do anything to one fighter."""
        return True

    @abstractmethod
    def affect(self, world: World, cause: Cause, target: Fighter, settings: T) -> None:
        """Acts on one living fighter."""

    def can_apply(self, world: World, cause: Cause, settings: T) -> bool:
        return any(self.suits(world, each, settings) for each in targets(world, cause, settings))

    def apply(self, world: World, cause: Cause, settings: T) -> None:
        for target in targets(world, cause, settings):
            if world.is_alive(target):
                self.affect(world, cause, target, settings)


EFFECTS: Registry[Effect[Any]] = Registry("effect")


def apply_effects(world: World, cause: Cause, effects: Iterable[EffectSettings]) -> None:
    for settings in effects:
        if world.outcome is None:
            EFFECTS.of(world)[settings.type].apply(world, cause, settings)


def any_can_apply(world: World, cause: Cause, effects: Iterable[EffectSettings]) -> bool:
    return any(EFFECTS.of(world)[each.type].can_apply(world, cause, each) for each in effects)


def are_foes(world: World, one: Fighter, other: Fighter) -> bool:
    own, theirs = team_of(world, one), team_of(world, other)
    return own != theirs and can_hurt(world, own, theirs)


def are_allies(world: World, one: Fighter, other: Fighter) -> bool:
    teams = team_of(world, one), team_of(world, other)
    return teams[0] == teams[1] or teams in world.rules.friendships


def targets(world: World, cause: Cause, settings: TargetedSettings) -> list[Fighter]:
    """Returns those whom an effect acts on, nearest first. Nobody finds a hidden enemy."""
    owner, to = cause.owner, settings.to
    found: list[Fighter] = []
    if to in (Target.SELF, Target.OTHER):
        found += filter(None, [cause.party(Party(to))])
    elif centre := cause.party(settings.around):
        tiles = settings.within_tiles
        near = fighters_near(
            world, centre, world.rules.hero.throw_tiles if tiles is None else tiles
        )
        fits = are_allies if to is Target.ALLIES else are_foes
        found += (each for each in near if to is Target.EVERYONE or fits(world, owner, each))
    found = [
        each
        for each in found
        if world.is_alive(each) and (not settings.having or find_status(each, settings.having))
    ]
    return found[:1] if to is Target.NEAREST_FOE else found


def fighters_near(world: World, centre: Fighter, tiles: int) -> list[Fighter]:
    """Returns the others within so many steps of a fighter, nearest first and then by id."""
    (x, y), side = _place(centre), centre.size + 2 * tiles
    if side * side < len(world.enemies):
        square = footprint((x - tiles, y - tiles), side)
        enemies: Iterable[Enemy] = set(filter(None, map(world.holders.get, square)))
    else:
        enemies = world.enemies.values()
    fighters: list[Fighter] = [world.hero, *(enemy for enemy in enemies if not enemy.hidden)]
    steps = {each.id: steps_between(centre, each) for each in fighters}
    near = (each for each in fighters if each is not centre and steps[each.id] <= tiles)
    return sorted(near, key=lambda each: (steps[each.id], each.id))


def steps_between(one: Fighter, other: Fighter) -> int:
    place = _place(one)
    return steps_to(place, one.size, edge_toward(_place(other), other.size, place))


def _place(fighter: Fighter) -> Tile:
    """Returns where a fighter is or, between beats, where it will be when effects next run."""
    return fighter.next if isinstance(fighter, Enemy) else fighter.tile

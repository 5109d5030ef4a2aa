"""Interceptors, such as a guard or armour, change a blow in turn before it lands."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any, Generic, TypeVar

from rhythm_dungeon.engine.basics.registry import Registry
from rhythm_dungeon.engine.basics.tiles import Direction, Tile, opposite, toward
from rhythm_dungeon.engine.definitions.action import InterceptorSettings
from rhythm_dungeon.engine.definitions.settings import Hits
from rhythm_dungeon.engine.world.bodies import Enemy, Fighter, Hero
from rhythm_dungeon.engine.world.threats import Blow
from rhythm_dungeon.engine.world.world import World

S = TypeVar("S", bound=InterceptorSettings)


class Verdict(Enum):
    """A verdict says what became of a blow."""

    LANDS = auto()
    BREAKS_GUARD = auto()
    BLOCKED = auto()
    """Whatever is left of a blocked blow still lands."""
    PARRIED = auto()
    """A parried or an ignored blow skips the remaining interceptors, and nothing lands."""
    IGNORED = auto()


@dataclass
class Hit:
    """A hit is a blow on its way to one victim, which interceptors may change."""

    victim: Fighter
    blow: Blow
    verdict: Verdict = Verdict.LANDS


class Interceptor(ABC, Generic[S]):
    """An interceptor can change or stop a blow before it lands."""

    settings: type[S]

    @abstractmethod
    def intercept(self, world: World, hit: Hit, settings: S) -> None:
        """Changes the hit's blow or its verdict."""


INTERCEPTORS: Registry[Interceptor[Any]] = Registry("interceptor")


def guard_cost(guard_damage: int, parries: bool) -> int:
    """Returns the guard points that it takes to stop a blow. One is always enough for a parry."""
    return min(1, guard_damage) if parries else guard_damage


def guard_holds(points: int, guard_damage: int, parries: bool) -> bool:
    """Says whether a guard with these points stops a blockable blow on a side that it covers."""
    return guard_cost(guard_damage, parries) <= points


def enemy_guard_covers(tile: Tile, size: int, facing: Direction, source: Tile) -> bool:
    """An enemy's guard covers only blows that come from its front."""
    return toward(tile, size, source) is facing


@INTERCEPTORS.add_class("guard")
class Guard(Interceptor[InterceptorSettings]):
    """An enemy's guard covers its front; the hero's, all but the back."""

    settings = InterceptorSettings

    def intercept(self, world: World, hit: Hit, settings: InterceptorSettings) -> None:
        victim, points = hit.victim, hit.victim.guard_points
        if points is None or hit.blow.unblockable or not _covers(world, victim, hit.blow):
            return
        parries = isinstance(victim, Hero) and victim.guard_raised_beat == world.beat
        cost = guard_cost(hit.blow.guard_damage, parries)
        # Any point left is enough for a parry, but it spends more than that.
        spent = cost * world.rules.hero.parry_guard_points if parries else cost
        victim.guard_points = max(0, points - spent)
        if not guard_holds(points, hit.blow.guard_damage, parries):
            hit.verdict = Verdict.BREAKS_GUARD
        else:
            hit.verdict = Verdict.PARRIED if parries else Verdict.BLOCKED
            hit.blow = replace(hit.blow, damage=0, poise=0, knockback_tiles=0, status=None)


def _covers(world: World, victim: Fighter, blow: Blow) -> bool:
    if isinstance(victim, Enemy):
        return enemy_guard_covers(victim.tile, victim.size, victim.facing, blow.source)
    side = toward(victim.tile, victim.size, blow.source)
    return victim.guard_beat == world.beat and side is not opposite(victim.facing)


class ArmourSettings(InterceptorSettings):
    absorbs: Hits = 1
    """Taken off each blow's damage."""
    at_least: Hits = 1
    """Damage that always gets through."""


@INTERCEPTORS.add_class("armour")
class Armour(Interceptor[ArmourSettings]):
    """Takes some damage off every blow."""

    settings = ArmourSettings

    def intercept(self, world: World, hit: Hit, settings: ArmourSettings) -> None:
        damage = hit.blow.damage
        least = min(damage, settings.at_least)
        hit.blow = replace(hit.blow, damage=max(least, damage - settings.absorbs))

"""The hero can guard and dodge."""

from collections.abc import Container

from rhythm_dungeon.engine.basics.tiles import Direction, Tile, ahead, toward
from rhythm_dungeon.engine.movement.footing import hero_slides
from rhythm_dungeon.engine.movement.reservation import put_hero
from rhythm_dungeon.engine.world.bodies import HERO, NEVER
from rhythm_dungeon.engine.world.marks import threats_to_hero
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.threats import Noise
from rhythm_dungeon.engine.world.world import World

_MAX_REMEMBERED_DODGES = 8
_MIN_DODGE_BEATS = 2


def guard(world: World) -> bool:
    """The hero turns to the first blow that is coming, so a guard takes a single key."""
    hero = world.hero
    if hero.guard_beat != world.beat - 1:
        hero.guard_raised_beat = world.beat
    hero.guard_beat = world.beat
    for _, tiles, due_beat, blow in threats_to_hero(world):
        if due_beat == world.beat and hero.tile in tiles and not blow.unblockable:
            hero.facing = toward(hero.tile, 1, blow.source)
            break
    world.events.append(Event(Moment.GUARD, HERO, hero.tile))
    return True


def full_guard_points(world: World) -> int:
    return max(0, world.rules.hero.guard_points + world.boons.guard_points)


def dodge_ready_beat(world: World) -> int:
    usual = world.rules.hero.dodge_beats
    wait = max(min(usual, _MIN_DODGE_BEATS), usual - world.boons.dodge_haste_beats)
    return max(world.hero.dodge_beats, default=NEVER) + wait


def dodge_is_ready(world: World) -> bool:
    return world.beat >= dodge_ready_beat(world)


def dodge_path(
    start: Tile, direction: Direction, tiles: int, air: Container[Tile]
) -> list[Tile] | None:
    """Returns the tiles that a dodge crosses, or None if something is in its way.

    The hero lands on the last tile, which must also be free floor.
    """
    path = [ahead(start, direction, steps + 1) for steps in range(tiles)]
    return path if all(tile in air for tile in path) else None


def dodge(world: World, direction: Direction) -> bool:
    """The hero leaps over floor, pits and enemies. A mark where the leap ends still hurts."""
    hero, definition = world.hero, world.rules.hero
    path = dodge_path(hero.tile, direction, definition.dodge_tiles, world.floor(flies=True))
    if hero_slides(world) or not (path and put_hero(world, path[-1])):
        return False
    hero.facing = direction
    hero.dodge_beats = [*hero.dodge_beats, world.beat][-_MAX_REMEMBERED_DODGES:]
    world.events.append(Event(Moment.DODGE, HERO, hero.tile))
    for enemy in dict.fromkeys(filter(None, map(world.holders.get, path[:-1]))):
        world.events.append(Event(Moment.LEAPT_OVER, enemy.id, enemy.tile, HERO))
    if not world.boons.silent:
        world.noises.append(Noise(hero.tile, definition.noise_tiles))
    return True


def regain_guard(world: World) -> None:
    """After the beat's blows, a lowered guard recovers."""
    hero = world.hero
    lowered_beats = world.beat - hero.guard_beat
    if lowered_beats and lowered_beats % world.rules.hero.guard_regain_beats == 0:
        hero.guard_points = min(hero.guard_points + 1, full_guard_points(world))

"""Guarding, dodging and healing."""

from rhythm_dungeon.engine.basics.tiles import Direction, ahead, toward
from rhythm_dungeon.engine.combat.hits import heal
from rhythm_dungeon.engine.movement.reservation import put_hero
from rhythm_dungeon.engine.world.bodies import HERO, NEVER
from rhythm_dungeon.engine.world.events import Event, Moment
from rhythm_dungeon.engine.world.marks import announced
from rhythm_dungeon.engine.world.threats import Noise
from rhythm_dungeon.engine.world.world import World

_DODGES_REMEMBERED = 8
_QUICKEST_DODGE_BEATS = 2


def guard(world: World) -> bool:
    """The hero turns to the first blow that is coming, so a guard takes a single key."""
    hero = world.hero
    if hero.guard_beat != world.beat - 1:
        hero.guard_raised_beat = world.beat
    hero.guard_beat = world.beat
    for _, tiles, due_beat, blow in announced(world):
        if due_beat == world.beat and hero.tile in tiles and not blow.unblockable:
            hero.facing = toward(hero.tile, 1, blow.source)
            break
    world.events.append(Event(Moment.GUARD, HERO, hero.tile))
    return True


def dodge_ready_beat(world: World) -> int:
    usual = world.rules.hero.dodge_beats
    wait = max(min(usual, _QUICKEST_DODGE_BEATS), usual - world.boons.dodge_haste_beats)
    return max(world.hero.dodge_beats, default=NEVER) + wait


def full_guard_points(world: World) -> int:
    return world.rules.hero.guard_points + world.boons.guard_points


def dodge(world: World, direction: Direction) -> bool:
    """A leap over floor, pits and enemies. Only where it ends matters: a mark there still hurts."""
    hero, definition = world.hero, world.rules.hero
    if world.beat < dodge_ready_beat(world):
        return False
    way = [ahead(hero.tile, direction, steps + 1) for steps in range(definition.dodge_tiles)]
    if not (all(tile in world.floor(flies=True) for tile in way) and put_hero(world, way[-1])):
        return False
    hero.facing = direction
    hero.dodge_beats = [*hero.dodge_beats, world.beat][-_DODGES_REMEMBERED:]
    world.events.append(Event(Moment.DODGE, HERO, hero.tile))
    world.noises.append(Noise(hero.tile, definition.noise_tiles))
    return True


def drink(world: World) -> bool:
    hero, definition = world.hero, world.rules.hero
    if not hero.potions or hero.health >= world.full_health or hero.healed_beat >= world.beat:
        return False
    hero.potions -= 1
    hero.healed_beat = world.beat + definition.potion_beats
    world.events.append(Event(Moment.DRINK, HERO, hero.tile))
    return True


def recover(world: World) -> None:
    """After the beat's blows."""
    hero, definition = world.hero, world.rules.hero
    if hero.healed_beat == world.beat:
        heal(world, hero, definition.potion_heals + world.boons.healing)
    lowered_beats = world.beat - hero.guard_beat
    if lowered_beats and lowered_beats % definition.guard_regain_beats == 0:
        hero.guard_points = min(hero.guard_points + 1, full_guard_points(world))

"""The hero's strike and its cooldown."""

from rhythm_dungeon.engine.basics.fixed_point import ONE, fixed
from rhythm_dungeon.engine.basics.tiles import Tile, ahead, footprint, neighbours
from rhythm_dungeon.engine.combat.hits import hit_enemy
from rhythm_dungeon.engine.world.bodies import HERO, Enemy
from rhythm_dungeon.engine.world.events import Event, Moment
from rhythm_dungeon.engine.world.threats import Blow
from rhythm_dungeon.engine.world.world import World


def target_on(world: World, tile: Tile) -> Enemy | None:
    """The enemy on a tile or else, as the player may press mid-hop, the one that just left it."""
    if tile in world.holders:
        return world.holders[tile]
    for beside in neighbours(tile):
        enemy = world.holders.get(beside)
        if enemy is not None and enemy.stepped_beat == world.beat:
            came_from = ahead(enemy.tile, enemy.facing, -1)
            if tile in footprint(came_from, enemy.size):
                return enemy
    return None


def attack_time(world: World) -> int:
    """From one strike to the next, in fixed-point beats."""
    return max(ONE, fixed(world.rules.hero.attack_beats) - world.hero.haste)


def ready_beat(world: World) -> int:
    return world.hero.strike_ready // ONE


def strike(world: World, enemy: Enemy) -> None:
    hero, definition = world.hero, world.rules.hero
    tile = ahead(hero.tile, hero.facing)
    if world.beat < ready_beat(world):
        world.events.append(Event(Moment.NOT_READY, HERO, tile))
        return
    hero.strike_ready = max(hero.strike_ready, world.beat * ONE) + attack_time(world)
    world.events.append(Event(Moment.STRIKE, HERO, tile))
    hit_enemy(world, enemy, Blow(definition.damage, hero.facing, definition.knockback_tiles), HERO)

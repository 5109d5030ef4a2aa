"""Facts about the player. Enemies read what the hero is doing, and answer it."""

import numpy as np

from rhythm_dungeon.engine.basics.tiles import OFFSETS, steps_to, toward
from rhythm_dungeon.engine.brain.batch import Batch, Column
from rhythm_dungeon.engine.brain.facts import FLAGS, VALUES, for_all, for_each
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.sight import sees_hero
from rhythm_dungeon.engine.world.world import World

_DODGE_MEMORY_BEATS = 16
_BLOCK_MEMORY_BEATS = 2


@VALUES.add("distance_tiles")
def distance_tiles(batch: Batch) -> Column:
    """Steps from the body's edge to the player, as if there were no walls."""
    if batch.few:
        size, target = batch.definition.size, batch.world.hero.tile
        return batch.column([steps_to(enemy.tile, size, target) for enemy in batch.enemies])
    steps: Column = np.abs(batch.offsets).sum(axis=1)
    return steps


@FLAGS.add("can_see_target")
@for_each
def can_see_target(world: World, enemy: Enemy) -> bool:
    """Whether it has a clear line to the player, whichever way it faces."""
    return sees_hero(world, enemy.tile, enemy.size)


@VALUES.add("beats_since_seen")
def beats_since_seen(batch: Batch) -> Column:
    """Since it last saw or heard the player; 0 while it has a clear line."""
    since = batch.column([batch.world.beat - enemy.seen_beat for enemy in batch.enemies])
    return np.where(batch.fact(can_see_target), 0, since)


@FLAGS.add("is_facing_target")
@for_each
def is_facing_target(world: World, enemy: Enemy) -> bool:
    """Whether it faces the player."""
    return enemy.facing is toward(enemy.tile, enemy.size, world.hero.tile)


@VALUES.add("degrees_from_target_front")
def degrees_from_target_front(batch: Batch) -> Column:
    """0 in front of the player, 90 to a side, and 180 behind."""
    across, down = OFFSETS[batch.world.hero.facing]
    dx, dy = -batch.offsets[:, 0], -batch.offsets[:, 1]
    forward, sideways = dx * across + dy * down, np.abs(dx * down - dy * across)
    return np.where(forward > sideways, 0, np.where(-forward > sideways, 180, 90))


@FLAGS.add("target_facing_me")
def target_facing_me(batch: Batch) -> Column:
    """Whether it stands in front of the player."""
    facing: Column = (batch.fact(degrees_from_target_front) == 0).astype(np.int64)
    return facing


@FLAGS.add("target_is_attacking")
@for_all
def target_is_attacking(world: World) -> bool:
    """The player has just struck, or has raised a weapon for a heavy strike."""
    return world.beat in (world.hero.struck_beat, world.hero.charged_beat)


@FLAGS.add("target_is_blocking")
@for_all
def target_is_blocking(world: World) -> bool:
    """The player has guarded on this beat or the last."""
    return world.beat - world.hero.guard_beat < _BLOCK_MEMORY_BEATS


@FLAGS.add("target_is_dodging")
@for_all
def target_is_dodging(world: World) -> bool:
    """The player has dodged on this beat."""
    return world.beat in world.hero.dodge_beats


@FLAGS.add("target_is_healing")
@for_all
def target_is_healing(world: World) -> bool:
    """The player has drunk a potion that has yet to work."""
    return world.hero.healed_beat > world.beat


@FLAGS.add("target_is_bound")
@for_all
def target_is_bound(world: World) -> bool:
    """The player is held, and must struggle free."""
    return world.hero.bound_by is not None


@VALUES.add("target_recent_dodges")
@for_all
def target_recent_dodges(world: World) -> int:
    """The player's dodges in the last 16 beats."""
    return sum(world.beat - beat < _DODGE_MEMORY_BEATS for beat in world.hero.dodge_beats)


@VALUES.add("target_health_percent")
@for_all
def target_health_percent(world: World) -> int:
    """The player's health, from 0 to 100."""
    return world.hero.health * 100 // world.full_health

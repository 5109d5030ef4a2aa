"""Facts about the player. Enemies read what the hero is doing, and answer it."""

from rhythm_dungeon.engine.basics.tiles import OFFSETS, offset_to, steps_to, toward
from rhythm_dungeon.engine.brain.batch import FLAGS, VALUES, Batch, Numbers, for_all, for_each
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.sight import sees_hero
from rhythm_dungeon.engine.world.world import World

_DODGE_MEMORY_BEATS = 16
_BLOCK_MEMORY_BEATS = 2


@VALUES.add("distance_tiles")
def distance_tiles(batch: Batch) -> Numbers:
    """Steps from the body's edge to the player, as if there were no walls."""
    size, target = batch.definition.size, batch.world.hero.tile
    if size > 1:
        return [steps_to(enemy.tile, size, target) for enemy in batch.enemies]
    x, y = target
    return [abs(enemy.tile[0] - x) + abs(enemy.tile[1] - y) for enemy in batch.enemies]


@FLAGS.add("can_see_target")
@for_each
def can_see_target(world: World, enemy: Enemy) -> bool:
    """Whether it has a clear line to the player, whichever way it faces."""
    return sees_hero(world, enemy.tile, enemy.size)


@VALUES.add("beats_since_seen")
def beats_since_seen(batch: Batch) -> Numbers:
    """Since it last saw or heard the player; 0 while it has a clear line."""
    sightings = zip(batch.enemies, batch.answers(can_see_target), strict=True)
    return [0 if sees else batch.world.beat - enemy.seen_beat for enemy, sees in sightings]


@FLAGS.add("is_facing_target")
@for_each
def is_facing_target(world: World, enemy: Enemy) -> bool:
    """Whether it faces the player."""
    return enemy.facing is toward(enemy.tile, enemy.size, world.hero.tile)


@VALUES.add("degrees_from_target_front")
@for_each
def degrees_from_target_front(world: World, enemy: Enemy) -> int:
    """0 in front of the player, 90 to a side, and 180 behind."""
    across, down = OFFSETS[world.hero.facing]
    dx, dy = offset_to(enemy.tile, enemy.size, world.hero.tile)
    behind, sideways = dx * across + dy * down, abs(dx * down - dy * across)
    return 180 if behind > sideways else 0 if -behind > sideways else 90


@FLAGS.add("target_facing_me")
def target_facing_me(batch: Batch) -> Numbers:
    """Whether it stands in front of the player."""
    return [degrees == 0 for degrees in batch.answers(degrees_from_target_front)]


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

"""These facts tell an enemy where its target is and what the target is doing."""

from rhythm_dungeon.engine.basics.tiles import OFFSETS, StepShape, offset_to, steps_to, toward
from rhythm_dungeon.engine.brain.batch import FLAGS, VALUES, Batch, Numbers, for_each, for_target
from rhythm_dungeon.engine.movement.step_shapes import attack_distance
from rhythm_dungeon.engine.world.bodies import Enemy, Fighter, Hero
from rhythm_dungeon.engine.world.sight import sees_target
from rhythm_dungeon.engine.world.world import World

_DODGE_MEMORY_BEATS = 16
_BLOCK_MEMORY_BEATS = 2


@VALUES.add("distance_tiles")
def distance_tiles(batch: Batch) -> Numbers:
    """Steps from the body's edge to the player, as if there were no walls."""
    size, target = batch.definition.size, batch.target.tile
    if batch.definition.steps is StepShape.DIAGONAL or batch.target.size > 1:
        world = batch.world
        return [attack_distance(world, e, e.tile, world.target_tile(e)) for e in batch.enemies]
    if size > 1:
        return [steps_to(enemy.tile, size, target) for enemy in batch.enemies]
    x, y = target
    return [abs(enemy.tile[0] - x) + abs(enemy.tile[1] - y) for enemy in batch.enemies]


@FLAGS.add("can_see_target")
@for_each
def can_see_target(world: World, enemy: Enemy) -> bool:
    """Whether it has a clear line to the player, whichever way it faces."""
    return sees_target(world, enemy)


@FLAGS.add("has_lost_target")
@for_each
def has_lost_target(world: World, enemy: Enemy) -> bool:
    """Whether it is alert, but is looking for the player where it last saw or heard them."""
    return enemy.lost_at is not None


@VALUES.add("beats_since_seen")
def beats_since_seen(batch: Batch) -> Numbers:
    """Since it last saw or heard the player; 0 while it has a clear line."""
    sightings = zip(batch.enemies, batch.answers(can_see_target), strict=True)
    return [0 if sees else batch.world.beat - enemy.seen_beat for enemy, sees in sightings]


@FLAGS.add("is_facing_target")
@for_each
def is_facing_target(world: World, enemy: Enemy) -> bool:
    """Whether it faces the player."""
    return enemy.facing is toward(enemy.tile, enemy.size, world.target_tile(enemy))


@VALUES.add("degrees_from_target_front")
@for_each
def degrees_from_target_front(world: World, enemy: Enemy) -> int:
    """0 in front of the player, 90 to a side, and 180 behind."""
    target = world.target(enemy)
    across, down = OFFSETS[target.facing]
    dx, dy = offset_to(enemy.tile, enemy.size, world.target_tile(enemy))
    behind, sideways = dx * across + dy * down, abs(dx * down - dy * across)
    return 180 if behind > sideways else 0 if -behind > sideways else 90


@FLAGS.add("target_facing_me")
def target_facing_me(batch: Batch) -> Numbers:
    """Whether it stands in front of the player."""
    return [degrees == 0 for degrees in batch.answers(degrees_from_target_front)]


@FLAGS.add("target_is_player")
@for_target
def target_is_player(world: World, target: Fighter) -> bool:
    """Whether its target is the player. If not, facts about the player are about its target."""
    return isinstance(target, Hero)


@FLAGS.add("target_is_attacking")
@for_target
def target_is_attacking(world: World, target: Fighter) -> bool:
    """The player has just struck, or has raised a weapon for a heavy strike."""
    return world.is_attacking(target)


@FLAGS.add("target_is_blocking")
@for_target
def target_is_blocking(world: World, target: Fighter) -> bool:
    """The player has guarded on this beat or the last."""
    if isinstance(target, Enemy):
        return target.guard_points is not None
    return world.beat - target.guard_beat < _BLOCK_MEMORY_BEATS


@FLAGS.add("target_is_dodging")
@for_target
def target_is_dodging(world: World, target: Fighter) -> bool:
    """The player has dodged on this beat."""
    return isinstance(target, Hero) and world.beat in target.dodge_beats


@FLAGS.add("target_is_healing")
@for_target
def target_is_healing(world: World, target: Fighter) -> bool:
    """The player has a status that heals as it ends, as after drinking a potion."""
    return any(each.type == "heal" for status in world.statuses_of(target) for each in status.then)


@FLAGS.add("target_is_bound")
@for_target
def target_is_bound(world: World, target: Fighter) -> bool:
    """The player is held, and must struggle free."""
    return any(status.holds for status in world.statuses_of(target))


@VALUES.add("target_recent_dodges")
@for_target
def target_recent_dodges(world: World, target: Fighter) -> int:
    """The player's dodges in the last 16 beats."""
    dodges = target.dodge_beats if isinstance(target, Hero) else []
    return sum(world.beat - beat < _DODGE_MEMORY_BEATS for beat in dodges)


@VALUES.add("target_health_percent")
@for_target
def target_health_percent(world: World, target: Fighter) -> int:
    """The player's health, from 0 to 100."""
    return target.health * 100 // world.full_health_of(target)

"""These facts tell an enemy about the other enemies."""

from collections import Counter

import numpy as np

from rhythm_dungeon.engine.basics.tiles import adjacent_tiles, steps_to
from rhythm_dungeon.engine.brain.batch import FLAGS, VALUES, Batch, NumberArray, Numbers, for_each
from rhythm_dungeon.engine.senses.awareness import answers_call
from rhythm_dungeon.engine.world.bodies import Awareness, Enemy
from rhythm_dungeon.engine.world.teams import team_of
from rhythm_dungeon.engine.world.world import World


@FLAGS.add("beside_own_kind")
@for_each
def beside_own_kind(world: World, enemy: Enemy) -> bool:
    """Whether it touches another of its kind."""
    others = map(world.holders.get, adjacent_tiles(enemy.tile, enemy.size))
    return any(other is not None and other.kind == enemy.kind for other in others)


@VALUES.add("allies_nearby")
def allies_nearby(batch: Batch) -> Numbers:
    """Others of its team that are awake within `nearby_tiles`."""
    world = batch.world
    team = team_of(world, batch.enemies[0])

    def places() -> NumberArray:
        allies = (enemy for enemy in world.awake.values() if team_of(world, enemy) == team)
        return np.array([enemy.tile for enemy in allies], np.int64).reshape(-1, 2).T

    (xs, ys), own = world.cached_for_beat(("places", team), places), batch.tiles
    near = np.abs(own[:, :1] - xs) + np.abs(own[:, 1:] - ys) <= world.rules.combat.nearby_tiles
    return [max(0, count - 1) for count in near.sum(axis=1).tolist()]


@FLAGS.add("allies_unaware")
@for_each
def allies_unaware(world: World, enemy: Enemy) -> bool:
    """Whether an alarm would wake anyone."""
    unaware = world.cached_for_beat(
        "unaware", lambda: [e for e in world.awake.values() if e.awareness is not Awareness.ALERT]
    )
    earshot_tiles = world.rules.combat.earshot_tiles
    return any(
        (enemy.links.group is not None or steps_to(other.tile, 1, enemy.tile) <= earshot_tiles)
        and answers_call(world, other, enemy)
        for other in (*unaware, *world.sleepers.in_group(enemy.links.group))
    )


def wounded_allies(world: World, enemy: Enemy) -> list[Enemy]:
    """Returns an enemy's wounded allies nearby, the worst hurt first."""
    percent = world.rules.combat.wounded_percent
    wounded = world.cached_for_beat(
        "wounded",
        lambda: [e for e in world.awake.values() if 100 * e.health < percent * e.full_health],
    )
    near = (
        other
        for other in wounded
        if other is not enemy
        and other.id in world.awake
        and team_of(world, other) == team_of(world, enemy)
        and steps_to(other.tile, other.size, enemy.tile) <= world.rules.combat.nearby_tiles
    )
    return sorted(near, key=lambda other: 100 * other.health // other.full_health)


@FLAGS.add("ally_needs_healing")
@for_each
def ally_needs_healing(world: World, enemy: Enemy) -> bool:
    """Whether an ally within `nearby_tiles` is under `wounded_percent` of its health."""
    return bool(wounded_allies(world, enemy))


@VALUES.add("minions")
def minions(batch: Batch) -> Numbers:
    """Those that it summoned, and that are alive and awake."""
    world = batch.world
    counts = world.cached_for_beat(
        "minions", lambda: Counter(e.master for e in world.awake.values())
    )
    return [counts[enemy.id] for enemy in batch.enemies]

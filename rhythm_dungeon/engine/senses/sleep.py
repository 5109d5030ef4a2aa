"""Idle enemies far from the player do not think at all.

They wake nearer than they fall asleep, so that one at the edge does not do both by turns.
"""

from rhythm_dungeon.engine.basics.tiles import span, span_of
from rhythm_dungeon.engine.senses.awareness import gain
from rhythm_dungeon.engine.world.bodies import Awareness, Enemy
from rhythm_dungeon.engine.world.world import World


def wake_the_near(world: World) -> None:
    level, here = world.level, world.hero.tile
    near = span_of(level.wake_tiles)
    waking = [
        enemy
        for enemy in world.sleepers.near(here, level.wake_tiles)
        if span(enemy.tile, enemy.size, here) <= near
    ]
    waking += [enemy for enemy in world.sleepers.watching(here) if gain(world, enemy)]
    world.wake(waking)


def lull_the_far(world: World) -> None:
    """One that is walking back gets there first, or it would meet the player blind."""
    here, far, idle = world.hero.tile, span_of(world.level.sleep_tiles), Awareness.IDLE
    for enemy in [enemy for enemy in world.awake.values() if enemy.awareness is idle]:
        if (
            not enemy.returning
            and span(enemy.tile, enemy.size, here) > far
            and _at_rest(world, enemy)
        ):
            world.put_to_sleep(enemy)


def _at_rest(world: World, enemy: Enemy) -> bool:
    """One that has just given up keeps awake for the beat in which its last action ends."""
    return enemy.dozing or (enemy.memory is None and world.beat >= enemy.stunned_until)

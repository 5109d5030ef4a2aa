"""Shots whose kind of attack changes their path in flight."""

from rhythm_dungeon.engine.actions.attack_kinds.kind import ATTACK_KINDS
from rhythm_dungeon.engine.world.world import World


def steer_shots(world: World) -> None:
    """Only while planning, so that a shot flies where the frame has marked."""
    for index, shot in enumerate(world.shots):
        if shot.steering and shot.owner == shot.id:
            kind, settings = shot.steering
            world.shots[index] = ATTACK_KINDS.of(world)[kind].steer(world, shot, settings)

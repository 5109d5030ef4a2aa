"""A decider turns the scores of an enemy's actions into a choice."""

from collections.abc import Callable, Mapping

from rhythm_dungeon.engine.basics.registry import Registry
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.world import World

DeciderFunction = Callable[[World, Enemy, Mapping[str, int]], list[str]]
"""A decider takes the actions that scored above 0, and returns the order in which to try them."""

DECIDERS: Registry[DeciderFunction] = Registry("decider")


@DECIDERS.add("best")
def best(world: World, enemy: Enemy, scores: Mapping[str, int]) -> list[str]:
    """The highest score that can be done. The first one listed wins a tie."""
    return sorted(scores, key=scores.__getitem__, reverse=True)

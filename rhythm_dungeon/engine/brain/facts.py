"""What an enemy knows: flags, which are 0 or 1, and values, which are whole numbers."""

from collections.abc import Callable
from functools import wraps

from rhythm_dungeon.engine.basics.registry import Registry
from rhythm_dungeon.engine.brain.batch import Batch, Fact, Numbers
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.world import World

Question = Callable[[World, Enemy], int]

FLAGS: Registry[Fact] = Registry("flag")
VALUES: Registry[Fact] = Registry("value")


def for_each(question: Question) -> Fact:
    """Adapts a question about one enemy to a batch."""

    @wraps(question)
    def fact(batch: Batch) -> Numbers:
        return [question(batch.world, enemy) for enemy in batch.enemies]

    return fact


def for_all(question: Callable[[World], int]) -> Fact:
    """Adapts a question whose answer is the same for every enemy."""

    @wraps(question)
    def fact(batch: Batch) -> Numbers:
        return [question(batch.world)] * len(batch.enemies)

    return fact


def described(description: str, fact: Fact) -> Fact:
    """For one that has no docstring of its own to tell a designer what it means."""
    fact.__doc__ = description
    return fact

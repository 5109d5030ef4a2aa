"""The enemies of one definition that decide on this beat.

The rules count in plain lists. A real fight has many kinds and few of each, and at that size the
fixed cost of a numpy call is more than the whole sum. Plug-ins get the same numbers as arrays.
"""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from rhythm_dungeon.engine.brain.workings import Asked, Working
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.world import World

Numbers = list[int]
"""One for each enemy of a batch. They are shared, so never changed."""

Column = NDArray[np.int64]
"""The same as an array."""

Fact = Callable[["Batch"], Numbers]

_FEW = 8


class Batch:
    def __init__(self, world: World, definition: EnemyDefinition, enemies: Sequence[Enemy]) -> None:
        self.world = world
        self.definition = definition
        self.enemies = enemies
        self.workings: list[Working] | None = [] if world.notebook else None
        """One for each action scored so far, if anyone is looking."""
        self.asked: list[Asked] | None = None
        """Where the considerations now being asked are written down."""
        self._answers: dict[Fact, Numbers] = {}

    def answers(self, fact: Fact) -> Numbers:
        """Worked out once, however many considerations ask."""
        found = self._answers.get(fact)
        if found is None:
            found = self._answers[fact] = fact(self)
        return found

    @property
    def few(self) -> bool:
        """Whether a plain loop beats numpy even at a long sum."""
        return len(self.enemies) <= _FEW

    def column(self, values: Iterable[int]) -> Column:
        return np.fromiter(values, np.int64, len(self.enemies))

    def filled(self, value: int) -> Column:
        return np.full(len(self.enemies), value, np.int64)

    def fact(self, fact: Fact) -> Column:
        return self.column(self.answers(fact))

    @property
    def tiles(self) -> NDArray[np.int64]:
        """As rows of (x, y)."""
        return np.array([enemy.tile for enemy in self.enemies], np.int64)

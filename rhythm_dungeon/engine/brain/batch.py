"""The enemies of one definition that decide on this beat, seen as arrays."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from rhythm_dungeon.engine.brain.workings import Asked, Working
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.world import World

Column = NDArray[np.int64]
"""One whole number for each enemy of a batch."""

Fact = Callable[["Batch"], Column]

_FEW = 16


class Batch:
    def __init__(self, world: World, definition: EnemyDefinition, enemies: Sequence[Enemy]) -> None:
        self.world = world
        self.definition = definition
        self.enemies = enemies
        self.few = len(enemies) <= _FEW
        """Whether a plain loop beats the fixed cost of several numpy calls."""
        self.workings: list[Working] | None = [] if world.notebook else None
        """One for each action scored so far, if anyone is looking."""
        self.asked: list[Asked] | None = None
        """Where the considerations now being asked are written down."""
        self._facts: dict[Fact, Column] = {}
        self._agreed: dict[Fact, int | None] = {}

    def column(self, values: Iterable[int]) -> Column:
        return np.fromiter(values, np.int64, len(self.enemies))

    def filled(self, value: int) -> Column:
        column = np.empty(len(self.enemies), np.int64)
        column.fill(value)  # A third of the time of `np.full`, at these sizes.
        return column

    def constant(self, value: int) -> Column:
        """Like `filled`, but shared, and so read-only."""
        return _constant(value, len(self.enemies))

    def fact(self, fact: Fact) -> Column:
        """Worked out once, however many considerations ask."""
        if fact not in self._facts:
            self._facts[fact] = fact(self)
        return self._facts[fact]

    def agreed(self, flag: Fact) -> int | None:
        """Its answer, if that is the same for all."""
        if flag not in self._agreed:
            ayes = np.count_nonzero(self.fact(flag))
            self._agreed[flag] = 1 if ayes == len(self.enemies) else None if ayes else 0
        return self._agreed[flag]

    @cached_property
    def tiles(self) -> NDArray[np.int64]:
        """As rows of (x, y)."""
        corners = chain.from_iterable([enemy.tile for enemy in self.enemies])
        return np.fromiter(corners, np.int64, 2 * len(self.enemies)).reshape(-1, 2)

    @cached_property
    def offsets(self) -> NDArray[np.int64]:
        """The way from each body's nearest tile to the player, as rows of (x, y)."""
        tiles, target = self.tiles, np.array(self.world.hero.tile)
        nearest = np.minimum(np.maximum(target, tiles), tiles + (self.definition.size - 1))
        offsets: NDArray[np.int64] = target - nearest
        return offsets


@lru_cache(maxsize=1024)
def _constant(value: int, length: int) -> Column:
    column = np.full(length, value, np.int64)
    column.flags.writeable = False
    return column

"""The engine's dice, thrown one after another."""

import math
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import count
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from rhythm_dungeon.engine.basics.dice import Dice

T = TypeVar("T")


class Draws:
    def __init__(self, dice: Dice, purpose: str) -> None:
        self._dice, self._purpose, self._throws = dice, purpose, count()

    def apart(self, purpose: str) -> "Draws":
        """A stream of its own, so that tuning the loot does not move the walls."""
        return Draws(self._dice, f"{self._purpose}/{purpose}")

    def below(self, limit: int) -> int:
        return self._dice.below(limit, next(self._throws), self._purpose)

    def grid_below(self, limit: int, shape: tuple[int, ...]) -> NDArray[np.int64]:
        cells = np.arange(math.prod(shape), dtype=np.int64).reshape(shape)
        return self._dice.each_below(limit, cells, f"{self._purpose} {next(self._throws)}")

    def chance(self, share: Decimal) -> bool:
        return self._dice.chance(share, next(self._throws), self._purpose)

    def one_of(self, choices: Sequence[T]) -> T:
        return choices[self.below(len(choices))]

    def weighted(self, choices: Sequence[tuple[T, int]]) -> T:
        left = self.below(sum(weight for _, weight in choices))
        return next(choice for choice, weight in choices if (left := left - weight) < 0)

    def shuffled(self, choices: Iterable[T]) -> list[T]:
        return sorted(choices, key=lambda _: self.below(1 << 32))

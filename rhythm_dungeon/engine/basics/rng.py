"""Random draws without a random state: each is a hash of who draws, when, and what for."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Any, TypeVar
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from rhythm_dungeon.engine.basics.fixed_point import ONE, fixed

T = TypeVar("T")

_BITS = (1 << 64) - 1


@dataclass(frozen=True, slots=True)
class Rng:
    """The draws of one beat. Asking twice gives the same answer, so order never matters."""

    seed: int
    beat: int

    def below(self, limit: int, who: int, purpose: str) -> int:
        state: int = _scramble(
            _scramble(_start(self.seed, self.beat) + who) + crc32(purpose.encode())
        )
        return state % limit

    def each_below(self, limit: int, who: NDArray[np.int64], purpose: str) -> NDArray[np.int64]:
        """A draw for each of many at once."""
        state = who.astype(np.uint64) + np.uint64(self.below(_BITS, 0, purpose))
        return np.asarray(_scramble(state) % np.uint64(limit), np.int64)

    def few_below(self, limit: int, who: Sequence[int], purpose: str) -> list[int]:
        """The same draws, for so few that numpy would be the whole cost."""
        state = self.below(_BITS, 0, purpose)
        return [_scramble(state + id_) % limit for id_ in who]

    def chance(self, share: Decimal, who: int, purpose: str) -> bool:
        return self.below(ONE, who, purpose) < fixed(share)

    def shuffled(self, choices: Sequence[T], who: int, purpose: str) -> list[T]:
        """A fair order of up to a dozen choices."""
        draw, left = self.below(_BITS, who, purpose), list(choices)
        order = []
        while left:
            draw, pick = divmod(draw, len(left))
            order.append(left.pop(pick))
        return order


@lru_cache(maxsize=4)
def _start(seed: int, beat: int) -> int:
    return int(_scramble(_scramble(seed) + beat))


def _scramble(value: Any) -> Any:
    """SplitMix64's mixing step, on a number or on an array of them."""
    value = (value + 0x9E3779B97F4A7C15) & _BITS
    value = ((value ^ (value >> 30)) * 0xBF58476D1CE4E5B9) & _BITS
    value = ((value ^ (value >> 27)) * 0x94D049BB133111EB) & _BITS
    return value ^ (value >> 31)

"""Random numbers need no state here: each is a hash of who draws it, when, and what for."""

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

_MASK_64 = (1 << 64) - 1


@dataclass(frozen=True, slots=True)
class Rng:
    """Draws the random numbers of one beat. The same question always gets the same answer."""

    seed: int
    beat: int

    def below(self, limit: int, who: int, purpose: str) -> int:
        """Returns a number from 0 up to, but not including, `limit`."""
        state: int = _scramble(
            _scramble(_beat_hash(self.seed, self.beat) + who) + crc32(purpose.encode())
        )
        return state % limit

    def each_below(self, limit: int, who: NDArray[np.int64], purpose: str) -> NDArray[np.int64]:
        """Returns a number below `limit` for each id in an array."""
        state = who.astype(np.uint64) + np.uint64(self.below(_MASK_64, 0, purpose))
        return np.asarray(_scramble(state) % np.uint64(limit), np.int64)

    def few_below(self, limit: int, who: Sequence[int], purpose: str) -> list[int]:
        """Returns the same numbers as `each_below`, faster when there are only a few ids."""
        state = self.below(_MASK_64, 0, purpose)
        return [_scramble(state + id_) % limit for id_ in who]

    def chance(self, share: Decimal, who: int, purpose: str) -> bool:
        return self.below(ONE, who, purpose) < fixed(share)

    def shuffled(self, choices: Sequence[T], who: int, purpose: str) -> list[T]:
        """Returns up to a dozen choices in a fair random order."""
        draw, left = self.below(_MASK_64, who, purpose), list(choices)
        order = []
        while left:
            draw, pick = divmod(draw, len(left))
            order.append(left.pop(pick))
        return order


@lru_cache(maxsize=4)
def _beat_hash(seed: int, beat: int) -> int:
    return int(_scramble(_scramble(seed) + beat))


def _scramble(value: Any) -> Any:
    """Applies SplitMix64's mixing step to a number, or to an array of them."""
    value = (value + 0x9E3779B97F4A7C15) & _MASK_64
    value = ((value ^ (value >> 30)) * 0xBF58476D1CE4E5B9) & _MASK_64
    value = ((value ^ (value >> 27)) * 0x94D049BB133111EB) & _MASK_64
    return value ^ (value >> 31)

"""Random draws without a random state: each is a hash of who draws, when, and what for."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar
from zlib import crc32

T = TypeVar("T")

_BITS = (1 << 64) - 1


@dataclass(frozen=True, slots=True)
class Dice:
    """The draws of one beat. Asking twice gives the same answer, so order never matters."""

    seed: int
    beat: int

    def below(self, limit: int, who: int, purpose: str) -> int:
        state = 0
        for part in (self.seed, self.beat, who, crc32(purpose.encode())):
            state = _scramble(state + part)
        return state % limit

    def shuffled(self, choices: Sequence[T], who: int, purpose: str) -> list[T]:
        """A fair order of up to a dozen choices."""
        draw, left = self.below(_BITS, who, purpose), list(choices)
        order = []
        while left:
            draw, pick = divmod(draw, len(left))
            order.append(left.pop(pick))
        return order


def _scramble(value: int) -> int:
    """SplitMix64's mixing step."""
    value = (value + 0x9E3779B97F4A7C15) & _BITS
    value = ((value ^ (value >> 30)) * 0xBF58476D1CE4E5B9) & _BITS
    value = ((value ^ (value >> 27)) * 0x94D049BB133111EB) & _BITS
    return value ^ (value >> 31)

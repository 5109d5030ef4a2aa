"""Fractions are held as integers, because floats add up differently from one Python to the next."""

from decimal import Decimal
from functools import lru_cache

ONE = 10_000


@lru_cache(maxsize=1024)
def fixed(number: Decimal) -> int:
    """Converts a number to fixed point, in which `ONE` stands for 1."""
    return round(number * ONE)

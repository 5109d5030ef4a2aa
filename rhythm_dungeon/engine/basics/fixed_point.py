"""Fractions as integers, because floats add up differently from one Python to the next."""

from decimal import Decimal

ONE = 10_000


def fixed(number: Decimal) -> int:
    return round(number * ONE)

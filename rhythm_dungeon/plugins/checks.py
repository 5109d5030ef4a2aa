"""What comes from a plug-in is made plain and checked before the rules see any of it."""

import reprlib
from collections.abc import Iterable, Mapping
from itertools import islice
from numbers import Integral, Real
from typing import Any, TypeVar

import numpy as np

from rhythm_dungeon.engine.basics.fixed_point import ONE
from rhythm_dungeon.engine.basics.names import match
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.errors import suggestion

T = TypeVar("T")

_MOST_ITEMS = 10_000
_LARGEST = 1_000_000


class UnusableError(ValueError):
    """The game's complaint about a plug-in, where any other error is the plug-in's own."""


class NonsenseError(UnusableError):
    def __init__(self, value: object, wanted: str) -> None:
        super().__init__(f"{reprlib.repr(value)} should be {wanted}")


def instance(value: object, shape: type[T], wanted: str) -> T:
    if not isinstance(value, shape):
        raise NonsenseError(value, wanted)
    return value


def truth(value: object) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise NonsenseError(value, "True or False")
    return bool(value)


def whole(value: Any, least: int = 0, most: int = _LARGEST) -> int:
    if not (isinstance(value, Integral) and least <= int(value) <= most):
        raise NonsenseError(value, f"a whole number from {least:,} to {most:,}")
    return int(value)


def share(value: Any) -> int:
    """In fixed point."""
    if not (isinstance(value, Real | np.bool_) and 0 <= float(value) <= 1):
        raise NonsenseError(value, "a number from 0 to 1")
    return round(float(value) * ONE)


def tile(value: Any) -> Tile:
    if not isinstance(value, tuple | list | np.ndarray) or len(value) != 2:
        raise NonsenseError(value, "a tile, such as (3, 4)")
    return whole(value[0], -_LARGEST), whole(value[1], -_LARGEST)


def several(values: Any, what: str) -> list[Any]:
    if not isinstance(values, Iterable) or isinstance(values, str):
        raise NonsenseError(values, f"a list of {what}")
    items = list(islice(values, _MOST_ITEMS + 1))
    if len(items) > _MOST_ITEMS:
        raise NonsenseError(items, f"at most {_MOST_ITEMS:,} {what}")
    return items


def tiles(values: Any) -> list[Tile]:
    return [tile(value) for value in several(values, "tiles")]


def name(value: object, known: Mapping[str, object]) -> str:
    found = match(value, known) if isinstance(value, str) else None
    if found is None:
        raise NonsenseError(value, f"a known name; {suggestion(str(value), known)}")
    return found

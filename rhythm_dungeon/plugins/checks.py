"""What a plug-in returns is checked, and its mistakes are named by file and line."""

import inspect
import reprlib
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from numbers import Integral, Real
from os.path import dirname
from traceback import walk_tb
from typing import Any, TypeVar

import numpy as np

from rhythm_dungeon.engine.basics.fixed_point import ONE
from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.world import World
from rhythm_dungeon.errors import printable, suggestion

# MERGED checks: What comes from a plug-in is made plain and checked before the rules see any of it.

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


# MERGED faults: Names a plug-in's mistake by its file and line.

MISTAKES = (Exception, SystemExit)
"""All but an interruption by the user."""

_LONGEST_CAUSE = 300
_GAME = dirname(dirname(__file__))  # noqa: PTH120 - as tracebacks spell it


def place_of(error: BaseException, method: Callable[..., object] | None = None) -> str | None:
    """The last line to run beside the plug-in's own file, or else the start of its method."""
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        return f"{error.filename}:{error.lineno}"
    lines = [(frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__)]
    if code := getattr(method, "__code__", None):
        lines.insert(0, (code.co_filename, code.co_firstlineno))
    theirs = [(file, line) for file, line in lines if not _is_machinery(file)]
    own = [(file, line) for file, line in theirs if dirname(file) == dirname(theirs[0][0])]  # noqa: PTH120
    return f"{own[-1][0]}:{own[-1][1]}" if own else None


def place_of_class(plugin: type) -> str | None:
    try:
        return f"{inspect.getfile(plugin)}:{inspect.getsourcelines(plugin)[1]}"
    except (OSError, TypeError):
        return None


def cause_of(error: BaseException) -> str:
    text = error.msg if isinstance(error, SyntaxError) else str(error)
    if not isinstance(error, UnusableError):
        text = f"{type(error).__name__}: {text}".removesuffix(": ")
    return printable(" ".join(text.split())[:_LONGEST_CAUSE])


def culprit_of(name: str, method: Callable[..., object], error: BaseException) -> str:
    return f'{place_of(error, method)}: the plug-in "{name}" failed'


def report(world: World, name: str, method: Callable[..., object], error: BaseException) -> None:
    """Once a run for each line at fault, however often it fails."""
    culprit = culprit_of(name, method, error)
    if culprit not in world.faults:
        world.faults.append(culprit)
        world.events.append(Event(Moment.FAULT, HERO, name=f"{culprit}: {cause_of(error)}"))


def _is_machinery(file: str) -> bool:
    folders = file.replace("\\", "/").split("/")[:-1]
    in_game = file.startswith(_GAME) and file[len(_GAME) : len(_GAME) + 1] in "/\\"
    return in_game or file.startswith("<") or "importlib" in folders or "pydantic" in folders

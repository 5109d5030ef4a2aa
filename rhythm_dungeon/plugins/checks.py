"""These functions check what a plug-in returns, and report its faults by file and line."""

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

T = TypeVar("T")

_MAX_ITEMS = 10_000
_MAX_NUMBER = 1_000_000


PLUGIN_ERRORS = (Exception, SystemExit)
"""A plug-in's fault is any exception but an interruption by the user."""

_MAX_CAUSE_CHARACTERS = 300
_PACKAGE_FOLDER = dirname(dirname(__file__))  # noqa: PTH120 - as tracebacks spell it


class PluginError(ValueError):
    """The game raises this about a plug-in. Any other error comes from the plug-in's own code."""


class BadValueError(PluginError):
    """A plug-in gave the game a value of the wrong type, or one out of range."""

    def __init__(self, value: object, wanted: str) -> None:
        super().__init__(f"{reprlib.repr(value)} should be {wanted}")


def instance(value: object, shape: type[T], wanted: str) -> T:
    if not isinstance(value, shape):
        raise BadValueError(value, wanted)
    return value


def truth(value: object) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise BadValueError(value, "True or False")
    return bool(value)


def whole(value: Any, minimum: int = 0, maximum: int = _MAX_NUMBER) -> int:
    if not (isinstance(value, Integral) and minimum <= int(value) <= maximum):
        raise BadValueError(value, f"a whole number from {minimum:,} to {maximum:,}")
    return int(value)


def share(value: Any) -> int:
    """Checks a number from 0 to 1, and returns it in fixed point."""
    if not (isinstance(value, Real | np.bool_) and 0 <= float(value) <= 1):
        raise BadValueError(value, "a number from 0 to 1")
    return round(float(value) * ONE)


def tile(value: Any) -> Tile:
    if not isinstance(value, tuple | list | np.ndarray) or len(value) != 2:
        raise BadValueError(value, "a tile, such as (3, 4)")
    return whole(value[0], -_MAX_NUMBER), whole(value[1], -_MAX_NUMBER)


def several(values: Any, what: str) -> list[Any]:
    if not isinstance(values, Iterable) or isinstance(values, str):
        raise BadValueError(values, f"a list of {what}")
    items = list(islice(values, _MAX_ITEMS + 1))
    if len(items) > _MAX_ITEMS:
        raise BadValueError(items, f"at most {_MAX_ITEMS:,} {what}")
    return items


def tiles(values: Any) -> list[Tile]:
    return [tile(value) for value in several(values, "tiles")]


def name(value: object, known: Mapping[str, object]) -> str:
    found = match(value, known) if isinstance(value, str) else None
    if found is None:
        raise BadValueError(value, f"a known name; {suggestion(str(value), known)}")
    return found


def error_location(error: BaseException, method: Callable[..., object] | None = None) -> str | None:
    """Returns the last file and line to run in the plug-in's folder, or its method's first line."""
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        return f"{error.filename}:{error.lineno}"
    lines = [(frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__)]
    if code := getattr(method, "__code__", None):
        lines.insert(0, (code.co_filename, code.co_firstlineno))
    theirs = [(file, line) for file, line in lines if not _is_internal(file)]
    own = [(file, line) for file, line in theirs if dirname(file) == dirname(theirs[0][0])]  # noqa: PTH120
    return f"{own[-1][0]}:{own[-1][1]}" if own else None


def class_location(plugin: type) -> str | None:
    try:
        return f"{inspect.getfile(plugin)}:{inspect.getsourcelines(plugin)[1]}"
    except (OSError, TypeError):
        return None


def describe_fault(error: BaseException) -> str:
    """Returns an error's message as one short, printable line."""
    text = error.msg if isinstance(error, SyntaxError) else str(error)
    if not isinstance(error, PluginError):
        text = f"{type(error).__name__}: {text}".removesuffix(": ")
    return printable(" ".join(text.split())[:_MAX_CAUSE_CHARACTERS])


def fault_prefix(name: str, method: Callable[..., object], error: BaseException) -> str:
    """Returns the start of a fault's message, which names the plug-in, file and line."""
    return f'{error_location(error, method)}: the plug-in "{name}" failed'


def report(world: World, name: str, method: Callable[..., object], error: BaseException) -> None:
    """Raises a fault event, only once in an attempt for each line that fails."""
    culprit = fault_prefix(name, method, error)
    if culprit not in world.faults:
        world.faults.append(culprit)
        world.events.append(Event(Moment.FAULT, HERO, name=f"{culprit}: {describe_fault(error)}"))


def _is_internal(file: str) -> bool:
    folders = file.replace("\\", "/").split("/")[:-1]
    in_game = (
        file.startswith(_PACKAGE_FOLDER)
        and file[len(_PACKAGE_FOLDER) : len(_PACKAGE_FOLDER) + 1] in "/\\"
    )
    return in_game or file.startswith("<") or "importlib" in folders or "pydantic" in folders

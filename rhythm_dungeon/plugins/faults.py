"""Names a plug-in's mistake by its file and line."""

import inspect
from collections.abc import Callable
from os.path import dirname
from traceback import walk_tb

from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.events import Event, Moment
from rhythm_dungeon.engine.world.world import World
from rhythm_dungeon.errors import printable
from rhythm_dungeon.plugins.checks import UnusableError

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

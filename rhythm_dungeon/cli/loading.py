"""A command's first load. What a plug-in prints stays out of the output, which may be JSON."""

import sys
from collections.abc import Iterable
from contextlib import redirect_stdout

from rhythm_dungeon.cli import gc_frozen
from rhythm_dungeon.content.data_warnings import library_warnings
from rhythm_dungeon.content.levels.loader import LoadedLevel
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.loading import LevelRequest
from rhythm_dungeon.errors import one_line


def load_level(request: LevelRequest) -> LoadedLevel:
    with gc_frozen(), redirect_stdout(sys.stderr):
        return settled(request.loaded())


def load_library(request: LevelRequest) -> Library:
    with gc_frozen(), redirect_stdout(sys.stderr):
        library = request.library()
    warn(library_warnings(library))
    return library


def settled(loaded: LoadedLevel) -> LoadedLevel:
    """For one that has been loaded in some other way."""
    with gc_frozen():
        warn((*library_warnings(loaded.library), *loaded.warnings))
    return loaded


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(one_line(warning), file=sys.stderr)

"""Commands load their level or library here, and print its warnings.

What a plug-in prints goes to stderr, as the output may be JSON.
"""

import sys
from collections.abc import Iterable
from contextlib import redirect_stdout

from rhythm_dungeon.cli import gc_frozen
from rhythm_dungeon.content.data_warnings import library_warnings
from rhythm_dungeon.content.floors.assembly import room_cache_of
from rhythm_dungeon.content.levels.loader import LoadedLevel
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.loading import LevelRequest
from rhythm_dungeon.errors import one_line


def load_level(request: LevelRequest) -> LoadedLevel:
    with gc_frozen(), redirect_stdout(sys.stderr):
        return finish_loading(request.load())


def load_library(request: LevelRequest) -> Library:
    with gc_frozen(), redirect_stdout(sys.stderr):
        library = request.library()
        of_rooms = room_cache_of(library).warnings()
    print_warnings((*library_warnings(library), *of_rooms))
    return library


def finish_loading(loaded: LoadedLevel) -> LoadedLevel:
    """Prints a loaded level's warnings, hides it from the garbage collector, and returns it."""
    with gc_frozen():
        print_warnings((*library_warnings(loaded.library), *loaded.warnings))
    return loaded


def print_warnings(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(one_line(warning), file=sys.stderr)

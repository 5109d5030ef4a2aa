"""The `rhythm-dungeon` command starts here. It imports arcade only when a window opens."""

import gc
import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from rhythm_dungeon.errors import InputError
from rhythm_dungeon.terminal import guard_terminal


@contextmanager
def gc_frozen() -> Iterator[None]:
    """Pauses the garbage collector, and then hides all that exists from it for good.

    It suits work whose results last as long as the process, such as imports and the first load, so
    that the collector does not search them in the middle of a beat.
    """
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
        gc.freeze()
    finally:
        if was_enabled:
            gc.enable()


def main() -> None:
    """Runs the command line. Bad input exits with 2, and Ctrl+C with 130."""
    # No matrix here is large, and numpy's spare threads would only spin while the game starts.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # The same bytes on every system, and no crash on a title that the terminal cannot show.
        sys.stdout.reconfigure(newline="\n", errors="backslashreplace")
    guard_terminal()
    try:
        _choose_entry_point()()
    except InputError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)


@gc_frozen()
def _choose_entry_point() -> Callable[[], None]:
    """Returns the command line's parser or, with no arguments, the title screen.

    A player therefore does not wait for the commands to be imported.
    """
    if sys.argv[1:]:
        from rhythm_dungeon.cli.commands import app

        return partial(app, prog_name="rhythm-dungeon")
    from rhythm_dungeon.cli.window import open_title_screen

    return open_title_screen

"""The `rhythm-dungeon` command. arcade is imported only as a window opens."""

import gc
import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from rhythm_dungeon.errors import InputError
from rhythm_dungeon.terminal import guard_terminal

# MERGED lasting:


@contextmanager
def gc_frozen() -> Iterator[None]:
    """For work whose results last as long as the process, such as imports and the first load.

    The collector does not search them for garbage, either meanwhile or later, in mid-beat.
    """
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
        gc.freeze()
    finally:
        if collecting:
            gc.enable()


# MERGED cli: The `rhythm-dungeon` command. arcade is imported only as a window opens.


def main() -> None:
    # No matrix here is large, and numpy's spare threads would only spin while the game starts.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # The same bytes on every system, and no crash on a title that the terminal cannot show.
        sys.stdout.reconfigure(newline="\n", errors="backslashreplace")
    guard_terminal()
    try:
        _what_is_asked()()
    except InputError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)


@gc_frozen()
def _what_is_asked() -> Callable[[], None]:
    """A player, who gives no arguments, does not wait for the commands to be imported."""
    if sys.argv[1:]:
        from rhythm_dungeon.cli.commands import app

        return partial(app, prog_name="rhythm-dungeon")
    from rhythm_dungeon.cli.window import title

    return title

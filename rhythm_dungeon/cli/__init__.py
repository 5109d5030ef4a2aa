"""The `rhythm-dungeon` command. arcade is imported only as a window opens."""

import io
import os
import sys
from collections.abc import Callable
from functools import partial

from rhythm_dungeon.cli.lasting import lasting
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.terminal import guard_terminal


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


@lasting()
def _what_is_asked() -> Callable[[], None]:
    """A player, who gives no arguments, does not wait for the commands to be imported."""
    if sys.argv[1:]:
        from rhythm_dungeon.cli.commands import app

        return partial(app, prog_name="rhythm-dungeon")
    from rhythm_dungeon.cli.title import title

    return title

"""How the set-up speaks and ends. Standard output is left to the game and the checks."""

import sys

MYPY = False  # Python 2 has no `typing`.
if MYPY:
    from collections.abc import Callable  # noqa: F401

CANNOT_START = 2
INTERRUPTED = 130


class SetupError(Exception):
    """The set-up cannot go on. The message gives the way forward."""


def say(message):
    # type: (str) -> None
    sys.stderr.write("set-up: " + message + "\n")
    sys.stderr.flush()


def run_to_the_end(command):
    # type: (Callable[[list[str]], int]) -> None
    """Runs `command` on this process's arguments, and exits with its code."""
    try:
        sys.exit(command(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except (SetupError, OSError) as error:
        say(str(error))
        sys.exit(CANNOT_START)

# Python 2 has no pathlib, f-strings or [*items].
# ruff: noqa: PTH118, PTH123, RUF005, UP031
"""Runs a command on a supported Python. Any Python from 2.7 up must be able to read this file."""

import os
import signal
import subprocess
import sys

MYPY = False  # Python 2 has no `typing`.
if MYPY:
    from collections.abc import Callable  # noqa: F401

SUPPORTED = ("3.13", "3.12", "3.11")  # These match `requires-python`, and the first is preferred.
RUNNING = "%d.%d" % sys.version_info[:2]


class SetupError(Exception):
    """The set-up cannot go on, and the message tells the user what to do."""


def main(command):
    # type: (Callable[[list[str]], int]) -> None
    """Runs `command` with the arguments, on a supported Python, and exits with its code."""
    try:
        sys.exit(command(sys.argv[1:]) if RUNNING in SUPPORTED else restart_on_supported_python())
    except KeyboardInterrupt:
        sys.exit(130)
    except (SetupError, OSError) as error:
        say(str(error))
        sys.exit(2)


def say(message):
    # type: (str) -> None
    """Writes to standard error, because standard output belongs to the game and the checks."""
    sys.stderr.write("set-up: " + message + "\n")
    sys.stderr.flush()


def replace_process(command):
    # type: (list[str]) -> int
    """Runs a program in place of this one. On Windows, whose `exec` does not wait, it returns."""
    if sys.platform != "win32":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda number, frame: None)  # The child answers Ctrl-C itself.
    return subprocess.call(command)


def restart_on_supported_python():
    # type: () -> int
    """Runs this command again on the newest supported Python, or says where to get one."""
    newest, oldest = SUPPORTED[0], SUPPORTED[-1]
    mismatch = "Rhythm Dungeon needs Python %s to %s, and this is %s" % (oldest, newest, RUNNING)
    pythons = [["py", "-" + version] for version in SUPPORTED if sys.platform == "win32"]
    pythons += [["python" + version] for version in SUPPORTED + ("3", "")]
    for python in pythons:
        for folder in filter(None, os.environ.get("PATH", "").split(os.pathsep)):
            program = os.path.join(folder, python[0] + (".exe" if sys.platform == "win32" else ""))
            command = [program] + python[1:]
            version = _version_of(command)
            if version in SUPPORTED:
                say("%s; using %s (%s)" % (mismatch, version, " ".join(command)))
                return replace_process(command + sys.argv)
    raise SetupError(
        "%s. Install Python %s from https://www.python.org/downloads/ or with your package "
        "manager, and run this command again. If you have uv: uv run --no-project --python %s %s"
        % (mismatch, newest, newest, sys.argv[0])
    )


def _version_of(python):
    # type: (list[str]) -> str
    """Returns "" for a Python that is absent or does not run, such as an unselected pyenv shim."""
    command = python + ["-c", "import sys; print('%d.%d' % sys.version_info[:2])"]
    try:
        with open(os.devnull, "r+") as null:
            printed = subprocess.check_output(command, stdin=null, stderr=null)
    except (OSError, subprocess.CalledProcessError):
        return ""
    return printed.decode("ascii", "replace").strip()

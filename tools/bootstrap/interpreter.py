# Python 2 has no pathlib, f-strings or [*items].
# ruff: noqa: PTH118, PTH123, RUF005, UP031
"""Gets from whichever Python was typed to one that the game runs on."""

import os
import subprocess
import sys

from bootstrap.console import SetupError, run_to_the_end, say
from bootstrap.handover import hand_over

SUPPORTED = ("3.13", "3.12", "3.11")
"""What `requires-python` allows, in order of preference."""

RUNNING = "%d.%d" % sys.version_info[:2]

_PRINT_VERSION = "import sys; print('%d.%d' % sys.version_info[:2])"


def require_supported_python():
    # type: () -> None
    """Returns only on a supported Python."""
    if RUNNING not in SUPPORTED:
        run_to_the_end(start_again)


def start_again(arguments):
    # type: (list[str]) -> int
    newest, oldest = SUPPORTED[0], SUPPORTED[-1]
    mismatch = "Rhythm Dungeon needs Python %s to %s, and this is %s" % (oldest, newest, RUNNING)
    for python in candidates():
        version = version_of(python)
        if version in SUPPORTED:
            say("%s; using %s (%s)" % (mismatch, version, " ".join(python)))
            return hand_over(python + [sys.argv[0]] + arguments)
    raise SetupError(
        "%s. Install Python %s from https://www.python.org/downloads/ or with your package "
        "manager, and run this command again. If you have uv: uv run --no-project --python %s %s"
        % (mismatch, newest, newest, sys.argv[0])
    )


def candidates():
    # type: () -> list[list[str]]
    """Commands that may start a supported Python, the likeliest first."""
    names = ["python" + version for version in SUPPORTED] + ["python3", "python"]
    pythons = [[path] for name in names for path in _on_path(name)]
    if sys.platform == "win32":
        return [[py, "-" + version] for py in _on_path("py") for version in SUPPORTED] + pythons
    return pythons


def version_of(python):
    # type: (list[str]) -> str
    """Empty if it does not run, as with pyenv's shim for a version that is not selected."""
    try:
        with open(os.devnull, "r+") as nothing:
            command = python + ["-c", _PRINT_VERSION]
            printed = subprocess.check_output(command, stdin=nothing, stderr=nothing)
    except (OSError, subprocess.CalledProcessError):
        return ""
    return printed.decode("ascii", "replace").strip()


def _on_path(name):
    # type: (str) -> list[str]
    """Every program of that name, since the first may be a dead shim."""
    file_name = name + ".exe" if sys.platform == "win32" else name
    folders = os.environ.get("PATH", "").split(os.pathsep)
    paths = [os.path.join(folder, file_name) for folder in folders if folder]
    return [path for path in paths if os.path.lexists(path)]

"""Lets another program take this one's place: its folder, streams, signals and exit code."""

import os
import signal
import subprocess
import sys


def hand_over(command):
    # type: (list[str]) -> int
    """Returns only on Windows, whose `exec` would give the prompt back while the program runs."""
    if sys.platform != "win32":
        os.execv(command[0], command)
    # Ctrl-C reaches the child too, and is the child's to answer. SIG_IGN could be inherited.
    signal.signal(signal.SIGINT, lambda number, frame: None)
    return subprocess.call(command)

"""Keeps two starts from building one environment at once."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bootstrap.console import say

_RETRY_SECONDS = 0.2


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """The system frees the lock when its holder ends, so a killed start leaves none behind."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("ab") as file:
        if not _take(file.fileno()):
            say("waiting for another start to finish setting up")
            while not _take(file.fileno()):
                time.sleep(_RETRY_SECONDS)
        yield


def _take(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True

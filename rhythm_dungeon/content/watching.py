"""Which files a piece of work looked at, and whether any has changed since.

A load names its own few files, wherever they are and even if they are missing, so asking after
each of them is cheaper and surer than having the system watch whole folders.
"""

import os
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

Probe = Callable[[], object]


class Watch:
    def __init__(self) -> None:
        self._seen: dict[Hashable, tuple[Probe, object]] = {}

    @contextmanager
    def recording(self) -> Iterator[None]:
        token = _recording.set(self)
        try:
            yield
        finally:
            _recording.reset(token)

    def add(self, key: Hashable, probe: Probe) -> None:
        """The first look counts, so a save in the middle of the work is a change."""
        if key not in self._seen:
            self._seen[key] = probe, probe()

    def has_read(self, path: Path) -> bool:
        files = (key for key in self._seen if isinstance(key, Path) and key.is_file())
        return path.is_file() and any(map(path.samefile, files))

    def changes(self) -> dict[Hashable, object]:
        """How each thing that has changed stands now."""
        return {key: now for key, (probe, was) in self._seen.items() if (now := probe()) != was}


_recording: ContextVar[Watch | None] = ContextVar("recording", default=None)


def note(key: Hashable, probe: Probe) -> None:
    """Says that the work in hand depends on what `probe` returns."""
    if watch := _recording.get():
        watch.add(key, probe)


def note_file(path: Path) -> None:
    note(path, lambda: _stamp(path))


def _stamp(path: Path) -> tuple[int, ...] | None:
    try:
        status = os.stat(path)  # noqa: PTH116 - twice as quick, and it runs many times a second
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino

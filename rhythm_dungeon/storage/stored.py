"""This module keeps changes to one of the player's files until they have been written."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, TypeVar

from rhythm_dungeon.content.files import lock_file
from rhythm_dungeon.content.store import Document, VersionedFile
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.storage.backlog import BACKLOG

_MAX_MEGABYTES = 16


D = TypeVar("D", bound=Document)

_unwritten: dict[Path, list[Callable[[Any], Any]]] = {}
"""Each file still lacks these changes, oldest first. All objects for that file share them."""


class Stored(Generic[D]):
    """Holds the value of one of the player's files, and writes changes to it.

    Errors go to `report_error`, and the game carries on. A change is kept until it has been
    written. It is applied to the file as that then is, under a lock, since another copy of the game
    may have changed it.
    """

    def __init__(self, path: Path, kind: type[D], report_error: Callable[[str], None]) -> None:
        self._path = path
        self._kind = kind
        self._file = VersionedFile(path, kind, _MAX_MEGABYTES)
        self._report_error = report_error
        self._changes: list[Callable[[D], D]] = _unwritten.setdefault(path, [])
        self._last_read = kind()
        self._last_error = ""
        with BACKLOG.write_lock:
            try:
                self._last_read = self._file.read() or self._last_read
            except (InputError, ValueError, RecursionError):
                self._update_now()
            self.value = _apply_changes(self._changes, self._last_read)

    def change(self, changed: Callable[[D], D]) -> None:
        """Applies a function to the value, and writes the result at once."""
        with BACKLOG.write_lock:
            self.value = changed(self.value)
            self._changes.append(changed)
            self._update_now()

    def change_soon(self, changed: Callable[[D], D]) -> None:
        """Writes a change in the background. `value` shows it once the write has been tried."""
        self._changes.append(changed)
        BACKLOG.write_soon(self._path, self._update, self._report)

    def _update_now(self) -> None:
        BACKLOG.write_now(self._path, self._update, self._report)

    def _update(self) -> None:
        """Reads the file, and writes it if there are changes. A failed read writes nothing."""
        try:
            with lock_file(self._path):
                self._read()
                if changes := list(self._changes):
                    self._write(_apply_changes(changes, self._last_read))
                    del self._changes[: len(changes)]
            self._last_error = ""
        finally:
            self.value = _apply_changes(self._changes, self._last_read)

    def _write(self, value: D) -> None:
        self._file.write(value)
        self._last_read = value

    def _read(self) -> None:
        try:
            self._last_read = self._file.read() or self._last_read
        except (ValueError, RecursionError) as error:
            salvaged, notice = self._file.salvage(error)
            if salvaged is not None:
                self._last_read = salvaged
                self._changes.insert(0, lambda old: salvaged if old == self._kind() else old)
            self._report_error(notice)

    def _report(self, trouble: str) -> None:
        if trouble != self._last_error:
            self._last_error = trouble
            self._report_error(
                f"{trouble}; changes are kept, and stored if that ends before you quit"
            )


def _apply_changes(changes: list[Callable[[D], D]], value: D) -> D:
    for changed in changes:
        value = changed(value)
    return value

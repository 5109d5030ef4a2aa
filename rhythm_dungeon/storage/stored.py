"""A versioned JSON file that holds one pydantic model, and never loses what was in it."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from rhythm_dungeon.content.files import (
    decoded,
    locked,
    read_if_present,
    set_aside,
    shown,
    write_bytes,
)
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.storage.backlog import BACKLOG

_MOST_MEGABYTES = 16


class Document(BaseModel):
    """A field with a default can be added without a new format: unknown keys are kept."""

    model_config = ConfigDict(frozen=True, extra="allow")

    FORMAT: ClassVar[int] = 1


D = TypeVar("D", bound=Document)

_unwritten: dict[Path, list[Callable[[Any], Any]]] = {}
"""The changes that each file still lacks, oldest first. Every `Stored` of that file shares them."""


class Stored(Generic[D]):
    """Trouble with the file goes to `report_error`, and the game carries on with what it has.

    A change is kept until it has been written. It is applied to the file as that then is, under a
    lock, since another copy of the game may have changed it.
    """

    def __init__(self, path: Path, kind: type[D], report_error: Callable[[str], None]) -> None:
        self._path = path
        self._kind = kind
        self._report_error = report_error
        self._changes: list[Callable[[D], D]] = _unwritten.setdefault(path, [])
        self._last_read = kind()
        self._trouble = ""
        with BACKLOG.turn:
            try:
                self._last_read = self._parsed(read_if_present(path, _MOST_MEGABYTES))
            except (InputError, ValueError, RecursionError):
                self._update_now()
            self.value = _applied(self._changes, self._last_read)

    def change(self, changed: Callable[[D], D]) -> None:
        with BACKLOG.turn:
            self.value = changed(self.value)
            self._changes.append(changed)
            self._update_now()

    def change_soon(self, changed: Callable[[D], D]) -> None:
        """Does not wait for the disk. `value` shows the change once it has been tried."""
        self._changes.append(changed)
        BACKLOG.write_soon(self._path, self._update, self._report)

    def _update_now(self) -> None:
        BACKLOG.write_now(self._path, self._update, self._report)

    def _update(self) -> None:
        """Reads the file, and writes it if there are changes. A failed read writes nothing."""
        try:
            with locked(self._path):
                self._read()
                if changes := list(self._changes):
                    self._write(_applied(changes, self._last_read))
                    del self._changes[: len(changes)]
            self._trouble = ""
        finally:
            self.value = _applied(self._changes, self._last_read)

    def _write(self, value: D) -> None:
        fields = {"format": self._kind.FORMAT, **value.model_dump(mode="json")}
        write_bytes(self._path, f"{json.dumps(fields, indent=2)}\n".encode(), _MOST_MEGABYTES)
        self._last_read = value

    def _read(self) -> None:
        data = read_if_present(self._path, _MOST_MEGABYTES)
        try:
            self._last_read = self._parsed(data)
        except ValidationError as error:
            self._salvage(json.loads(decoded(data or b"")), error)
        except (ValueError, RecursionError) as error:
            self._report_error(set_aside(self._path, cause_of(error)))

    def _parsed(self, data: bytes | None) -> D:
        return self._last_read if data is None else parsed(decoded(data), self._kind, self._path)

    def _salvage(self, fields: dict[str, object], error: ValidationError) -> None:
        """One wrong value costs only itself. The file as it was is kept too."""
        wrong = dict.fromkeys(str(each["loc"][0]) for each in error.errors())
        aside = set_aside(self._path, cause_of(error))
        kept = {name: value for name, value in fields.items() if name not in (*wrong, "format")}
        self._last_read = salvaged = self._kind.model_validate(kept)
        self._changes.insert(0, lambda old: salvaged if old == self._kind() else old)
        self._report_error(f"{aside}. All but {', '.join(wrong)} is kept")

    def _report(self, trouble: str) -> None:
        if trouble != self._trouble:
            self._trouble = trouble
            self._report_error(
                f"{trouble}; changes are kept, and stored if that ends before you quit"
            )


def _applied(changes: list[Callable[[D], D]], value: D) -> D:
    for changed in changes:
        value = changed(value)
    return value


def parsed(text: str, kind: type[D], path: Path) -> D:
    """Raises ValueError if it is damaged, and InputError if it is from a newer version."""
    fields = json.loads(text)
    version = fields.pop("format", None) if isinstance(fields, dict) else None
    if not isinstance(version, int):
        raise ValueError('it has no "format" number')
    if version > kind.FORMAT:
        raise InputError(
            f"{shown(path)}: is from a newer version of the game (format {version}), "
            "and is left as it is"
        )
    return kind.model_validate(fields)


def cause_of(error: Exception) -> str:
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        return f"{'.'.join(map(str, first['loc']))}: {first['msg'].lower()}"
    if isinstance(error, json.JSONDecodeError):
        return f"line {error.lineno} is not JSON"
    return str(error)

"""A versioned JSON file that holds one pydantic model, and never loses what was in it."""

import json
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import ClassVar, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from rhythm_dungeon.content.files import decoded, is_file, read_bytes, shown, write_bytes
from rhythm_dungeon.errors import InputError

_MOST_MEGABYTES = 16


class Document(BaseModel):
    """A field with a default can be added without a new format: unknown keys are kept."""

    model_config = ConfigDict(frozen=True, extra="allow")

    FORMAT: ClassVar[int] = 1


D = TypeVar("D", bound=Document)


class Stored(Generic[D]):
    """Trouble with the file goes to `complain`, and the game carries on with what it has."""

    def __init__(self, path: Path, kind: type[D], complain: Callable[[str], None]) -> None:
        self.value = kind()
        self._path = path
        self._kind = kind
        self._complain = complain
        self._usable = True
        self._read()

    def change(self, changed: Callable[[D], D]) -> None:
        """Applies to the file as it is now, since another window may have changed it."""
        self._read()
        self.value = changed(self.value)
        if self._usable:
            try:
                self._write()
            except InputError as error:
                self._give_up(error)

    def _write(self) -> None:
        fields = {"format": self._kind.FORMAT, **self.value.model_dump(mode="json")}
        write_bytes(self._path, f"{json.dumps(fields, indent=2)}\n".encode())

    def _salvage(self, fields: dict[str, object], error: ValidationError) -> None:
        """One wrong value costs only itself. The file as it was is kept too."""
        wrong = dict.fromkeys(str(each["loc"][0]) for each in error.errors())
        aside = set_aside(self._path, cause_of(error))
        kept = {name: value for name, value in fields.items() if name not in (*wrong, "format")}
        self.value = self._kind.model_validate(kept)
        self._complain(f"{aside}. All but {', '.join(wrong)} is kept")
        self._write()

    def _read(self) -> None:
        if not (self._usable and is_file(self._path)):
            return
        try:
            try:
                text = decoded(read_bytes(self._path, _MOST_MEGABYTES))
                self.value = parsed(text, self._kind, self._path)
            except ValidationError as error:
                self._salvage(json.loads(text), error)
            except (ValueError, RecursionError) as error:
                self._complain(set_aside(self._path, cause_of(error)))
        except InputError as error:
            self._give_up(error)

    def _give_up(self, error: InputError) -> None:
        self._usable = False
        self._complain(f"{error}; changes last only until you quit")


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


def set_aside(path: Path, cause: str) -> str:
    """Returns what to tell the player."""
    names = (path.with_name(f"{path.name}.damaged-{n}") for n in count(1))
    aside = next(name for name in names if not name.exists())
    damaged = f"{shown(path)}: is damaged ({cause})"
    try:
        path.rename(aside)
    except OSError as error:
        raise InputError(f"{damaged}, and cannot be moved: {error.strerror}") from error
    return f"{damaged}, so it was set aside as {aside.name}"


def cause_of(error: Exception) -> str:
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        return f"{'.'.join(map(str, first['loc']))}: {first['msg'].lower()}"
    if isinstance(error, json.JSONDecodeError):
        return f"line {error.lineno} is not JSON"
    return str(error)

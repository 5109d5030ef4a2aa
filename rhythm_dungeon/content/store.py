"""This module reads and writes JSON files that carry a format number.

Settings, progress, allowed packs, runs and the song cache are all stored this way.
"""

import json
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from rhythm_dungeon.content.files import (
    decode_text,
    display_path,
    read_if_present,
    set_aside,
    write_bytes,
)
from rhythm_dungeon.errors import InputError


class Document(BaseModel):
    """A document is the content of a versioned JSON file.

    Unknown keys are kept, so a field with a default can be added without a new format.
    """

    model_config = ConfigDict(frozen=True, extra="allow")

    FORMAT: ClassVar[int] = 1

    def json_fields(self) -> dict[str, Any]:
        return self.model_dump(mode="json")


D = TypeVar("D", bound=Document)


@dataclass(frozen=True)
class VersionedFile(Generic[D]):
    """Reads and writes one document's file. Code that reads it to change it must hold its lock."""

    path: Path
    kind: type[D]
    max_megabytes: int

    def read(self) -> D | None:
        """Returns the document, or None if there is no file. It raises as `parse_document` does."""
        data = read_if_present(self.path, self.max_megabytes)
        return None if data is None else parse_document(data, self.kind, self.path)

    def write(self, document: D) -> None:
        """Replaces the whole file, or leaves it as it was."""
        write_bytes(self.path, encode_document(document, indent=2) + b"\n", self.max_megabytes)

    def salvage(self, error: Exception) -> tuple[D | None, str]:
        """Sets aside a file that `read` found damaged.

        It returns a document of the valid fields, if the file could be parsed, and a notice to
        show.
        """
        if not isinstance(error, ValidationError):
            return None, set_aside(self.path, describe_damage(error))
        fields = _parse_json(read_if_present(self.path, self.max_megabytes) or b"{}")
        wrong = dict.fromkeys(str(each["loc"][0]) for each in error.errors())
        aside = set_aside(self.path, describe_damage(error))
        kept = {name: value for name, value in fields.items() if name not in (*wrong, "format")}
        rest = f". All but {', '.join(wrong)} is kept"
        return self.kind.model_validate(kept), aside + rest


def parse_document(data: bytes, kind: type[D], path: Path) -> D:
    """Parses a versioned JSON file's bytes.

    A damaged file raises ValueError or RecursionError, and one that is too new raises InputError.
    """
    fields = _parse_json(data)
    version = fields.pop("format", None) if isinstance(fields, dict) else None
    if not isinstance(version, int):
        raise ValueError('it has no "format" number')
    check_format(version, kind.FORMAT, display_path(path))
    return kind.model_validate(fields)


def encode_document(document: Document, indent: int) -> bytes:
    fields = {"format": document.FORMAT, **document.json_fields()}
    return json.dumps(fields, indent=indent).encode()


def check_format(version: int | Decimal, newest: int, place: str) -> None:
    """Refuses a file whose format is later than the newest that this game knows."""
    if version > newest:
        raise InputError(
            f"{place}: is from a newer version of the game (format {version}), and is left as it is"
        )


def describe_damage(error: Exception) -> str:
    """Returns a short phrase that says how a file is damaged."""
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        return f"{'.'.join(map(str, first['loc']))}: {first['msg'].lower()}"
    if isinstance(error, json.JSONDecodeError):
        return f"line {error.lineno} is not JSON"
    return str(error)


def _parse_json(data: bytes) -> Any:
    try:
        return json.loads(decode_text(data, "the file"))
    except InputError as error:
        raise ValueError("it is not text") from error

"""Reading and writing a user's file, with an error that says what is wrong with it."""

import codecs
import os
import shutil
from contextlib import suppress
from pathlib import Path
from unicodedata import normalize

from rhythm_dungeon.content.watching import note_file
from rhythm_dungeon.errors import InputError

_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


def shown(path: Path) -> str:
    """A path as its owner would type it."""
    whole = Path(os.path.abspath(path))  # noqa: PTH100 - `resolve` would follow links
    return str(whole.relative_to(Path.cwd()) if whole.is_relative_to(Path.cwd()) else whole)


def is_file(path: Path) -> bool:
    """False, and no error, for a name that the system cannot even hold."""
    note_file(path)
    return os.path.isfile(path)  # noqa: PTH113


def located(folder: Path, name: str) -> Path | None:
    """A file that is named from a folder, perhaps on another system: with backslashes, in another
    case, or with its accents composed another way.
    """
    for path in (folder / name, folder / name.replace("\\", "/")):
        if is_file(path):
            return path
    found = folder
    for part in Path(name.replace("\\", "/")).parts:
        found /= _spelt_as_in(found, part)
    return found if is_file(found) else None


def _spelt_as_in(folder: Path, part: str) -> str:
    try:
        names = sorted(entry.name for entry in folder.iterdir())
    except (OSError, ValueError):
        return part
    wanted = normalize("NFC", part).casefold()
    alike = [name for name in names if normalize("NFC", name).casefold() == wanted]
    return part if part in names or not alike else alike[0]


def read_bytes(path: Path, most_megabytes: int) -> bytes:
    if not is_file(path):
        cause = "is a folder, not a file" if os.path.isdir(path) else "no such file"  # noqa: PTH112
        raise InputError(f"{shown(path)}: {cause}")
    try:
        if path.stat().st_size > most_megabytes * 2**20:
            raise InputError(f"{shown(path)}: is larger than the limit of {most_megabytes} MB")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{shown(path)}: cannot be read: {error.strerror}") from error


def write_bytes(path: Path, data: bytes) -> None:
    """All or nothing: a kill or a full disk leaves what was there. Makes any missing folder."""
    target = Path(os.path.realpath(path))  # A link stays a link.
    draft = target.with_name(f".{target.name[:100]}.{os.getpid()}.part")
    try:
        if target.exists() and not target.is_file() and not target.is_dir():
            target.write_bytes(data)  # A pipe or a device cannot be swapped for a file.
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise InputError(f"{shown(path)}: cannot be written: {error.strerror}") from error


def decoded(data: bytes) -> str:
    """Text as editors save it: UTF-8 or UTF-16 with or without a mark, or Windows' code page."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    if data[1:2] == b"\0" and data[:1] != b"\0":
        return data.decode("utf-16-le", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def encoded_like(original: bytes, text: str) -> bytes:
    """With the same mark and encoding. Raises UnicodeError if anything would be lost."""
    mark = next((mark for mark in _MARKS if original.startswith(mark)), b"")
    was = decoded(original)
    for codec in (_MARKS[mark],) if mark else ("utf-8", "utf-16-le", "cp1252"):
        if mark + was.encode(codec, errors="replace") == original:
            try:
                return mark + text.encode(codec)
            except UnicodeEncodeError:
                raise UnicodeError("its encoding lacks a letter; save it as UTF-8") from None
    raise UnicodeError("it holds bytes that are not text; change it by hand")

"""These functions read and write users' files, with errors that say what is wrong.

They also record which files a load looked at, so that it can be reloaded when one changes.
"""

import codecs
import math
import os
import re
import shutil
import stat
import sys
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import count
from pathlib import Path
from typing import TypeVar
from unicodedata import normalize

from rhythm_dungeon import home
from rhythm_dungeon.errors import InputError

Probe = Callable[[], object]
"""A probe returns a value that changes whenever the thing that it watches does."""

_HELD_FILE_PAUSES_SECONDS = (0.01, 0.02, 0.04, 0.08, 0.15)
_LOCK_WAIT_SECONDS = 5
_TEMP_FILE = re.compile(r"\.(?P<name>.+)\.(?P<process>[0-9]{1,9})\.part")
_TEMP_NAME_LETTERS = 100
_STALE_TEMP_SECONDS = 60

T = TypeVar("T")


class Watch:
    """Records which files a load looked at, and reports those that have changed since.

    A load names its own few files, even missing ones, so polling each of them is cheaper and surer
    than having the system watch whole folders.
    """

    def __init__(self) -> None:
        self._seen: dict[Hashable, tuple[Probe, object]] = {}

    @contextmanager
    def recording(self) -> Iterator[None]:
        """Adds to this watch every file that is looked at inside the block."""
        token = _active_watch.set(self)
        try:
            yield
        finally:
            _active_watch.reset(token)

    def add(self, key: Hashable, probe: Probe) -> None:
        """Watches a probe from its first result, so a save in mid-load counts as a change."""
        if key not in self._seen:
            self._seen[key] = probe, probe()

    def has_read(self, path: Path) -> bool:
        files = (key for key in self._seen if isinstance(key, Path) and key.is_file())
        return path.is_file() and any(map(path.samefile, files))

    def changes(self) -> dict[Hashable, object]:
        """Returns the current result of each probe whose result has changed."""
        return {key: now for key, (probe, was) in self._seen.items() if (now := probe()) != was}


_active_watch: ContextVar[Watch | None] = ContextVar("recording", default=None)


def watch_probe(key: Hashable, probe: Probe) -> None:
    """Tells the active watch, if there is one, that the load depends on what `probe` returns."""
    if watch := _active_watch.get():
        watch.add(key, probe)


def watch_file(path: Path) -> None:
    watch_probe(path, lambda: _file_signature(path))


def _file_signature(path: Path) -> tuple[int, ...] | None:
    try:
        status = os.stat(path)  # noqa: PTH116 - twice as quick, and it runs many times a second
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def display_path(path: Path) -> str:
    """Returns a path as a user would type it: relative, if it is inside the current folder."""
    whole = Path(os.path.abspath(path))  # noqa: PTH100 - `resolve` would follow links
    return str(whole.relative_to(Path.cwd()) if whole.is_relative_to(Path.cwd()) else whole)


def is_file(path: Path) -> bool:
    """Returns whether a file exists, and watches it.

    An impossible name gives False, not an error.
    """
    watch_file(path)
    return os.path.isfile(path)  # noqa: PTH113


def find_file(folder: Path, name: str) -> Path | None:
    """Finds a file by a name relative to a folder, or returns None.

    The name may come from another system: with backslashes, in another case, or with its accents
    composed another way.
    """
    for path in (folder / name, folder / name.replace("\\", "/")):
        if is_file(path):
            return path
    found = folder
    for part in Path(name.replace("\\", "/")).parts:
        found /= _actual_spelling(found, part)
    return found if is_file(found) else None


def _actual_spelling(folder: Path, part: str) -> str:
    try:
        names = sorted(entry.name for entry in folder.iterdir())
    except (OSError, ValueError):
        return part
    wanted = normalize("NFC", part).casefold()
    alike = [name for name in names if normalize("NFC", name).casefold() == wanted]
    return part if part in names or not alike else alike[0]


def read_bytes(path: Path, max_megabytes: int) -> bytes:
    """Returns a file's bytes. A missing, unreadable or oversized file raises InputError."""
    if not is_file(path):
        cause = "is a folder, not a file" if os.path.isdir(path) else "no such file"  # noqa: PTH112
        raise InputError(f"{display_path(path)}: {cause}")
    try:
        if path.stat().st_size > max_megabytes * 2**20:
            raise InputError(
                f"{display_path(path)}: is larger than the limit of {max_megabytes} MB"
            )
        return retry_while_held(path.read_bytes)
    except OSError as error:
        raise InputError(f"{display_path(path)}: cannot be read: {error.strerror}") from error


def read_if_present(path: Path, max_megabytes: int) -> bytes | None:
    """Returns a file's bytes, or None only if it surely does not exist and so is safe to create."""
    try:
        present = stat.S_ISREG(retry_while_held(path.stat).st_mode)
    except (FileNotFoundError, NotADirectoryError):
        present = False
    except OSError as error:
        raise InputError(f"{display_path(path)}: cannot be read: {error.strerror}") from error
    watch_file(path)
    return read_bytes(path, max_megabytes) if present else None


def write_bytes(path: Path, data: bytes, max_megabytes: int | None = None) -> None:
    """Writes a file atomically, so a kill or a full disk leaves what was there.

    It makes any missing folder. Pass the reader's size limit, so that what is written can be read.
    """
    if max_megabytes is not None and len(data) > max_megabytes * 2**20:
        raise InputError(
            f"{display_path(path)}: would be larger than the limit of {max_megabytes} MB"
        )
    target = Path(os.path.realpath(path))  # A link stays a link.
    temp_file = target.with_name(f".{target.name[:_TEMP_NAME_LETTERS]}.{os.getpid()}.part")
    try:
        if target.exists() and not target.is_file() and not target.is_dir():
            target.write_bytes(data)  # A pipe or a device cannot be swapped for a file.
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        remove_stale_temp_files(target.parent, target.name)
        with temp_file.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, temp_file)
        retry_while_held(lambda: temp_file.replace(target))
    except OSError as error:
        with suppress(OSError):
            temp_file.unlink()
        raise InputError(f"{display_path(path)}: cannot be written: {error.strerror}") from error


def retry_while_held(action: Callable[[], T]) -> T:
    """Retries a file operation briefly, as Windows refuses a file that a scanner has open."""
    for pause_seconds in _HELD_FILE_PAUSES_SECONDS:
        with suppress(PermissionError):
            return action()
        time.sleep(pause_seconds)
    return action()


def remove_stale_temp_files(folder: Path, name: str | None = None) -> None:
    """Removes the temporary files that killed writers left in a folder, for one file or for all."""
    with suppress(OSError):
        for entry in os.listdir(folder):  # noqa: PTH208 - pathlib is slow on a large folder
            found = _TEMP_FILE.fullmatch(entry)
            if found and (name is None or found["name"] == name[:_TEMP_NAME_LETTERS]):
                with suppress(OSError):
                    if _writer_has_gone(folder / entry, int(found["process"])):
                        (folder / entry).unlink()


def _writer_has_gone(temp_file: Path, process: int) -> bool:
    if sys.platform == "win32":
        # There `os.kill` always kills, and a file that its writer has open cannot be removed.
        return time.time() - temp_file.stat().st_mtime > _STALE_TEMP_SECONDS
    try:
        os.kill(process, 0)
    except ProcessLookupError:
        return True
    return False


def lock_path(name: str) -> Path:
    return home.data_folder() / "locks" / f"{name}.lock"


@contextmanager
def lock_file(path: Path) -> Iterator[None]:
    """Locks one of the player's files, so that no other copy of the game changes it meanwhile."""
    from filelock import FileLock, Timeout  # It is slow to import, and the title needs no lock.

    lock = FileLock(lock_path(path.name))
    try:
        lock.acquire(timeout=_LOCK_WAIT_SECONDS, poll_interval=0.002)
    except Timeout as error:
        raise InputError(f"{display_path(path)}: is held by another copy of the game") from error
    except OSError as error:
        raise InputError(f"{display_path(path)}: cannot be written: {error.strerror}") from error
    try:
        yield
    finally:
        lock.release()


def set_aside(path: Path, cause: str) -> str:
    """Renames a damaged file, and returns what to tell the player."""
    names = (path.with_name(f"{path.name}.damaged-{n}") for n in count(1))
    aside = next(name for name in names if not name.exists())
    damaged = f"{display_path(path)}: is damaged ({cause})"
    try:
        retry_while_held(lambda: path.rename(aside))
    except OSError as error:
        raise InputError(f"{damaged}, and cannot be moved: {error.strerror}") from error
    return f"{damaged}, so it was set aside as {aside.name}"


def read_text(path: Path, max_megabytes: int) -> str:
    return decode_text(read_bytes(path, max_megabytes), display_path(path))


def decode_text(data: bytes, place: str) -> str:
    """Returns text that was saved as UTF-8, UTF-16 or Windows-1252, without any byte order mark."""
    return _detect_and_decode(data, place)[0]


def encode_like(original: bytes, text: str, place: str) -> bytes:
    """Encodes text with the same encoding and byte order mark as `original`.

    It raises UnicodeError if that encoding lacks one of the letters.
    """
    _, encoding, has_mark = _detect_and_decode(original, place)
    if encoding == "utf_16":  # This codec would write the machine's byte order, and not the file's.
        encoding = "utf_16_be" if original.startswith(codecs.BOM_UTF16_BE) else "utf_16_le"
    try:
        return ("\ufeff" + text if has_mark else text).encode(encoding)
    except UnicodeEncodeError:
        raise UnicodeError("its encoding lacks a letter; save it as UTF-8") from None


def _detect_and_decode(data: bytes, place: str) -> tuple[str, str, bool]:
    """Returns the text, its encoding, and whether it had a byte order mark."""
    has_zeros = b"\0" in data
    if data.isascii() and not has_zeros:  # So the game's own files never wait for the import.
        return data.decode(), "utf_8", False
    from charset_normalizer import from_bytes

    # A sample of one letter turns off the guessing by language, which takes some short UTF-8 and
    # Windows-1252 files for Chinese in UTF-16. An encoding then only has to fit every byte.
    found = from_bytes(
        data,
        cp_isolation=["utf_16", "utf_16_le"] if has_zeros else ["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        preemptive_behaviour=False,
    ).best()
    if found is None or "\0" in str(found):
        raise InputError(f"{place}: is not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8")
    return str(found), found.encoding, found.bom

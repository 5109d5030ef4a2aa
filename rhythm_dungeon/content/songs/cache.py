"""The cache keeps each song's analysis under a fingerprint of its content."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError

from rhythm_dungeon import home
from rhythm_dungeon.content.files import is_file, read_bytes, write_bytes
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.loudness import Loudness
from rhythm_dungeon.rhythm.tracking import tracker

# MERGED fingerprint: A name for a song that stays with it when it is moved or renamed.

_BLOCK_BYTES = 1 << 16
_MOST_BLOCKS = 4096
"""A file of over 256 MB is sampled evenly, so that even a huge one is named at once."""


def fingerprint(path: Path) -> str | None:
    """None if the file cannot be read, which decoding will explain."""
    if not is_file(path):
        return None
    try:
        with path.open("rb") as file:
            size = file.seek(0, os.SEEK_END)
            digest = hashlib.sha256(str(size).encode())
            for start in range(0, size, max(_BLOCK_BYTES, size // _MOST_BLOCKS)):
                file.seek(start)
                digest.update(file.read(_BLOCK_BYTES))
    except OSError:
        return None
    return digest.hexdigest()[:32]


# MERGED cache: What was found in a song, kept by its content. A cache that fails is only a slower start.  # noqa: E501

_MOST_MEGABYTES = 4


class Findings(BaseModel):
    model_config = ConfigDict(frozen=True)

    duration_seconds: float
    loudness: Loudness
    beat: tracker.Tracked | str | None
    """Text says why there is none; None is that the tracker has not been asked."""


class CacheEntry:
    """A line that seals the findings against damage and other versions, and then their JSON."""

    def __init__(self, song: Path) -> None:
        name = fingerprint(song)
        self._path = home.cache_folder() / "songs" / name if name else None

    def read(self) -> Findings | None:
        if self._path is not None:
            with suppress(InputError, ValidationError):
                seal, _, text = read_bytes(self._path, _MOST_MEGABYTES).partition(b"\n")
                if seal == _seal(text):
                    return Findings.model_validate_json(text)
        return None

    def write(self, findings: Findings) -> None:
        text = findings.model_dump_json().encode()
        if self._path is not None:
            with suppress(InputError):
                write_bytes(self._path, _seal(text) + b"\n" + text)


def _seal(text: bytes) -> bytes:
    from rhythm_dungeon.rhythm.decoding.decoders import DECODERS  # The window needs no decoder.

    return f"{tracker.VERSION} {DECODERS} {hashlib.sha256(text).hexdigest()}".encode()

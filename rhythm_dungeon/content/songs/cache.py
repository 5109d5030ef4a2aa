"""The cache keeps each song's analysis by its content. A cache that fails only slows the start."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from rhythm_dungeon import home
from rhythm_dungeon.content.files import is_file
from rhythm_dungeon.content.store import Document, VersionedFile
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.loudness import Loudness
from rhythm_dungeon.rhythm.tracking import sections, tracker

_BLOCK_BYTES = 1 << 16
_MAX_BLOCKS = 4096
"""A file of over 256 MB is sampled evenly, so that even a huge one is named at once."""

_MAX_MEGABYTES = 4


def fingerprint(path: Path) -> str | None:
    """Returns a hash of a song's content, which stays the same when it is moved or renamed.

    It returns None if the file cannot be read, and leaves it to decoding to explain why.
    """
    if not is_file(path):
        return None
    try:
        with path.open("rb") as file:
            size = file.seek(0, os.SEEK_END)
            digest = hashlib.sha256(str(size).encode())
            for start in range(0, size, max(_BLOCK_BYTES, size // _MAX_BLOCKS)):
                file.seek(start)
                digest.update(file.read(_BLOCK_BYTES))
    except OSError:
        return None
    return digest.hexdigest()[:32]


class SongAnalysis(BaseModel):
    """Holds what analysing a song found: its length, its loudness, its beat and its texture."""

    model_config = ConfigDict(frozen=True)

    duration_seconds: float
    loudness: Loudness
    beat: tracker.TrackerResult | str | None
    """This is the tracked beat, or text that says why there is none, or None if it is untracked."""
    texture: sections.Texture
    """The sections of any grid are found from this."""


class _CachedAnalysis(Document):
    """This is the file in which an analysis is cached."""

    seal: str
    """The seal changes with the analysis, the tracker's version and the decoders."""
    findings: SongAnalysis


class CacheEntry:
    """An entry holds one song's analysis. A damaged or outdated one is simply made again."""

    def __init__(self, song: Path) -> None:
        name, folder = fingerprint(song), home.cache_folder() / "songs"
        self._file = VersionedFile(folder / name, _CachedAnalysis, _MAX_MEGABYTES) if name else None

    def read(self) -> SongAnalysis | None:
        with suppress(InputError, ValueError, RecursionError):
            cached = self._file.read() if self._file else None
            if cached and cached.seal == _seal(cached.findings):
                return cached.findings
        return None

    def write(self, findings: SongAnalysis) -> None:
        if self._file:
            with suppress(InputError):
                self._file.write(_CachedAnalysis(seal=_seal(findings), findings=findings))


def _seal(findings: SongAnalysis) -> str:
    from rhythm_dungeon.rhythm.decoding.decoders import (
        DECODER_VERSIONS,  # The window needs no decoder.
    )

    digest = hashlib.sha256(findings.model_dump_json().encode()).hexdigest()
    return f"{tracker.VERSION} {sections.VERSION} {DECODER_VERSIONS} {digest}"

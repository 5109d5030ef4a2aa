"""What was found in a song, kept by its content. A cache that fails is only a slower start."""

import hashlib
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError

from rhythm_dungeon import home
from rhythm_dungeon.content.files import read_bytes, write_bytes
from rhythm_dungeon.content.songs.fingerprint import fingerprint
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.loudness import Loudness
from rhythm_dungeon.rhythm.tracking import tracker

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
    from rhythm_dungeon.rhythm.decoding.built_in import DECODERS  # The window needs no decoder.

    return f"{tracker.VERSION} {DECODERS} {hashlib.sha256(text).hexdigest()}".encode()

"""A name for a song that stays with it when it is moved or renamed."""

import hashlib
from pathlib import Path

from rhythm_dungeon.content.files import is_file


def fingerprint(path: Path) -> str | None:
    """None if the file cannot be read, which decoding will explain."""
    if not is_file(path):
        return None
    try:
        with path.open("rb") as file:
            digest = hashlib.sha256()
            # No song is larger, and whatever is must be refused without being read to its end.
            while file.tell() < 1 << 30 and (block := file.read(1 << 20)):
                digest.update(block)
            return digest.hexdigest()[:32]
    except OSError:
        return None

"""A name for a song that stays with it when it is moved or renamed."""

import hashlib
import os
from pathlib import Path

from rhythm_dungeon.content.files import is_file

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

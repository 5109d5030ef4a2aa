"""A pack's Python files, read once: the bytes that are checked are the bytes that run."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from pathlib import Path

from rhythm_dungeon.content.files import read_bytes
from rhythm_dungeon.content.packs import subfolder
from rhythm_dungeon.content.watching import note

_MOST_MEGABYTES = 2


@dataclass(frozen=True)
class PackCode:
    pack: Path
    sources: Mapping[Path, bytes]

    @classmethod
    def read(cls, pack: Path) -> "PackCode":
        folder = subfolder(pack, "plugins")
        note(folder, partial(_files, folder))  # A new file is a change.
        return cls(pack, {path: read_bytes(path, _MOST_MEGABYTES) for path in _files(folder)})

    @property
    def digest(self) -> str:
        lines = (f"{sha256(code).hexdigest()} {path.name!a}" for path, code in self.sources.items())
        return sha256("\n".join(lines).encode()).hexdigest()


def _files(folder: Path) -> list[Path]:
    """In the same order on every system, and without the hidden files that editors leave."""
    found = (path for path in folder.glob("*") if path.suffix.lower() == ".py")
    kept = (path for path in found if not path.name.startswith(".") and path.is_file())
    return sorted(kept, key=lambda path: path.name)

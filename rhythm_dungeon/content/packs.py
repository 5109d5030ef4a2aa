"""A pack is a folder with any of maps/, music/ and data/. The game's own is the first."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from rhythm_dungeon.content.files import located, shown
from rhythm_dungeon.content.tiled.documents import MAP_SUFFIXES
from rhythm_dungeon.content.watching import note
from rhythm_dungeon.engine.basics.names import match
from rhythm_dungeon.errors import InputError, suggestion
from rhythm_dungeon.rhythm.decoding import SUFFIXES
from rhythm_dungeon.rhythm.layer_files import song_of

_FOLDERS = ("maps", "music", "data")
YAML_SUFFIXES = (".yaml", ".yml")
_PACKAGE = Path(__file__).parent.parent

BUILT_IN = _PACKAGE / "built_in" if (_PACKAGE / "built_in").is_dir() else _PACKAGE.parent
"""Inside an installed package, and beside the package in a checkout."""


@dataclass(frozen=True)
class Packs:
    """Later packs win."""

    folders: tuple[Path, ...] = (BUILT_IN,)
    loose_files: tuple[Path, ...] = ()
    """Data files that are in no pack."""

    @classmethod
    def including(cls, folders: Iterable[Path]) -> "Packs":
        folders = tuple(folders)
        for folder in folders:
            if not folder.is_dir():
                raise InputError(f"{shown(folder)}: no such folder")
            if not is_pack(folder):
                raise InputError(
                    f"{shown(folder)}: is not a pack, as it has no maps, music or data folder; "
                    f"YAML files go in {shown(folder / 'data')}"
                )
        return cls((BUILT_IN, *folders))

    def data_files(self) -> list[Path]:
        for data in (pack / "data" for pack in self.folders[1:]):
            # A new file is a change.
            note(data, partial(files_in, data, *YAML_SUFFIXES, *SUFFIXES, ".png"))
        packed = (files_in(pack / "data", *YAML_SUFFIXES) for pack in self.folders)
        return [path for files in (*packed, self.loose_files) for path in files]

    def named(self, folder: str, *suffixes: str) -> dict[str, Path]:
        """The files under a folder of every pack, by their names there without the suffix."""
        return {
            name.rpartition(".")[0]: root / name
            for root in (pack / folder for pack in self.folders)
            for name in _names_in(root, suffixes)
        }

    def sprites(self) -> dict[str, Path]:
        return self.named("data/sprites", ".png")

    def sounds(self) -> dict[str, Path]:
        return self.named("data/sounds", *SUFFIXES)

    def songs(self) -> dict[str, Path]:
        found = self.named("music", *SUFFIXES)
        return {name: path for name, path in found.items() if not song_of(path)}

    def levels(self) -> dict[str, Path]:
        return {name: path for name, path in self._maps().items() if not _in_rooms(name)}

    def rooms(self) -> dict[str, Path]:
        """The maps from which floors are assembled."""
        return {name: path for name, path in self._maps().items() if _in_rooms(name)}

    def level(self, name: str) -> Path:
        """A path, or a name under maps/."""
        return find(name, Path(), self.levels(), "level")

    def _maps(self) -> dict[str, Path]:
        """Where a map has been exported beside itself, the TMX is the one that is edited."""
        return {n: p for end in MAP_SUFFIXES[::-1] for n, p in self.named("maps", end).items()}


def is_room(path: Path) -> bool:
    return any(
        _in_rooms(f"{inner.name}/")
        for inner in path.resolve().parents
        if inner.parent.name == "maps"
    )


def _in_rooms(name: str) -> bool:
    return name.lower().startswith("rooms/")


def is_pack(folder: Path) -> bool:
    return any((folder / name).is_dir() for name in (*_FOLDERS, "plugins"))


def pack_of(path: Path, under: str = "maps") -> Path | None:
    """The user's pack in whose `under` folder a file lies, at any depth."""
    for folder in path.resolve().parents:
        if folder.name == under:
            pack = folder.parent
            # A home folder may well hold a maps/ and a data/ that have nothing to do with us.
            return None if pack in (BUILT_IN.resolve(), Path.home(), pack.parent) else pack
    return None


def find(name: str, base: Path, known: dict[str, Path], what: str) -> Path:
    if path := located(base, name):
        return path
    typed = Path(name)
    for candidate in (name, typed.stem if len(typed.parts) == 1 else name):
        if found := match(candidate, known):
            return known[found]
    raise InputError(
        f"{name}: no such file, and no {what} of that name; {suggestion(typed.stem, known)}"
    )


def files_in(folder: Path, *suffixes: str) -> list[Path]:
    """In the same order on every system, and without the hidden files that editors leave."""
    return [folder / name for name in _names_in(folder, suffixes)]


def _names_in(folder: Path, suffixes: tuple[str, ...]) -> list[str]:
    """From the folder, with slashes. Every load lists hundreds, and pathlib is slow at that."""
    names = []
    for parent, _, files in os.walk(folder):
        inner = parent.removeprefix(str(folder)).replace(os.sep, "/").lstrip("/")
        names += [
            f"{inner}/{name}" if inner else name
            for name in files
            if name.lower().endswith(suffixes) and not name.startswith(".")
            if os.path.isfile(f"{parent}/{name}")  # noqa: PTH113
        ]
    return sorted(names)

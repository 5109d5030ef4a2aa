"""A pack is a folder with any of maps/, music/, data/ and plugins/. The game's own comes first."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from rhythm_dungeon.content.files import display_path, find_file, watch_probe
from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.errors import InputError, suggestion
from rhythm_dungeon.rhythm.decoding import SUFFIXES
from rhythm_dungeon.rhythm.song import song_of

_FOLDERS = ("maps", "music", "data")
MAP_SUFFIXES = (".tmx", ".tmj", ".json")
YAML_SUFFIXES = (".yaml", ".yml")
SHEET_POSES = ("idle", "move", "windup", "strike", "hurt", "detected", "guard", "death")
"""Each of these poses has one row of a character's sheet, in this order."""
POSES_FOLDER = "poses"
"""Any other pose has a folder in this one, with a picture for each character that has it."""
_PACKAGE = Path(__file__).parent.parent

BUILT_IN = _PACKAGE / "built_in" if (_PACKAGE / "built_in").is_dir() else _PACKAGE.parent
"""The game's own pack is inside an installed package, and beside the package in a checkout."""


@dataclass(frozen=True)
class Packs:
    """Finds files in an ordered list of packs, where later packs override earlier ones."""

    folders: tuple[Path, ...] = (BUILT_IN,)
    loose_files: tuple[Path, ...] = ()
    """These data files are in no pack."""
    foreign: tuple[Path, ...] = ()
    """These folders were skipped, as their data is another program's."""

    @classmethod
    def including(cls, folders: Iterable[Path]) -> "Packs":
        """Returns the built-in pack followed by these folders, each of which must be a pack."""
        folders = tuple(folders)
        for folder in folders:
            if not folder.is_dir():
                raise InputError(f"{display_path(folder)}: no such folder")
            if not is_pack(folder):
                loose = sorted(
                    p.name for p in folder.glob("*") if p.suffix.lower() in YAML_SUFFIXES
                )
                unread = f", so {loose[0]} is not read" if loose else ""
                raise InputError(
                    f"{display_path(folder)}: is not a pack, "
                    f"as it has no maps, music or data folder"
                    f"{unread}; YAML files go in {display_path(folder / 'data')}"
                )
        return cls((BUILT_IN, *folders))

    def data_files(self) -> list[Path]:
        for data in (subfolder(pack, "data") for pack in self.folders[1:]):
            # A new file is a change.
            watch_probe(data, partial(files_in, data, *YAML_SUFFIXES, *SUFFIXES, ".png"))
        packed = (files_in(subfolder(pack, "data"), *YAML_SUFFIXES) for pack in self.folders)
        return [path for files in (*packed, self.loose_files) for path in files]

    def named(self, folder: str, *suffixes: str) -> dict[str, Path]:
        """Returns the files under a folder of every pack, by relative name without the suffix."""
        return {
            name.rpartition(".")[0]: root / name
            for root in (subfolder(pack, folder) for pack in self.folders)
            for name in _names_in(root, suffixes)
        }

    def sprites(self) -> dict[str, Path]:
        return self.named("data/sprites", ".png")

    def poses(self) -> dict[str, Path | None]:
        """Returns each pose's name with one of its pictures, or None for the rows of a sheet."""
        pictures = self.named(f"data/sprites/{POSES_FOLDER}", ".png").items()
        named = {name.partition("/")[0]: path for name, path in pictures if name.count("/") == 1}
        return {**dict.fromkeys(SHEET_POSES), **named}

    def sounds(self) -> dict[str, Path]:
        return self.named("data/sounds", *SUFFIXES)

    def songs(self) -> dict[str, Path]:
        found = self.named("music", *SUFFIXES)
        return {name: path for name, path in found.items() if not song_of(path)}

    def levels(self) -> dict[str, Path]:
        return {name: path for name, path in self.maps().items() if not _in_rooms(name)}

    def rooms(self) -> dict[str, Path]:
        """Returns the maps from which floors are assembled."""
        return {name: path for name, path in self.maps().items() if _in_rooms(name)}

    def level(self, name: str) -> Path:
        """Finds a level's file from a path, or from a name under maps/."""
        return resolve_file(name, Path(), self.levels(), "level")

    def maps(self) -> dict[str, Path]:
        """Returns every map by name. A TMX file wins over its exports, as it is the one edited."""
        return {n: p for end in MAP_SUFFIXES[::-1] for n, p in self.named("maps", end).items()}


def is_room(path: Path) -> bool:
    return any(
        _in_rooms(f"{inner.name}/")
        for inner in path.resolve().parents
        if inner.parent.name.lower() == "maps"
    )


def _in_rooms(name: str) -> bool:
    return name.lower().startswith("rooms/")


def subfolder(pack: Path, name: str) -> Path:
    """Returns a pack's folder, such as `data/sounds`, in whatever case the pack spells it."""
    for part in name.split("/"):
        if not os.path.isdir(pack / part):  # noqa: PTH112 - it never raises
            _, folders, _ = next(os.walk(pack), ("", list[str](), None))
            part = min((each for each in folders if each.lower() == part), default=part)
        pack /= part
    return pack


def is_pack(folder: Path) -> bool:
    return any(subfolder(folder, name).is_dir() for name in (*_FOLDERS, "plugins"))


def pack_of(path: Path, under: str = "maps") -> Path | None:
    """Returns the user's pack in whose `under` folder a file lies, at any depth.

    A folder whose data or code is another program's is not a pack.
    """
    pack = enclosing_folder(path, under)
    if pack is None or under != "maps":
        return pack
    # The title screen opens without the game's data, which this needs.
    from rhythm_dungeon.content.pack_faults import is_foreign

    return None if is_foreign(pack, path) else pack


def enclosing_folder(path: Path, under: str = "maps") -> Path | None:
    """Returns the parent of the `under` folder in which a file, or a link to it, lies."""
    typed = Path(os.path.abspath(path))  # noqa: PTH100 - `resolve` would follow links
    for folder in (*path.resolve().parents, *typed.parents):
        if folder.name.lower() == under:
            pack = folder.parent.resolve()
            # A home folder may well hold a maps/ and a data/ that have nothing to do with us.
            return None if pack in (BUILT_IN.resolve(), Path.home(), pack.parent) else pack
    return None


def resolve_file(name: str, base: Path, known: dict[str, Path], what: str) -> Path:
    """Finds a file by its path from `base`, or else by a known name, or raises InputError."""
    if path := find_file(base, name):
        return path
    typed = Path(name)
    for candidate in (name, typed.stem if len(typed.parts) == 1 else name):
        if found := match(candidate, known):
            return known[found]
    raise InputError(
        f"{name}: no such file, and no {what} of that name; {suggestion(typed.stem, known)}"
    )


def files_in(folder: Path, *suffixes: str) -> list[Path]:
    """Lists the files under a folder, in the same order on every system and without hidden ones."""
    return [folder / name for name in _names_in(folder, suffixes)]


def _names_in(folder: Path, suffixes: tuple[str, ...]) -> list[str]:
    """Lists relative names as strings, as every load lists hundreds and pathlib is slow at that."""
    names = []
    followed = {os.path.realpath(folder)}
    for parent, folders, files in os.walk(folder, followlinks=True):
        folders[:] = [name for name in sorted(folders) if _may_enter(parent, name, followed)]
        inner = parent.removeprefix(str(folder)).replace(os.sep, "/").lstrip("/")
        names += [
            f"{inner}/{name}" if inner else name
            for name in files
            if name.lower().endswith(suffixes) and not name.startswith(".")
            if os.path.isfile(f"{parent}/{name}")  # noqa: PTH113
        ]
    return sorted(names)


def _may_enter(parent: str, name: str, followed: set[str]) -> bool:
    """Returns whether to search a subfolder.

    Hidden folders, and links that would repeat one, are skipped.
    """
    if name.startswith("."):
        return False
    if not (path := Path(parent, name)).is_symlink():
        return True
    target = Path(os.path.realpath(path))
    if any(target.is_relative_to(each) or Path(each).is_relative_to(target) for each in followed):
        return False
    followed.add(str(target))
    return True

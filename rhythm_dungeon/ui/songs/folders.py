"""Where songs may be found, and what a folder holds."""

import os
import re
import string
import sys
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_music_path

from rhythm_dungeon.content.packs import BUILT_IN, Packs, subfolder
from rhythm_dungeon.rhythm.decoding import SUFFIXES
from rhythm_dungeon.rhythm.layer_files import song_of


@dataclass(frozen=True)
class Listing:
    folders: tuple[Path, ...] = ()
    songs: tuple[Path, ...] = ()
    problem: str = ""


def places(packs: Packs) -> dict[Path, str]:
    """The folders to start from, and their names."""
    own = {subfolder(pack.absolute(), "music"): pack.absolute().name for pack in packs.folders}
    found = {**own, BUILT_IN / "music": "Game", user_music_path(): "Music", Path.home(): "Home"}
    return {folder: name for folder, name in found.items() if is_folder(folder)}


def is_folder(path: Path) -> bool:
    """False, and no error, for one that may not be looked at."""
    return os.path.isdir(path)  # noqa: PTH112


def listing_of(folder: Path) -> Listing:
    try:
        with os.scandir(folder) as found:
            entries = sorted((e for e in found if not e.name.startswith(".")), key=_order)
    except OSError as error:
        return Listing(problem=f"This folder cannot be read: {error.strerror}")
    folders = [Path(entry) for entry in entries if _leads_to_folder(entry)]
    files = (entry for entry in entries if not _leads_to_folder(entry))
    audio = (Path(entry) for entry in files if entry.name.lower().endswith(SUFFIXES))
    songs = [path for path in audio if not song_of(path)]
    if sys.platform == "win32" and folder == folder.parent:
        drives = (Path(f"{letter}:/") for letter in string.ascii_uppercase)
        folders[:0] = [drive for drive in drives if drive != folder and is_folder(drive)]
    return Listing(tuple(folders), tuple(songs))


def _leads_to_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:  # A link in a loop, or to a forbidden place.
        return False


def _order(entry: os.DirEntry[str]) -> str:
    """Track 2 comes before track 10."""
    return re.sub("[0-9]+", lambda number: number[0].zfill(12), entry.name.casefold())

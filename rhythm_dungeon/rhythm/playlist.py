"""A folder of songs can be browsed, or played in order as a playlist."""

import os
import re
import string
import sys
from bisect import bisect_right
from dataclasses import dataclass
from pathlib import Path

from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.decoding import SUFFIXES
from rhythm_dungeon.rhythm.song import song_of

_MAX_DISCS = 20
"""A folder with more subfolders than this is a library and not an album, so they are left out."""


@dataclass(frozen=True)
class FolderListing:
    """A listing holds a folder's subfolders and songs, or the reason that it cannot be read."""

    folders: tuple[Path, ...] = ()
    songs: tuple[Path, ...] = ()
    problem: str = ""


class Playlist:
    """Holds a folder's songs in the order of their names. After the last comes the first again."""

    def __init__(self, folder: Path) -> None:
        """Lists the songs or, if there are none, those of the subfolders, such as `CD 1`.

        It raises InputError if that finds nothing.
        """
        self.folder = folder.absolute()
        listing = list_folder(self.folder)
        discs = listing.folders if len(listing.folders) <= _MAX_DISCS else ()
        self.songs = list(listing.songs) or [s for disc in discs for s in list_folder(disc).songs]
        self._name = folder
        self._skipped: set[Path] = set()
        if listing.problem:
            raise InputError(f"{folder}: {listing.problem[0].lower()}{listing.problem[1:]}")
        if not self.songs:
            raise InputError(
                f"{folder}: this folder holds no song; a song's name ends in {', '.join(SUFFIXES)}"
            )

    def __contains__(self, song: Path | None) -> bool:
        return song is not None and song.absolute() in self.songs

    def after(self, song: Path | None) -> Path:
        """Returns the next song that has not been skipped, or for None the first.

        `song` may have left the folder. This raises InputError if all have been skipped.
        """
        start = bisect_right(self.songs, _place(song.absolute()), key=_place) if song else 0
        for each in self.songs[start:] + self.songs[:start]:
            if each not in self._skipped:
                return each
        raise InputError(f"{self._name}: none of this folder's songs can be played")

    def skip(self, song: Path, error: InputError) -> str:
        """Leaves out a song that cannot be played, and returns a line that says so."""
        self._skipped.add(song.absolute())
        return f"{error.problems[0]}; the playlist skips it"


def is_folder(path: Path) -> bool:
    """Returns whether a path is a folder. A forbidden one gives False, and no error."""
    return os.path.isdir(path)  # noqa: PTH112


def list_folder(folder: Path) -> FolderListing:
    """Lists a folder in the order of its names, without hidden files and alert layers."""
    try:
        with os.scandir(folder) as found:
            shown = (entry for entry in found if not entry.name.startswith("."))
            entries = sorted(shown, key=lambda entry: _natural_sort_key(entry.name))
    except OSError as error:
        return FolderListing(problem=f"This folder cannot be read: {error.strerror}")
    folders = [Path(entry) for entry in entries if _leads_to_folder(entry)]
    files = (entry for entry in entries if not _leads_to_folder(entry))
    audio = (Path(entry) for entry in files if entry.name.lower().endswith(SUFFIXES))
    songs = [path for path in audio if not song_of(path)]
    if sys.platform == "win32" and folder == folder.parent:
        drives = (Path(f"{letter}:/") for letter in string.ascii_uppercase)
        folders[:0] = [drive for drive in drives if drive != folder and is_folder(drive)]
    return FolderListing(tuple(folders), tuple(songs))


def _leads_to_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:  # A link in a loop, or to a forbidden place.
        return False


def _place(song: Path) -> list[tuple[str, str]]:
    """Returns the key by which a playlist's songs are in order."""
    return [_natural_sort_key(name) for name in song.parts[-2:]]


def _natural_sort_key(name: str) -> tuple[str, str]:
    """Returns a sort key that puts track 2 before track 10."""
    return re.sub("[0-9]+", lambda number: number[0].zfill(12), name.casefold()), name

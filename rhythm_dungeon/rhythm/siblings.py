"""Finds the files beside a song that are named after it, in any case, on every system."""

import os
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from unicodedata import normalize

from rhythm_dungeon.rhythm.decoding import SUFFIXES


class Siblings:
    """The names in one folder, which is listed once."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._names: defaultdict[str, list[str]] = defaultdict(list)
        with suppress(OSError, ValueError):
            for name in sorted(os.listdir(folder)):  # noqa: PTH208 - only names are wanted
                self._names[_folded(name)].append(name)

    def path(self, stem: str, ending: str) -> Path:
        """The file of that name as the folder spells it, or else the name as it is given.

        Where `a.ogg` and `A.ogg` are two songs, each keeps to the files that start as it does.
        """
        spellings = self._names[_folded(stem + ending)]
        own = [name for name in spellings if name.startswith(stem)]
        free = [name for name in spellings if not self._is_song(name[: -len(ending)])]
        if stem + ending in own or not (own or free):
            return self._folder / (stem + ending)
        return self._folder / (own or free)[0]

    def audio(self, stem: str, mark: str = "", first_suffix: str = "") -> Iterator[Path]:
        """The audio files called `stem` and then `mark`, in every format."""
        suffixes = dict.fromkeys(filter(None, (first_suffix.lower(), *SUFFIXES)))
        paths = (self.path(stem, mark + suffix) for suffix in suffixes)
        if not mark:  # A song is not another song's file.
            names = (name for end in suffixes for name in self._names[_folded(stem + end)])
            ordered = sorted(names, key=lambda name: not name.startswith(stem))
            paths = (self._folder / name for name in ordered)
        # Unlike Path.is_file, this takes a name that has grown too long for a missing file.
        return filter(os.path.isfile, paths)

    def _is_song(self, stem: str) -> bool:
        """Whether a song has exactly this name, with or without its suffix."""
        ends = ("",) if stem.lower().endswith(SUFFIXES) else SUFFIXES
        return any(
            name.startswith(stem) for end in ends for name in self._names[_folded(stem + end)]
        )


def _folded(name: str) -> str:
    return normalize("NFC", name).casefold()

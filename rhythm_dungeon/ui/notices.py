"""This module queues notices for the player, and words the names that they mention."""

import math
import sys
from pathlib import Path

from rhythm_dungeon.content.packs import BUILT_IN
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.palette import Colour

# MERGED notices: Things to tell the player, on whichever screen is showing.

_LEAST_SECONDS = 3.0
_LETTERS_A_SECOND = 15


class Notices:
    """One at a time, each for as long as it takes to read."""

    def __init__(self) -> None:
        self._waiting: list[tuple[str, Colour]] = []
        self._ends_at = math.inf

    @property
    def quiet(self) -> bool:
        return not self._waiting

    def say(self, text: str, colour: Colour = palette.GREEN) -> None:
        if (text, colour) not in self._waiting:
            self._waiting.append((text, colour))

    def tell(self, text: str) -> None:
        """The terminal keeps a copy."""
        print(text, file=sys.stderr, flush=True)
        self.say(text)

    def warn(self, text: str) -> None:
        """The terminal keeps a copy."""
        print(text, file=sys.stderr, flush=True)
        self.say(text, palette.ORANGE)

    def clear(self) -> None:
        self._waiting.clear()
        self._ends_at = math.inf

    def showing(self, now: float) -> tuple[str, Colour] | None:
        if now >= self._ends_at:
            del self._waiting[0]
            self._ends_at = math.inf
        if not self._waiting:
            return None
        reading_seconds = _LEAST_SECONDS + len(self._waiting[0][0]) / _LETTERS_A_SECOND
        self._ends_at = min(self._ends_at, now + reading_seconds)
        return self._waiting[0]


# MERGED wording: Names from data and from files, as the player reads them.

_GAMES_MUSIC = BUILT_IN / "music"


def titled(name: str) -> str:
    words = name.replace("_", " ")
    return words[:1].upper() + words[1:]


def song_title(path: Path, with_suffix: bool = False) -> str:
    """One of the game's has a title. Any other keeps the name that its owner gave the file."""
    if path.parent == _GAMES_MUSIC:
        return titled(path.stem).title()
    return path.name if with_suffix else path.stem


def shortened(message: str, most_letters: int) -> str:
    """The cause comes last, so it is the start of a long path that goes."""
    return message if len(message) <= most_letters else f"…{message[-most_letters:]}"

"""Notices are messages for the player, which show on whichever screen is open.

The functions here word the names and paths that notices and menus mention.
"""

import math
import sys
from pathlib import Path

from rhythm_dungeon.content.packs import BUILT_IN
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.palette import Colour

_MIN_SECONDS = 3.0
_LETTERS_PER_SECOND = 15

_BUILT_IN_MUSIC = BUILT_IN / "music"


class Notices:
    """Queues messages, and shows one at a time for as long as it takes to read."""

    def __init__(self) -> None:
        self._queue: list[tuple[str, Colour]] = []
        self._ends_at = math.inf

    @property
    def quiet(self) -> bool:
        return not self._queue

    def say(self, text: str, colour: Colour = palette.GREEN) -> None:
        """Queues a message, unless the same one is already queued."""
        if (text, colour) not in self._queue:
            self._queue.append((text, colour))

    def tell(self, text: str) -> None:
        """Queues a message, and prints a copy on the terminal."""
        print(text, file=sys.stderr, flush=True)
        self.say(text)

    def warn(self, text: str) -> None:
        """Queues a warning, and prints a copy on the terminal."""
        print(text, file=sys.stderr, flush=True)
        self.say(text, palette.ORANGE)

    def clear(self) -> None:
        self._queue.clear()
        self._ends_at = math.inf

    def showing(self, now: float) -> tuple[str, Colour] | None:
        """Returns the notice to show now, if any, after dropping one whose time is up."""
        if now >= self._ends_at:
            del self._queue[0]
            self._ends_at = math.inf
        if not self._queue:
            return None
        reading_seconds = _MIN_SECONDS + len(self._queue[0][0]) / _LETTERS_PER_SECOND
        self._ends_at = min(self._ends_at, now + reading_seconds)
        return self._queue[0]


def readable_name(name: str) -> str:
    """Turns a name from the data, such as `heavy_strike`, into "Heavy strike"."""
    words = name.replace("_", " ")
    return words[:1].upper() + words[1:]


def song_title(path: Path, with_suffix: bool = False) -> str:
    """Returns a title for one of the game's songs, or the file's name for any other."""
    if path.parent == _BUILT_IN_MUSIC:
        return readable_name(path.stem).title()
    return path.name if with_suffix else path.stem


def truncate_start(message: str, max_letters: int) -> str:
    """Cuts the start off a long message, since a path comes first and the cause comes last."""
    return message if len(message) <= max_letters else f"…{message[-max_letters:]}"

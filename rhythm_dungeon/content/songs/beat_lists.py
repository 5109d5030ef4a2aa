"""Beat times as other programs write them: plain lists of seconds, and Audacity's labels."""

import math
import re
from itertools import pairwise, takewhile
from pathlib import Path
from typing import NamedTuple

from rhythm_dungeon.content.files import decoded, read_bytes, shown
from rhythm_dungeon.content.settings.nodes import Origin
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.grid import FASTEST_BPM, SLOWEST_BPM, BeatGrid

_MOST_MEGABYTES = 2
_TIME = re.compile(r"(?:(\d{1,3}):)?([-+]?(?:\d{1,20}(?:\.\d*)?|\.\d+)(?:e[-+]?\d{1,2})?)s?", re.I)
_SEPARATOR = re.compile(r"""[\s,;|"'\[\]]+""")
_DECIMAL_COMMA = re.compile(r"(?<![\d,])(\d+),(\d+)(?![\d,])")
_POINT_OR_LABEL = re.compile(r"[\d.,]+(\t[\d.,]+(\t.*)?)?")
_SHORTEST_BEAT_SECONDS = 0.05


class Mark(NamedTuple):
    seconds: float
    origin: Origin


def read_beat_list(path: Path, duration_seconds: float) -> BeatGrid:
    lines = _lines(path)
    if not any(re.search(r"\d\.\d", line.split("\t")[0]) for line in lines.values()):
        lines = {number: _DECIMAL_COMMA.sub(r"\1.\2", line) for number, line in lines.items()}
    rows: list[list[Mark]] = []
    for number, line in lines.items():
        origin = Origin(shown(path), number)
        words = [word for word in _SEPARATOR.split(line) if word]
        times = list(takewhile(bool, map(_TIME.fullmatch, words)))
        if times:
            rows.append([Mark(60 * int(t[1] or 0) + float(t[2]), origin) for t in times if t])
        elif words and (rows or words[0][0].isdigit()):  # Words before the first time are a title.
            raise InputError(
                f"{origin}: {words[0][:40]!r} should be a time in seconds, such as 1.25"
            )
    return grid_from_marks(_times_among(rows), shown(path), duration_seconds)


def looks_like_beats(path: Path) -> bool:
    """A text file beside a song may as well be its words, or the track list of a mix."""
    try:
        lines = _lines(path).values()
    except InputError:
        return False
    return sum(bool(_POINT_OR_LABEL.fullmatch(line)) for line in lines) > max(len(lines) / 2, 3)


def grid_from_marks(marks: list[Mark], place: str, duration_seconds: float) -> BeatGrid:
    """Blames the line of a time that cannot be right."""
    for earlier, later in pairwise([Mark(-math.inf, Origin(place)), *marks]):
        if later.seconds < 0:
            raise InputError(f"{later.origin}: {later.seconds:g} is before the start of the song")
        if later.seconds < earlier.seconds + _SHORTEST_BEAT_SECONDS:
            raise InputError(
                f"{later.origin}: each time must be at least {_SHORTEST_BEAT_SECONDS} s after "
                f"the last, but {later.seconds:g} follows {earlier.seconds:g}"
            )
    if len(marks) > 1:
        bpm = 60 * (len(marks) - 1) / (marks[-1].seconds - marks[0].seconds)
        if not SLOWEST_BPM <= round(bpm) <= FASTEST_BPM:
            raise InputError(
                f"{place}: these times make {bpm:.3g} beats a minute, which should be from "
                f"{SLOWEST_BPM} to {FASTEST_BPM}; list every beat, in seconds"
            )
    try:
        return BeatGrid.from_times((mark.seconds for mark in marks), duration_seconds)
    except ValueError as error:
        raise InputError(f"{place}: {error}") from error


def _lines(path: Path) -> dict[int, str]:
    """By number, without comments or the lines on which Audacity gives a label's frequencies."""
    text = decoded(read_bytes(path, _MOST_MEGABYTES))
    lines = enumerate((line.partition("#")[0].strip() for line in text.splitlines()), 1)
    return {number: line for number, line in lines if line and not line.startswith("\\")}


def _times_among(rows: list[list[Mark]]) -> list[Mark]:
    """The first column, unless every number is a time or the first only counts the rows."""
    every = [mark for row in rows for mark in row]
    if len(rows) == 1 or (len(every) > 2 * len(rows) and _rise(every)):
        return every
    firsts, seconds = [row[0] for row in rows], [row[1] for row in rows if len(row) > 1]
    counting = all(b.seconds - a.seconds == 1 and a.seconds % 1 == 0 for a, b in pairwise(firsts))
    timing = len(seconds) == len(rows) and any(mark.seconds % 1 for mark in seconds)
    return seconds if counting and timing and _rise(seconds) else firsts


def _rise(marks: list[Mark]) -> bool:
    return all(earlier.seconds < later.seconds for earlier, later in pairwise(marks))

"""Beat times as other programs write them: plain lists of seconds, and Audacity's labels."""

import math
import re
from itertools import pairwise, takewhile
from pathlib import Path
from statistics import median
from typing import NamedTuple

from rhythm_dungeon.content.files import decoded, read_bytes, shown
from rhythm_dungeon.content.settings.nodes import Origin
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.grid import FASTEST_BPM, FEWEST_BEATS, SLOWEST_BPM, BeatGrid

_MOST_MEGABYTES = 2
_TIME = re.compile(r"(?:(\d{1,3}):)?([-+]?(?:\d{1,20}(?:\.\d*)?|\.\d+)(?:e[-+]?\d{1,2})?)s?", re.I)
_SEPARATOR = re.compile(r"""[\s,;|"'\[\]]+""")
_DECIMAL_COMMA = re.compile(r"(?<![\d,])(\d+),(\d+)(?!,?\d)")
_BULLET = re.compile(r"^-+(\s+|$)")
_POINT_OR_LABEL = re.compile(r"[\d.,]+(\t[\d.,]+(\t.*)?)?")
_SHORTEST_BEAT_SECONDS = 0.05
_SHORTEST_LYRIC_SECONDS = 1.5
"""Timed words come a line every few seconds, and the tracks of a mix more seldom still."""


class Mark(NamedTuple):
    seconds: float
    origin: Origin


def read_beat_list(path: Path, duration_seconds: float) -> BeatGrid:
    rows: list[list[Mark]] = []
    for number, words in _words(lines_of(path)).items():
        origin = Origin(shown(path), number)
        if row := _leading_times(words, origin):
            rows.append(row)
        elif words and (rows or words[0][0].isdigit()):  # Words before the first time are a title.
            raise InputError(
                f"{origin}: {words[0][:40]!r} should be a time in seconds, such as 1.25"
            )
    return grid_from_marks(_times_among(rows), shown(path), duration_seconds)


def lists_times(lines: dict[int, str]) -> bool:
    """Whether most lines start with one."""
    return len(_rows(lines)) > len(lines) / 2


def looks_like_beats(lines: dict[int, str]) -> bool:
    """A text file beside a song may as well be its words, or the track list of a mix."""
    bare = sum(bool(_POINT_OR_LABEL.fullmatch(line)) for line in lines.values())
    if bare > max(len(lines) / 2, 3):
        return True
    times = [mark.seconds for mark in _times_among(_rows(lines))]
    # Whole numbers only count the verses.
    if len(times) < FEWEST_BEATS or not lists_times(lines) or not any(t % 1 for t in times):
        return False
    return 0 < median(b - a for a, b in pairwise(times)) < _SHORTEST_LYRIC_SECONDS


def with_decimal_points(text: str) -> str:
    return _DECIMAL_COMMA.sub(r"\1.\2", text)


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
    if len(marks) < FEWEST_BEATS:
        raise InputError(
            f"{place}: needs a line such as `bpm: 120`, or the times of at least {FEWEST_BEATS} "
            f"whole beats; it lists {len(marks)}"
        )
    bpm = 60 * (len(marks) - 1) / (marks[-1].seconds - marks[0].seconds)
    if not SLOWEST_BPM <= round(bpm) <= FASTEST_BPM:
        raise InputError(
            f"{place}: these times make {bpm:.3g} beats a minute, which should be from "
            f"{SLOWEST_BPM} to {FASTEST_BPM}; list every beat, in seconds"
        )
    try:
        return BeatGrid.from_times((mark.seconds for mark in marks), duration_seconds)
    except ValueError as error:
        if late := next((mark for mark in marks if mark.seconds > duration_seconds), None):
            raise InputError(
                f"{late.origin}: {late.seconds:g} is past the end of the song, which lasts "
                f"{duration_seconds:.1f} s; {error}"
            ) from error
        raise InputError(f"{place}: {error}") from error


def lines_of(path: Path) -> dict[int, str]:
    """By number, without comments or the lines on which Audacity gives a label's frequencies."""
    lines = enumerate((line.partition("#")[0].strip() for line in text_of(path).splitlines()), 1)
    return {number: line for number, line in lines if line and not line.startswith("\\")}


def text_of(path: Path) -> str:
    return decoded(read_bytes(path, _MOST_MEGABYTES))


def _words(lines: dict[int, str]) -> dict[int, list[str]]:
    if not any(re.search(r"\d\.\d", line.split("\t")[0]) for line in lines.values()):
        lines = {number: with_decimal_points(line) for number, line in lines.items()}
    return {
        number: [word for word in _SEPARATOR.split(_BULLET.sub("", line)) if word]
        for number, line in lines.items()
    }


def _leading_times(words: list[str], origin: Origin) -> list[Mark]:
    times = takewhile(bool, map(_TIME.fullmatch, words))
    return [Mark(60 * int(t[1] or 0) + float(t[2]), origin) for t in times if t]


def _rows(lines: dict[int, str]) -> list[list[Mark]]:
    """Without the lines that hold no time."""
    rows = (_leading_times(words, Origin("", number)) for number, words in _words(lines).items())
    return [row for row in rows if row]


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

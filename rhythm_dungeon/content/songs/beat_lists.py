"""Beat times as other programs write them: plain lists of seconds, and Audacity's labels."""

import math
import re
from collections import Counter
from itertools import pairwise, takewhile
from pathlib import Path
from statistics import median
from typing import NamedTuple

from rhythm_dungeon.content.files import decoded, read_bytes, shown
from rhythm_dungeon.content.settings.nodes import Origin
from rhythm_dungeon.content.songs.beat_columns import (
    Column,
    headed_columns,
    likely_columns,
    seconds_of,
)
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.grid import FASTEST_BPM, FEWEST_BEATS, SLOWEST_BPM, BeatGrid

_MOST_MEGABYTES = 2
_MOST_COLUMNS = 16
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
    place = shown(path)
    column, *rivals = _time_columns(path)
    if rivals:
        raise InputError(
            f"{place}: columns {column.name} and {rivals[0].name} could both be the beats' times; "
            "head only the right one `Time`, or remove the other"
        )
    if column.unit_seconds is None:
        raise InputError(f"{place}: column {column.name} should be in seconds or milliseconds")
    if column.counts_bars():
        raise InputError(
            f"{place}: column {column.name} counts bars and beats; give each beat's time in "
            "seconds, in a column headed `Time`"
        )
    marks = []
    for number, cell in column.cells.items():
        origin = Origin(place, int(number))
        if (seconds := seconds_of(cell, column.unit_seconds)) is None:
            raise InputError(f"{origin}: {cell[:40]!r} should be a time in seconds, such as 1.25")
        marks.append(Mark(seconds, origin))
    return grid_from_marks(marks, place, duration_seconds)


def lists_times(lines: dict[int, str]) -> bool:
    """Whether most lines start with one."""
    rows = [words for words in _words(lines).values() if words and _is_time(words[0])]
    return len(rows) > len(lines) / 2


def looks_like_beats(path: Path) -> bool:
    """A text file beside a song may as well be its words, or the track list of a mix."""
    lines = lines_of(path)
    bare = sum(bool(_POINT_OR_LABEL.fullmatch(line)) for line in lines.values())
    if bare > max(len(lines) / 2, 3):
        return True
    times = _time_columns(path)[0].seconds
    # Whole numbers only count the verses.
    if len(times) < max(FEWEST_BEATS, len(lines) / 2) or not any(t % 1 for t in times):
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


def _time_columns(path: Path) -> list[Column]:
    """One column, or several if the file does not show which holds the beats' times."""
    return headed_columns(text_of(path)) or _unheaded_columns(lines_of(path))


def _unheaded_columns(lines: dict[int, str]) -> list[Column]:
    rows = _rows(lines)
    leading = {number: list(takewhile(_is_time, words)) for number, words in rows.items()}
    # Several times on a line are told apart by a fraction of its number.
    every = {n + i / len(row): word for n, row in leading.items() for i, word in enumerate(row)}
    times = Column("1", every).seconds
    rises = all(earlier < later for earlier, later in pairwise(times))
    if all(leading.values()) and (len(rows) <= 1 or (len(every) > 2 * len(rows) and rises)):
        return [Column("1", every)]
    numbers = {n: list(filter(_is_time, words)) for n, words in rows.items()}
    width = Counter(map(len, numbers.values())).most_common(1)[0][0]
    columns = [
        Column(
            str(i + 1),
            {n: row[i] if row[i:] and leading[n] else rows[n][0] for n, row in numbers.items()},
        )
        for i in range(min(max(width, 1), _MOST_COLUMNS))
    ]
    if pair := _count_and_milliseconds(lines, rows):
        return pair
    others = [column for column in columns if not (column.counts_rows() or column.counts_bars())]
    varied = [column for column in others if len(set(column.seconds)) > len(rows) * 0.9]
    return likely_columns(columns) or varied[:1] or columns[:1]


def _count_and_milliseconds(lines: dict[int, str], rows: dict[int, list[str]]) -> list[Column]:
    """`1,250` and `2,719` may be decimals, or each beat's number and its time in milliseconds."""
    pairs = {n: re.fullmatch(r"(\d+),([1-9]\d*|0)", lines[n]) for n in rows}
    count, time = (Column(str(i), {n: p[i] for n, p in pairs.items() if p}, 1) for i in (1, 2))
    spaced = all(later - earlier > 100 for earlier, later in pairwise(time.seconds))
    return [count, time] if all(pairs.values()) and count.counts_rows() and spaced else []


def _rows(lines: dict[int, str]) -> dict[int, list[str]]:
    """Each line's words, without any title, or the labels with which most lines start."""
    worded = {number: words for number, words in _words(lines).items() if words}
    labels = {n: len(list(takewhile(lambda w: not _is_time(w), ws))) for n, ws in worded.items()}
    timed = Counter(count for n, count in labels.items() if count < len(worded[n]))
    usual = timed.most_common(1)[0][0] if timed.total() >= FEWEST_BEATS else 0
    rows: dict[int, list[str]] = {}
    for number, words in worded.items():
        rest = words[usual:] or words
        if rows or _is_time(rest[0]) or rest[0][0].isdigit():
            rows[number] = rest
    return rows


def _words(lines: dict[int, str]) -> dict[int, list[str]]:
    has_points = any(re.search(r"\d\.\d", line.split("\t")[0]) for line in lines.values())
    words = {}
    for number, line in lines.items():
        # Where semicolons or tabs part the columns, a comma between digits is a decimal one.
        decimal = not has_points or bool(re.search(r"\d\"?[;\t]", line))
        bare = _BULLET.sub("", with_decimal_points(line) if decimal else line)
        words[number] = [word for word in _SEPARATOR.split(bare) if word]
    return words


def _is_time(word: str) -> bool:
    return seconds_of(word) is not None

"""This module reads other programs' beat times: plain lists, spreadsheets and Audacity's labels."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, takewhile
from pathlib import Path
from statistics import median
from typing import NamedTuple

from rhythm_dungeon.content.files import display_path, read_text
from rhythm_dungeon.content.settings.nodes import Origin
from rhythm_dungeon.content.songs.time_columns import (
    TimeColumn,
    headed_columns,
    likely_columns,
    parse_time,
)
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.grid import MAX_BEATS_PER_BAR, MAX_BPM, MIN_BPM, MIN_LOOP_BEATS, BeatGrid

_COUNT = re.compile(r"\d{1,2}(\.0*)?")

_MAX_MEGABYTES = 2
_MAX_COLUMNS = 16
_SEPARATOR = re.compile(r"""[\s,;|"'\[\]]+""")
_DECIMAL_COMMA = re.compile(r"(?<![\d,])(\d+),(\d+)(?!,?\d)")
_BULLET = re.compile(r"^-+(\s+|$)")
_POINT_OR_LABEL = re.compile(r"[\d.,]+(\t[\d.,]+(\t.*)?)?")
_MIN_BEAT_SECONDS = 0.05
_MIN_LYRIC_SECONDS = 1.5
"""Timed lyrics have a line every few seconds, and the tracks of a mix are further apart still."""


class BeatMark(NamedTuple):
    """Holds the time of one listed beat, and where it was written."""

    seconds: float
    origin: Origin


def read_beat_list(path: Path, duration_seconds: float) -> BeatGrid:
    """Returns the beat grid of a file that lists times, or raises InputError."""
    place = display_path(path)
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
        if (seconds := parse_time(cell, column.unit_seconds)) is None:
            raise InputError(f"{origin}: {cell[:40]!r} should be a time in seconds, such as 1.25")
        marks.append(BeatMark(seconds, origin))
    grid = grid_from_marks(marks, place, duration_seconds)
    return with_downbeats(grid, _counted_downbeats(path, column))


def with_downbeats(grid: BeatGrid, downbeats: Sequence[int], meter: int = 0) -> BeatGrid:
    """Returns the grid in the even bars that agree with most of the downbeats, given by index.

    Without a `meter`, a bar is as long as the most usual gap between them.
    """
    lengths = Counter(later - earlier for earlier, later in pairwise(downbeats))
    meter = meter or (lengths.most_common(1)[0][0] if lengths else 1)
    if not 1 < meter <= MAX_BEATS_PER_BAR:
        return grid
    [(pickup_beats, _)] = Counter(beat % meter for beat in downbeats).most_common(1)
    return grid.in_bars(meter, pickup_beats=pickup_beats)


def _counted_downbeats(path: Path, times: TimeColumn) -> list[int]:
    """Returns the rows that start a bar, if some column counts 1 2 3 4 1 or 1.1 1.2 1.3 2.1."""
    lines = read_beat_lines(path)
    if any(number not in lines for number in times.cells):
        return []
    rows = list(_words({int(number): lines[int(number)] for number in times.cells}).values())
    # Labels before a count may differ in length, so columns are counted from both ends.
    width = min(_MAX_COLUMNS, max(map(len, rows)))
    for index in range(-width, width):
        cells = ["".join(row[index:][:1]) for row in rows]
        if TimeColumn("", dict(enumerate(cells))).counts_bars():
            cells = [re.split("[.:]", cell)[1] for cell in cells]
        counts = [int(float(cell)) if _COUNT.fullmatch(cell) else None for cell in cells]
        first = 0 if counts.count(0) > 1 else 1
        starts = [row for row, count in enumerate(counts) if count == first]
        steps = sum(a is not None and b in (a + 1, first) for a, b in pairwise(counts))
        # The odd count may be mistyped or missing.
        if 1 < len(starts) <= len(rows) / 2 + 1 and steps >= 0.9 * (len(rows) - 1):
            return starts
    return []


def lists_times(lines: dict[int, str]) -> bool:
    """Returns whether most of the lines start with a time."""
    rows = [words for words in _words(lines).values() if words and _is_time(words[0])]
    return len(rows) > len(lines) / 2


def looks_like_beats(path: Path) -> bool:
    """Returns whether a text file lists beats, and not lyrics or the tracks of a mix."""
    lines = read_beat_lines(path)
    bare = sum(bool(_POINT_OR_LABEL.fullmatch(line)) for line in lines.values())
    if bare > max(len(lines) / 2, 3):
        return True
    times = _time_columns(path)[0].seconds
    # Whole numbers only count the verses.
    if len(times) < max(MIN_LOOP_BEATS, len(lines) / 2) or not any(t % 1 for t in times):
        return False
    return 0 < median(b - a for a, b in pairwise(times)) < _MIN_LYRIC_SECONDS


def with_decimal_points(text: str) -> str:
    return _DECIMAL_COMMA.sub(r"\1.\2", text)


def grid_from_marks(marks: list[BeatMark], place: str, duration_seconds: float) -> BeatGrid:
    """Builds a beat grid from listed times. An error names the line of a time that is wrong."""
    for earlier, later in pairwise([BeatMark(-math.inf, Origin(place)), *marks]):
        if later.seconds < 0:
            raise InputError(f"{later.origin}: {later.seconds:g} is before the start of the song")
        if later.seconds < earlier.seconds + _MIN_BEAT_SECONDS:
            raise InputError(
                f"{later.origin}: each time must be at least {_MIN_BEAT_SECONDS} s after "
                f"the last, but {later.seconds:g} follows {earlier.seconds:g}"
            )
    if len(marks) < MIN_LOOP_BEATS:
        raise InputError(
            f"{place}: needs a line such as `bpm: 120`, or the times of at least {MIN_LOOP_BEATS} "
            f"whole beats; it lists {len(marks)}"
        )
    bpm = 60 * (len(marks) - 1) / (marks[-1].seconds - marks[0].seconds)
    if not MIN_BPM <= round(bpm) <= MAX_BPM:
        raise InputError(
            f"{place}: these times make {bpm:.3g} beats a minute, which should be from "
            f"{MIN_BPM} to {MAX_BPM}; list every beat, in seconds"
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


def read_beat_lines(path: Path) -> dict[int, str]:
    """Returns a file's lines by number, without comments or Audacity's lines of frequencies."""
    lines = enumerate(
        (line.partition("#")[0].strip() for line in read_beat_text(path).splitlines()), 1
    )
    return {number: line for number, line in lines if line and not line.startswith("\\")}


def read_beat_text(path: Path) -> str:
    return read_text(path, _MAX_MEGABYTES)


def _time_columns(path: Path) -> list[TimeColumn]:
    """Returns the column of the beats' times, or several if the file does not show which it is."""
    return headed_columns(read_beat_text(path)) or _unheaded_columns(read_beat_lines(path))


def _unheaded_columns(lines: dict[int, str]) -> list[TimeColumn]:
    rows = _rows(lines)
    leading = {number: list(takewhile(_is_time, words)) for number, words in rows.items()}
    # Several times on a line are told apart by a fraction of its number.
    every = {n + i / len(row): word for n, row in leading.items() for i, word in enumerate(row)}
    times = TimeColumn("1", every).seconds
    rises = all(earlier < later for earlier, later in pairwise(times))
    if all(leading.values()) and (len(rows) <= 1 or (len(every) > 2 * len(rows) and rises)):
        return [TimeColumn("1", every)]
    numbers = {n: list(filter(_is_time, words)) for n, words in rows.items()}
    width = Counter(map(len, numbers.values())).most_common(1)[0][0]
    columns = [
        TimeColumn(
            str(i + 1),
            {n: row[i] if row[i:] and leading[n] else rows[n][0] for n, row in numbers.items()},
        )
        for i in range(min(max(width, 1), _MAX_COLUMNS))
    ]
    if pair := _count_and_milliseconds(lines, rows):
        return pair
    others = [column for column in columns if not (column.counts_rows() or column.counts_bars())]
    varied = [column for column in others if len(set(column.seconds)) > len(rows) * 0.9]
    return likely_columns(columns) or varied[:1] or columns[:1]


def _count_and_milliseconds(lines: dict[int, str], rows: dict[int, list[str]]) -> list[TimeColumn]:
    """Returns two columns if lines such as `1,250` may be a beat's number and its milliseconds."""
    pairs = {n: re.fullmatch(r"(\d+),([1-9]\d*|0)", lines[n]) for n in rows}
    count, time = (TimeColumn(str(i), {n: p[i] for n, p in pairs.items() if p}, 1) for i in (1, 2))
    spaced = all(later - earlier > 100 for earlier, later in pairwise(time.seconds))
    return [count, time] if all(pairs.values()) and count.counts_rows() and spaced else []


def _rows(lines: dict[int, str]) -> dict[int, list[str]]:
    """Returns each line's words, without any title or the labels with which most lines start."""
    worded = {number: words for number, words in _words(lines).items() if words}
    labels = {n: len(list(takewhile(lambda w: not _is_time(w), ws))) for n, ws in worded.items()}
    timed = Counter(count for n, count in labels.items() if count < len(worded[n]))
    usual = timed.most_common(1)[0][0] if timed.total() >= MIN_LOOP_BEATS else 0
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
    return parse_time(word) is not None

"""This module reads other programs' beat times: plain lists, spreadsheets and Audacity's labels."""

import csv
import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, takewhile
from pathlib import Path
from statistics import median
from typing import NamedTuple

from rhythm_dungeon.content.files import display_path, read_text
from rhythm_dungeon.content.settings.nodes import Origin
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.grid import MAX_BEATS_PER_BAR, MAX_BPM, MIN_BPM, MIN_LOOP_BEATS, BeatGrid

_TIME = re.compile(
    r"(?:(?:(\d{1,2}):(?=\d\d:\d\d))?(\d{1,3}):)?"
    r"([-+]?(?:\d{1,20}(?:\.\d*)?|\.\d+)(?:e[-+]?\d{1,2})?) ?(ms|s|secs?)?",
    re.IGNORECASE,
)
_BAR_AND_BEAT = re.compile(r"(\d{1,9})[.:](\d{1,2})")
_COUNT = re.compile(r"\d{1,2}(\.0*)?")
_HEADING_WORD = re.compile(r"[A-Z]?[a-z\xb5]+|[A-Z]+(?![a-z])")
_SPACED_CELL = re.compile(r"\S+(?: [(\[][^)\]]*[)\]])?")
_NOT_A_ROW = re.compile(r"\s*(#(?!N/A|[A-Z/0]+[!?])|\\|```)")
"""This matches comments, Audacity's frequencies and Markdown's fences, but not a `#REF!` cell."""
_DELIMITERS = "\t;|, "
_MAX_TITLE_LINES = 30
_MAX_ROW_LETTERS = 2000
_UNIT_SECONDS = {
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1.0),
    **dict.fromkeys(("ms", "msec", "msecs", "millis", "millisecond", "milliseconds"), 1e-3),
    **dict.fromkeys(("us", "\xb5s", "microseconds"), 1e-6),
    **dict.fromkeys(("min", "mins", "minutes"), 60.0),
}
_OTHER_UNITS = {"sample", "samples", "frame", "frames", "tick", "ticks"}
_TIME_WORDS = {"time", "times", "timestamp", "timecode", "t", "zeit", "temps", "tiempo"}
_START_WORDS = {"start", "begin", "onset", "onsets", "position", "pos", "offset"}
_OTHER_WORDS = {"beat", "beats", "in", "of", "the", "marker", "stamp", "h", "hh", "m", "mm", "ss"}
_HEADING_WORDS = {*_UNIT_SECONDS, *_OTHER_UNITS, *_TIME_WORDS, *_START_WORDS, *_OTHER_WORDS}

_MAX_MEGABYTES = 2
_MAX_COLUMNS = 16
_SEPARATOR = re.compile(r"""[\s,;|"'\[\]]+""")
_DECIMAL_COMMA = re.compile(r"(?<![\d,])(\d+),(\d+)(?!,?\d)")
_BULLET = re.compile(r"^-+(\s+|$)")
_POINT_OR_LABEL = re.compile(r"[\d.,]+(\t[\d.,]+(\t.*)?)?")
_MIN_BEAT_SECONDS = 0.05
_MIN_LYRIC_SECONDS = 1.5
"""Timed lyrics have a line every few seconds, and the tracks of a mix are further apart still."""


def _parse_time(word: str, unit_seconds: float = 1) -> float | None:
    """Parses a time such as `1.25`, `1:02.5` or `250ms`, or returns None.

    A bare number is in the given unit.
    """
    if not (time := _TIME.fullmatch(word)):
        return None
    hours, minutes, number, unit = time.groups()
    scale = _UNIT_SECONDS[unit.lower()] if unit else 1 if minutes else unit_seconds
    return 3600 * int(hours or 0) + 60 * int(minutes or 0) + float(number) * scale


@dataclass(frozen=True)
class TimeColumn:
    """Holds one column of a beat list, which may or may not be the beats' times."""

    name: str
    """The name is the column's heading in quotes, or its number."""
    cells: dict[float, str]
    """The cells are keyed by line number, plus a fraction where a line holds several."""
    unit_seconds: float | None = 1
    """This is None for a unit such as frames, whose length the file does not give."""

    @cached_property
    def seconds(self) -> list[float]:
        times = (_parse_time(cell, self.unit_seconds or 1) for cell in self.cells.values())
        return [time for time in times if time is not None]

    def counts_rows(self) -> bool:
        """Returns whether the column numbers the beats, or those of each bar: 1, 2, 3, 4, 1."""
        numbers = self.seconds
        steps = [later - earlier for earlier, later in pairwise(numbers)]
        return bool(steps) and not any(n % 1 for n in numbers) and max(steps) <= 1

    def counts_bars(self) -> bool:
        """Returns whether the column gives each beat's place in its bar: 1.1, 1.2, 1.3, 2.1."""
        found = [_BAR_AND_BEAT.fullmatch(cell) for cell in self.cells.values()]
        places = [(int(each[1]), int(each[2])) for each in found if each]
        within = [b == (a[0], a[1] + 1) for a, b in pairwise(places)]
        across = [b in ((a[0] + 1, 0), (a[0] + 1, 1)) for a, b in pairwise(places)]
        return all(found) and any(within) and sum(within) + sum(across) >= 0.9 * len(within)

    def mostly_rises(self) -> bool:
        """Returns whether the times increase, allowing for the odd mistyped one."""
        rises = [earlier < later for earlier, later in pairwise(self.seconds)]
        return bool(rises) and rises.count(False) <= max(1, len(rises) // 10)

    def keeps_a_tempo(self) -> bool:
        step = median(later - earlier for earlier, later in pairwise(self.seconds))
        return 60 / MAX_BPM <= step <= 60 / MIN_BPM

    def follows(self, other: "TimeColumn") -> bool:
        """Returns whether the column repeats `other`, or ends the labels that start there."""
        starts, ends = other.seconds, self.seconds
        limits = zip(starts, ends, starts[1:], strict=False)
        return all(start - 0.002 <= end <= next_ + 0.002 for start, end, next_ in limits)


def headed_columns(text: str) -> list[TimeColumn]:
    """Returns the columns whose headings best say that they hold times. A plain list has none."""
    lines = {n: line for n, line in enumerate(text.splitlines(), 1) if line.strip(_DELIMITERS)}
    for number in list(lines)[:_MAX_TITLE_LINES]:
        for delimiter in _DELIMITERS:
            if columns := _columns_under(number, lines, delimiter):
                return columns
    return []


def _likely_columns(columns: Sequence[TimeColumn]) -> list[TimeColumn]:
    """Returns the columns that could be the beats' times, except those that repeat the first."""
    rising = [c for c in columns if c.mostly_rises() and not (c.counts_rows() or c.counts_bars())]
    likely = [column for column in rising if column.keeps_a_tempo()] or rising[:1]
    return likely[:1] + [column for column in likely[1:] if not column.follows(likely[0])]


def _columns_under(number: int, lines: dict[int, str], delimiter: str) -> list[TimeColumn]:
    # A heading may be a comment, as numpy writes it, or start with a column called "#".
    headings = _cells(re.sub(r"^# +(?=\w)", "", lines[number]), delimiter)
    ranks = [_heading_rank(heading) for heading in headings]
    if len(headings) == 1 and re.search(r"[\t;|,]", headings[0]):
        return []  # Another delimiter parts its columns.
    if not any(ranks) or any(_parse_time(heading) is not None for heading in headings):
        return []
    rows = {
        n: _cells(line, delimiter)
        for n, line in lines.items()
        if n > number and not _NOT_A_ROW.match(line)
    }
    first = next(iter(rows.values()), [])
    if any(first[len(headings) :]) or (delimiter == " " and len(first) != len(headings)):
        return []
    if any(_words_of(cell) & {*_UNIT_SECONDS, *_OTHER_UNITS} for cell in first) and not any(
        _parse_time(cell) is not None for cell in first
    ):  # The row under the headings gives their units.
        del rows[min(rows)]
        headings = [" ".join([each, *first[i : i + 1]]) for i, each in enumerate(headings)]
    for rank in (3, 2, 1):
        columns = [_column(headings[i], i, rows) for i, each in enumerate(ranks) if each == rank]
        columns = [column for column in columns if _holds_times(column)]
        if columns:
            return _likely_columns(columns) or columns[:1]
    return []


def _holds_times(column: TimeColumn) -> bool:
    numeric = len(column.seconds) > len(column.cells) / 2
    return numeric and not (column.counts_rows() or column.counts_bars())


def _cells(line: str, delimiter: str) -> list[str]:
    line = line[:_MAX_ROW_LETTERS]
    if delimiter == " ":
        cells = _SPACED_CELL.findall(line)
    else:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    return [cell.strip().strip("\"'") for cell in cells]


def _words_of(heading: str) -> set[str]:
    return {word.lower() for word in _HEADING_WORD.findall(heading)}


def _heading_rank(heading: str) -> int:
    """Rates from 0 to 3 how surely a heading names the beats' times. `End time` rates 0."""
    words = _words_of(heading)
    if not words <= _HEADING_WORDS:
        return 0
    if words & _OTHER_UNITS:
        return 1
    return 3 if words & {*_TIME_WORDS, *_UNIT_SECONDS} else 2 if words & _START_WORDS else 0


def _column(heading: str, index: int, rows: dict[int, list[str]]) -> TimeColumn:
    words = _words_of(heading)
    unit = min((_UNIT_SECONDS[word] for word in words if word in _UNIT_SECONDS), default=1.0)
    cells: dict[float, str] = {
        n: "".join(row[index : index + 1]).partition("#")[0].strip() for n, row in rows.items()
    }
    # In 969 and then 1,438 the separator marks thousands, since the smaller number has none.
    grouped = all(re.fullmatch(r"\d{1,3}([,. ]\d{3})*", cell) for cell in cells.values())
    if unit < 1 and grouped and any(cell.isdigit() for cell in cells.values()):
        cells = {n: re.sub(r"\D", "", cell) for n, cell in cells.items()}
    cells = {n: _with_a_point(cell) for n, cell in cells.items()}
    return TimeColumn(f'"{heading}"', cells, None if words & _OTHER_UNITS else unit)


def _with_a_point(cell: str) -> str:
    if re.fullmatch(r"\d{1,3}(,\d{3})+\.\d+", cell):
        return cell.replace(",", "")
    return re.sub(r"(?<=\d),(?=\d)", ".", cell)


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
        if (seconds := _parse_time(cell, column.unit_seconds)) is None:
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
    return _likely_columns(columns) or varied[:1] or columns[:1]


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
    return _parse_time(word) is not None

"""This module parses times, and finds the columns of a table that hold the beats' times."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import median

from rhythm_dungeon.rhythm.grid import MAX_BPM, MIN_BPM

_TIME = re.compile(
    r"(?:(?:(\d{1,2}):(?=\d\d:\d\d))?(\d{1,3}):)?"
    r"([-+]?(?:\d{1,20}(?:\.\d*)?|\.\d+)(?:e[-+]?\d{1,2})?) ?(ms|s|secs?)?",
    re.IGNORECASE,
)
_BAR_AND_BEAT = re.compile(r"(\d{1,9})[.:](\d{1,2})")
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


def parse_time(word: str, unit_seconds: float = 1) -> float | None:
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
        times = (parse_time(cell, self.unit_seconds or 1) for cell in self.cells.values())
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


def likely_columns(columns: Sequence[TimeColumn]) -> list[TimeColumn]:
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
    if not any(ranks) or any(parse_time(heading) is not None for heading in headings):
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
        parse_time(cell) is not None for cell in first
    ):  # The row under the headings gives their units.
        del rows[min(rows)]
        headings = [" ".join([each, *first[i : i + 1]]) for i, each in enumerate(headings)]
    for rank in (3, 2, 1):
        columns = [_column(headings[i], i, rows) for i, each in enumerate(ranks) if each == rank]
        columns = [column for column in columns if _holds_times(column)]
        if columns:
            return likely_columns(columns) or columns[:1]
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

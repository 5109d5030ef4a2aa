"""This module reads a song's timing from its StepMania (`.sm`, `.ssc`) or osu! (`.osu`) chart."""

import math
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np

from rhythm_dungeon.content.files import decode_text, display_path, is_file, read_bytes
from rhythm_dungeon.content.settings.nodes import Origin
from rhythm_dungeon.content.songs.beat_lists import with_downbeats
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.grid import (
    MAX_BEATS_PER_BAR,
    MAX_BPM,
    MIN_BPM,
    USUAL_BEATS_PER_BAR,
    BeatGrid,
    Section,
)
from rhythm_dungeon.rhythm.song import SiblingFiles, fold_case

SUFFIXES = (".ssc", ".sm", ".osu")
"""Where a song has charts of several sorts, the first of these wins."""

_MAX_MEGABYTES = 16
_MAX_ENTRIES = 50_000
_MAX_NUMBER = 1e12
_INSTANT_BEATS = 1e-4
_MIN_BEAT_SECONDS = 60 / MAX_BPM - 1e-9
_ROUNDING_SECONDS = 0.002
"""A chart's times are rounded to milliseconds."""

# A value ends at a semicolon or, if that was forgotten, at the next line that starts a tag.
_TAG = re.compile(r"#[ \t]*(\w{1,40})[ \t]*:((?:[^;\\\n]++|\\.?|\n(?![ \t]*#))*+)")
_ENTRY_FORMS = {
    "BPMS": "0=120",
    "STOPS": "16=0.5",
    "DELAYS": "16=0.5",
    "WARPS": "16=4",
    "TIMESIGNATURES": "0=3=4",
}
_AUDIO_FILENAME = re.compile(r"^[ \t]*AudioFilename[ \t]*:(.*)", re.I | re.M)
_KIAI, _NO_BAR_LINE = 1, 8
"""These are bits of an osu! timing point's effects."""
_MIN_CHORUS_BARS = 2


class _Tag(NamedTuple):
    """Holds the value of a StepMania tag, and where it starts."""

    value: str
    origin: Origin


class _TimingPoint(NamedTuple):
    """Holds an osu! timing point. An inherited one sets no tempo, so its `beat_seconds` is None."""

    seconds: float
    beat_seconds: float | None
    meter: int
    effects: int


@dataclass
class _Timeline:
    """Collects the beats of a chart that fall inside the audio and can be stepped to."""

    duration_seconds: float
    times: list[float] = field(default_factory=list)
    downbeats: list[int] = field(default_factory=list)
    """These are indexes into `times`."""
    meters: Counter[int] = field(default_factory=Counter)
    """This counts the beats in each length of bar."""

    def add(
        self, seconds: float, beat_seconds: float, beats: tuple[float, float], meter: int
    ) -> None:
        """Adds a stretch at one tempo that starts at `seconds`.

        `beats` holds its start and its end, counted from a downbeat. A tempo that is too fast to
        play is halved until it is not, and beats that a chart jumps back over are left out.
        """
        stride = 2 ** max(0, math.ceil(math.log2(_MIN_BEAT_SECONDS / beat_seconds)))
        earliest = self.times[-1] + _MIN_BEAT_SECONDS if self.times else -_ROUNDING_SECONDS
        first = beats[0] + max(earliest - seconds, 0) / beat_seconds
        end = min(beats[1], beats[0] + (self.duration_seconds - seconds) / beat_seconds + stride)
        for beat in range(math.ceil(first / stride - 1e-6) * stride, math.ceil(end - 1e-6), stride):
            if beat % meter == 0:
                self.downbeats.append(len(self.times))
            self.times.append(max(seconds + (beat - beats[0]) * beat_seconds, 0))
            self.meters[meter] += 1

    def grid(self, origin: Origin) -> BeatGrid:
        """Returns the beats in the chart's most usual meter. An error blames `origin`."""
        try:
            grid = BeatGrid.from_times(self.times, self.duration_seconds)
        except ValueError as error:
            raise InputError(
                f"{origin}: this timing does not fit the song's {self.duration_seconds:.1f} s: "
                f"{error}"
            ) from error
        if grid.bpm < MIN_BPM:
            raise InputError(
                f"{origin}: this timing makes {grid.bpm:.3g} beats a minute, which should be at "
                f"least {MIN_BPM}"
            )
        return with_downbeats(grid, self.downbeats or [0], self.meters.most_common(1)[0][0])


def is_chart(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def find_chart(song: Path) -> Path | None:
    """Returns the chart beside a song that names it or is named after it, if there is one."""
    siblings = SiblingFiles(song.parent)
    for suffix in SUFFIXES:
        namesakes = [siblings.path(name, suffix) for name in (song.name, song.stem)]
        others = [path for path in siblings.ending_in(suffix) if path not in namesakes]
        charts = [
            path
            for path in (*namesakes, *others)
            if is_file(path) and _belongs(path, song, siblings, path in namesakes)
        ]
        if charts:
            return max(charts, key=_osu_rank) if suffix == ".osu" else charts[0]
    return None


def read_chart(path: Path, song: Path, duration_seconds: float) -> BeatGrid:
    """Returns the grid that a chart gives its song, or raises InputError."""
    if path.suffix.lower() == ".osu":
        return _read_osu(path, duration_seconds)
    return _read_stepmania(path, song, duration_seconds)


def _belongs(chart: Path, song: Path, siblings: SiblingFiles, is_namesake: bool) -> bool:
    """Says whether a chart is the song's. Its audio may have been converted or renamed since."""
    try:
        if chart.suffix.lower() == ".osu":
            values = _AUDIO_FILENAME.findall(_read_text(chart))[:1]
        else:
            values = [tags["MUSIC"].value for tags in _tag_blocks(chart) if "MUSIC" in tags]
    except InputError:
        return is_namesake
    names = list(filter(None, map(_file_name, values)))
    if fold_case(song.name) in map(fold_case, names):
        return True
    same_stem = any(fold_case(name.rpartition(".")[0]) == fold_case(song.stem) for name in names)
    has_other_song = any(map(siblings.has, names))
    return (is_namesake and same_stem) or ((is_namesake or same_stem) and not has_other_song)


def _file_name(value: str) -> str:
    """Returns the name of the audio file in a chart, without quotes, escapes or a leading `./`."""
    return re.sub(r"^\.[/\\]|\\(?=[#:;=])", "", value.strip().strip('"'))


def _read_text(path: Path) -> str:
    data = read_bytes(path, _MAX_MEGABYTES)
    try:
        text = decode_text(data, display_path(path))
    except InputError:  # Old charts have titles in Shift JIS and the like, but timing is ASCII.
        text = data.decode(errors="replace")
    return re.sub(r"\r\n?", "\n", text)


def _number(text: str) -> float | None:
    with suppress(ValueError):
        if abs(number := float(text)) < _MAX_NUMBER:
            return round(number, 12)
    return None


def _check_count(count: int, origin: Origin) -> None:
    if count > _MAX_ENTRIES:
        raise InputError(f"{origin}: has more than {_MAX_ENTRIES:,} changes of timing")


def _tag_blocks(path: Path) -> list[dict[str, _Tag]]:
    """Returns a StepMania file's tags: those of the song, and then those of each difficulty."""
    text, place = re.sub(r"//.*", "", _read_text(path)), display_path(path)
    blocks: list[dict[str, _Tag]] = [{}]
    line, counted = 1, 0
    for tag in _TAG.finditer(text):
        line, counted = line + text.count("\n", counted, tag.start()), tag.start()
        name = tag[1].upper()
        if name == "NOTEDATA":
            blocks.append({})
        blocks[-1]["STOPS" if name == "FREEZES" else name] = _Tag(tag[2], Origin(place, line))
    return blocks


def _timing_tags(path: Path, song: Path) -> dict[str, _Tag]:
    """Returns the song's own timing, or that of a difficulty if only that one can be the song's."""
    header, *difficulties = _tag_blocks(path)

    def has(tags: dict[str, _Tag], name: str) -> bool:
        return name in tags and bool(tags[name].value.strip())

    def names_song(tags: dict[str, _Tag]) -> bool:
        music = _file_name(tags["MUSIC"].value) if "MUSIC" in tags else ""
        return fold_case(music) == fold_case(song.name)

    timed = [tags for tags in (header, *difficulties) if has(tags, "BPMS")]
    if not timed:
        origin = header["BPMS"].origin if "BPMS" in header else Origin(display_path(path), 1)
        raise InputError(f"{origin}: the chart gives no tempo; it needs one such as #BPMS:0=120;")
    tags = next(filter(names_song, timed), timed[0])
    return {name: tag for name, tag in header.items() if name == "OFFSET"} | tags


def _entries(tags: dict[str, _Tag], name: str) -> Iterator[tuple[list[float], Origin]]:
    """Yields the numbers of each entry in a list such as `0=120,64=140`, and where it stands."""
    if name not in tags:
        return
    (value, origin), form = tags[name], _ENTRY_FORMS[name]
    _check_count(value.count(","), origin)
    line = origin.line
    for entry in value.split(","):
        blank_lines = entry[: len(entry) - len(entry.lstrip())].count("\n")
        place, line = Origin(origin.place, line + blank_lines), line + entry.count("\n")
        if not entry.strip():
            continue
        words = entry.split("=")
        numbers = [number for number in map(_number, words) if number is not None]
        if not len(numbers) == len(words) == len(form.split("=")):
            raise InputError(
                f"{place}: {entry.strip()[:40]!r} in #{name} should be numbers such as {form}"
            )
        yield numbers, place


def _tempos(tags: dict[str, _Tag]) -> dict[float, float]:
    """Returns each tempo by the beat on which it starts. A negative one runs time backwards."""
    tempos: dict[float, float] = {}
    for (beat, bpm), origin in _entries(tags, "BPMS"):
        if not bpm:
            raise InputError(f"{origin}: the tempo at beat {beat:g} in #BPMS should not be 0")
        tempos[max(beat, 0)] = bpm
    if not tempos:
        raise InputError(f"{tags['BPMS'].origin}: #BPMS needs a tempo, such as 0=120")
    return tempos


def _meters(tags: dict[str, _Tag]) -> dict[int, int]:
    """Returns the beats in a bar, by the beat on which each time signature starts."""
    meters = {}
    for (beat, count, unit), origin in _entries(tags, "TIMESIGNATURES"):
        if not (1 <= count <= MAX_BEATS_PER_BAR and 1 <= unit <= MAX_BEATS_PER_BAR):
            raise InputError(f"{origin}: {count:g}/{unit:g} is not a time signature")
        # A beat is a quarter note, so a bar of 6/8 has three, and two bars of 7/8 have seven.
        meters[round(beat)] = _playable_meter(Fraction(4 * int(count), int(unit)).numerator)
    return meters


def _read_stepmania(path: Path, song: Path, duration_seconds: float) -> BeatGrid:
    tags = _timing_tags(path, song)
    tempos, meters = _tempos(tags), _meters(tags)
    stops, delays, warps = (
        {beat: length for (beat, length), _ in _entries(tags, name)}
        for name in ("STOPS", "DELAYS", "WARPS")
    )

    offset = tags.get("OFFSET", _Tag("", tags["BPMS"].origin))
    if (offset_seconds := _number(offset.value.strip().replace(",", ".") or "0")) is None:
        raise InputError(
            f"{offset.origin}: #OFFSET {offset.value.strip()[:40]!r} should be a number of seconds"
        )
    # The offset is the place in the chart at which the audio starts, so beat 0 falls at minus it.
    seconds, timeline = -offset_seconds, _Timeline(duration_seconds)
    bpm, meter, bar_start, warp_end = tempos[min(tempos)], USUAL_BEATS_PER_BAR, 0, 0.0
    warp_ends = (beat + length for beat, length in warps.items())
    events = {0.0, *tempos, *meters, *stops, *delays, *warps, *warp_ends}
    changes = sorted(beat for beat in events if beat >= 0)
    for start, end in zip(changes, [*changes[1:], math.inf], strict=True):
        bpm, warp_end = tempos.get(start, bpm), max(warp_end, start + warps.get(start, 0))
        if start in meters:
            meter, bar_start = meters[int(start)], int(start)
        # A delay comes before its beat, and a stop after it.
        seconds += delays.get(start, 0)
        playing, first = bpm > 0 and start >= warp_end, start - bar_start
        after = first + _INSTANT_BEATS
        if playing:
            timeline.add(seconds, 60 / bpm, (first, after), meter)
        seconds += stops.get(start, 0)
        if playing:
            moment = seconds + _INSTANT_BEATS * 60 / bpm
            timeline.add(moment, 60 / bpm, (after, end - bar_start), meter)
        if start >= warp_end:
            seconds += (end - start) * 60 / bpm
    is_late = abs(offset_seconds) > duration_seconds / 2
    return timeline.grid(offset.origin if is_late else tags["BPMS"].origin)


def _playable_meter(beats: int) -> int:
    return beats if 1 < beats <= MAX_BEATS_PER_BAR else USUAL_BEATS_PER_BAR


def _timing_points(path: Path) -> tuple[list[_TimingPoint], Origin]:
    """Returns an osu! chart's timing points in order, and where their list is headed."""
    place = display_path(path)
    points: list[_TimingPoint] = []
    heading, inside = Origin(place, 1), False
    for number, whole in enumerate(_read_text(path).split("\n"), 1):
        line = whole.partition("//")[0].strip()
        if line.startswith("["):
            if inside := line.lower() == "[timingpoints]":
                heading = Origin(place, number)
        elif inside and line:
            points.append(_timing_point(line, Origin(place, number)))
            _check_count(len(points), heading)
    if not any(point.beat_seconds for point in points):
        raise InputError(
            f"{heading}: the chart gives no tempo; it needs [TimingPoints] with an uninherited "
            "point, such as 214,468.75,4,1,0,100,1,0"
        )
    # An inherited point overrides the effects of an uninherited one at the same time.
    return sorted(points, key=lambda point: (point.seconds, not point.beat_seconds)), heading


def _timing_point(line: str, origin: Origin) -> _TimingPoint:
    """Reads `time,beatLength,meter,sampleSet,sampleIndex,volume,uninherited,effects`.

    Older charts leave out any number of the last six.
    """
    words = line.rstrip(",").split(",")
    words += ["", "", "4", "0", "0", "100", "1", "0"][len(words) :]
    time_ms, length_ms, meter, uninherited, effects = (_number(words[i]) for i in (0, 1, 2, 6, 7))
    if time_ms is not None and meter is not None and None not in (uninherited, effects):
        point = _TimingPoint(time_ms / 1000, None, _playable_meter(int(meter)), int(effects or 0))
        if not uninherited or (length_ms or 0) < 0:
            return point
        if length_ms:
            return point._replace(beat_seconds=length_ms / 1000)
    raise InputError(
        f"{origin}: {line[:60]!r} should be a timing point that starts with its time and a beat's "
        "length in milliseconds, such as 214,468.75,4,1,0,100,1,0"
    )


def _osu_rank(path: Path) -> int:
    """Ranks a song's difficulties, which share their timing: broken, whole, or with kiai time."""
    try:
        return 1 + any(point.effects & _KIAI for point in _timing_points(path)[0])
    except InputError:
        return 0


def _read_osu(path: Path, duration_seconds: float) -> BeatGrid:
    points, heading = _timing_points(path)
    tempos = [(point, point.beat_seconds) for point in points if point.beat_seconds]
    ends = [*(point.seconds for point, _ in tempos[1:]), math.inf]
    timeline, first = _Timeline(duration_seconds), 0
    for (point, beat_seconds), end in zip(tempos, ends, strict=True):
        # Each point starts a bar, and replaces a beat that would have come just before it.
        first = first if point.effects & _NO_BAR_LINE else 0
        room_seconds = end - point.seconds - max(_MIN_BEAT_SECONDS, 0.4 * beat_seconds)
        last = first + room_seconds / beat_seconds
        timeline.add(point.seconds, beat_seconds, (first, last), point.meter)
        first = math.ceil(min(max(last, first), _MAX_NUMBER)) % point.meter
    grid = timeline.grid(heading)
    return grid.with_sections(_kiai_sections(points, grid))


def _kiai_sections(points: list[_TimingPoint], grid: BeatGrid) -> list[Section]:
    """Returns a chorus for each stretch of kiai time that is more than a flash, amid verses."""
    starts = [point.seconds for point in points]
    lines = np.array(grid.bar_lines)
    probes = lines[:-1, None] + np.diff(lines)[:, None] * np.linspace(0.1, 0.9, 5)

    def is_kiai(seconds: float) -> bool:
        started = bisect_right(starts, seconds)
        return bool(started and points[started - 1].effects & _KIAI)

    lit = [sum(map(is_kiai, bar)) > len(bar) / 2 for bar in probes.tolist()]
    sections, bar = [Section(0, "verse")], 0
    for is_lit, bars in groupby(lit):
        length = len(list(bars))
        if length >= _MIN_CHORUS_BARS and is_lit != (sections[-1].kind == "chorus"):
            sections.append(Section(bar, "chorus" if is_lit else "verse"))
        bar += length
    return sections if len(sections) > 1 else []

"""`NAME.beats.yaml`: a tempo and an offset, or a list of times."""

import zlib
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, TypeAdapter

from rhythm_dungeon.content.files import shown
from rhythm_dungeon.content.problems import Problems
from rhythm_dungeon.content.settings.layers import without_format
from rhythm_dungeon.content.settings.nodes import Node
from rhythm_dungeon.content.settings.validation import validated
from rhythm_dungeon.content.settings.yaml_text import parse_yaml
from rhythm_dungeon.content.songs.beat_lists import Mark, grid_from_marks, text_of
from rhythm_dungeon.content.songs.spelling import as_yaml
from rhythm_dungeon.engine.definitions.settings import Settings
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.grid import FASTEST_BPM, FEWEST_BEATS, SLOWEST_BPM, BeatGrid

FORMAT = 2
MOST_BEATS_PER_BAR = 64


def _with_a_point(number: Any) -> Any:
    return number.replace(",", ".") if isinstance(number, str) else number


Seconds = Annotated[Decimal, Field(ge=0, le=100_000), BeforeValidator(_with_a_point)]
Bpm = Annotated[Decimal, Field(ge=SLOWEST_BPM, le=FASTEST_BPM), BeforeValidator(_with_a_point)]


class BeatFile(Settings):
    bpm: Bpm | None = None
    offset_seconds: Seconds = Decimal(0)
    """When the first beat falls."""
    times: tuple[Seconds, ...] | None = None
    """Every beat, for a song that does not keep one tempo."""
    beats_per_bar: Annotated[int, Field(ge=1, le=MOST_BEATS_PER_BAR)] = 1
    """The loop closes on a whole bar."""


def read_beat_file(path: Path, duration_seconds: float) -> BeatGrid:
    problems = Problems()
    with problems.noting():
        root = without_format(_settings_in(path, problems), FORMAT)
        stated = validated(root, TypeAdapter(BeatFile), {}) if root.children else BeatFile()
    problems.raise_any()

    if listed := root.get("times"):
        if clash := root.get("bpm") or root.get("offset_seconds"):
            raise InputError(f"{clash.origin}: give either bpm and offset_seconds, or times")
        nodes = listed.value if isinstance(listed.value, tuple) else ()
        marks = [Mark(float(t), n.origin) for t, n in zip(stated.times or (), nodes, strict=True)]
        grid = grid_from_marks(marks, shown(path), duration_seconds)
    elif stated.bpm is None:
        raise InputError(f"{shown(path)}: needs a line such as `bpm: 120`, or a list of `times`")
    else:
        offset_seconds = float(stated.offset_seconds)
        try:
            grid = BeatGrid.steady(float(stated.bpm), offset_seconds, duration_seconds)
        except ValueError as error:
            offset = root.get("offset_seconds")
            if offset and duration_seconds * float(stated.bpm) / 60 >= FEWEST_BEATS:
                cause = _late_offset(offset_seconds, duration_seconds)
                raise InputError(f"{offset.origin}: {cause}") from error
            raise InputError(f"{shown(path)}: at {stated.bpm} BPM, {error}") from error
    return grid.in_bars(stated.beats_per_bar)


def is_newer_format(path: Path) -> bool:
    try:
        stated = _settings_in(path, Problems()).get("format")
    except InputError:
        return False
    text = stated.value if stated and isinstance(stated.value, str) else ""
    return text.isdecimal() and Decimal(text) > FORMAT


def beat_file_text(grid: BeatGrid) -> str:
    lines = [f"format: {FORMAT}", f"beats_per_bar: {min(grid.beats_per_bar, MOST_BEATS_PER_BAR)}"]
    if grid.is_steady:
        lines += [f"bpm: {grid.bpm:.9g}", f"offset_seconds: {round(grid.times[0], 4):.9g}"]
    else:
        times = grid.beats[:-1] if grid.last_is_guessed else grid.beats
        lines += ["times:", *(f"  - {seconds:.4f}" for seconds in times)]
    return _headed("".join(f"{line}\n" for line in lines))


def is_as_saved(text: str) -> bool:
    """False if a person wrote it, or has changed it since."""
    return text == _headed(text.partition("\n")[2])


def _settings_in(path: Path, problems: Problems) -> Node:
    return parse_yaml(as_yaml(text_of(path)), shown(path), problems)


def _late_offset(offset_seconds: float, duration_seconds: float) -> str:
    cause = (
        f"offset_seconds is {offset_seconds:g}, but the song lasts {duration_seconds:.1f} s and "
        f"needs at least {FEWEST_BEATS} whole beats after it"
    )
    if offset_seconds < duration_seconds:
        return cause
    return f"{cause}; if that is milliseconds, write {offset_seconds / 1000:g}"


def _headed(body: str) -> str:
    stamp = zlib.crc32(body.encode())
    return f"# Saved by Rhythm Dungeon ({stamp:08x}). Edit it freely; times are in seconds.\n{body}"

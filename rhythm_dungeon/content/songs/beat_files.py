"""A beat file, `NAME.beats.yaml`, gives a song's tempo and offset, or a list of beat times."""

import re
import zlib
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, TypeAdapter

from rhythm_dungeon.content.files import display_path
from rhythm_dungeon.content.settings.layers import without_format
from rhythm_dungeon.content.settings.nodes import Node, parse_yaml
from rhythm_dungeon.content.settings.validation import validate_node
from rhythm_dungeon.content.songs.beat_lists import (
    BeatMark,
    grid_from_marks,
    read_beat_text,
    with_decimal_points,
)
from rhythm_dungeon.content.store import check_format
from rhythm_dungeon.engine.definitions.settings import Settings
from rhythm_dungeon.errors import InputError, Problems
from rhythm_dungeon.rhythm.grid import MAX_BPM, MIN_BPM, MIN_LOOP_BEATS, BeatGrid

_NAME = r"format|bpm|tempo|offset(?:[ _-]?seconds)?|times|beats[ _-]?per[ _-]?bar"
_SETTING = re.compile(rf"( *)({_NAME})(?:\s*[:=]\s*|\s+(?=\d))(.*)", re.I)
_BARE_TEMPO = re.compile(r"\s*([\d.,]+)\s*bpm\s*(#.*)?", re.I)
_WITH_UNIT = re.compile(r"(\d{1,9}(?:[.,]\d{1,20})?)\s*(bpm|s|ms)\s*(?:#.*)?", re.I)
_MINUTES = re.compile(r"(\d{1,3}):(\d\d(?:[.,]\d{1,20})?)\s*(?:#.*)?")
_NUMBER = re.compile(r"\s*\d[\d.,]*\s*(?:#.*)?")
_OTHER_NAMES = {"tempo": "bpm", "offset": "offset_seconds"}

FORMAT = 2
MAX_BEATS_PER_BAR = 64


def is_setting(line: str) -> bool:
    """Returns whether a line gives a beat file's setting, even in a form that is not YAML."""
    return bool(_SETTING.fullmatch(line) or _BARE_TEMPO.fullmatch(line))


def _as_yaml(text: str) -> str:
    """Rewrites loosely typed settings as YAML, line for line so that errors keep their place."""
    lines, listing = [], False
    for line in map(_line_as_yaml, text.splitlines()):
        lacks_dash = listing and _NUMBER.fullmatch(line) is not None
        lines.append(f"- {line}" if lacks_dash else line)
        listing = lacks_dash or line.strip().lower() == "times:"
    return "\n".join(lines)


def _line_as_yaml(line: str) -> str:
    if tempo := _BARE_TEMPO.fullmatch(line):
        return f"bpm: {tempo[1]}"
    if not (setting := _SETTING.fullmatch(line)):
        return line
    indent, name, value = setting.groups()
    if measure := _WITH_UNIT.fullmatch(value):
        value = f"{measure[1]}e-3" if measure[2].lower() == "ms" else measure[1]
    elif clock := _MINUTES.fullmatch(value):
        value = str(60 * int(clock[1]) + float(clock[2].replace(",", ".")))
    elif value.startswith("[") and "." not in value:
        value = with_decimal_points(value)
    return f"{indent}{_OTHER_NAMES.get(name.lower(), name)}: {value}"


def _with_a_point(number: Any) -> Any:
    return number.replace(",", ".") if isinstance(number, str) else number


Seconds = Annotated[Decimal, Field(ge=0, le=100_000), BeforeValidator(_with_a_point)]
Bpm = Annotated[Decimal, Field(ge=MIN_BPM, le=MAX_BPM), BeforeValidator(_with_a_point)]


class BeatFile(Settings):
    bpm: Bpm | None = None
    offset_seconds: Seconds = Decimal(0)
    """When the first beat falls."""
    times: tuple[Seconds, ...] | None = None
    """Every beat, for a song that does not keep one tempo."""
    beats_per_bar: Annotated[int, Field(ge=1, le=MAX_BEATS_PER_BAR)] = 1
    """The loop closes on a whole bar."""


def read_beat_file(path: Path, duration_seconds: float) -> BeatGrid:
    """Returns the beat grid that a file of settings describes, or raises InputError."""
    problems = Problems()
    with problems.collect():
        root = without_format(_read_settings(path, problems), FORMAT)
        stated = validate_node(root, TypeAdapter(BeatFile), {}) if root.children else BeatFile()
    problems.raise_any()

    if listed := root.get("times"):
        if clash := root.get("bpm") or root.get("offset_seconds"):
            raise InputError(f"{clash.origin}: give either bpm and offset_seconds, or times")
        nodes = listed.value if isinstance(listed.value, tuple) else ()
        marks = [
            BeatMark(float(t), n.origin) for t, n in zip(stated.times or (), nodes, strict=True)
        ]
        grid = grid_from_marks(marks, display_path(path), duration_seconds)
    elif stated.bpm is None:
        raise InputError(
            f"{display_path(path)}: needs a line such as `bpm: 120`, or a list of `times`"
        )
    else:
        offset_seconds = float(stated.offset_seconds)
        try:
            grid = BeatGrid.steady(float(stated.bpm), offset_seconds, duration_seconds)
        except ValueError as error:
            offset = root.get("offset_seconds")
            if offset and duration_seconds * float(stated.bpm) / 60 >= MIN_LOOP_BEATS:
                cause = _late_offset_message(offset_seconds, duration_seconds)
                raise InputError(f"{offset.origin}: {cause}") from error
            raise InputError(f"{display_path(path)}: at {stated.bpm} BPM, {error}") from error
    return grid.in_bars(stated.beats_per_bar)


def check_beat_format(path: Path) -> None:
    """Raises InputError only if the file is from a newer version of the game."""
    try:
        stated = _read_settings(path, Problems()).get("format")
    except InputError:
        return
    if stated and isinstance(stated.value, str) and stated.value.isdecimal():
        check_format(Decimal(stated.value), FORMAT, display_path(path))


def is_newer_format(path: Path) -> bool:
    try:
        check_beat_format(path)
    except InputError:
        return True
    return False


def beat_file_text(grid: BeatGrid) -> str:
    """Returns the text of a beat file for a grid, with a checksum in its first line."""
    lines = [f"format: {FORMAT}", f"beats_per_bar: {min(grid.beats_per_bar, MAX_BEATS_PER_BAR)}"]
    if grid.is_steady:
        lines += [f"bpm: {grid.bpm:.9g}", f"offset_seconds: {round(grid.times[0], 4):.9g}"]
    else:
        times = grid.beats[:-1] if grid.last_is_guessed else grid.beats
        lines += ["times:", *(f"  - {seconds:.4f}" for seconds in times)]
    return _with_header("".join(f"{line}\n" for line in lines))


def is_as_saved(text: str) -> bool:
    """Returns whether a beat file's text is as the game saved it, and no person has changed it."""
    return text == _with_header(text.partition("\n")[2])


def _read_settings(path: Path, problems: Problems) -> Node:
    return parse_yaml(_as_yaml(read_beat_text(path)), display_path(path), problems)


def _late_offset_message(offset_seconds: float, duration_seconds: float) -> str:
    cause = (
        f"offset_seconds is {offset_seconds:g}, but the song lasts {duration_seconds:.1f} s and "
        f"needs at least {MIN_LOOP_BEATS} whole beats after it"
    )
    if offset_seconds < duration_seconds:
        return cause
    return f"{cause}; if that is milliseconds, write {offset_seconds / 1000:g}"


def _with_header(body: str) -> str:
    checksum = zlib.crc32(body.encode())
    return (
        f"# Saved by Rhythm Dungeon ({checksum:08x}). Edit it freely; times are in seconds.\n{body}"
    )

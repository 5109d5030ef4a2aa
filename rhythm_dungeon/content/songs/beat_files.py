"""`NAME.beats.yaml`: a tempo and an offset, or a list of times."""

from decimal import Decimal
from pathlib import Path
from typing import Annotated

from pydantic import Field, TypeAdapter

from rhythm_dungeon.content.files import shown
from rhythm_dungeon.content.problems import Problems
from rhythm_dungeon.content.settings.layers import without_format
from rhythm_dungeon.content.settings.validation import validated
from rhythm_dungeon.content.settings.yaml_text import read_yaml
from rhythm_dungeon.engine.definitions.settings import Settings
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.grid import FASTEST_BPM, SLOWEST_BPM, BeatGrid

FORMAT = 2

Seconds = Annotated[Decimal, Field(ge=0, le=100_000)]


class BeatFile(Settings):
    bpm: Annotated[Decimal, Field(ge=SLOWEST_BPM, le=FASTEST_BPM)] | None = None
    offset_seconds: Seconds = Decimal(0)
    """When the first beat falls."""
    times: tuple[Seconds, ...] | None = None
    beats_per_bar: Annotated[int, Field(ge=1, le=64)] = 1


def read_beat_file(path: Path, duration_seconds: float) -> BeatGrid:
    problems = Problems()
    with problems.noting():
        node = without_format(read_yaml(path, problems), FORMAT)
        beats = validated(node, TypeAdapter(BeatFile), {})
    problems.raise_any()
    try:
        if beats.bpm is None:
            grid = BeatGrid.from_times(map(float, beats.times or ()), duration_seconds)
        else:
            grid = BeatGrid.steady(float(beats.bpm), float(beats.offset_seconds), duration_seconds)
    except ValueError as error:
        raise InputError(f"{shown(path)}: {error}") from error
    return grid.in_bars(beats.beats_per_bar)


def beat_file_text(grid: BeatGrid) -> str:
    lines = [f"format: {FORMAT}", f"beats_per_bar: {grid.beats_per_bar}"]
    if grid.is_steady:
        lines += [f"bpm: {round(grid.bpm, 6)}", f"offset_seconds: {grid.times[0]:.4f}"]
    else:
        lines += ["times:", *(f"  - {seconds:.4f}" for seconds in grid.beats)]
    return "".join(f"{line}\n" for line in lines)

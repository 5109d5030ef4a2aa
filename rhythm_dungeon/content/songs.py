"""A song and the beat file beside it."""

from decimal import Decimal
from pathlib import Path
from typing import Annotated

from pydantic import Field, TypeAdapter

from rhythm_dungeon.content.files import is_file, shown
from rhythm_dungeon.content.problems import Problems
from rhythm_dungeon.content.settings.layers import without_format
from rhythm_dungeon.content.settings.validation import validated
from rhythm_dungeon.content.settings.yaml_text import read_yaml
from rhythm_dungeon.engine.definitions.settings import Settings
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.decoding import decode
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.song import Song

FORMAT = 1


class BeatFile(Settings):
    bpm: Annotated[Decimal, Field(ge=30, le=300)]
    offset_seconds: Annotated[Decimal, Field(ge=0, le=3600)] = Decimal(0)
    """When the first beat falls."""


def load_song(path: Path) -> Song:
    duration_seconds = decode(path).duration_seconds
    beat_path = path.with_suffix(".beats.yaml")
    if not is_file(beat_path):
        raise InputError(
            f"{shown(path)}: has no beat file; write {shown(beat_path)} with its tempo and the "
            "time of its first beat, as in `bpm: 120` and `offset_seconds: 0`"
        )
    problems = Problems()
    with problems.noting():
        node = without_format(read_yaml(beat_path, problems), FORMAT)
        beats = validated(node, TypeAdapter(BeatFile), {})
    problems.raise_any()
    try:
        grid = BeatGrid.steady(float(beats.bpm), float(beats.offset_seconds), duration_seconds)
    except ValueError as error:
        raise InputError(f"{shown(beat_path)}: {error}") from error
    return Song(path, grid)

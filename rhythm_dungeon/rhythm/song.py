"""A piece of music to play to."""

from dataclasses import dataclass
from pathlib import Path

from rhythm_dungeon.rhythm.grid import BeatGrid


@dataclass(frozen=True)
class Song:
    path: Path
    grid: BeatGrid

"""A piece of music to play to."""

from dataclasses import dataclass
from pathlib import Path

from rhythm_dungeon.rhythm.grid import BeatGrid

UNSURE_BELOW = 0.5
"""The confidence under which a player should be asked to check the beat by ear."""


@dataclass(frozen=True)
class Song:
    path: Path
    grid: BeatGrid
    gain: float = 1.0
    """Multiplies the samples, to make the song as loud as the built-in music."""
    confidence: float = 1.0
    """From 0 to 1: how sure the tracker is of the grid. A beat file is taken at its word."""
    beat_file: Path | None = None
    """Where the grid came from; None if from the tracker."""
    duration_seconds: float = 0.0
    """Of the whole audio, which may go on after the loop closes."""
    layer: Path | None = None
    """More music, to go with it while enemies are alert."""

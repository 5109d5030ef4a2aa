"""How near a press came to the beat."""

import math
from dataclasses import dataclass

from rhythm_dungeon.rhythm.metronome import Metronome


@dataclass(frozen=True)
class Timing:
    """A press's nearest beat and its distance from it. Negative errors are early."""

    beat: int
    error_beats: float
    error_seconds: float
    """Real ones, at any speed of the song."""
    missed: bool = False
    """Whether it fell outside the timing window, and so did nothing."""


def judge(metronome: Metronome, pressed_at: float) -> Timing:
    """Give the press at the `perf_counter` time `pressed_at` to the nearest audible beat."""
    seconds = metronome.seconds_at(pressed_at)
    position = metronome.grid.beat_at(seconds)
    # Not round(), whose ties go to the even beat: every window must open and close alike.
    beat = math.floor(position + 0.5)
    error_seconds = (seconds - metronome.grid.seconds_at(beat)) / metronome.playback.speed
    return Timing(beat, position - beat, error_seconds)

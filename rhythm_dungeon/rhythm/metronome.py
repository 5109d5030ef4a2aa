"""The metronome gives the beat that the player hears, and judges how near a press came to it."""

import math
from dataclasses import dataclass

from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.playback import Playback


@dataclass(frozen=True)
class Metronome:
    """Turns the time on the clock into the beat that the player hears, allowing for latency."""

    grid: BeatGrid
    playback: Playback
    latency_seconds: float = 0.0
    """The sound reaches the ear this much later than its device reports, as over Bluetooth."""
    video_latency_seconds: float = 0.0
    """A picture takes this long to reach the eye, as on a television."""

    @property
    def bpm(self) -> float:
        """Returns the tempo as it is heard, which tempo assist may make slower than the grid's."""
        return self.grid.bpm * self.playback.speed

    def seconds_at(self, now: float) -> float:
        """Returns the song seconds that reach the ear at the `perf_counter` time `now`."""
        return self.playback.seconds_at(now) - self.latency_seconds * self.playback.speed

    def beat_at(self, now: float) -> float:
        """Returns the beat that reaches the ear at `now`: 2.5 is halfway from beat 2 to beat 3."""
        return self.grid.beat_at(self.seconds_at(now))

    def seen_beat_at(self, now: float) -> float:
        """Returns the beat that will be heard when a picture drawn at `now` is seen."""
        return self._beat_after(self.video_latency_seconds, now)

    def beats_in(self, seconds: float, now: float) -> float:
        """Returns how many beats will be heard in the `seconds` after `now`."""
        return self._beat_after(seconds, now) - self.beat_at(now) if seconds else 0

    def _beat_after(self, seconds: float, now: float) -> float:
        return self.grid.beat_at(self.seconds_at(now) + seconds * self.playback.speed)


@dataclass(frozen=True)
class Timing:
    """Holds a press's nearest beat and its distance from it. Negative errors are early."""

    beat: int
    error_beats: float
    error_seconds: float
    """The error is in real seconds, at any speed of the song."""
    missed: bool = False
    """This says whether the press fell outside the timing window, and so did nothing."""


def judge(metronome: Metronome, pressed_at: float) -> Timing:
    """Judges a press at the `perf_counter` time `pressed_at` against the nearest beat."""
    seconds = metronome.seconds_at(pressed_at)
    position = metronome.grid.beat_at(seconds)
    # Not round(), whose ties go to the even beat: every window must open and close alike.
    beat = math.floor(position + 0.5)
    error_seconds = (seconds - metronome.grid.seconds_at(beat)) / metronome.playback.speed
    return Timing(beat, position - beat, error_seconds)

"""The metronome gives the beat that the player hears, and judges how near a press came to it."""

import math
from dataclasses import dataclass

from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.playback import Playback

# MERGED metronome: The beat that the player hears.


@dataclass(frozen=True)
class Metronome:
    grid: BeatGrid
    playback: Playback
    latency_seconds: float = 0.0
    """How much later the sound reaches the ear than its device admits, as over Bluetooth."""
    video_latency_seconds: float = 0.0
    """How long a picture takes to reach the eye, as on a television."""

    @property
    def bpm(self) -> float:
        """As it is heard, which tempo assist may make slower than the grid's."""
        return self.grid.bpm * self.playback.speed

    def seconds_at(self, now: float) -> float:
        """The song seconds that reach the ear at the `perf_counter` time `now`."""
        return self.playback.seconds_at(now) - self.latency_seconds * self.playback.speed

    def beat_at(self, now: float) -> float:
        """The beat that reaches the ear at `now`: 2.5 is halfway from beat 2 to beat 3."""
        return self.grid.beat_at(self.seconds_at(now))

    def seen_beat_at(self, now: float) -> float:
        """The beat that will be heard when a picture drawn at `now` is seen."""
        return self._beat_after(self.video_latency_seconds, now)

    def beats_in(self, seconds: float, now: float) -> float:
        """How many beats will be heard in the `seconds` after `now`."""
        return self._beat_after(seconds, now) - self.beat_at(now) if seconds else 0

    def _beat_after(self, seconds: float, now: float) -> float:
        return self.grid.beat_at(self.seconds_at(now) + seconds * self.playback.speed)


# MERGED timing: How near a press came to the beat.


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

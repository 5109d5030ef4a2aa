"""The beat that the player hears."""

from dataclasses import dataclass

from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.playback import Playback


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

"""What moves on a page: its way in, and whatever keeps time with the music."""

from rhythm_dungeon.ui.jukebox import Jukebox

_ARRIVAL_SECONDS = 0.18
_SILENT_BEATS_A_SECOND = 1.5


class Motion:
    def __init__(self) -> None:
        self.arrival = 0.0
        """From 0 as the page opens, easing to 1."""
        self.beat = 0.0
        self.flashing = True
        self._opened_at: float | None = None

    @property
    def bounce(self) -> float:
        """1 on each beat, and dying away before the next."""
        return max(1 - 2 * (self.beat % 1), 0)

    @property
    def step(self) -> int:
        """Which of a dancer's two frames shows."""
        return int(self.beat % 1 >= 0.5)

    def start_again(self) -> None:
        self.arrival, self._opened_at = 0, None

    def follow(self, jukebox: Jukebox, now: float) -> None:
        if self._opened_at is None:
            self._opened_at = now
        self.arrival = 1 - max(1 - (now - self._opened_at) / _ARRIVAL_SECONDS, 0) ** 2
        self.flashing = jukebox.settings.value.flashing
        if jukebox.speaker.song is None or jukebox.speaker.playback.paused:
            self.beat = now * _SILENT_BEATS_A_SECOND
        else:
            self.beat = max(jukebox.metronome.seen_beat_at(now), 0)


def at_rest() -> Motion:
    motion = Motion()
    motion.arrival, motion.beat = 1, 0.75
    return motion

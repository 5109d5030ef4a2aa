"""What the game needs of a playing song, and the version of it that needs no sound device."""

from typing import Protocol

from rhythm_dungeon.rhythm.clocks import PausableClock
from rhythm_dungeon.rhythm.mixer.messages import Mix


class Playback(Protocol):
    """A looping song. Every `now` is a `time.perf_counter()` reading, and no call blocks."""

    @property
    def paused(self) -> bool:
        """Whether its clock stands still."""

    @property
    def speed(self) -> float:
        """Song seconds to a real one. They are always those of the audio at its true speed."""

    def seconds_at(self, now: float) -> float:
        """The song seconds audible at `now`. Only `seek` can turn them back."""

    def pause(self, now: float) -> None:
        """Stop the music and its clock, and drop scheduled sounds. Others still play."""

    def resume(self, now: float) -> None:
        """Carry on from the very song seconds at which `pause` stopped."""

    def seek(self, seconds: float, now: float) -> None:
        """Jump to those song seconds, paused or not. Before 0 there is silence."""

    def set_speed(self, speed: float, now: float) -> None:
        """Carry on from the same song seconds, paused or not."""

    def mix(self, mix: Mix) -> None:
        """Change how the song is played, but not its clock."""

    def play(
        self, sound: str, at_seconds: float | None = None, *, gain: float = 1.0, pan: float = 0.0
    ) -> None:
        """Start a sound at those song seconds; at once if they are None or already gone.

        `pan` runs from -1 (left) to 1 (right). A name that has no file is silent.
        """

    def close(self) -> None:
        """Give up the sound device."""


class SilentPlayback:
    """Keeps the song's time without playing it."""

    def __init__(self, started_at: float) -> None:
        self._song = PausableClock(started_at)

    @property
    def paused(self) -> bool:
        return self._song.paused

    @property
    def speed(self) -> float:
        return self._song.speed

    def seconds_at(self, now: float) -> float:
        return self._song.seconds_at(now)

    def pause(self, now: float) -> None:
        self._song.pause(now)

    def resume(self, now: float) -> None:
        self._song.resume(now)

    def seek(self, seconds: float, now: float) -> None:
        self._song.seek(seconds, now)

    def set_speed(self, speed: float, now: float) -> None:
        self._song.set_speed(speed, now)

    def mix(self, mix: Mix) -> None:
        """There is nothing to hear."""

    def play(
        self, sound: str, at_seconds: float | None = None, *, gain: float = 1.0, pan: float = 0.0
    ) -> None:
        """There is nothing to play it on."""

    def close(self) -> None:
        """There is no device to give up."""

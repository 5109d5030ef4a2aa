"""What the game needs of a playing song, and the version of it that needs no sound device."""

from typing import Protocol

from rhythm_dungeon.rhythm.clocks import PausableClock


class Playback(Protocol):
    """A looping song. Every `now` is a `time.perf_counter()` reading, and no call blocks."""

    @property
    def notice(self) -> str | None:
        """A sentence for the player when there is no sound. It may appear mid-song."""

    def seconds_at(self, now: float) -> float:
        """The song seconds audible at `now`. They never run backwards, and stand while paused."""

    def pause(self, now: float) -> None:
        """Stop the music and its clock. Sounds still play."""

    def resume(self, now: float) -> None:
        """Carry on from the very song seconds at which `pause` stopped."""

    def play(self, sound: str, at_seconds: float | None = None) -> None:
        """Start a sound at those song seconds; at once if they are None or already gone.

        A name that has no file is silent.
        """

    def close(self) -> None:
        """Give up the sound device."""


class SilentPlayback:
    """Keeps the song's time without playing it."""

    def __init__(self, started_at: float, notice: str | None = None) -> None:
        self.notice = notice
        self._song = PausableClock(started_at)

    def seconds_at(self, now: float) -> float:
        return self._song.seconds_at(now)

    def pause(self, now: float) -> None:
        self._song.pause(now)

    def resume(self, now: float) -> None:
        self._song.resume(now)

    def play(self, sound: str, at_seconds: float | None = None) -> None:
        """There is nothing to play it on."""

    def close(self) -> None:
        """There is no device to give up."""

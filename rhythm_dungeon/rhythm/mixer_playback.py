"""A song played aloud by the mixer, and timed by the samples that the device has taken."""

import math

from rhythm_dungeon.rhythm.child import Link
from rhythm_dungeon.rhythm.clocks import ForwardClock, PausableClock
from rhythm_dungeon.rhythm.mixer.messages import Mix, Pause, Play, Progress, Resume

_STALL_SECONDS = 0.5
_PATIENCE_SECONDS = 2.0
_LONGEST_FRAME_SECONDS = 0.1


class MixerPlayback:
    """Turns `perf_counter` time into stream seconds, and those into song seconds. It starts paused.

    The song's place in the stream is decided here and told to the mixer, so the two agree
    however late a command arrives. Without reports the clocks simply coast, which is all
    that it takes to stay in phase when the sound is lost.
    """

    def __init__(self, mixer: Link, progress: Progress) -> None:
        self.output = progress.output
        self._mixer = mixer
        self._progress = progress
        self._stream = ForwardClock(progress.lead_seconds)
        self._song = PausableClock(origin_seconds=0.0)
        self._song.pause(0.0)
        self._listened_at = -math.inf
        self._unheard_seconds = 0.0

    @property
    def paused(self) -> bool:
        return self._song.paused

    @property
    def speed(self) -> float:
        return self._song.speed

    @property
    def lost(self) -> bool:
        """For good: the mixer has died, or its device has stalled for too long."""
        return not self._mixer.running

    def stalled(self, now: float) -> bool:
        """Whether the device has stopped taking samples. It may yet start again."""
        self._stream_seconds_at(now)
        return self._unheard_seconds > _STALL_SECONDS

    def seconds_at(self, now: float) -> float:
        return self._song.seconds_at(self._stream_seconds_at(now))

    def pause(self, now: float) -> None:
        self._song.pause(self._stream_seconds_at(now))
        self._mixer.send(Pause())

    def resume(self, now: float) -> None:
        if self.paused:
            self._song.resume(self._stream_seconds_at(now))
            self._mixer.send(Resume(self._song.origin_seconds, self.speed))

    def seek(self, seconds: float, now: float) -> None:
        playing = not self.paused
        self.pause(now)
        self._song.seek(seconds, self._stream_seconds_at(now))
        if playing:
            self.resume(now)

    def set_speed(self, speed: float, now: float) -> None:
        self._song.set_speed(speed, self._stream_seconds_at(now))
        if not self.paused:
            self._mixer.send(Resume(self._song.origin_seconds, speed))

    def mix(self, mix: Mix) -> None:
        self._mixer.send(mix)

    def play(
        self, sound: str, at_seconds: float | None = None, *, gain: float = 1.0, pan: float = 0.0
    ) -> None:
        self._mixer.send(Play(sound, at_seconds, gain, pan))

    def close(self) -> None:
        self._mixer.close()

    def _stream_seconds_at(self, now: float) -> float:
        if now > self._listened_at and self._mixer.running:
            self._listen(now)
        return self._stream.seconds_at(now)

    def _listen(self, now: float) -> None:
        report = self._mixer.report
        if isinstance(report, Progress) and report != self._progress:
            self._progress = report
            self._stream.lead_seconds = report.lead_seconds
            self._unheard_seconds = 0.0
        else:
            # A game that was itself stalled has yet to read its reports, so a long wait
            # between two calls says little about the mixer.
            self._unheard_seconds += min(now - self._listened_at, _LONGEST_FRAME_SECONDS)
            if self._unheard_seconds > _PATIENCE_SECONDS:
                self._mixer.close()
        self._listened_at = now

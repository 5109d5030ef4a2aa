"""A playback tells which moment of a looping song is audible, with or without a sound device."""

import math
from typing import Protocol

from rhythm_dungeon.rhythm.child_process import ProcessLink
from rhythm_dungeon.rhythm.mixer.messages import ClockReport, Mix, Pause, Play, Resume

_STALL_SECONDS = 0.5
_TIMEOUT_SECONDS = 2.0
_MAX_FRAME_SECONDS = 0.1


class Playback(Protocol):
    """Plays a looping song. Every `now` is a `time.perf_counter()` reading, and no call blocks."""

    @property
    def paused(self) -> bool:
        """Says whether the song's clock stands still."""

    @property
    def speed(self) -> float:
        """Returns the song seconds in a real second.

        Song seconds measure the audio at true speed.
        """

    def seconds_at(self, now: float) -> float:
        """Returns the song seconds audible at `now`. Only `seek` can turn them back."""

    def pause(self, now: float) -> None:
        """Stops the music and its clock, and drops scheduled sounds. Other sounds still play."""

    def resume(self, now: float) -> None:
        """Carries on from the very song seconds at which `pause` stopped."""

    def seek(self, seconds: float, now: float) -> None:
        """Jumps to those song seconds, paused or not. Before 0 there is silence."""

    def set_speed(self, speed: float, now: float) -> None:
        """Changes the speed, and carries on from the same song seconds, paused or not."""

    def mix(self, mix: Mix) -> None:
        """Changes how the song is played, but not its clock."""

    def play(
        self,
        sound: str,
        at_seconds: float | None = None,
        *,
        gain: float = 1.0,
        pan: float = 0.0,
        semitones: float = 0.0,
        max_seconds: float = math.inf,
    ) -> None:
        """Starts a sound at those song seconds, or at once if they are None or already gone.

        `pan` runs from -1 (left) to 1 (right). `semitones` raises its pitch, and it fades out at
        `max_seconds`. A name that has no file is silent.
        """

    def close(self) -> None:
        """Releases the sound device."""


class _PausableClock:
    """Counts from `origin_seconds` of a source clock, at `speed`, leaving out the pauses."""

    def __init__(self, origin_seconds: float) -> None:
        self.origin_seconds = origin_seconds
        self.speed = 1.0
        self._frozen_seconds: float | None = None

    @property
    def paused(self) -> bool:
        return self._frozen_seconds is not None

    def seconds_at(self, source_seconds: float) -> float:
        if self._frozen_seconds is not None:
            return self._frozen_seconds
        return (source_seconds - self.origin_seconds) * self.speed

    def pause(self, source_seconds: float) -> None:
        self._frozen_seconds = self.seconds_at(source_seconds)

    def resume(self, source_seconds: float) -> None:
        if self._frozen_seconds is not None:
            self.origin_seconds = source_seconds - self._frozen_seconds / self.speed
            self._frozen_seconds = None

    def seek(self, seconds: float, source_seconds: float) -> None:
        self.origin_seconds = source_seconds - seconds / self.speed
        if self.paused:
            self._frozen_seconds = seconds

    def set_speed(self, speed: float, source_seconds: float) -> None:
        seconds = self.seconds_at(source_seconds)
        self.speed = speed
        self.seek(seconds, source_seconds)


class _ForwardClock:
    """Runs `lead_seconds` ahead of its source. When the lead shrinks it waits, never rewinds."""

    def __init__(self, lead_seconds: float) -> None:
        self.lead_seconds = lead_seconds
        self._latest_source_seconds = -math.inf
        self._latest_seconds = -math.inf

    def seconds_at(self, source_seconds: float) -> float:
        if source_seconds > self._latest_source_seconds:
            self._latest_source_seconds = source_seconds
            self._latest_seconds = max(self._latest_seconds, source_seconds + self.lead_seconds)
        # A question about the past, such as a key's time stamp, gets an answer in the past.
        return self._latest_seconds - (self._latest_source_seconds - source_seconds)


class SilentPlayback:
    """Keeps the song's time without playing it."""

    def __init__(self, started_at: float) -> None:
        self._song = _PausableClock(started_at)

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
        """Does nothing, as a silent playback has no mix."""

    def play(
        self,
        sound: str,
        at_seconds: float | None = None,
        *,
        gain: float = 1.0,
        pan: float = 0.0,
        semitones: float = 0.0,
        max_seconds: float = math.inf,
    ) -> None:
        """Does nothing, as a silent playback has no device."""

    def close(self) -> None:
        """Does nothing, as a silent playback has no device to release."""


class MixerPlayback:
    """Plays a song through the mixer, timed by the samples that the device has taken.

    It starts paused. It turns `perf_counter` time into stream seconds, and those into song seconds.
    The song's place in the stream is decided here and told to the mixer, so the two agree however
    late a command arrives. Without reports the clocks simply coast, which keeps them in phase when
    the sound is lost.
    """

    def __init__(self, mixer: ProcessLink, progress: ClockReport) -> None:
        self.output = progress.output
        self._mixer = mixer
        self._progress = progress
        self._stream = _ForwardClock(progress.lead_seconds)
        self._song = _PausableClock(origin_seconds=0.0)
        self._song.pause(0.0)
        self._read_at = -math.inf
        self._seconds_without_report = 0.0

    @property
    def paused(self) -> bool:
        return self._song.paused

    @property
    def speed(self) -> float:
        return self._song.speed

    @property
    def lost(self) -> bool:
        """Says whether the sound has gone for good, as the mixer died or stalled too long."""
        return not self._mixer.running

    def stalled(self, now: float) -> bool:
        """Says whether the device has stopped taking samples. It may yet start again."""
        self._stream_seconds_at(now)
        return self._seconds_without_report > _STALL_SECONDS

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
        self,
        sound: str,
        at_seconds: float | None = None,
        *,
        gain: float = 1.0,
        pan: float = 0.0,
        semitones: float = 0.0,
        max_seconds: float = math.inf,
    ) -> None:
        self._mixer.send(Play(sound, at_seconds, gain, pan, semitones, max_seconds))

    def close(self) -> None:
        self._mixer.close()

    def _stream_seconds_at(self, now: float) -> float:
        if now > self._read_at and self._mixer.running:
            self._read_report(now)
        return self._stream.seconds_at(now)

    def _read_report(self, now: float) -> None:
        report = self._mixer.report
        if isinstance(report, ClockReport) and report != self._progress:
            self._progress = report
            self._stream.lead_seconds = report.lead_seconds
            self._seconds_without_report = 0.0
        else:
            # A game that was itself stalled has yet to read its reports, so a long wait
            # between two calls says little about the mixer.
            self._seconds_without_report += min(now - self._read_at, _MAX_FRAME_SECONDS)
            if self._seconds_without_report > _TIMEOUT_SECONDS:
                self._mixer.close()
        self._read_at = now

"""A song played aloud by the mixer, and timed by the samples that the device has taken."""

import math
import time
from collections.abc import Mapping
from pathlib import Path

from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.clocks import ForwardClock, PausableClock
from rhythm_dungeon.rhythm.mixer.messages import (
    BadFiles,
    Load,
    NoDevice,
    Pause,
    Play,
    Progress,
    Resume,
)
from rhythm_dungeon.rhythm.mixer_process import MixerLink, MixerProcess
from rhythm_dungeon.rhythm.playback import Playback, SilentPlayback
from rhythm_dungeon.rhythm.song import Song

NO_DEVICE = "No sound device was found, so the beat runs on a silent clock."
NO_START = "The sound did not start, so the beat runs on a silent clock."
SOUND_LOST = "The sound stopped, so the beat carries on with a silent clock."

_START_TIMEOUT_SECONDS = 15.0
_PATIENCE_SECONDS = 1.5
_LONGEST_FRAME_SECONDS = 0.1


def open_playback(song: Song, sounds: Mapping[str, Path]) -> Playback:
    """Start `song`, aloud if that is possible. A file that cannot be played is an InputError."""
    # On a sound set-up that it dislikes, PortAudio may abort or hang instead of raising.
    # A mixer that never answers is therefore tried once more without it.
    for try_pyaudio in (True, False):
        mixer = MixerProcess(Load(song, dict(sounds), try_pyaudio))
        report = mixer.first_report(_START_TIMEOUT_SECONDS)
        if isinstance(report, Progress):
            return MixerPlayback(mixer, report)
        mixer.close()
        if isinstance(report, BadFiles):
            raise InputError(*report.problems)
        if isinstance(report, NoDevice):
            return SilentPlayback(time.perf_counter(), NO_DEVICE)
    return SilentPlayback(time.perf_counter(), NO_START)


class MixerPlayback:
    """Turns `perf_counter` time into stream seconds, and those into song seconds.

    The song's place in the stream is decided here and told to the mixer, so the two agree
    however late a command arrives. Without reports the clocks simply coast, which is all
    that it takes to stay in phase when the sound is lost.
    """

    def __init__(self, mixer: MixerLink, progress: Progress) -> None:
        self.output = progress.output
        self._mixer = mixer
        self._progress = progress
        self._stream = ForwardClock(progress.lead_seconds)
        self._song = PausableClock(origin_seconds=0.0)
        self._listened_at = -math.inf
        self._unheard_seconds = 0.0

    @property
    def notice(self) -> str | None:
        return None if self._mixer.running else SOUND_LOST

    def seconds_at(self, now: float) -> float:
        return self._song.seconds_at(self._stream_seconds_at(now))

    def pause(self, now: float) -> None:
        self._song.pause(self._stream_seconds_at(now))
        self._mixer.send(Pause())

    def resume(self, now: float) -> None:
        if self._song.paused:
            self._song.resume(self._stream_seconds_at(now))
            self._mixer.send(Resume(self._song.origin_seconds))

    def play(self, sound: str, at_seconds: float | None = None) -> None:
        self._mixer.send(Play(sound, at_seconds))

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

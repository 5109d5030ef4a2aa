"""The audio output keeps a song playing through changes of song and device, and loss of sound."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.child_process import ChildProcess, ProcessLink
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.mixer.messages import (
    MIXER_MODULE,
    BadFiles,
    ClockReport,
    Devices,
    ListDevices,
    Load,
    LoadProgress,
    Mix,
    NoDevice,
    Pause,
)
from rhythm_dungeon.rhythm.playback import MixerPlayback, Playback, SilentPlayback
from rhythm_dungeon.rhythm.song import Song

_Request = TypeVar("_Request", Load, ListDevices)
StartMixer = Callable[[Load | ListDevices], ProcessLink]

start_mixer: StartMixer = partial(ChildProcess, MIXER_MODULE)

_STARTUP_TIMEOUT_SECONDS = 15.0
_RETRY_SECONDS = 5.0


_LOUDNESS_EXPONENT = 5 / 3
"""With this exponent half the volume is 10 dB down, which is heard as half as loud."""


NO_DEVICE = "No sound device was found"
NO_START = "The sound did not start"
STALLED = "The sound device has stalled"
LOST = "The sound device has gone"

_LEAD_IN_SECONDS = 0.2
"""The mixer works ahead of the ear, and would otherwise miss the start of a song."""


@dataclass(frozen=True)
class MixSettings:
    """Says how the player wants a song played. Volumes run from 0 to 1, as they are heard."""

    master_volume: float = 1.0
    music_volume: float = 1.0
    effects_volume: float = 1.0
    speed: float = 1.0
    """The song plays at this share of its true speed, from 0.5 to 1."""
    clicking: bool = False
    alert: bool = False
    openness: float = 1.0
    """The song is dull and narrow at 0, and as recorded at 1."""


@dataclass(frozen=True)
class _MixOverride:
    """Overrides the mix for a screen that measures or edits timing, and plays at true speed."""

    music_gain: float
    clicks: BeatGrid | None


@dataclass(frozen=True)
class _StartFailed:
    """This answer means that the mixer crashed or hung, both with PyAudio and without it."""


class _MixerStartup(Generic[_Request]):
    """Starts a mixer process and gets an answer from it, however the audio libraries misbehave.

    On a sound set-up that it dislikes, PortAudio may abort or hang instead of raising. A mixer that
    falls silent is therefore tried again without it. If that fails too, both are tried again after
    a rest, for as long as anyone asks.
    """

    def __init__(
        self,
        request: _Request,
        now: float,
        start: StartMixer = start_mixer,
        started: ProcessLink | None = None,
    ) -> None:
        """The first try goes to the mixer `started`, if one has been given the request already."""
        self.request: _Request = request
        self._start = start
        self.mixer: ProcessLink = started or start(request)
        self._report: object = None
        self._heard_at = now

    def answer(self, now: float) -> object:
        """Returns the mixer's newest report, `_StartFailed`, or None. It never blocks."""
        running, report = self.mixer.running, self.mixer.report
        if report != self._report:
            self._report, self._heard_at = report, now
        if isinstance(report, Devices) or (
            running and now < self._heard_at + _STARTUP_TIMEOUT_SECONDS
        ):
            return report
        self.mixer.close()
        if self.request.try_pyaudio and not isinstance(report, BadFiles):
            self._restart(now, try_pyaudio=False)
            return None
        if now > self._heard_at + _RETRY_SECONDS:
            self._restart(now, try_pyaudio=True)
        return report if isinstance(report, BadFiles) else _StartFailed()

    def _restart(self, now: float, try_pyaudio: bool) -> None:
        self.request = replace(self.request, try_pyaudio=try_pyaudio)
        self.mixer = self._start(self.request)
        self._report, self._heard_at = None, now


class DeviceSearch:
    """Asks a mixer for the names of the sound devices."""

    def __init__(self, now: float, start: StartMixer = start_mixer) -> None:
        self._startup = _MixerStartup(ListDevices(), now, start)

    def names(self, now: float) -> tuple[str, ...] | None:
        """Returns the names of the sound devices, or None until they are known."""
        answer = self._startup.answer(now)
        if isinstance(answer, Devices):
            return answer.names
        return () if isinstance(answer, _StartFailed) else None

    def wait(self) -> tuple[str, ...]:
        """Blocks until the names are known, and returns them.

        Use it only before there is a window.
        """
        while (names := self.names(time.perf_counter())) is None:
            time.sleep(0.01)
        return names

    def close(self) -> None:
        self._startup.mixer.close()


def _build_mix(song: Song, mix_settings: MixSettings, override: _MixOverride | None) -> Mix:
    """Builds the mixer's message.

    Clicks follow only the master volume, to be heard by themselves.
    """
    master, music, effects = (
        float(volume**_LOUDNESS_EXPONENT)
        for volume in (
            mix_settings.master_volume,
            mix_settings.music_volume,
            mix_settings.effects_volume,
        )
    )
    return Mix(
        song.grid,
        music_gain=master * music * (override.music_gain if override else 1),
        effects_gain=master * effects,
        click_gain=master,
        clicks=override.clicks if override else song.grid if mix_settings.clicking else None,
        alert=mix_settings.alert and not override,
        openness=1 if override else mix_settings.openness,
        spans=song.spans,
    )


class AudioOutput:
    """Plays songs and sounds. Each song on each device gets a mixer, which takes over when ready.

    No call blocks: `update` does what has become possible, and must be called every frame.
    """

    def __init__(
        self,
        sounds: Mapping[str, Path],
        device: str | None = None,
        start: StartMixer = start_mixer,
    ) -> None:
        self.song: Song | None = None
        self.playback: Playback = SilentPlayback(0)
        """This object is replaced whenever a mixer takes over.

        The first song waits for `resume`.
        """
        self.device = device
        """This is the device that the player wants. None means the system's default."""
        self.heard_on: str | None = None
        """This is the name of the device that played last."""
        self.trouble: str | None = None
        """This says why there is no sound, as the start of a sentence."""
        self.layer_fault: str | None = None
        """This says why the song that played last did so without its alert layer."""
        self.playback.pause(0)
        self._sounds = dict(sounds)
        self._start = start
        self._startup: _MixerStartup[Load] | None = None
        self._standby: tuple[Load, ProcessLink] | None = None
        self._mix_settings = MixSettings()
        self._override: _MixOverride | None = None

    @property
    def next_song(self) -> Song | None:
        """Returns the song that is loading to replace `song`, if there is one."""
        song = self._startup.request.song if self._startup else None
        return None if song is None or _is_same_audio(song, self.song) else song

    @property
    def loaded_share(self) -> float:
        report = self._startup.mixer.report if self._startup else None
        return report.share if isinstance(report, LoadProgress) else 0

    @property
    def busy(self) -> bool:
        return self._startup is not None

    def load(self, song: Song, now: float) -> None:
        """Plays another song from its start once it has loaded, or applies a new grid at once."""
        if self.song is None or not _is_same_audio(song, self.song):
            self._open(song, now)
            return
        seconds = self.playback.seconds_at(now)
        within = first_lap_seconds(self.song.grid, seconds)
        if within != seconds and song.grid != self.song.grid:
            self.playback.seek(within, now)  # Laps of another length would lead elsewhere.
        self.song = song
        self._send_mix()
        if self.next_song:
            self._cancel_startup()

    def preload(self, song: Song | None) -> None:
        """Has a mixer load the song that will come next, so that `load` need not wait for it.

        There is one such mixer at most, and None ends it.
        """
        load = None if song is None or _is_same_audio(song, self.song) else self._load_of(song)
        if self._standby and self._standby[0] != load:
            self._standby[1].close()
            self._standby = None
        if load and not self._standby:
            self._standby = load, self._start(replace(load, standby=True))

    def rewind(self, now: float) -> None:
        """Plays the song from its start again."""
        self.playback.seek(-_LEAD_IN_SECONDS, now)

    def choose_device(self, device: str | None, now: float) -> None:
        self.device = device
        if song := self.next_song or self.song:
            self._open(song, now)

    def set_mix_settings(self, mix_settings: MixSettings) -> None:
        if mix_settings != self._mix_settings:
            self._mix_settings = mix_settings
            self._send_mix()

    def mix(self, music_volume: float | None = None, clicks: BeatGrid | None = None) -> None:
        """Overrides the mix settings for a timing screen, until it is called with no volume."""
        self._override = None if music_volume is None else _MixOverride(music_volume, clicks)
        self._send_mix()

    def update(self, now: float) -> None:
        """Lets a ready mixer take over, and recovers from a lost one.

        If a new song cannot be played, this raises InputError and the old one goes on.
        """
        if self._startup is not None:
            self._poll_startup(self._startup, now)
        if self.song is None:
            return
        self._apply_speed(now)
        if isinstance(self.playback, MixerPlayback):
            self.trouble = STALLED if self.playback.stalled(now) else None
            if self.playback.lost:
                self._go_silent(self.song, LOST, now)
        elif self._startup is None:
            self._open(self.song, now)

    def close(self) -> None:
        self._cancel_startup()
        self.preload(None)
        self.playback.close()

    def _send_mix(self) -> None:
        if self.song is not None:
            self.playback.mix(_build_mix(self.song, self._mix_settings, self._override))

    def _apply_speed(self, now: float) -> None:
        speed = 1 if self._override else self._mix_settings.speed
        if speed != self.playback.speed:
            self.playback.set_speed(speed, now)

    def _open(self, song: Song, now: float) -> None:
        self._cancel_startup()
        load, mixer = self._load_of(song), None
        if self._standby and self._standby[0] == load and self._standby[1].running:
            mixer, self._standby = self._standby[1], None
            mixer.send(Pause())  # Any command has it open the device.
        self._startup = _MixerStartup(load, now, self._start, mixer)

    def _load_of(self, song: Song) -> Load:
        # Later on, a missing device is waited for: nobody wants sudden music from the speakers.
        return Load(song, self._sounds, self.device, or_default=self.heard_on is None)

    def _cancel_startup(self) -> None:
        if self._startup is not None:
            self._startup.mixer.close()
        self._startup = None

    def _poll_startup(self, startup: _MixerStartup[Load], now: float) -> None:
        is_new = self.next_song is not None
        song = self.next_song or self.song or startup.request.song
        match startup.answer(now):
            case ClockReport() as progress:
                self._startup, self.heard_on = None, progress.device
                self.layer_fault = progress.layer_fault
                if progress.device != self.device:
                    self.device = None
                self._take_over(MixerPlayback(startup.mixer, progress), song, now)
            case BadFiles(problems) if is_new:
                self._cancel_startup()
                raise InputError(*problems)
            case BadFiles(problems):
                self._go_silent(song, problems[0], now)
            case NoDevice() if is_new or isinstance(self.playback, MixerPlayback):
                # This also frees a device that only one program at a time can open.
                unopened = f'"{self.device}" cannot be opened'
                self._go_silent(song, unopened if self.device else NO_DEVICE, now)
            case _StartFailed():
                self._go_silent(song, NO_START, now)

    def _go_silent(self, song: Song, trouble: str, now: float) -> None:
        self.trouble = trouble
        if song is not self.song or isinstance(self.playback, MixerPlayback):
            self._take_over(SilentPlayback(now), song, now)

    def _take_over(self, playback: Playback, song: Song, now: float) -> None:
        old = self.playback
        seconds = old.seconds_at(now) if song is self.song else -_LEAD_IN_SECONDS
        self.playback, self.song = playback, song
        self._send_mix()
        playback.pause(now)
        playback.seek(seconds, now)
        self._apply_speed(now)
        if not old.paused:
            playback.resume(now)
        old.close()


def first_lap_seconds(grid: BeatGrid, song_seconds: float) -> float:
    """Returns the place in the audio that a song has reached, however often it has looped."""
    laps = max((song_seconds - grid.repeat_seconds) // grid.lap_seconds, 0)
    return song_seconds - laps * grid.lap_seconds


def _is_same_audio(song: Song, other: Song | None) -> bool:
    return other is not None and (
        (song.path.absolute(), song.gain, song.duration_seconds)
        == (other.path.absolute(), other.gain, other.duration_seconds)
    )

"""The audio output keeps a song playing through changes of song and device, and loss of sound."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.child_process import Child, Link
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.mixer.messages import (
    MIXER,
    BadFiles,
    Devices,
    ListDevices,
    Load,
    Loading,
    Mix,
    NoDevice,
    Progress,
)
from rhythm_dungeon.rhythm.playback import MixerPlayback, Playback, SilentPlayback
from rhythm_dungeon.rhythm.song import Song

# MERGED opening: Gets an answer out of a new mixer, however the audio libraries misbehave.

Request = TypeVar("Request", Load, ListDevices)
StartMixer = Callable[[Load | ListDevices], Link]

start_mixer: StartMixer = partial(Child, MIXER)

_PATIENCE_SECONDS = 15.0
_REST_SECONDS = 5.0


@dataclass(frozen=True)
class NoStart:
    """The mixer crashed or hung, with PyAudio and without."""


class Opening(Generic[Request]):
    """On a sound set-up that it dislikes, PortAudio may abort or hang instead of raising.

    A mixer that falls silent is therefore tried again without it. If that fails too, both are
    tried again after a rest, for as long as anyone asks.
    """

    def __init__(self, request: Request, now: float, start: StartMixer = start_mixer) -> None:
        self.request: Request = request
        self._start = start
        self.mixer: Link = start(request)
        self._report: object = None
        self._heard_at = now

    def answer(self, now: float) -> object:
        """The mixer's newest report, `NoStart`, or None. It never blocks."""
        running, report = self.mixer.running, self.mixer.report
        if report != self._report:
            self._report, self._heard_at = report, now
        if isinstance(report, Devices) or (running and now < self._heard_at + _PATIENCE_SECONDS):
            return report
        self.mixer.close()
        if self.request.try_pyaudio and not isinstance(report, BadFiles):
            self._try(now, try_pyaudio=False)
            return None
        if now > self._heard_at + _REST_SECONDS:
            self._try(now, try_pyaudio=True)
        return report if isinstance(report, BadFiles) else NoStart()

    def _try(self, now: float, try_pyaudio: bool) -> None:
        self.request = replace(self.request, try_pyaudio=try_pyaudio)
        self.mixer = self._start(self.request)
        self._report, self._heard_at = None, now


class DeviceSearch:
    """Asks a mixer for the names of the sound devices."""

    def __init__(self, now: float, start: StartMixer = start_mixer) -> None:
        self._opening = Opening(ListDevices(), now, start)

    def names(self, now: float) -> tuple[str, ...] | None:
        """None until they are known."""
        answer = self._opening.answer(now)
        if isinstance(answer, Devices):
            return answer.names
        return () if isinstance(answer, NoStart) else None

    def wait(self) -> tuple[str, ...]:
        """For use before there is a window."""
        while (names := self.names(time.perf_counter())) is None:
            time.sleep(0.01)
        return names

    def close(self) -> None:
        self._opening.mixer.close()


# MERGED desk: How the player and the screen in view want a song played.

_LOUDNESS_EXPONENT = 5 / 3
"""Half the volume is then 10 dB down, which is heard as half as loud."""


@dataclass(frozen=True)
class MixSettings:
    """Volumes run from 0 to 1, as they are heard."""

    master_volume: float = 1.0
    music_volume: float = 1.0
    effects_volume: float = 1.0
    speed: float = 1.0
    """From 0.5 to 1."""
    clicking: bool = False
    alert: bool = False


@dataclass(frozen=True)
class Study:
    """What a screen that measures or mends timing needs: true speed, and clicks of its own."""

    music_gain: float
    clicks: BeatGrid | None


def mix_of(grid: BeatGrid, mix_settings: MixSettings, study: Study | None) -> Mix:
    """Clicks follow the master volume alone, so that they can be heard with all else off."""
    master, music, effects = (
        float(volume**_LOUDNESS_EXPONENT)
        for volume in (
            mix_settings.master_volume,
            mix_settings.music_volume,
            mix_settings.effects_volume,
        )
    )
    return Mix(
        grid,
        music_gain=master * music * (study.music_gain if study else 1),
        effects_gain=master * effects,
        click_gain=master,
        clicks=study.clicks if study else grid if mix_settings.clicking else None,
        alert=mix_settings.alert and not study,
    )


# MERGED speaker: Keeps a song playing, through changes of song and of device and through the loss of the sound.  # noqa: E501

NO_DEVICE = "No sound device was found"
NO_START = "The sound did not start"
STALLED = "The sound device has stalled"
LOST = "The sound device has gone"

_LEAD_IN_SECONDS = 0.2
"""The mixer works ahead of the ear, and would otherwise miss the start of a song."""


class AudioOutput:
    """Each song on each device gets a mixer of its own, which takes over once it is ready.

    No call blocks: `update` does what has become possible, and wants calling every frame.
    """

    def __init__(
        self,
        sounds: Mapping[str, Path],
        device: str | None = None,
        start: StartMixer = start_mixer,
    ) -> None:
        self.song: Song | None = None
        self.playback: Playback = SilentPlayback(0)
        """Another object after each takeover. The first song waits, paused, for `resume`."""
        self.device = device
        """The one that is wanted. None is the system's default."""
        self.heard_on: str | None = None
        """The name of the device that played last."""
        self.trouble: str | None = None
        """Why there is no sound, as the start of a sentence."""
        self.layer_fault: str | None = None
        """Why the song that played last did so without its layer."""
        self.playback.pause(0)
        self._sounds = dict(sounds)
        self._start = start
        self._opening: Opening[Load] | None = None
        self._mix_settings = MixSettings()
        self._study: Study | None = None

    @property
    def next_song(self) -> Song | None:
        """One that is loading, to replace `song`."""
        song = self._opening.request.song if self._opening else None
        return None if song is None or _same_sound(song, self.song) else song

    @property
    def loaded_share(self) -> float:
        report = self._opening.mixer.report if self._opening else None
        return report.share if isinstance(report, Loading) else 0

    @property
    def busy(self) -> bool:
        return self._opening is not None

    def load(self, song: Song, now: float) -> None:
        """Another song plays from its start, once it is loaded. A new grid is in force at once."""
        if self.song is None or not _same_sound(song, self.song):
            self._open(song, now)
            return
        seconds = self.playback.seconds_at(now)
        if (within := first_lap_seconds(self.song.grid, seconds)) != seconds:
            self.playback.seek(within, now)  # Laps of another length would lead elsewhere.
        self.song = song
        self._send_mix()
        if self.next_song:
            self._stop_opening()

    def choose_device(self, device: str | None, now: float) -> None:
        self.device = device
        if song := self.next_song or self.song:
            self._open(song, now)

    def set_mix_settings(self, mix_settings: MixSettings) -> None:
        if mix_settings != self._mix_settings:
            self._mix_settings = mix_settings
            self._send_mix()

    def mix(self, music_volume: float | None = None, clicks: BeatGrid | None = None) -> None:
        """Overrules the desk with a `Study` of the song, until it is called with no volume."""
        self._study = None if music_volume is None else Study(music_volume, clicks)
        self._send_mix()

    def update(self, now: float) -> None:
        """Raises InputError if a new song cannot be played. The old one then goes on."""
        if self._opening is not None:
            self._follow(self._opening, now)
        if self.song is None:
            return
        self._keep_speed(now)
        if isinstance(self.playback, MixerPlayback):
            self.trouble = STALLED if self.playback.stalled(now) else None
            if self.playback.lost:
                self._go_silent(self.song, LOST, now)
        elif self._opening is None:
            self._open(self.song, now)

    def close(self) -> None:
        self._stop_opening()
        self.playback.close()

    def _send_mix(self) -> None:
        if self.song is not None:
            self.playback.mix(mix_of(self.song.grid, self._mix_settings, self._study))

    def _keep_speed(self, now: float) -> None:
        speed = 1 if self._study else self._mix_settings.speed
        if speed != self.playback.speed:
            self.playback.set_speed(speed, now)

    def _open(self, song: Song, now: float) -> None:
        self._stop_opening()
        # Later on, a missing device is waited for: nobody wants sudden music from the speakers.
        load = Load(song, self._sounds, self.device, or_default=self.heard_on is None)
        self._opening = Opening(load, now, self._start)

    def _stop_opening(self) -> None:
        if self._opening is not None:
            self._opening.mixer.close()
        self._opening = None

    def _follow(self, opening: Opening[Load], now: float) -> None:
        is_new = self.next_song is not None
        song = self.next_song or self.song or opening.request.song
        match opening.answer(now):
            case Progress() as progress:
                self._opening, self.heard_on = None, progress.device
                self.layer_fault = progress.layer_fault
                if progress.device != self.device:
                    self.device = None
                self._take_over(MixerPlayback(opening.mixer, progress), song, now)
            case BadFiles(problems) if is_new:
                self._stop_opening()
                raise InputError(*problems)
            case BadFiles(problems):
                self._go_silent(song, problems[0], now)
            case NoDevice() if is_new or isinstance(self.playback, MixerPlayback):
                # This also frees a device that only one program at a time can open.
                unopened = f'"{self.device}" cannot be opened'
                self._go_silent(song, unopened if self.device else NO_DEVICE, now)
            case NoStart():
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
        self._keep_speed(now)
        if not old.paused:
            playback.resume(now)
        old.close()


def first_lap_seconds(grid: BeatGrid, song_seconds: float) -> float:
    """Where in the audio the song is, however often it has looped."""
    laps = max((song_seconds - grid.loop_start_seconds) // grid.loop_seconds, 0)
    return song_seconds - laps * grid.loop_seconds


def _same_sound(song: Song, other: Song | None) -> bool:
    return other is not None and (
        (song.path.absolute(), song.gain, song.duration_seconds)
        == (other.path.absolute(), other.gain, other.duration_seconds)
    )

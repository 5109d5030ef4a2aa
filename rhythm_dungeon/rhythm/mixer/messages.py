"""These are the messages that the game and the mixer process send each other."""

import math
from dataclasses import dataclass
from pathlib import Path

from rhythm_dungeon.rhythm.arrangement import Span
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.song import Song

MIXER_MODULE = "rhythm_dungeon.rhythm.mixer"
DEFAULT_DEVICE = "default"


@dataclass(frozen=True)
class Load:
    """The game sends this first, to have a song and the sounds loaded. The mixer starts paused."""

    song: Song
    sounds: dict[str, Path]
    device: str | None = None
    """The mixer plays on this device. None means the system's default."""
    or_default: bool = False
    """This says whether the default will do if `device` cannot be opened."""
    try_pyaudio: bool = True
    standby: bool = False
    """A mixer on standby loads its song, but opens no device until it is sent its first command."""


@dataclass(frozen=True)
class ListDevices:
    """The game sends this first, instead of `Load`, to ask only for `Devices`."""

    try_pyaudio: bool = True


@dataclass(frozen=True, order=True)
class Play:
    """Tells the mixer to play a sound effect."""

    sound: str
    at_seconds: float | None
    """The sound starts at these song seconds, or at once for None."""
    gain: float = 1.0
    pan: float = 0.0
    """The pan runs from -1 (left) to 1 (right)."""
    semitones: float = 0.0
    """The sound is played this much higher, and so faster."""
    max_seconds: float = math.inf
    """The sound has faded out after this long."""


@dataclass(frozen=True)
class Pause:
    """Tells the mixer to fade out and drop scheduled sounds, as the song may resume anywhere."""


@dataclass(frozen=True)
class Resume:
    """Tells the mixer to play the music, and where the song lies along the stream."""

    origin_seconds: float
    """The song would have begun here in the stream, had it never paused or changed speed."""
    speed: float = 1.0
    """This many song seconds pass in a second of the stream."""


@dataclass(frozen=True)
class Mix:
    """Tells the mixer the song's grid, the volumes, and whether clicks and the alert layer play."""

    grid: BeatGrid
    """The grid says where the song loops."""
    music_gain: float = 1.0
    effects_gain: float = 1.0
    click_gain: float = 1.0
    clicks: BeatGrid | None = None
    """A click sounds on each of these beats."""
    alert: bool = False
    """This says whether the song's alert layer plays too. A change begins on the next beat."""
    openness: float = 1.0
    """The song is dull and narrow at 0, and as recorded at 1. A change begins on the next beat."""
    spans: tuple[Span, ...] = ()
    """An arranged song takes each beat of the grid from one of these stretches of the audio."""


MixerCommand = Play | Pause | Resume | Mix


@dataclass(frozen=True)
class LoadProgress:
    """Reports the share of a song that has loaded, from 0 to 1."""

    share: float


@dataclass(frozen=True)
class ClockReport:
    """Reports the device's clock, many times a second. It stops changing if the device stalls."""

    output: str
    device: str
    stream_frames: int
    lead_seconds: float
    """Adding this to a `perf_counter` time gives the stream seconds that are audible then."""
    layer_fault: str | None = None
    """This says why the song plays without its alert layer."""


@dataclass(frozen=True)
class BadFiles:
    """Reports why a song or a sound could not be loaded."""

    problems: tuple[str, ...]


@dataclass(frozen=True)
class NoDevice:
    """Reports that no output could be opened. The mixer keeps trying."""

    attempt: int


@dataclass(frozen=True)
class Devices:
    """Reports the names of the sound devices."""

    names: tuple[str, ...]


MixerReport = LoadProgress | ClockReport | BadFiles | NoDevice | Devices

"""All that the game and the mixer say to each other."""

from dataclasses import dataclass
from pathlib import Path

from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.song import Song

MIXER = "rhythm_dungeon.rhythm.mixer"
DEFAULT_DEVICE = "default"


@dataclass(frozen=True)
class Load:
    """The game's first message. The mixer starts paused."""

    song: Song
    sounds: dict[str, Path]
    device: str | None = None
    """None is the system's default."""
    or_default: bool = False
    """Whether the default will do if `device` cannot be opened."""
    try_pyaudio: bool = True


@dataclass(frozen=True)
class ListDevices:
    """A first message that asks only for `Devices`."""

    try_pyaudio: bool = True


@dataclass(frozen=True, order=True)
class Play:
    sound: str
    at_seconds: float | None
    """Of the song; None is at once."""
    gain: float = 1.0
    pan: float = 0.0
    """From -1 (left) to 1 (right)."""


@dataclass(frozen=True)
class Pause:
    """Fade the music out, and drop the sounds that wait for it: it may resume anywhere."""


@dataclass(frozen=True)
class Resume:
    origin_seconds: float
    """Where in the stream the song would have begun, had it never paused or changed speed."""
    speed: float = 1.0
    """Song seconds to a second of the stream."""


@dataclass(frozen=True)
class Mix:
    """How the song is played."""

    grid: BeatGrid
    """It says where the song loops."""
    music_gain: float = 1.0
    effects_gain: float = 1.0
    click_gain: float = 1.0
    clicks: BeatGrid | None = None
    """A click sounds on each of these beats."""
    alert: bool = False
    """Whether the song's layer plays too. A change begins on the next beat."""


Command = Play | Pause | Resume | Mix


@dataclass(frozen=True)
class Loading:
    share: float


@dataclass(frozen=True)
class Progress:
    """Sent again and again. It stops changing when the device stops taking samples."""

    output: str
    device: str
    stream_frames: int
    lead_seconds: float
    """Add it to a `perf_counter` time to get the stream seconds that are audible then."""
    layer_fault: str | None = None
    """Why the song plays without its layer."""


@dataclass(frozen=True)
class BadFiles:
    problems: tuple[str, ...]


@dataclass(frozen=True)
class NoDevice:
    """No output could be opened. The mixer keeps trying."""

    attempt: int


@dataclass(frozen=True)
class Devices:
    names: tuple[str, ...]


Report = Loading | Progress | BadFiles | NoDevice | Devices

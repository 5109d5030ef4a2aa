"""All that the game and the mixer say to each other."""

import pickle
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from rhythm_dungeon.rhythm.song import Song


@dataclass(frozen=True)
class Load:
    """The game's first message. The song starts with the stream."""

    song: Song
    sounds: dict[str, Path]
    try_pyaudio: bool


@dataclass(frozen=True)
class Play:
    sound: str
    at_seconds: float | None
    """Of the song; None is at once."""


@dataclass(frozen=True)
class Pause:
    """Fade the music out, and hold back the sounds that wait for it."""


@dataclass(frozen=True)
class Resume:
    origin_seconds: float
    """Where in the stream the song would have begun, had it never paused."""


Command = Play | Pause | Resume


@dataclass(frozen=True)
class Progress:
    """Sent again and again. It stops changing when the device stops taking samples."""

    output: str
    stream_frames: int
    lead_seconds: float
    """Add it to a `perf_counter` time to get the stream seconds that are audible then."""


@dataclass(frozen=True)
class BadFiles:
    problems: tuple[str, ...]


@dataclass(frozen=True)
class NoDevice:
    """No output could be opened."""


Report = Progress | BadFiles | NoDevice


def write_message(pipe: IO[bytes], message: Load | Command | Report) -> None:
    # Pickle is safe here: both ends of the pipe are this program.
    pipe.write(pickle.dumps(message))
    pipe.flush()


def read_messages(pipe: IO[bytes]) -> Iterator[Any]:
    """Each message in turn, until the other end goes away, even in mid-sentence."""
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            yield pickle.load(pipe)

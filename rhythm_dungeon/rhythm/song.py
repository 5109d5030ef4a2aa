"""A song is a file with a beat grid, and perhaps an alert layer, `NAME.alert.ogg`."""

import os
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize

import numpy as np
import numpy.typing as npt

from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.decoding import SUFFIXES, Audio
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.progress import OnProgress

# MERGED siblings: Finds the files beside a song that are named after it, in any case, on every system.  # noqa: E501


class Siblings:
    """The names in one folder, which is listed once."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._names: defaultdict[str, list[str]] = defaultdict(list)
        with suppress(OSError, ValueError):
            for name in sorted(os.listdir(folder)):  # noqa: PTH208 - only names are wanted
                self._names[_folded(name)].append(name)

    def path(self, stem: str, ending: str) -> Path:
        """The file of that name as the folder spells it, or else the name as it is given.

        Where `a.ogg` and `A.ogg` are two songs, each keeps to the files that start as it does.
        """
        spellings = self._names[_folded(stem + ending)]
        own = [name for name in spellings if name.startswith(stem)]
        free = [name for name in spellings if not self._is_song(name[: -len(ending)])]
        if stem + ending in own or not (own or free):
            return self._folder / (stem + ending)
        return self._folder / (own or free)[0]

    def audio(self, stem: str, mark: str = "", first_suffix: str = "") -> Iterator[Path]:
        """The audio files called `stem` and then `mark`, in every format."""
        suffixes = dict.fromkeys(filter(None, (first_suffix.lower(), *SUFFIXES)))
        paths = (self.path(stem, mark + suffix) for suffix in suffixes)
        if not mark:  # A song is not another song's file.
            names = (name for end in suffixes for name in self._names[_folded(stem + end)])
            ordered = sorted(names, key=lambda name: not name.startswith(stem))
            paths = (self._folder / name for name in ordered)
        # Unlike Path.is_file, this takes a name that has grown too long for a missing file.
        return filter(os.path.isfile, paths)

    def _is_song(self, stem: str) -> bool:
        """Whether a song has exactly this name, with or without its suffix."""
        ends = ("",) if stem.lower().endswith(SUFFIXES) else SUFFIXES
        return any(
            name.startswith(stem) for end in ends for name in self._names[_folded(stem + end)]
        )


def _folded(name: str) -> str:
    return normalize("NFC", name).casefold()


# MERGED song: A piece of music to play to.

UNSURE_BELOW = 0.5
"""The confidence under which a player should be asked to check the beat by ear."""


@dataclass(frozen=True)
class Song:
    path: Path
    grid: BeatGrid
    gain: float = 1.0
    """Multiplies the samples, to make the song as loud as the built-in music."""
    confidence: float = 1.0
    """From 0 to 1: how sure the tracker is of the grid. A beat file is taken at its word."""
    beat_file: Path | None = None
    """Where the grid came from; None if from the tracker."""
    duration_seconds: float = 0.0
    """Of the whole audio, which may go on after the loop closes."""
    layer: Path | None = None
    """More music, to go with it while enemies are alert."""


# MERGED layer_files: `NAME.alert.ogg`: more music, which joins the song `NAME` while enemies are alert.  # noqa: E501

_MARK = ".alert"
_SLACK_SECONDS = 0.1
"""Encoders pad the end of a file, each by an amount of its own."""


def find_layer(song: Path) -> Path | None:
    """In any format, but in the song's own if there are several."""
    return next(Siblings(song.parent).audio(song.stem, _MARK, song.suffix), None)


def song_of(layer: Path) -> Path | None:
    """None if it is no song's layer: `red.alert.mp3` alone is a song like any other."""
    name = Path(layer.stem)
    if name.suffix.lower() != _MARK:
        return None
    return next(Siblings(layer.parent).audio(name.stem, first_suffix=layer.suffix), None)


def check_fit(path: Path, layer: Audio, song: Audio) -> None:
    """Raises InputError unless the layer from `path` can be played in step with the song."""
    if layer.rate != song.rate:
        raise InputError(
            f"{path}: an alert layer needs its song's sample rate of {song.rate} Hz, "
            f"and this has {layer.rate} Hz"
        )
    if abs(layer.duration_seconds - song.duration_seconds) > _SLACK_SECONDS:
        raise InputError(
            f"{path}: an alert layer must be as long as its song, {song.duration_seconds:.1f} s, "
            f"and this lasts {layer.duration_seconds:.1f} s"
        )


# MERGED outline: A waveform, thinned out for drawing.

_STEP_SECONDS = 0.002
_STEPS_A_BLOCK = 4096


@dataclass(frozen=True, eq=False)
class Outline:
    peaks: npt.NDArray[np.float32]
    """The largest sample of each step, from 0 to 1, where 1 is the largest in the song."""
    step_seconds: float
    duration_seconds: float

    def columns(
        self, start_seconds: float, end_seconds: float, count: int
    ) -> npt.NDArray[np.float32]:
        """The peak of each of `count` equal slices of that span; 0 outside the audio."""
        edges = np.floor(np.linspace(start_seconds, end_seconds, count + 1) / self.step_seconds)
        inside = (edges[:-1] < len(self.peaks)) & ((edges[:-1] >= 0) | (edges[1:] > 0))
        starts = edges[:-1][inside].clip(0).astype(np.intp)
        columns = np.zeros(count, np.float32)
        if len(starts):
            end = max(int(edges[-1]), starts[-1] + 1)
            columns[inside] = np.maximum.reduceat(self.peaks[:end], starts)
        return columns


def outline_of(audio: Audio, on_progress: OnProgress | None = None) -> Outline:
    step_frames = max(1, round(_STEP_SECONDS * audio.rate))
    peaks = np.concatenate(
        [
            np.maximum.reduceat(np.abs(block).ravel(), np.arange(0, block.size, 2 * step_frames))
            for block in audio.blocks(step_frames * _STEPS_A_BLOCK, on_progress)
        ]
    )
    return Outline(peaks / (peaks.max() or 1), step_frames / audio.rate, audio.duration_seconds)

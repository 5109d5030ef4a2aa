"""A song is a file with a beat grid, and perhaps an alert layer, `NAME.alert.ogg`."""

import os
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self
from unicodedata import normalize

import numpy as np
import numpy.typing as npt

from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.arrangement import Arrangement, Span
from rhythm_dungeon.rhythm.decoding import SUFFIXES, Audio
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.progress import OnProgress

UNSURE_BELOW = 0.5
"""Below this confidence, a player should be asked to check the beat by ear."""


_LAYER_SUFFIX = ".alert"
_SLACK_SECONDS = 0.1
"""A layer's length may differ by this much, as each encoder pads a file by its own amount."""


_WAVEFORM_STEP_SECONDS = 0.002
_STEPS_PER_BLOCK = 4096


@dataclass(frozen=True)
class Song:
    """Describes a piece of music to play to: its file, its beat grid and its volume."""

    path: Path
    grid: BeatGrid
    gain: float = 1.0
    """The samples are multiplied by this, to make the song as loud as the built-in music."""
    confidence: float = 1.0
    """This says how sure the tracker is of the grid, from 0 to 1. A beat file is fully trusted."""
    beat_file: Path | None = None
    """The grid came from this beat file or chart, or from the tracker if this is None."""
    duration_seconds: float = 0.0
    """This is the length of the whole audio, which may go on after the loop closes."""
    layer: Path | None = None
    """This file holds the alert layer, which joins the song while enemies are alert."""
    arrangement: Arrangement | None = None
    """If the song is arranged, `grid` is the arrangement's, and `source_grid` is the audio's."""
    source_grid: BeatGrid | None = None
    spans: tuple[Span, ...] = ()
    """An arranged song takes each of its beats from one of these stretches of the audio."""

    def arranged(self, arrangement: Arrangement | None) -> Self:
        """Returns the song in that arrangement or, for None, as it was recorded."""
        if arrangement == self.arrangement:
            return self
        source = self.source_grid or self.grid
        if arrangement is None:
            return replace(self, grid=source, arrangement=None, source_grid=None, spans=())
        grid, spans = arrangement.grid(source), arrangement.spans(source)
        return replace(self, grid=grid, arrangement=arrangement, source_grid=source, spans=spans)

    def in_whole_bars(self) -> Self:
        """Returns the song as a level plays it, or the song itself if it loops on a bar line.

        Where the meter is not known, the loop may close in the middle of a bar. Each later lap
        would then put the rhythms of enemies and traps off its downbeats.
        """
        if self.grid.loop_beats % self.grid.bar_beats:
            grid = self.grid.in_bars(self.grid.bar_beats)
            if grid.loop_beats < self.grid.loop_beats:  # A very short clip has no beat to spare.
                return replace(self, grid=grid)
        return self


@dataclass(frozen=True, eq=False)
class SongWaveform:
    """Holds a song's waveform, thinned out for drawing."""

    peaks: npt.NDArray[np.float32]
    """This is the largest sample of each step, from 0 to 1, where 1 is the largest in the song."""
    step_seconds: float
    duration_seconds: float

    def columns(
        self, start_seconds: float, end_seconds: float, count: int
    ) -> npt.NDArray[np.float32]:
        """Returns the peak of each of `count` equal slices of a span, and 0 outside the audio."""
        edges = np.floor(np.linspace(start_seconds, end_seconds, count + 1) / self.step_seconds)
        inside = (edges[:-1] < len(self.peaks)) & ((edges[:-1] >= 0) | (edges[1:] > 0))
        starts = edges[:-1][inside].clip(0).astype(np.intp)
        columns = np.zeros(count, np.float32)
        if len(starts):
            end = max(int(edges[-1]), starts[-1] + 1)
            columns[inside] = np.maximum.reduceat(self.peaks[:end], starts)
        return columns


class SiblingFiles:
    """Finds the files beside a song that are named after it, in any case.

    It lists a folder once.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._names: defaultdict[str, list[str]] = defaultdict(list)
        with suppress(OSError, ValueError):
            for name in sorted(os.listdir(folder)):  # noqa: PTH208 - only names are wanted
                self._names[fold_case(name)].append(name)

    def path(self, stem: str, ending: str) -> Path:
        """Returns the file of that name as the folder spells it, or else the name as it is given.

        Where `a.ogg` and `A.ogg` are two songs, each keeps to the files that start as it does.
        """
        spellings = self._names[fold_case(stem + ending)]
        own = [name for name in spellings if name.startswith(stem)]
        free = [name for name in spellings if not self._is_song(name[: -len(ending)])]
        if stem + ending in own or not (own or free):
            return self._folder / (stem + ending)
        return self._folder / (own or free)[0]

    def has(self, name: str) -> bool:
        return bool(self._names[fold_case(name)])

    def ending_in(self, suffix: str) -> list[Path]:
        """Returns every file with that lower-case suffix in any case, in the order of its name."""
        found = (names for folded, names in self._names.items() if folded.endswith(suffix))
        return [self._folder / name for names in found for name in names]

    def audio(self, stem: str, mark: str = "", first_suffix: str = "") -> Iterator[Path]:
        """Yields the audio files called `stem` and then `mark`, in every format."""
        suffixes = dict.fromkeys(filter(None, (first_suffix.lower(), *SUFFIXES)))
        paths = (self.path(stem, mark + suffix) for suffix in suffixes)
        if not mark:  # A song is not another song's file.
            names = (name for end in suffixes for name in self._names[fold_case(stem + end)])
            ordered = sorted(names, key=lambda name: not name.startswith(stem))
            paths = (self._folder / name for name in ordered)
        # Unlike Path.is_file, this takes a name that has grown too long for a missing file.
        return filter(os.path.isfile, paths)

    def _is_song(self, stem: str) -> bool:
        """Says whether a song has exactly this name, with or without its suffix."""
        ends = ("",) if stem.lower().endswith(SUFFIXES) else SUFFIXES
        return any(
            name.startswith(stem) for end in ends for name in self._names[fold_case(stem + end)]
        )


def fold_case(name: str) -> str:
    return normalize("NFC", name).casefold()


def find_layer(song: Path) -> Path | None:
    """Returns a song's alert layer in any format, preferring the song's own, or None."""
    return next(SiblingFiles(song.parent).audio(song.stem, _LAYER_SUFFIX, song.suffix), None)


def song_of(layer: Path) -> Path | None:
    """Returns the song that a layer belongs to, or None. `red.alert.mp3` alone is just a song."""
    name = Path(layer.stem)
    if name.suffix.lower() != _LAYER_SUFFIX:
        return None
    return next(SiblingFiles(layer.parent).audio(name.stem, first_suffix=layer.suffix), None)


def check_layer_fits(path: Path, layer: Audio, song: Audio) -> None:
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


def measure_waveform(audio: Audio, on_progress: OnProgress | None = None) -> SongWaveform:
    step_frames = max(1, round(_WAVEFORM_STEP_SECONDS * audio.rate))
    peaks = np.concatenate(
        [
            np.maximum.reduceat(np.abs(block).ravel(), np.arange(0, block.size, 2 * step_frames))
            for block in audio.blocks(step_frames * _STEPS_PER_BLOCK, on_progress)
        ]
    )
    return SongWaveform(
        peaks / (peaks.max() or 1), step_frames / audio.rate, audio.duration_seconds
    )

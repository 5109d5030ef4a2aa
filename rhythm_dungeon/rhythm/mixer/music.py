"""The mixer loops a song and its alert layer, and can slow them without lowering their pitch."""

import math
from collections.abc import Iterator
from itertools import count
from typing import Self

import numpy as np
import numpy.typing as npt

from rhythm_dungeon.rhythm.decoding import Audio, Samples
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.mixer.dsp import Fader

_SEAM_SECONDS = 0.005


_SLICES_PER_BEAT = 4
_TURN_SECONDS = 0.012
"""A cross-fade of this length rounds off each change of direction in a slowed slice."""
_MARGIN_SECONDS = 0.015
"""A slowed slice turns back this long before the next, whose attack may be a little early."""


_FADE_SECONDS = 0.01
_LAYER_IN_SECONDS = 0.4
_LAYER_OUT_SECONDS = 2.0


class Loop:
    """Repeats a song's samples without end, from the grid's first beat to its last."""

    def __init__(self, audio: Audio, grid: BeatGrid, gain: float = 1.0) -> None:
        self.rate = audio.rate
        self.grid = grid
        self._audio = audio
        self._gain = gain
        self._start_frame = round(grid.loop_start_seconds * audio.rate)
        # Left fractional, and rounded afresh for each lap, so that no error adds up.
        self._lap_frames = grid.loop_seconds * audio.rate
        self._overhang = self._overhang_of(grid)

    def on(self, grid: BeatGrid) -> Self:
        """Returns the same audio, looped on another grid."""
        return type(self)(self._audio, grid, self._gain)

    def read(self, first_frame: int, frames: int) -> Samples:
        """Returns a copy of that stretch of the unrolled song, which is silent before frame 0."""
        return self.take(np.arange(first_frame, first_frame + frames))

    def take(self, unrolled: npt.NDArray[np.int64]) -> Samples:
        """Returns any frames of the unrolled song, in any order."""
        laps = np.maximum(np.floor((unrolled - self._start_frame + 0.5) / self._lap_frames), 0)
        positions = unrolled - np.ceil(laps * self._lap_frames - 0.5).astype(np.int64)
        # A lap that is rounded up may end just past the audio, and then holds its last frame.
        block = self._from_audio(positions)

        into_lap = positions - self._start_frame
        seam = (laps > 0) & (into_lap < len(self._overhang))
        if seam.any():
            overhang_gain = 1 - into_lap[seam, np.newaxis] / len(self._overhang)
            block[seam] += overhang_gain * (self._overhang[into_lap[seam]] - block[seam])
        block[unrolled < 0] = 0
        block *= self._gain
        return block

    def _overhang_of(self, grid: BeatGrid) -> Samples:
        """Returns what follows the loop's end. It fades into the next lap, to hide the seam."""
        end_frame = round(grid.loop_end_seconds * self.rate)
        overhang = self._from_audio(end_frame + np.arange(round(_SEAM_SECONDS * self.rate)))
        if end_frame < len(self._audio.samples):
            return overhang
        # Nothing follows, so the last frame is held, unless the song was made to loop: then the
        # step across its seam is no greater than others in its first beat.
        first_beat = self._audio.samples[self._start_frame : round(grid.times[1] * self.rate)]
        seam_step = np.abs(first_beat[0] - overhang[0]).max()
        return overhang[:0] if seam_step <= np.abs(np.diff(first_beat, axis=0)).max() else overhang

    def _from_audio(self, positions: npt.NDArray[np.int64]) -> Samples:
        taken = self._audio.samples.take(positions, axis=0, mode="clip")
        return taken.astype(np.float32, copy=False)


def read_slowed(loop: Loop, speed: float, first_frame: int, frames: int) -> Samples:
    """Returns frames of the slowed song, at its true pitch and with every beat on the slowed grid.

    Each quarter of a beat starts on time and plays at its true speed. Just before its end it runs
    backwards and then forwards again, for as long as there is to fill. So an attack is heard once
    and as it was, and the rest keeps its spectrum. There is no state, so any stretch can be read at
    any time.
    """
    if speed == 1:
        return loop.read(first_frame, frames)
    bounds = np.array(list(_slice_bounds(loop.grid, speed / loop.rate, first_frame, frames)))
    sources = np.rint(bounds * loop.rate).astype(np.int64)
    starts = np.rint(bounds * loop.rate / speed).astype(np.int64)
    played = np.arange(first_frame, first_frame + frames)
    slices = np.searchsorted(starts, played, side="right") - 1

    source, into = sources[slices], played - starts[slices]
    length = np.diff(sources)[slices]
    to_fill = np.diff(starts)[slices] - length
    margin = np.clip(length // 4, 1, round(_MARGIN_SECONDS * loop.rate))
    turn, turn_frames = length - margin, margin * _TURN_SECONDS / _MARGIN_SECONDS
    turned_back, turned_again = (
        np.clip((into - at) / turn_frames + 0.5, 0, 1).astype(np.float32)[:, np.newaxis]
        for at in (turn, turn + to_fill / 2)
    )
    block: Samples = (
        loop.take(source + into) * (1 - turned_back)
        + loop.take(source + 2 * turn - into) * (turned_back - turned_again)
        + loop.take(source + into - to_fill) * turned_again
    )
    return block


def _slice_bounds(
    grid: BeatGrid, frame_seconds: float, first_frame: int, frames: int
) -> Iterator[float]:
    """Yields the slices' edges in song seconds, with a slice to spare at each end for rounding."""
    first, last = (
        math.floor(_SLICES_PER_BEAT * grid.beat_at(frame * frame_seconds))
        for frame in (first_frame, first_frame + frames)
    )
    return (grid.seconds_at(index / _SLICES_PER_BEAT) for index in range(first - 1, last + 3))


class MusicTrack:
    """Lays a song and its alert layer along the stream, whose frames it counts.

    It starts paused.
    """

    def __init__(self, song: Loop, layer: Loop | None = None) -> None:
        self.rate = song.rate
        self.paused = True
        self._song, self._layer = song, layer
        self._layer_fader = Fader(0)
        self._fade_frames = round(_FADE_SECONDS * song.rate)
        self._origin_frame = 0  # where the song's frame 0 lies
        self._resumed_frame = 0
        self._speed = 1.0

    @property
    def grid(self) -> BeatGrid:
        return self._song.grid

    def resume(self, frame: int, origin_seconds: float, speed: float) -> None:
        self._origin_frame, self._speed = round(origin_seconds * self.rate), speed
        self._resumed_frame, self.paused = frame, False
        self._layer_fader.set(self._layer_fader.target)

    def loop_on(self, grid: BeatGrid, frame: int) -> None:
        self._song = self._song.on(grid)
        self._layer = self._layer.on(grid) if self._layer else None
        self._resumed_frame = frame

    def fade_layer(self, wanted: bool, frame: int) -> None:
        """Fades the alert layer in or out, starting on the next beat."""
        frames = round((_LAYER_IN_SECONDS if wanted else _LAYER_OUT_SECONDS) * self.rate)
        _, beat_frame = next(self.beat_frames(self.grid, frame))
        self._layer_fader.glide(wanted, frame, beat_frame, frames)

    def frame_at(self, song_seconds: float) -> int:
        return self._origin_frame + round(song_seconds * self.rate / self._speed)

    def beat_frames(self, grid: BeatGrid, first_frame: int) -> Iterator[tuple[int, int]]:
        """Yields a grid's beats with their stream frames, from `first_frame` on, without end."""
        first_frame = max(first_frame, self._origin_frame)
        seconds = (first_frame - self._origin_frame) * self._speed / self.rate
        beats = count(math.floor(grid.beat_at(seconds)))
        frames = ((beat, self.frame_at(grid.seconds_at(beat))) for beat in beats)
        return ((beat, frame) for beat, frame in frames if frame >= first_frame)

    def read(self, first_frame: int, frames: int) -> Samples:
        if self.paused:
            return np.zeros((frames, 2), np.float32)
        span = (self._speed, first_frame - self._origin_frame, frames)
        block = read_slowed(self._song, *span)
        if self._layer and not self._layer_fader.is_silent(first_frame):
            block += self._layer_fader.apply(read_slowed(self._layer, *span), first_frame)
        faded_frames = first_frame - self._resumed_frame
        # A song that is heard from its very start keeps its own opening.
        if faded_frames < self._fade_frames and self._resumed_frame > self._origin_frame:
            fade_in = np.minimum((faded_frames + np.arange(frames)) / self._fade_frames, 1)
            block *= fade_in[:, np.newaxis]
        return block

    def fade_out(self, frame: int) -> Samples:
        """Returns a brief fade of the music as it was going, so that a change does not click."""
        fade = np.linspace(1, 0, self._fade_frames, endpoint=False, dtype=np.float32)
        return self.read(frame, self._fade_frames) * fade[:, np.newaxis]

"""A song's samples, repeated without end."""

from typing import Self

import numpy as np
import numpy.typing as npt

from rhythm_dungeon.rhythm.decoding import Audio, Samples
from rhythm_dungeon.rhythm.grid import BeatGrid

_SEAM_SECONDS = 0.005


class Loop:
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
        return type(self)(self._audio, grid, self._gain)

    def read(self, first_frame: int, frames: int) -> Samples:
        """A fresh copy of that stretch of the unrolled song, which is silent before frame 0."""
        return self.take(np.arange(first_frame, first_frame + frames))

    def take(self, unrolled: npt.NDArray[np.int64]) -> Samples:
        """Any of its frames, in any order."""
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
        """What follows the cut at the loop's end. It fades into the next lap, to hide the seam."""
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

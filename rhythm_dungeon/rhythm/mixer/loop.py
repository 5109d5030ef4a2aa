"""A song's samples, repeated without end."""

import numpy as np

from rhythm_dungeon.rhythm.decoding import Audio, Samples
from rhythm_dungeon.rhythm.grid import BeatGrid

_SEAM_SECONDS = 0.005


class Loop:
    def __init__(self, audio: Audio, grid: BeatGrid) -> None:
        self.rate = audio.rate
        self._samples = audio.samples
        self._start_frame = round(grid.loop_start_seconds * audio.rate)
        # Left fractional, and rounded afresh for each lap, so that no error adds up.
        self._lap_frames = grid.loop_seconds * audio.rate
        # A song that is cut short of its end would click at the seam, so what follows the cut
        # fades into the next lap. One that was made to loop has nothing there.
        end_frame = round(grid.loop_end_seconds * audio.rate)
        self._overhang = audio.samples[end_frame : end_frame + round(_SEAM_SECONDS * audio.rate)]

    def read(self, first_frame: int, frames: int) -> Samples:
        """A fresh copy of that stretch of the unrolled song."""
        unrolled = np.arange(first_frame, first_frame + frames)
        laps = np.maximum(np.floor((unrolled - self._start_frame + 0.5) / self._lap_frames), 0)
        positions = unrolled - np.ceil(laps * self._lap_frames - 0.5).astype(np.int64)
        # A lap that is rounded up may end just past the audio, and then holds its last frame.
        block: Samples = self._samples.take(positions, axis=0, mode="clip")

        into_lap = positions - self._start_frame
        seam = (laps > 0) & (into_lap < len(self._overhang))
        if seam.any():
            overhang_gain = 1 - into_lap[seam, np.newaxis] / len(self._overhang)
            block[seam] += overhang_gain * (self._overhang[into_lap[seam]] - block[seam])
        return block

"""A waveform, thinned out for drawing."""

from dataclasses import dataclass

import numpy as np
import numpy.typing as npt

from rhythm_dungeon.rhythm.decoding import Audio
from rhythm_dungeon.rhythm.progress import OnProgress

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

"""Decoded sound."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import numpy.typing as npt

from rhythm_dungeon.rhythm.progress import OnProgress

Samples = npt.NDArray[np.float32]
"""A row a frame and a column a channel, left then right. Full scale is 1."""


@dataclass(frozen=True, eq=False)
class Audio:
    samples: npt.NDArray[np.floating[Any]]
    """Laid out and scaled like `Samples`, but float16 for a long song, to halve its memory.

    So take the stretch that you need, then `.astype(np.float32)`; never convert or copy the whole.
    """
    rate: int
    """Frames a second."""

    @property
    def duration_seconds(self) -> float:
        return len(self.samples) / self.rate

    def blocks(self, frames: int, on_progress: OnProgress | None = None) -> Iterator[Samples]:
        """All of it as float32, so many frames at a time."""
        for start in range(0, len(self.samples), frames):
            if on_progress is not None:
                on_progress(start / len(self.samples))
            yield self.samples[start : start + frames].astype(np.float32, copy=False)

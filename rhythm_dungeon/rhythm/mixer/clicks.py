"""The metronome's click, and the frames on which it falls."""

import math
from collections.abc import Iterator
from itertools import count

import numpy as np

from rhythm_dungeon.rhythm.decoding import Samples
from rhythm_dungeon.rhythm.grid import BeatGrid

_PITCH_HERTZ = 1600
_DECAY_SECONDS = 0.008
_LEVEL = 0.6


def click(rate: int) -> Samples:
    """Like a woodblock: at its loudest at once, and pitched above most drums."""
    seconds = np.arange(round(6 * _DECAY_SECONDS * rate)) / rate
    wave = _LEVEL * np.cos(2 * np.pi * _PITCH_HERTZ * seconds) * np.exp(-seconds / _DECAY_SECONDS)
    return np.column_stack([wave, wave]).astype(np.float32)


def beat_frames(grid: BeatGrid, rate: int, first_frame: int, frames: int) -> Iterator[int]:
    """Those within that stretch of the unrolled song."""
    for beat in count(math.floor(grid.beat_at(first_frame / rate))):
        frame = round(grid.seconds_at(beat) * rate)
        if frame >= first_frame + frames:
            return
        if frame >= max(first_frame, 0):
            yield frame

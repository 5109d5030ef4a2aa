"""The metronome's click."""

import numpy as np

from rhythm_dungeon.rhythm.decoding import Samples

_PITCH_HERTZ = 1600
_DECAY_SECONDS = 0.008
_LEVEL = 0.6


def click(rate: int) -> Samples:
    """Like a woodblock: at its loudest at once, and pitched above most drums."""
    seconds = np.arange(round(6 * _DECAY_SECONDS * rate)) / rate
    wave = _LEVEL * np.cos(2 * np.pi * _PITCH_HERTZ * seconds) * np.exp(-seconds / _DECAY_SECONDS)
    return np.column_stack([wave, wave]).astype(np.float32)

"""Keeps a loud mix within full scale."""

import numpy as np

from rhythm_dungeon.rhythm.decoding import Samples

_ATTACK_SECONDS = 0.002
_RELEASE_SECONDS = 0.25


class Limiter:
    """Turns the volume down round each peak instead of flattening it, and adds no delay.

    A mix that fits passes through untouched.
    """

    def __init__(self, rate: int) -> None:
        self._attack_per_frame = 1 / (_ATTACK_SECONDS * rate)
        self._release_per_frame = 1 / (_RELEASE_SECONDS * rate)
        self._gain = 1.0

    def apply(self, block: Samples) -> Samples:
        levels = np.abs(block)
        if self._gain == 1 and levels.max() <= 1:
            return block
        gains = 1 / np.maximum(levels.max(axis=1), 1).astype(np.float64)
        gains[0] = min(gains[0], self._gain + self._release_per_frame)
        # A running minimum under a slope caps how fast the gain can rise. Run backwards, it
        # caps how fast the gain can fall, by starting the fall early.
        release = np.arange(len(block)) * self._release_per_frame
        gains = np.minimum(gains, np.minimum.accumulate(gains - release) + release)
        attack = np.arange(len(block)) * self._attack_per_frame
        gains = np.minimum(gains, np.minimum.accumulate((gains + attack)[::-1])[::-1] - attack)
        self._gain = float(np.float32(gains[-1]))
        limited: Samples = (block * gains[:, np.newaxis]).astype(np.float32)
        return limited

"""The sample rate, and conversions between the units of audio."""

import numpy as np
from numpy.typing import NDArray

RATE_HZ = 44_100

# Mono is shaped (frames,) and stereo (frames, 2). Full scale is 1.
Samples = NDArray[np.float64]


def to_frames(seconds: float) -> int:
    return round(seconds * RATE_HZ)


def to_gain(level_db: float) -> float:
    return float(10 ** (level_db / 20))


def frame_seconds(frames: int) -> Samples:
    """The time of each of the first `frames` frames."""
    return np.arange(frames, dtype=np.float64) / RATE_HZ


def pan_gains(pan: float) -> Samples:
    """Left and right gains of constant power, for a pan from -1 (left) to 1 (right)."""
    radians = (pan + 1) * np.pi / 4
    return np.array([np.cos(radians), np.sin(radians)])

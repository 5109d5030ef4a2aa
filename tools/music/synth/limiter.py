"""Holds peaks under a ceiling."""

import numpy as np

from tools.music.synth.samples import Samples, to_gain

# Vorbis overshoots, and the decoded peak must stay under -1 dBFS.
CEILING_DB = -2.5
BLOCK_FRAMES = 256


def limited(stereo: Samples) -> Samples:
    """Turns down smoothly around each peak, treating the sound as a loop."""
    levels = np.pad(np.abs(stereo).max(axis=1), (0, -len(stereo) % BLOCK_FRAMES))
    peaks = levels.reshape(-1, BLOCK_FRAMES).max(axis=1)
    nearby_peaks = np.max([np.roll(peaks, blocks) for blocks in range(-1, 4)], axis=0)
    ceiling = to_gain(CEILING_DB)
    gains = ceiling / np.maximum(nearby_peaks, ceiling)
    starts = np.arange(len(peaks)) * BLOCK_FRAMES
    gain = np.interp(np.arange(len(stereo)), starts, gains, period=len(stereo))
    return np.asarray(stereo * gain[:, None])

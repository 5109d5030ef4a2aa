"""Brings a sound to the song's sample rate."""

import math

import numpy as np

from rhythm_dungeon.rhythm.decoding import Audio, Samples


def resample(audio: Audio, rate: int) -> Samples:
    """By cutting or padding the spectrum, which neither aliases nor delays the attack."""
    if audio.rate == rate:
        return audio.samples
    # Whole seconds make the ratio exact, and the spare one keeps the end from wrapping round.
    seconds = math.ceil(audio.duration_seconds) + 1
    spectrum = np.fft.rfft(audio.samples, seconds * audio.rate, axis=0, norm="forward")
    samples = np.fft.irfft(spectrum, seconds * rate, axis=0, norm="forward")
    return samples[: math.ceil(len(audio.samples) * rate / audio.rate)].astype(np.float32)

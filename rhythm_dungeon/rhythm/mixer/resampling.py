"""Brings a sound to the song's sample rate."""

import math

import numpy as np

from rhythm_dungeon.rhythm.decoding import Audio, Samples

_MOST_STEPS_A_SECOND = 10


def resample(audio: Audio, rate: int) -> Samples:
    """By cutting or padding the spectrum, which neither aliases nor delays the attack."""
    if audio.rate == rate:
        return audio.samples
    # A step is whole frames at both rates, and a spare one keeps the end from wrapping round.
    steps_a_second = math.gcd(audio.rate, rate, _MOST_STEPS_A_SECOND)
    steps = math.ceil(audio.duration_seconds * steps_a_second) + 1
    frames, new_frames = (steps * each // steps_a_second for each in (audio.rate, rate))
    spectrum = np.fft.rfft(audio.samples, frames, axis=0, norm="forward")
    samples = np.fft.irfft(spectrum, new_frames, axis=0, norm="forward")
    return samples[: math.ceil(len(audio.samples) * rate / audio.rate)].astype(np.float32)

"""These small pieces of signal processing make the click, fade, limit and resample."""

import math

import numpy as np

from rhythm_dungeon.rhythm.decoding import Audio, Samples

# MERGED click: The metronome's click.

_PITCH_HERTZ = 1600
_DECAY_SECONDS = 0.008
_LEVEL = 0.6


def click(rate: int) -> Samples:
    """Like a woodblock: at its loudest at once, and pitched above most drums."""
    seconds = np.arange(round(6 * _DECAY_SECONDS * rate)) / rate
    wave = _LEVEL * np.cos(2 * np.pi * _PITCH_HERTZ * seconds) * np.exp(-seconds / _DECAY_SECONDS)
    return np.column_stack([wave, wave]).astype(np.float32)


# MERGED fader: A gain that glides, since one that jumped would click.


class Fader:
    """Every frame here is one of the stream."""

    def __init__(self, gain: float) -> None:
        self.set(gain)

    @property
    def target(self) -> float:
        return self._gains[-1]

    def set(self, gain: float) -> None:
        """At once, for when nothing is sounding."""
        self._frames, self._gains = [0], [gain]

    def glide(self, gain: float, now_frame: int, start_frame: int, frames: int) -> None:
        """Until `start_frame`, it goes on as it was going."""
        if gain != self.target:
            leading = [now_frame, start_frame]
            self._gains = [*np.interp(leading, self._frames, self._gains).tolist(), gain]
            self._frames = [*leading, start_frame + frames]

    def is_shut(self, frame: int) -> bool:
        return self.target == 0 and frame >= self._frames[-1]

    def apply(self, block: Samples, first_frame: int) -> Samples:
        if first_frame >= self._frames[-1]:
            return block * np.float32(self.target)
        gains = np.interp(first_frame + np.arange(len(block)), self._frames, self._gains)
        return block * gains.astype(np.float32)[:, np.newaxis]


# MERGED limiter: Keeps a loud mix within full scale.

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


# MERGED resampling: Brings a sound to the song's sample rate.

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

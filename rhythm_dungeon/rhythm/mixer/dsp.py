"""These small pieces of signal processing make the click, fade, muffle, limit and resample."""

import math

import numpy as np

from rhythm_dungeon.rhythm.decoding import Audio, Samples

_CLICK_HERTZ = 1600
_DOWNBEAT_HERTZ = 2400
_CLICK_DECAY_SECONDS = 0.008
_CLICK_LEVEL = 0.6
_DOWNBEAT_LEVEL = 0.75


_ATTACK_SECONDS = 0.002
_RELEASE_SECONDS = 0.25


_MAX_STEPS_PER_SECOND = 10


_SMOOTHING_SECONDS = 0.00025
"""An average over this long either side of a frame keeps what lies under about 2 kHz."""
_CLOSED_TREBLE_DB = -9
_CLOSED_LEVEL_DB = -1.5
_CLOSED_WIDTH = 0.25


def click(rate: int, downbeat: bool = False) -> Samples:
    """Returns the metronome's click. Like a woodblock it peaks at once, above most drums' pitch.

    A downbeat's click is higher and louder.
    """
    hertz, level = (_DOWNBEAT_HERTZ, _DOWNBEAT_LEVEL) if downbeat else (_CLICK_HERTZ, _CLICK_LEVEL)
    seconds = np.arange(round(6 * _CLICK_DECAY_SECONDS * rate)) / rate
    wave = level * np.cos(2 * np.pi * hertz * seconds) * np.exp(-seconds / _CLICK_DECAY_SECONDS)
    return np.column_stack([wave, wave]).astype(np.float32)


class Fader:
    """Applies a gain that glides, since one that jumped would click. It counts stream frames."""

    def __init__(self, gain: float) -> None:
        self.set(gain)

    @property
    def target(self) -> float:
        return self._gains[-1]

    def set(self, gain: float) -> None:
        """Sets the gain at once, which is safe only when nothing is sounding."""
        self._frames, self._gains = [0], [gain]

    def glide(self, gain: float, now_frame: int, start_frame: int, frames: int) -> None:
        """Moves to `gain` over `frames`, from `start_frame`.

        Any earlier glide goes on until then.
        """
        if gain != self.target:
            leading = [now_frame, start_frame]
            self._gains = [*np.interp(leading, self._frames, self._gains).tolist(), gain]
            self._frames = [*leading, start_frame + frames]

    def is_silent(self, frame: int) -> bool:
        return self.target == 0 and frame >= self._frames[-1]

    def apply(self, block: Samples, first_frame: int) -> Samples:
        if first_frame >= self._frames[-1]:
            return block * np.float32(self.target)
        gains = np.interp(first_frame + np.arange(len(block)), self._frames, self._gains)
        return block * gains.astype(np.float32)[:, np.newaxis]


class Muffler:
    """Makes music duller, narrower and a little quieter, by as much as it is closed.

    Each frame becomes a symmetrical average of its neighbours on both channels. So nothing is
    delayed, and no peak grows.
    """

    def __init__(self, rate: int) -> None:
        self.margin_frames = max(round(_SMOOTHING_SECONDS * rate), 1)
        window = np.hanning(2 * self.margin_frames + 1)
        self._kernel = (window / window.sum()).astype(np.float32)

    def apply(self, padded: Samples, closed: Samples) -> Samples:
        """Takes a block with a margin at each end, and a column of shares from 0 to 1 without."""
        low = np.column_stack([np.convolve(side, self._kernel, "valid") for side in padded.T])
        treble = padded[self.margin_frames : -self.margin_frames] - low
        block = low + treble * 10 ** (closed * _CLOSED_TREBLE_DB / 20)
        middle = (block[:, :1] + block[:, 1:]) / 2
        block += (middle - block) * closed * (1 - _CLOSED_WIDTH)
        muffled: Samples = block * 10 ** (closed * _CLOSED_LEVEL_DB / 20)
        return muffled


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


def read_at_speed(samples: Samples, first_frame: int, frames: int, speed: float) -> Samples:
    """Returns some frames of a sound that is played `speed` times as fast, and so as high."""
    if speed == 1:
        return samples[first_frame : first_frame + frames]
    places = np.arange(first_frame, first_frame + frames) * speed
    before = places.astype(np.intp)
    low, high = (samples.take(at, axis=0, mode="clip") for at in (before, before + 1))
    shares = (places - before).astype(np.float32)[:, np.newaxis]
    part: Samples = low + (high - low) * shares
    return part


def resample(audio: Audio, rate: int) -> Samples:
    """Converts a sound to `rate` by cutting or padding its spectrum, with no aliasing or delay."""
    if audio.rate == rate:
        return audio.samples
    # A step is whole frames at both rates, and a spare one keeps the end from wrapping round.
    steps_per_second = math.gcd(audio.rate, rate, _MAX_STEPS_PER_SECOND)
    steps = math.ceil(audio.duration_seconds * steps_per_second) + 1
    frames, new_frames = (steps * each // steps_per_second for each in (audio.rate, rate))
    spectrum = np.fft.rfft(audio.samples, frames, axis=0, norm="forward")
    samples = np.fft.irfft(spectrum, new_frames, axis=0, norm="forward")
    return samples[: math.ceil(len(audio.samples) * rate / audio.rate)].astype(np.float32)

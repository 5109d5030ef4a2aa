"""Spectra of a song, a block at a time, so that memory does not grow with its length."""

import math
from collections.abc import Iterator

import numpy as np

from rhythm_dungeon.rhythm.decoding import Audio
from rhythm_dungeon.rhythm.progress import OnProgress
from rhythm_dungeon.rhythm.tracking.curves import Floats

_BLOCK_SECONDS = 2.5
_LEVEL_FRAMES = 200_000
# Averaging frames is a poor filter, but music has little to fold back from above half of this.
_LOWEST_THINNED_RATE = 11_000


class Spectra:
    """Band magnitudes, scaled so that the song as a whole has a level of 1."""

    def __init__(
        self, audio: Audio, window_seconds: float, step_seconds: float, band_hertz: Floats
    ) -> None:
        """Each band rises from one of `band_hertz`, peaks at the next and ends at the third."""
        self._audio = audio
        self._side_gains = _side_gains(audio)
        self._thinning = max(1, int(audio.rate // max(2 * band_hertz[-1], _LOWEST_THINNED_RATE)))
        rate = audio.rate / self._thinning
        self._hop = max(1, round(step_seconds * rate))
        self.step_seconds = self._hop / rate
        window = np.hanning(round(window_seconds * rate))
        # Sizes with only small factors transform fastest.
        unit = 2 ** max(0, math.floor(math.log2(len(window))) - 2)
        self._size = math.ceil(len(window) / unit) * unit
        self._window = (window / window.sum() * self._size / self._thinning).astype(np.float32)
        hertz = np.fft.rfftfreq(self._size, 1 / rate)
        corners = np.lib.stride_tricks.sliding_window_view(band_hertz, 3)
        bands = [np.interp(hertz[hertz < band_hertz[-1]], corner, [0, 1, 0]) for corner in corners]
        self._bands = (np.array(bands) * len(window) / self._size).astype(np.float32)

    def blocks(self, history: int, on_progress: OnProgress) -> Iterator[Floats]:
        """A row a step. Each block begins with the `history` rows before its own."""
        steps = math.ceil(self._audio.duration_seconds / self.step_seconds)
        block_steps = round(_BLOCK_SECONDS / self.step_seconds)
        for first in range(0, steps, block_steps):
            on_progress(first / steps)
            rows = min(block_steps, steps - first) + history
            start = (first - history) * self._hop - len(self._window) // 2
            mono = self._mono(start, (rows - 1) * self._hop + len(self._window))
            frames = np.lib.stride_tricks.sliding_window_view(mono, len(self._window))[:: self._hop]
            # With a norm, numpy keeps to single precision, which is over twice as fast.
            spectra = np.fft.rfft(frames * self._window, self._size, norm="forward")
            powers = np.abs(spectra[:, : self._bands.shape[1]]).astype(np.float32, copy=False) ** 2
            # Not `@`, whose threads spin on every core and triple the cost.
            yield np.sqrt(np.einsum("sh,bh->sb", powers, self._bands))

    def _mono(self, start: int, count: int) -> Floats:
        """In thinned frames, with silence before and after the song."""
        start, count = start * self._thinning, count * self._thinning
        inside = self._audio.samples[max(start, 0) : start + count].astype(np.float32, copy=False)
        left, right = self._side_gains
        mono = np.zeros(count, np.float32)
        mono[max(-start, 0) :][: len(inside)] = inside[:, 0] * left + inside[:, 1] * right
        return np.asarray(sum(mono[part :: self._thinning] for part in range(self._thinning)))


def _side_gains(audio: Audio) -> tuple[float, float]:
    """For the sum of the two sides, unless they are wired so as to cancel."""
    some = audio.samples[:: len(audio.samples) // _LEVEL_FRAMES | 1].astype(np.float32)
    together, apart = (some[:, 0] + some[:, 1]).std(), (some[:, 0] - some[:, 1]).std()
    sign, level = (1, together) if together >= apart / 3 else (-1, apart)
    gain = 1 / max(float(level), 1e-5)
    return gain, sign * gain

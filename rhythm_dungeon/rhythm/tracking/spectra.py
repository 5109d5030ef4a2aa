"""Spectra of a song, a block at a time, so that memory does not grow with its length."""

import math
from collections.abc import Iterator

import numpy as np

from rhythm_dungeon.rhythm.decoding import Audio
from rhythm_dungeon.rhythm.progress import OnProgress
from rhythm_dungeon.rhythm.tracking.curves import Floats

_BLOCK_SECONDS = 2.5
_LEVEL_FRAMES = 200_000


class Spectra:
    """Band magnitudes, scaled so that the song as a whole has a level of 1."""

    def __init__(
        self, audio: Audio, window_seconds: float, step_seconds: float, band_hertz: Floats
    ) -> None:
        """Each band rises from one of `band_hertz`, peaks at the next and ends at the third."""
        self._audio = audio
        self._mix = _mono_mix(audio)
        self._hop = max(1, round(step_seconds * audio.rate))
        self.step_seconds = self._hop / audio.rate
        window = np.hanning(round(window_seconds * audio.rate))
        self._window = (window / window.sum()).astype(np.float32)
        # Sizes with only small factors transform fastest.
        unit = 2 ** max(0, math.floor(math.log2(len(window))) - 2)
        self._size = math.ceil(len(window) / unit) * unit
        hertz = np.fft.rfftfreq(self._size, 1 / audio.rate)
        hertz = hertz[hertz < band_hertz[-1]]
        corners = np.lib.stride_tricks.sliding_window_view(band_hertz, 3)
        bands = np.array([np.interp(hertz, corner, [0, 1, 0]) for corner in corners])
        self._bands = (bands.T * len(window) / self._size).astype(np.float32)

    def blocks(self, history: int, on_progress: OnProgress) -> Iterator[Floats]:
        """A row a step. Each block begins with the `history` rows before its own."""
        steps = math.ceil(len(self._audio.samples) / self._hop)
        block_steps = round(_BLOCK_SECONDS / self.step_seconds)
        for first in range(0, steps, block_steps):
            on_progress(first / steps)
            rows = min(block_steps, steps - first) + history
            start = (first - history) * self._hop - len(self._window) // 2
            mono = self._mono(start, (rows - 1) * self._hop + len(self._window))
            frames = np.lib.stride_tricks.sliding_window_view(mono, len(self._window))
            spectra = np.fft.rfft(frames[:: self._hop] * self._window, self._size)
            spectra = spectra[:, : len(self._bands)]
            powers = (spectra.real**2 + spectra.imag**2).astype(np.float32, copy=False)
            yield np.sqrt(powers @ self._bands)

    def _mono(self, start: int, frames: int) -> Floats:
        mono = np.zeros(frames, np.float32)
        inside = self._audio.samples[max(start, 0) : start + frames].astype(np.float32, copy=False)
        mono[max(-start, 0) :][: len(inside)] = inside @ self._mix
        return mono


def _mono_mix(audio: Audio) -> Floats:
    """Weights for the two sides: their sum, unless they are wired so as to cancel."""
    some = audio.samples[:: len(audio.samples) // _LEVEL_FRAMES | 1].astype(np.float32)
    together, apart = (some[:, 0] + some[:, 1]).std(), (some[:, 0] - some[:, 1]).std()
    signs, level = ([1, 1], together) if together > apart / 3 else ([1, -1], apart)
    return np.array(signs, np.float32) / np.float32(max(level, 1e-5))

"""Band-limited waves, read from tables that hold only the harmonics that fit."""

from collections.abc import Callable
from functools import cache

import numpy as np

from tools.music.synth.samples import RATE_HZ, Samples

TABLE_FRAMES = 8192
MAX_HARMONICS = 400
HIGHEST_HZ = 18_000

# The amplitude of each wave's nth harmonic.
WAVES: dict[str, Callable[[int], float]] = {
    "sine": lambda n: float(n == 1),
    "triangle": lambda n: (0, 1, 0, -1)[n % 4] / n**2,
    "square": lambda n: n % 2 / n,
    "pulse": lambda n: float(np.sin(np.pi * n / 4)) / n,
    "saw": lambda n: 1 / n,
}


def oscillate(wave: str, frequency_hz: Samples) -> Samples:
    """The wave at a frequency given for each frame, starting from a zero crossing."""
    harmonics = min(int(HIGHEST_HZ / frequency_hz.max()), MAX_HARMONICS)
    cycles = (np.cumsum(frequency_hz) - frequency_hz[0]) / RATE_HZ
    positions = cycles % 1 * TABLE_FRAMES
    return np.asarray(np.interp(positions, np.arange(TABLE_FRAMES + 1), _table(wave, harmonics)))


def noise(frames: int, seed: int) -> Samples:
    return np.random.default_rng(seed).uniform(-1, 1, frames)


@cache
def _table(wave: str, harmonics: int) -> Samples:
    spectrum = np.zeros(TABLE_FRAMES // 2 + 1, dtype=np.complex128)
    spectrum[1 : harmonics + 1] = [-1j * WAVES[wave](n) for n in range(1, harmonics + 1)]
    cycle = np.fft.irfft(spectrum) * TABLE_FRAMES / 2
    return np.append(cycle, cycle[0])

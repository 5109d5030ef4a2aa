"""Measures loudness after ITU-R BS.1770, with the K-weighting applied to short spectra."""

import numpy as np

from synth.samples import RATE_HZ, Samples

BLOCK_FRAMES = RATE_HZ // 10
SILENCE_POWER = 1e-7


def integrated_lufs(stereo: Samples) -> float:
    """The loudness of the whole, leaving out its rests."""
    powers = np.convolve(_block_powers(stereo), np.full(4, 0.25), "valid")
    powers = powers[powers > SILENCE_POWER]
    if not powers.size:
        return _to_lufs(SILENCE_POWER)
    return _to_lufs(powers[powers > powers.mean() / 10].mean())


def loudest_lufs(stereo: Samples) -> float:
    """The loudness of the loudest 100 ms block, for sounds too short to integrate."""
    return _to_lufs(max(_block_powers(stereo).max(), SILENCE_POWER))


def _to_lufs(power: float) -> float:
    return float(-0.691 + 10 * np.log10(power))


def _block_powers(stereo: Samples) -> Samples:
    padded = np.pad(stereo.T, ((0, 0), (0, -len(stereo) % BLOCK_FRAMES)))
    spectra = np.abs(np.fft.rfft(padded.reshape(2, -1, BLOCK_FRAMES))) ** 2
    hz = np.fft.rfftfreq(BLOCK_FRAMES, 1 / RATE_HZ)
    rumble = (hz**2 / (hz**2 + 38.1**2)) ** 2
    shelf = (1 + 2.512 * (hz / 1682) ** 4) / (1 + (hz / 1682) ** 4)
    return np.asarray((spectra * rumble * shelf).sum(axis=(0, 2)) * 2 / BLOCK_FRAMES**2)

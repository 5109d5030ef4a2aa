"""Loudness is measured after ITU-R BS.1770, for the game's songs and for the music tools."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import numpy.typing as npt

from rhythm_dungeon.rhythm.decoding import Audio
from rhythm_dungeon.rhythm.progress import OnProgress, progress_step

_Floats = npt.NDArray[np.floating[Any]]

TARGET_LUFS = -16.0
"""Every song is brought to this loudness, which is that of the built-in music."""
SILENCE_LUFS = -70.0

_STEP_SECONDS = 0.1
_STEPS_PER_GATE = 4
_STEPS_PER_BLOCK = 64
_MAX_GAIN = 10.0
# The mixer's limiter hides peaks of up to twice full scale; more would be heard to pump.
_MAX_PEAK = 2.0
# A fade or an echo this far under the song's loudness is lost beneath the sound effects.
_TAIL_DB = 35.0

# The standard's two filters at 48 kHz, as numerator and denominator.
_K_WEIGHTING = (
    ((1.53512486, -2.69169619, 1.19839281), (1, -1.69065929, 0.73248077)),
    ((1, -2, 1), (1, -1.99004745, 0.99007225)),
)


@dataclass(frozen=True)
class Loudness:
    """Holds a song's loudness, its highest sample, and the time at which its sound ends."""

    lufs: float
    peak: float
    end_seconds: float
    """The song is silent, or nearly so, after this time."""

    @property
    def gain(self) -> float:
        """Returns the factor that brings the song to the target, or as near as is safe."""
        if self.lufs <= SILENCE_LUFS:
            return 1.0
        wanted: float = 10 ** ((TARGET_LUFS - self.lufs) / 20)
        return min(wanted, _MAX_GAIN, _MAX_PEAK / self.peak)


def measure_loudness(audio: Audio, on_progress: OnProgress | None = None) -> Loudness:
    """Measures a song block by block, so that a long one needs little more memory."""
    step_frames = _step_frames(audio.rate)
    powers, peak = [], 0.0
    for block in audio.blocks(step_frames * _STEPS_PER_BLOCK, progress_step(on_progress, 0, 1)):
        peak = max(peak, float(np.abs(block).max()))
        powers.append(_step_powers(block, audio.rate))
    steps = np.concatenate(powers)

    lufs = _gated_lufs(steps)
    if lufs <= SILENCE_LUFS:
        return Loudness(SILENCE_LUFS, peak, audio.duration_seconds)
    last_step = int(np.flatnonzero(_lufs(steps) > lufs - _TAIL_DB)[-1])
    end_seconds = min((last_step + 1) * step_frames / audio.rate, audio.duration_seconds)
    return Loudness(lufs, peak, end_seconds)


def integrated_lufs(stereo: _Floats, rate: int) -> float:
    """Returns the loudness of samples shaped (frames, 2), leaving out their rests."""
    return _gated_lufs(_step_powers(stereo, rate))


def loudest_lufs(stereo: _Floats, rate: int) -> float:
    """Returns the loudness of the loudest 100 ms, which suits a sound too short to integrate."""
    return max(float(_lufs(_step_powers(stereo, rate).max())), SILENCE_LUFS)


def _step_frames(rate: int) -> int:
    return max(1, round(_STEP_SECONDS * rate))


def _step_powers(stereo: _Floats, rate: int) -> _Floats:
    """Returns the mean K-weighted power of each 100 ms step, summed over both channels."""
    frames = _step_frames(rate)
    channels = np.pad(stereo.T, ((0, 0), (0, -len(stereo) % frames)))
    spectra = np.fft.rfft(np.ascontiguousarray(channels).reshape(2, -1, frames), norm="forward")
    weighted = (spectra.real**2 + spectra.imag**2) * _power_weights(frames, rate)
    return np.asarray(weighted.sum(axis=(0, 2)))


def _gated_lufs(step_powers: _Floats) -> float:
    """Averages over 400 ms windows, leaving out silent ones and those 10 dB under the mean."""
    gates = np.convolve(step_powers, np.full(_STEPS_PER_GATE, 1 / _STEPS_PER_GATE), "valid")
    gates = gates[_lufs(gates) > SILENCE_LUFS]
    if not len(gates):
        return SILENCE_LUFS
    return float(_lufs(gates[gates > gates.mean() / 10].mean()))


@lru_cache(maxsize=1)
def _power_weights(frames: int, rate: int) -> npt.NDArray[np.float32]:
    """Returns the weights that turn a step's squared spectrum into its K-weighted power."""
    delay = np.exp(-2j * np.pi * np.minimum(np.fft.rfftfreq(frames, 1 / rate), 24000) / 48000)
    response = np.ones(len(delay))
    for numerator, denominator in _K_WEIGHTING:
        response *= abs(np.polyval(numerator, delay) / np.polyval(denominator, delay)) ** 2
    return (2 * response).astype(np.float32)


def _lufs(power: npt.ArrayLike) -> npt.NDArray[np.float64]:
    lufs: npt.NDArray[np.float64] = 10 * np.log10(np.maximum(power, 1e-12)) - 0.691
    return lufs

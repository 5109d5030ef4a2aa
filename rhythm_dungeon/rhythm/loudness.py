"""How loud a song is, after ITU-R BS.1770, and where its sound ends."""

from dataclasses import dataclass

import numpy as np
import numpy.typing as npt

from rhythm_dungeon.rhythm.decoding import Audio
from rhythm_dungeon.rhythm.progress import OnProgress, stage

TARGET_LUFS = -16.0
"""That of the built-in music."""
SILENCE_LUFS = -70.0

_STEP_SECONDS = 0.1
_STEPS_A_GATE = 4
_STEPS_A_BLOCK = 64
_MOST_GAIN = 10.0
# The mixer's limiter hides peaks of up to twice full scale; more would be heard to pump.
_MOST_PEAK = 2.0
# A fade or an echo this far under the song's loudness is lost beneath the sound effects.
_TAIL_DB = 35.0

# The standard's two filters at 48 kHz, as numerator and denominator.
_K_WEIGHTING = (
    ((1.53512486, -2.69169619, 1.19839281), (1, -1.69065929, 0.73248077)),
    ((1, -2, 1), (1, -1.99004745, 0.99007225)),
)


@dataclass(frozen=True)
class Loudness:
    lufs: float
    peak: float
    end_seconds: float
    """After this there is only silence, or next to it."""

    @property
    def gain(self) -> float:
        """What brings the song to the target, or as near as is safe."""
        if self.lufs <= SILENCE_LUFS:
            return 1.0
        wanted: float = 10 ** ((TARGET_LUFS - self.lufs) / 20)
        return min(wanted, _MOST_GAIN, _MOST_PEAK / self.peak)


def measure_loudness(audio: Audio, on_progress: OnProgress | None = None) -> Loudness:
    step_frames = max(1, round(_STEP_SECONDS * audio.rate))
    weights = _power_weights(step_frames, audio.rate)
    powers, peak = [], 0.0
    for block in audio.blocks(step_frames * _STEPS_A_BLOCK, stage(on_progress, 0, 1)):
        peak = max(peak, float(np.abs(block).max()))
        sides = np.pad(block.T, ((0, 0), (0, -len(block) % step_frames)))
        spectra = np.fft.rfft(
            np.ascontiguousarray(sides).reshape(2, -1, step_frames), norm="forward"
        )
        powers.append(((spectra.real**2 + spectra.imag**2) * weights).sum(axis=(0, 2)))
    steps = np.concatenate(powers)

    gates = np.convolve(steps, np.full(_STEPS_A_GATE, 1 / _STEPS_A_GATE), "valid")
    gates = gates[_lufs(gates) > SILENCE_LUFS]
    if not len(gates):
        return Loudness(SILENCE_LUFS, peak, audio.duration_seconds)
    lufs = float(_lufs(gates[gates > gates.mean() / 10].mean()))
    last_step = int(np.flatnonzero(_lufs(steps) > lufs - _TAIL_DB)[-1])
    end_seconds = min((last_step + 1) * step_frames / audio.rate, audio.duration_seconds)
    return Loudness(lufs, peak, end_seconds)


def _power_weights(frames: int, rate: int) -> npt.NDArray[np.float32]:
    """Turn a step's squared spectrum into its mean K-weighted power, with no filter to run."""
    delay = np.exp(-2j * np.pi * np.minimum(np.fft.rfftfreq(frames, 1 / rate), 24000) / 48000)
    response = np.ones(len(delay))
    for numerator, denominator in _K_WEIGHTING:
        response *= abs(np.polyval(numerator, delay) / np.polyval(denominator, delay)) ** 2
    return (2 * response).astype(np.float32)


def _lufs(power: npt.ArrayLike) -> npt.NDArray[np.float64]:
    lufs: npt.NDArray[np.float64] = 10 * np.log10(np.maximum(power, 1e-12)) - 0.691
    return lufs

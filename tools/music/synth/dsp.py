"""This module holds the signal processing: units, oscillators, filter, limiter, echo and reverb."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

RATE_HZ = 44_100

# Mono is shaped (frames,) and stereo (frames, 2). Full scale is 1.
Samples = NDArray[np.float64]


# Waves are band-limited: each is read from a table that holds only the harmonics that fit.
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

FILTERS = ("lowpass", "bandpass", "highpass")

# Vorbis overshoots, and the decoded peak must stay under -1 dBFS.
CEILING_DB = -2.5
LIMITER_BLOCK_FRAMES = 256

# Echo and reverb are circular: a tail that passes the end comes in at the start.
ECHO_REPEATS = 5
ECHO_FEEDBACK = 0.45
PREDELAY_SECONDS = 0.02


def to_frames(seconds: float) -> int:
    return round(seconds * RATE_HZ)


def to_gain(level_db: float) -> float:
    return float(10 ** (level_db / 20))


def frame_seconds(frames: int) -> Samples:
    """Returns the time of each of the first `frames` frames."""
    return np.arange(frames, dtype=np.float64) / RATE_HZ


def pan_gains(pan: float) -> Samples:
    """Returns left and right gains of constant power, for a pan from -1 (left) to 1 (right)."""
    radians = (pan + 1) * np.pi / 4
    return np.array([np.cos(radians), np.sin(radians)])


def oscillate(wave: str, frequency_hz: Samples) -> Samples:
    """Returns the wave at a frequency given for each frame, starting from a zero crossing."""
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


def apply_filter(source: Samples, kind: str, cutoff_hz: Samples, resonance: float) -> Samples:
    """Applies a 12 dB/octave state-variable filter, which stays stable under fast sweeps.

    `resonance` is Q. The loop is plain Python because each frame needs the one before.
    """
    damping = 1 / resonance
    slopes = np.tan(np.pi * cutoff_hz / RATE_HZ)
    band_state = low_state = 0.0
    bands, lows = [], []
    for sample, slope in zip(source.tolist(), slopes.tolist(), strict=True):
        band = (band_state + slope * (sample - low_state)) / (1 + slope * (slope + damping))
        low = low_state + slope * band
        band_state = 2 * band - band_state
        low_state = 2 * low - low_state
        bands.append(band)
        lows.append(low)
    lowpass, bandpass = np.array(lows), damping * np.array(bands)
    outputs = {"lowpass": lowpass, "bandpass": bandpass, "highpass": source - bandpass - lowpass}
    return np.asarray(outputs[kind])


def limit_peaks(stereo: Samples) -> Samples:
    """Turns the sound down smoothly around each peak, treating it as a loop."""
    levels = np.pad(np.abs(stereo).max(axis=1), (0, -len(stereo) % LIMITER_BLOCK_FRAMES))
    peaks = levels.reshape(-1, LIMITER_BLOCK_FRAMES).max(axis=1)
    nearby_peaks = np.max([np.roll(peaks, blocks) for blocks in range(-1, 4)], axis=0)
    ceiling = to_gain(CEILING_DB)
    gains = ceiling / np.maximum(nearby_peaks, ceiling)
    starts = np.arange(len(peaks)) * LIMITER_BLOCK_FRAMES
    gain = np.interp(np.arange(len(stereo)), starts, gains, period=len(stereo))
    return np.asarray(stereo * gain[:, None])


def echo(send: Samples, delay_seconds: float) -> Samples:
    """Returns stereo repeats of a mono send, left and right in turn."""
    wet = np.zeros((len(send), 2))
    for repeat in range(ECHO_REPEATS):
        delay_frames = to_frames(delay_seconds * (repeat + 1))
        wet[:, repeat % 2] += np.roll(send, delay_frames) * ECHO_FEEDBACK**repeat
    return wet


def reverb(send: Samples, decay_seconds: float) -> Samples:
    """Returns the stereo reverb of a mono send, which falls 60 dB in `decay_seconds`."""
    spectrum = np.fft.rfft(send)
    rooms = (np.fft.rfft(_impulse(decay_seconds, seed), len(send)) for seed in (1, 2))
    return np.column_stack([np.fft.irfft(spectrum * room, len(send)) for room in rooms])


def _impulse(decay_seconds: float, seed: int) -> Samples:
    """Returns decaying noise. Its treble dies first, and it has no bass to blur the kick."""
    frames = to_frames(decay_seconds)
    spectrum = np.fft.rfft(noise(frames, seed))
    hz = np.fft.rfftfreq(frames, 1 / RATE_HZ)
    spectrum *= hz**2 / (hz**2 + 250**2)
    dark = np.fft.irfft(spectrum / (1 + (hz / 2500) ** 2), frames)
    bright = np.fft.irfft(spectrum / (1 + (hz / 7000) ** 2), frames)
    fade = 0.001 ** (frame_seconds(frames) / decay_seconds)
    tail = dark * fade + 0.5 * bright * fade**3
    return np.pad(tail / np.linalg.norm(tail), (to_frames(PREDELAY_SECONDS), 0))

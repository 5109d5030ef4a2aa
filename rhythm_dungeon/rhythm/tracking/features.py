"""The tracker measures a song's onsets by register, its harmony, and the moments of its attacks."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from rhythm_dungeon.rhythm.decoding import Audio
from rhythm_dungeon.rhythm.progress import OnProgress, progress_step
from rhythm_dungeon.rhythm.tracking.curves import FloatArray, TimeSeries, blur, moving_mean

_BLOCK_SECONDS = 2.5
_LEVEL_FRAMES = 200_000
# Averaging frames is a poor filter, but music has little to fold back from above half of this.
_MIN_THINNED_RATE = 11_000


# Even steps in the bass, where a short window resolves no better, then four to an octave.
_BAND_HERTZ = np.concatenate([np.arange(20.0, 160, 25), 170 * 2 ** (np.arange(25) / 4)])
_REGISTER_HERTZ = (0, 130, 400, 1300, 4500, np.inf)
BASS, TENOR, MIDDLE, TREBLE, AIR = range(5)
_IN_REGISTER = np.diff(_BAND_HERTZ[1:-1, None] < _REGISTER_HERTZ).astype(np.float32)

_NOTE_HERTZ = 55 * 2 ** (np.arange(-1, 61) / 12)
_PARTIAL_HERTZ = 220 * 2 ** (np.arange(-1, 55) / 12)
_ATTACK_BAND_HERTZ = np.array([0, 300, 700, 1400, 2500, 4000, 6500, 10_000])
_NOISE_FLOOR = 0.01
"""Sounds this far under the song's level count for little."""


@dataclass(frozen=True, eq=False)
class Spectrograms:
    """Holds a song's magnitudes, from the finest in time to the finest in pitch."""

    bands: TimeSeries
    """These are four bands to an octave, every 10 ms."""
    partials: TimeSeries
    """These are the semitones from 220 Hz up, every 20 ms, which show a soft change of note."""
    notes: TimeSeries
    """These are the semitones of five octaves from 55 Hz, every 40 ms."""


@dataclass(frozen=True, eq=False)
class AudioFeatures:
    """Holds the curves that the tracker measures in a song."""

    spectrograms: Spectrograms
    onsets: TimeSeries
    """This is the rise in log magnitude in each register, which shows whether a sound starts."""
    accents: TimeSeries
    """This is the rise in magnitude in each register, which shows how hard a sound starts."""
    levels: TimeSeries
    """This is the magnitude in each register."""
    notes: TimeSeries
    """This is the magnitude of each semitone, over five octaves."""
    attacks: TimeSeries
    """These are the onsets to the millisecond, for placing a beat that has been found."""
    pulse: TimeSeries
    """This holds all the onsets in one curve, evened out between loud and quiet passages."""
    duration_seconds: float


class _Spectra:
    """Measures a song's band magnitudes, scaled so that the whole song has a level of 1.

    It works a block at a time, so that memory does not grow with the song's length.
    """

    def __init__(
        self, audio: Audio, window_seconds: float, step_seconds: float, band_hertz: FloatArray
    ) -> None:
        """Each band rises from one of `band_hertz`, peaks at the next and ends at the third."""
        self._audio = audio
        self._side_gains = _side_gains(audio)
        self._thinning = max(1, int(audio.rate // max(2 * band_hertz[-1], _MIN_THINNED_RATE)))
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

    def blocks(self, history: int, on_progress: OnProgress) -> Iterator[FloatArray]:
        """Yields blocks with a row for each step.

        Each begins with the `history` rows before its own.
        """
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

    def _mono(self, start: int, count: int) -> FloatArray:
        """Returns a stretch of the song as thinned mono frames, with silence outside the song."""
        start, count = start * self._thinning, count * self._thinning
        inside = self._audio.samples[max(start, 0) : start + count].astype(np.float32, copy=False)
        left, right = self._side_gains
        mono = np.zeros(count, np.float32)
        mono[max(-start, 0) :][: len(inside)] = inside[:, 0] * left + inside[:, 1] * right
        return np.asarray(sum(mono[part :: self._thinning] for part in range(self._thinning)))


def _side_gains(audio: Audio) -> tuple[float, float]:
    """Returns the gains that mix left and right to mono, inverting one if they would cancel."""
    some = audio.samples[:: len(audio.samples) // _LEVEL_FRAMES | 1].astype(np.float32)
    together, apart = (some[:, 0] + some[:, 1]).std(), (some[:, 0] - some[:, 1]).std()
    sign, level = (1, together) if together >= apart / 3 else (-1, apart)
    gain = 1 / max(float(level), 1e-5)
    return gain, sign * gain


_IN_REGISTER /= _IN_REGISTER.sum(axis=0)


def extract_features(audio: Audio, on_progress: OnProgress) -> AudioFeatures:
    spectrograms = measure_spectra(audio, progress_step(on_progress, 0, 0.65))
    onsets, accents, levels = _registers(spectrograms.bands)
    attacks = _attacks(audio, progress_step(on_progress, 0.65, 1))
    pulse, notes = _pulse(onsets, accents), spectrograms.notes
    return AudioFeatures(
        spectrograms, onsets, accents, levels, notes, attacks, pulse, audio.duration_seconds
    )


def measure_spectra(audio: Audio, on_progress: OnProgress) -> Spectrograms:
    kinds = ((0.046, 0.01, _BAND_HERTZ), (0.08, 0.02, _PARTIAL_HERTZ), (0.16, 0.04, _NOTE_HERTZ))
    measured = []
    for number, kind in enumerate(kinds):
        spectra = _Spectra(audio, *kind)
        blocks = spectra.blocks(0, progress_step(on_progress, number / 3, (number + 1) / 3))
        measured.append(TimeSeries(np.concatenate(list(blocks)), spectra.step_seconds))
    return Spectrograms(*measured)


def _registers(bands: TimeSeries) -> list[TimeSeries]:
    """Returns the onsets, the accents and the levels of each register."""
    now, padded = bands.values, np.pad(bands.values, ((3, 0), (0, 0)))
    before = np.maximum(padded[1:-2], padded[:-3])
    onsets = np.log((now + _NOISE_FLOOR) / (before + _NOISE_FLOOR)).clip(0)
    return [
        TimeSeries(np.einsum("sb,br->sr", measure, _IN_REGISTER), bands.step_seconds)
        for measure in (onsets, (now - before).clip(0), now)
    ]


def _attacks(audio: Audio, on_progress: OnProgress) -> TimeSeries:
    spectra = _Spectra(audio, 0.004, 0.001, _ATTACK_BAND_HERTZ)
    history = 10
    blocks = []
    for bands in spectra.blocks(history, on_progress):
        before = np.max([bands[start : start - history] for start in range(history - 1)], axis=0)
        rises = np.log((bands[history:] + _NOISE_FLOOR) / (before + _NOISE_FLOOR)).clip(0)
        blocks.append(rises.sum(axis=1))
    return TimeSeries(np.concatenate(blocks), spectra.step_seconds)


def _pulse(onsets: TimeSeries, accents: TimeSeries) -> TimeSeries:
    def normalise(values: FloatArray) -> FloatArray:
        values = (values - moving_mean(values, onsets.steps(0.2))).clip(0)
        strength = np.sqrt(moving_mean(values**2, onsets.steps(3)))
        return np.asarray(values / (strength + 0.5 * values.std() + 1e-9))

    pulse = normalise(onsets.values.sum(axis=1)) + normalise(accents.values.sum(axis=1))
    return TimeSeries(blur(pulse / 2, 1), onsets.step_seconds)

"""What the tracker hears: onsets by register, harmony, and the exact moments of attacks."""

from dataclasses import dataclass

import numpy as np

from rhythm_dungeon.rhythm.decoding import Audio
from rhythm_dungeon.rhythm.progress import OnProgress, stage
from rhythm_dungeon.rhythm.tracking.curves import Curve, Floats, blurred, moving_mean
from rhythm_dungeon.rhythm.tracking.spectra import Spectra

# Even steps in the bass, where a short window resolves no better, then four to an octave.
_BAND_HERTZ = np.concatenate([np.arange(20.0, 160, 25), 170 * 2 ** (np.arange(25) / 4)])
_REGISTER_HERTZ = (0, 130, 400, 1300, 4500, np.inf)
BASS, TENOR, MIDDLE, TREBLE, AIR = range(5)
_IN_REGISTER = np.diff(_BAND_HERTZ[1:-1, None] < _REGISTER_HERTZ).astype(np.float32)
_IN_REGISTER /= _IN_REGISTER.sum(axis=0)

_NOTE_HERTZ = 55 * 2 ** (np.arange(-1, 61) / 12)
_ATTACK_BAND_HERTZ = np.array([0, 300, 700, 1400, 2500, 4000, 6500, 10_000])
_FAINTEST = 0.01
"""Sounds this far under the song's level count for little."""


@dataclass(frozen=True, eq=False)
class Hearing:
    onsets: Curve
    """For each register, the rise in log magnitude: whether something starts."""
    accents: Curve
    """For each register, the rise in magnitude: how hard it starts."""
    levels: Curve
    """For each register, the magnitude."""
    notes: Curve
    """The magnitude of each semitone, over five octaves."""
    attacks: Curve
    """Onsets again, to the millisecond, for placing a beat that has been found."""
    pulse: Curve
    """All onsets in one curve, evened out between loud and quiet passages."""
    duration_seconds: float


def hear(audio: Audio, on_progress: OnProgress) -> Hearing:
    onsets, accents, levels = _registers(audio, stage(on_progress, 0, 0.3))
    notes = _notes(audio, stage(on_progress, 0.3, 0.6))
    attacks = _attacks(audio, stage(on_progress, 0.6, 1))
    pulse = _pulse(onsets, accents)
    return Hearing(onsets, accents, levels, notes, attacks, pulse, audio.duration_seconds)


def _registers(audio: Audio, on_progress: OnProgress) -> list[Curve]:
    spectra = Spectra(audio, 0.046, 0.01, _BAND_HERTZ)
    blocks = []
    for bands in spectra.blocks(3, on_progress):
        now, before = bands[3:], np.maximum(bands[1:-2], bands[:-3])
        onsets = np.log((now + _FAINTEST) / (before + _FAINTEST)).clip(0)
        measures = np.stack([onsets, (now - before).clip(0), now])
        blocks.append(np.einsum("msb,br->msr", measures, _IN_REGISTER))
    return [Curve(values, spectra.step_seconds) for values in np.concatenate(blocks, axis=1)]


def _notes(audio: Audio, on_progress: OnProgress) -> Curve:
    spectra = Spectra(audio, 0.16, 0.04, _NOTE_HERTZ)
    return Curve(np.concatenate(list(spectra.blocks(0, on_progress))), spectra.step_seconds)


def _attacks(audio: Audio, on_progress: OnProgress) -> Curve:
    spectra = Spectra(audio, 0.004, 0.001, _ATTACK_BAND_HERTZ)
    history = 10
    blocks = []
    for bands in spectra.blocks(history, on_progress):
        before = np.max([bands[start : start - history] for start in range(history - 1)], axis=0)
        rises = np.log((bands[history:] + _FAINTEST) / (before + _FAINTEST)).clip(0)
        blocks.append(rises.sum(axis=1))
    return Curve(np.concatenate(blocks), spectra.step_seconds)


def _pulse(onsets: Curve, accents: Curve) -> Curve:
    def evened(values: Floats) -> Floats:
        values = (values - moving_mean(values, onsets.steps(0.2))).clip(0)
        strength = np.sqrt(moving_mean(values**2, onsets.steps(3)))
        return np.asarray(values / (strength + 0.5 * values.std() + 1e-9))

    pulse = evened(onsets.values.sum(axis=1)) + evened(accents.values.sum(axis=1))
    return Curve(blurred(pulse / 2, 1), onsets.step_seconds)

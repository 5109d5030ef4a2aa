"""A small neural network says how likely a beat and a downbeat are at each moment of a song.

It is a stack of dilated convolutions in time, which tools/tracker_training trains. Its inputs say
how the sound changes rather than what it is, so that they vary little with key, tone and level.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from rhythm_dungeon.rhythm.progress import OnProgress
from rhythm_dungeon.rhythm.tracking.curves import FloatArray, TimeSeries, moving_mean
from rhythm_dungeon.rhythm.tracking.features import Spectrograms

WEIGHTS_FILE = Path(__file__).with_name("network.npz")
STEP_SECONDS = 0.02
DILATIONS = (1, 1, 2, 4, 8, 16, 32, 3, 6, 12, 24, 1)
"""All but the first and the last of these layers work at half the rate, which is quicker."""
TAPS = 5

_NOISE_FLOOR = 0.004
_CONTEXT_SECONDS = 2.5
_CHANGE_SECONDS = (0.12, 0.25, 0.5, 1.0, 2.0)
# A long song is heard a passage at a time, with enough on each side for the network's reach.
_PASSAGE_STEPS = 12_000
_MARGIN_STEPS = 600


@dataclass(frozen=True, eq=False)
class Activations:
    """Holds the network's three outputs, each a chance from 0 to 1."""

    beat: TimeSeries
    downbeat: TimeSeries
    music: TimeSeries
    """This is the chance that music with a beat is playing, and not just speech or noise."""


def listen(spectrograms: Spectrograms, on_progress: OnProgress) -> Activations:
    """Runs the network over a whole song."""
    bands = spectrograms.bands
    steps = round(len(bands.values) * bands.step_seconds / STEP_SECONDS)
    passages = []
    for first in range(0, steps, _PASSAGE_STEPS):
        on_progress(first / steps)
        start, end = max(first - _MARGIN_STEPS, 0), first + _PASSAGE_STEPS + _MARGIN_STEPS
        inputs = network_inputs(spectrograms, np.arange(start, min(end, steps)) * STEP_SECONDS)
        passages.append(_run(inputs)[:, first - start :][:, :_PASSAGE_STEPS])
    return Activations(*(TimeSeries(row, STEP_SECONDS) for row in np.hstack(passages)))


@cache
def _weights() -> dict[str, FloatArray]:
    with np.load(WEIGHTS_FILE) as file:
        return {name: values.astype(np.float32) for name, values in file.items()}


def _run(inputs: FloatArray) -> FloatArray:
    weights = _weights()

    def convolve(name: str, values: FloatArray, dilation: int = 1) -> FloatArray:
        kernel, steps = weights[f"{name}.weight"], values.shape[1]
        taps = kernel.shape[2]
        padded = np.pad(values, ((0, 0), (taps // 2 * dilation,) * 2))
        spread = np.stack([padded[:, tap * dilation :][:, :steps] for tap in range(taps)], axis=1)
        # Not `@`, whose threads spin on every core.
        sums = np.einsum("oi,is->os", kernel.reshape(len(kernel), -1), spread.reshape(-1, steps))
        return np.asarray(sums + weights[f"{name}.bias"][:, None])

    def layer(number: int, state: FloatArray) -> FloatArray:
        wide = convolve(f"wide.{number}", state, DILATIONS[number])
        return state + convolve(f"mix.{number}", wide.clip(0))

    fine = layer(0, convolve("second", convolve("first", inputs.T).clip(0)))
    even = np.pad(fine, ((0, 0), (0, len(inputs) % 2)), "edge")
    coarse: FloatArray = (even[:, ::2] + even[:, 1::2]) / 2
    for number in range(1, len(DILATIONS) - 1):
        coarse = layer(number, coarse)
    state = layer(len(DILATIONS) - 1, fine + coarse.repeat(2, axis=1)[:, : len(inputs)])
    return np.asarray(0.5 + 0.5 * np.tanh(convolve("last", state.clip(0)) / 2))


def network_inputs(spectrograms: Spectrograms, seconds: FloatArray) -> FloatArray:
    """Returns a row of inputs for each of those times, which are `STEP_SECONDS` apart."""
    bands, partials, notes = spectrograms.bands, spectrograms.partials, spectrograms.notes
    columns = [
        *_drum_inputs(bands, seconds),
        _note_starts(partials.at(seconds + 0.02), partials.at(seconds - 0.04), 6),
        _note_starts(notes.at(seconds + 0.04)[:, :24], notes.at(seconds - 0.06)[:, :24], 2),
        *_harmony_inputs(notes.at(seconds)[:, :24], partials.at(seconds)[:, :48]),
    ]
    return np.column_stack(columns).astype(np.float32)


def _usual(values: FloatArray) -> FloatArray:
    return moving_mean(values, round(_CONTEXT_SECONDS / STEP_SECONDS))


def _groups(values: FloatArray, count: int) -> FloatArray:
    """Returns the means of `count` equal groups of neighbouring columns."""
    return np.asarray(values.reshape(len(values), count, -1).mean(axis=2))


def _drum_inputs(bands: TimeSeries, seconds: FloatArray) -> list[FloatArray]:
    """Returns how loud each range of pitch is for the passage, and how it rises, in two ways."""
    now = np.maximum(bands.at(seconds), bands.at(seconds + 0.01))[:, 1:] + _NOISE_FLOOR
    before = np.maximum(bands.at(seconds - 0.02), bands.at(seconds - 0.03))[:, 1:] + _NOISE_FLOOR
    levels = np.log(_groups(now, 14))
    onsets = _groups(np.log(now / before).clip(0), 14)
    accents = _groups((now - before).clip(0), 7)
    accents = np.column_stack([accents, accents.mean(axis=1)])
    return [
        levels - _usual(levels),
        np.log1p(onsets / (_usual(onsets) + 0.03)),
        np.log1p(accents / (2 * _usual(accents) + 0.1 * _NOISE_FLOOR)),
        np.log(now.mean(axis=1) / (10 * _NOISE_FLOOR)).clip(None, 0),
    ]


def _note_starts(after: FloatArray, before: FloatArray, groups: int) -> FloatArray:
    """Returns how far new notes rise in each group of semitones. Vibrato counts for little."""
    beside = np.pad(before, ((0, 0), (1, 1)))
    before = np.maximum(before, 0.7 * np.maximum(beside[:, :-2], beside[:, 2:]))
    rises = _groups((np.sqrt(after) - np.sqrt(before)).clip(0), groups)
    rises = np.column_stack([rises, rises.mean(axis=1)])
    return np.asarray(np.log1p(rises / (_usual(rises) + 0.002)))


def _harmony_inputs(bass: FloatArray, treble: FloatArray) -> list[FloatArray]:
    """Returns how much the notes change over short and long spans, and what the bass plays."""
    bass_peaks, treble_peaks = _peaks(bass), _peaks(treble)
    roots, chords = (
        each.reshape(len(each), -1, 12).sum(axis=1) for each in (bass_peaks, treble_peaks)
    )
    steps, columns = np.arange(len(bass)), []
    for pitches in (roots, chords, np.sqrt(np.hstack([bass, treble]))):
        sums = np.cumsum(np.insert(pitches, 0, 0, axis=0), axis=0, dtype=np.float64)
        for span in np.rint(np.divide(_CHANGE_SECONDS, STEP_SECONDS)).astype(int):
            before = (sums[:-1] - sums.take(steps - span, axis=0, mode="clip")) / span
            after = (sums.take(steps + span, axis=0, mode="clip") - sums[:-1]) / span
            change = 1 - _likeness(before, after)
            columns.append(np.log1p(change / (_usual(change) + 0.01)))
    height = (bass**2 * np.arange(24)).sum(axis=1) / ((bass**2).sum(axis=1) + 1e-6)
    return [
        *columns,
        (height - _usual(height)) / 4,
        2 * _likeness(roots, moving_mean(chords, 25)) - 1,
        2 * _likeness(roots, _usual(roots)) - 1,
        2 * _likeness(chords, _usual(chords)) - 1,
        4 * treble_peaks.sum(axis=1) / (treble.sum(axis=1) + _NOISE_FLOOR) - 1,
    ]


def _peaks(semitones: FloatArray) -> FloatArray:
    """Returns how far each semitone stands above those around it, which leaves out the drums."""
    return np.asarray((semitones - moving_mean(semitones.T, 3).T).clip(0))


def _likeness(first: FloatArray, second: FloatArray) -> FloatArray:
    """Returns the cosine between each pair of rows, which is 1 where either is silent."""
    across, left, right = (
        np.einsum("sp,sp->s", *pair) for pair in ((first, second), (first, first), (second, second))
    )
    return np.asarray((across + 1e-6) / (np.sqrt(left * right) + 1e-6))

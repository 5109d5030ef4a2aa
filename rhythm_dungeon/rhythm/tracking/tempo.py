"""The tracker picks the playable tempo whose beats, bars and phrases repeat best."""

import math
from dataclasses import dataclass

import numpy as np

from rhythm_dungeon.rhythm.progress import OnProgress, progress_step
from rhythm_dungeon.rhythm.tracking.curves import (
    FloatArray,
    IndexArray,
    TimeSeries,
    blur,
    cheapest_path,
    moving_mean,
)
from rhythm_dungeon.rhythm.tracking.features import AudioFeatures

_STEP_SECONDS = 1

_WINDOW_SECONDS = 10


_BPMS = np.geomspace(70, 184, 200)
_EASIEST_BPM = 140
_EASE_OCTAVES = 1.5
_PHRASE_BEATS = 16
_PHRASE_SLACK = 0.01
_PHRASE_WEIGHT = 2.5
# Most music goes in twos, so threes must fit by this much better.
_ODDS_ON_TWOS = 0.2
_HOLLOW_REPETITION = 0.1
_HOLLOW_COST = 0.4
_CLEAR_REPETITION = 0.3
_SHORT_NOTE_SECONDS = np.arange(0.07, 0.8, 0.01)
_CHANGE_STEPS = 4
_CLEAR_SPREAD = 0.08
# Costs are in seconds of clear music that a tempo does not fit at all.
_JUMP_COST = 6.0
_OCTAVE_JUMP_COST = 20.0
_GLIDE_COST = 0.005
_LEANING_COST = 0.1


@dataclass(frozen=True, eq=False)
class _Repetition:
    """Holds how well the music round each second repeats itself after any delay."""

    correlations: FloatArray
    """There is a row for each step of the song, and a column for each delay."""
    delay_step_seconds: float

    def after(self, delays: FloatArray) -> FloatArray:
        """Returns a column for each of `delays`: 1 for an exact repeat, and about 0 for none."""
        below, share = np.divmod(delays / self.delay_step_seconds, 1)
        columns = below.astype(np.intp)
        both = (
            self.correlations[:, columns] * (1 - share),
            self.correlations[:, columns + 1] * share,
        )
        return np.asarray(np.add(*both), np.float32)

    def about(self, delays: FloatArray, slack: float) -> FloatArray:
        """Returns the best repetition within the share `slack` of each delay."""
        best = self.after(delays)
        for stretch in np.linspace(1 - slack, 1 + slack, 12):
            np.maximum(best, self.after(delays * stretch), out=best)
        return best


@dataclass(frozen=True, eq=False)
class Tempo:
    """Holds the length of a beat through a song, and how well that tempo fits."""

    beat_seconds: TimeSeries
    repetition: TimeSeries
    """This says how well the music repeats at the tempo: about 0 for noise, 1 for a metronome."""
    divisions: TimeSeries
    """This says whether a beat divides into 3 or into 4."""
    lead: float
    """The tempo fits better by this share than any other but its own half or double."""

    @property
    def usual_seconds(self) -> float:
        """Returns the median length of a beat, by the passages that repeat clearly."""
        lengths = self.beat_seconds.values
        order = np.argsort(lengths)
        weights = np.cumsum(self.repetition.values[order].clip(0.01))
        return float(lengths[order][np.searchsorted(weights, weights[-1] / 2)])


def _measure_repetition(
    voices: TimeSeries, steps: int, longest_delay_seconds: float, on_progress: OnProgress
) -> _Repetition:
    """Returns the autocorrelation of the columns of `voices`, taken together."""
    reach, delays = voices.steps(_WINDOW_SECONDS / 2), voices.steps(longest_delay_seconds) + 2
    changes = (voices.values - moving_mean(voices.values, voices.steps(0.5))).astype(np.float32)
    # Keeps a near silence, which may well repeat, from counting as much as the music.
    floor = 0.1 * reach * np.mean(changes**2) * changes.shape[1] + 1e-9
    changes = np.pad(changes.T, ((0, 0), (reach + delays, 2 * reach + delays)))
    window = np.pad(np.hanning(2 * reach), delays).astype(np.float32)
    size = 1 << len(window).bit_length()
    rows = np.empty((steps, delays), np.float32)
    for step in range(steps):
        on_progress(step / steps)
        around = changes[:, int(step * _STEP_SECONDS / voices.step_seconds) :][:, : len(window)]
        near, far = np.fft.rfft([around * window, around], size, norm="ortho")
        spectrum = size * near.conj() * far
        # The real part looks as far back as ahead, so a change of tempo is found where it is.
        row = np.fft.irfft(spectrum.real.sum(axis=0))[:delays]
        rows[step] = row / (row[0] + floor)
    return _Repetition(rows, voices.step_seconds)


def follow_tempo(features: AudioFeatures, on_progress: OnProgress) -> Tempo:
    """Returns the playable tempo that fits best at each second of a song."""
    steps, beat = math.ceil(features.duration_seconds / _STEP_SECONDS), 60 / _BPMS
    longest = 1.1 * _PHRASE_BEATS * beat[0]
    rhythm = _measure_repetition(
        _rhythm(features), steps, longest, progress_step(on_progress, 0, 0.5)
    )
    melody = _measure_repetition(
        _melody(features), steps, longest, progress_step(on_progress, 0.5, 1)
    )

    def phrases(*lengths: int) -> FloatArray:
        fits = [each.about(n * beat, _PHRASE_SLACK) for n in lengths for each in (rhythm, melody)]
        return np.asarray(_PHRASE_WEIGHT * np.mean(fits, axis=0))

    # A true beat has levels of the meter above it, in twos or in threes. The dotted notes of a
    # syncopation repeat too, but do not add up to bars and phrases.
    halves, thirds = rhythm.after(beat / 2), rhythm.after(beat / 3)
    beats = rhythm.after(beat) + halves.clip(0) / 2
    twos = rhythm.after(2 * beat) + rhythm.after(4 * beat)
    threes = rhythm.after(3 * beat) + rhythm.after(6 * beat)
    # Most beats of a hollow tempo fall on nothing. It is a last resort, for very slow music.
    hollow = np.interp(beats, (0, _HOLLOW_REPETITION), (_HOLLOW_COST, 0))
    odds = _ODDS_ON_TWOS + 2 * hollow
    bars = np.maximum(twos + phrases(4, 8, 16), threes + phrases(3, 6, 12) - odds)
    ease = np.exp(-0.5 * (np.log2(_BPMS / _EASIEST_BPM) / _EASE_OCTAVES) ** 2)
    fits = (beats + bars).clip(0) * (1 - hollow / 2) * ease / (3.5 + _PHRASE_WEIGHT)
    chosen = _likeliest_path(fits, _tempo_changes(rhythm))

    path = np.arange(steps), chosen
    divisions = np.where(moving_mean((thirds - halves)[path], 15) > 0, 3.0, 4.0)
    repetition = (beats + np.maximum(twos, threes))[path] / 3
    curves = [TimeSeries(values, _STEP_SECONDS) for values in (beat[chosen], repetition, divisions)]
    return Tempo(curves[0], curves[1], curves[2], _lead(fits, chosen))


def _rhythm(features: AudioFeatures) -> TimeSeries:
    """Returns the pulse, and more faintly each register, which tells a kick from a snare."""
    voices = [features.pulse.values, *(blur(each, 1) for each in features.onsets.values.T)]
    weights = [1, *[0.4] * (len(voices) - 1)]
    scaled = [w * each / (each.std() + 1e-3) for w, each in zip(weights, voices, strict=True)]
    return TimeSeries(np.column_stack(scaled).astype(np.float32), features.pulse.step_seconds)


def _melody(features: AudioFeatures) -> TimeSeries:
    """Returns the starts of notes, with a column for each of the twelve note names."""
    notes = np.sqrt(features.notes.values)
    starts = (notes[2:] - notes[:-2]).clip(0)
    return TimeSeries(starts.reshape(len(starts), -1, 12).sum(axis=1), features.notes.step_seconds)


def _tempo_changes(rhythm: _Repetition) -> FloatArray:
    """Returns, from 0 to 1 for each step, whether the pace of short notes clearly changes.

    That marks a true change of tempo. A new rhythm at the old tempo keeps the same short notes.
    """
    shapes = rhythm.after(_SHORT_NOTE_SECONDS)
    shapes -= shapes.mean(axis=1, keepdims=True)
    shapes = np.pad(shapes, ((_CHANGE_STEPS, _CHANGE_STEPS), (0, 0)), "edge")
    before, after = shapes[: -2 * _CHANGE_STEPS], shapes[2 * _CHANGE_STEPS :]
    spreads = np.array([before.std(axis=1), after.std(axis=1)])
    likeness = (before * after).mean(axis=1) / (spreads.prod(axis=0) + 1e-9)
    clarity = np.minimum(spreads.min(axis=0) / _CLEAR_SPREAD, 1)
    return np.asarray(np.interp(likeness, (0.25, 0.6), (1, 0)) * clarity)


def _likeliest_path(fits: FloatArray, tempo_changes: FloatArray) -> IndexArray:
    best = fits.max(axis=1, keepdims=True)
    misfits = (best - fits) / np.maximum(best, _CLEAR_REPETITION)
    # A passage that merely leans to another tempo costs little.
    costs = misfits * (misfits + _LEANING_COST)
    octaves = np.abs(np.log2(_BPMS / _BPMS[:, None])).astype(np.float32)
    percent = octaves * 100 * math.log(2)
    glides = _GLIDE_COST * (percent + percent**2)
    # Half or double time is a change of feel, which the player can go on dancing through.
    jumps = np.where(np.abs(octaves - 1) < 0.1, _OCTAVE_JUMP_COST, _JUMP_COST).astype(np.float32)
    return cheapest_path(
        costs, lambda step: np.minimum(glides, jumps * (1.05 - tempo_changes[step]))
    )


def _lead(fits: FloatArray, chosen: IndexArray) -> float:
    """Returns the chosen tempo's lead. Rivals are taken as ratios to it, so they drift with it."""
    shifts = np.arange(1 - len(_BPMS), len(_BPMS))
    totals = np.zeros(len(shifts))
    for row, column in zip(fits, chosen, strict=True):
        totals[len(_BPMS) - 1 - column :][: len(_BPMS)] += row
    octaves = shifts * np.log2(_BPMS[1] / _BPMS[0])
    rivals = np.abs(octaves - np.round(octaves)) > 0.1
    return float(1 - totals[rivals].max() / (totals[shifts == 0][0] + 1e-9))

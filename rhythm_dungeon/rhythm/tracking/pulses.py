"""The tracker lays trains of pulses at the tempo, and then chooses which phase is the beat.

There are two rival trains, a rigid and a flexible one. Their pulses are a beat apart, but may lie
on the off-beat, or between. The phase is chosen by the cues that a listener uses.
"""

import math
from dataclasses import dataclass

import numpy as np

from rhythm_dungeon.rhythm.progress import OnProgress
from rhythm_dungeon.rhythm.tracking.curves import (
    FloatArray,
    IndexArray,
    RunningTotal,
    TimeSeries,
    cheapest_path,
    moving_mean,
    smooth_beats,
    subdivide_beats,
)
from rhythm_dungeon.rhythm.tracking.features import BASS, TENOR, AudioFeatures
from rhythm_dungeon.rhythm.tracking.tempo import Tempo

_DIVISIONS = (1, 2, 3, 4, 6, 8)
_SEARCH_SHARE = 0.02
_PADDING = 8
_STIFFNESS = 1000
_MAX_STRETCH = 1.3
_JUMP_SLACK_SECONDS = 3
_JUMP_SHARE = 0.04


_PHASES = 24
_ONSET_SECONDS = (-0.02, 0.03)
# A kick drum's pitch falls, so its bass comes well after its click.
_THUMP_SECONDS = (-0.02, 0.08)
_CONTEXT_BEATS = 64
_NOISE_FLOOR = 1e-3
# Changes of harmony differ only slightly from phase to phase, hence their larger weights.
_WEIGHTS = {
    "onset": 0.4,
    "accent": 0.5,
    "low accent": 0.5,
    "thump": 0.8,
    "backbeat": 0.6,
    "note change": 4.0,
    "half-bar change": 6.0,
    "bar change": 12.0,
}
_HARMONY_CUES = ("note change", "half-bar change", "bar change")
# From drums, whose pitches are smeared, to the noisiest music that still has chords.
_TONAL_SHARES = (0.03, 0.07)
# What it takes to move the beat to another phase, where a beat of clear evidence is worth about 8.
# On a rigid pulse, even a whole verse that leans on the off-beat must not be enough.
_SHIFT_COST_WHEN_STEADY = 1500.0
_SHIFT_COST = 400.0
_SHIFT_COST_WHEN_UNSURE = 15.0
_EMPTY_SHARE = 0.15
_UNEVEN_SHARE = 0.05
_FAINT_SHARE = 0.3


@dataclass(frozen=True, eq=False)
class _Pace:
    """Holds, for each step of the pulse curve, a beat's length and the worth of starting one."""

    beat_steps: FloatArray
    gains: FloatArray


@dataclass(frozen=True, eq=False)
class PhaseChoice:
    """Holds the beats at the chosen phase, and how clear the choice was."""

    beats: FloatArray
    shifts: bool
    """This says whether the phase changes on the way, as it does between the songs of a mix."""
    lead: float
    """The cues favour these beats over the best other phase by this much, for an average beat."""


def rigid_pulses(pulse: TimeSeries, usual_seconds: float) -> FloatArray:
    """Returns pulses at the one exact tempo, near the usual one, that fits the most onsets."""
    size = 1 << (_PADDING * len(pulse.values)).bit_length()
    spectrum = np.fft.rfft((pulse.values - pulse.values.mean()).astype(np.float32), size)
    bin_hertz = 1 / (size * pulse.step_seconds)
    usual_bin = 1 / (usual_seconds * bin_hertz)
    bins = usual_bin + np.arange(-_SEARCH_SHARE * usual_bin, _SEARCH_SHARE * usual_bin, 1 / 8)
    strengths = np.abs(spectrum[np.rint(np.outer(bins, _DIVISIONS)).astype(np.intp)]) ** 2
    beat_seconds = 1 / (bins[strengths.sum(axis=1).argmax()] * bin_hertz)

    pulses = np.arange(0, len(pulse.values) * pulse.step_seconds, beat_seconds)
    shifts = np.arange(0, beat_seconds, 0.004)
    return np.asarray(pulses + shifts[pulse.at(pulses + shifts[:, None]).sum(axis=1).argmax()])


def flexible_pulses(pulse: TimeSeries, tempo: Tempo, on_progress: OnProgress) -> FloatArray:
    """Returns pulses on the strongest onsets that keep near the tempo, by dynamic programming."""
    count = len(pulse.values)
    # A jump in tempo is known only to a few seconds, so near one the onsets choose the side.
    paces = [_pace(pulse, tempo, ahead) for ahead in (0, -_JUMP_SLACK_SECONDS, _JUMP_SLACK_SECONDS)]
    totals, came_from = np.full(count, -np.inf), np.zeros(count, np.intp)
    # No pulse in a block this short can follow another, so they are all settled at once.
    block = math.floor(paces[0].beat_steps.min() / _MAX_STRETCH)
    for start in range(0, count, block):
        on_progress(start / count)
        steps = np.arange(start, min(start + block, count))
        for pace in paces:
            length = pace.beat_steps[start]
            if pace is not paces[0] and abs(length / paces[0].beat_steps[start] - 1) < _JUMP_SHARE:
                continue
            gaps = np.arange(math.ceil(length / _MAX_STRETCH), math.ceil(length * _MAX_STRETCH))
            before = steps[:, None] - gaps
            routes = np.where(before < 0, 0, totals[before.clip(0)])
            routes += pace.gains[before.clip(0)] * (before >= 0)
            routes -= _STIFFNESS * np.log(gaps / length) ** 2
            better = routes.max(axis=1) > totals[steps]
            totals[steps[better]] = routes.max(axis=1)[better]
            came_from[steps[better]] = (steps - gaps[routes.argmax(axis=1)])[better]

    last_beat = round(paces[0].beat_steps[-1])
    path = [count - last_beat + int((totals + paces[0].gains)[-last_beat:].argmax())]
    while came_from[path[-1]] >= 0:
        path.append(came_from[path[-1]])
    return smooth_beats(pulse.seconds[path[::-1]], np.ones(len(path)), 2 * pulse.step_seconds)


def _pace(pulse: TimeSeries, tempo: Tempo, ahead_seconds: float) -> _Pace:
    seconds = pulse.seconds
    lengths = tempo.beat_seconds.at(seconds + ahead_seconds)
    divisions = tempo.divisions.at(seconds + ahead_seconds)
    # Every division counts as much as the pulse itself, so no passage can tempt it across to one.
    onsets = TimeSeries(pulse.values - pulse.values.mean(), pulse.step_seconds)
    gains = np.zeros(len(seconds))
    for part in range(4):
        moments = seconds + part * lengths / divisions
        gains += onsets.at(moments) * (part < divisions) * (moments < seconds[-1])
    return _Pace(lengths / pulse.step_seconds, gains)


def choose_phase(features: AudioFeatures, pulses: FloatArray, steady: bool) -> PhaseChoice:
    """Chooses which of the moments between each two pulses is the beat."""
    moments = subdivide_beats(pulses, _PHASES)
    cues = _cues(features, moments)
    votes = {name: _WEIGHTS[name] * _relative(cue) for name, cue in cues.items()}
    # Drums alone have no harmony, and their sound changes most from one hit to the next: off-beat.
    tonality = _tonality(features, pulses)[:, None]
    scores = np.sum([v * (tonality if n in _HARMONY_CUES else 1) for n, v in votes.items()], axis=0)
    # Whatever the other cues say, a beat is not where nothing ever starts.
    presence = moving_mean(cues["onset"], _CONTEXT_BEATS)
    scores *= np.minimum(presence / (_EMPTY_SHARE * presence.max(axis=1, keepdims=True) + 1e-9), 1)
    shift_costs = np.full(len(pulses), _SHIFT_COST_WHEN_STEADY if steady else _SHIFT_COST)
    if not steady:
        shift_costs[_unsure_pulses(features, moments)] = _SHIFT_COST_WHEN_UNSURE
    is_shift = 1 - np.eye(_PHASES)
    phases = cheapest_path(-scores, lambda beat: shift_costs[beat] * is_shift)

    rows = np.arange(len(pulses))
    turned = scores[rows[:, None], (phases[:, None] + np.arange(_PHASES)) % _PHASES].mean(axis=0)
    # A shift goes the shorter way round, so that no beat is less than half as long as the last.
    places = rows + np.unwrap(phases, period=_PHASES) / _PHASES
    counts = np.arange(moments.size) / _PHASES
    beats = np.interp(places[(places >= 0) & (places <= counts[-1])], counts, moments.ravel())
    return PhaseChoice(beats, bool(np.ptp(phases)), float(turned[0] - turned[4:-3].max()))


def _cues(features: AudioFeatures, moments: FloatArray) -> dict[str, FloatArray]:
    """Returns the cues by name, each with a row for each pulse and a column for each phase."""
    lengths = (moments[:, 1] - moments[:, 0]) * _PHASES
    rises = features.accents.running_total()
    accents, thumps = (
        np.stack([rises.between(at + start, at + end) for at in moments.T], axis=1)
        for start, end in (_ONSET_SECONDS, _THUMP_SECONDS)
    )
    by_register = accents / (accents.mean(axis=(0, 1)) + 1e-9)
    notes = features.notes.values
    above_bass = notes[:, 12:].reshape(len(notes), -1, 12).sum(axis=1)
    chords = TimeSeries(above_bass, features.notes.step_seconds).running_total()
    voicings = TimeSeries(np.sqrt(notes), features.notes.step_seconds).running_total()

    def change(totals: RunningTotal, beats: float) -> FloatArray:
        span = beats * lengths
        changes = np.column_stack([_difference(totals, at, span) for at in moments.T])
        # Against the nothing before and after the song, anything is a change.
        whole = (moments[:, 0] > span) & (moments[:, -1] + span < features.duration_seconds)
        return np.asarray(changes * whole[:, None])

    return {
        "onset": features.pulse.at(moments),
        # Beats are played harder, above all by the drums and the bass.
        "accent": accents.sum(axis=2),
        "thump": thumps[..., BASS],
        "low accent": by_register[..., BASS] + by_register[..., TENOR],
        # Kick and snare take turns on the beats, while one off-beat is much like the next.
        "backbeat": np.abs(by_register - np.roll(by_register, 1, axis=0)).sum(axis=2),
        # Notes change on beats, and chords on bar lines, even where the off-beats are louder.
        "note change": change(chords, 0.5),
        "half-bar change": change(voicings, 2) ** 2,
        "bar change": change(voicings, 4) ** 2,
    }


def _tonality(features: AudioFeatures, pulses: FloatArray) -> FloatArray:
    """Returns how far the notes at each pulse stand out from those a tone away, from 0 to 1."""
    two_beats = 2 * np.gradient(pulses)
    notes = features.notes.running_total().between(pulses, pulses + two_beats)[:, 12:]
    inner, around = notes[:, 2:-2], np.maximum(notes[:, :-4], notes[:, 4:])
    peaks, whole = (
        moving_mean(part.sum(axis=1), _CONTEXT_BEATS) for part in ((inner - around).clip(0), inner)
    )
    return np.asarray(np.interp(peaks / (whole + 1e-9), _TONAL_SHARES, (0, 1)))


def _difference(totals: RunningTotal, moments: FloatArray, span: FloatArray) -> FloatArray:
    """Returns how unlike the spans before and after each moment are, from 0 to 1, at any level."""
    before, after = totals.between(moments - span, moments), totals.between(moments, moments + span)
    sizes = np.linalg.norm(before, axis=1) * np.linalg.norm(after, axis=1)
    return np.asarray((sizes - (before * after).sum(axis=1)) / (sizes + _NOISE_FLOOR))


def _relative(cue: FloatArray) -> FloatArray:
    usual = moving_mean(cue.mean(axis=1), _CONTEXT_BEATS)
    return np.asarray(cue / (usual[:, None] + 1e-4))


def _unsure_pulses(features: AudioFeatures, moments: FloatArray) -> IndexArray:
    """Returns the pulses that may have lost their place: at a tempo change, or on faint onsets."""
    lengths = moments[:, 1] - moments[:, 0]
    uneven = np.abs(lengths / moving_mean(lengths, 4) - 1) > _UNEVEN_SHARE
    strengths = moving_mean(features.pulse.at(moments).max(axis=1), 2)
    return np.flatnonzero(uneven | (strengths < _FAINT_SHARE * np.median(strengths)))

"""Which of the moments between two pulses is the beat, by the cues that a listener uses."""

from dataclasses import dataclass

import numpy as np

from rhythm_dungeon.rhythm.tracking.curves import (
    Curve,
    Floats,
    Indexes,
    RunningTotal,
    cheapest_path,
    moving_mean,
    through_beats,
)
from rhythm_dungeon.rhythm.tracking.hearing import BASS, TENOR, Hearing

_PHASES = 24
_ONSET_SECONDS = (-0.02, 0.03)
# A kick drum's pitch falls, so its bass comes well after its click.
_THUMP_SECONDS = (-0.02, 0.08)
_CONTEXT_BEATS = 64
_FAINTEST = 1e-3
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
_SHIFT_COST_AT_A_STUMBLE = 15.0
_EMPTY_SHARE = 0.15
_STUMBLE_SHARE = 0.05
_FAINT_SHARE = 0.3


@dataclass(frozen=True, eq=False)
class Phased:
    beats: Floats
    shifts: bool
    """Whether the phase changes on the way, as it does between the songs of a mix."""
    lead: float
    """How far the cues favour these beats over the best other phase, for an average beat."""


def choose_phase(hearing: Hearing, pulses: Floats, steady: bool) -> Phased:
    moments = through_beats(pulses, _PHASES)
    cues = _cues(hearing, moments)
    votes = {name: _WEIGHTS[name] * _relative(cue) for name, cue in cues.items()}
    # Drums alone have no harmony, and their sound changes most from one hit to the next: off-beat.
    tonality = _tonality(hearing, pulses)[:, None]
    scores = np.sum([v * (tonality if n in _HARMONY_CUES else 1) for n, v in votes.items()], axis=0)
    # Whatever the other cues say, a beat is not where nothing ever starts.
    presence = moving_mean(cues["onset"], _CONTEXT_BEATS)
    scores *= np.minimum(presence / (_EMPTY_SHARE * presence.max(axis=1, keepdims=True) + 1e-9), 1)
    shift_costs = np.full(len(pulses), _SHIFT_COST_WHEN_STEADY if steady else _SHIFT_COST)
    if not steady:
        shift_costs[_stumbles(hearing, moments)] = _SHIFT_COST_AT_A_STUMBLE
    is_shift = 1 - np.eye(_PHASES)
    phases = cheapest_path(-scores, lambda beat: shift_costs[beat] * is_shift)

    rows = np.arange(len(pulses))
    turned = scores[rows[:, None], (phases[:, None] + np.arange(_PHASES)) % _PHASES].mean(axis=0)
    # A shift goes the shorter way round, so that no beat is less than half as long as the last.
    places = rows + np.unwrap(phases, period=_PHASES) / _PHASES
    counts = np.arange(moments.size) / _PHASES
    beats = np.interp(places[(places >= 0) & (places <= counts[-1])], counts, moments.ravel())
    return Phased(beats, bool(np.ptp(phases)), float(turned[0] - turned[4:-3].max()))


def _cues(hearing: Hearing, moments: Floats) -> dict[str, Floats]:
    """Each has a row a pulse and a column a phase."""
    lengths = (moments[:, 1] - moments[:, 0]) * _PHASES
    rises = hearing.accents.running_total()
    accents, thumps = (
        np.stack([rises.between(at + start, at + end) for at in moments.T], axis=1)
        for start, end in (_ONSET_SECONDS, _THUMP_SECONDS)
    )
    by_register = accents / (accents.mean(axis=(0, 1)) + 1e-9)
    notes = hearing.notes.values
    above_bass = notes[:, 12:].reshape(len(notes), -1, 12).sum(axis=1)
    chords = Curve(above_bass, hearing.notes.step_seconds).running_total()
    voicings = Curve(np.sqrt(notes), hearing.notes.step_seconds).running_total()

    def change(totals: RunningTotal, beats: float) -> Floats:
        span = beats * lengths
        changes = np.column_stack([_difference(totals, at, span) for at in moments.T])
        # Against the nothing before and after the song, anything is a change.
        whole = (moments[:, 0] > span) & (moments[:, -1] + span < hearing.duration_seconds)
        return np.asarray(changes * whole[:, None])

    return {
        "onset": hearing.pulse.at(moments),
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


def _tonality(hearing: Hearing, pulses: Floats) -> Floats:
    """From 0 to 1, round each pulse: whether notes stand out from the pitches a tone away."""
    two_beats = 2 * np.gradient(pulses)
    notes = hearing.notes.running_total().between(pulses, pulses + two_beats)[:, 12:]
    inner, around = notes[:, 2:-2], np.maximum(notes[:, :-4], notes[:, 4:])
    peaks, whole = (
        moving_mean(part.sum(axis=1), _CONTEXT_BEATS) for part in ((inner - around).clip(0), inner)
    )
    return np.asarray(np.interp(peaks / (whole + 1e-9), _TONAL_SHARES, (0, 1)))


def _difference(totals: RunningTotal, moments: Floats, span: Floats) -> Floats:
    """From 0 to 1: how unlike the spans before and after each moment are, whatever their level."""
    before, after = totals.between(moments - span, moments), totals.between(moments, moments + span)
    sizes = np.linalg.norm(before, axis=1) * np.linalg.norm(after, axis=1)
    return np.asarray((sizes - (before * after).sum(axis=1)) / (sizes + _FAINTEST))


def _relative(cue: Floats) -> Floats:
    usual = moving_mean(cue.mean(axis=1), _CONTEXT_BEATS)
    return np.asarray(cue / (usual[:, None] + 1e-4))


def _stumbles(hearing: Hearing, moments: Floats) -> Indexes:
    """Where the pulses may have lost their place: at a change of tempo, or with little to go on."""
    lengths = moments[:, 1] - moments[:, 0]
    uneven = np.abs(lengths / moving_mean(lengths, 4) - 1) > _STUMBLE_SHARE
    strengths = moving_mean(hearing.pulse.at(moments).max(axis=1), 2)
    return np.flatnonzero(uneven | (strengths < _FAINT_SHARE * np.median(strengths)))

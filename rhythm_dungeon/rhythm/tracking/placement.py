"""The tracker moves beats that are nearly right onto the attacks, as a line or a smooth curve."""

import numpy as np

from rhythm_dungeon.rhythm.tracking.curves import (
    FloatArray,
    TimeSeries,
    blur,
    moving_mean,
    smooth_beats,
    subdivide_beats,
)

_SHIFTS = np.arange(-45, 46) / 1000
# The worth of a beat's rough time, where it has no clear attack. A straight line needs no help.
_ROUGH_WEIGHT = 0.05
_ROUGH_WEIGHT_ON_A_LINE = 0.001

_PARTS = 96
_BLUR_SECONDS = 0.005
_PASSAGE_BEATS = 8
# A grid that bends always fits a little better, if only by bending to the players' errors.
_MIN_FIT_SHARE = 0.85
_ALLOWANCE = 0.2
_MAX_LAPSE = 1.5


def place_rigidly(attacks: TimeSeries, beats: FloatArray) -> FloatArray:
    """Moves beats that are nearly right onto the attacks, keeping them evenly spaced."""
    counts = np.arange(len(beats))
    beats = _align_to_attacks(attacks, beats)
    for reach_seconds in (0.012, 0.008, 0.004, 0.004):
        times, weights = _nearest_attacks(attacks, beats, reach_seconds)
        beats = np.polyval(
            np.polyfit(counts, times, 1, w=np.sqrt(weights + _ROUGH_WEIGHT_ON_A_LINE)), counts
        )
    return beats


def place_smoothly(attacks: TimeSeries, beats: FloatArray) -> FloatArray:
    """Moves beats that are nearly right onto the attacks.

    It smooths the corrections, so that where attacks are soft the beats keep their drift.
    """
    rough = beats = _align_to_attacks(attacks, beats)
    for reach_seconds in (0.02, 0.012, 0.008):
        times, weights = _nearest_attacks(attacks, beats, reach_seconds)
        beats = rough + smooth_beats(times - rough, weights + _ROUGH_WEIGHT, reach_seconds)
    return beats


def _align_to_attacks(attacks: TimeSeries, beats: FloatArray) -> FloatArray:
    folded = blur(attacks.at(beats[:, None] + _SHIFTS).sum(axis=0), 2)
    return np.asarray(beats + _SHIFTS[folded.argmax()])


def _nearest_attacks(
    attacks: TimeSeries, beats: FloatArray, reach_seconds: float
) -> tuple[FloatArray, FloatArray]:
    """Returns the time of the attack that is strongest and nearest to each beat, and its worth."""
    steps = np.rint(beats / attacks.step_seconds)[:, None] + np.arange(-45, 46)
    seconds = steps * attacks.step_seconds
    nearness = np.exp(-0.5 * ((seconds - beats[:, None]) / reach_seconds) ** 2)
    strengths = attacks.at(seconds) * (seconds >= 0)
    best = np.arange(len(beats)), (strengths * nearness).argmax(axis=1)
    worth = (strengths * nearness)[best]
    weights = np.minimum(worth / (np.quantile(worth, 0.6) + 1e-9), 1) ** 2
    return np.where(weights > 0.01, seconds[best], beats), weights


def is_steady(attacks: TimeSeries, rigid: FloatArray, flexible: FloatArray) -> bool:
    """Says whether the rigid beats fit nearly as well as the flexible ones, throughout."""
    soft = TimeSeries(blur(attacks.values, attacks.steps(_BLUR_SECONDS)), attacks.step_seconds)
    straight, bending = _attacks_by_beat(soft, rigid), _attacks_by_beat(soft, flexible)
    if np.std(straight.mean(axis=0)) < _MIN_FIT_SHARE * np.std(bending.mean(axis=0)):
        return False
    shortfalls = _coherence(bending) - np.interp(flexible, rigid, _coherence(straight))
    running = np.cumsum(np.insert(shortfalls - _ALLOWANCE, 0, 0))
    return bool((running - np.minimum.accumulate(running)).max() < _MAX_LAPSE)


def _attacks_by_beat(attacks: TimeSeries, beats: FloatArray) -> FloatArray:
    """Returns the attacks with a row for each beat.

    Where beats are right, they line up in columns.
    """
    rows = attacks.at(subdivide_beats(beats, _PARTS))
    return np.asarray(rows - rows.mean(axis=1, keepdims=True))


def _coherence(folded: FloatArray) -> FloatArray:
    """Returns how well the passage round each beat lines up, from 0 to 1."""
    sizes = moving_mean(folded.std(axis=1), _PASSAGE_BEATS)
    lined_up = moving_mean(folded, _PASSAGE_BEATS).std(axis=1)
    return np.asarray(lined_up / (sizes + 0.1 * sizes.mean() + 1e-9))

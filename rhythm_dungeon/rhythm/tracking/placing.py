"""Moves beats that are right to a few hundredths of a second onto the attacks themselves."""

import numpy as np

from rhythm_dungeon.rhythm.tracking.curves import Curve, Floats, blurred
from rhythm_dungeon.rhythm.tracking.smoothing import smoothed

_SHIFTS = np.arange(-45, 46) / 1000
# The worth of a beat's rough time, where it has no clear attack. A straight line needs no help.
_ROUGH_WEIGHT = 0.05
_ROUGH_WEIGHT_ON_A_LINE = 0.001


def place_rigidly(attacks: Curve, beats: Floats) -> Floats:
    counts = np.arange(len(beats))
    beats = _shifted(attacks, beats)
    for reach_seconds in (0.012, 0.008, 0.004, 0.004):
        times, weights = _nearest_attacks(attacks, beats, reach_seconds)
        beats = np.polyval(
            np.polyfit(counts, times, 1, w=np.sqrt(weights + _ROUGH_WEIGHT_ON_A_LINE)), counts
        )
    return beats


def place_smoothly(attacks: Curve, beats: Floats) -> Floats:
    """Smooths the corrections, so that where attacks are soft the beats keep their drift."""
    rough = beats = _shifted(attacks, beats)
    for reach_seconds in (0.02, 0.012, 0.008):
        times, weights = _nearest_attacks(attacks, beats, reach_seconds)
        beats = rough + smoothed(times - rough, weights + _ROUGH_WEIGHT, reach_seconds)
    return beats


def _shifted(attacks: Curve, beats: Floats) -> Floats:
    folded = blurred(attacks.at(beats[:, None] + _SHIFTS).sum(axis=0), 2)
    return np.asarray(beats + _SHIFTS[folded.argmax()])


def _nearest_attacks(attacks: Curve, beats: Floats, reach_seconds: float) -> tuple[Floats, Floats]:
    """The time of the attack that is strongest and nearest to each beat, and its worth."""
    steps = np.rint(beats / attacks.step_seconds)[:, None] + np.arange(-45, 46)
    seconds = steps * attacks.step_seconds
    nearness = np.exp(-0.5 * ((seconds - beats[:, None]) / reach_seconds) ** 2)
    strengths = attacks.at(seconds) * (seconds >= 0)
    best = np.arange(len(beats)), (strengths * nearness).argmax(axis=1)
    worth = (strengths * nearness)[best]
    weights = np.minimum(worth / (np.quantile(worth, 0.6) + 1e-9), 1) ** 2
    return np.where(weights > 0.01, seconds[best], beats), weights

"""Whether a song keeps one exact tempo throughout."""

import numpy as np

from rhythm_dungeon.rhythm.tracking.curves import Curve, Floats, blurred, moving_mean, through_beats

_PARTS = 96
_BLUR_SECONDS = 0.005
_PASSAGE_BEATS = 8
# A grid that bends always fits a little better, if only by bending to the players' slips.
_LEAST_SHARE = 0.85
_ALLOWANCE = 0.2
_WORST_LAPSE = 1.5


def holds_steady(attacks: Curve, rigid: Floats, flexible: Floats) -> bool:
    """If the rigid beats fit nearly as well as the flexible ones, and never lose their way."""
    soft = Curve(blurred(attacks.values, attacks.steps(_BLUR_SECONDS)), attacks.step_seconds)
    straight, bending = _folded(soft, rigid), _folded(soft, flexible)
    if np.std(straight.mean(axis=0)) < _LEAST_SHARE * np.std(bending.mean(axis=0)):
        return False
    shortfalls = _coherence(bending) - np.interp(flexible, rigid, _coherence(straight))
    running = np.cumsum(np.insert(shortfalls - _ALLOWANCE, 0, 0))
    return bool((running - np.minimum.accumulate(running)).max() < _WORST_LAPSE)


def _folded(attacks: Curve, beats: Floats) -> Floats:
    """A row a beat. Where the beats are right, the attacks line up in columns."""
    rows = attacks.at(through_beats(beats, _PARTS))
    return np.asarray(rows - rows.mean(axis=1, keepdims=True))


def _coherence(folded: Floats) -> Floats:
    """From 0 to 1 for each beat: how well the passage round it lines up."""
    sizes = moving_mean(folded.std(axis=1), _PASSAGE_BEATS)
    lined_up = moving_mean(folded, _PASSAGE_BEATS).std(axis=1)
    return np.asarray(lined_up / (sizes + 0.1 * sizes.mean() + 1e-9))

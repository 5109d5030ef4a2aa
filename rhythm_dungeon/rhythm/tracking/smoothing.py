"""A smooth run of beats through times that are noisy, and in places missing."""

import numpy as np

from rhythm_dungeon.rhythm.tracking.curves import Floats

_STIFFNESS = 8.0
_KINK_SECONDS = 0.006
"""A beat that is this much longer than the last is taken for a true change of tempo."""
_ROUNDS = 6


def smoothed(times: Floats, weights: Floats, stray_seconds: float) -> Floats:
    """Bends as little as it can, but for a few sharp kinks, and gives up on times that stray."""
    stiffness = np.full(len(times) - 2, _STIFFNESS)
    trust = weights
    for _ in range(_ROUNDS):
        beats = _least_bent(times, trust, stiffness)
        stiffness = _STIFFNESS / (1 + (np.diff(beats, 2) / _KINK_SECONDS) ** 2)
        # Beside a kink, it is the curve that strays and not the times.
        slack = stray_seconds + 2 * np.convolve(np.abs(np.diff(beats, 2)), np.ones(3))
        trust = weights / (1 + ((times - beats) / slack) ** 2)
    return beats


def _least_bent(times: Floats, weights: Floats, stiffness: Floats) -> Floats:
    """Minimises the weighted squares of the errors and of the second differences.

    The system has five diagonals, so elimination solves it in linear time.
    """
    main = (weights + np.convolve(stiffness, [1, 4, 1])).tolist() + [0.0] * 2
    next_to = np.convolve(stiffness, [-2, -2, 0, 0]).tolist()
    outer = np.convolve(stiffness, [1, 0, 0]).tolist()
    # Solving for the correction keeps the numbers small, however long the song.
    right = (-np.convolve(stiffness * np.diff(times, 2), [1, -2, 1])).tolist() + [0.0] * 2
    for row in range(len(times)):
        near, far = next_to[row] / main[row], outer[row] / main[row]
        main[row + 1] -= near * next_to[row]
        next_to[row + 1] -= near * outer[row]
        main[row + 2] -= far * outer[row]
        right[row + 1] -= near * right[row]
        right[row + 2] -= far * right[row]
    moves = [0.0] * (len(times) + 2)
    for row in reversed(range(len(times))):
        known = next_to[row] * moves[row + 1] + outer[row] * moves[row + 2]
        moves[row] = (right[row] - known) / main[row]
    return np.asarray(times + moves[:-2])

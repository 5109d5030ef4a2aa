"""A curve holds values that are measured at even steps through a song."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import numpy.typing as npt

# MERGED curves: Values that are measured at even steps through a song.

Floats = npt.NDArray[np.floating[Any]]
Indexes = npt.NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Curve:
    values: Floats
    """A row a step, from 0 seconds."""
    step_seconds: float

    @property
    def seconds(self) -> Floats:
        return np.arange(len(self.values)) * self.step_seconds

    def steps(self, seconds: float) -> int:
        return max(1, round(seconds / self.step_seconds))

    def at(self, seconds: Floats) -> Floats:
        """The nearest rows; the first or last, for times outside the song."""
        steps = np.rint(seconds / self.step_seconds).astype(np.intp)
        return np.asarray(self.values.take(steps, axis=0, mode="clip"))

    def running_total(self) -> "RunningTotal":
        sums = np.cumsum(np.insert(self.values, 0, 0, axis=0), axis=0, dtype=np.float64)
        return RunningTotal(sums, self.step_seconds)


@dataclass(frozen=True, eq=False)
class RunningTotal:
    """Sums the columns of a curve over any spans, however long, at the same cost."""

    sums: Floats
    step_seconds: float

    def between(self, starts: Floats, ends: Floats) -> Floats:
        return self._until(ends) - self._until(starts)

    def _until(self, seconds: Floats) -> Floats:
        steps = (seconds / self.step_seconds + 0.5).clip(0, len(self.sums) - 1.001)
        below = steps.astype(np.intp)
        share = (steps - below)[:, None]
        return np.asarray(self.sums[below] * (1 - share) + self.sums[below + 1] * share)


def through_beats(beats: Floats, parts: int) -> Floats:
    """A row a beat, and a column for each of that many even moments from it to the next."""
    lengths = np.diff(beats, append=2 * beats[-1] - beats[-2])
    return np.asarray(beats[:, None] + lengths[:, None] * np.arange(parts) / parts)


def moving_mean(values: Floats, reach: int) -> Floats:
    """Of each row and those within `reach` of it."""
    sums = np.cumsum(np.insert(values, 0, 0, axis=0), axis=0, dtype=np.float64)
    rows = np.arange(len(values))
    starts, ends = np.maximum(rows - reach, 0), np.minimum(rows + reach + 1, len(values))
    means: Floats = ((sums[ends] - sums[starts]).T / (ends - starts)).T
    return means


def blurred(values: Floats, width_steps: float) -> Floats:
    """By a bell curve with that standard deviation."""
    reach = round(3 * width_steps)
    bell = np.exp(-0.5 * (np.arange(-reach, reach + 1) / width_steps) ** 2)
    return np.convolve(values, bell / bell.sum())[reach : reach + len(values)]


def cheapest_path(costs: Floats, moves: Callable[[int], Floats]) -> Indexes:
    """A column for each row of `costs`, by Viterbi's method.

    `moves(row)` is the cost of coming to each column of that row from each of the row before.
    """
    columns = np.arange(costs.shape[1])
    came_from = np.zeros(costs.shape, np.int16)
    totals = costs[0]
    for row in range(1, len(costs)):
        routes = totals + moves(row)
        came_from[row] = routes.argmin(axis=1)
        totals = routes[columns, came_from[row]] + costs[row]
    path = np.full(len(costs), totals.argmin())
    for row in range(len(costs) - 1, 0, -1):
        path[row - 1] = came_from[row, path[row]]
    return path


# MERGED smoothing: A smooth run of beats through times that are noisy, and in places missing.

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

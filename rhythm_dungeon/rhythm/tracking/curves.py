"""The tracker works on time series, which it sums, blurs, smooths and finds paths through."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import numpy.typing as npt

FloatArray = npt.NDArray[np.floating[Any]]
IndexArray = npt.NDArray[np.intp]


_STIFFNESS = 8.0
_KINK_SECONDS = 0.006
"""A beat that is this much longer than the last is taken for a true change of tempo."""
_ROUNDS = 6


@dataclass(frozen=True, eq=False)
class TimeSeries:
    """Holds values that are measured at even steps through a song."""

    values: FloatArray
    """There is a row for each step, starting at 0 seconds."""
    step_seconds: float

    @property
    def seconds(self) -> FloatArray:
        return np.arange(len(self.values)) * self.step_seconds

    def steps(self, seconds: float) -> int:
        return max(1, round(seconds / self.step_seconds))

    def at(self, seconds: FloatArray) -> FloatArray:
        """Returns the row nearest to each time.

        A time outside the song gets the first or the last.
        """
        steps = np.rint(seconds / self.step_seconds).astype(np.intp)
        return np.asarray(self.values.take(steps, axis=0, mode="clip"))

    def running_total(self) -> "RunningTotal":
        sums = np.cumsum(np.insert(self.values, 0, 0, axis=0), axis=0, dtype=np.float64)
        return RunningTotal(sums, self.step_seconds)


@dataclass(frozen=True, eq=False)
class RunningTotal:
    """Sums the columns of a curve over any spans, however long, at the same cost."""

    sums: FloatArray
    step_seconds: float

    def between(self, starts: FloatArray, ends: FloatArray) -> FloatArray:
        return self._until(ends) - self._until(starts)

    def _until(self, seconds: FloatArray) -> FloatArray:
        steps = (seconds / self.step_seconds + 0.5).clip(0, len(self.sums) - 1.001)
        below = steps.astype(np.intp)
        share = (steps - below)[:, None]
        return np.asarray(self.sums[below] * (1 - share) + self.sums[below + 1] * share)


def subdivide_beats(beats: FloatArray, parts: int) -> FloatArray:
    """Returns a row for each beat, of `parts` evenly spaced times from it toward the next."""
    lengths = np.diff(beats, append=2 * beats[-1] - beats[-2])
    return np.asarray(beats[:, None] + lengths[:, None] * np.arange(parts) / parts)


def moving_mean(values: FloatArray, reach: int) -> FloatArray:
    """Returns the mean of each row and those within `reach` of it."""
    sums = np.cumsum(np.insert(values, 0, 0, axis=0), axis=0, dtype=np.float64)
    rows = np.arange(len(values))
    starts, ends = np.maximum(rows - reach, 0), np.minimum(rows + reach + 1, len(values))
    means: FloatArray = ((sums[ends] - sums[starts]).T / (ends - starts)).T
    return means


def blur(values: FloatArray, width_steps: float) -> FloatArray:
    """Blurs values by a bell curve whose standard deviation is `width_steps`."""
    reach = round(3 * width_steps)
    bell = np.exp(-0.5 * (np.arange(-reach, reach + 1) / width_steps) ** 2)
    return np.convolve(values, bell / bell.sum())[reach : reach + len(values)]


def cheapest_path(costs: FloatArray, moves: Callable[[int], FloatArray]) -> IndexArray:
    """Chooses a column for each row of `costs`, by Viterbi's method.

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


def smooth_beats(times: FloatArray, weights: FloatArray, outlier_seconds: float) -> FloatArray:
    """Fits smooth beats through times that are noisy, and in places missing.

    The fit bends as little as it can, but for a few sharp kinks, and ignores outliers.
    """
    stiffness = np.full(len(times) - 2, _STIFFNESS)
    trust = weights
    for _ in range(_ROUNDS):
        beats = _solve_spline(times, trust, stiffness)
        stiffness = _STIFFNESS / (1 + (np.diff(beats, 2) / _KINK_SECONDS) ** 2)
        # Beside a kink, it is the curve that is out and not the times.
        slack = outlier_seconds + 2 * np.convolve(np.abs(np.diff(beats, 2)), np.ones(3))
        trust = weights / (1 + ((times - beats) / slack) ** 2)
    return beats


def _solve_spline(times: FloatArray, weights: FloatArray, stiffness: FloatArray) -> FloatArray:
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

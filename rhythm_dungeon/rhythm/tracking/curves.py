"""Values that are measured at even steps through a song."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import numpy.typing as npt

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

"""Ways to put a grid right. Each gives a new one, or a ValueError that a player can read."""

import math

import numpy as np
import numpy.typing as npt

from rhythm_dungeon.rhythm.grid import FASTEST_BPM, SLOWEST_BPM, BeatGrid

# So that a nudge there and back brings back a first beat that it pushed off the start.
_NEAR_START_BEATS = 1.5
_ROUNDING_SECONDS = 1e-9


def halve(grid: BeatGrid, duration_seconds: float) -> BeatGrid:
    """Keeps every other beat. `shift_half_beat` then gives the others."""
    return respace(grid, duration_seconds, step_beats=2)


def double(grid: BeatGrid, duration_seconds: float) -> BeatGrid:
    return respace(grid, duration_seconds, step_beats=0.5)


def shift_half_beat(grid: BeatGrid, duration_seconds: float) -> BeatGrid:
    return respace(grid, duration_seconds, first_beat=0.5)


def nudge(grid: BeatGrid, duration_seconds: float, milliseconds: float) -> BeatGrid:
    """Moves every beat later, or earlier if `milliseconds` is negative."""
    return respace(grid, duration_seconds, later_seconds=milliseconds / 1000)


def respace(
    grid: BeatGrid,
    duration_seconds: float,
    step_beats: float = 1,
    first_beat: float = 0,
    later_seconds: float = 0,
) -> BeatGrid:
    """A beat every `step_beats` of the old grid, whose drift it follows, to the audio's end."""
    bpm = grid.bpm / step_beats
    if not SLOWEST_BPM <= round(bpm, 6) <= FASTEST_BPM:
        raise ValueError(f"the tempo must stay from {SLOWEST_BPM} to {FASTEST_BPM} BPM")
    start, end = beats_at(grid, np.array([0, duration_seconds]) - later_seconds)
    from_start = beats_at(grid, np.zeros(1))[0] > -_NEAR_START_BEATS
    first_step = math.floor((start - first_beat) / step_beats) if from_start else 0
    steps = np.arange(first_step, math.ceil((end - first_beat) / step_beats) + 1)
    times = _along(first_beat + steps * step_beats, np.arange(len(grid.beats)), grid.beats)
    times += later_seconds
    times = times[times > -_ROUNDING_SECONDS].clip(0)
    bar_steps = grid.beats_per_bar / step_beats
    whole = grid.beats_per_bar > 1 and math.isclose(bar_steps, round(bar_steps))
    return BeatGrid.from_times(times, duration_seconds).in_bars(
        round(bar_steps) if whole and bar_steps > 1 else grid.beats_per_bar
    )


def beats_at(grid: BeatGrid, seconds: npt.NDArray[np.float64]) -> npt.NDArray[np.float64]:
    """Like `BeatGrid.beat_at`, but in the audio as it is, without looping."""
    return _along(seconds, grid.beats, np.arange(len(grid.beats)))


def _along(
    at: npt.NDArray[np.float64], known: npt.ArrayLike, values: npt.ArrayLike
) -> npt.NDArray[np.float64]:
    """Interpolates, and carries the first and last slopes on past the ends."""
    x, y = np.asarray(known, float), np.asarray(values, float)
    span = (np.searchsorted(x, at, "right") - 1).clip(0, len(x) - 2)
    line: npt.NDArray[np.float64] = y[span] + (at - x[span]) * (np.diff(y) / np.diff(x))[span]
    return line

"""How late the sound and the picture are, worked out from when a player taps."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import numpy.typing as npt

from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.metronome import Timing

LEAST_LATENCY_MS = -200
MOST_LATENCY_MS = 1000

TAPS = 12
PULSE_SECONDS = 1.0
"""Slower than any song: at 120 BPM, taps 650 ms late would pass for taps 150 ms late."""
PULSE = BeatGrid.steady(60 / PULSE_SECONDS, 0, 4 * PULSE_SECONDS)

_WARM_UP_TAPS = 2
_EARLIEST_SECONDS = -0.15
"""People tap a little ahead. Taps that seem earlier still are late for the beat before."""

# A person's taps spread by 20 to 50 ms. One in four may be a slip, and is left out.
_MOST_SPREAD_SECONDS = 0.065
_SLIP_SECONDS = 0.15
_SLIP_BEATS = 0.25
_LEAST_KEPT_SHARE = 0.75
# A song's beat is so short that this much of it could be hit by chance.
_MOST_SPREAD_BEATS = 0.1

_FEWEST_PRESSES = 12
_RUN_PRESSES = 16
_WORTH_MENDING_SECONDS = 0.015
_DISPLACED_SECONDS = 0.07
_LEAST_PLAUSIBLE_MS = -40
"""No device is early, and people lead the beat by less. Below it, presses are a lap late."""


@dataclass(frozen=True)
class Cluster:
    centre_seconds: float
    """Within half a period of zero."""
    spread_seconds: float
    """The standard deviation."""
    count: int


def cluster_of(seconds: Sequence[float], period_seconds: float) -> Cluster | None:
    """Where the times gather, on a circle of that period. None if they do not."""
    times = np.array(seconds)
    centre = np.angle(np.exp(2j * np.pi * times / period_seconds).sum()) / (2 * np.pi)
    errors = _wrapped(times - centre * period_seconds, period_seconds)
    slip_seconds = min(_SLIP_SECONDS, _SLIP_BEATS * period_seconds)
    kept = errors[np.abs(errors - np.median(errors)) <= slip_seconds]
    if len(kept) < _LEAST_KEPT_SHARE * len(times):
        return None
    if kept.std() > min(_MOST_SPREAD_SECONDS, _MOST_SPREAD_BEATS * period_seconds):
        return None
    mean = _wrapped(centre * period_seconds + kept.mean(), period_seconds)
    return Cluster(float(mean), float(kept.std()), len(kept))


def tapped_latency_ms(taps: Sequence[float]) -> int | None:
    """From the song seconds, uncorrected, of `TAPS` taps to `PULSE`. None if they are erratic."""
    steady = taps[_WARM_UP_TAPS:]
    cluster = cluster_of(steady, PULSE_SECONDS)
    if cluster is None:
        return None
    pulses = {round((tap - cluster.centre_seconds) / PULSE_SECONDS) for tap in steady}
    if len(pulses) < _LEAST_KEPT_SHARE * len(steady):
        return None  # A flurry gathers too, but not one to a pulse.
    return _latency_ms(cluster.centre_seconds, PULSE_SECONDS)


def suggested_latency_ms(timings: Sequence[Timing], latency_ms: int, bpm: float) -> int | None:
    """The latency that would centre presses which were judged at `latency_ms`, if they need it."""
    if len(timings) < _FEWEST_PRESSES:
        return None
    cluster = cluster_of([timing.error_seconds for timing in timings], 60 / bpm)
    if cluster is None:
        return None
    chance_seconds = 2 * cluster.spread_seconds / cluster.count**0.5
    if abs(cluster.centre_seconds) < max(_WORTH_MENDING_SECONDS, chance_seconds):
        return None
    return _latency_ms(latency_ms / 1000 + cluster.centre_seconds, 60 / bpm)


def is_plausible(latency_ms: int) -> bool:
    """If a suggestion is not, only the slow pulse of a calibration can tell what the delay is."""
    return latency_ms >= _LEAST_PLAUSIBLE_MS


def displacement_ms(timings: Sequence[Timing], bpm: float) -> int | None:
    """How late the last presses were, if they were steady and yet clearly off the beat."""
    if len(timings) < _RUN_PRESSES:
        return None
    cluster = cluster_of([timing.error_seconds for timing in timings[-_RUN_PRESSES:]], 60 / bpm)
    if cluster is None or abs(cluster.centre_seconds) < _DISPLACED_SECONDS:
        return None
    return round(1000 * cluster.centre_seconds)


def _latency_ms(seconds: float, period_seconds: float) -> int:
    if seconds < _EARLIEST_SECONDS:
        seconds += period_seconds
    return min(max(round(1000 * seconds), LEAST_LATENCY_MS), MOST_LATENCY_MS)


def _wrapped(seconds: npt.NDArray[np.float64], period_seconds: float) -> npt.NDArray[np.float64]:
    return seconds - period_seconds * np.round(seconds / period_seconds)

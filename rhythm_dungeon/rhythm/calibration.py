"""Calibration works out how late the sound and the picture are, from when a player taps."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import numpy.typing as npt

from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.metronome import Timing

MIN_LATENCY_MS = -200
MAX_LATENCY_MS = 1000

TAPS = 12
PULSE_SECONDS = 1.0
"""The calibration pulse is slow because, at 120 BPM, taps 650 ms late would pass for 150 ms."""
PULSE = BeatGrid.steady(60 / PULSE_SECONDS, 0, 4 * PULSE_SECONDS)

_WARM_UP_TAPS = 2
_EARLIEST_SECONDS = -0.15
"""People tap a little ahead. Taps that seem earlier still are late for the beat before."""

# A person's taps spread by 20 to 50 ms. One in four may be a mistake, and is left out.
_MAX_SPREAD_SECONDS = 0.065
_OUTLIER_SECONDS = 0.15
_OUTLIER_BEATS = 0.25
_MIN_KEPT_SHARE = 0.75
# A song's beat is so short that this much of it could be hit by chance.
_MAX_SPREAD_BEATS = 0.1

_MIN_PRESSES = 12
_RECENT_PRESSES = 16
_MIN_CORRECTION_SECONDS = 0.015
_DISPLACED_SECONDS = 0.07
_MIN_PLAUSIBLE_MS = -40
"""No device is early, and people lead by less than this. Below it, presses are a beat late."""


@dataclass(frozen=True)
class _TapCluster:
    """Describes a group of taps that fall at about the same point of the beat."""

    centre_seconds: float
    """The taps' mean is within half a period of zero."""
    spread_seconds: float
    """This is the standard deviation of the taps."""
    count: int


def _find_cluster(seconds: Sequence[float], period_seconds: float) -> _TapCluster | None:
    """Returns where the times gather on a circle of that period, or None if they do not."""
    times = np.array(seconds)
    centre = np.angle(np.exp(2j * np.pi * times / period_seconds).sum()) / (2 * np.pi)
    errors = _wrap(times - centre * period_seconds, period_seconds)
    outlier_seconds = min(_OUTLIER_SECONDS, _OUTLIER_BEATS * period_seconds)
    kept = errors[np.abs(errors - np.median(errors)) <= outlier_seconds]
    if len(kept) < _MIN_KEPT_SHARE * len(times):
        return None
    if kept.std() > min(_MAX_SPREAD_SECONDS, _MAX_SPREAD_BEATS * period_seconds):
        return None
    mean = _wrap(centre * period_seconds + kept.mean(), period_seconds)
    return _TapCluster(float(mean), float(kept.std()), len(kept))


def tapped_latency_ms(taps: Sequence[float]) -> int | None:
    """Returns the latency that `TAPS` taps to `PULSE` show, or None if they are erratic.

    The taps are in song seconds, with no latency taken off.
    """
    steady = taps[_WARM_UP_TAPS:]
    cluster = _find_cluster(steady, PULSE_SECONDS)
    if cluster is None:
        return None
    pulses = {round((tap - cluster.centre_seconds) / PULSE_SECONDS) for tap in steady}
    if len(pulses) < _MIN_KEPT_SHARE * len(steady):
        return None  # A flurry gathers too, but not one to a pulse.
    return _latency_ms(cluster.centre_seconds, PULSE_SECONDS)


def suggested_latency_ms(timings: Sequence[Timing], latency_ms: int, bpm: float) -> int | None:
    """Returns the latency that would centre presses judged at `latency_ms`, if they need it."""
    if len(timings) < _MIN_PRESSES:
        return None
    cluster = _find_cluster([timing.error_seconds for timing in timings], 60 / bpm)
    if cluster is None:
        return None
    chance_seconds = 2 * cluster.spread_seconds / cluster.count**0.5
    if abs(cluster.centre_seconds) < max(_MIN_CORRECTION_SECONDS, chance_seconds):
        return None
    return _latency_ms(latency_ms / 1000 + cluster.centre_seconds, 60 / bpm)


def is_plausible(latency_ms: int) -> bool:
    """Says whether a suggested latency could be real. If not, only a calibration can find it."""
    return latency_ms >= _MIN_PLAUSIBLE_MS


def displacement_ms(timings: Sequence[Timing], bpm: float) -> int | None:
    """Returns how late the last presses were, if they were steady and yet clearly off the beat."""
    if len(timings) < _RECENT_PRESSES:
        return None
    cluster = _find_cluster(
        [timing.error_seconds for timing in timings[-_RECENT_PRESSES:]], 60 / bpm
    )
    if cluster is None or abs(cluster.centre_seconds) < _DISPLACED_SECONDS:
        return None
    return round(1000 * cluster.centre_seconds)


def _latency_ms(seconds: float, period_seconds: float) -> int:
    if seconds < _EARLIEST_SECONDS:
        seconds += period_seconds
    return min(max(round(1000 * seconds), MIN_LATENCY_MS), MAX_LATENCY_MS)


def _wrap(seconds: npt.NDArray[np.float64], period_seconds: float) -> npt.NDArray[np.float64]:
    return seconds - period_seconds * np.round(seconds / period_seconds)

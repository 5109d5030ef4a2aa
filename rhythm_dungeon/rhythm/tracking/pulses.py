"""Two rival trains of pulses, a beat apart. Either may lie on the off-beat, or between."""

import math
from dataclasses import dataclass

import numpy as np

from rhythm_dungeon.rhythm.progress import OnProgress
from rhythm_dungeon.rhythm.tracking.curves import Curve, Floats
from rhythm_dungeon.rhythm.tracking.smoothing import smoothed
from rhythm_dungeon.rhythm.tracking.tempo import Tempo

_DIVISIONS = (1, 2, 3, 4, 6, 8)
_SEARCH_SHARE = 0.02
_PADDING = 8
_STIFFNESS = 1000
_MOST_STRETCH = 1.3
_DOUBT_SECONDS = 3
_JUMP_SHARE = 0.04


@dataclass(frozen=True, eq=False)
class _Pace:
    """For each step of the pulse curve: the length of a beat, and the worth of starting one."""

    beat_steps: Floats
    gains: Floats


def rigid_pulses(pulse: Curve, tempo: Tempo) -> Floats:
    """At the one exact tempo, near the usual one, on whose divisions most onsets fall."""
    lengths = tempo.beat_seconds.values
    order = np.argsort(lengths)
    weights = np.cumsum(tempo.repetition.values[order].clip(0.01))
    usual_hertz = 1 / lengths[order][np.searchsorted(weights, weights[-1] / 2)]

    size = 1 << (_PADDING * len(pulse.values)).bit_length()
    spectrum = np.fft.rfft((pulse.values - pulse.values.mean()).astype(np.float32), size)
    bin_hertz = 1 / (size * pulse.step_seconds)
    usual_bin = usual_hertz / bin_hertz
    bins = usual_bin + np.arange(-_SEARCH_SHARE * usual_bin, _SEARCH_SHARE * usual_bin, 1 / 8)
    strengths = np.abs(spectrum[np.rint(np.outer(bins, _DIVISIONS)).astype(np.intp)]) ** 2
    beat_seconds = 1 / (bins[strengths.sum(axis=1).argmax()] * bin_hertz)

    pulses = np.arange(0, len(pulse.values) * pulse.step_seconds, beat_seconds)
    shifts = np.arange(0, beat_seconds, 0.004)
    return np.asarray(pulses + shifts[pulse.at(pulses + shifts[:, None]).sum(axis=1).argmax()])


def flexible_pulses(pulse: Curve, tempo: Tempo, on_progress: OnProgress) -> Floats:
    """The path through the strongest onsets that keeps near the tempo, by dynamic programming."""
    count = len(pulse.values)
    # A jump in tempo is known only to a few seconds, so near one the onsets choose the side.
    paces = [_pace(pulse, tempo, ahead) for ahead in (0, -_DOUBT_SECONDS, _DOUBT_SECONDS)]
    totals, came_from = np.full(count, -np.inf), np.zeros(count, np.intp)
    # No pulse in a block this short can follow another, so they are all settled at once.
    block = math.floor(paces[0].beat_steps.min() / _MOST_STRETCH)
    for start in range(0, count, block):
        on_progress(start / count)
        steps = np.arange(start, min(start + block, count))
        for pace in paces:
            length = pace.beat_steps[start]
            if pace is not paces[0] and abs(length / paces[0].beat_steps[start] - 1) < _JUMP_SHARE:
                continue
            gaps = np.arange(math.ceil(length / _MOST_STRETCH), math.ceil(length * _MOST_STRETCH))
            before = steps[:, None] - gaps
            routes = np.where(before < 0, 0, totals[before.clip(0)])
            routes += pace.gains[before.clip(0)] * (before >= 0)
            routes -= _STIFFNESS * np.log(gaps / length) ** 2
            better = routes.max(axis=1) > totals[steps]
            totals[steps[better]] = routes.max(axis=1)[better]
            came_from[steps[better]] = (steps - gaps[routes.argmax(axis=1)])[better]

    last_beat = round(paces[0].beat_steps[-1])
    path = [count - last_beat + int((totals + paces[0].gains)[-last_beat:].argmax())]
    while came_from[path[-1]] >= 0:
        path.append(came_from[path[-1]])
    return smoothed(pulse.seconds[path[::-1]], np.ones(len(path)), 2 * pulse.step_seconds)


def _pace(pulse: Curve, tempo: Tempo, ahead_seconds: float) -> _Pace:
    seconds = pulse.seconds
    lengths = tempo.beat_seconds.at(seconds + ahead_seconds)
    divisions = tempo.divisions.at(seconds + ahead_seconds)
    # Every division counts as much as the pulse itself, so no passage can tempt it across to one.
    onsets = Curve(pulse.values - pulse.values.mean(), pulse.step_seconds)
    gains = np.zeros(len(seconds))
    for part in range(4):
        moments = seconds + part * lengths / divisions
        gains += onsets.at(moments) * (part < divisions) * (moments < seconds[-1])
    return _Pace(lengths / pulse.step_seconds, gains)

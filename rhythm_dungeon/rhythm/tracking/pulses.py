"""Two rival trains of pulses, a beat apart. Either may lie on the off-beat, or between."""

import math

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


def rigid_pulses(pulse: Curve, tempo: Tempo) -> Floats:
    """At the one exact tempo, near the usual one, on whose divisions most onsets fall."""
    lengths = tempo.beat_seconds.values
    order = np.argsort(lengths)
    weights = np.cumsum(tempo.repetition.values[order].clip(0.01))
    usual_hertz = 1 / lengths[order][np.searchsorted(weights, weights[-1] / 2)]

    size = 1 << (_PADDING * len(pulse.values)).bit_length()
    spectrum = np.fft.rfft((pulse.values - pulse.values.mean()).astype(np.float32), size)
    bin_hertz = 1 / (size * pulse.step_seconds)
    bins = np.arange(*(usual_hertz / bin_hertz * (1 + s * _SEARCH_SHARE) for s in (-1, 1)), 1 / 8)
    strengths = np.abs(spectrum[np.rint(np.outer(bins, _DIVISIONS)).astype(np.intp)]) ** 2
    beat_seconds = 1 / (bins[strengths.sum(axis=1).argmax()] * bin_hertz)

    pulses = np.arange(0, len(pulse.values) * pulse.step_seconds, beat_seconds)
    shifts = np.arange(0, beat_seconds, 0.004)
    return np.asarray(pulses + shifts[pulse.at(pulses + shifts[:, None]).sum(axis=1).argmax()])


def flexible_pulses(pulse: Curve, tempo: Tempo, on_progress: OnProgress) -> Floats:
    """The path through the strongest onsets that keeps near the tempo, by dynamic programming."""
    seconds = pulse.seconds
    lengths, divisions = tempo.beat_seconds.at(seconds), tempo.divisions.at(seconds)
    # The off-beats count as much as the pulse itself, so no passage can tempt it across to them.
    gains = pulse.values + pulse.at(seconds + lengths / divisions)
    gains += (divisions == 3) * pulse.at(seconds + 2 * lengths / 3)
    gains -= gains.mean()

    beat_steps = lengths / pulse.step_seconds
    totals, came_from = np.zeros(len(gains)), np.zeros(len(gains), np.intp)
    start = 0
    while start < len(gains):
        on_progress(start / len(gains))
        length = beat_steps[start]
        gaps = np.arange(math.ceil(length / _MOST_STRETCH), math.ceil(length * _MOST_STRETCH))
        # No step of a block this short can follow another, so they are all settled at once.
        steps = np.arange(start, min(start + gaps[0], len(gains)))
        before = steps[:, None] - gaps
        routes = np.where(before < 0, 0, totals[before.clip(0)])
        routes -= _STIFFNESS * np.log(gaps / length) ** 2
        totals[steps] = gains[steps] + routes.max(axis=1)
        came_from[steps] = steps - gaps[routes.argmax(axis=1)]
        start += len(steps)

    last_beat = round(beat_steps[-1])
    path = [len(gains) - last_beat + int(totals[-last_beat:].argmax())]
    while came_from[path[-1]] >= 0:
        path.append(came_from[path[-1]])
    return smoothed(seconds[path[::-1]], np.ones(len(path)), 2 * pulse.step_seconds)

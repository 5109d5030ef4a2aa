"""The tracker tells the triplets of a slow shuffle from beats, as it may have counted them."""

import numpy as np

from rhythm_dungeon.rhythm.tracking.bars import Bars, find_bars
from rhythm_dungeon.rhythm.tracking.beat_path import peak_near
from rhythm_dungeon.rhythm.tracking.curves import FloatArray, TimeSeries, subdivide_beats
from rhythm_dungeon.rhythm.tracking.features import AudioFeatures
from rhythm_dungeon.rhythm.tracking.network import Activations

_MIN_TRIPLETS = 24
_SLOWEST_PAIRS_BPM = 64
_SLOWEST_TRIPLETS_BPM = 132
_TRIPLET_ACCENT = 1.1
_CLEAR_SHUFFLE = 1.2
_FAINT_SHARE = 0.25
"""Notes this faint beside the downbeat say nothing of how the bar is divided."""
_MAX_BETWEEN_TRIPLETS = 0.2
_BACKBEAT_LEAD = 0.15
_HIT_SECONDS = np.arange(-0.02, 0.035, 0.01)


def regroup_triplets(features: AudioFeatures, heard: Activations, beats: FloatArray) -> FloatArray:
    """Returns the same beats, or a slow shuffle's if these are its triplets or pairs of them."""
    bpm = 60 / np.diff(beats).mean()
    quick = len(beats) >= _MIN_TRIPLETS and bpm >= _SLOWEST_TRIPLETS_BPM
    if quick and _are_triplets(features, beats):
        chances = peak_near(heard.beat, beats)
        return beats[np.argmax([chances[first::3].mean() for first in range(3)]) :: 3]
    if 2 * len(beats) > _MIN_TRIPLETS and bpm >= _SLOWEST_PAIRS_BPM:
        return _regroup_pairs(heard, beats, features.pulse)
    return beats


def could_be_shuffle(bars: Bars, pulse: TimeSeries) -> bool:
    """Says whether bars of three beats could as well be two beats of a shuffle."""
    return _shuffle_ratio(bars, pulse) > 1


def _shuffle_ratio(bars: Bars, pulse: TimeSeries) -> float:
    """Returns how strong the second half of a shuffle is, over a waltz's second and third beats."""
    if bars.beats_per_bar != 3 or 2 * len(bars.beats) <= _MIN_TRIPLETS:
        return 0
    strengths = peak_near(pulse, subdivide_beats(bars.beats[bars.first_downbeat :], 2).ravel())
    places = np.array([strengths[place::6].mean() for place in range(6)])
    return float(places[[3, 5]].sum() / max(places[[2, 4]].sum(), _FAINT_SHARE * places[0], 1e-9))


def _are_triplets(features: AudioFeatures, beats: FloatArray) -> bool:
    """Says whether nothing falls between the beats, and the drums repeat in sixes and twelves.

    Kick and snare take turns on a shuffle's groups of three, while a waltz's are all alike.
    """
    on, between = (peak_near(features.pulse, at).mean() for at in subdivide_beats(beats, 2).T)
    hits = features.accents.at(beats[:, None] + _HIT_SECONDS).max(axis=1)
    hits = np.sqrt(hits / (hits.mean(axis=0) + 1e-9))
    hits -= hits.mean(axis=0)

    def likeness(lag: int) -> float:
        return float((hits[lag:] * hits[:-lag]).mean() / (hits.var() + 1e-9))

    lead = (likeness(6) + likeness(12)) / 2 - max(likeness(lag) for lag in (3, 4, 8, 9))
    return bool(between < _MAX_BETWEEN_TRIPLETS * on and lead > _BACKBEAT_LEAD)


def _regroup_pairs(heard: Activations, beats: FloatArray, pulse: TimeSeries) -> FloatArray:
    """Returns every third half-beat if those are accented, or make a shuffle of a waltz."""
    halves = subdivide_beats(beats, 2).ravel()[:-1]
    strengths = peak_near(pulse, halves)
    places = np.array([strengths[place::6].mean() for place in range(6)]).reshape(2, 3)
    first = int(places.sum(axis=0).argmax())
    accented = places[:, first].min() > _TRIPLET_ACCENT * np.delete(places, first, axis=1).max()
    if accented:
        return halves[first::3]
    bars = find_bars(heard, beats)
    shuffles = _shuffle_ratio(bars, pulse) > _CLEAR_SHUFFLE
    return halves[2 * bars.first_downbeat % 3 :: 3] if shuffles else beats

"""The tracker groups beats into bars, and brings the tempo to one that people can play."""

from dataclasses import dataclass

import numpy as np

from rhythm_dungeon.rhythm.tracking.beat_path import peak_near
from rhythm_dungeon.rhythm.tracking.curves import (
    FloatArray,
    TimeSeries,
    cheapest_path,
    subdivide_beats,
)
from rhythm_dungeon.rhythm.tracking.network import Activations

SLOWEST_BPM = 69.5
FASTEST_BPM = 162
FASTEST_WALTZ_BPM = 200

# Costs are natural logarithms of odds.
_METRE_COSTS = {4: 0.0, 3: 0.03}
"""A bar of each length costs this much for each beat."""
_ODD_BAR_COST = 8.0
_WEAKER_BAR_ODDS = 1.0


@dataclass(frozen=True, eq=False)
class Bars:
    """Holds a song's beats, in bars that are all of one length."""

    beats: FloatArray
    beats_per_bar: int
    first_downbeat: int
    """This is an index into `beats`."""


def find_bars(heard: Activations, beats: FloatArray) -> Bars:
    """Returns the bars that best fit the downbeats that the network heard.

    A song may drop or add a beat, but the game's bars are all alike. They follow the longer part
    of such a song, as it is fairer to move the accent than to move beats off the music.
    """
    odds = _downbeat_odds(heard, beats)
    beats_per_bar = min(_METRE_COSTS, key=lambda metre: _misfit(odds, metre))
    return Bars(beats, beats_per_bar, int(_totals(odds, beats_per_bar).argmax()))


def _downbeat_odds(heard: Activations, beats: FloatArray) -> FloatArray:
    """Returns how much likelier each beat is to start a bar than the average beat."""
    on_beat, on_bar = peak_near(heard.beat, beats), peak_near(heard.downbeat, beats)
    chances = ((on_bar + 0.01) / (on_beat + 0.04)).clip(0.02, 0.98)
    odds = np.log(chances / (1 - chances))
    return np.asarray((odds - odds.mean()) * heard.music.at(beats))


def _totals(odds: FloatArray, beats_per_bar: int) -> FloatArray:
    """Returns the odds for each choice of the first downbeat."""
    return np.array([odds[first::beats_per_bar].sum() for first in range(beats_per_bar)])


def _misfit(odds: FloatArray, beats_per_bar: int) -> float:
    """Returns the cost of the best bars of this length, among which a few may be odd."""
    numbers = np.arange(len(odds))
    costs = -odds[:, None] * (numbers[:, None] % beats_per_bar == np.arange(beats_per_bar))
    moves = _ODD_BAR_COST * (1 - np.eye(beats_per_bar))
    phases = cheapest_path(costs, lambda beat: moves)
    total = costs[numbers, phases].sum() + _ODD_BAR_COST * np.count_nonzero(np.diff(phases))
    return float(total + _METRE_COSTS[beats_per_bar] * len(odds))


def make_playable(bars: Bars, heard: Activations, pulse: TimeSeries) -> Bars:
    """Returns the same bars, with their beats halved or doubled if the tempo is hard to play.

    A slow shuffle stays slow and a quick waltz quick, as their halves would fall between notes.
    """
    beats, count, first = bars.beats, bars.beats_per_bar, bars.first_downbeat
    bpm = 60 / np.diff(beats).mean()
    if count == 4 and bpm > FASTEST_BPM:
        return _in_twos_or_fours(heard, beats[first % 2 :: 2], first // 2)
    if count == 3 and bpm > FASTEST_WALTZ_BPM:
        return _in_twos_or_fours(heard, beats[first::3], 0)
    if bpm < SLOWEST_BPM:
        sixths = subdivide_beats(beats, 6)
        halves, thirds = (peak_near(pulse, sixths[:, part]).mean() for part in (3, 4))
        if thirds < halves + 0.1 * peak_near(pulse, beats).mean():
            doubled = subdivide_beats(beats, 2).ravel()[:-1]
            return Bars(doubled, 2 * count, 2 * first)
    return bars


def _in_twos_or_fours(heard: Activations, beats: FloatArray, first: int) -> Bars:
    """Returns bars of two beats from `first`, or of four if every other one is clearly weaker."""
    totals = _totals(_downbeat_odds(heard, beats), 4)[first::2]
    if np.ptp(totals) < _WEAKER_BAR_ODDS * len(beats) / 4:
        return Bars(beats, 2, first)
    return Bars(beats, 4, first + 2 * int(totals.argmax()))

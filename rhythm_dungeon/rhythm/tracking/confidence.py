"""The tracker rates its own beats, by how clear they are and whether its two methods agree."""

import numpy as np

from rhythm_dungeon.rhythm.tracking.beat_path import agreement, gaps, peak_near, same_pace
from rhythm_dungeon.rhythm.tracking.curves import FloatArray
from rhythm_dungeon.rhythm.tracking.first_guess import Guess
from rhythm_dungeon.rhythm.tracking.network import Activations

_ON_BEAT_SECONDS = 0.07
_RIVAL_COST = 0.35
_AGREEMENT_WORTH = 0.3
_DISAGREEMENT_COSTS = (0.3, 0.5)
"""These are the costs of going against a guess that is unsure, and one that is sure."""
_OTHER_TEMPO_SHARE = 0.6
"""Disagreeing on the tempo costs less, as the network is the better judge of that."""


def rate_beats(heard: Activations, guess: Guess, unaided: FloatArray, beats: FloatArray) -> float:
    """Returns a score from 0 to 1 that ranks songs for checking. It is not a probability."""
    clearness = np.average(peak_near(heard.beat, beats), weights=heard.music.at(beats) + 0.01)
    agreed = _backing(beats, guess.beats)
    doubt = np.interp(guess.confidence, (0, 1), _DISAGREEMENT_COSTS)
    if not same_pace(beats, guess.beats):
        doubt *= _OTHER_TEMPO_SHARE
    score = clearness - _RIVAL_COST * _rival_share(heard, beats)
    # The guess pulls the beats toward itself, so it confirms only what the network finds unaided.
    score += min(agreed, _backing(beats, unaided)) * _AGREEMENT_WORTH * guess.confidence**2
    score -= (1 - agreed) * doubt
    return round(float(np.clip(score, 0, 1)), 2)


def _backing(beats: FloatArray, others: FloatArray) -> float:
    """Returns how far one method's beats bear these out, from 0 for chance to 1."""
    others = others[others >= min(beats[0], others[-1])]
    return float(np.interp(agreement(beats, others), (0.5, 0.9), (0, 1)))


def _rival_share(heard: Activations, beats: FloatArray) -> float:
    """Returns the share of what the network heard that lies between the beats."""
    strengths = heard.beat.values**2
    between = gaps(heard.beat.seconds, beats) > _ON_BEAT_SECONDS
    return float(strengths[between].sum() / (strengths.sum() + 1e-9))

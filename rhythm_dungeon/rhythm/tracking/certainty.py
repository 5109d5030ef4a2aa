"""Whether there is a beat at all, and how far to trust the one that was found."""

import numpy as np

from rhythm_dungeon.rhythm.tracking.curves import Floats
from rhythm_dungeon.rhythm.tracking.hearing import Hearing
from rhythm_dungeon.rhythm.tracking.phase import Phased
from rhythm_dungeon.rhythm.tracking.tempo import Tempo

# A held chord shimmers in perfect time, but by far less than this rise in log magnitude.
_LEAST_ONSET = 0.06
_FEWEST_ONSETS = 6
# Noise, rain and speech repeat this well at their luckiest tempo, and a short clip is luckier.
_CHANCE = 0.13
_LUCK_SECONDS = 0.6

_CLEAR_REPETITION = 0.4
_CLEAR_TEMPO_LEAD = 0.2
_CLEAR_PHASE_LEAD = 5.0
_DEAD_HEAT = 0.25
"""The confidence that is left when a rival tempo or phase fits just as well."""


def has_beat(hearing: Hearing, tempo: Tempo) -> bool:
    starts = _onset_seconds(hearing)
    if len(starts) < _FEWEST_ONSETS:
        return False
    lively = np.unique(starts // tempo.repetition.step_seconds) * tempo.repetition.step_seconds
    return _repetition(tempo, lively) > _CHANCE + _LUCK_SECONDS / len(lively)


def confidence(hearing: Hearing, tempo: Tempo, phased: Phased) -> float:
    """From 0 to 1. It ranks songs by how much they need checking, and is not a probability."""
    clarity = min(_repetition(tempo, _onset_seconds(hearing)) / _CLEAR_REPETITION, 1)
    leads = np.clip([tempo.lead / _CLEAR_TEMPO_LEAD, phased.lead / _CLEAR_PHASE_LEAD], 0, 1)
    return round(float(clarity * (_DEAD_HEAT + (1 - _DEAD_HEAT) * leads.min())), 2)


def _onset_seconds(hearing: Hearing) -> Floats:
    strengths = hearing.onsets.values.mean(axis=1)
    rising = strengths > np.median(strengths) + _LEAST_ONSET
    return np.flatnonzero(rising[1:] & ~rising[:-1]) * hearing.onsets.step_seconds


def _repetition(tempo: Tempo, seconds: Floats) -> float:
    """In the clearer half of those moments, since a song may have a long start with no beat."""
    values = np.sort(tempo.repetition.at(seconds))
    return float(values[len(values) // 2 :].mean())

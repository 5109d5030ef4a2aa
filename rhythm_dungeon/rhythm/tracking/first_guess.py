"""The tracker makes a first guess at the beats by rules, from what repeats and what is accented.

The guess is seldom wrong on steady music, however it sounds. It errs in other ways than the network
does, so the two together do better than either, and their agreement is a sign that they are right.
"""

from dataclasses import dataclass

import numpy as np

from rhythm_dungeon.rhythm.progress import OnProgress, progress_step
from rhythm_dungeon.rhythm.tracking.curves import FloatArray, TimeSeries
from rhythm_dungeon.rhythm.tracking.features import AudioFeatures
from rhythm_dungeon.rhythm.tracking.placement import is_steady, place_rigidly, place_smoothly
from rhythm_dungeon.rhythm.tracking.pulses import (
    PhaseChoice,
    choose_phase,
    flexible_pulses,
    rigid_pulses,
)
from rhythm_dungeon.rhythm.tracking.tempo import Tempo, follow_tempo

# A held chord shimmers in perfect time, but by far less than this rise in log magnitude.
_MIN_ONSET = 0.06
_MIN_ONSETS = 6
# Noise, rain and speech repeat this well at their luckiest tempo, and a short clip is luckier.
_CHANCE = 0.13
_LUCK_SECONDS = 0.6

_CLEAR_REPETITION = 0.4
_CLEAR_TEMPO_LEAD = 0.2
_CLEAR_PHASE_LEAD = 5.0
_TIE_CONFIDENCE = 0.25
"""This much confidence is left when a rival tempo or phase fits just as well."""


@dataclass(frozen=True, eq=False)
class Guess:
    """Holds the beats that the rules find."""

    beats: FloatArray
    steady: bool
    repetition: TimeSeries
    """This says how well the music repeats at that tempo, from about 0 for noise to 1."""
    confidence: float
    """This is 0 if the song repeats no better than noise would by chance, and at most 1."""


def guess_beats(features: AudioFeatures, on_progress: OnProgress) -> Guess | None:
    """Returns the rules' guess, or None if hardly any sound starts in the song."""
    if len(_onset_seconds(features)) < _MIN_ONSETS:
        return None
    tempo = follow_tempo(features, progress_step(on_progress, 0, 0.5))
    pulses = flexible_pulses(features.pulse, tempo, progress_step(on_progress, 0.5, 0.6))
    phase_choice = choose_phase(features, pulses, steady=False)
    beats = place_smoothly(features.attacks, phase_choice.beats)
    on_progress(0.8)

    rival = choose_phase(features, rigid_pulses(features.pulse, tempo.usual_seconds), steady=True)
    rigid = place_rigidly(features.attacks, rival.beats)
    steady = not rival.shifts and is_steady(features.attacks, rigid, beats)
    if steady:
        phase_choice, beats = rival, rigid
    confidence = _confidence(features, tempo, phase_choice) if _repeats(features, tempo) else 0
    return Guess(beats, steady, tempo.repetition, confidence)


def _repeats(features: AudioFeatures, tempo: Tempo) -> bool:
    """Says whether the song repeats better than noise would by chance."""
    starts = _onset_seconds(features)
    lively = np.unique(starts // tempo.repetition.step_seconds) * tempo.repetition.step_seconds
    return _repetition(tempo, lively) > _CHANCE + _LUCK_SECONDS / len(lively)


def _confidence(features: AudioFeatures, tempo: Tempo, phase_choice: PhaseChoice) -> float:
    """Returns a score from 0 to 1 that ranks songs for checking. It is not a probability."""
    clarity = min(_repetition(tempo, _onset_seconds(features)) / _CLEAR_REPETITION, 1)
    leads = np.clip([tempo.lead / _CLEAR_TEMPO_LEAD, phase_choice.lead / _CLEAR_PHASE_LEAD], 0, 1)
    return round(float(clarity * (_TIE_CONFIDENCE + (1 - _TIE_CONFIDENCE) * leads.min())), 2)


def _onset_seconds(features: AudioFeatures) -> FloatArray:
    strengths = features.onsets.values.mean(axis=1)
    rising = strengths > np.median(strengths) + _MIN_ONSET
    return np.flatnonzero(rising[1:] & ~rising[:-1]) * features.onsets.step_seconds


def _repetition(tempo: Tempo, seconds: FloatArray) -> float:
    """Returns the mean repetition in the clearer half of those times, as intros may lack a beat."""
    values = np.sort(tempo.repetition.at(seconds))
    return float(values[len(values) // 2 :].mean())

"""The tracker picks the beats that collect the most evidence with the least change of tempo."""

from dataclasses import dataclass

import numpy as np

from rhythm_dungeon.rhythm.progress import OnProgress, progress_step
from rhythm_dungeon.rhythm.tracking.curves import (
    FloatArray,
    TimeSeries,
    blur,
    moving_mean,
    smooth_beats,
)
from rhythm_dungeon.rhythm.tracking.features import AudioFeatures
from rhythm_dungeon.rhythm.tracking.first_guess import Guess
from rhythm_dungeon.rhythm.tracking.network import Activations
from rhythm_dungeon.rhythm.tracking.placement import is_steady, place_rigidly, place_smoothly
from rhythm_dungeon.rhythm.tracking.pulses import rigid_pulses

_STEP_SECONDS = 0.01
_LENGTHS = np.arange(26, 136)
"""These are the lengths that a beat may have, in steps: from 230 BPM down to 44."""

# Evidence and costs are natural logarithms of odds. A clear beat is worth about 1.5.
_EVEN_CHANCE = 0.2
_LEAST_CHANCE = 0.03
_LEAST_TRUST = 0.3
_TRUST = 1.5
"""A beat on a sure guess is worth this much more than one beside it."""
_GUESS_BALANCE = 0.6
"""This share of the trust counts against other moments, and the rest for the guessed ones."""
_LEAD = 0.15
"""The network must hear another tempo this much more clearly to set the guess aside."""
_GUESS_REACH_SECONDS = 0.025
_AGREED_SECONDS = 0.05
_BEND_COST = 20.0
"""Changing the length of a beat by 1% costs a hundredth of this."""
_STRAY_COST = 0.5
_STRAY_SHARE = 0.15
_USUAL_BPM = 120
_UNUSUAL_COST = 0.3

_MAX_SMOOTHING_SECONDS = 0.02
_RIGID_LOSS = 0.25
_PEAK_SECONDS = np.array([-0.02, 0, 0.02])


@dataclass(frozen=True, eq=False)
class Followed:
    """Holds the exact times of a song's beats."""

    beats: FloatArray
    steady: bool
    """The beats are evenly spaced."""
    unaided: FloatArray
    """These are the rough beats that the network finds without the rules' guess."""


def peak_near(curve: TimeSeries, seconds: FloatArray) -> FloatArray:
    """Returns the curve's highest value within 30 ms or so of each time."""
    return np.asarray(curve.at(seconds[:, None] + _PEAK_SECONDS).max(axis=1))


def agreement(first: FloatArray, second: FloatArray) -> float:
    """Returns the share of the slower beats that fall on the quicker ones, from 0 to 1."""
    slower, quicker = sorted((first, second), key=len)
    return float(np.mean(gaps(slower, quicker) < _AGREED_SECONDS))


def gaps(seconds: FloatArray, beats: FloatArray) -> FloatArray:
    """Returns how far each time is from the nearest beat."""
    nearest = np.rint(np.interp(seconds, beats, np.arange(len(beats)))).astype(np.intp)
    return np.asarray(np.abs(seconds - beats[nearest]))


def clarity(heard: Activations, beats: FloatArray) -> float:
    """Returns how clearly the network hears the beats, in the clearer half of the song."""
    chances = np.sort(moving_mean(peak_near(heard.beat, beats), 4))
    return float(chances[len(chances) // 2 :].mean())


def same_pace(first: FloatArray, second: FloatArray) -> bool:
    """Says whether two tempos are the same, or one is two or four times the other."""
    octaves = np.log2(_usual_seconds(first) / _usual_seconds(second))
    return bool(abs(octaves - round(octaves)) < 0.1)


def _evidence(heard: Activations, guessed: FloatArray, trust: float) -> TimeSeries:
    """Returns what a beat is worth at each moment, by the network and by the rules' guess."""
    seconds = np.arange(0, heard.beat.seconds[-1], _STEP_SECONDS)
    chances = np.interp(seconds, heard.beat.seconds, heard.beat.values)
    evidence = np.log((chances + _LEAST_CHANCE) / (_EVEN_CHANCE + _LEAST_CHANCE))
    nearness = np.exp(-0.5 * (gaps(seconds, guessed) / _GUESS_REACH_SECONDS) ** 2)
    evidence += trust * (nearness - _GUESS_BALANCE)
    # A passage with no beat must not favour a slow tempo just because that puts fewer beats in it.
    reach = round(0.8 / _STEP_SECONDS)
    best = np.lib.stride_tricks.sliding_window_view(np.pad(evidence, reach, "edge"), 2 * reach + 1)
    evidence -= blur(best.max(axis=1).clip(None, 0.3) - 0.3, reach / 3)
    return TimeSeries(evidence * (0.1 + 0.9 * heard.music.at(seconds)), _STEP_SECONDS)


def follow_beats(
    features: AudioFeatures, heard: Activations, guess: Guess, on_progress: OnProgress
) -> Followed:
    """Returns the beats that the network and the rules' guess together favour."""
    octaves = np.log2(60 / (_LENGTHS * _STEP_SECONDS) / _USUAL_BPM)
    costs = _UNUSUAL_COST * octaves**2 * _LENGTHS / 50
    evidence = _evidence(heard, guess.beats, 0)
    path = unaided = _best_path(evidence.values, costs, progress_step(on_progress, 0, 0.3))
    # The rules take a slow shuffle's triplets in twos, and are sure of it. They have no say if the
    # network clearly hears another tempo.
    if same_pace(path, guess.beats) or clarity(heard, path) < clarity(heard, guess.beats) + _LEAD:
        evidence = _evidence(heard, guess.beats, _LEAST_TRUST + _TRUST * guess.confidence**2)
        path = _best_path(evidence.values, costs, progress_step(on_progress, 0.3, 0.6))
    # The last pass holds to the song's usual tempo, and so does not slip into half or double time.
    strays = np.abs(np.log(_LENGTHS * _STEP_SECONDS / _usual_seconds(path)))
    costs = _STRAY_COST * np.interp(strays, (_STRAY_SHARE / 2, 0.3, 0.6), (0, 1, 3))
    path = _best_path(evidence.values, costs, progress_step(on_progress, 0.6, 1))
    beats, steady = _place(features, evidence, path, guess.steady and same_pace(path, guess.beats))
    return Followed(beats, steady, unaided)


def _place(
    features: AudioFeatures, evidence: TimeSeries, path: FloatArray, seems_steady: bool
) -> tuple[FloatArray, bool]:
    """Moves a path onto the attacks, as a straight line if one fits, and says whether it did."""
    smooth = smooth_beats(path, np.ones(len(path)), 0.02)
    rough = smooth.clip(path - _MAX_SMOOTHING_SECONDS, path + _MAX_SMOOTHING_SECONDS)
    flexible = place_smoothly(features.attacks, rough)

    pulses = rigid_pulses(features.pulse, _usual_seconds(path))
    shifts = np.arange(-0.5, 0.5, 0.01) * (pulses[1] - pulses[0])
    pulses += shifts[evidence.at(pulses + shifts[:, None]).sum(axis=1).argmax()]
    rigid = place_rigidly(features.attacks, pulses)
    loss = peak_near(evidence, path).mean() - peak_near(evidence, rigid).mean()
    # In steady music, a path that beats the line has only strayed to a passage's strong off-beats.
    steady = seems_steady or bool(
        loss < _RIGID_LOSS and is_steady(features.attacks, rigid, flexible)
    )
    return rigid if steady else flexible, steady


def _usual_seconds(beats: FloatArray) -> float:
    """Returns the mean length of those beats that are near the length that fills most time."""
    lengths = np.sort(np.diff(beats))
    middle = lengths[np.searchsorted(np.cumsum(lengths), lengths.sum() / 2)]
    return float(lengths[np.abs(lengths / middle - 1) < 0.08].mean())


def _best_path(
    evidence: FloatArray, length_costs: FloatArray, on_progress: OnProgress
) -> FloatArray:
    """Returns the seconds of the best beats, by dynamic programming over time and beat length."""
    shortest, longest, columns = _LENGTHS[0], _LENGTHS[-1], np.arange(len(_LENGTHS))
    # The song is padded with silence, so that a path can start and end anywhere in a beat.
    gains = np.pad(evidence, longest).astype(np.float32)
    bends = (_BEND_COST * np.log(_LENGTHS)).astype(np.float32)
    # This is the best total for a beat on each step, by the length of the beat that it starts.
    totals = np.zeros((len(gains), len(_LENGTHS)), np.float32)
    for start in range(longest, len(gains), shortest):
        on_progress(start / len(gains))
        steps = np.arange(start, min(start + shortest, len(gains)))[:, None]
        arrivals = totals[steps - _LENGTHS, columns] - length_costs + gains[steps]
        # The cost of a bend is a distance, so two running maxima find the best for every length.
        slower = np.maximum.accumulate(arrivals + bends, axis=1) - bends
        faster = np.maximum.accumulate((arrivals - bends)[:, ::-1], axis=1)[:, ::-1] + bends
        totals[steps[:, 0]] = np.maximum(slower, faster)

    step, column = divmod(int(totals[-longest:].argmax()), len(_LENGTHS))
    path = [step + len(gains) - longest]
    while path[-1] >= longest:
        arrivals = totals[path[-1] - _LENGTHS, columns] - length_costs
        column = int((arrivals - np.abs(bends - bends[column])).argmax())
        path.append(path[-1] - _LENGTHS[column])
    inside = [step - longest for step in reversed(path) if longest <= step < len(gains) - longest]
    return np.asarray(np.array(inside) * _STEP_SECONDS)

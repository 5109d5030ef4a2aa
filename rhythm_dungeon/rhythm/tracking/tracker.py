"""The tracker finds the tempo, then pulses, then the phase, then exact times."""

from dataclasses import dataclass

import numpy as np

from rhythm_dungeon.rhythm.decoding import Audio
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.progress import OnProgress, progress_step
from rhythm_dungeon.rhythm.tracking.curves import (
    FloatArray,
    TimeSeries,
    blur,
    moving_mean,
    smooth_beats,
    subdivide_beats,
)
from rhythm_dungeon.rhythm.tracking.features import AudioFeatures, extract_features
from rhythm_dungeon.rhythm.tracking.pulses import (
    PhaseChoice,
    choose_phase,
    flexible_pulses,
    rigid_pulses,
)
from rhythm_dungeon.rhythm.tracking.tempo import Tempo, follow_tempo

_SHIFTS = np.arange(-45, 46) / 1000
# The worth of a beat's rough time, where it has no clear attack. A straight line needs no help.
_ROUGH_WEIGHT = 0.05
_ROUGH_WEIGHT_ON_A_LINE = 0.001


_PARTS = 96
_BLUR_SECONDS = 0.005
_PASSAGE_BEATS = 8
# A grid that bends always fits a little better, if only by bending to the players' errors.
_MIN_FIT_SHARE = 0.85
_ALLOWANCE = 0.2
_MAX_LAPSE = 1.5


_SILENT_SHARE = 0.003
_EXACT_SECONDS = 0.004
"""Beats are not placed more exactly than this, so a rounder answer within it is the likelier."""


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


_ODDS_ON_FOUR = 0.05


VERSION = 2
"""Raise this with any change to the tracker's results, so that cached ones are worked out again."""
_MIN_SECONDS = 5

_MIN_RATE = 4000
_SILENT_PEAK = 10 ** (-70 / 20)


class NoPulseError(Exception):
    """No beat can be found. The message gives the cause, in words that follow the file's name."""


@dataclass(frozen=True)
class TrackerResult:
    """Holds the grid that the tracker found, and its confidence in it from 0 to 1."""

    grid: BeatGrid
    confidence: float


def track(audio: Audio, on_progress: OnProgress | None = None) -> TrackerResult:
    """Finds the beat grid of a song, or raises an error that says why it has none."""
    _check_audio(audio)
    features = extract_features(audio, progress_step(on_progress, 0, 0.65))
    return _track_features(features, progress_step(on_progress, 0.65, 1))


def _check_audio(audio: Audio) -> None:
    if audio.duration_seconds < _MIN_SECONDS:
        raise NoPulseError(
            f"is too short to find a beat in: {audio.duration_seconds:.1f} s, "
            f"where it takes {_MIN_SECONDS}"
        )
    if not any(np.ptp(block) > 2 * _SILENT_PEAK for block in audio.blocks(1 << 18)):
        raise NoPulseError("is silent")
    if audio.rate < _MIN_RATE:
        raise NoPulseError(f"has too low a sample rate to find a beat in: {audio.rate} Hz")


def _track_features(features: AudioFeatures, on_progress: OnProgress) -> TrackerResult:
    tempo = follow_tempo(features, progress_step(on_progress, 0, 0.5))
    if not _has_beat(features, tempo):
        raise NoPulseError("has no beat that can be found: nothing in it comes round regularly")

    pulses = flexible_pulses(features.pulse, tempo, progress_step(on_progress, 0.5, 0.6))
    phase_choice = choose_phase(features, pulses, steady=False)
    beats = _place_smoothly(features.attacks, phase_choice.beats)
    on_progress(0.8)

    rival = choose_phase(features, rigid_pulses(features.pulse, tempo), steady=True)
    rigid = _place_rigidly(features.attacks, rival.beats)
    steady = not rival.shifts and _is_steady(features.attacks, rigid, beats)
    if steady:
        phase_choice, beats = rival, rigid
    on_progress(0.95)

    grid = _build_grid(features, beats, steady).in_bars(_beats_per_bar(features, beats))
    return TrackerResult(grid, _confidence(features, tempo, phase_choice))


def _place_rigidly(attacks: TimeSeries, beats: FloatArray) -> FloatArray:
    """Moves beats that are nearly right onto the attacks, keeping them evenly spaced."""
    counts = np.arange(len(beats))
    beats = _align_to_attacks(attacks, beats)
    for reach_seconds in (0.012, 0.008, 0.004, 0.004):
        times, weights = _nearest_attacks(attacks, beats, reach_seconds)
        beats = np.polyval(
            np.polyfit(counts, times, 1, w=np.sqrt(weights + _ROUGH_WEIGHT_ON_A_LINE)), counts
        )
    return beats


def _place_smoothly(attacks: TimeSeries, beats: FloatArray) -> FloatArray:
    """Moves beats that are nearly right onto the attacks.

    It smooths the corrections, so that where attacks are soft the beats keep their drift.
    """
    rough = beats = _align_to_attacks(attacks, beats)
    for reach_seconds in (0.02, 0.012, 0.008):
        times, weights = _nearest_attacks(attacks, beats, reach_seconds)
        beats = rough + smooth_beats(times - rough, weights + _ROUGH_WEIGHT, reach_seconds)
    return beats


def _align_to_attacks(attacks: TimeSeries, beats: FloatArray) -> FloatArray:
    folded = blur(attacks.at(beats[:, None] + _SHIFTS).sum(axis=0), 2)
    return np.asarray(beats + _SHIFTS[folded.argmax()])


def _nearest_attacks(
    attacks: TimeSeries, beats: FloatArray, reach_seconds: float
) -> tuple[FloatArray, FloatArray]:
    """Returns the time of the attack that is strongest and nearest to each beat, and its worth."""
    steps = np.rint(beats / attacks.step_seconds)[:, None] + np.arange(-45, 46)
    seconds = steps * attacks.step_seconds
    nearness = np.exp(-0.5 * ((seconds - beats[:, None]) / reach_seconds) ** 2)
    strengths = attacks.at(seconds) * (seconds >= 0)
    best = np.arange(len(beats)), (strengths * nearness).argmax(axis=1)
    worth = (strengths * nearness)[best]
    weights = np.minimum(worth / (np.quantile(worth, 0.6) + 1e-9), 1) ** 2
    return np.where(weights > 0.01, seconds[best], beats), weights


def _is_steady(attacks: TimeSeries, rigid: FloatArray, flexible: FloatArray) -> bool:
    """Says whether the rigid beats fit nearly as well as the flexible ones, throughout."""
    soft = TimeSeries(blur(attacks.values, attacks.steps(_BLUR_SECONDS)), attacks.step_seconds)
    straight, bending = _attacks_by_beat(soft, rigid), _attacks_by_beat(soft, flexible)
    if np.std(straight.mean(axis=0)) < _MIN_FIT_SHARE * np.std(bending.mean(axis=0)):
        return False
    shortfalls = _coherence(bending) - np.interp(flexible, rigid, _coherence(straight))
    running = np.cumsum(np.insert(shortfalls - _ALLOWANCE, 0, 0))
    return bool((running - np.minimum.accumulate(running)).max() < _MAX_LAPSE)


def _attacks_by_beat(attacks: TimeSeries, beats: FloatArray) -> FloatArray:
    """Returns the attacks with a row for each beat.

    Where beats are right, they line up in columns.
    """
    rows = attacks.at(subdivide_beats(beats, _PARTS))
    return np.asarray(rows - rows.mean(axis=1, keepdims=True))


def _coherence(folded: FloatArray) -> FloatArray:
    """Returns how well the passage round each beat lines up, from 0 to 1."""
    sizes = moving_mean(folded.std(axis=1), _PASSAGE_BEATS)
    lined_up = moving_mean(folded, _PASSAGE_BEATS).std(axis=1)
    return np.asarray(lined_up / (sizes + 0.1 * sizes.mean() + 1e-9))


def _build_grid(features: AudioFeatures, beats: FloatArray, steady: bool) -> BeatGrid:
    """Extends placed beats to a grid that covers the music from its first sound to its end."""
    duration_seconds = features.duration_seconds
    if steady:
        beats = _round_tempo(beats)
    first_length, last_length = np.diff(beats)[[0, -1]]
    before = np.arange(beats[0] - first_length, -first_length, -first_length)[::-1]
    after = np.arange(beats[-1] + last_length, duration_seconds, last_length)
    beats = np.concatenate([before, beats, after])
    beats = beats[beats > max(_start_seconds(features), -_EXACT_SECONDS)]
    if not steady:
        return BeatGrid.from_times(beats.clip(0), duration_seconds)
    # A track that was made to loop starts on its first sample.
    offset_seconds = float(beats[0]) if beats[0] > _EXACT_SECONDS else 0.0
    return BeatGrid.steady(
        round(60 / float(first_length), 6), round(offset_seconds, 4), duration_seconds
    )


def _round_tempo(beats: FloatArray) -> FloatArray:
    """Rounds the tempo to a whole number of beats a minute, if that barely moves any beat."""
    counts = np.arange(len(beats)) - (len(beats) - 1) / 2
    whole = beats.mean() + counts * 60 / np.round(60 / np.diff(beats).mean())
    return whole if np.abs(whole - beats).max() < _EXACT_SECONDS / 2 else beats


def _start_seconds(features: AudioFeatures) -> float:
    levels = features.levels.values.sum(axis=1)
    first_step = int(np.argmax(levels > _SILENT_SHARE * levels.mean()))
    return first_step * features.levels.step_seconds - 0.05


def _has_beat(features: AudioFeatures, tempo: Tempo) -> bool:
    """Says whether the song has enough onsets, and repeats better than noise would by chance."""
    starts = _onset_seconds(features)
    if len(starts) < _MIN_ONSETS:
        return False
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


def _beats_per_bar(features: AudioFeatures, beats: FloatArray) -> int:
    """Returns 3 or 4, whichever brings round the same drums and the same notes."""
    in_threes = 0.0
    for curve in (features.accents, features.notes):
        sounds = np.sqrt(curve.running_total().between(beats[:-1] - 0.03, beats[1:] - 0.03).clip(0))
        # Changes from beat to beat, which unlike the sounds themselves are not alike by nearness.
        changes = np.diff(sounds, axis=0)
        likeness = {lag: np.sum(changes[lag:] * changes[:-lag]) for lag in (3, 4, 6, 8)}
        lead = likeness[3] + likeness[6] - likeness[4] - likeness[8]
        in_threes += lead / (4 * np.sum(changes**2) + 1e-3)
    return 3 if in_threes > _ODDS_ON_FOUR else 4

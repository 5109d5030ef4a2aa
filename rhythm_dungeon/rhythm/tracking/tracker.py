"""The tracker finds a song's beats and bars, and says how sure it is of them."""

from dataclasses import dataclass

import numpy as np

from rhythm_dungeon.rhythm.decoding import Audio
from rhythm_dungeon.rhythm.grid import MIN_LOOP_BEATS, BeatGrid
from rhythm_dungeon.rhythm.progress import OnProgress, progress_step
from rhythm_dungeon.rhythm.tracking.bars import Bars, find_bars, make_playable
from rhythm_dungeon.rhythm.tracking.beat_path import clarity, follow_beats
from rhythm_dungeon.rhythm.tracking.confidence import rate_beats
from rhythm_dungeon.rhythm.tracking.curves import FloatArray
from rhythm_dungeon.rhythm.tracking.features import AudioFeatures, extract_features
from rhythm_dungeon.rhythm.tracking.first_guess import Guess, guess_beats
from rhythm_dungeon.rhythm.tracking.network import Activations, listen
from rhythm_dungeon.rhythm.tracking.triplets import could_be_shuffle, regroup_triplets

VERSION = 4
"""Raise this with any change to the tracker's results, so that cached ones are worked out again."""

_MIN_SECONDS = 5
_MIN_RATE = 4000
_SILENT_PEAK = 10 ** (-70 / 20)
_SILENT_SHARE = 0.003
_EXACT_SECONDS = 0.004
"""Beats are not placed more exactly than this, so a rounder answer within it is the likelier."""
_MIN_TALK_SECONDS = 1.5
_MAX_TALK_REPETITION = 0.4
_MIN_CLARITY = 0.3
"""Music that barely repeats still has a beat if the network hears one this clearly."""
_AMBIGUOUS_CONFIDENCE = 0.45
_NO_BEAT = "has no beat that can be found: nothing in it comes round regularly"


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
    features = extract_features(audio, progress_step(on_progress, 0, 0.45))
    guess = guess_beats(features, progress_step(on_progress, 0.45, 0.65))
    if guess is None:
        raise NoPulseError(_NO_BEAT)
    heard = listen(features.spectrograms, progress_step(on_progress, 0.65, 0.9))
    return _decide(features, guess, heard, progress_step(on_progress, 0.9, 1))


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


def _decide(
    features: AudioFeatures, guess: Guess, heard: Activations, on_progress: OnProgress
) -> TrackerResult:
    """Weighs the rules' guess and the network's outputs, and makes a grid of the result."""
    followed = follow_beats(features, heard, guess, on_progress)
    if not guess.confidence and clarity(heard, followed.beats) < _MIN_CLARITY:
        raise NoPulseError(_NO_BEAT)
    beats = regroup_triplets(features, heard, followed.beats)
    bars = find_bars(heard, beats)
    start_seconds = max(_first_sound_seconds(features), _end_of_talk_seconds(heard, guess))
    sounding = beats[beats >= min(start_seconds, beats[-3])]
    confidence = rate_beats(heard, guess, followed.unaided, sounding)
    if could_be_shuffle(bars, features.pulse):
        confidence = min(confidence, _AMBIGUOUS_CONFIDENCE)
    bars = make_playable(bars, heard, features.pulse)
    grid = _build_grid(bars, followed.steady, start_seconds, features.duration_seconds)
    return TrackerResult(grid, confidence)


def _build_grid(bars: Bars, steady: bool, start_seconds: float, end_seconds: float) -> BeatGrid:
    """Extends placed beats to a grid that covers the music from its start to its end."""
    beats = _round_tempo(bars.beats) if steady else bars.beats
    first_length, last_length = np.diff(beats)[[0, -1]]
    before = np.arange(beats[0] - first_length, -first_length, -first_length)[::-1]
    after = np.arange(beats[-1] + last_length, end_seconds, last_length)
    beats = np.concatenate([before, beats, after])
    early = int(np.sum(beats <= max(start_seconds, -_EXACT_SECONDS)))
    beats = beats[early:]
    if np.sum(beats < end_seconds) <= MIN_LOOP_BEATS:
        raise NoPulseError("has too few beats to play to")
    if steady:
        # A track that was made to loop starts on its first sample.
        offset_seconds = round(float(beats[0]), 4) if beats[0] > _EXACT_SECONDS else 0.0
        grid = BeatGrid.steady(round(60 / float(first_length), 6), offset_seconds, end_seconds)
    else:
        grid = BeatGrid.from_times(beats.clip(0), end_seconds)
    pickup_beats = (len(before) + bars.first_downbeat - early) % bars.beats_per_bar
    return grid.in_bars(bars.beats_per_bar, pickup_beats=pickup_beats)


def _round_tempo(beats: FloatArray) -> FloatArray:
    """Rounds the tempo to a whole number of beats a minute, if that barely moves any beat."""
    counts = np.arange(len(beats)) - (len(beats) - 1) / 2
    whole = beats.mean() + counts * 60 / np.round(60 / np.diff(beats).mean())
    return whole if np.abs(whole - beats).max() < _EXACT_SECONDS / 2 else beats


def _first_sound_seconds(features: AudioFeatures) -> float:
    levels = features.levels.values.sum(axis=1)
    first_step = int(np.argmax(levels > _SILENT_SHARE * levels.mean()))
    return first_step * features.levels.step_seconds - 0.05


def _end_of_talk_seconds(heard: Activations, guess: Guess) -> float:
    """Returns when the music starts, if speech or noise comes before it."""
    lead = np.cumsum(np.insert(0.5 - heard.music.values, 0, 0))
    seconds = int(lead.argmax()) * heard.music.step_seconds
    # The network may not take a bare count-in for music, but speech never repeats so well.
    repeats = guess.repetition.at(np.linspace(0, seconds / 2)).mean() > _MAX_TALK_REPETITION
    return seconds - 0.2 if seconds > _MIN_TALK_SECONDS and not repeats else -np.inf

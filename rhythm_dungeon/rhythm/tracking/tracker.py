"""The tracker finds the tempo, then pulses, then the phase, then exact times."""

from dataclasses import dataclass

import numpy as np

from rhythm_dungeon.rhythm.decoding import Audio
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.progress import OnProgress, progress_step
from rhythm_dungeon.rhythm.tracking.curves import (
    Curve,
    Floats,
    blurred,
    moving_mean,
    smoothed,
    through_beats,
)
from rhythm_dungeon.rhythm.tracking.features import Hearing, hear
from rhythm_dungeon.rhythm.tracking.pulses import (
    Phased,
    choose_phase,
    flexible_pulses,
    rigid_pulses,
)
from rhythm_dungeon.rhythm.tracking.tempo import Tempo, follow_tempo

# MERGED placing: Moves beats that are right to a few hundredths of a second onto the attacks themselves.  # noqa: E501

_SHIFTS = np.arange(-45, 46) / 1000
# The worth of a beat's rough time, where it has no clear attack. A straight line needs no help.
_ROUGH_WEIGHT = 0.05
_ROUGH_WEIGHT_ON_A_LINE = 0.001


def place_rigidly(attacks: Curve, beats: Floats) -> Floats:
    counts = np.arange(len(beats))
    beats = _shifted(attacks, beats)
    for reach_seconds in (0.012, 0.008, 0.004, 0.004):
        times, weights = _nearest_attacks(attacks, beats, reach_seconds)
        beats = np.polyval(
            np.polyfit(counts, times, 1, w=np.sqrt(weights + _ROUGH_WEIGHT_ON_A_LINE)), counts
        )
    return beats


def place_smoothly(attacks: Curve, beats: Floats) -> Floats:
    """Smooths the corrections, so that where attacks are soft the beats keep their drift."""
    rough = beats = _shifted(attacks, beats)
    for reach_seconds in (0.02, 0.012, 0.008):
        times, weights = _nearest_attacks(attacks, beats, reach_seconds)
        beats = rough + smoothed(times - rough, weights + _ROUGH_WEIGHT, reach_seconds)
    return beats


def _shifted(attacks: Curve, beats: Floats) -> Floats:
    folded = blurred(attacks.at(beats[:, None] + _SHIFTS).sum(axis=0), 2)
    return np.asarray(beats + _SHIFTS[folded.argmax()])


def _nearest_attacks(attacks: Curve, beats: Floats, reach_seconds: float) -> tuple[Floats, Floats]:
    """The time of the attack that is strongest and nearest to each beat, and its worth."""
    steps = np.rint(beats / attacks.step_seconds)[:, None] + np.arange(-45, 46)
    seconds = steps * attacks.step_seconds
    nearness = np.exp(-0.5 * ((seconds - beats[:, None]) / reach_seconds) ** 2)
    strengths = attacks.at(seconds) * (seconds >= 0)
    best = np.arange(len(beats)), (strengths * nearness).argmax(axis=1)
    worth = (strengths * nearness)[best]
    weights = np.minimum(worth / (np.quantile(worth, 0.6) + 1e-9), 1) ** 2
    return np.where(weights > 0.01, seconds[best], beats), weights


# MERGED steadiness: Whether a song keeps one exact tempo throughout.

_PARTS = 96
_BLUR_SECONDS = 0.005
_PASSAGE_BEATS = 8
# A grid that bends always fits a little better, if only by bending to the players' slips.
_LEAST_SHARE = 0.85
_ALLOWANCE = 0.2
_WORST_LAPSE = 1.5


def holds_steady(attacks: Curve, rigid: Floats, flexible: Floats) -> bool:
    """If the rigid beats fit nearly as well as the flexible ones, and never lose their way."""
    soft = Curve(blurred(attacks.values, attacks.steps(_BLUR_SECONDS)), attacks.step_seconds)
    straight, bending = _folded(soft, rigid), _folded(soft, flexible)
    if np.std(straight.mean(axis=0)) < _LEAST_SHARE * np.std(bending.mean(axis=0)):
        return False
    shortfalls = _coherence(bending) - np.interp(flexible, rigid, _coherence(straight))
    running = np.cumsum(np.insert(shortfalls - _ALLOWANCE, 0, 0))
    return bool((running - np.minimum.accumulate(running)).max() < _WORST_LAPSE)


def _folded(attacks: Curve, beats: Floats) -> Floats:
    """A row a beat. Where the beats are right, the attacks line up in columns."""
    rows = attacks.at(through_beats(beats, _PARTS))
    return np.asarray(rows - rows.mean(axis=1, keepdims=True))


def _coherence(folded: Floats) -> Floats:
    """From 0 to 1 for each beat: how well the passage round it lines up."""
    sizes = moving_mean(folded.std(axis=1), _PASSAGE_BEATS)
    lined_up = moving_mean(folded, _PASSAGE_BEATS).std(axis=1)
    return np.asarray(lined_up / (sizes + 0.1 * sizes.mean() + 1e-9))


# MERGED laying: From placed beats to a grid that covers the music from its first sound to its end.

_SILENT_SHARE = 0.003
_EXACT_SECONDS = 0.004
"""Beats are not placed more exactly than this, so a rounder answer within it is the likelier."""


def lay_grid(hearing: Hearing, beats: Floats, steady: bool) -> BeatGrid:
    duration_seconds = hearing.duration_seconds
    if steady:
        beats = _rounded(beats)
    first_length, last_length = np.diff(beats)[[0, -1]]
    before = np.arange(beats[0] - first_length, -first_length, -first_length)[::-1]
    after = np.arange(beats[-1] + last_length, duration_seconds, last_length)
    beats = np.concatenate([before, beats, after])
    beats = beats[beats > max(_start_seconds(hearing), -_EXACT_SECONDS)]
    if not steady:
        return BeatGrid.from_times(beats.clip(0), duration_seconds)
    # A track that was made to loop starts on its first sample.
    offset_seconds = float(beats[0]) if beats[0] > _EXACT_SECONDS else 0.0
    return BeatGrid.steady(
        round(60 / float(first_length), 6), round(offset_seconds, 4), duration_seconds
    )


def _rounded(beats: Floats) -> Floats:
    """To a whole number of beats a minute, if that moves none of them to speak of."""
    counts = np.arange(len(beats)) - (len(beats) - 1) / 2
    whole = beats.mean() + counts * 60 / np.round(60 / np.diff(beats).mean())
    return whole if np.abs(whole - beats).max() < _EXACT_SECONDS / 2 else beats


def _start_seconds(hearing: Hearing) -> float:
    levels = hearing.levels.values.sum(axis=1)
    first_step = int(np.argmax(levels > _SILENT_SHARE * levels.mean()))
    return first_step * hearing.levels.step_seconds - 0.05


# MERGED certainty: Whether there is a beat at all, and how far to trust the one that was found.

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


# MERGED meter: How many beats make a bar.

_ODDS_ON_FOUR = 0.05


def beats_per_bar(hearing: Hearing, beats: Floats) -> int:
    """3 or 4: whichever brings round the same drums and the same notes."""
    in_threes = 0.0
    for curve in (hearing.accents, hearing.notes):
        sounds = np.sqrt(curve.running_total().between(beats[:-1] - 0.03, beats[1:] - 0.03).clip(0))
        # Changes from beat to beat, which unlike the sounds themselves are not alike by nearness.
        changes = np.diff(sounds, axis=0)
        likeness = {lag: np.sum(changes[lag:] * changes[:-lag]) for lag in (3, 4, 6, 8)}
        lead = likeness[3] + likeness[6] - likeness[4] - likeness[8]
        in_threes += lead / (4 * np.sum(changes**2) + 1e-3)
    return 3 if in_threes > _ODDS_ON_FOUR else 4


# MERGED tracker: From samples to a grid: tempo, then pulses, then phase, then exact times. Start reading here.  # noqa: E501

VERSION = 2
"""Raise it with any change to the results, so that cached ones are worked out again."""
SHORTEST_SECONDS = 5

_LOWEST_RATE = 4000
_SILENT_PEAK = 10 ** (-70 / 20)


class NoPulseError(Exception):
    """The cause, in words that follow the file's name."""


@dataclass(frozen=True)
class Tracked:
    grid: BeatGrid
    confidence: float


def track(audio: Audio, on_progress: OnProgress | None = None) -> Tracked:
    _check_audio(audio)
    hearing = hear(audio, progress_step(on_progress, 0, 0.65))
    return _track_heard(hearing, progress_step(on_progress, 0.65, 1))


def _track_heard(hearing: Hearing, on_progress: OnProgress) -> Tracked:
    tempo = follow_tempo(hearing, progress_step(on_progress, 0, 0.5))
    if not has_beat(hearing, tempo):
        raise NoPulseError("has no beat that can be found: nothing in it comes round regularly")

    pulses = flexible_pulses(hearing.pulse, tempo, progress_step(on_progress, 0.5, 0.6))
    phased = choose_phase(hearing, pulses, steady=False)
    beats = place_smoothly(hearing.attacks, phased.beats)
    on_progress(0.8)

    rival = choose_phase(hearing, rigid_pulses(hearing.pulse, tempo), steady=True)
    rigid = place_rigidly(hearing.attacks, rival.beats)
    steady = not rival.shifts and holds_steady(hearing.attacks, rigid, beats)
    if steady:
        phased, beats = rival, rigid
    on_progress(0.95)

    grid = lay_grid(hearing, beats, steady).in_bars(beats_per_bar(hearing, beats))
    return Tracked(grid, confidence(hearing, tempo, phased))


def _check_audio(audio: Audio) -> None:
    if audio.duration_seconds < SHORTEST_SECONDS:
        raise NoPulseError(
            f"is too short to find a beat in: {audio.duration_seconds:.1f} s, "
            f"where it takes {SHORTEST_SECONDS}"
        )
    if not any(np.ptp(block) > 2 * _SILENT_PEAK for block in audio.blocks(1 << 18)):
        raise NoPulseError("is silent")
    if audio.rate < _LOWEST_RATE:
        raise NoPulseError(f"has too low a sample rate to find a beat in: {audio.rate} Hz")

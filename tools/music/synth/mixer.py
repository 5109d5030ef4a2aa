"""Renders a score as a seamless stereo loop, and its alert layer as another."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

import numpy as np

from rhythm_dungeon.rhythm.loudness import integrated_lufs
from tools.music.synth.dsp import (
    RATE_HZ,
    Samples,
    echo,
    frame_seconds,
    limit_peaks,
    pan_gains,
    reverb,
    to_frames,
    to_gain,
)
from tools.music.synth.instrument import play
from tools.music.synth.score import Part, Score

# Parts are balanced at this loudness plus their level, before the whole is set to the score's.
PART_LUFS = -20
ALERT_LAYER_LU = -4
ALERT_SATURATION = 0.4
ALERT_TRACK_DIP = 0.25
DUCK_LEAD_SECONDS = 0.008
DUCK_HOLD_SECONDS = 0.03
DUCK_END_SECONDS = 0.14
LEVEL_CHANGE_SECONDS = 0.01


@lru_cache(maxsize=1)
def render_track(score: Score) -> Samples:
    return limit_peaks(_mix_parts(score, score.parts, score.loudness_lufs))


def render_alert_layer(score: Score) -> Samples:
    """Returns the alert mix minus the track, so that no share of it, added back, can clip."""
    track = render_track(without_alert_layer(score))
    # With its peaks left in, the layer would make the limiter flatten every beat.
    layer = np.tanh(_mix_parts(score, score.alert_parts, score.loudness_lufs) / ALERT_SATURATION)
    layer *= to_gain(score.loudness_lufs + ALERT_LAYER_LU - integrated_lufs(layer, RATE_HZ))
    track_gain = 1 - ALERT_TRACK_DIP * (1 - _beat_dip(score))
    return limit_peaks(track * track_gain[:, None] + layer) - track


def without_alert_layer(score: Score) -> Score:
    return replace(score, alert_parts=())


def _mix_parts(score: Score, parts: tuple[Part, ...], loudness_lufs: float) -> Samples:
    mix = _sum_parts(score, parts) * _section_gains(score)[:, None]
    return mix * to_gain(loudness_lufs - integrated_lufs(mix, RATE_HZ))


def _section_gains(score: Score) -> Samples:
    """Returns the gain of each frame. It moves to a section's level just before its downbeat."""
    bar_seconds = score.beats_per_bar * score.beat_seconds
    starts = np.arange(score.bars) * bar_seconds
    times = np.column_stack([starts, starts + bar_seconds - LEVEL_CHANGE_SECONDS]).ravel()
    gains = np.repeat([to_gain(level_db) for level_db in score.levels_db], 2)
    seconds = frame_seconds(_loop_frames(score))
    return np.asarray(np.interp(seconds, times, gains, period=score.bars * bar_seconds))


def _sum_parts(score: Score, parts: tuple[Part, ...]) -> Samples:
    frames = _loop_frames(score)
    mix, echo_send, reverb_send = np.zeros((frames, 2)), np.zeros(frames), np.zeros(frames)
    dip = _beat_dip(score)
    for part in parts:
        stem = _render_part(score, part) * (1 - part.duck * dip)[:, None]
        stem *= to_gain(PART_LUFS + part.level_db - integrated_lufs(stem, RATE_HZ))
        mix += stem
        mono = (stem[:, 0] + stem[:, 1]) / 2
        echo_send += part.echo * mono
        reverb_send += part.reverb * mono
    wet = echo(echo_send, score.echo_beats * score.beat_seconds)
    wet += reverb(reverb_send, score.reverb_seconds)
    return mix + wet * (1 - 0.5 * dip)[:, None]


def _render_part(score: Score, part: Part) -> Samples:
    """Renders one part without effects. Notes that ring past the end wrap round to the start."""
    stem = np.zeros((_loop_frames(score), 2))
    for note in part.notes:
        start_seconds = _swung_seconds(score, note.start_bars)
        end_seconds = _swung_seconds(score, note.start_bars + note.length_bars)
        sound = play(part.instrument, note, end_seconds - start_seconds)
        start = to_frames(start_seconds)
        while len(sound):
            fits = sound[: len(stem) - start]
            stem[start : start + len(fits)] += fits
            sound, start = sound[len(fits) :], 0
    return stem * pan_gains(part.pan)


def _loop_frames(score: Score) -> int:
    return to_frames(score.beats * score.beat_seconds)


def _swung_seconds(score: Score, position_bars: Fraction) -> float:
    """Returns the time of a position. Swing delays only a beat's second and fourth sixteenth."""
    beats = position_bars * score.beats_per_bar
    late_beats = (score.swing - 0.5) / 2 if beats.denominator == 4 else 0
    return (float(beats) + late_beats) * score.beat_seconds


def _beat_dip(score: Score) -> Samples:
    """Returns the ducking curve that makes room for the kick: 1 on each beat, and 0 between."""
    seconds = frame_seconds(_loop_frames(score)) % score.beat_seconds
    lead_in = score.beat_seconds - DUCK_LEAD_SECONDS
    times = [DUCK_HOLD_SECONDS, DUCK_END_SECONDS, lead_in, score.beat_seconds]
    return np.asarray(np.interp(seconds, times, [1, 0, 0, 1]))

"""From placed beats to a grid that covers the music from its first sound to its end."""

import numpy as np

from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.tracking.curves import Floats
from rhythm_dungeon.rhythm.tracking.hearing import Hearing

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

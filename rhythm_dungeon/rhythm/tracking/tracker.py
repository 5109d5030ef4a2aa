"""From samples to a grid."""

from dataclasses import dataclass

import numpy as np

from rhythm_dungeon.rhythm.decoding import Audio
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.outline import outline_of
from rhythm_dungeon.rhythm.progress import OnProgress

VERSION = 0
"""Raise it with any change to the results, so that cached ones are worked out again."""


class NoPulseError(Exception):
    """The cause, in words that follow the file's name."""


@dataclass(frozen=True)
class Tracked:
    grid: BeatGrid
    confidence: float


def track(audio: Audio, on_progress: OnProgress | None = None) -> Tracked:
    if audio.duration_seconds < 5:
        raise NoPulseError("is too short to find a beat in")
    outline = outline_of(audio)
    rises = np.diff(outline.peaks, prepend=0).clip(0)
    spectrum = np.fft.rfft(rises - rises.mean(), 16 * len(rises))
    bpms = 60 * np.fft.rfftfreq(16 * len(rises), outline.step_seconds)
    strengths = np.abs(spectrum) * ((bpms > 80) & (bpms < 160))
    best = strengths.argmax()
    if strengths[best] <= 5 * np.median(strengths[(bpms > 80) & (bpms < 160)]):
        raise NoPulseError("has no beat that could be found")
    offset_seconds = -np.angle(spectrum[best]) / (2 * np.pi) % 1 * 60 / bpms[best]
    grid = BeatGrid.steady(float(bpms[best]), float(offset_seconds), audio.duration_seconds)
    return Tracked(grid.in_bars(4), 0.5)

"""From samples to a grid: tempo, then pulses, then phase, then exact times. Start reading here."""

from dataclasses import dataclass

import numpy as np

from rhythm_dungeon.rhythm.decoding import Audio
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.progress import OnProgress, stage
from rhythm_dungeon.rhythm.tracking.certainty import confidence, has_beat
from rhythm_dungeon.rhythm.tracking.hearing import Hearing, hear
from rhythm_dungeon.rhythm.tracking.laying import lay_grid
from rhythm_dungeon.rhythm.tracking.meter import beats_per_bar
from rhythm_dungeon.rhythm.tracking.phase import choose_phase
from rhythm_dungeon.rhythm.tracking.placing import place_rigidly, place_smoothly
from rhythm_dungeon.rhythm.tracking.pulses import flexible_pulses, rigid_pulses
from rhythm_dungeon.rhythm.tracking.steadiness import holds_steady
from rhythm_dungeon.rhythm.tracking.tempo import follow_tempo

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
    hearing = hear(audio, stage(on_progress, 0, 0.65))
    return _track_heard(hearing, stage(on_progress, 0.65, 1))


def _track_heard(hearing: Hearing, on_progress: OnProgress) -> Tracked:
    tempo = follow_tempo(hearing, stage(on_progress, 0, 0.5))
    if not has_beat(hearing, tempo):
        raise NoPulseError("has no beat that can be found: nothing in it comes round regularly")

    pulses = flexible_pulses(hearing.pulse, tempo, stage(on_progress, 0.5, 0.6))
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

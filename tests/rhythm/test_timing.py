"""A press is judged against the nearest audible beat."""

import pytest

from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.metronome import Metronome, Timing, judge
from rhythm_dungeon.rhythm.playback import SilentPlayback

GRID = BeatGrid.steady(120, offset_seconds=0, duration_seconds=8)


def metronome(grid=GRID, latency_seconds=0.0):
    return Metronome(grid, SilentPlayback(started_at=100.0), latency_seconds)


def test_early_and_late_presses_share_a_beat():
    assert judge(metronome(), 101.375) == Timing(3, error_beats=-0.25, error_seconds=-0.125)
    assert judge(metronome(), 101.625) == Timing(3, error_beats=0.25, error_seconds=0.125)


def test_press_halfway_between_beats_always_goes_to_the_later():
    assert [judge(metronome(), now).beat for now in (100.25, 100.75, 101.25)] == [1, 2, 3]


def test_latency_longer_than_a_beat_delays_the_metronome_and_the_judgement_alike():
    late = metronome(latency_seconds=0.625)
    assert late.beat_at(101.625) == 2
    assert judge(late, 101.625) == Timing(2, 0, 0)


def test_error_in_seconds_follows_the_local_tempo():
    grid = BeatGrid.from_times([0, 0.5, 1, 2, 3], duration_seconds=3)
    assert judge(metronome(grid), 101.25) == Timing(2, error_beats=0.25, error_seconds=0.25)


def test_silent_playback_keeps_its_phase_through_a_hundred_pauses():
    silent = metronome()
    now = 100.0
    for _ in range(100):
        silent.playback.pause(now := now + 0.13)
        frozen = silent.beat_at(now)
        silent.playback.pause(now := now + 0.3)
        now += 0.4
        assert silent.beat_at(now) == frozen
        silent.playback.resume(now)
        silent.playback.resume(now + 0.01)
    assert silent.beat_at(now) == pytest.approx(26, abs=1e-9)

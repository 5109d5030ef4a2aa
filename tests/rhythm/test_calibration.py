"""Calibration is tested on simulated players, whose taps usually spread by 35 ms."""

import numpy as np
import pytest

from rhythm_dungeon.rhythm.calibration import (
    PULSE_SECONDS,
    TAPS,
    displacement_ms,
    suggested_latency_ms,
    tapped_latency_ms,
)
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.metronome import Metronome, judge
from rhythm_dungeon.rhythm.playback import SilentPlayback

PLAYERS = 200


@pytest.fixture
def rng():
    return np.random.default_rng(6)


def taps(rng, latency_ms, spread_seconds=0.035):
    pulses = rng.integers(1000) + np.arange(TAPS)
    return pulses * PULSE_SECONDS + rng.normal(latency_ms / 1000, spread_seconds, TAPS)


def presses(rng, late_ms, latency_ms=0, count=40, spread_seconds=0.03):
    metronome = Metronome(BeatGrid.steady(120, 0, 8), SilentPlayback(0), latency_ms / 1000)
    times = 5 + np.arange(count) / 2 + rng.normal(late_ms / 1000, spread_seconds, count)
    return [judge(metronome, now) for now in times]


@pytest.mark.parametrize("latency_ms", [-60, 0, 150, 200, 500, 650, 700])
def test_every_latency_is_recovered_and_none_passes_for_another(rng, latency_ms):
    found = np.array([tapped_latency_ms(taps(rng, latency_ms)) for _ in range(PLAYERS)])
    assert np.abs(found - latency_ms).max() < 45
    assert np.abs(found - latency_ms).mean() < 12


def test_a_shaky_start_a_rest_and_a_stray_tap_do_no_harm(rng):
    tapped = taps(rng, 650, spread_seconds=0.005)
    tapped[:2] += 0.3
    tapped[7:] += 2 * PULSE_SECONDS
    tapped[9] += 0.4
    assert tapped_latency_ms(tapped) == pytest.approx(650, abs=5)


def test_an_unsteady_hand_is_nearly_always_good_enough(rng):
    found = [tapped_latency_ms(taps(rng, 650, spread_seconds=0.05)) for _ in range(PLAYERS)]
    assert found.count(None) < 0.08 * PLAYERS
    assert all(abs(each - 650) < 65 for each in found if each is not None)


@pytest.mark.parametrize("gap_seconds", [0.01, 0.2, 0.5, 0.9, 1.1])
def test_taps_at_a_tempo_of_their_own_are_rejected(gap_seconds):
    assert tapped_latency_ms(0.15 + gap_seconds * np.arange(TAPS)) is None


def test_random_taps_are_rejected(rng):
    tries = [np.cumsum(rng.uniform(0.2, 1.5, TAPS)) for _ in range(PLAYERS)]
    assert sum(tapped_latency_ms(each) is not None for each in tries) <= 0.02 * PLAYERS


@pytest.mark.parametrize(("late_ms", "latency_ms"), [(90, 0), (250, 0), (300, 0), (600, 650)])
def test_the_suggested_latency_centres_the_presses(rng, late_ms, latency_ms):
    suggested = suggested_latency_ms(presses(rng, late_ms, latency_ms), latency_ms, bpm=120)
    assert suggested == pytest.approx(late_ms, abs=15)


@pytest.mark.parametrize(
    "playing",
    [{"late_ms": 0}, {"late_ms": 120, "count": 5}, {"late_ms": 120, "spread_seconds": 0.3}],
    ids=["on the beat", "too few", "all over the place"],
)
def test_nothing_is_suggested_or_offered_without_cause(rng, playing):
    timings = presses(rng, **playing)
    assert (suggested_latency_ms(timings, 0, 120), displacement_ms(timings, 120)) == (None, None)


def test_only_the_latest_presses_count_as_displaced(rng):
    good, late = presses(rng, 0), presses(rng, 150, count=16)
    assert displacement_ms(good + late, 120) == pytest.approx(150, abs=20)
    assert displacement_ms(late + good, 120) is None

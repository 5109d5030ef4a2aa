"""A beat grid converts between beats and seconds, and loops without drift."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rhythm_dungeon.rhythm.grid import BeatGrid, Section

UNEVEN = BeatGrid.from_times([1.0, 1.5, 2.25, 3.0, 4.0], duration_seconds=4.5)


def test_steady_grid_loops_on_its_last_whole_beat():
    grid = BeatGrid.steady(120, offset_seconds=0.25, duration_seconds=10.0)
    assert (grid.loop_start_seconds, grid.loop_end_seconds) == (0.25, 9.75)
    assert (grid.loop_beats, grid.bpm) == (19, 120)


@pytest.mark.parametrize("cut", [math.floor, math.ceil])
@pytest.mark.parametrize("bpm", [97, 120, 128, 133.3])
def test_track_of_exactly_n_beats_loops_whole(bpm, cut):
    duration_seconds = cut(64 * 60 / bpm * 44100) / 44100
    assert BeatGrid.steady(bpm, 0, duration_seconds).loop_beats == 64


def test_beats_count_on_through_loop_points_without_drift():
    grid = BeatGrid.steady(133, offset_seconds=0.2, duration_seconds=31.0)
    assert grid.seconds_at(100_000) == pytest.approx(0.2 + 100_000 * 60 / 133, abs=1e-9)


def test_uneven_beats_are_interpolated_and_repeated():
    assert [UNEVEN.seconds_at(beat) for beat in (0, 1.5, 4, 5, 7.5)] == [1, 1.875, 4, 4.5, 6.5]


def test_first_tempo_extends_before_beat_zero():
    assert UNEVEN.beat_at(0.0) == -2
    assert UNEVEN.seconds_at(-0.5) == 0.75


@given(st.floats(-10, 100_000))
def test_beats_and_seconds_are_inverses(beat):
    assert UNEVEN.beat_at(UNEVEN.seconds_at(beat)) == pytest.approx(beat, abs=1e-6)


def test_last_listed_beat_joins_the_loop_if_it_has_room_to_finish():
    assert BeatGrid.from_times([0, 0.5, 1, 1.5], 2.0) == BeatGrid.steady(120, 0, 2.0)


def test_listed_beats_past_the_end_of_the_audio_are_dropped():
    assert BeatGrid.from_times(range(100), 5.5).times == (0, 1, 2, 3, 4, 5)


@pytest.mark.parametrize(
    ("bpm", "offset_seconds", "cause"),
    [
        (0, 0, "bpm must be from 20 to 400, not 0"),
        (1e12, 0, "bpm must be from 20 to 400"),
        (math.nan, 0, "bpm must be from 20 to 400"),
        (120, -0.1, "0 seconds or later, not at -0.1"),
        (120, math.inf, "0 seconds or later"),
        (120, 8.4, "at least 4 whole beats, and this one has room for 3"),
        (120, 99, "has room for 0"),
    ],
)
def test_impossible_steady_grid_names_the_cause(bpm, offset_seconds, cause):
    with pytest.raises(ValueError, match=cause):
        BeatGrid.steady(bpm, offset_seconds, duration_seconds=10)


@pytest.mark.parametrize(
    ("times", "cause"),
    [
        ([], "has room for 0"),
        ([1, 2], "has room for 2"),
        ([1, 2, 2, 3, 4], "must rise, but 2 follows 2"),
        ([1, 2, math.nan, 4, 5], "not at nan"),
    ],
)
def test_impossible_beat_times_name_the_cause(times, cause):
    with pytest.raises(ValueError, match=cause):
        BeatGrid.from_times(times, duration_seconds=10)


def test_loop_closes_on_a_whole_bar_and_keeps_the_beats_after_it():
    grid = BeatGrid.steady(120, 0.25, 10).in_bars(4)
    assert (grid.loop_beats, grid.spare) == (16, (8.75, 9.25, 9.75))
    assert grid.in_bars(3).loop_beats == 18
    assert grid.in_bars(4, end_seconds=7).beats[-1] == 6.75


def test_bars_never_leave_too_few_beats_to_play():
    assert BeatGrid.steady(120, 0, 2.6).in_bars(3).loop_beats == 5
    assert BeatGrid.steady(120, 0, 10).in_bars(4, end_seconds=0).loop_beats == 4


def test_beat_that_only_closes_the_loop_is_not_one_that_sounds():
    assert BeatGrid.steady(60, 0, 5).sounding_beats(5) == (0, 1, 2, 3, 4)
    assert BeatGrid.steady(60, 0, 5.5).sounding_beats(5.5) == (0, 1, 2, 3, 4, 5)
    assert BeatGrid.from_times(range(5), 60).in_bars(4).sounding_beats(60) == (0, 1, 2, 3, 4)


def test_a_pickup_is_heard_once_and_keeps_its_own_times():
    grid = BeatGrid.from_times([0.25, 1, *range(2, 12)], 11).in_bars(4, pickup_beats=2)
    assert (grid.pickup, grid.loop_start_seconds, grid.loop_beats) == ((0.25, 1), 2, 8)
    assert grid.sounding_beats(11)[:3] == (0.25, 1, 2)
    assert grid.sounding_downbeats(11) == (2, 6, 10)
    for beat, seconds in {-3: -0.5, -2: 0.25, -0.5: 1.5, 0: 2, 9: 11}.items():
        assert (grid.seconds_at(beat), grid.beat_at(seconds)) == (seconds, beat)
    assert grid.place_of(-1) == (-1, 3)


@pytest.mark.parametrize(("beats_per_bar", "loop_beats"), [(4, 16), (1, 18)])
def test_bars_and_sections_start_again_with_every_lap(beats_per_bar, loop_beats):
    grid = BeatGrid.steady(60, 0, 18).in_bars(beats_per_bar)
    grid = grid.with_sections([Section(2, "chorus"), Section(3, "break"), Section(5, "verse")])
    assert grid.bar_kinds[:4] == ("verse", "verse", "chorus", "break")
    assert len(grid.sections) == 3
    for lap in (0, 1, 1000):
        assert grid.place_of(lap * loop_beats) == (0, 0)
        assert grid.place_of(lap * loop_beats + 11) == (2, 3)
        assert grid.section_at(lap * loop_beats + 11) == (2, "chorus")

"""A beat grid can be halved, doubled, nudged, and corrected from a player's taps."""

import numpy as np
import pytest

from rhythm_dungeon.rhythm.grid import BeatGrid, Section
from rhythm_dungeon.rhythm.grid_edits import (
    change_meter,
    double,
    grid_from_taps,
    halve,
    move_bar_line,
    nudge,
    shift_half_beat,
)
from rhythm_dungeon.rhythm.song import SongWaveform

SECONDS = 64
STEADY = BeatGrid.steady(120, 0, SECONDS).in_bars(4)
DRIFTING = BeatGrid.from_times(
    0.1 + 0.5 * np.arange(128) + 0.08 * np.sin(np.arange(128) / 9), SECONDS
).in_bars(4)
BLANK = SongWaveform(np.zeros(SECONDS * 500, np.float32), 0.002, SECONDS)

both = pytest.mark.parametrize("grid", [STEADY, DRIFTING], ids=["steady", "drifting"])


def tapped(beats, seed):
    """Returns taps that are early and uneven, with one beat missed and one key bounce."""
    taps = np.delete(beats, 4) + np.random.default_rng(seed).normal(-0.015, 0.02, len(beats) - 1)
    return np.insert(taps, 7, taps[6] + 0.05).tolist()


@both
def test_edits_keep_the_shape_of_the_grid(grid):
    beats = np.array(grid.beats)
    between = (beats[1:] + beats[:-1]) / 2
    assert halve(grid, SECONDS).beats[:60] == pytest.approx(beats[::2][:60])
    assert double(grid, SECONDS).beats[1::2][:120] == pytest.approx(between[:120])
    assert shift_half_beat(grid, SECONDS).beats[:120] == pytest.approx(between[:120])
    assert nudge(grid, SECONDS, 7).beats[:120] == pytest.approx(beats[:120] + 0.007)
    assert double(grid, SECONDS).is_steady == grid.is_steady


@both
def test_opposite_edits_lose_no_beats(grid):
    for undone in (
        halve(double(grid, SECONDS), SECONDS),
        nudge(nudge(grid, SECONDS, 150), SECONDS, -150),
        nudge(nudge(grid, SECONDS, -150), SECONDS, 150),
        shift_half_beat(shift_half_beat(grid, SECONDS), SECONDS),
    ):
        assert undone.times == pytest.approx(grid.times, abs=0.001)


def test_halving_and_doubling_keep_the_loop_on_the_bar():
    waltz = BeatGrid.steady(120, 0, SECONDS).in_bars(3)
    assert double(waltz, SECONDS).beats_per_bar == 6
    assert halve(waltz, SECONDS).loop_seconds % 1.5 == 0


def test_edit_keeps_a_late_first_beat_late():
    assert nudge(BeatGrid.steady(120, 12, SECONDS), SECONDS, -5).times[0] == pytest.approx(11.995)


def test_edit_past_the_limits_of_tempo_says_so():
    with pytest.raises(ValueError, match="must stay from 20 to 400 BPM"):
        double(double(STEADY, SECONDS), SECONDS)


@both
@pytest.mark.parametrize("mistake", [halve, double, shift_half_beat])
def test_taps_put_right_a_grid_that_is_related_to_them(grid, mistake):
    for seed in range(3):
        corrected = grid_from_taps(tapped(grid.beats[40:52], seed), BLANK, mistake(grid, SECONDS))
        assert corrected.beats[:120] == pytest.approx(grid.beats[:120], abs=0.002)


@pytest.mark.parametrize("known", [None, STEADY], ids=["no grid", "unrelated grid"])
def test_a_few_taps_and_the_onsets_give_a_grid_for_the_whole_song(known):
    beats = np.array(BeatGrid.steady(103.7, 0.31, SECONDS).beats)
    peaks = np.random.default_rng(0).uniform(0, 0.3, len(BLANK.peaks)).astype(np.float32)
    peaks[(beats / 0.002).astype(int)] = 1
    grid = grid_from_taps(tapped(beats[10:20], 0), SongWaveform(peaks, 0.002, SECONDS), known)
    assert grid.beats == pytest.approx(beats, abs=0.004)


def test_one_onset_does_not_drag_the_tempo_of_exact_taps():
    peaks = np.full(6000, 0.5, np.float32)
    peaks[:20] = 0
    grid = grid_from_taps(list(4.1 + 0.6 * np.arange(10)), SongWaveform(peaks, 0.002, 12))
    assert grid.bpm == pytest.approx(100, abs=0.05)


def test_taps_alone_give_their_own_tempo_even_across_the_loop_point():
    taps = [63.1, 63.7, *tapped(0.3 + 0.6 * np.arange(24), 0)]
    grid = grid_from_taps(taps, BLANK)
    assert grid.bpm == pytest.approx(100, abs=0.4)
    assert grid.times[12] == pytest.approx(7.5, abs=0.03)


@pytest.mark.parametrize(
    ("taps", "cause"),
    [
        ([], "tap at least 6 beats"),
        ([1, 1.5, 2], "tap at least 6 beats"),
        ([1] * 8, "too uneven"),
        ([1, 1.2, 2.1, 2.45, 2.6, 3.9, 4.35, 5.3, 5.45, 6.2, 6.5, 7.6], "too uneven"),
        (np.arange(8) / 10, "bpm must be from 20 to 400"),
    ],
)
def test_taps_that_give_no_tempo_say_why(taps, cause):
    with pytest.raises(ValueError, match=cause):
        grid_from_taps(taps, BLANK)


@pytest.mark.parametrize("follows", [True, False], ids=["following the clip", "tapping on"])
def test_taps_on_every_lap_of_a_short_clip_count(follows):
    beats = np.tile(0.1 + 0.45 * np.arange(5), 4) if follows else (0.1 + 0.45 * np.arange(18)) % 2
    taps = beats + np.random.default_rng(0).normal(0, 0.02, len(beats))
    grid = grid_from_taps(taps, SongWaveform(np.zeros(1000, np.float32), 0.002, 2))
    assert grid.beats == pytest.approx(0.1 + 0.45 * np.arange(5), abs=0.03)


def test_a_clip_with_no_room_for_the_tapped_beats_says_what_to_do():
    clip = SongWaveform(np.zeros(1000, np.float32), 0.002, 2)
    with pytest.raises(ValueError, match="too short for 4 such beats; tap twice as fast"):
        grid_from_taps(np.tile(0.3 + 0.469 * np.arange(4), 4), clip)
    assert grid_from_taps(np.tile(0.3 + 0.2345 * np.arange(8), 2), clip).bpm == pytest.approx(
        256, abs=1
    )


FORM = (Section(0, "break"), Section(5, "verse"), Section(13, "chorus"), Section(21, "break"))


def starts(grid):
    return [grid.bar_lines[section.bar] for section in grid.sections[1:]]


@both
@pytest.mark.parametrize("pickup_beats", [0, 3])
@pytest.mark.parametrize(
    ("edit", "within_seconds"),
    [
        (lambda grid: halve(grid, SECONDS), 0.001),
        (lambda grid: double(grid, SECONDS), 0.001),
        (lambda grid: shift_half_beat(grid, SECONDS), 0.27),
        (lambda grid: nudge(grid, SECONDS, -150), 0.151),
        (lambda grid: move_bar_line(grid, 1), 0.52),
        (lambda grid: move_bar_line(grid, -1), 0.52),
        (lambda grid: change_meter(grid, -1), 0.76),
        (lambda grid: grid_from_taps(tapped(grid.beats[41:53], 0), BLANK, grid), 0.001),
        (lambda grid: grid_from_taps(list(9 + 0.58 * np.arange(20)), BLANK, grid), 1.17),
    ],
)
def test_sections_keep_their_places_in_the_music(grid, pickup_beats, edit, within_seconds):
    grid = grid.in_bars(4, pickup_beats=pickup_beats).with_sections(FORM)
    edited = edit(grid)
    assert [kind for _, kind in edited.sections] == [kind for _, kind in FORM]
    assert starts(edited) == pytest.approx(starts(grid), abs=within_seconds)


@both
def test_the_bar_line_moves_and_the_beats_do_not(grid):
    grid = grid.with_sections(FORM)
    later, earlier = move_bar_line(grid, 1), move_bar_line(grid, -1)
    assert (later.times[0], earlier.times[0]) == (grid.beats[1], grid.beats[3])
    assert later.beats == earlier.beats == grid.beats
    assert move_bar_line(later, -1) == move_bar_line(earlier, 1) == grid


def test_the_meter_goes_round_from_two_to_eight():
    meters = [(STEADY.in_bars(old), step) for old, step in [(1, 1), (4, -1), (8, 1), (16, -1)]]
    assert [change_meter(*each).beats_per_bar for each in meters] == [5, 3, 2, 8]


def test_a_beat_that_is_tapped_afresh_starts_a_bar_on_the_first_tap():
    grid = grid_from_taps(list(4.1 + 0.6 * np.arange(10)), BLANK, STEADY)
    assert grid.bar_lines[:2] == pytest.approx([1.7, 4.1])

"""A slowed song keeps its pitch, and each attack stays on its beat."""

import numpy as np
import pytest

from rhythm_dungeon.rhythm.decoding import Audio
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.mixer.music import Loop, read_slowed

RATE = 8000
SPEEDS = [0.5, 0.73, 0.99]
GRIDS = [
    BeatGrid.steady(133, 0.31, 3),
    BeatGrid.steady(400, 0, 3),
    BeatGrid.from_times([0.1, 0.7, 1.2, 1.6, 1.95, 2.3], 3),
]


def slowed(levels, grid, speed, seconds, block_frames=RATE):
    loop = Loop(Audio(np.column_stack([levels, levels]).astype(np.float32), RATE), grid)
    starts = range(0, seconds * RATE, block_frames)
    return np.concatenate([read_slowed(loop, speed, at, block_frames) for at in starts])[:, 0]


@pytest.mark.parametrize("speed", SPEEDS)
@pytest.mark.parametrize("grid", GRIDS)
def test_each_attack_is_heard_once_and_on_its_sample_across_the_loop_point(grid, speed):
    levels = np.zeros(3 * RATE + 10)
    for eighth in range(2 * grid.loop_beats + 1):
        levels[round(grid.seconds_at(eighth / 2) * RATE) + 2] = 1
    heard = np.flatnonzero(slowed(levels, grid, speed, seconds=8))
    due = [grid.seconds_at(eighth / 2) / speed * RATE + 2 for eighth in range(len(heard) + 1)]
    assert heard == pytest.approx(due[:-1], abs=1.5)
    assert due[-1] > 8 * RATE - 2


@pytest.mark.parametrize("speed", SPEEDS)
def test_a_tone_keeps_its_pitch_and_its_level_and_does_not_click(speed):
    tone = np.sin(2 * np.pi * 220 * np.arange(3 * RATE) / RATE)
    played = slowed(tone, GRIDS[0], speed, seconds=2)
    power, hertz = np.abs(np.fft.rfft(played)) ** 2, np.fft.rfftfreq(len(played), 1 / RATE)
    assert np.average(hertz, weights=power) == pytest.approx(220, abs=1)
    assert played.std() == pytest.approx(tone.std(), rel=0.05)
    assert np.abs(np.diff(played)).max() < 1.1 * np.abs(np.diff(tone)).max()


def test_the_size_of_the_blocks_changes_nothing():
    noise = np.random.default_rng(1).uniform(-1, 1, 3 * RATE)
    whole, pieces = (slowed(noise, GRIDS[2], 0.6, 1, frames) for frames in (RATE, 125))
    assert np.array_equal(whole, pieces)

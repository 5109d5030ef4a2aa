"""The benchmark must be able to fail, so it is shown recordings with known faults."""

from types import SimpleNamespace

import numpy as np
import pytest

from rhythm_dungeon.rhythm.decoding import decode
from tools.benchmarks.metronome import compare, write_counting_song
from tools.harness.sound_server import RATE

TIMES = np.arange(0.1, 5, 0.01)


@pytest.fixture
def measure(tmp_path):
    song = write_counting_song(tmp_path / "counting.wav", seconds=2)
    played = np.tile(decode(song.path).samples, (3, 1))

    def measure(error_seconds=0.0, damage=lambda samples: samples):
        recording = SimpleNamespace(
            samples=damage(played), frames_at=lambda times: np.rint(times * RATE).astype(int)
        )
        return compare(song, np.column_stack([TIMES, 2 * (TIMES + error_seconds)]), recording)

    return measure


def test_faultless_playback_is_on_target_across_loop_points(measure):
    figures = measure()
    assert (figures.bias_ms, figures.jitter_ms, figures.gaps) == pytest.approx((0, 0, 0), abs=1e-6)
    assert figures.on_target


def test_bias_and_jitter_are_measured_apart(measure):
    biased = measure(error_seconds=0.006)
    shaky = measure(error_seconds=np.resize([-0.002, 0, 0.002], len(TIMES)))
    assert (biased.bias_ms, biased.jitter_ms) == pytest.approx((6, 0), abs=1e-6)
    assert (shaky.bias_ms, shaky.jitter_ms) == pytest.approx((0, 2), abs=1e-6)
    assert not biased.on_target
    assert not shaky.on_target


@pytest.mark.parametrize(
    "damage",
    [
        lambda samples: np.insert(samples, RATE, 0, axis=0),
        lambda samples: np.delete(samples, 2 * RATE, axis=0),
        lambda samples: np.concatenate([samples[: 4 * RATE], np.zeros((2 * RATE, 2))]),
    ],
    ids=["one silent frame", "one frame lost at the loop point", "falls silent"],
)
def test_any_break_in_the_music_is_a_gap(measure, damage):
    figures = measure(damage=damage)
    assert (figures.gaps, figures.on_target) == (1, False)

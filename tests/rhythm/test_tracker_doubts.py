"""The tracker tells a shuffle from a waltz, and is unsure where its evidence is divided."""

from types import SimpleNamespace

import numpy as np
import pytest

from rhythm_dungeon.rhythm.song import UNSURE_BELOW
from rhythm_dungeon.rhythm.tracking.bars import find_bars
from rhythm_dungeon.rhythm.tracking.confidence import rate_beats
from rhythm_dungeon.rhythm.tracking.curves import TimeSeries
from rhythm_dungeon.rhythm.tracking.first_guess import Guess
from rhythm_dungeon.rhythm.tracking.network import Activations
from rhythm_dungeon.rhythm.tracking.triplets import could_be_shuffle, regroup_triplets

BEATS = np.arange(1, 61) / 2


def curve(*strengths):
    """Returns a curve that repeats those strengths on the half-beats, from the second beat."""
    values = np.zeros(3100)
    values[::25] = np.roll(np.resize(strengths, 126), 4)[:124]
    return TimeSeries(values, 0.01)


def heard_in_three(chance=0.9):
    return Activations(curve(chance, 0), curve(chance, 0, 0, 0, 0, 0), TimeSeries(np.ones(2), 31))


def test_a_shuffle_that_was_heard_as_a_waltz_gets_two_beats_for_three():
    features = SimpleNamespace(pulse=curve(2, 0.2, 1.5, 1.2, 0.3, 1.5))
    beats = regroup_triplets(features, heard_in_three(), BEATS)
    assert beats == pytest.approx(np.arange(1, 30.1, 0.75))


@pytest.mark.parametrize(("off_beat", "doubted"), [(0.5, False), (1.1, True)])
def test_a_waltz_keeps_its_beats_but_is_doubted_if_its_off_beats_are_stronger(off_beat, doubted):
    pulse, heard = curve(2, 0.3, 1, off_beat, 1, off_beat), heard_in_three()
    assert regroup_triplets(SimpleNamespace(pulse=pulse), heard, BEATS) == pytest.approx(BEATS)
    assert could_be_shuffle(find_bars(heard, BEATS), pulse) == doubted


def test_sure_rules_confirm_faint_beats_only_if_the_network_finds_them_unaided():
    heard, guess = heard_in_three(0.4), Guess(BEATS, True, curve(1), 1.0)
    assert rate_beats(heard, guess, BEATS, BEATS) > UNSURE_BELOW
    assert rate_beats(heard, guess, BEATS + 0.25, BEATS) < UNSURE_BELOW

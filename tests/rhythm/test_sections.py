"""Any song is divided into breaks, verses and choruses, in whole phrases."""

from itertools import groupby

import numpy as np
import pytest

from rhythm_dungeon.rhythm.decoding import Audio
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.tracking.sections import find_sections, measure_texture

RATE = 8000
BAR_SECONDS = 1
SECONDS = np.arange(BAR_SECONDS * RATE) / RATE
NOISE = np.random.default_rng(0).normal(0, 1, len(SECONDS))
PAD = 0.05 * np.sin(2 * np.pi * 220 * SECONDS)
KICK = 0.3 * np.sin(2 * np.pi * 60 * SECONDS) * np.exp(-20 * (SECONDS % 0.25))
HATS = 0.1 * NOISE * np.exp(-60 * (SECONDS % 0.125))
BARS = {
    "b": PAD + 0.2 * KICK,
    "v": PAD + KICK + 0.15 * HATS,
    "c": 2 * PAD + KICK + HATS + 0.02 * NOISE,
    ".": 0 * PAD,
}


def found(form, master=lambda bar: bar, right=1):
    """Returns a letter for the kind that is found for each bar of a song with that form."""
    mono = np.concatenate([master(BARS[letter]) for letter in form]).astype(np.float32)
    audio = Audio(np.column_stack([mono, right * mono]), RATE)
    grid = BeatGrid.steady(240 / BAR_SECONDS, 0, audio.duration_seconds).in_bars(4)
    grid = grid.with_sections(find_sections(measure_texture(audio), grid))
    return "".join(kind[0] for kind in grid.bar_kinds)


def runs(letters):
    return [len(list(run)) for _, run in groupby(letters)]


@pytest.mark.parametrize(
    "form",
    [
        "v" * 8 + "c" * 8 + "b" * 4 + "v" * 8 + "c" * 8,
        "b" * 6 + "v" * 16 + "c" * 8 + "b" * 8 + "c" * 13,
        "c" * 8 + "b" * 8 + "c" * 8 + "b" * 8,
    ],
)
@pytest.mark.parametrize(
    "master",
    [lambda bar: bar, lambda bar: bar / 100, lambda bar: np.clip(0.2 * bar / bar.std(), -0.9, 0.9)],
    ids=["plain", "faint", "levelled"],
)
def test_the_form_is_found_at_any_level(form, master):
    assert found(form, master) == form


def test_sides_that_would_cancel_are_still_heard():
    form = "v" * 8 + "b" * 4 + "c" * 8
    assert found(form, right=-1) == form


def test_a_fill_or_a_silent_bar_starts_no_section():
    assert found("vvvcvvv." + "cccccc.c" + "bbvb" + "v" * 8) == "v" * 8 + "c" * 8 + "bbbb" + "v" * 8


@pytest.mark.parametrize("bars", [12, 16, 23, 32, 64, 101])
@pytest.mark.parametrize("letter", "c.")
def test_a_song_with_no_contrast_gets_a_form_in_whole_phrases(letter, bars):
    form = found(letter * bars)
    assert set(form) == set("bvc")
    assert form[0] == "v"
    assert all(length in (4, 8, 12) for length in runs(form)[:-1])
    assert runs(form)[-1] >= 4
    assert form.count("b") <= form.count("c") <= 0.6 * bars


def test_no_break_is_made_up_where_the_song_has_its_own():
    form = found("c" * 20 + "b" * 4 + "c" * 12)
    assert [bar for bar, kind in enumerate(form) if kind == "b"] == [20, 21, 22, 23]
    assert "c" in form[:20]
    assert "c" in form[24:]


def test_a_short_clip_is_one_verse():
    assert found("bvccc") == "vvvvv"

"""A song is arranged to end on a par, and the mixer plays that without a click."""

from itertools import pairwise

import numpy as np
import pytest

from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import BUILT_IN, Packs
from rhythm_dungeon.content.songs import arranged_form, form_of, stated_grid
from rhythm_dungeon.content.songs.arranger import MAX_ARRANGED_BPM, arrange
from rhythm_dungeon.content.songs.beat_files import beat_file_text, read_beat_file
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.run import Run
from rhythm_dungeon.game.run_config import RunConfig
from rhythm_dungeon.game.soundtrack import level_grid
from rhythm_dungeon.rhythm.arrangement import Arrangement, Phrase
from rhythm_dungeon.rhythm.decoding import Audio
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.mixer.music import Loop, MusicTrack

RATE = 8000
SOURCE = BeatGrid.steady(120, 0, 12).in_bars(4)
SHUFFLED = (Phrase(3, 1, "verse"), Phrase(0, 2, "chorus"), Phrase(4, 1, "break"))


def arranged_loop(levels, tempo_percent):
    arrangement = Arrangement(SHUFFLED, Phrase(5, 1, "verse"), 4, tempo_percent)
    audio = Audio(np.column_stack([levels, levels]).astype(np.float32), RATE)
    return Loop(audio, arrangement.grid(SOURCE), spans=arrangement.spans(SOURCE))


@pytest.mark.parametrize(
    "name", ["crypt_steps", "grotto_drip", "thin_ice", "forge_fire", "last_dance"]
)
def test_any_par_is_filled_exactly_with_bars_of_the_kinds_that_it_names(name):
    grid = stated_grid(BUILT_IN / "music" / f"{name}.ogg")
    kinds = grid.bar_kinds
    for par_bars in (*range(1, 50), 113):
        arrangement = arrange(grid, par_bars, floor=par_bars % 5 + 1, seed=par_bars)
        assert arrangement.end_beat == grid.bar_beats * par_bars
        for first_bar, bars, kind in (*arrangement.phrases, arrangement.overtime):
            assert set(kinds[first_bar : first_bar + bars]) == {kind}
        assert sum(arrangement.phrases[-1][:2]) == (grid.overtime_bar or grid.loop_bars)


def test_no_two_floors_in_a_row_share_a_form_or_a_tempo():
    run, floors = Run(Library(Packs()), RunConfig(seed=3), recorded=False), []
    while True:
        grid, frame = level_grid(run.attempt.loaded), run.attempt.frame
        assert frame.song == form_of(grid)
        assert (frame.end_beat or 0) == grid.repeat_beat
        assert grid.repeat_beat or run.floor_spec.boss
        assert grid.bpm <= MAX_ARRANGED_BPM
        floors.append((grid.sections, round(grid.bpm)))
        if run.floor == run.floor_count:
            break
        run.descend()
    assert all(a[0] != b[0] and a[1] != b[1] for a, b in pairwise(floors))


def test_a_song_without_sections_is_not_arranged():
    assert arrange(BeatGrid.steady(120, 0, 60).in_bars(4), 16) is None


def test_the_form_needs_no_audio_and_agrees_with_the_grid_on_every_lap():
    arrangement = Arrangement(SHUFFLED, Phrase(5, 1, "chorus"), 4, 97)
    grid, form = arrangement.grid(SOURCE), arranged_form(arrangement)
    assert form == form_of(grid)
    for beat in range(-8, 40):
        assert grid.beat_at(grid.seconds_at(beat + 0.25)) == pytest.approx(beat + 0.25)
        assert form.bar_beat(beat) == grid.place_of(beat).bar_beat == beat % 4
        assert form.section(beat) == grid.section_at(beat).kind
    assert {form.section(beat) for beat in range(16, 40)} == {"chorus"}


@pytest.mark.parametrize("tempo_percent", [94, 100, 106])
def test_each_beat_starts_on_its_sample_with_the_audio_of_its_phrase(tempo_percent):
    levels = np.zeros(12 * RATE)
    levels[:: RATE // 2] = np.arange(1, 25)
    loop = arranged_loop(levels, tempo_percent)
    played = loop.read(0, round(loop.grid.seconds_at(27.5) * RATE))[:, 0]
    onsets = np.flatnonzero(played)
    bars = (3, 3, 3, 0, 1, 4, 5, 5, 5)
    assert played[onsets].tolist() == [4 * bar + beat + 1 for bar in bars for beat in range(4)]
    assert onsets == pytest.approx([loop.grid.seconds_at(b) * RATE for b in range(-8, 28)], abs=1)


@pytest.mark.parametrize("tempo_percent", [94, 100, 106])
def test_a_held_note_does_not_click_at_any_splice(tempo_percent):
    note = np.sin(2 * np.pi * 1207 / 12 * np.arange(12 * RATE) / RATE)
    played = arranged_loop(note, tempo_percent).read(0, 20 * RATE)[:, 0]
    steepest_fade = 2 / (0.012 * RATE)  # A cut without a fade could step by 2.
    assert np.abs(np.diff(played)).max() < np.abs(np.diff(note)).max() + steepest_fade


def test_a_closed_mix_is_duller_and_narrower_and_opens_on_the_beat():
    rate = 44100
    noise = np.random.default_rng(1).uniform(-1, 1, (2 * rate, 2)).astype(np.float32)
    music = MusicTrack(Loop(Audio(noise, rate), BeatGrid.steady(120, 0, 2)))
    music.open_to(0, 0)
    music.resume(0, 0, 1)
    music.open_to(1, rate // 4)
    closed, opened = music.read(rate // 4, rate // 4), music.read(rate * 6 // 10, 1000)
    plain = noise[rate // 4 : rate // 2]

    def level_db(band):
        spectra = (np.abs(np.fft.rfft(each.sum(axis=1))[band]) for each in (closed, plain))
        return 20 * np.log10(np.divide(*map(np.linalg.norm, spectra)))

    assert level_db(slice(5, 50)) == pytest.approx(-1.5, abs=0.2)
    assert level_db(slice(1500, None)) == pytest.approx(-10.5, abs=0.3)
    assert np.corrcoef(closed.T)[0, 1] > 0.8
    assert np.array_equal(opened, noise[rate * 6 // 10 :][:1000])


def test_a_beat_file_keeps_its_ending_when_it_is_saved_again(write):
    grid = read_beat_file(write("a.yaml", "bpm: 120\nEnding bar = 6\novertime_bar: 8"), 20)
    again = read_beat_file(write("b.yaml", beat_file_text(grid)), 20)
    assert (again.ending_bar, again.overtime_bar) == (6, 8)


@pytest.mark.parametrize("lines", ["overtime_bar: 10", "ending_bar: 8\novertime_bar: 8"])
def test_an_ending_outside_the_song_is_refused_with_its_line(write, lines):
    with pytest.raises(InputError, match=r"a.yaml:2: \w+_bar must be one of .* 0 to 9"):
        read_beat_file(write("a.yaml", f"bpm: 120\n{lines}"), 20)

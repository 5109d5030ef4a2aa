"""An attempt counts the bars and sections of its song, with no audio."""

import pytest

from rhythm_dungeon.content.songs import form_of
from rhythm_dungeon.engine.basics.song_form import Section, SongForm
from rhythm_dungeon.engine.orders import SetSong
from rhythm_dungeon.game.attempt import Attempt
from rhythm_dungeon.game.recording import RunTotals, level_recording
from rhythm_dungeon.game.replays import first_divergence
from rhythm_dungeon.game.run_config import RunConfig
from rhythm_dungeon.rhythm.grid import BeatGrid
from tests.helpers.room import Room

WALTZ = SongForm(3, 12, ((0, Section.BREAK), (2, Section.CHORUS)), start_beat=3)


@pytest.mark.parametrize("beats_per_bar", [1, 3, 4])
def test_a_form_agrees_with_its_grid_on_every_lap(beats_per_bar):
    grid = BeatGrid.steady(120, 0, 11).in_bars(beats_per_bar)
    grid = grid.with_sections([(1, "chorus"), (3, "break")])
    form = form_of(grid, start_beat=grid.bar_beats)
    for beat in range(-8, 70):
        heard = beat + grid.bar_beats
        assert form.bar_beat(beat) == grid.place_of(heard).bar_beat
        assert form.section(beat) == grid.section_at(heard).kind


def test_a_form_lists_the_changes_to_come():
    assert list(WALTZ.changes(0, 15)) == [(3, "chorus"), (9, "break"), (15, "chorus")]


def test_a_level_cannot_start_in_the_middle_of_a_bar():
    with pytest.raises(ValueError, match="downbeat"):
        SongForm(4, 16, (), start_beat=2)


def test_a_change_of_song_is_recorded_and_can_be_stepped_back():
    loaded = Room("@..").attempt.loaded
    attempt = Attempt(loaded, recorded=True, song=WALTZ)
    other = SongForm(4, 8, ((1, Section.BREAK),))
    for beat in range(1, 6):
        if beat == 5:
            attempt.order(SetSong(other))
        attempt.step(None)
    assert [frame.bar_beat for frame in attempt.frames] == [0, 1, 2, 0, 1, 1]
    assert [frame.section for frame in attempt.frames[2:]] == ["break", "chorus", "chorus", "break"]
    recording = level_recording(attempt, RunConfig(), RunTotals())
    assert [frame.song for frame in recording.floor_records[0].frames()] == [WALTZ] * 5 + [other]
    assert first_divergence(recording, loaded.library) is None
    assert attempt.step_back().song == WALTZ

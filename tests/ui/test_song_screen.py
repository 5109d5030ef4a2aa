"""These tests cover the parts of the song screen that need no window."""

import os

import numpy as np
import pytest
import soundfile

from rhythm_dungeon.content.songs import NoBeatError, load_song
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.song_job import SongJob, SongRequest
from rhythm_dungeon.game.song_worker import load_requested_song
from rhythm_dungeon.rhythm import grid_edits
from rhythm_dungeon.rhythm.playlist import list_folder
from rhythm_dungeon.ui.songs.beat_draft import BeatDraft

RATE = 8000


def draft_of(path):
    found = load_requested_song(SongRequest(path, for_editing=True), lambda share: None)
    return BeatDraft(found.song, found.outline, found.has_beat)


@pytest.fixture
def hum(write):
    path = write("songs/hum.wav", b"")
    swell = np.linspace(0, 0.5, 12 * RATE)  # It has no onset for taps to be drawn to.
    soundfile.write(path, swell * np.sin(np.arange(12 * RATE) * np.pi / 8), RATE)
    return path


@pytest.fixture
def draft(hum, write):
    write("songs/hum.beats.yaml", "bpm: 120")
    return draft_of(hum)


def test_each_edit_can_be_undone_and_a_refused_one_says_why(draft):
    grids = [draft.song.grid]
    for change in (grid_edits.shift_half_beat, grid_edits.double):
        draft.edit(change, "")
        grids.append(draft.song.grid)
    draft.edit(grid_edits.double, "")
    assert (draft.song.grid.bpm, draft.changed) == (pytest.approx(240), True)
    assert "tempo must stay" in draft.remark[0]
    for grid in (grids[1], grids[0], grids[0]):
        draft.undo()
        assert draft.song.grid == grid
    assert not draft.changed


@pytest.mark.parametrize("read_only", [False, True])
def test_saved_beats_come_back_even_from_a_read_only_folder(draft, hum, home, read_only):
    if read_only:
        # Permissions mean nothing to root, but nobody can write a file over a folder.
        hum.with_suffix(".beats.yaml").unlink()
        hum.with_suffix(".beats.yaml").mkdir()
    draft.edit(grid_edits.halve, "")
    assert draft.save()
    assert (load_song(hum).grid.bpm, draft.changed) == (pytest.approx(60), False)
    assert draft.song.beat_file.is_relative_to(home) == read_only


def test_a_song_without_a_beat_can_have_one_tapped_in(hum):
    with pytest.raises(NoBeatError):
        load_requested_song(SongRequest(hum, for_editing=False), lambda share: None)
    draft = draft_of(hum)
    assert not draft.save()
    for seconds in 1.1 + 0.6 * np.arange(10):
        draft.tap(seconds, now=seconds)
        draft.settle_taps(seconds + 0.5)
    assert not draft.has_beat
    draft.settle_taps(9)
    assert draft.save()
    assert load_song(hum).grid.times == pytest.approx(draft.song.grid.times, abs=0.001)
    assert load_song(hum).grid.bpm == pytest.approx(100, abs=0.1)


def test_too_few_taps_change_nothing(draft):
    draft.tap(1, now=1)
    draft.settle_taps(5)
    assert (draft.changed, draft.taps) == (False, [])
    assert draft.remark[0].startswith("Tap at least")


def test_the_readers_process_passes_on_a_songs_fault(write):
    with pytest.raises(InputError, match=r"曲\.ogg: the file is empty"):
        SongJob(write("曲.ogg", b"")).result(wait_seconds=60)


def test_a_folder_lists_its_songs_as_people_number_them(write, tmp_path):
    for name in ("b/x", "A/x", ".git/x", "10 ten.MP3", "2 два.ogg", "._2.ogg", "2.beats.yaml"):
        write(name, "")
    if os.name == "posix":
        (tmp_path / "loop").symlink_to("loop")
    listing = list_folder(tmp_path)
    assert [p.name for p in listing.folders + listing.songs] == [
        "A",
        "b",
        "2 два.ogg",
        "10 ten.MP3",
    ]
    assert "cannot be read" in list_folder(tmp_path / "gone").problem


def test_bars_and_sections_are_edited_undone_and_saved(draft, hum):
    draft.move_bar_line(1)
    draft.change_meter(-1)
    assert draft.remark[0] == "A bar has 3 beats."
    draft.split_section(5.2)
    assert draft.remark[0] == "A chorus starts on bar 3."
    draft.change_section(9)
    draft.split_section(5.2)
    assert draft.remark[0] == "Joined to the verse from bar 0."
    draft.undo()
    draft.split_section(0.1)
    assert draft.remark[0].startswith("The first section always starts")
    assert draft.save()
    grid = load_song(hum).grid
    assert (grid.pickup, grid.bar_lines[:2]) == ((0,), (0.5, 2))
    assert grid.sections == ((0, "verse"), (3, "break"))


def test_going_round_every_bar_line_and_meter_leaves_the_sections_where_they_were(draft):
    draft.move_bar_line(-1)
    draft.split_section(6)
    before = draft.song.grid
    for _ in range(4):
        draft.move_bar_line(1)
    for _ in range(7):
        draft.change_meter(1)
    assert (draft.song.grid, len(before.sections)) == (before, 2)

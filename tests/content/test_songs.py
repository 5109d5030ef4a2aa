"""Songs are tracked and cached, and their beat files are read and saved."""

import io
import json
import os
from functools import cache

import numpy as np
import pytest
import soundfile
from PIL import Image, ImageDraw
from typer.testing import CliRunner

from rhythm_dungeon.cli.commands import app
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.content.songs import (
    NoBeatError,
    beat_file_store,
    load_outline,
    load_song,
    loading,
    save_beats,
    tracked_song,
)
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.picture.beat_plot import plot_beats
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.song import SongWaveform
from rhythm_dungeon.rhythm.tracking import tracker
from tools.benchmarks.synthetic_songs import RATE, Groove

TIMES = (0.5, 1.0, 1.625, 2.25, 2.75)
EDITED_GRID = BeatGrid.steady(100, 0.25, 6).in_bars(4)


@cache
def wav(silent_seconds=0):
    """Returns a WAV file of twelve beats at 120 BPM, which start at 0.137 s."""
    samples, _ = Groove(120, {"click": "XXXX"}).render(6)
    data = io.BytesIO()
    soundfile.write(data, np.pad(samples, (0, silent_seconds * RATE)), RATE, format="wav")
    return data.getvalue()


@pytest.fixture
def song(write):
    return write("song.wav", wav())


@pytest.fixture
def read_only(monkeypatch, tmp_path):
    """Makes the song's folder read-only. Permissions bind neither root nor Windows folders."""
    write_bytes = beat_file_store.write_bytes

    def refusing(path, data):
        if path.is_relative_to(tmp_path):
            raise InputError(f"{path}: cannot be written: Read-only file system")
        write_bytes(path, data)

    monkeypatch.setattr(beat_file_store, "write_bytes", refusing)


def beats_of(path):
    loaded = load_song(path)
    return loaded.grid.sounding_beats(loaded.duration_seconds)


def run(*arguments):
    return CliRunner().invoke(app, ["beats", *arguments], catch_exceptions=False)


def test_song_without_a_beat_file_is_tracked_with_rising_progress(song):
    shares = []
    loaded = load_song(song, shares.append)
    assert (loaded.grid.bpm, loaded.beat_file) == (120, None)
    assert loaded.grid.times[0] == pytest.approx(0.137, abs=0.001)
    assert np.diff(shares).min() > -1e-9
    assert (shares[0], shares[-1]) == (0, 1)


def test_callback_cancels_and_leaves_nothing_behind(song, home):
    def cancel(share):
        if share > 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        load_song(song, cancel)
    assert not list(home.iterdir())


def test_cache_goes_by_content_and_version(song, write, monkeypatch):
    grid = load_song(song).grid
    monkeypatch.setattr(loading, "decode", lambda *_: 1 / 0)
    assert load_song(song.rename("moved.wav").absolute()).grid == grid
    with pytest.raises(ZeroDivisionError):
        load_song(write("other.wav", wav()[:-1] + b"\1"))
    monkeypatch.setattr(tracker, "VERSION", tracker.VERSION + 1)
    with pytest.raises(ZeroDivisionError):
        load_song(song.with_name("moved.wav"))


def test_damaged_or_unwritable_cache_is_harmless(song, home):
    first = load_song(song)
    [entry] = (home / "cache/songs").iterdir()
    entry.write_bytes(entry.read_bytes().replace(b"1.1", b"7.7"))
    assert load_song(song) == first
    entry.unlink()
    entry.mkdir()
    assert load_song(song) == first


def test_loop_stops_short_of_a_long_silent_tail(write):
    path = write("song.wav", wav(silent_seconds=8))
    assert load_song(path).grid.loop_beats == 12
    write("song.beats.yaml", "bpm: 120\noffset_seconds: 0.137")
    assert load_song(path).grid.loop_beats == 12


def test_song_with_no_beat_can_still_be_drawn_and_given_one(write):
    path = write("song.wav", wav()[: 44 + 6 * RATE])
    for _ in ("analysed", "cached"):
        with pytest.raises(NoBeatError, match=r"song.wav: is too short .* song.beats.yaml"):
            load_song(path)
    assert load_outline(path).duration_seconds == 3
    save_beats(path, BeatGrid.steady(120, 0, 3))
    assert load_song(path).grid.loop_beats == 6


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("song.beats.yaml", "format: 2\ntimes: [0.5, 1, 1.625, 2.25, 2.75]"),
        ("song.wav.beats.yaml", "Times:\n- 0,5\n- 1\n- 1,625\n- 2,25\n- 2,75"),
        ("song.beats", "0.5\n1\n1.625\n2.25\n2.75\n"),
        ("song.beats", "0.5\t1\n1.0\t2\n1.625\t3\n2.25\t4\n2.75\t1\n"),
        ("song.beats", "[0.5, 1.0, 1.625,\n 2.25, 2.75]"),
        ("song.beats.txt", "# mine\nbeat,time\n1,0.5\n2,1.0\n3,1.625\n4,2.25\n5,2.75"),
        ("song.beats.txt", "0:00.5\n0:01\n\n1.625 s\n2.25s\n2.75e0  # last"),
        ("song.txt", "0,5\r\n1\r\n1,625\r\n2,25\r\n2,75\r\n".encode("utf-16")),
        ("song.txt", "".join(f"{t:f}\t{t:f}\tbeat 1, again\n\\\t0.0\t9.0\n" for t in TIMES)),
        ("song.txt", "".join(f"{t:f}\t{t + 0.1:f}\t".replace(".", ",") + "1.1\n" for t in TIMES)),
    ],
)
def test_listed_beats_are_read_however_they_were_saved(song, write, name, content):
    beat_file = write(name, content)
    assert beats_of(song) == TIMES
    assert load_song(song).beat_file == beat_file


def test_beat_file_wins_until_it_is_ignored(song, write):
    write("song.beats.yaml", "format: 1\nbpm: 90,5\noffset_seconds: 0.2")
    assert load_song(song).grid.bpm == pytest.approx(90.5)
    assert tracked_song(song).grid.bpm == 120


def test_words_beside_a_song_are_not_its_beats(song, write):
    write("song.txt", "1. Intro\n2. Verse\n0:12 la la\n1999\n3. Chorus\n4. End\n")
    assert load_song(song).beat_file is None


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("song.beats.yaml", "", "song.beats.yaml: needs a line such as `bpm: 120`"),
        ("song.beats.yaml", "bmp: 120", ':1: the setting "bmp" is unknown; did you mean "bpm"?'),
        ("song.beats.yaml", "bpm: 1e9", ':1: bpm "1e9" should be at most 400'),
        ("song.beats.yaml", "bpm: nan", ':1: bpm "nan" should be a number'),
        ("song.beats.yaml", "bpm: 120\noffset_seconds:", ":2: offset_seconds has no value"),
        ("song.beats.yaml", "bpm: 120\ntimes: [1]", ":1: give either bpm and offset_seconds, or"),
        ("song.beats.yaml", "times:\n- 1\n- 2\n- 1.5", ":4: each time must be at least 0.05 s"),
        ("song.beats.yaml", "format: 4\nbpm: 120", ':1: format "4" is not one'),
        ("song.beats.yaml", "bpm: 120\noffset_seconds: 137", "at least 4 whole beats"),
        ("song.beats", "1\n2\nthree\x1b\n4", r"song.beats:3: 'three\x1b' should be a time"),
        ("song.beats", "-1\n2", "song.beats:1: -1 is before the start"),
        ("song.beats", "500\n1000\n1500\n2000\n2500", "list every beat, in seconds"),
        ("song.beats", "", "at least 4 whole beats"),
    ],
)
def test_bad_beat_file_names_its_line(song, write, name, content, message):
    write(name, content)
    with pytest.raises(InputError) as caught:
        load_song(song)
    [problem] = caught.value.problems
    assert message in problem


@pytest.mark.parametrize(
    "grid", [EDITED_GRID, BeatGrid.from_times(TIMES, 6)], ids=["steady", "listed"]
)
def test_saved_grid_comes_back_and_saving_again_leaves_no_litter(song, grid):
    assert save_beats(song, grid) == song.with_name("song.beats.yaml")
    save_beats(song, load_song(song).grid)
    assert load_song(song).grid.times == pytest.approx(grid.times)
    assert sorted(path.name for path in song.parent.iterdir()) == ["song.beats.yaml", "song.wav"]


def test_saving_keeps_a_copy_of_all_that_a_person_wrote(song, write):
    write("song.beats.yaml", "bpm: 99  # by ear")
    path = save_beats(song, EDITED_GRID)
    path.write_bytes(edited := path.read_bytes().replace(b"0.25", b"0.26"))
    save_beats(song, EDITED_GRID)
    copies = [each.read_bytes() for each in sorted(song.parent.glob("*.bak"))]
    assert copies == [b"bpm: 99  # by ear", edited]


def test_newer_beat_file_is_left_untouched(song, write):
    path = write("song.beats.yaml", "format: 4")
    with pytest.raises(InputError, match="from a newer version"):
        save_beats(song, EDITED_GRID)
    assert path.read_text() == "format: 4"


def test_namesakes_keep_their_own_beats(song, write):
    other = write("song.flac", wav(silent_seconds=1))
    assert save_beats(song, EDITED_GRID).name == "song.wav.beats.yaml"
    assert load_song(other).beat_file is None


def test_read_only_folder_saves_at_home_and_the_later_file_wins(song, write, home, read_only):
    beside = write("song.beats.yaml", "bpm: 90")
    os.utime(beside, (3e9, 3e9))
    assert save_beats(song, EDITED_GRID).is_relative_to(home)
    assert load_song(song).grid.bpm == pytest.approx(100)
    os.utime(beside, (4e9, 4e9))
    assert load_song(song).grid.bpm == pytest.approx(90)


def test_damaged_save_at_home_is_set_aside(song, read_only):
    path = save_beats(song, EDITED_GRID)
    path.write_text("bpm: [")
    with pytest.raises(InputError, match="it is set aside as"):
        load_song(song)
    assert load_song(song).beat_file is None
    assert [each.read_text() for each in path.parent.iterdir()] == ["bpm: ["]


def test_built_in_beat_files_are_never_rewritten(home, monkeypatch):
    monkeypatch.setattr(beat_file_store, "_write", lambda path, text: None)
    assert save_beats(Packs().songs()["crypt_steps"], EDITED_GRID).is_relative_to(home)


def test_beats_prints_a_line_a_song_and_one_bad_song_hides_no_other(song, write):
    write("song.beats", "\n".join(map(str, TIMES)))
    write("empty.ogg", "")
    result = run("empty.ogg", "song.wav", "--json")
    assert (result.exit_code, result.stderr) == (2, "empty.ogg: the file is empty\n")
    assert json.loads(result.stdout) == {
        "song": "song.wav",
        "bpm": 109.091,
        "beats": list(TIMES),
        "downbeats": [0.5, 2.75],
        "beats_per_bar": 4,
        "confidence": 1.0,
        "sections": [{"start": 0.5, "kind": "verse"}],
    }


def test_beats_writes_the_beat_file_a_plot_and_a_preview(song, write):
    write("song.beats", "0.3\n0.9\n1.5\n2.1\n2.7")
    result = run("song.wav", "--write", "--plot", "plot.png", "--preview", "out")
    assert result.stdout.startswith("song.wav: 100 BPM, steady\n  from   song.beats\n")
    assert "bpm: 100\noffset_seconds: 0.3\n" in song.with_name("song.beats.yaml").read_text()
    with Image.open("plot.png") as plot:
        row = np.asarray(plot)[64, 70:1570]
    marked, barred = ((row == colour).all(axis=1) for colour in [(255, 200, 87), (244, 241, 255)])
    assert np.flatnonzero(marked) / 150 == pytest.approx([0.9, 1.5, 2.1], abs=0.01)
    assert np.flatnonzero(barred)[::2] / 150 == pytest.approx([0.3, 2.7], abs=0.01)
    preview, _ = soundfile.read("out/song.wav.beats.wav")
    added = preview[:, 0] - soundfile.read(song)[0] * load_song(song).gain / 2
    loud = np.flatnonzero(np.abs(added) > 0.1) / RATE
    clicks = loud[np.diff(loud, prepend=-1) > 0.1]
    assert clicks == pytest.approx([0.3, 0.9, 1.5, 2.1, 2.7], abs=0.001)
    peaks = [np.abs(added[round(seconds * RATE) :][:50]).max() for seconds in clicks]
    assert [peak > 0.65 for peak in peaks] == [True, False, False, False, True]


def test_a_plots_row_does_not_number_its_first_bar_after_the_sliver_before_it(monkeypatch):
    written = []
    monkeypatch.setattr(
        ImageDraw.ImageDraw, "text", lambda _, at, text, *rest: written.append(text)
    )
    plot_beats(SongWaveform(np.ones(20), 1, 20), BeatGrid.steady(120, 0.02, 20), "")
    assert written[written.index("0:10") + 1] == "5  verse"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("song.wav --preview song.wav", "would replace the song itself"),
        ("song.wav --plot plot.jpg", "should be a folder, or end in .png"),
        ("song.wav other.wav --plot plot.png", "several songs would share a file"),
    ],
)
def test_beats_refuses_outputs_that_would_lose_something(song, arguments, message):
    with pytest.raises(InputError, match=message):
        run(*arguments.split())

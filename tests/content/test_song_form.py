"""Beat files give a song's bars and sections, and a song without any has them found."""

import json

import numpy as np
import pytest
import soundfile
from typer.testing import CliRunner

from rhythm_dungeon.cli.commands import app
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.content.songs import load_song, loading, save_beats, stated_grid
from rhythm_dungeon.content.songs.beat_file_store import read_beats
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.grid import BeatGrid, Section

RATE = 4000
FORM = ((0, "verse"), (16, "chorus"), (24, "break"), (28, "chorus"))
MANUAL = """bpm: 128
offset_seconds: 0.214   # the first downbeat
beats_per_bar: 4
sections: {0: verse, 16: chorus, 24: break, 28: chorus}
"""


@pytest.fixture
def song(write):
    """Returns 32 bars of noise at 120 BPM, in which bars 8 to 15 are loud and 16 to 23 quiet."""
    levels = np.repeat([0.1, 0.25, 0.02, 0.1], 16 * RATE)
    path = write("song.wav", b"")
    soundfile.write(path, levels * np.random.default_rng(0).uniform(-1, 1, len(levels)), RATE)
    return path


def test_beats_prints_the_bars_and_sections_of_a_beat_file(song, write):
    write("song.beats.yaml", MANUAL)
    printed = json.loads(CliRunner().invoke(app, ["beats", "song.wav", "--json"]).stdout)
    assert printed["downbeats"] == printed["beats"][::4]
    assert (printed["downbeats"][:2], printed["beats_per_bar"]) == ([0.214, 2.089], 4)
    assert printed["sections"] == [
        {"start": pytest.approx(0.214 + 1.875 * bar), "kind": kind} for bar, kind in FORM
    ]
    text = CliRunner().invoke(app, ["beats", "song.wav"]).stdout
    assert "bars   34 of 4 beats, from 0.214 s" in text
    assert "chorus bars 16 to 23, from 30.214 s" in text


@pytest.mark.parametrize("name", ["song.beats.yaml", "song.beats"])
@pytest.mark.parametrize(
    "sections",
    [
        "sections: {0:verse,16:chorus,24:break,28:chorus}",
        "sections:\n  0: verse  # 8 bars\n\n  16: Chorus\n  24: BREAK\n  28: chorus",
        "Sections:\r\n0 verse\r\n16 chorus\r\n24 break\r\n28 chorus\r\n",
        "sections:\n\t- bar 16: chorus\n\t- bar 28: chorus\n\t- bar 24: break",
        "sections = 0=verse; 16=chorus; 24=break; 28=chorus",
        "sections:\n  verse: 0\n  chorus: 16\n  break: 24\n  chorus: 28",
        'sections: {\n  "0": "verse", "16": "chorus",\n  "24": "break", "28": "chorus",\n}',
        "sections:\n16 - chorus\n24 - break\n28 - chorus",
        '"sections": {"16": "chorus", "24": "break", "28": "chorus"}',
    ],
)
def test_sections_are_read_however_they_were_typed(write, name, sections):
    for text in (f"bpm: 128\n{sections}", f"{sections}\n128 BPM"):
        grid = read_beats(write(name, text), 64)
        assert (grid.sections, grid.beats_per_bar, grid.loop_beats) == (FORM, 4, 136)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("sections:\n  0: verse\n  8: drop", ':4: the section "drop" is unknown; it should be'),
        ("sections: {0: verse, 99: chorus}", ":2: bar 99 is past the end of the song, whose bars"),
        ("sections: {-4: verse}", ':2: "-4" should be the whole number of the bar'),
        ("sections: {7.5: verse}", ':2: "7.5" should be the whole number of the bar'),
        ("sections:\n  0:32 chorus", ':3: "0:32" should be the whole number of the bar'),
        ("sections:\n  8: verse\n  8: chorus", ":4: two sections start on bar 8"),
        ("sections: [verse, chorus]", ':2: "verse" in sections needs the bar that it starts on'),
        ("sections:\n  0:\n  8: verse", ':3: "0" in sections needs a kind'),
        ("sections: {0: verse}\nsections: {8: break}", ":3: "),
        ("sectoins: {0: verse}", 'did you mean "sections"?'),
        ("pickup_beats: 2\noffset_seconds: 0.6", ":2: 2 beats do not fit before the first"),
    ],
)
def test_bad_bars_or_sections_name_their_line(write, lines, message):
    with pytest.raises(InputError) as caught:
        read_beats(write("song.beats.yaml", f"bpm: 120\n{lines}"), 64)
    [problem] = caught.value.problems
    assert message in problem


@pytest.mark.parametrize(
    ("header", "loop_beats"),
    [("", 127), ("format: 1", 127), ("format: 2", 127), ("format: 3", 124)],
)
def test_only_the_new_format_closes_the_loop_on_a_bar_unasked(write, header, loop_beats):
    grid = read_beats(write("song.beats.yaml", f"{header}\nbpm: 120\noffset_seconds: 0.3"), 64)
    assert (grid.beats[0], grid.loop_beats, grid.bar_beats) == (0.3, loop_beats, 4)


def test_sections_are_found_for_any_grid_with_one_decoding(song, write, monkeypatch):
    write("song.beats.yaml", "format: 2\nbpm: 120")
    kinds = ("verse", "chorus", "break", "verse")
    assert load_song(song).grid.sections == tuple(zip((0, 8, 16, 24), kinds, strict=True))
    monkeypatch.setattr(loading, "decode", lambda *_: 1 / 0)
    write("song.beats.yaml", "bpm: 60")
    assert load_song(song).grid.sections == tuple(zip((0, 4, 8, 12), kinds, strict=True))


@pytest.mark.parametrize("sway_seconds", [0, 0.05], ids=["steady", "listed"])
def test_a_pickup_and_sections_are_saved_and_come_back(song, sway_seconds):
    times = 0.5 * np.arange(129) + sway_seconds * np.sin(np.arange(129) / 9) ** 2
    grid = BeatGrid.from_times(times, 64).in_bars(3, pickup_beats=2)
    grid = grid.with_sections([Section(0, "break"), Section(9, "break"), Section(20, "chorus")])
    save_beats(song, grid)
    loaded = load_song(song).grid
    assert (len(loaded.pickup), loaded.bar_beats, loaded.sections) == (2, 3, grid.sections)
    assert loaded.beats == pytest.approx(grid.beats, abs=1e-4)


@pytest.mark.parametrize(
    "row",
    ["{time}\t{count}", "{time} {count}.0", "{count},{time}", "{time}\t{time}\t{bar}.{count}"],
)
@pytest.mark.parametrize(("meter", "pickup"), [(4, 0), (4, 1), (3, 2)])
def test_a_list_that_counts_the_beats_of_the_bar_gives_its_bars(write, row, meter, pickup):
    times = [0.25 + 0.5 * beat for beat in range(30)]
    places = [divmod(beat - pickup + meter, meter) for beat in range(30)]
    rows = (
        row.format(time=time, bar=bar, count=count + 1)
        for time, (bar, count) in zip(times, places, strict=True)
    )
    grid = read_beats(write("song.beats", "\n".join(rows)), 16)
    assert grid.sounding_beats(16) == tuple(times)
    assert grid.sounding_downbeats(16) == tuple(times[pickup::meter])


def test_one_missing_count_loses_no_bars(write):
    rows = (f"{0.25 + 0.5 * beat}\t{(beat + 3) % 4 + 1 if beat != 9 else ''}" for beat in range(30))
    assert read_beats(write("song.beats", "\n".join(rows)), 16).bar_lines[:2] == (0.75, 2.75)


@pytest.mark.parametrize("line", ["Beats per bar = 3/4", "time signature: 3/4", "meter 3"])
def test_the_meter_is_read_however_it_was_typed(write, line):
    assert read_beats(write("song.beats", f"bpm: 120\n{line}"), 16).beats_per_bar == 3


def test_a_list_that_only_numbers_its_beats_gives_no_bars(write):
    rows = (f"{0.25 + 0.5 * beat}\t{beat + 1}" for beat in range(30))
    assert read_beats(write("song.beats", "\n".join(rows)), 16).beats_per_bar == 1


def test_a_built_in_song_states_its_form_without_being_decoded(monkeypatch):
    monkeypatch.setattr(loading, "decode", lambda *_: 1 / 0)
    for path in Packs().songs().values():
        grid = stated_grid(path)
        assert set(grid.bar_kinds) == {"break", "verse", "chorus"}
        assert grid.loop_end_seconds == pytest.approx(soundfile.info(path).duration, abs=0.001)

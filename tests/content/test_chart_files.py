"""A song takes its timing from its own StepMania or osu! chart."""

import numpy as np
import pytest
import soundfile

from rhythm_dungeon.content.songs import NoBeatError, load_song, save_beats
from rhythm_dungeon.content.songs.chart_files import find_chart, read_chart
from rhythm_dungeon.errors import InputError

RATE = 4000


def sm(timing="#OFFSET:-0.25;\n#BPMS:0=120;", music="song.wav"):
    notes = "#NOTES:\n dance-single:\n :\n Easy:\n 1:\n 0,0:\n1000\n0100\n,\n0010\n;\n"
    return f"#TITLE:No. #1;\n#MUSIC:{music};\n{timing}\n// #BPMS:0=99;\n{notes}{notes}"


def osu(*points, music="song.wav"):
    rows = "\n".join(points or ["250,500,4,1,0,100,1,0"])
    return (
        f"osu file format v14\n\n[General]\nAudioFilename: {music}\n\n"
        f"[TimingPoints]\n{rows}\n\n[HitObjects]\n256,192,250,1,0\n"
    )


@pytest.fixture
def song(write):
    """Returns 64 s of noise, which is quiet from 40 s to 48 s."""
    levels = np.repeat([0.2] * 5 + [0.02] + [0.2] * 2, 8 * RATE)
    path = write("song.wav", b"")
    soundfile.write(path, levels * np.random.default_rng(0).uniform(-1, 1, len(levels)), RATE)
    return path


@pytest.fixture
def grid_of(write, tmp_path):
    return lambda name, text: read_chart(write(name, text), tmp_path / "song.wav", 64)


@pytest.mark.parametrize(
    ("timing", "beats", "downbeat"),
    [
        ("#OFFSET:-0.25;#BPMS:0.000=120.000;#STOPS:;", [0.25, 0.75, 1.25, 1.75, 2.25], 0.25),
        ("#OFFSET:0.75;#BPMS:0=120;", [0.25, 0.75, 1.25, 1.75, 2.25], 1.25),
        ("#offset:-1\n#bpms:0=120,\n2=60,\n", [1, 1.5, 2, 3, 4], 1),
        ("#BPMS:0=120,1.5=60;", [0, 0.5, 1.25, 2.25, 3.25], 0),
        ("#BPMS:0=120;#STOPS:2=0.25;", [0, 0.5, 1, 1.75, 2.25], 0),
        ("#BPMS:0=120;#FREEZES:1.5=0.25;", [0, 0.5, 1.25, 1.75, 2.25], 0),
        ("#BPMS:0=120;#DELAYS:2=0.25;", [0, 0.5, 1.25, 1.75, 2.25], 0),
        ("#BPMS:0=120;#WARPS:2=1;", [0, 0.5, 1, 1.5, 2], 1.5),
        ("#BPMS:0=120,2=-120,4=120;", [0, 0.5, 1, 1.5, 2], 0),
        ("#BPMS:0=480;", [0, 0.25, 0.5, 0.75, 1], 0),
    ],
)
def test_stepmania_timing(grid_of, timing, beats, downbeat):
    grid = grid_of("song.sm", sm(timing))
    assert grid.beats[:5] == pytest.approx(beats)
    assert (grid.times[0], grid.beats_per_bar) == (pytest.approx(downbeat), 4)
    assert grid.beats[-1] > 62.9


@pytest.mark.parametrize(
    ("signatures", "meter", "pickup"), [("0=3=4", 3, 0), ("0=6=8", 3, 0), ("0=2=4,2=5=4", 5, 2)]
)
def test_time_signatures_give_the_bars(grid_of, signatures, meter, pickup):
    grid = grid_of("song.ssc", sm(f"#BPMS:0=120;#TIMESIGNATURES:{signatures};"))
    assert (grid.beats_per_bar, len(grid.pickup)) == (meter, pickup)


def test_a_difficulty_has_its_own_timing_only_if_the_song_has_none_or_it_names_the_song(grid_of):
    hard = "#NOTEDATA:;#MUSIC:{};#OFFSET:-1;#BPMS:0=100;#NOTES:0000;"
    assert grid_of("song.ssc", sm() + hard.format("")).bpm == pytest.approx(120)
    assert grid_of("song.ssc", sm("") + hard.format("")).bpm == pytest.approx(100)
    assert grid_of("song.ssc", sm(music="a.wav") + hard.format("song.wav")).times[0] == 1


@pytest.mark.parametrize(
    ("points", "beats", "downbeat", "meter"),
    [
        (["250,500"], [0.25, 0.75, 1.25, 1.75], 0.25, 4),
        (["-250,500,3,1,0,100,1,0"], [0.25, 0.75, 1.25, 1.75], 1.25, 3),
        (["0,500,4,1,0,100,1,0", "700,-50,3,1,0,100,0,0"], [0, 0.5, 1, 1.5], 0, 4),
        (["0,500,4,1,0,100,1,0", "700,NaN,4,1,0,100,0,0"], [0, 0.5, 1, 1.5], 0, 4),
        (["0,500,4,1,0,100,1,0", "1003,400,4,1,0,100,1,0"], [0, 0.5, 1.003, 1.403], 1.003, 4),
        (["0,500,4,1,0,100,1,0", "1000,400,4,1,0,100,1,8"], [0, 0.5, 1, 1.4], 0, 4),
    ],
)
def test_osu_timing(grid_of, points, beats, downbeat, meter):
    grid = grid_of("song.osu", osu(*points))
    assert grid.beats[:4] == pytest.approx(beats)
    assert (grid.times[0], grid.beats_per_bar) == (pytest.approx(downbeat), meter)
    assert grid.sections == ()


def test_kiai_time_in_any_difficulty_is_a_chorus_and_breaks_are_still_heard(song, write):
    switches = {4000: 1, 4400: 0, 16_000: 1, 23_750: 0, 24_000: 1, 32_000: 0}
    kiai = (f"{ms},-100,4,1,0,100,0,{on}" for ms, on in switches.items())
    write("A - B [Broken].osu", osu("x"))
    write("A - B [Easy].osu", osu("0,500"))
    write("A - B [Hard].osu", osu("0,500", *kiai))
    form = ((0, "verse"), (8, "chorus"), (16, "verse"), (20, "break"), (24, "verse"))
    assert load_song(song).grid.sections == form


@pytest.mark.parametrize(("name", "text"), [("song.sm", sm()), ("song.osu", osu())])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "shift_jis"])
def test_a_chart_is_read_however_it_was_saved(grid_of, name, text, encoding):
    saved = f"// 「曲」\n{text}".replace("\n", "\r\n").encode(encoding)
    assert grid_of(name, saved) == grid_of(name, text)


@pytest.mark.parametrize(
    ("name", "text", "belongs"),
    [
        ("SONG.SM", sm(music=""), True),
        ("song.wav.ssc", sm(music="renamed.ogg"), True),
        ("steps.sm", sm(music="Song.WAV"), True),
        ("steps.sm", sm(music="song.mp3"), True),
        ("A - B [Easy].osu", osu(), True),
        ("song.sm", sm(music="other.wav"), False),
        ("steps.sm", sm(music=""), False),
        ("steps.sm", sm(music="../elsewhere/song.wav"), False),
        ("other.osu", osu(music="other.wav"), False),
        ("other.osu", b"\0\x81broken", False),
    ],
)
def test_only_the_songs_own_chart_is_used(write, name, text, belongs):
    write("other.wav", b"")
    chart = write(name, text)
    assert find_chart(write("song.wav", b"")) == (chart if belongs else None)


def test_a_saved_beat_file_wins_and_the_chart_is_left_alone(song, write):
    chart = write("song.sm", sm())
    loaded = load_song(song)
    assert (loaded.beat_file, loaded.grid.times[0]) == (chart, 0.25)
    saved = save_beats(song, loaded.grid.in_bars(3))
    assert chart.read_text() == sm()
    write("song.sm", sm("#BPMS:0=90;"))
    assert (load_song(song).beat_file, load_song(song).grid.bar_beats) == (saved, 3)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("song.sm", sm("#BPMS:0=120,\n8=fast;"), "song.sm:4: '8=fast' in #BPMS should be numbers"),
        ("song.sm", sm("#BPMS:0=0;"), "song.sm:3: the tempo at beat 0 in #BPMS should not be 0"),
        ("song.sm", sm("#BPMS:0=nan;"), "song.sm:3: '0=nan' in #BPMS"),
        ("song.sm", sm("#BPMS:0=-120;"), "song.sm:3: this timing does not fit"),
        ("song.sm", sm("#BPMS:0=10;"), "song.sm:3: this timing makes 10 beats a minute"),
        ("song.sm", sm("#BPMS:;"), "song.sm:3: the chart gives no tempo"),
        ("song.sm", sm("#BPMS:0=120;\n#OFFSET:soon;"), "song.sm:4: #OFFSET 'soon' should be"),
        ("song.sm", sm("#BPMS:0=120;\n#OFFSET:-250;"), "song.sm:4: this timing does not fit"),
        ("song.sm", sm("#BPMS:0=120;#TIMESIGNATURES:0=4=0;"), "song.sm:3: 4/0 is not a time"),
        ("song.sm", sm("#BPMS:" + "0=120," * 60_000), "song.sm:3: has more than 50,000 changes"),
        ("song.ssc", "", "song.ssc:1: the chart gives no tempo"),
        ("song.osu", osu("0,500", "soon,500"), "song.osu:8: 'soon,500' should be a timing point"),
        ("song.osu", osu("0,0,4,1,0,100,1,0"), "song.osu:7: "),
        ("song.osu", osu("0,-100,4,1,0,100,0,0"), "song.osu:6: the chart gives no tempo"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_broken_chart_names_its_line(grid_of, name, text, message):
    with pytest.raises(InputError) as caught:
        grid_of(name, text)
    [problem] = caught.value.problems
    assert problem.startswith(message)


def test_a_song_with_a_broken_chart_can_still_be_tapped_in(song, write):
    write("song.sm", "#BPMS:fast;")
    with pytest.raises(NoBeatError, match=r"song\.sm:1"):
        load_song(song)

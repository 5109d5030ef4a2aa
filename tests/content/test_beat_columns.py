"""A beat list's times are found in any column, and a beat file under a name in any case."""

import numpy as np
import pytest
import soundfile

from rhythm_dungeon.content.songs import save_beats
from rhythm_dungeon.content.songs.beat_file_store import find_beat_file, read_beats
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.song import find_layer, song_of
from tests.helpers.manual import run_command

TIMES = [round(0.35 + 0.47 * n, 2) for n in range(10)]


def table(heading, row):
    lines = (
        row.format(
            t=t,
            comma=str(t).replace(".", ","),
            ms=round(t * 1000),
            end=round(t + 0.2, 2),
            other=round(t * 1.5, 3),
            n=n + 1,
            bar=n // 4 + 1,
            beat=n % 4 + 1,
        )
        for n, t in enumerate(TIMES)
    )
    return "\n".join([heading, *lines])


@pytest.mark.parametrize("name", ["song.beats", "song.txt", "song.csv", "song.beats.yaml"])
@pytest.mark.parametrize(
    ("heading", "row"),
    [
        ("Bar.Beat,Time", "{bar}.{beat},{t}"),
        ("My song\n\nBar.Beat;TIME", "{bar}.{beat};{comma}"),
        ("Bar\tBeat\tSeconds", "{bar}\t{beat}\t{t}"),
        ("Beat,Time (ms)", "{n},{ms}"),
        ("Beat,Time (ms)", '{n},"{ms:,}"'),
        ("Beat,Time\n-,ms", "{n},{ms}"),
        ("Beat,Time", "#REF!,{t}"),
        ("timeMs", "{ms}"),
        ("bar beat time [s]", "{bar} {beat} {t}"),
        ("#,Name,Start", "M{n},,0:0{t}"),
        ("# level,time", "{other},{t}"),
        ("End time|Start time", "{end}|{t}"),
        ('"Label","Time"', '"a, b","{comma}"'),
        ("Position,Time,Time (ms)", "{other},00:00:0{t},{ms}"),
        ("Beat times", "{t} {n}"),
        ("Takt;Sekunden", "{bar}.{beat};{comma}"),
        ("", "{bar}.{beat},{t}"),
        ("", "{bar},{beat},{t}"),
        ("", "{bar}:{beat} {t}"),
        ("", "{n},kick,{t}"),
        ("", "kick,{t}"),
        ("", "{t}\t{end}\tlabel"),
    ],
)
def test_the_times_are_found(write, name, heading, row):
    path = write(name, table(heading, row))
    assert find_beat_file(write("song.wav", b"sound")) == path
    assert read_beats(path, 20).beats[:10] == pytest.approx(TIMES)


@pytest.mark.parametrize(
    ("heading", "row", "cause"),
    [
        ("", "{other},{t}", "columns 1 and 2 could both be"),
        ("", "{n},{ms}", "columns 1 and 2 could both be"),
        ("Time,Seconds", "{other},{t}", 'columns "Time" and "Seconds" could both be'),
        ("Bar.Beat", "{bar}.{beat}", "counts bars and beats"),
        ("Beat,Time (frames)", "{n},{ms}", "should be in seconds or milliseconds"),
        ("Beat,Time", "{n},{ms}", "list every beat, in seconds"),
        ("", "{n};{ms}", "list every beat, in seconds"),
        ("Beat,Time\n0,soon", "{n},{t}", ":2: 'soon' should be a time"),
        ("0,9.5", "{n},{t}", ":2: each time must be"),
    ],
)
def test_what_is_unclear_is_refused(write, heading, row, cause):
    with pytest.raises(InputError, match=cause):
        read_beats(write("song.beats", table(heading, row)), 20)


@pytest.mark.parametrize("name", ["LOUD.BEATS.YAML", "loud.beats.yaml", "Loud.ogg.Beats.Yaml"])
def test_a_beat_file_in_any_case_is_used_checked_and_saved_to(write, name):
    path = write(name, "bpm: 100")
    soundfile.write(song := path.with_name("LOUD.OGG"), np.full(40_000, 0.1), 8000, format="wav")
    assert find_beat_file(song) == path
    assert run_command("check", path).code == 0
    assert save_beats(song, BeatGrid.steady(130, 0, 5)) == path
    assert read_beats(path, 5).bpm == pytest.approx(130)
    assert path.with_name(f"{name}.1.bak").read_text() == "bpm: 100"


def test_an_alert_layer_in_any_case_is_found(write):
    song, layer = write("LOUD.OGG", "a"), write("Loud.ALERT.Ogg", "b")
    assert (find_layer(song), song_of(layer)) == (layer, song)


def test_songs_whose_names_differ_only_in_case_keep_their_own_files(write):
    upper, beats, lower = write("A.ogg", "1"), write("A.beats.yaml", "bpm: 90"), write("a.ogg", "2")
    if upper.samefile(lower):
        pytest.skip("this file system ignores case")
    assert (find_beat_file(upper), find_beat_file(lower)) == (beats, None)

"""Beat files are read however people name them, type them and export them."""

import pytest

from rhythm_dungeon.content.songs.beat_file_store import find_beat_file, read_beats
from rhythm_dungeon.errors import InputError

TIMES = (0.3, 0.8, 1.3, 1.8, 2.3, 2.8)


@pytest.fixture
def song(write):
    return write("song.wav", b"only its name matters")


def rows(row):
    return "".join(
        row.format(t=t, n=n, comma=str(t).replace(".", ",")) for n, t in enumerate(TIMES)
    )


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("song.txt", rows("{t},{t},B{n}\n")),
        ("song.txt", rows("{comma};{comma};B{n}\n")),
        ("song.txt", "time,label\n" + rows('"{t}","beat {n}"\n')),
        ("song.txt", rows("{t} {n}\n")),
        ("song.txt", rows("{t}, ")),
        ("song.txt", "bpm: 120\noffset: 0.3"),
        ("song.beats.yaml.txt", "bpm: 120\noffset_seconds: 0.3"),
        ("song.wav.beats.yml.txt", "times:\n" + rows("  - {t}\n")),
        ("song.beats", "bpm: 120\noffset_seconds: 0.3"),
        ("song.beats", "BPM: 120\n" + rows("{t}\n")),
        ("song.beats.yaml", "bpm:120\noffset_seconds:0,3"),
        ("song.beats.yaml", "bpm: 120\noffset_seconds: 0:00.3"),
        ("song.beats.yaml", "Tempo = 120 BPM\nOffset = 300 ms"),
        ("song.beats.yaml", "120 bpm\noffset 0.3s  # by ear"),
        ("song.beats.yaml", rows("{t}\n")),
        ("song.beats.yaml", "---\n" + rows("- {t}\n")),
        ("song.beats.yaml", str(list(TIMES))),
        ("song.beats.yaml", "times:\n" + rows("{t}\n")),
        ("song.beats.yaml", "times:[" + rows("{comma}, ") + "]"),
    ],
)
def test_what_is_plainly_meant_is_read(song, write, name, content):
    path = write(name, content)
    assert find_beat_file(song) == path
    assert read_beats(path, 20).beats[:6] == pytest.approx(TIMES)


@pytest.mark.parametrize(
    "content",
    [
        "0:00 Intro\n0:03 Verse\n0:07 Chorus\n0:10 Verse\n0:14 Outro",
        "[00:01.20] la\n[00:03.70] la la\n[00:06.10] la\n[00:09.00] oh\n[00:11.45] la",
        "1,Intro\n2,Verse\n3,Chorus\n4,Verse\n5,Outro",
        "Title: Song\nBPM: 100\nKey: A minor",
        "",
    ],
)
def test_notes_and_lyrics_are_left_alone(song, write, content):
    write("song.txt", content)
    assert find_beat_file(song) is None


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("bpm: 120\noffset_seconds: 214", ":2: offset_seconds is 214, but the song lasts 20.0 s"),
        ("bpm: 120\noffset: 214", "if that is milliseconds, write 0.214"),
        ("\nbpm:999", ':2: bpm "999" should be at most 400'),
        ("120", "needs a line such as `bpm: 120`"),
        ("30\n31\n32\n33\n34", ":1: 30 is past the end of the song, which lasts 20.0 s"),
    ],
)
@pytest.mark.parametrize("name", ["song.beats", "song.beats.yaml"])
def test_a_mistake_is_named(write, name, content, message):
    with pytest.raises(InputError) as caught:
        read_beats(write(name, content), 20)
    assert message in caught.value.problems[0]

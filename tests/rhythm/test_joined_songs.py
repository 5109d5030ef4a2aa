"""Songs that were joined or chained, or whose headers are wrong, play whole and at true speed."""

import io
from itertools import permutations

import numpy as np
import pytest
import soundfile

from rhythm_dungeon.content.songs import cache, load_song
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.decoding import decode, decoders
from rhythm_dungeon.rhythm.decoding.joined_files import mp3_parts
from rhythm_dungeon.rhythm.mixer.messages import Load, Mix, Resume
from rhythm_dungeon.rhythm.mixer.mixer import load_mixer

ID3_V1 = b"TAG" + bytes(125)
ID3_V2 = b"ID3\x03\0\0\0\0\x10\0" + b"\xff\xfb\x90\0" * 512
FORMATS = {"opus": ("ogg", "opus")}


@pytest.fixture(autouse=True)
def no_ffmpeg(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))


def tone(rate, hertz, seconds):
    return 0.5 * np.sin(2 * np.pi * hertz * np.arange(rate * seconds) / rate)


def encoded(kind, hertz=440, rate=24_000, channels=1, seconds=2):
    if kind == "bare mp3":
        data = encoded("mp3", hertz, rate, channels, seconds)
        return data[data.index(data[:2], data.index(b"Xing") + 150) :]
    file, (form, subtype) = io.BytesIO(), FORMATS.get(kind, (kind, None))
    samples = np.column_stack([tone(rate, hertz, seconds)] * channels)
    soundfile.write(file, samples, rate, subtype, format=form)
    return file.getvalue()


def pitch(audio, second):
    stretch = audio.samples[int(second * audio.rate) :][: audio.rate, 0]
    return np.abs(np.fft.rfft(stretch)).argmax()


def patched(data, at, new):
    return data[:at] + new + data[at + len(new) :]


@pytest.mark.parametrize("between", [b"", ID3_V1 + ID3_V2], ids=["plain", "tagged"])
@pytest.mark.parametrize(("rate", "channels"), [(24_000, 1), (48_000, 2), (16_000, 1)])
@pytest.mark.parametrize(
    ("first", "second"),
    [
        *((kind, kind) for kind in ("mp3", "bare mp3", "ogg", "opus", "flac", "wav", "aiff")),
        *(("mp3", "bare mp3"), ("bare mp3", "mp3"), ("ogg", "opus")),
    ],
)
def test_every_part_plays_at_its_own_speed(write, first, second, rate, channels, between):
    parts = encoded(first), encoded(second, 660, rate, channels), encoded(first, 550)
    audio = decode(write("song", between.join(parts)))
    # Only a header says how much silence an MP3 encoder added.
    padding = 0.12 * [first, second, first].count("bare mp3")
    assert 6 <= audio.duration_seconds <= 6 + padding
    assert [pitch(audio, at) for at in (0.5, 2.6, 4.7)] == [440, 660, 550]


def test_a_long_part_is_resampled_without_a_seam_or_a_delay(write):
    data = encoded("wav", rate=11_025, seconds=1) + encoded("wav", rate=8000, seconds=19)
    audio = decode(write("song", data))
    assert (audio.rate, audio.duration_seconds) == (11_025, 20)
    assert np.abs(audio.samples[:, 0] - tone(11_025, 440, 20))[12_000:-1000].max() < 1e-3


@pytest.mark.parametrize("stated", [0, 10, 2**31 - 2])
@pytest.mark.parametrize(
    ("kind", "mark", "offset", "order"),
    [
        ("mp3", b"Xing", 8, "big"),
        ("flac", b"fLaC", 22, "big"),
        ("wav", b"data", 4, "little"),
        ("aiff", b"SSND", 4, "big"),
    ],
)
def test_a_header_that_states_a_wrong_length_is_not_believed(
    write, kind, mark, offset, order, stated
):
    data = encoded(kind, seconds=4)
    data = patched(data, data.index(mark) + offset, stated.to_bytes(4, order))
    assert decode(write("song", data)).duration_seconds == pytest.approx(4, abs=0.06)
    assert decode(write("twice", data * 2)).duration_seconds == pytest.approx(8, abs=0.12)


@pytest.mark.parametrize(
    "tail",
    [ID3_V1, ID3_V2 * 4, bytes(9000), b"bext\0\x20\0\0" + b"x" * 8192],
    ids=["id3v1", "id3v2", "zeros", "chunk"],
)
@pytest.mark.parametrize("kind", ["wav", "flac", "ogg"])
def test_what_follows_an_ordinary_song_is_not_sound(write, kind, tail):
    samples, _ = soundfile.read(io.BytesIO(encoded(kind)), dtype="float32")
    assert np.array_equal(decode(write("song", encoded(kind) + tail)).samples[:, 0], samples)


@pytest.mark.parametrize("kind", ["mp3", "bare mp3"])
def test_an_ordinary_mp3_reaches_its_decoder_unchanged(kind):
    data = ID3_V2 + encoded(kind) + ID3_V1
    assert [part.data for part in mp3_parts(data)] == [data]


def test_a_damaged_part_is_named_unless_the_file_merely_breaks_off_there(write):
    whole = encoded("ogg")
    assert decode(write("cut", whole + whole[:100])).duration_seconds == 2
    with pytest.raises(InputError, match="in part 2 of the 3 that were joined"):
        decode(write("song", whole + whole[:100] + whole))


def test_the_mixer_plays_the_second_part(write):
    write("song.beats.yaml", "bpm: 120")
    song = load_song(write("song.mp3", encoded("mp3") + encoded("mp3", 660, 16_000)))
    mixer, _ = load_mixer(Load(song, {}), lambda share: None)
    mixer.submit(Mix(song.grid, music_gain=0.5))
    mixer.submit(Resume(0))
    heard = np.concatenate([mixer.fill(1000, n / 24, underrun=False) for n in range(84)])
    assert np.abs(np.fft.rfft(heard[-24_000:, 0])).argmax() == 660


def test_what_an_older_decoder_found_is_not_reused(write, monkeypatch):
    write("song.beats.yaml", "bpm: 120")
    path = write("song.mp3", encoded("mp3") * 2)
    load_song(path)
    entry = cache.CacheEntry(path)
    cut_short = entry.read().model_copy(update={"duration_seconds": 2})
    with monkeypatch.context() as old:
        old.setattr(decoders, "DECODER_VERSIONS", decoders.DECODER_VERSIONS.partition(" ")[2])
        entry.write(cut_short)
    assert load_song(path).duration_seconds == 4


@pytest.mark.parametrize("between", [b"", ID3_V1 + ID3_V2], ids=["plain", "tagged"])
@pytest.mark.parametrize(
    ("first", "second"), list(permutations(("mp3", "ogg", "flac", "wav", "aiff"), 2))
)
def test_parts_in_different_formats_all_play(write, first, second, between):
    parts = encoded(first), encoded(second, 660, 48_000, 2), encoded(first, 550)
    audio = decode(write("song", between.join(parts)))
    assert audio.duration_seconds == 6
    assert [pitch(audio, at) for at in (0.5, 2.5, 4.5)] == [440, 660, 550]


def test_a_part_that_needs_ffmpeg_is_named(write):
    m4a = b"\0\0\0\x10ftypM4A \0\0\0\0" + b"\0\0\x40\x08mdat" + bytes(0x4000)
    with pytest.raises(InputError, match=r"part 2 of the 2 .* needs ffmpeg"):
        decode(write("song", encoded("mp3") + m4a))


def ogg_checksum(page):
    value = 0
    for byte in page:
        value ^= byte << 24
        for _ in range(8):
            value = value << 1 ^ 0x104C11DB7 * (value >> 31)
    return value


@pytest.mark.parametrize("stated", [-1, 0, 10, 50_000, 2**40])
@pytest.mark.parametrize("kind", ["ogg", "opus"])
def test_an_ogg_that_states_a_wrong_length_plays_whole(write, kind, stated):
    before, mark, rest = encoded(kind, seconds=8).rpartition(b"OggS")
    page = patched(mark + rest, 6, stated.to_bytes(8, "little", signed=True))
    page = patched(page, 22, ogg_checksum(patched(page, 22, bytes(4))).to_bytes(4, "little"))
    assert decode(write("song", before + page)).duration_seconds == pytest.approx(8, abs=0.06)

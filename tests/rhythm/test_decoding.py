"""Every audio format decodes to the same samples, and a bad file gets one clear error."""

import json
import sys
from itertools import pairwise

import numpy as np
import pytest
import soundfile

from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm import decoding
from rhythm_dungeon.rhythm.decoding import MAX_SONG_MINUTES, Audio, decode, stream
from rhythm_dungeon.rhythm.mixer.dsp import resample

NOT_AUDIO = "not WAV, FLAC, OGG, Opus or MP3 audio"
M4A = b"\0\0\0\x18ftypM4A " + bytes(100)


@pytest.fixture(autouse=True)
def no_ffmpeg(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))


@pytest.fixture
def ffmpeg(tmp_path):
    """Puts a stand-in on the PATH that gives so many seconds of sound, and notes its arguments."""

    def install(seconds):
        script = tmp_path / "stand_in.py"
        script.write_text(
            "import json, struct, sys\n"
            f"open({str(tmp_path / 'arguments')!r}, 'w').write(json.dumps(sys.argv))\n"
            "start = int(sys.argv[sys.argv.index('-ss') + 1]) if '-ss' in sys.argv else 0\n"
            f"for _ in range(start, {seconds}):\n"
            "    sys.stdout.buffer.write(struct.pack('<ff', 0.25, -0.5) * 44100)\n"
        )
        call = f'"{sys.executable}" -S "{script}"'
        (tmp_path / "ffmpeg.bat").write_text(f"@{call} %*\n")
        (tmp_path / "ffmpeg").write_text(f'#!/bin/sh\nexec {call} "$@"\n')
        (tmp_path / "ffmpeg").chmod(0o755)

    return install


def tone(rate, hertz=440, seconds=1):
    return 0.5 * np.sin(2 * np.pi * hertz * np.arange(rate * seconds) / rate)


def refusal(path):
    with pytest.raises(InputError) as caught:
        decode(path)
    [problem] = caught.value.problems
    assert problem.startswith(f"{path}: ")
    return problem.removeprefix(f"{path}: ")


@pytest.mark.parametrize("suffix", ["wav", "flac", "ogg", "mp3"])
@pytest.mark.parametrize(("rate", "channels"), [(22050, 1), (48000, 2)])
def test_every_format_decodes_to_the_same_stereo_tone(tmp_path, suffix, rate, channels):
    path = tmp_path / f"größe 曲.{suffix}"
    with path.open("wb") as file:
        soundfile.write(file, np.column_stack([tone(rate)] * channels), rate, format=suffix)
    audio = decode(path)
    assert (audio.rate, audio.samples.dtype, audio.samples.shape[1]) == (rate, np.float32, 2)
    assert audio.duration_seconds == pytest.approx(1, abs=0.1 if suffix == "mp3" else 0)
    middle = audio.samples[rate // 4 :][: rate // 2]
    assert np.abs(np.fft.rfft(middle, axis=0)).argmax(axis=0).tolist() == [220, 220]
    assert middle.std(axis=0) == pytest.approx(0.5 / np.sqrt(2), rel=0.05)


def test_stereo_keeps_its_sides_and_surround_keeps_every_channel(tmp_path):
    soundfile.write(tmp_path / "two.wav", [[0.25, -0.5]], 8000)
    soundfile.write(tmp_path / "six.wav", [[0, 0, 0, 0, 0, 0.75]], 48000)
    assert decode(tmp_path / "two.wav").samples.tolist() == [[0.25, -0.5]]
    assert decode(tmp_path / "six.wav").samples.tolist() == [[0.125, 0.125]]


def test_content_counts_and_not_the_name(tmp_path):
    soundfile.write(tmp_path / "song.mp3", tone(8000), 8000, format="flac")
    assert decode(tmp_path / "song.mp3").duration_seconds == 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "the file is empty"),
        (b"bpm: 120\n" * 500, NOT_AUDIO),
        (np.random.default_rng(1).bytes(200_000), NOT_AUDIO),
        (b"ID3" + bytes(500), NOT_AUDIO),
        (b"OggS" + bytes(500), "the audio is damaged"),
        (b"RIFF" + bytes(500), "the audio is damaged"),
        (b"fLaC" + bytes(500), "the audio is damaged"),
        (M4A, "is M4A or MP4, which needs ffmpeg; install that, or convert it"),
    ],
    ids=["empty", "text", "noise", "mp3", "ogg", "wav", "flac", "m4a"],
)
def test_unplayable_file_gets_one_line_and_no_chatter(tmp_path, capfd, content, cause):
    (tmp_path / "song.ogg").write_bytes(content)
    assert refusal(tmp_path / "song.ogg").startswith(cause)
    assert capfd.readouterr() == ("", "")


def test_missing_file_and_folder_are_told_apart(tmp_path):
    assert refusal(tmp_path / "song.ogg") == "no such file"
    assert refusal(tmp_path) == "is a folder, not an audio file"


@pytest.mark.parametrize(
    ("samples", "cause"),
    [([], "the file holds no sound"), ([0.0, np.nan], "some samples are not numbers")],
)
def test_file_without_usable_samples_is_refused(tmp_path, samples, cause):
    soundfile.write(tmp_path / "song.wav", np.array(samples), 8000, subtype="FLOAT")
    assert cause in refusal(tmp_path / "song.wav")


def test_song_past_the_length_limit_is_refused(tmp_path):
    soundfile.write(tmp_path / "song.wav", np.zeros(MAX_SONG_MINUTES * 60 * 100 + 1), 100)
    assert refusal(tmp_path / "song.wav") == "longer than the limit of 90 minutes"


@pytest.mark.parametrize("suffix", ["wav", "flac", "ogg", "mp3"])
def test_cut_off_song_plays_as_far_as_it_goes(tmp_path, suffix):
    path = tmp_path / f"song.{suffix}"
    soundfile.write(path, np.random.default_rng(1).uniform(-0.5, 0.5, 80_000), 8000)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    assert 3.5 < decode(path).duration_seconds < 5.2


def test_variable_rate_mp3_without_a_header_plays_to_its_end(tmp_path):
    # Its first frames are far larger than the rest, so a length guessed from them falls short.
    samples = np.concatenate(
        [np.random.default_rng(1).uniform(-0.5, 0.5, 32000), tone(32000, 440, 5)]
    )
    path = tmp_path / "song.mp3"
    soundfile.write(path, samples, 32000)
    data = path.read_bytes()
    assert b"Xing" in data[:100]
    path.write_bytes(data[data.index(data[:2], data.index(b"Xing") + 150) :])
    assert decode(path).duration_seconds == pytest.approx(6, abs=0.1)


def test_flac_behind_an_id3_tag_is_still_flac(tmp_path):
    path = tmp_path / "song.flac"
    soundfile.write(path, tone(8000), 8000)
    path.write_bytes(b"ID3\x03\0\0\0\0\x01\x02" + bytes(130) + path.read_bytes())
    assert decode(path).duration_seconds == 1


@pytest.mark.parametrize(("rate", "halved"), [(88_200, 44_100), (192_000, 48_000)])
def test_high_rates_lose_only_what_cannot_be_heard(tmp_path, rate, halved):
    soundfile.write(tmp_path / "song.wav", tone(rate) + tone(rate, 35_000) / 2, rate)
    audio = decode(tmp_path / "song.wav")
    assert (audio.rate, audio.duration_seconds) == (halved, 1)
    assert np.abs(audio.samples[:, 0] - tone(halved))[50:-50].max() < 1e-3


def test_long_song_is_held_in_half_the_memory(tmp_path, monkeypatch):
    monkeypatch.setattr(stream, "_COMPACT_FROM_FRAMES", 100_000)
    soundfile.write(tmp_path / "song.wav", tone(8000, seconds=30), 8000)
    audio = decode(tmp_path / "song.wav")
    assert audio.samples.dtype == np.float16
    whole = np.concatenate(list(audio.blocks(7000)))
    assert whole.dtype == np.float32
    assert np.abs(whole[:, 1] - tone(8000, seconds=30)).max() < 3e-4


def test_too_long_a_song_is_refused_before_any_is_decoded(tmp_path, monkeypatch):
    monkeypatch.setattr(decoding, "gather", lambda *_: pytest.fail("it was decoded"))
    soundfile.write(tmp_path / "song.flac", np.zeros(MAX_SONG_MINUTES * 60 * 100 + 1), 100)
    assert refusal(tmp_path / "song.flac").startswith("longer than the limit")


def test_ffmpeg_reads_the_rest_and_may_open_nothing_else(tmp_path, ffmpeg):
    ffmpeg(seconds=2)
    (tmp_path / "song.m4a").write_bytes(M4A)
    audio = decode(tmp_path / "song.m4a")
    assert (audio.duration_seconds, audio.samples[-1].tolist()) == (2, [0.25, -0.5])
    arguments = json.loads((tmp_path / "arguments").read_text())
    before_input = arguments[: arguments.index("-i") + 2]
    options = dict(pairwise(before_input))
    assert options["-i"] == f"file:{tmp_path / 'song.m4a'}"
    assert options["-protocol_whitelist"] == "file"
    formats = set(options["-format_whitelist"].split(","))
    assert "mov" in formats
    assert not formats & {"concat", "dash", "hls", "imf", "lavfi", "sdp"}


def test_ffmpeg_is_given_each_part_of_a_joined_file(tmp_path, ffmpeg):
    ffmpeg(seconds=2)
    (tmp_path / "song.m4a").write_bytes(M4A[:24] * 3)
    assert decode(tmp_path / "song.m4a").duration_seconds == 6


@pytest.mark.parametrize(
    ("seconds", "content", "cause"),
    [
        (0, M4A, "is M4A or MP4, but ffmpeg finds no sound in it"),
        (0, b"words", NOT_AUDIO),
        (10**6, M4A, "longer than the limit"),
    ],
)
def test_what_ffmpeg_cannot_help_with_gets_one_line(tmp_path, ffmpeg, seconds, content, cause):
    ffmpeg(seconds)
    (tmp_path / "song.m4a").write_bytes(content)
    assert refusal(tmp_path / "song.m4a").startswith(cause)


@pytest.mark.parametrize("rate", [22050, 48000])
def test_resampling_keeps_pitch_phase_and_length(rate):
    samples = np.column_stack([tone(rate), -tone(rate)]).astype(np.float32)
    resampled = resample(Audio(samples, rate), 44100)
    assert resampled.shape == (44100, 2)
    assert np.abs(resampled[:, 0] - tone(44100))[500:-500].max() < 1e-3

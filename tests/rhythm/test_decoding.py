import numpy as np
import pytest
import soundfile

from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.decoding import LONGEST_MINUTES, Audio, decode
from rhythm_dungeon.rhythm.mixer.resampling import resample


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
    soundfile.write(tmp_path / "six.wav", [[0, 0, 0, 0, 0, 0.75]], 96000)
    assert decode(tmp_path / "two.wav").samples.tolist() == [[0.25, -0.5]]
    assert decode(tmp_path / "six.wav").samples.tolist() == [[0.125, 0.125]]


def test_content_counts_and_not_the_name(tmp_path):
    soundfile.write(tmp_path / "song.mp3", tone(8000), 8000, format="flac")
    assert decode(tmp_path / "song.mp3").duration_seconds == 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "the file is empty"),
        (b"bpm: 120\n" * 500, "not WAV, FLAC, OGG or MP3 audio"),
        (np.random.default_rng(1).bytes(200_000), "not WAV, FLAC, OGG or MP3 audio"),
        (b"ID3" + bytes(500), "not WAV, FLAC, OGG or MP3 audio"),
        (b"OggS" + bytes(500), "the audio is damaged"),
        (b"RIFF" + bytes(500), "the audio is damaged"),
        (b"fLaC" + bytes(500), "the audio is damaged"),
    ],
    ids=["empty", "text", "noise", "mp3", "ogg", "wav", "flac"],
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
    soundfile.write(tmp_path / "song.wav", np.zeros(LONGEST_MINUTES * 60 * 100 + 1), 100)
    assert refusal(tmp_path / "song.wav") == "longer than the limit of 20 minutes"


def test_cut_off_ogg_plays_as_far_as_it_goes(tmp_path):
    path = tmp_path / "song.ogg"
    soundfile.write(path, np.random.default_rng(1).uniform(-0.5, 0.5, 80_000), 8000)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    assert 3 < decode(path).duration_seconds < 5


@pytest.mark.parametrize("rate", [22050, 48000])
def test_resampling_keeps_pitch_phase_and_length(rate):
    samples = np.column_stack([tone(rate), -tone(rate)]).astype(np.float32)
    resampled = resample(Audio(samples, rate), 44100)
    assert resampled.shape == (44100, 2)
    assert np.abs(resampled[:, 0] - tone(44100))[500:-500].max() < 1e-3

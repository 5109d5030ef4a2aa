"""A song finds its alert layer, and plays alone if the layer does not fit."""

import numpy as np
import pytest
import soundfile

from rhythm_dungeon.content.packs import BUILT_IN, Packs
from rhythm_dungeon.content.songs import check_layer, load_song
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.mixer.messages import Load, Mix, Resume
from rhythm_dungeon.rhythm.mixer.mixer import load_mixer
from rhythm_dungeon.rhythm.playlist import list_folder
from rhythm_dungeon.rhythm.song import find_layer, song_of

RATE = 8000


@pytest.fixture
def song(tmp_path):
    soundfile.write(tmp_path / "a.wav", np.full(2 * RATE, 0.25), RATE)
    (tmp_path / "a.beats.yaml").write_text("bpm: 120")
    return tmp_path / "a.wav"


def alert_level(path):
    """Returns what plays, before the song's gain, and what was wrong with the layer."""
    song = load_song(path)
    mixer, fault = load_mixer(Load(song, {}), lambda share: None)
    mixer.submit(Mix(song.grid, music_gain=0.1 / song.gain, alert=True))
    mixer.submit(Resume(0))
    return pytest.approx(10 * mixer.fill(100, 0, underrun=False)[-1, 0]), fault


@pytest.mark.parametrize(
    ("name", "layer"),
    [("a.ogg", "a.alert.ogg"), ("v1.2 曲.mp3", "v1.2 曲.alert.flac"), ("A.WAV", "A.Alert.WAV")],
)
def test_a_song_and_its_layer_find_each_other(tmp_path, name, layer):
    song, layer = tmp_path / name, tmp_path / layer
    layer.touch()
    assert song_of(layer) is None
    song.touch()
    assert find_layer(song).samefile(layer)
    assert song_of(layer).samefile(song)
    assert (song_of(song), find_layer(layer)) == (None, None)


def test_a_layer_is_in_no_list_of_songs():
    listed = [song.stem for song in list_folder(BUILT_IN / "music").songs]
    assert listed == list(Packs().songs())
    assert listed == [
        "crypt_steps",
        "down_we_go",
        "forge_fire",
        "grotto_drip",
        "last_dance",
        "thin_ice",
    ]


def test_a_name_with_no_room_for_a_layer_has_none(tmp_path):
    assert find_layer(tmp_path / f"{'a' * 251}.ogg") is None


def test_a_layer_that_an_encoder_has_padded_plays_at_its_songs_gain(song):
    soundfile.write(song.with_name("a.alert.flac"), np.full(2 * RATE + 400, 0.125), RATE)
    assert alert_level(song) == (0.375, None)


@pytest.mark.parametrize(
    ("seconds", "rate", "cause"),
    [
        (1, RATE, "as long as its song, 2.0 s, and this lasts 1.0 s"),
        (2, 11_025, "sample rate of 8000 Hz, and this has 11025 Hz"),
        (0, RATE, "holds no sound"),
    ],
)
def test_a_bad_layer_is_named_and_the_song_plays_alone(song, seconds, rate, cause):
    soundfile.write(layer := song.with_name("a.alert.wav"), np.full(seconds * rate, 0.125), rate)
    level, fault = alert_level(song)
    assert (level, fault.startswith(f"{layer}: "), cause in fault) == (0.25, True, True)
    with pytest.raises(InputError, match=cause):
        check_layer(load_song(song))

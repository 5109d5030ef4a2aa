"""The audio output keeps its place through changes of song and device, on fake mixers."""

from dataclasses import replace

import pytest

from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.audio_output import LOST, NO_DEVICE, NO_START, STALLED, AudioOutput
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.mixer.devices import is_same_device
from rhythm_dungeon.rhythm.mixer.messages import Mix
from tests.helpers.fake_mixer import Machine, song


class Rig(Machine):
    def __init__(self, *devices, wanted=None, hangs=None):
        super().__init__(*devices)
        self.hangs = hangs or self.hangs
        self.audio_output = AudioOutput({}, wanted, self.start)
        self.audio_output.load(song(), self.now)
        self.wait(1)
        self.audio_output.playback.resume(self.now)

    def wait(self, seconds):
        self.run(seconds, self.audio_output.update)

    def seconds(self):
        return self.audio_output.playback.seconds_at(self.now)


def test_the_old_song_plays_until_the_new_one_starts_from_its_beginning():
    rig = Rig("Speakers")
    rig.wait(5)
    rig.audio_output.load(song("b.ogg"), rig.now)
    rig.wait(0.2)
    assert (rig.audio_output.song.path.name, rig.seconds()) == ("a.ogg", pytest.approx(5))
    rig.wait(0.2)
    assert (rig.audio_output.song.path.name, rig.audio_output.trouble) == ("b.ogg", None)
    assert -0.2 < rig.seconds() < 0
    assert rig.running == rig.mixers[-1:]


def test_a_song_that_cannot_be_played_leaves_the_old_one_playing():
    rig = Rig("Speakers")
    rig.bad_files.add("b.ogg")
    rig.audio_output.load(song("b.ogg"), rig.now)
    with pytest.raises(InputError, match=r"b\.ogg: no such file"):
        rig.wait(1)
    rig.wait(10)
    assert (rig.audio_output.song.path.name, rig.running) == ("a.ogg", rig.mixers[:1])


def test_a_new_grid_needs_no_new_mixer_and_keeps_the_place_in_the_audio():
    rig, grid = Rig("Speakers"), BeatGrid.steady(100, 0.1, 8)
    rig.wait(19.2)
    rig.audio_output.load(replace(rig.audio_output.song, grid=grid), rig.now)
    [mixer] = rig.mixers
    assert (mixer.sent[-1], rig.seconds()) == (Mix(grid), pytest.approx(3))


@pytest.mark.parametrize("paused", [False, True])
def test_another_device_takes_over_at_the_same_place_in_the_song(paused):
    rig = Rig("Speakers", "Headphones")
    rig.wait(2.2)
    if paused:
        rig.audio_output.playback.pause(rig.now)
    rig.audio_output.choose_device("Headphones", rig.now)
    rig.wait(1)
    assert (rig.audio_output.heard_on, rig.seconds()) == ("Headphones", pytest.approx(3 - paused))
    assert len(rig.running) == 1


def test_an_unplugged_device_is_waited_for_and_never_swapped_for_another():
    rig = Rig("Speakers", "Headphones", wanted="Headphones")
    rig.devices.remove("Headphones")
    rig.wait(0.6)
    assert rig.audio_output.trouble == STALLED
    rig.wait(59.6)
    assert (rig.audio_output.trouble, len(rig.mixers)) == (LOST, 2)
    rig.devices.append("Headphones")
    rig.wait(1)
    assert (rig.audio_output.trouble, rig.audio_output.heard_on) == (None, "Headphones")
    assert rig.seconds() == pytest.approx(61)


def test_a_device_that_is_missing_at_the_start_gives_way_to_the_default():
    audio_output = Rig("Speakers", wanted="Headphones").audio_output
    assert (audio_output.device, audio_output.heard_on, audio_output.trouble) == (
        None,
        "Speakers",
        None,
    )


def test_a_device_that_cannot_be_opened_is_named():
    rig = Rig("Speakers")
    rig.audio_output.choose_device("HDMI", rig.now)
    rig.wait(1)
    assert rig.audio_output.trouble == '"HDMI" cannot be opened'


def test_songs_change_without_any_device_and_the_first_to_appear_plays():
    rig = Rig()
    rig.audio_output.load(song("b.ogg"), rig.now)
    rig.wait(1)
    assert (rig.audio_output.song.path.name, rig.audio_output.trouble) == ("b.ogg", NO_DEVICE)
    rig.devices.append("Speakers")
    rig.wait(1)
    assert rig.audio_output.trouble is None


def test_a_mixer_that_hangs_is_tried_without_pyaudio():
    rig = Rig("Speakers", hangs=lambda load: load.try_pyaudio)
    rig.wait(16)
    assert (rig.audio_output.heard_on, rig.running) == ("Speakers", rig.mixers[1:])


def test_a_mixer_that_never_starts_is_tried_for_as_long_as_it_takes():
    rig = Rig("Speakers", hangs=lambda load: True)
    rig.wait(100)
    assert (rig.audio_output.trouble, len(rig.running)) == (NO_START, 1)
    rig.hangs = lambda load: False
    rig.wait(1)
    assert rig.audio_output.trouble is None


def test_a_song_whose_file_went_with_the_device_says_so_until_it_is_back():
    rig = Rig("Speakers")
    rig.bad_files.add("a.ogg")
    rig.mixers[0].close()
    rig.wait(12)
    assert (rig.audio_output.trouble, len(rig.mixers)) == ("a.ogg: no such file", 4)
    rig.bad_files.clear()
    rig.wait(6)
    assert rig.audio_output.trouble is None


def test_a_name_that_windows_cuts_short_is_the_same_device():
    assert is_same_device(
        "Speakers (Realtek High Definition Audio)", "Speakers (Realtek High Definiti"
    )
    assert not is_same_device("Speakers (USB)", "Speakers")

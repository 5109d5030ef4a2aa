"""The song and timing screens leave the right song and latency behind them."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import soundfile

from rhythm_dungeon.content.songs import load_song
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.song_job import SongRequest
from rhythm_dungeon.game.song_worker import load_requested_song
from rhythm_dungeon.rhythm.metronome import judge
from rhythm_dungeon.ui.context import AppContext
from rhythm_dungeon.ui.play.panels.results import DelayOffer
from rhythm_dungeon.ui.songs.beat_draft import BeatDraft
from rhythm_dungeon.ui.songs.song_list import SongPreview
from tests.helpers.fake_mixer import Machine, song


class Player(Machine):
    def __init__(self):
        super().__init__("Speakers")
        self.context = AppContext({}, start=self.start)
        self.music_player = self.context.music_player
        self.put_on(song("level.ogg"))

    def put_on(self, chosen):
        self.music_player.play(chosen, self.now)
        self.run(1, self.music_player.update)

    def offer_after_pressing(self, late_ms):
        metronome = self.context.metronome
        metronome.playback.seek(0, self.now)
        metronome.playback.resume(self.now)
        timings = [judge(metronome, self.now + late_ms / 1000)] * 20
        [item] = DelayOffer(self.context, timings).items()
        return item


@pytest.fixture
def player():
    return Player()


def test_the_song_list_is_not_left_until_the_levels_song_is_back(player):
    preview = SongPreview(player.music_player)
    preview.try_song()
    player.put_on(song("noise.wav"))
    preview.end(player.now)
    assert not preview.over
    player.run(1, player.music_player.update)
    assert (preview.over, player.music_player.song.path.name) == (True, "level.ogg")


@pytest.mark.parametrize(("beat_file", "bpm"), [(Path("level.beats.yaml"), 90), (None, 120)])
def test_the_level_takes_other_beats_only_if_they_were_saved(player, beat_file, bpm):
    preview = SongPreview(player.music_player)
    preview.try_song()
    player.put_on(replace(song("level.ogg", bpm=90), beat_file=beat_file))
    preview.keep_saved_beats()
    preview.end(player.now)
    assert (preview.over, player.music_player.song.grid.bpm) == (True, pytest.approx(bpm))


def test_presses_that_suggest_a_negative_delay_are_sent_to_calibrate(player):
    item = player.offer_after_pressing(400)
    assert ("Calibrate" in item.label, item.choose) == (True, None)


def test_a_suggested_delay_leaves_a_new_device_its_offer_to_calibrate(player):
    delays = player.context.delays
    player.offer_after_pressing(150).choose()
    assert delays.latency.audio_ms == 150
    assert delays.offer
    delays.decline()
    assert (delays.offer, Player().context.delays.latency.audio_ms) == (None, 150)


def test_a_suggested_delay_is_stored_for_a_calibrated_device(player):
    player.context.delays.set_audio(100)
    player.offer_after_pressing(150).choose()
    assert Player().context.delays.latency.audio_ms == 150


@pytest.fixture
def hum(write):
    path = write("hum.wav", b"")
    soundfile.write(path, np.linspace(0, 0.5, 48_000) * np.sin(np.arange(48_000) * np.pi / 8), 8000)
    return path


def test_a_song_with_a_faulty_beat_file_can_be_edited(hum, write):
    write("hum.beats.yaml", "bpm: fast")
    found = load_requested_song(SongRequest(hum, for_editing=True), lambda share: None)
    draft = BeatDraft(found.song, found.outline, found.has_beat)
    assert 'hum.beats.yaml:1: bpm "fast"' in draft.fault
    for seconds in 0.3 + 0.6 * np.arange(8):
        draft.tap(seconds, now=seconds)
    draft.settle_taps(9)
    assert draft.save()
    assert load_song(hum).grid.bpm == pytest.approx(100, abs=0.1)
    assert hum.with_name("hum.beats.yaml.1.bak").read_text() == "bpm: fast"


def test_a_newer_beat_file_is_not_offered_for_editing(hum, write):
    write("hum.beats.yaml", "format: 4")
    with pytest.raises(InputError, match='format "4"'):
        load_requested_song(SongRequest(hum, for_editing=True), lambda share: None)

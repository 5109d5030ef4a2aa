"""Volumes, the metronome, the alert layer, the timing window and tempo assist work in a level."""

from pathlib import Path

import numpy as np
import pytest

from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.ui.mix_controller import LINGER_BEATS
from tests.helpers.level_harness import SONGS, LevelHarness, assert_no_beat_skipped_or_repeated


def test_half_a_volume_is_ten_decibels_down_and_clicks_follow_the_master_alone():
    game = LevelHarness("Speakers")
    game.change(master_percent=50, music_percent=50, effects_percent=0)
    mix = game.mix()
    assert 20 * np.log10([mix.click_gain, mix.music_gain]) == pytest.approx([-10, -20], abs=0.1)
    assert mix.effects_gain == 0


def test_the_metronome_and_the_layer_follow_a_floor_to_another_device_but_not_off_it():
    game = LevelHarness("Speakers", "Headphones", picture="#@a#")
    game.change(metronome=True)
    game.wait(3)
    game.music_player.choose_device("Headphones", game.now)
    game.wait(1)
    assert (game.mix().clicks, game.mix().alert) == (game.music_player.song.grid, True)
    game.run(0.04, game.music_player.update)
    assert (game.mix().clicks, game.mix().alert) == (None, False)


def test_the_layer_comes_with_the_first_alert_enemy_and_outlasts_the_last():
    game, alert, hunted = LevelHarness("Speakers", picture="#@...a#", moves="R" * 30), [], []
    for beat in range(1, 25):
        game.wait_for(beat + 0.2)
        alert.append(game.mix().alert)
        hunted.append(any(e.awareness == "alert" for e in game.conductor.attempt.frame.awake))
    first, last = np.flatnonzero(hunted)[[0, -1]]
    assert np.flatnonzero(alert).tolist() == list(range(first, last + LINGER_BEATS))


def test_a_bad_layer_is_mentioned_once_and_the_song_plays(capsys):
    game = LevelHarness("Speakers", "Headphones")
    game.bad_layers.add(Path("layered.alert.ogg"))
    game.music_player.request(Path("layered.ogg"))
    game.wait(1)
    game.music_player.choose_device("Headphones", game.now)
    game.wait(1)
    said = "layered.alert.ogg: the file is empty; the song plays without this layer\n"
    assert (capsys.readouterr().err, game.music_player.song.path.stem) == (said, "layered")


def test_a_dropped_layer_puts_its_song_on(tmp_path):
    game = LevelHarness("Speakers")
    (tmp_path / "fast.ogg").touch()
    game.music_player.request(tmp_path / "fast.alert.ogg")
    game.wait(1)
    assert game.music_player.song == SONGS["fast.ogg"].in_whole_bars()


def test_a_press_outside_a_newly_narrowed_window_is_judged_once_but_does_nothing():
    game = LevelHarness("Speakers", picture="#@.#a#")
    game.wait_for(1, late_seconds=0.15)
    assert game.press()
    game.change(window_percent=20)
    for beat, late_seconds in [(2, -0.15), (2, -0.1), (3, 0.15), (4, 0.055), (4, 0.2)]:
        game.wait_for(beat, late_seconds)
        game.press()
    timings = [(t.beat, round(t.error_seconds, 3), t.missed) for t in game.conductor.timings]
    assert timings == [(1, 0.15, False), (2, -0.15, True), (3, 0.15, True), (4, 0.055, False)]
    assert game.conductor.attempt.commands == [Command.GUARD, None, None, Command.GUARD]


@pytest.mark.parametrize("paused", [False, True])
def test_tempo_assist_slows_the_game_and_neither_skips_nor_repeats_a_beat(paused):
    game = LevelHarness("Speakers", latency_ms=200)
    for percent in (50, 100, 55, 80):
        if paused:
            game.pauses.open_menu()
        game.change(tempo_percent=percent)
        game.pauses.resume()
        game.wait(9.13)
        beat_seconds = game.beats[-1][1] - game.beats[-2][1]
        assert beat_seconds == pytest.approx(0.5 * 100 / percent, abs=0.021)
    assert_no_beat_skipped_or_repeated(game, 0.5)
    beat = game.conductor.attempt.frame.beat + 2
    game.wait_for(beat, late_seconds=0.8 * (0.2 + 0.03))
    timing = game.press()
    assert (timing.beat, timing.error_seconds) == (beat, pytest.approx(0.03, abs=1e-6))
    assert game.music_player.song == SONGS["a.ogg"]


def test_beats_are_edited_and_delays_measured_at_true_speed():
    game, speeds = LevelHarness("Speakers"), []
    game.change(tempo_percent=60)
    for study in ({"music_volume": 0.7}, {}):
        game.music_player.audio_output.mix(**study)
        game.run(0.02, game.music_player.update)
        speeds.append(game.music_player.audio_output.playback.speed)
    assert speeds == [1, 0.6]

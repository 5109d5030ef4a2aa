"""A level keeps time through changes of song, device and delay."""

from pathlib import Path

import numpy as np
import pytest

from rhythm_dungeon.cli.play import find_device
from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.mixer.messages import Play
from rhythm_dungeon.ui.context import AppContext
from rhythm_dungeon.ui.play.poses import hero_figure
from tests.helpers.level_harness import LevelHarness, assert_no_beat_skipped_or_repeated, read


def swing_seconds(sent):
    return [each.at_seconds for each in sent if isinstance(each, Play) and each.sound == "swing"]


def test_at_200_ms_the_pulse_the_hops_the_swings_and_the_judgement_match_the_heard_beat():
    game = LevelHarness("Speakers", picture="#@...a#", latency_ms=200)
    for beat in (1, 2):
        game.wait_for(beat, late_seconds=0.18)
        assert game.enemy().lift_tiles > 0
        game.wait_for(beat, late_seconds=0.2)
        assert (game.enemy().spot, game.enemy().lift_tiles) == ((5 - beat, 0), 0)
        assert game.session.metronome.seen_beat_at(game.now) % 1 == pytest.approx(0, abs=1e-6)
        assert game.press(Command.UP).error_seconds == pytest.approx(0, abs=1e-6)
    game.wait_for(4, late_seconds=-0.02)
    assert game.conductor.song_seconds(4) in swing_seconds(game.mixers[0].sent)


def test_a_swing_that_a_pause_puts_off_sounds_on_its_beat_after_the_count_in():
    game = LevelHarness("Speakers", picture="#@a#")
    game.wait_for(1.9)
    sent, swing = game.mixers[0].sent, game.conductor.song_seconds(2)
    assert swing in swing_seconds(sent)
    game.pauses.open_menu()
    game.wait(1)
    sent.clear()
    game.pauses.resume()
    game.wait(1.4)
    assert (game.conductor.count_in(game.now) > 0, swing in swing_seconds(sent)) == (True, False)
    game.wait(0.7)
    assert swing_seconds(sent) == [swing]


@pytest.mark.parametrize("video_ms", [-40, 100])
def test_video_latency_moves_only_the_picture(video_ms):
    plain = LevelHarness("Speakers", picture="#@...a#")
    plain.wait(6)
    early = LevelHarness("Speakers", picture="#@...a#", video_ms=video_ms)
    early.wait_for(1, late_seconds=-video_ms / 1000 - 0.02)
    assert early.enemy().lift_tiles > 0
    early.wait_for(1, late_seconds=-video_ms / 1000)
    assert (early.enemy().spot, early.enemy().lift_tiles) == ((4, 0), 0)
    early.wait(plain.now - early.now)
    assert early.mixers[0].sent == plain.mixers[0].sent
    assert np.array(early.beats) == pytest.approx(np.array(plain.beats), abs=0.021)
    early.wait_for(10)
    assert early.press(Command.RIGHT).error_seconds == pytest.approx(0, abs=1e-6)


def test_the_heros_hop_is_seen_whole_at_any_video_latency():
    game = LevelHarness("Speakers", video_ms=150)
    game.wait_for(1)
    game.press(Command.RIGHT)
    hero = hero_figure(game.presenter.timeline, game.presenter.position)
    assert hero.spot == pytest.approx((1, 0))


@pytest.mark.parametrize("paused", [False, True])
def test_changing_the_offset_mid_level_neither_skips_nor_repeats_a_beat(paused):
    game, rng = LevelHarness("Speakers"), np.random.default_rng(3)
    for latency_ms in (700, 0, 250, -200, 1000, 995, 130):
        game.wait(rng.uniform(2, 3))
        before = game.conductor.position(game.now)
        if paused:
            game.pauses.open_menu()
            game.wait(0.02)
        game.context.delays.set_audio(latency_ms)
        game.wait(0.02)
        game.pauses.resume()
        game.wait(0.02)
        assert game.conductor.position(game.now) == pytest.approx(before, abs=0.05)
    assert_no_beat_skipped_or_repeated(game, 0.5)
    game.wait_for(beat := game.conductor.attempt.frame.beat + 2, late_seconds=0.13)
    timing = game.press()
    assert (timing.beat, timing.error_seconds) == (beat, pytest.approx(0, abs=1e-6))


def test_a_new_song_keeps_the_level_and_its_count_through_every_loop_point():
    game = LevelHarness("Speakers", moves="RR")
    game.wait(4.1)
    game.music_player.request(Path("fast.ogg"))
    game.wait(0.2)
    assert game.music_player.wait.path.name == "fast.ogg"
    game.wait(30)
    assert game.notice() == "Now playing fast, at 171 BPM"
    assert_no_beat_skipped_or_repeated(game, 60 / 171)
    assert game.beats[-1][1] - game.beats[-61][1] == pytest.approx(60 * 60 / 171, abs=0.021)
    assert game.conductor.attempt.frame.player.tile == (3, 0)


def test_a_bad_song_is_explained_and_the_level_goes_on():
    game = LevelHarness("Speakers")
    game.music_player.request(Path("empty.ogg"))
    game.wait(4)
    assert (game.notice(), game.music_player.refused) == (
        "empty.ogg: the file is empty",
        Path("empty.ogg"),
    )
    assert (game.music_player.song.path.name, game.beats[-1][0]) == ("a.ogg", 3)


def test_a_floors_song_keeps_its_place_and_gives_way_to_the_players_own():
    game = LevelHarness("Speakers")
    music_player = AppContext({}, read=read, start=game.start).music_player
    heard = []
    for name, players in (
        ("a", False),
        ("a", False),
        ("fast", False),
        ("vague", True),
        ("a", False),
    ):
        path = Path(f"{name}.ogg")
        music_player.request(path) if players else music_player.cue(path, game.now)
        loads = music_player.wait is not None
        game.run(1, music_player.update)
        heard.append((music_player.song.path.stem, loads, bool(music_player.own_song)))
    assert heard == [
        ("a", True, False),
        ("a", False, False),
        ("fast", True, False),
        ("vague", True, True),
        ("vague", False, True),
    ]


def test_a_bad_first_song_ends_the_game():
    music_player = AppContext({}, read=read).music_player
    music_player.request(Path("empty.ogg"))
    with pytest.raises(InputError, match="is empty"):
        music_player.update(0)


def test_an_unsure_beat_points_at_the_song_screen():
    game = LevelHarness("Speakers")
    game.music_player.request(Path("vague.ogg"))
    game.wait(1)
    assert "is a guess" in game.notice()
    assert '"Songs"' in game.notice()


def test_lost_sound_pauses_the_level_which_resumes_in_phase_after_a_count_in():
    game = LevelHarness("Speakers", moves=".")
    game.wait(4)
    game.devices.clear()
    game.wait(0.6)
    stopped = len(game.beats)
    game.wait(10.13)
    assert (game.conductor.paused, len(game.beats)) == (True, stopped)
    game.devices.append("Speakers")
    game.wait(0.1)
    assert game.conductor.count_in(game.now) == 4
    game.wait(3)
    assert_no_beat_skipped_or_repeated(game, 0.5)
    beat, ran_at = game.beats[-1]
    assert beat > stopped
    assert game.context.metronome.beat_at(ran_at) % 1 < 0.041


def test_the_player_may_go_on_in_silence_but_is_asked_again_the_next_time():
    game = LevelHarness("Speakers")
    for _ in range(2):
        game.devices.clear()
        game.wait(3)
        assert game.conductor.paused
        game.music_player.continue_in_silence()
        game.wait(3)
        assert not game.conductor.paused
        game.devices.append("Speakers")
        game.wait(1)
    assert_no_beat_skipped_or_repeated(game, 0.5)


def test_a_game_that_starts_without_sound_does_not_wait_for_it():
    game = LevelHarness()
    game.wait(4)
    assert (game.beats[-1][0], game.context.delays.offer) == (3, None)
    assert "silent clock" in game.notice()


@pytest.mark.parametrize(
    ("away_seconds", "moves", "paused"), [(1, None, True), (0.06, None, False), (1, "R", False)]
)
def test_losing_the_focus_pauses_a_player_but_not_a_pilot(away_seconds, moves, paused):
    game = LevelHarness("Speakers", moves=moves)
    game.pauses.lose_focus(game.now)
    game.wait(away_seconds)
    game.pauses.gain_focus()
    game.wait(1)
    assert game.conductor.paused == paused


def test_each_device_keeps_its_latency_and_its_offer_between_runs():
    game = LevelHarness("Speakers", "Headphones")
    assert game.context.delays.offer
    game.context.delays.decline()
    assert not game.context.delays.offer
    game.music_player.choose_device("Headphones", game.now)
    game.wait(1)
    assert game.context.delays.offer
    game.context.delays.set_audio(650)

    stored, other = LevelHarness("Speakers", "Headphones").context, LevelHarness("Speakers").context
    assert (stored.metronome.latency_seconds, stored.delays.offer) == (0.65, None)
    assert (other.metronome.latency_seconds, other.delays.offer) == (0, None)
    assert '"Headphones" cannot be opened' in other.notices.showing(0)[0]


def test_a_latency_for_the_run_is_neither_stored_nor_questioned():
    LevelHarness("Speakers").context.delays.set_audio(90)
    delays = LevelHarness("Speakers", latency_ms=0).context.delays
    delays.set_video(30)
    assert (delays.latency.audio_ms, delays.offer) == (0, None)
    assert LevelHarness("Speakers").context.delays.latency.audio_ms == 90


@pytest.mark.parametrize("answer", ["declined", "taken"])
def test_a_run_of_late_presses_offers_calibration_again_once(answer):
    game = LevelHarness("Speakers", picture="#@.#a#")
    delays = game.context.delays
    delays.decline()
    offers = []
    for beat in range(1, 41):
        game.wait_for(beat, late_seconds=0.12)
        game.press()
        if delays.offer:
            offers.append((beat, delays.offer))
            delays.decline() if answer == "declined" else delays.set_audio(120)
            game.wait(0.02)
    assert offers == [(16, "Your presses are steady, but 120 ms late.")]


def test_a_device_is_named_by_any_part_and_an_error_lists_the_names():
    known = ("USB Headset", "USB Headset (chat)", "HDMI")
    found = [find_device(name, known) for name in ("hd", "usb headset", "Default")]
    assert found == ["HDMI", "USB Headset", "default"]
    with pytest.raises(InputError, match=r'"x" is unknown; choose from "default", "USB.*"HDMI"'):
        find_device("x", known)
    with pytest.raises(InputError, match="fits more than one"):
        find_device("usb", known)

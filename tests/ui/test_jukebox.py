"""A level with its jukebox and its pauses, as the window runs them, but on a fake clock."""

from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from mixers import Machine, song
from rhythm_dungeon.cli.play import device_named
from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.script import Script
from rhythm_dungeon.game.sitting import Sitting
from rhythm_dungeon.game.song_reading import Read
from rhythm_dungeon.game.tension import LINGER_BEATS
from rhythm_dungeon.rhythm.mixer.messages import Mix, Play
from rhythm_dungeon.ui.jukebox import Jukebox
from rhythm_dungeon.ui.play.figures import enemy_figures, hero_figure
from rhythm_dungeon.ui.play.pauses import Pauses
from rhythm_dungeon.ui.play.performance import Performance
from room import Room

HALL = "#@.......a.......#"
SONGS = {
    "a.ogg": song("a.ogg"),
    "fast.ogg": song("fast.ogg", bpm=171, offset_seconds=1.3),
    "vague.ogg": song("vague.ogg", confidence=0.2),
    "layered.ogg": song("layered.ogg", layer=Path("layered.alert.ogg")),
}


def read(path):
    def result():
        if path.name not in SONGS:
            raise InputError(f"{path}: the file is empty")
        return Read(SONGS[path.name])

    return SimpleNamespace(path=path, share=0, result=result, close=lambda: None)


class Game(Machine):
    def __init__(self, *devices, picture=HALL, moves=None, video_ms=None, **options):
        super().__init__(*devices)
        self.jukebox = Jukebox({}, read=read, start=self.start, **options)
        self.jukebox.request(Path("a.ogg"))
        self.run(1, self.jukebox.update)
        if video_ms:
            self.jukebox.delays.set_video(video_ms)
        self.beats, self.pauses = [], Pauses()
        self.sitting = Sitting(
            Room(picture, a="cultist").stage,
            self.jukebox.metronome,
            god=True,
            new_pilot=lambda _: moves and Script(moves),
            on_frame=lambda frame: self.beats.append((frame.beat, self.now)),
        )
        self.sitting.attempt(self.now)
        self.conductor = self.sitting.conductor
        self.performance = Performance(self.sitting, self.now)
        self.jukebox.speaker.playback.resume(self.now)

    def wait(self, seconds):
        self.run(seconds, self._frame)

    def wait_for(self, position, late_seconds=0.0):
        """Until that long after the mixer has played the level's beat."""
        seconds = self.conductor.song_seconds(position) + late_seconds + 1e-9
        playback = self.jukebox.speaker.playback
        due_at = self.now + (seconds - playback.seconds_at(self.now)) / playback.speed
        self.wait(due_at - self.now - 0.02)
        self.now = due_at
        self._frame(self.now)

    def press(self, command=Command.GUARD):
        timing = self.conductor.press(command, self.now)
        self.jukebox.delays.watch(self.conductor.fresh_timings, 120)
        self._frame(self.now)
        return timing

    def enemy(self):
        timeline, position = self.performance.timeline, self.performance.position
        return enemy_figures(timeline, position, timeline.heard(position).frame.awake)[0]

    def change(self, **settings):
        self.jukebox.settings.change(lambda old: old.changed(**settings))
        self.wait(0.04)

    def mix(self):
        """The one in force."""
        return [each for each in self.running[0].sent if isinstance(each, Mix)][-1]

    def notice(self):
        return self.jukebox.notices.showing(self.now)[0]

    def _frame(self, now):
        self.jukebox.update(now)
        self.sitting.follow(self.jukebox.metronome, now)
        self.pauses.apply(self.conductor, self.jukebox.waiting_for_sound, now)
        self.performance.catch_up(now)
        self.jukebox.accompany(self.conductor, now)


def assert_no_beat_skipped_or_repeated(game, beat_seconds):
    beats, times = zip(*game.beats, strict=True)
    assert list(beats) == list(range(len(beats)))
    assert np.diff(times).min() > beat_seconds - 0.021


def test_at_200_ms_the_pulse_the_hops_the_swings_and_the_judgement_match_the_heard_beat():
    game = Game("Speakers", picture="#@...a#", latency_ms=200)
    for beat in (1, 2):
        game.wait_for(beat, late_seconds=0.18)
        assert game.enemy().lift_tiles > 0
        game.wait_for(beat, late_seconds=0.2)
        assert (game.enemy().spot, game.enemy().lift_tiles) == ((5 - beat, 0), 0)
        assert game.sitting.metronome.seen_beat_at(game.now) % 1 == pytest.approx(0, abs=1e-6)
        assert game.press(Command.UP).error_seconds == pytest.approx(0, abs=1e-6)
    game.wait_for(4, late_seconds=-0.02)
    assert Play("swing", game.conductor.song_seconds(4)) in game.mixers[0].sent


def test_a_swing_that_a_pause_puts_off_sounds_on_its_beat_after_the_count_in():
    game = Game("Speakers", picture="#@a#")
    game.wait_for(0.9)
    game.pauses.open_menu()
    game.wait(1)
    sent = game.mixers[0].sent
    sent.clear()
    game.pauses.go_on()
    game.wait(1.6)
    swings = [each for each in sent if isinstance(each, Play) and each.sound == "swing"]
    assert swings == [Play("swing", game.conductor.song_seconds(1))] == [Play("swing", 3)]


@pytest.mark.parametrize("video_ms", [-40, 100])
def test_video_latency_moves_only_the_picture(video_ms):
    plain = Game("Speakers", picture="#@...a#")
    plain.wait(6)
    early = Game("Speakers", picture="#@...a#", video_ms=video_ms)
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
    game = Game("Speakers", video_ms=150)
    game.wait_for(1)
    game.press(Command.RIGHT)
    hero = hero_figure(game.performance.timeline, game.performance.position)
    assert hero.spot == pytest.approx((1, 0))


@pytest.mark.parametrize("paused", [False, True])
def test_changing_the_offset_mid_level_neither_skips_nor_repeats_a_beat(paused):
    game, dice = Game("Speakers"), np.random.default_rng(3)
    for latency_ms in (700, 0, 250, -200, 1000, 995, 130):
        game.wait(dice.uniform(2, 3))
        before = game.conductor.position(game.now)
        if paused:
            game.pauses.open_menu()
            game.wait(0.02)
        game.jukebox.delays.set_audio(latency_ms)
        game.wait(0.02)
        game.pauses.go_on()
        game.wait(0.02)
        assert game.conductor.position(game.now) == pytest.approx(before, abs=0.05)
    assert_no_beat_skipped_or_repeated(game, 0.5)
    game.wait_for(beat := game.conductor.run.frame.beat + 2, late_seconds=0.13)
    timing = game.press()
    assert (timing.beat, timing.error_seconds) == (beat, pytest.approx(0, abs=1e-6))


def test_a_new_song_keeps_the_level_and_its_count_through_every_loop_point():
    game = Game("Speakers", moves="RR")
    game.wait(4.1)
    game.jukebox.request(Path("fast.ogg"))
    game.wait(0.2)
    assert game.jukebox.wait.path.name == "fast.ogg"
    game.wait(30)
    assert game.notice() == "Now playing fast, at 171 BPM"
    assert_no_beat_skipped_or_repeated(game, 60 / 171)
    assert game.beats[-1][1] - game.beats[-61][1] == pytest.approx(60 * 60 / 171, abs=0.021)
    assert game.conductor.run.frame.player.tile == (3, 0)


def test_a_bad_song_is_explained_and_the_level_goes_on():
    game = Game("Speakers")
    game.jukebox.request(Path("empty.ogg"))
    game.wait(3)
    assert (game.notice(), game.jukebox.refused) == (
        "empty.ogg: the file is empty",
        Path("empty.ogg"),
    )
    assert (game.jukebox.song.path.name, game.beats[-1][0]) == ("a.ogg", 3)


def test_a_floors_song_keeps_its_place_and_gives_way_to_the_players_own():
    game = Game("Speakers")
    jukebox = Jukebox({}, read=read, start=game.start)
    heard = []
    for name, players in (
        ("a", False),
        ("a", False),
        ("fast", False),
        ("vague", True),
        ("a", False),
    ):
        path = Path(f"{name}.ogg")
        jukebox.request(path) if players else jukebox.cue(path, game.now)
        loads = jukebox.wait is not None
        game.run(1, jukebox.update)
        heard.append((jukebox.song.path.stem, loads, bool(jukebox.own_song)))
    assert heard == [
        ("a", True, False),
        ("a", False, False),
        ("fast", True, False),
        ("vague", True, True),
        ("vague", False, True),
    ]


def test_a_bad_first_song_ends_the_game():
    jukebox = Jukebox({}, read=read)
    jukebox.request(Path("empty.ogg"))
    with pytest.raises(InputError, match="is empty"):
        jukebox.update(0)


def test_an_unsure_beat_points_at_the_song_screen():
    game = Game("Speakers")
    game.jukebox.request(Path("vague.ogg"))
    game.wait(1)
    assert "is a guess" in game.notice()
    assert '"Songs"' in game.notice()


def test_lost_sound_pauses_the_level_which_resumes_in_phase_after_a_count_in():
    game = Game("Speakers", moves=".")
    game.wait(4)
    game.devices.clear()
    game.wait(0.6)
    stopped = len(game.beats)
    game.wait(10.13)
    assert (game.conductor.paused, len(game.beats)) == (True, stopped)
    game.devices.append("Speakers")
    game.wait(0.1)
    assert game.conductor.count_in(game.now) == 3
    game.wait(3)
    assert_no_beat_skipped_or_repeated(game, 0.5)
    beat, ran_at = game.beats[-1]
    assert beat > stopped
    assert game.jukebox.metronome.beat_at(ran_at) % 1 < 0.041


def test_the_player_may_go_on_in_silence_but_is_asked_again_the_next_time():
    game = Game("Speakers")
    for _ in range(2):
        game.devices.clear()
        game.wait(3)
        assert game.conductor.paused
        game.jukebox.go_on_in_silence()
        game.wait(3)
        assert not game.conductor.paused
        game.devices.append("Speakers")
        game.wait(1)
    assert_no_beat_skipped_or_repeated(game, 0.5)


def test_a_game_that_starts_without_sound_does_not_wait_for_it():
    game = Game()
    game.wait(3)
    assert (game.beats[-1][0], game.jukebox.delays.offer) == (3, None)
    assert "silent clock" in game.notice()


@pytest.mark.parametrize(
    ("away_seconds", "moves", "paused"), [(1, None, True), (0.06, None, False), (1, "R", False)]
)
def test_losing_the_focus_pauses_a_player_but_not_a_pilot(away_seconds, moves, paused):
    game = Game("Speakers", moves=moves)
    game.pauses.lose_focus(game.now)
    game.wait(away_seconds)
    game.pauses.gain_focus()
    game.wait(1)
    assert game.conductor.paused == paused


def test_each_device_keeps_its_latency_and_its_offer_between_runs():
    game = Game("Speakers", "Headphones")
    assert game.jukebox.delays.offer
    game.jukebox.delays.decline()
    assert not game.jukebox.delays.offer
    game.jukebox.choose_device("Headphones", game.now)
    game.wait(1)
    assert game.jukebox.delays.offer
    game.jukebox.delays.set_audio(650)

    stored, other = Game("Speakers", "Headphones").jukebox, Game("Speakers").jukebox
    assert (stored.metronome.latency_seconds, stored.delays.offer) == (0.65, None)
    assert (other.metronome.latency_seconds, other.delays.offer) == (0, None)
    assert '"Headphones" cannot be opened' in other.notices.showing(0)[0]


def test_a_latency_for_the_run_is_neither_stored_nor_questioned():
    Game("Speakers").jukebox.delays.set_audio(90)
    delays = Game("Speakers", latency_ms=0).jukebox.delays
    delays.set_video(30)
    assert (delays.latency.audio_ms, delays.offer) == (0, None)
    assert Game("Speakers").jukebox.delays.latency.audio_ms == 90


@pytest.mark.parametrize("answer", ["declined", "taken"])
def test_a_run_of_late_presses_offers_calibration_again_once(answer):
    game = Game("Speakers", picture="#@.#a#")
    delays = game.jukebox.delays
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


def test_half_a_volume_is_ten_decibels_down_and_clicks_follow_the_master_alone():
    game = Game("Speakers")
    game.change(master_percent=50, music_percent=50, effects_percent=0)
    mix = game.mix()
    assert 20 * np.log10([mix.click_gain, mix.music_gain]) == pytest.approx([-10, -20], abs=0.1)
    assert mix.effects_gain == 0


def test_the_metronome_and_the_layer_follow_a_floor_to_another_device_but_not_off_it():
    game = Game("Speakers", "Headphones", picture="#@a#")
    game.change(metronome=True)
    game.wait(3)
    game.jukebox.choose_device("Headphones", game.now)
    game.wait(1)
    assert (game.mix().clicks, game.mix().alert) == (game.jukebox.song.grid, True)
    game.run(0.04, game.jukebox.update)
    assert (game.mix().clicks, game.mix().alert) == (None, False)


def test_the_layer_comes_with_the_first_alert_enemy_and_outlasts_the_last():
    game, alert, hunted = Game("Speakers", picture="#@...a#", moves="R" * 30), [], []
    for beat in range(1, 25):
        game.wait_for(beat + 0.2)
        alert.append(game.mix().alert)
        hunted.append(any(e.awareness == "alert" for e in game.conductor.run.frame.awake))
    first, last = np.flatnonzero(hunted)[[0, -1]]
    assert np.flatnonzero(alert).tolist() == list(range(first, last + LINGER_BEATS))


def test_a_bad_layer_is_mentioned_once_and_the_song_plays(capsys):
    game = Game("Speakers", "Headphones")
    game.bad_layers.add(Path("layered.alert.ogg"))
    game.jukebox.request(Path("layered.ogg"))
    game.wait(1)
    game.jukebox.choose_device("Headphones", game.now)
    game.wait(1)
    said = "layered.alert.ogg: the file is empty; the song plays without this layer\n"
    assert (capsys.readouterr().err, game.jukebox.song.path.stem) == (said, "layered")


def test_a_dropped_layer_puts_its_song_on(tmp_path):
    game = Game("Speakers")
    (tmp_path / "fast.ogg").touch()
    game.jukebox.request(tmp_path / "fast.alert.ogg")
    game.wait(1)
    assert game.jukebox.song == SONGS["fast.ogg"]


def test_a_press_outside_a_newly_narrowed_window_is_judged_once_but_does_nothing():
    game = Game("Speakers", picture="#@.#a#")
    game.wait_for(1, late_seconds=0.15)
    assert game.press()
    game.change(window_percent=20)
    for beat, late_seconds in [(2, -0.15), (2, -0.1), (3, 0.15), (4, 0.055), (4, 0.2)]:
        game.wait_for(beat, late_seconds)
        game.press()
    timings = [(t.beat, round(t.error_seconds, 3), t.missed) for t in game.conductor.timings]
    assert timings == [(1, 0.15, False), (2, -0.15, True), (3, 0.15, True), (4, 0.055, False)]
    assert game.conductor.run.commands == [Command.GUARD, None, None, Command.GUARD]


@pytest.mark.parametrize("paused", [False, True])
def test_tempo_assist_slows_the_game_and_neither_skips_nor_repeats_a_beat(paused):
    game = Game("Speakers", latency_ms=200)
    for percent in (50, 100, 55, 80):
        if paused:
            game.pauses.open_menu()
        game.change(tempo_percent=percent)
        game.pauses.go_on()
        game.wait(6.13)
        beat_seconds = game.beats[-1][1] - game.beats[-2][1]
        assert beat_seconds == pytest.approx(0.5 * 100 / percent, abs=0.021)
    assert_no_beat_skipped_or_repeated(game, 0.5)
    beat = game.conductor.run.frame.beat + 2
    game.wait_for(beat, late_seconds=0.8 * (0.2 + 0.03))
    timing = game.press()
    assert (timing.beat, timing.error_seconds) == (beat, pytest.approx(0.03, abs=1e-6))
    assert game.jukebox.song == SONGS["a.ogg"]


def test_songs_are_mended_and_delays_measured_at_true_speed():
    game, speeds = Game("Speakers"), []
    game.change(tempo_percent=60)
    for study in ({"music_volume": 0.7}, {}):
        game.jukebox.speaker.mix(**study)
        game.run(0.02, game.jukebox.update)
        speeds.append(game.jukebox.speaker.playback.speed)
    assert speeds == [1, 0.6]


def test_a_device_is_named_by_any_part_and_an_error_lists_the_names():
    known = ("USB Headset", "USB Headset (chat)", "HDMI")
    found = [device_named(name, known) for name in ("hd", "usb headset", "Default")]
    assert found == ["HDMI", "USB Headset", "default"]
    with pytest.raises(InputError, match=r'"x" is unknown; choose from "default", "USB.*"HDMI"'):
        device_named("x", known)
    with pytest.raises(InputError, match="fits more than one"):
        device_named("usb", known)

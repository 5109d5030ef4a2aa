"""The conductor runs on a fake clock at 120 BPM, where beat n is heard at n / 2 seconds."""

import pytest

from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.snapshot import snapshot
from rhythm_dungeon.game.attempt import Attempt
from rhythm_dungeon.game.bots import Script
from rhythm_dungeon.game.conductor import Conductor
from rhythm_dungeon.game.sessions import LevelSession
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.metronome import Metronome
from rhythm_dungeon.rhythm.playback import SilentPlayback
from rhythm_dungeon.ui.drawing.sprites import Pose
from rhythm_dungeon.ui.play.poses import enemy_figures, hero_figure
from rhythm_dungeon.ui.play.timeline import Timeline
from tests.helpers.room import Room

HALL = """
    ############
    #@.......a.#
    #.........b#
    ############
"""


def at(beat):
    """Returns when the level's beat is heard, after its count-in of three."""
    return (beat + 3) / 2


def conduct(picture=HALL, latency_seconds=0.0, **options):
    loaded = Room(picture, a="cultist", b="golem").loaded
    metronome = Metronome(BeatGrid.steady(120, 0, 8), SilentPlayback(0), latency_seconds)
    return Conductor(
        Attempt(loaded, god=True), metronome, latency_seconds, in_bars=False, **options
    )


def perform(moves, error_seconds):
    conductor = conduct()
    for beat, command in enumerate(Script(moves).commands, start=1):
        if command:
            assert conductor.press(command, at(beat) + error_seconds).beat == beat
    conductor.tick(at(len(moves) + 0.5))
    return conductor


def test_presses_200_ms_early_and_late_give_identical_worlds():
    early, exact, late = (perform("RRR.RRRDUL..RR", error) for error in (-0.2, 0, 0.2))
    assert (
        snapshot(early.attempt.world)
        == snapshot(exact.attempt.world)
        == snapshot(late.attempt.world)
    )
    assert early.attempt.frame.beat == 14
    assert exact.attempt.frame.player.score > 0
    assert (early.score, exact.score) == (late.attempt.frame.player.score, 2 * late.score)


def test_a_press_runs_the_beat_at_once_and_a_second_does_nothing():
    conductor = conduct()
    assert conductor.press(Command.RIGHT, at(0.6)).error_seconds == pytest.approx(-0.2)
    assert conductor.attempt.frame.player.tile == (2, 1)
    assert conductor.press(Command.DOWN, at(1.4)) is None
    assert conductor.attempt.commands == [Command.RIGHT]


def test_without_a_press_the_beat_runs_as_its_window_closes():
    conductor = conduct()
    conductor.tick(at(1.49))
    assert conductor.attempt.commands == []
    conductor.tick(at(1.5))
    assert conductor.attempt.commands == [None]


def test_a_press_outside_a_narrow_window_is_no_command():
    conductor = conduct(window_beats=0.2)
    assert conductor.press(Command.RIGHT, at(0.7)) is None
    assert conductor.press(Command.RIGHT, at(1.3)) is None
    assert conductor.press(Command.RIGHT, at(2.1))
    assert conductor.attempt.commands == [None, Command.RIGHT]


def test_latency_is_taken_off_a_press():
    timing = conduct(latency_seconds=0.65).press(Command.RIGHT, at(1) + 0.65)
    assert (timing.beat, timing.error_seconds) == (1, pytest.approx(0))


def test_a_stall_loses_no_beat():
    conductor = conduct()
    conductor.press(Command.RIGHT, at(6))
    assert conductor.attempt.commands == [None] * 5 + [Command.RIGHT]


def test_the_count_in_counts_down_and_a_press_ends_it():
    conductor = conduct()
    assert [conductor.count_in(at(beat + 0.1)) for beat in range(-3, 1)] == [3, 2, 1, 0]
    assert conductor.press(Command.RIGHT, at(-2)).beat == 1
    assert conductor.press(Command.RIGHT, at(-1)).beat == 2


def test_a_hundred_pauses_keep_the_phase_and_neither_skip_nor_repeat_a_beat():
    conductor, now = conduct(), at(0)
    for pause in range(100):
        now += 0.137
        before = conductor.position(now)
        conductor.pause(now)
        now += 0.311 * (pause % 7)
        conductor.tick(now)
        conductor.resume(now)
        assert conductor.position(now) == pytest.approx(before)
        now += 1.5  # The count-in.
        assert conductor.position(now) == pytest.approx(before)
        assert (conductor.metronome.beat_at(now) - before + 0.5) % 1 == pytest.approx(0.5)
    conductor.tick(now)
    assert (conductor.position(now), conductor.attempt.frame.beat) == (pytest.approx(27.4), 26)


def test_a_pause_gives_no_second_press_for_one_beat():
    conductor = conduct()
    conductor.press(Command.RIGHT, at(0.8))
    conductor.pause(at(0.9))
    assert conductor.press(Command.RIGHT, at(5)) is None
    conductor.resume(at(10))
    assert conductor.press(Command.RIGHT, at(10.1)) is None
    assert conductor.press(Command.RIGHT, at(11.1)).beat == 2


def test_a_pilot_plays_on_the_beat_and_stops_at_the_last():
    conductor = conduct(pilot=Script("RR"), last_beat=3)
    conductor.tick(at(1))
    assert conductor.attempt.frame.beat == 1
    conductor.tick(at(50))
    assert (conductor.finished, conductor.attempt.commands) == (True, [Command.RIGHT] * 2 + [None])


class Watched:
    """Returns what the window would draw."""

    def __init__(self, picture=HALL):
        self.conductor, self.timeline = conduct(picture), Timeline()

    def look(self, beat, press=None):
        if press:
            self.conductor.press(press, at(beat))
        self.conductor.tick(at(beat))
        for played in self.conductor.news():
            self.timeline.add(played)
        self.heard = self.timeline.heard(beat).frame
        self.hero = hero_figure(self.timeline, beat)
        return enemy_figures(self.timeline, beat, self.heard.awake)


@pytest.mark.parametrize("error_beats", [None, -0.4, 0.4], ids=["standing", "early", "late"])
def test_enemies_land_on_the_audible_beat_whatever_the_player_does(error_beats):
    watched = Watched()
    for beat in range(1, 6):
        if error_beats == -0.4:
            watched.look(beat - 0.4, Command.LEFT)
        in_the_air, landed = watched.look(beat - 0.05)[0], watched.look(beat)[0]
        assert in_the_air.lift_tiles > 0
        assert 9 - beat < in_the_air.spot[0] < 10 - beat
        assert (landed.spot, landed.lift_tiles) == ((9 - beat, 1), 0)
        if error_beats == 0.4:
            assert watched.look(beat + 0.4, Command.LEFT)[0].spot == landed.spot


def test_the_hero_answers_at_once_but_new_marks_wait_for_the_audible_beat():
    watched = Watched("#@..a#")
    watched.look(0.6, Command.RIGHT)
    watched.look(0.9)
    assert watched.hero.spot == (2, 0)
    assert [mark.tile for mark in watched.conductor.attempt.frame.marks] == [(2, 0)]
    assert watched.heard.marks == ()
    watched.look(1)
    assert [mark.tile for mark in watched.heard.marks] == [(2, 0)]


def test_an_enemy_swings_on_the_audible_beat_and_the_hit_shows_once_it_has_run():
    watched = Watched("#@a#")
    assert watched.look(1.99)[0].pose is Pose.WINDUP
    assert watched.look(2)[0].pose is Pose.STRIKE
    assert watched.hero.pose is Pose.IDLE
    watched.look(2.5)
    assert watched.hero.pose is Pose.HURT


def test_an_enemy_killed_early_is_gone_at_once_and_never_swings():
    watched = Watched("#@a#")
    watched.conductor.attempt.world.enemies[2].health = 1
    assert watched.look(0.75, Command.RIGHT) == []
    assert watched.timeline.swings(1) == []


@pytest.mark.parametrize("bar", [3, 4])
def test_a_single_level_keeps_beat_0_on_a_downbeat_whatever_is_done_to_it(bar):
    def music(bpm, started_at):
        return Metronome(BeatGrid.steady(bpm, 0, 12).in_bars(bar), SilentPlayback(started_at))

    def step_back(now):
        session.conductor.pause(now)
        session.step_back()
        session.conductor.resume(now)

    def pause(now):
        session.conductor.pause(now)
        session.conductor.resume(now)

    session = LevelSession(Room(HALL, a="cultist", b="golem").loaded, music(120, 0), god=True)
    changes = (
        session.start_attempt,
        pause,
        step_back,
        lambda now: session.reload(session.loaded, now),
        lambda now: session.follow(music(100 + now // 1, now - 0.7), now),
    )
    for turn, change in enumerate(changes * 3):
        change(now := 0.6 + turn * 6.3)
        session.conductor.tick(now + 6)
        downbeat = session.metronome.grid.beat_at(session.conductor.song_seconds(0))
        assert (session.conductor.attempt.frame.beat > 0, round(downbeat) % bar) == (True, 0)

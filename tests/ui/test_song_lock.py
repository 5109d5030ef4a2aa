"""A floor's beats, bars and sections are those that the mixer is playing, whatever happens."""

from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.content.songs import stated_grid
from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.game.replay_session import ReplaySession
from rhythm_dungeon.game.replays import first_divergence
from rhythm_dungeon.game.run import Run
from rhythm_dungeon.game.run_config import Mode, RunConfig
from rhythm_dungeon.game.sessions import RunOverrides, RunSession
from rhythm_dungeon.game.song_job import SongResult
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.mixer.messages import Mix, Resume
from rhythm_dungeon.rhythm.song import Song
from rhythm_dungeon.storage import run_files
from rhythm_dungeon.ui.context import AppContext
from rhythm_dungeon.ui.play.pause_controller import PauseReason, Pauses
from tests.helpers.fake_mixer import Machine
from tests.helpers.tmx import at, tmx

PAR_BARS = 16
OWN_GRIDS = {
    "waltz.ogg": BeatGrid.steady(150, 0.3, 8).in_bars(3),
    "pulse.ogg": BeatGrid.steady(140, 0, 8),  # Its audio ends in the middle of a bar.
}


def read(path):
    grid = OWN_GRIDS.get(path.name)
    grid = grid.with_sections([(1, "chorus"), (2, "break")]) if grid else stated_grid(path)
    return SimpleNamespace(
        path=path, share=0, result=lambda: SongResult(Song(path, grid)), close=lambda: None
    )


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    pack = tmp_path_factory.mktemp("pack")
    for name, text in {
        "data/a.yaml": "campaigns: {short: {stops: [one]}}",
        "maps/one.tmx": tmx(at(2, "exit", 3, 1), par_bars=PAR_BARS),
    }.items():
        (pack / name).parent.mkdir()
        (pack / name).write_text(text)
    return Library(Packs.including([pack]))


class Floor(Machine):
    """Plays a session as the window does, and compares each frame with what the mixer was told."""

    def __init__(self, session, loaded, own_song=None):
        super().__init__("Speakers")
        self.context = AppContext({}, read=read, start=self.start, latency_ms=0)
        self.music_player, self.session, self.pauses = self.context.music_player, session, Pauses()
        self.heard_beats = {}
        if own_song:
            self.music_player.request(Path(own_song))
        self.music_player.cue(loaded.music, self.now, loaded.arrangement)
        self.music_player.audio_output.playback.resume(self.now)
        self.run(1.3, self.music_player.update)
        session.begin_floor(self.context.metronome, self.now)
        self.conductor = session.conductor
        self.conductor.news()

    def wait(self, seconds):
        self.run(seconds, self._frame)

    def pause(self, seconds, reason=PauseReason.MENU):
        self.pauses.hold(True, reason)
        self.wait(seconds)
        self.pauses.hold(False, reason)

    def assert_locked_to_its_own_song(self, at_least):
        assert len(self.heard_beats) >= at_least
        assert list(self.heard_beats.values()) == list(self.heard_beats)

    def _frame(self, now):
        self.music_player.update(now)
        self.session.follow(self.context.metronome, now)
        self.pauses.apply(self.conductor, self.music_player.waiting_for_sound, now)
        for played in self.session.news(now):
            self._check(played.frame, played.ran_at - played.frame.beat)
        self.music_player.follow_floor(self.session, now)

    def _check(self, frame, late_beats):
        mixer = next(mixer for mixer in reversed(self.mixers) if mixer.sent)
        sent = {type(message): message for message in mixer.sent}
        grid, resume = sent[Mix].grid, sent[Resume]
        seconds = (self.now - mixer.started_at - resume.origin_seconds) * resume.speed
        heard = grid.beat_at(seconds) - late_beats
        beat = self.heard_beats[frame.beat] = round(heard)
        assert heard == pytest.approx(beat, abs=0.06)
        assert frame.bar_beat == grid.place_of(beat).bar_beat
        assert frame.section == grid.section_at(beat).kind


def playing(run, own_song=None):
    return Floor(RunSession(run, RunOverrides()), run.attempt.loaded, own_song)


@pytest.fixture
def run(library):
    return Run(library, RunConfig(campaign="short", god=True))


def saved(run, folder):
    run_files.write_run(folder / "a.json", run.recording())
    return run_files.read_run(folder / "a.json")


def test_the_song_ends_on_the_par_and_its_overtime_then_loops(run):
    floor = playing(run)
    floor.wait(58)
    floor.assert_locked_to_its_own_song(at_least=4 * PAR_BARS + 40)
    assert floor.music_player.song.grid.repeat_beat == run.attempt.frame.end_beat == 4 * PAR_BARS
    assert {frame.section for frame in run.attempt.frames} == {"break", "verse", "chorus"}


@pytest.mark.parametrize("reason", [PauseReason.MENU, PauseReason.CHOICE])
def test_pauses_move_the_music_and_never_the_world(run, reason):
    floor = playing(run)
    for turn in range(14):
        floor.wait(0.5 + 0.73 * (turn % 9))
        floor.pause(0.1 + 0.61 * turn, reason)
    floor.assert_locked_to_its_own_song(at_least=20)


def test_a_press_that_cuts_the_count_in_short_takes_the_music_along(run):
    floor = playing(run)
    floor.wait(5.2)
    floor.pause(1)
    floor.wait(0.02)
    assert floor.conductor.count_in(floor.now) > 2
    assert floor.conductor.press(Command.GUARD, floor.now)
    assert floor.conductor.count_in(floor.now) == 0
    floor.wait(3)
    floor.assert_locked_to_its_own_song(at_least=10)


def test_tempo_assist_slows_the_song_and_the_world_alike(run):
    floor = playing(run)
    for percent in (50, 85, 100, 60):
        floor.context.settings.change(lambda old, new=percent: old.changed(tempo_percent=new))
        floor.wait(9.13)
    floor.assert_locked_to_its_own_song(at_least=45)


def test_a_lost_device_comes_back_at_the_worlds_place(run):
    floor = playing(run)
    for away_seconds in (1.1, 7.3):
        floor.wait(6.02)
        floor.devices.clear()
        floor.wait(away_seconds)
        floor.devices.append("Speakers")
    floor.wait(6)
    floor.assert_locked_to_its_own_song(at_least=20)
    assert len(floor.mixers) == 2


def test_a_new_song_is_heard_from_its_start_and_its_form_is_recorded(run, library):
    floor = playing(run)
    for name in ("waltz.ogg", "pulse.ogg", "waltz.ogg"):
        floor.wait(4.06)
        floor.music_player.request(Path(name))
        floor.wait(0.4)
        beat = run.attempt.frame.beat
        floor.wait(20)
        assert floor.heard_beats[beat + 1] < 8
        floor.pause(0.5)
    forms = [frame.song for frame in run.attempt.frames]
    assert [form.beats_per_bar for form in dict.fromkeys(forms)] == [4, 3, 4, 3]
    assert first_divergence(run.recording(), library) is None


@pytest.mark.parametrize("from_the_start", [True, False])
def test_rhythms_keep_to_the_downbeats_of_a_song_that_ends_in_mid_bar(run, from_the_start):
    floor = playing(run, "pulse.ogg" if from_the_start else None)
    floor.wait(3.3)
    floor.music_player.request(Path("pulse.ogg"))
    floor.wait(25)
    assert len(run.attempt.frames) > 50
    assert all(frame.bar_beat == frame.beat % 4 for frame in run.attempt.frames)


@pytest.mark.parametrize(("own_song", "ticks"), [(None, False), ("waltz.ogg", True)])
def test_a_song_with_no_ending_drops_back_under_a_clock_after_the_par(run, own_song, ticks):
    floor, mixes = playing(run, own_song), {}
    while run.attempt.frame.beat < 4 * PAR_BARS + 4:
        floor.wait(0.5)
        floor.music_player.update(floor.now)
        sent = [each for each in floor.running[0].sent if isinstance(each, Mix)]
        mixes[run.attempt.frame.song_is_over] = sent[-1]
    assert (mixes[False].clicks, mixes[True].clicks is not None) == (None, ticks)
    assert (mixes[True].music_gain < mixes[False].music_gain / 2) == ticks


def test_the_floors_song_is_arranged_again_after_the_song_screen(run):
    floor = playing(run)
    floor.wait(9)
    floor.pauses.open_menu()
    floor.wait(0.1)
    floor.music_player.play(floor.music_player.song.arranged(None), floor.now)
    floor.wait(0.1)
    floor.pauses.resume()
    floor.wait(9)
    floor.assert_locked_to_its_own_song(at_least=24)


def test_continue_goes_back_to_its_place_in_the_song(run, tmp_path):
    playing(run).wait(12)
    resumed = Run.resumed(saved(run, tmp_path))
    floor = playing(resumed)
    floor.wait(9)
    floor.assert_locked_to_its_own_song(at_least=10)
    assert min(floor.heard_beats) == run.attempt.frame.beat + 1 > 16
    assert resumed.attempt.orders == {}


def test_a_run_that_is_continued_to_other_songs_verifies_without_any(run, library, tmp_path):
    for name in ("waltz.ogg", "pulse.ogg", None, "waltz.ogg"):
        playing(run, name).wait(8)
        run.music = name and Path(name)
        run = Run.resumed(saved(run, tmp_path))
    assert run.attempt.frames[0].song.beats_per_bar == 3
    assert len(run.attempt.orders) == 3
    assert first_divergence(saved(run, tmp_path), library) is None


def test_a_replay_is_locked_too(run):
    playing(run).wait(20)
    session = ReplaySession(run.recording())
    floor = Floor(session, session.loaded)
    floor.wait(6)
    floor.pause(1)
    floor.wait(20)
    floor.assert_locked_to_its_own_song(at_least=30)


def test_no_beat_play_keeps_the_floors_form_to_any_song(run, library):
    turns = Run(library, replace(run.config, mode=Mode.NO_BEAT))
    floor = playing(turns, "waltz.ogg")
    floor.music_player.request(Path("pulse.ogg"))
    floor.wait(2)
    floor.conductor.press(None, floor.now)
    assert turns.attempt.frame.song == run.attempt.frame.song


def test_the_mix_opens_with_each_step_of_the_groove_and_closes_when_it_is_lost(run):
    floor, heard = playing(run, "waltz.ogg"), {}

    def openness():
        return [each for each in floor.running[0].sent if isinstance(each, Mix)][-1].openness

    while run.attempt.frame.player.streak < 50:
        floor.conductor.press(Command.GUARD, floor.now)
        floor.wait(0.1)
        heard[run.attempt.frame.player.multiplier] = openness()
    assert heard == pytest.approx({1: 0, 2: 1 / 3, 3: 2 / 3, 4: 1})
    floor.wait(2)
    assert openness() == 0
    floor.run(0.04, floor.music_player.update)
    assert openness() == 1  # Menus play the song as it was recorded.

"""The window keeps runs, no-beat play and replays in time. These tests use a fake clock."""

from pathlib import Path

import pytest

from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.game.attempt import Attempt
from rhythm_dungeon.game.bots import Script
from rhythm_dungeon.game.conductor import Conductor
from rhythm_dungeon.game.replay_session import ReplaySession
from rhythm_dungeon.game.run import Run
from rhythm_dungeon.game.run_config import RunConfig
from rhythm_dungeon.game.sessions import LevelSession, RunOverrides, RunSession
from rhythm_dungeon.game.turn_based import TurnBasedConductor
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.metronome import Metronome
from rhythm_dungeon.rhythm.playback import SilentPlayback
from rhythm_dungeon.storage import run_files
from rhythm_dungeon.ui.play.item_labels import item_label, nearest_item, pick_up_note
from rhythm_dungeon.ui.play.pause_controller import PauseReason, Pauses
from rhythm_dungeon.ui.play.presenter import Presenter
from rhythm_dungeon.ui.title.saves import readable_saves
from tests.helpers.manual import run_command
from tests.helpers.room import Room, thing
from tests.helpers.tmx import at, tmx

HALL = "#@.......a.#"


def metronome(beats_per_bar=1):
    """The music's beat n is heard at n / 2 seconds."""
    return Metronome(BeatGrid.steady(120, 0, 12).in_bars(beats_per_bar), SilentPlayback(0))


def hall():
    return Attempt(Room(HALL, a="cultist").loaded, god=True)


@pytest.fixture
def run(write):
    """Two floors, each two steps long."""
    write("pack/data/a.yaml", "campaigns: {short: {stops: [one, two]}}")
    for name in ("one", "two"):
        write(f"pack/maps/{name}.tmx", tmx(at(2, "exit", 3, 1)))
    return Run(Library(Packs.including([Path("pack")])), RunConfig(campaign="short"))


@pytest.mark.parametrize(("stated", "bar"), [(1, 4), (3, 3), (4, 4)])
def test_beat_0_is_a_downbeat_whatever_the_pauses_and_early_presses(stated, bar):
    music, now = metronome(stated), 0.9
    conductor = Conductor(hall(), music, now, in_bars=True)
    for turn in range(60):
        now += 0.37
        if turn % 9 == 8:
            conductor.pause(now)
            conductor.resume(now := now + 0.31 * turn)
        elif timing := conductor.press(Command.GUARD, now):
            assert round(music.beat_at(now) - timing.error_beats) % bar == timing.beat % bar
    assert len(conductor.timings) > 10


def test_a_continued_run_counts_in_to_its_next_beat():
    played = hall()
    for _ in range(6):
        played.step(Command.GUARD)
    conductor = Conductor(played, metronome(), 0, in_bars=True)
    conductor.tick(1.5)
    assert (played.frame.beat, conductor.count_in(1.5)) == (6, 3)
    assert conductor.press(Command.GUARD, 3.5).beat == played.frame.player.streak == 7


def test_choosing_a_skill_holds_the_world_but_not_the_music_and_keeps_the_groove():
    conductor, pauses = Conductor(hall(), metronome(), 0, in_bars=True), Pauses()
    conductor.press(Command.GUARD, 2.5)
    pauses.hold(True, PauseReason.CHOICE)
    pauses.apply(conductor, False, 2.7)
    conductor.tick(20)
    assert (conductor.attempt.frame.beat, conductor.metronome.beat_at(20)) == (1, pytest.approx(40))
    conductor.step_by_hand(Command.SKILL_1)
    pauses.hold(False, PauseReason.CHOICE)
    pauses.apply(conductor, False, 20)
    assert conductor.count_in(20) >= 3
    assert conductor.press(Command.GUARD, 23.5).beat == conductor.attempt.frame.player.streak == 3


def test_without_a_beat_the_world_waits_and_every_press_counts_unjudged():
    conductor = TurnBasedConductor(hall(), metronome(), 0)
    conductor.tick(100)
    for now, command in ((100, Command.RIGHT), (100.01, Command.RIGHT), (100.02, None)):
        conductor.press(command, now)
    assert not conductor.ready(100.03)
    conductor.tick(200)
    assert conductor.attempt.commands == [Command.RIGHT, Command.RIGHT, None]
    assert (conductor.timings, conductor.position(200)) == ([], pytest.approx(3.4, abs=0.01))


def test_without_a_beat_effects_play_out_while_the_world_waits():
    session = LevelSession(hall().loaded, metronome(), no_beat=True)
    session.start_attempt(0)
    presenter = Presenter(session, 0)
    session.conductor.press(Command.RIGHT, 1)
    for now in (1, 5):
        presenter.catch_up(now)
    happenings = presenter.timeline.events_begun(presenter.position)
    assert min(presenter.position - each.position for each in happenings) > 10


def test_each_attempt_at_a_level_is_handed_over_with_its_frames():
    left = []
    session = LevelSession(hall().loaded, metronome(), no_beat=True, on_attempt=left.append)
    for presses in (2, 1):
        session.start_attempt(0)
        for _ in range(presses):
            session.conductor.press(Command.RIGHT, 0)
    session.leave()
    assert [len(conductor.attempt.frames) for conductor in left] == [3, 2]


def test_a_ware_without_a_description_lists_what_it_does(write):
    write("pack/data/a.yaml", "items: {coat: {slot: armour, boons: {thorns: 1}, price: 9}}")
    rules = Library(Packs.including([Path("pack")])).own_rules
    assert item_label("coat", rules).description == "Thorns 1, slot armour"


def test_moves_and_beats_count_across_floors(run):
    seen = []
    overrides = RunOverrides(
        lambda now: Script("RRD", now.beats_gone),
        beats=3,
        on_frame=lambda now, frame: seen.append((now.floor, frame.beat, frame.player.tile)),
    )
    session = RunSession(run, overrides)
    session.begin_floor(metronome(), 0)
    session.news(10)
    assert (run.at_stairs, session.spent) == (True, False)
    run.descend()
    session.begin_floor(metronome(), 10)
    session.news(60)
    assert (seen[2:], session.spent) == ([(1, 2, (3, 1)), (2, 0, (1, 1)), (2, 1, (1, 2))], True)


def test_a_runs_presses_count_once_towards_its_bonus(run):
    session = RunSession(run, RunOverrides())
    session.begin_floor(metronome(), 0)
    for now in (2.5, 3.2):
        session.conductor.press(Command.RIGHT, now)
        session.news(now)
    assert (run.totals.presses, run.totals.on_beat_percent) == (2, 50)


def test_a_replay_shows_its_stored_frames_without_the_rules_or_its_pack(run, monkeypatch):
    played = list(run.play_out(lambda _, gone: Script("RRDR", gone), 4))
    run_files.write_run(Path("a.json"), run.recording())
    Path("pack").rename("gone")
    monkeypatch.delattr(Attempt, "step")
    session, shown = ReplaySession(run_files.read_run(Path("a.json"))), []
    for floor_record in (0, 1):
        session.go_to_floor(floor_record)
        session.begin_floor(metronome(), 0)
        shown += [each.frame for each in session.news(60)]
    assert [(f.beat, f.player) for f in shown] == [(f.beat, f.player) for f in played]


def test_the_title_offers_the_last_good_save_and_sets_a_damaged_one_aside(run):
    run_files.write_run(run_files.saves_folder() / "a.json", run.recording())
    (run_files.saves_folder() / "b.json").write_text("{")
    told = []
    assert [save.where for save in readable_saves(told.append)] == ["Floor 1: One"]
    assert "set aside as b.json.damaged-1" in told[0]


def test_loose_gold_has_no_card():
    played = Attempt(Room("#@c#", c=thing("item", kind="coins")).loaded)
    assert nearest_item(played.frame, played.loaded.rules) is None


def test_the_card_is_for_the_ware_that_would_be_bought():
    wares = {"a": thing("shop", item="apple", price=0), "b": thing("shop", item="club", price=0)}
    played = Attempt(Room("#a@b#", **wares).loaded)
    frame, rules = played.frame, played.loaded.rules
    shown = nearest_item(frame, rules).item
    said = {name: pick_up_note(name, frame.player, rules) for name in ("apple", "club")}
    assert said == {"apple": "You are not hurt", "club": f"Replaces your {frame.player.weapon}"}
    assert (played.step(Command.PICK_UP).player.weapon == "club") == (shown == "club")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("play --continue", "holds no saved run"),
        ("play --continue --seed 3", "goes on as the run began"),
        ("play --daily --no-beat", "leave out --no-beat"),
        ("play first_steps --floor 2", "is for a whole run"),
        ("play --overlay", "is for a single level"),
        ("--pack . simulate", "goes after the command"),
    ],
)
def test_options_that_do_not_fit_are_refused_before_the_window(typed, cause):
    result = run_command(*typed.split())
    assert result.code == 2
    assert cause in result.err

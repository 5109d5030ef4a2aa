"""The debug view shows what enemies think, and costs a run its score only by a clear choice."""

from pathlib import Path

import pytest
from arcade import key

from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.snapshot import snapshot
from rhythm_dungeon.game.run import Run
from rhythm_dungeon.game.run_config import Mode, RunConfig
from rhythm_dungeon.game.sessions import RunOverrides, RunSession
from rhythm_dungeon.picture.level_art import LevelArt
from rhythm_dungeon.storage import run_files
from rhythm_dungeon.storage.autosave import Autosave
from rhythm_dungeon.storage.progress import stored_progress
from rhythm_dungeon.ui.drawing.sprites import Art
from rhythm_dungeon.ui.play.panels.pause import Exits
from rhythm_dungeon.ui.play.run_view import RunView
from rhythm_dungeon.ui.workbench.cards import card_lines, shown_search
from tests.helpers.room import Room, enemy
from tests.helpers.tmx import at, tmx
from tests.ui.test_input_screens import FakeApp


def card(room):
    body = room["a"]
    return [text for text, _, _ in card_lines(body, room.frame.minds[body.id], room.frame)]


def test_a_card_shows_kind_difficulty_phase_team_and_statuses():
    boss = enemy("boss", team="rebels", statuses="slow")
    lines = card(Room("@....a.\n.......", explain=True, difficulty="hard", a=boss))
    assert (lines[0], lines[2:5]) == ("boss, hard", ["phase 1", "team rebels", "slow"])


def test_a_card_shows_an_enemys_own_difficulty():
    assert card(Room("@..a", explain=True, a=enemy(difficulty="elite")))[0] == "cultist, elite"


def test_a_card_shows_the_points_left_in_a_guard():
    guard = enemy("heavy", actions__guard__when="is_alert", actions__guard__weight=9)
    room = Room("@a", explain=True, a=guard)
    room.wait_until(lambda: room["a"].stance == "guarding")
    assert "guarding, 3 left" in card(room)
    room.play("R")
    assert "guarding, 2 left" in card(room)


def test_the_scored_positions_are_recorded_with_their_points_and_sight():
    hiding = enemy("archer", actions__take_cover__when="is_alert", actions__take_cover__weight=9)
    picture = "@..a...\n....#..\n......."
    room, plain = Room(picture, explain=True, a=hiding), Room(picture, a=hiding)
    search = shown_search(room.frame.minds[room["a"].id], 0)
    assert (search.action, search.places[0].points, search.places[0].suits_sight) == (
        "take_cover",
        -1,
        False,
    )
    assert search.chosen == next(place.tile for place in search.places if place.suits_sight)
    for each in (room, plain):
        each.wait(10)
    assert room["a"].tile == search.chosen
    assert snapshot(room.attempt.world) == snapshot(plain.attempt.world)


@pytest.fixture
def run(write):
    write("pack/data/a.yaml", "campaigns: {short: {stops: [one]}}")
    write("pack/maps/one.tmx", tmx(at(2, "exit", 1, 3) + at(3, "dummy", 3, 1)))
    return Run(Library(Packs.including([Path("pack")])), RunConfig(Mode.NO_BEAT, campaign="short"))


def play(window, run, save=None):
    app, autosave, loaded = (
        FakeApp(window, None),
        Autosave(run, pytest.fail, save),
        run.attempt.loaded,
    )
    view, art = RunView(app.context), (LevelArt.of(loaded), Art(loaded.packs.sprites()))
    view.begin(RunSession(run, RunOverrides()), autosave, art, Exits(pytest.fail), pytest.fail)
    app.show(view)
    return app, autosave


def finish(run, autosave):
    for command in (Command.LEFT, Command.DOWN, Command.DOWN):
        if not run.outcome:
            run.attempt.step(command)
    assert run.outcome == "won"
    autosave.close()
    return stored_progress(pytest.fail).value.scores


def test_slips_of_the_finger_leave_a_run_its_score(window, run):
    app, autosave = play(window, run)
    app.type(key.F1, key.F1, key.F2, key.DOWN, key.ENTER)
    assert "would cost this run its score" in app.context.notices.showing(app.context.clock())[0]
    app.type(key.ESCAPE, key.F1, key.F1, key.ENTER, key.F2, key.DOWN, key.ESCAPE, key.ESCAPE)
    app.wait(0.1)
    assert (run.attempt.explaining, len(finish(run, autosave))) == (False, 1)


def test_a_run_that_was_inspected_never_scores_even_after_continue(window, run):
    app, autosave = play(window, run)
    app.type(key.RIGHT, key.ESCAPE, key.F1, key.DOWN, key.ENTER)
    assert run_files.read_run_file(autosave.save).recording.config.inspected
    app.wait(0.1)
    window.current_view.on_draw()
    app.type(key.N, key.COMMA, key.TAB, key.EQUAL, key.PERIOD)
    assert (list(run.attempt.frame.minds), run.attempt.frame.beat) == ([3], 2)
    assert run.attempt.tunings == []
    autosave.close()
    resumed = run_files.resume(autosave.save, pytest.fail)
    assert finish(resumed, Autosave(resumed, pytest.fail, autosave.save)) == ()


def test_opening_it_in_a_continued_run_goes_back_no_further_than_the_save(run):
    run.attempt.step(Command.RIGHT)
    run.attempt.world.hero.gold = 77  # No replay of its moves would give this.
    resumed = Run.resumed(run.recording())
    resumed.attempt.step(None)
    assert resumed.attempt.explain().player.gold == 77

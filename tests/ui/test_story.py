"""The world waits while a story is read, and only a key that means it turns a page."""

from pathlib import Path

import pytest
from arcade import key

from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.game.replay_session import ReplaySession
from rhythm_dungeon.game.run import Run
from rhythm_dungeon.game.run_config import RunConfig
from rhythm_dungeon.picture.level_art import LevelArt
from rhythm_dungeon.storage import run_files
from rhythm_dungeon.ui.drawing.sprites import Art
from rhythm_dungeon.ui.play.panels.pause import Exits
from rhythm_dungeon.ui.play.run_view import ReplayView
from tests.helpers.tmx import at, tmx
from tests.ui.test_debug_view import play
from tests.ui.test_input_screens import FakeApp


@pytest.fixture
def run(write):
    """A run whose hero has just pressed toward a speaker with two pages."""
    write("pack/data/a.yaml", "campaigns: {short: {stops: [one]}}")
    speaker = at(3, "speaker", 2, 1, text="One.&#10;&#10;Two.")
    write("pack/maps/one.tmx", tmx(at(2, "exit", 1, 3), speaker))
    run = Run(Library(Packs.including([Path("pack")])), RunConfig(campaign="short"))
    run.attempt.step(Command.RIGHT)
    return run


def look(app, seconds=0.8):
    app.wait(0.04)
    app.window.current_view.on_draw()
    app.wait(seconds)


def test_reading_costs_no_beat_and_mashing_skips_nothing_even_after_a_save(window, run):
    run_files.write_run(save := run_files.saves_folder() / "a.json", run.recording())
    run = run_files.resume(save, pytest.fail)
    app, _ = play(window, run, save)
    view = window.current_view
    look(app, 0.3)
    app.type(key.Z, key.Z)
    for _ in range(3):
        app.type(key.RIGHT, key.DOWN, key.LEFT, key.UP, key.SPACE)
        look(app, 2)
    app.type(key.ENTER, key.ENTER)
    look(app)
    assert view.menu_in_view() is not None
    assert run.attempt.frame.beat == 1
    app.click(5, 5)
    app.wait(0.04)
    conductor = view._session.conductor
    assert view.menu_in_view() is None
    assert conductor.count_in(app.now) >= 2
    while conductor.position(app.now) < 1.9:
        app.wait(0.02)
    app.type(key.DOWN)
    assert (run.attempt.frame.beat, run.attempt.frame.player.streak) == (2, 2)


def test_a_replay_turns_the_pages_by_itself_and_goes_on(window, run):
    run.attempt.step(Command.DOWN)
    app, session = FakeApp(window, None), ReplaySession(run.recording())
    view, art = ReplayView(app.context), Art(session.loaded.packs.sprites())
    view.begin(session, (LevelArt.of(session.loaded), art), Exits(pytest.fail), pytest.fail)
    app.show(view)
    while view.menu_in_view() is None:
        app.wait(0.2)
    for _ in ("One.", "Two."):
        assert session.conductor.attempt.frame.beat == 1
        look(app, 10)
    assert session.conductor.attempt.frame.beat == 2

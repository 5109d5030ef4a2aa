"""A death plays again before its results. These tests use the real screen and a fake clock."""

import pytest
from arcade import key

from rhythm_dungeon.content.loading import LevelRequest
from rhythm_dungeon.editor.live_editor import LiveEditor
from rhythm_dungeon.engine.snapshot import snapshot
from rhythm_dungeon.ui.input.prompts import expand_prompt
from tests.helpers.tmx import at, tmx
from tests.ui.test_input_screens import FakeApp


@pytest.fixture(scope="module")
def live_editor(tmp_path_factory):
    path = tmp_path_factory.mktemp("level") / "a.tmx"
    path.write_text(tmx(at(2, "exit", 1, 3), at(3, "cultist", 2, 1)))
    return LiveEditor(LevelRequest(str(path), changes=("hero.health=1",)))


@pytest.fixture
def app(window, live_editor):
    return FakeApp(window, live_editor)


def die(app, no_beat):
    conductor = app.play(no_beat)
    for _ in range(40):
        if app.view._recap and app.view._recap.presenter:
            return conductor
        if no_beat:
            app.type(key.E)
        app.wait(0.3)
    raise AssertionError("no recap began")


def results(app):
    menu = app.view.menu_in_view()
    return menu and [item.label for item in menu._items()][:2]


@pytest.mark.parametrize("no_beat", [False, True])
def test_a_death_plays_again_slowly_and_then_gives_way_to_unchanged_results(app, no_beat):
    conductor = die(app, no_beat)
    recap, world = app.view._recap, snapshot(conductor.attempt.world)
    began_at = recap.presenter.position
    app.wait(0.5)
    assert 0 < recap.presenter.position - began_at < 0.75
    app.wait(1)
    app.view.on_draw()
    assert "would have stepped clear" in expand_prompt(recap.words, app.view.bindings)
    assert results(app) is None
    app.wait(7)
    assert results(app) == ["Play again", "See how you died"]
    assert snapshot(conductor.attempt.world) == world
    assert app.view._session.tally.wounds == {"cultist": 1}


def test_tapping_fingers_do_not_skip_it_but_a_deliberate_press_does(app):
    die(app, no_beat=True)
    for _ in range(4):
        app.pad.tap("a", "dpleft")
        app.type(key.SPACE, key.Z)
        app.wait(0.5)
    assert results(app) is None
    app.wait(1.5)
    app.pad.tap("a")
    app.wait(0.1)
    assert results(app)


def test_the_results_show_it_again_and_a_new_attempt_ends_it(app):
    die(app, no_beat=True)
    app.type(key.ENTER)
    app.wait(1)
    app.type(key.DOWN, key.ENTER)
    app.wait(0.1)
    assert (results(app), app.view._recap.over) == (None, False)
    app.type(key.R)
    app.wait(0.1)
    assert (app.view._recap, app.view._session.conductor.attempt.frame.beat) == (None, 0)

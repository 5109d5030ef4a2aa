"""The hero with no buttons gets through every panel of a run on the four directions."""

from pathlib import Path

import pytest
from arcade import key

from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.game.run import Run
from rhythm_dungeon.game.run_config import Mode, RunConfig
from rhythm_dungeon.game.sessions import RunOverrides, RunSession
from rhythm_dungeon.picture.level_art import LevelArt
from rhythm_dungeon.storage.autosave import Autosave
from rhythm_dungeon.ui.drawing.sprites import Art
from rhythm_dungeon.ui.play.panels.pause import Exits
from rhythm_dungeon.ui.play.run_view import RunView
from tests.helpers.tmx import at, tmx
from tests.ui.test_input_screens import FakeApp

STORY = "campaigns: {short: {stops: [one], opening: [Once.], ending: [The end.]}}"


class Mat:
    """Plays a campaign of one floor as the herbalist, and counts the requests to start again."""

    def __init__(self, window, write, objects, data=STORY, **properties):
        write("pack/data/a.yaml", data)
        write("pack/maps/one.tmx", tmx(*objects, **properties))
        config = RunConfig(Mode.NO_BEAT, campaign="short", hero="herbalist")
        self.run = Run(Library(Packs.including([Path("pack")])), config)
        self.app, self.restarts, loaded = FakeApp(window, None), [], self.run.attempt.loaded
        self.view = RunView(self.app.context)
        self.view.begin(
            RunSession(self.run, RunOverrides()),
            Autosave(self.run, pytest.fail, None),
            (LevelArt.of(loaded), Art(loaded.packs.sprites())),
            Exits(pytest.fail, pytest.fail, lambda: self.restarts.append(True)),
            pytest.fail,
        )
        self.app.show(self.view)

    def step_on(self, *symbols):
        for symbol in symbols:
            self.app.wait(0.04)
            if self.panel == "StoryPanel":  # A page cannot be turned until it has been seen.
                self.view.on_draw()
            self.app.wait(0.8)
            self.app.type(symbol)
        self.app.wait(0.8)

    @property
    def panel(self):
        panel = self.view._pause_controller.panel(self.app.now)
        return panel and type(panel).__name__


def test_she_reads_takes_a_skill_wins_and_starts_again(window, write):
    slime = at(4, "slime", 1, 2, health=1, experience=20, movement="static")
    objects = at(2, "exit", 1, 3), at(3, "speaker", 2, 1, text="Hello."), slime
    mat = Mat(window, write, objects, grows=True)
    mat.step_on(key.RIGHT)
    assert (mat.panel, mat.run.attempt.frame.beat) == (None, 0)
    mat.step_on(key.DOWN)
    assert mat.panel == "SkillChoicePanel"
    second = mat.run.attempt.frame.player.offer[1]
    mat.step_on(key.RIGHT, key.UP)
    assert mat.run.attempt.frame.player.skills == (second,)
    mat.step_on(key.RIGHT)
    assert mat.panel == "StoryPanel"
    mat.step_on(key.RIGHT, key.DOWN, key.DOWN)
    mat.app.wait(2)
    assert (mat.run.outcome, mat.panel) == ("won", "StoryPanel")
    mat.step_on(key.RIGHT)
    assert (mat.panel, mat.restarts) == ("RunSummaryPanel", [])
    mat.step_on(key.RIGHT)
    assert mat.restarts == [True]


def test_she_skips_a_recap_only_after_a_silence_and_starts_again(window, write):
    data = "campaigns: {short: {stops: [one]}}\nheroes: {herbalist: {boons: {health: -5}}}"
    mat = Mat(window, write, (at(2, "exit", 1, 3), at(3, "sporecap", 2, 1, health=99)), data)
    for _ in range(40):
        if not mat.view._recap:
            mat.step_on(key.RIGHT)
    mat.step_on(key.RIGHT, key.RIGHT)
    assert (mat.run.outcome, mat.panel) == ("dead", None)
    mat.app.wait(0.8)
    mat.step_on(key.RIGHT)
    assert (mat.panel, mat.restarts) == ("RunSummaryPanel", [])
    mat.step_on(key.RIGHT)
    assert mat.restarts == [True]

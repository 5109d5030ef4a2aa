"""Play adds to progress.json, and a save remembers more than its run."""

from pathlib import Path

import pytest

from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.game.run import Run
from rhythm_dungeon.game.run_config import Mode, RunConfig
from rhythm_dungeon.storage import run_files
from rhythm_dungeon.storage.autosave import Autosave
from rhythm_dungeon.storage.progress import stored_progress
from tests.helpers.tmx import at, tmx

ROWS = ["#" * 24, "#" + "." * 22 + "#", "#" * 24]


@pytest.fixture
def begin(write):
    """On each of two floors a straw slime bars the stairs, and a golem is too far off to see."""
    write(
        "pack/data/a.yaml",
        "campaigns: {short: {stops: [one, one]}}\nenemies: {slime: {detection_radius: 0}}",
    )
    things = at(2, "slime", 2, 1), at(3, "exit", 3, 1), at(4, "golem", 22, 1)
    write("pack/maps/one.tmx", tmx(*things, rows=ROWS))
    library = Library(Packs.including([Path("pack")]))
    return lambda **config: Autosave(
        Run(library, RunConfig(campaign="short", **config)), pytest.fail
    )


def walk(autosave, steps):
    for _ in range(steps):
        autosave.run.attempt.step(Command.RIGHT)


def continued():
    (save,) = run_files.saved_runs()
    return Autosave(run_files.resume(save, pytest.fail), pytest.fail, save)


def progress():
    return stored_progress(pytest.fail).value


def unlocks():
    return progress().unlocks(("pack",))


def bestiary():
    return {kind: (met.seen, met.beaten) for kind, met in unlocks().bestiary.items()}


def test_an_enemy_counts_once_however_often_its_run_is_saved_and_continued(begin):
    autosave = begin()
    autosave.save_now()
    assert bestiary() == {"slime": (1, 0)}
    walk(autosave, 1)
    autosave.save_now()
    autosave.save_now()
    walk(autosave := continued(), 2)
    assert (bestiary(), unlocks().taught) == ({"slime": (1, 1)}, False)
    autosave.run.descend()
    autosave.save_now()
    assert (bestiary(), unlocks().taught) == ({"slime": (2, 1)}, True)


def test_a_bots_run_teaches_the_player_nothing(begin):
    walk(autosave := begin(bot="careful"), 3)
    autosave.save_now()
    assert (autosave.run.at_stairs, bestiary(), unlocks().taught) == (True, {}, False)


@pytest.mark.parametrize(("mode", "percent"), [(Mode.NORMAL, 70), (Mode.NO_BEAT, 100)])
def test_the_slowest_tempo_outlasts_continue_and_goes_with_the_score(begin, mode, percent):
    autosave = begin(mode=mode)
    autosave.note_tempo(70)
    autosave.save_now()
    walk(autosave := continued(), 3)
    autosave.note_tempo(100)
    autosave.run.descend()
    walk(autosave, 3)
    autosave.save_now()
    assert [score.tempo_percent for score in progress().scores] == [percent]


def test_an_abandoned_run_is_a_replay_and_no_score(begin):
    begin().save_now()
    (save,) = run_files.saved_runs()
    run_files.abandon(save, pytest.fail)
    assert (run_files.saved_runs(), run_files.latest_replay().name, progress().scores) == (
        [],
        save.name,
        (),
    )
    told = []
    run_files.abandon(save, told.append)
    assert "cannot be abandoned" in told[0]

"""These tests cover saving runs: long floors, autosaves, endings, two copies of the game, packs."""

import os
import shutil
import subprocess
import sys
import zlib
from base64 import b64encode
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from threading import Event, Timer, current_thread, main_thread

import pytest

from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game import frame_codec
from rhythm_dungeon.game.replay_session import ReplaySession
from rhythm_dungeon.game.run import Run
from rhythm_dungeon.game.run_config import Mode, RunConfig
from rhythm_dungeon.storage import run_files
from rhythm_dungeon.storage.autosave import AUTOSAVE_BEATS, AUTOSAVE_SECONDS, Autosave
from rhythm_dungeon.storage.backlog import BACKLOG
from rhythm_dungeon.storage.progress import stored_progress
from rhythm_dungeon.storage.run_index import claim_fresh_name, release_claim
from rhythm_dungeon.ui.title.records import score_items
from tests.helpers.manual import run_command
from tests.helpers.room import library
from tests.helpers.tmx import at, tmx

ROWS = ["#" * 24, "#" + "." * 22 + "#", "#" * 24, *["#" + "." * 22 + "#"] * 3, "#" * 24]
DATA = "campaigns: {short: {stops: [one, one]}}\nenemies: {slime: {detection_radius: 0}}"


@pytest.fixture
def begin(write):
    """Each of two floors is won by four steps right, past a slime and a prisoner."""
    write("pack/data/a.yaml", DATA)
    things = at(2, "slime", 2, 1), at(3, "door", 3, 1, prisoner="smith"), at(4, "exit", 4, 1)
    crowd = (at(10 + x, "cultist", x, 4, idle="roam") for x in range(2, 20, 2))
    write("pack/maps/one.tmx", tmx(*things, *crowd, rows=ROWS))

    def begin(pack="pack", report_error=pytest.fail):
        run = Run(Library(Packs.including([Path(pack)])), RunConfig(campaign="short"))
        (autosave := Autosave(run, report_error)).save_now()
        return autosave

    return begin


def wait(autosave, beats):
    for _ in range(beats):
        autosave.run.attempt.step(None)


def win_floor(autosave):
    while autosave.run.attempt.frame.outcome is None:
        autosave.run.attempt.step(Command.RIGHT)


def win(autosave):
    win_floor(autosave)
    autosave.run.descend()
    win_floor(autosave)
    return autosave


def continued(*more_packs):
    (save,) = run_files.saved_runs()
    return Autosave(run_files.resume(save, pytest.fail, more_packs), pytest.fail, save)


def saved_beat(autosave):
    assert BACKLOG.flush()
    return len(run_files.read_run(autosave.save).floor_records[-1].moves)


def progress():
    return stored_progress(pytest.fail).value


@contextmanager
def other_copy(code, *arguments):
    """Starts another copy of the game, which runs the code and then waits to be killed."""
    line = [sys.executable, "-c", f"import sys\n{code}\nsys.stdout.flush(); input()", *arguments]
    with subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as copy:
        try:
            yield copy.stdout.readline().strip()
        finally:
            copy.kill()


@pytest.mark.parametrize(
    "limit",
    [("attempt._MAX_BODIES_RECORDED", 300), ("frame_codec.MAX_UNPACKED_BYTES", 200_000)],
    ids=["memory", "file"],
)
def test_a_floor_that_outgrows_its_frame_limit_still_saves_continues_and_adds_up(
    begin, monkeypatch, limit
):
    unbroken = begin()
    wait(unbroken, 300)
    expected = win(unbroken).run.totals
    unbroken.save_now()
    monkeypatch.setattr(f"rhythm_dungeon.game.{limit[0]}", limit[1])
    autosave = begin()
    for _ in range(2):
        wait(autosave, 150)
        assert autosave.save_now()
        before, autosave = autosave.run.attempt.frame, continued()
        assert replace(autosave.run.attempt.frame, events=before.events) == before
        assert autosave.run.beats_gone == 0
    assert win(autosave).save_now()
    replay = run_files.read_run(autosave.replay)
    assert (replay.totals, replay.floor_records[0].moves[:301]) == (expected, "." * 300 + "R")
    assert 20 < len(list(replay.floor_records[0].frames())) < 150
    ReplaySession(replay)
    assert run_command("replay", autosave.replay, "--verify").code == 0


def test_all_that_is_packed_can_be_unpacked_and_a_bomb_cannot(monkeypatch):
    monkeypatch.setattr(frame_codec, "MAX_UNPACKED_BYTES", 1000)
    assert frame_codec.decompress(frame_codec.compress("é" * 500)) == "é" * 500
    with pytest.raises(InputError, match="limit"):
        frame_codec.compress("é" * 501)
    with pytest.raises(ValueError, match="limit"):
        frame_codec.decompress(b64encode(zlib.compress(bytes(100_000))).decode())


def test_a_save_that_is_too_large_sheds_early_frames_or_leaves_the_last_one(begin, monkeypatch):
    told = []
    wait(autosave := begin(report_error=told.append), 200)
    win_floor(autosave)
    autosave.run.descend()
    autosave.save_now()
    monkeypatch.setattr(run_files, "MAX_RUN_MEGABYTES", (autosave.save.stat().st_size - 1) / 2**20)
    wait(autosave, 1)
    assert autosave.save_now()
    assert [
        len(list(floor_record.frames()))
        for floor_record in run_files.read_run(autosave.save).floor_records
    ] == [1, 2]
    good = autosave.save.read_bytes()
    monkeypatch.setattr(run_files, "MAX_RUN_MEGABYTES", 0.001)
    assert (autosave.save_now(), autosave.save.read_bytes(), "limit" in told[0]) == (
        False,
        good,
        True,
    )


def test_it_saves_every_few_bars_off_the_frame_thread_and_encodes_each_frame_once(
    begin, monkeypatch
):
    autosave, written, on_main, encoded = begin(), Event(), [], []
    real_write, real_changes = run_files.write_run, frame_codec._changes

    def write_run(*arguments):
        real_write(*arguments)
        on_main.append(current_thread() is main_thread())
        written.set()

    monkeypatch.setattr(run_files, "write_run", write_run)
    monkeypatch.setattr(
        frame_codec, "_changes", lambda a, b: encoded.append(b.beat) or real_changes(a, b)
    )
    for beat in range(1, 2 * AUTOSAVE_BEATS + 4):
        wait(autosave, 1)
        for _frame in range(2):
            autosave.update(beat / 2)
        if beat % AUTOSAVE_BEATS == 0:
            assert written.wait(30)
            written.clear()
    assert (saved_beat(autosave), on_main) == (2 * AUTOSAVE_BEATS, [False, False])
    assert encoded == list(range(1, beat + 1))
    autosave.update(beat / 2 + AUTOSAVE_SECONDS)
    assert saved_beat(autosave) == beat
    assert (
        list(run_files.read_run(autosave.save).floor_records[0].frames())
        == autosave.run.attempt.frames
    )


@pytest.mark.parametrize("under_way", [True, False])
def test_a_late_background_save_does_not_bring_an_ended_run_back(begin, monkeypatch, under_way):
    autosave, begun, go_on, real = begin(), Event(), Event(), run_files.write_run

    def slow_write(*arguments):
        begun.set()
        go_on.wait(30)
        real(*arguments)

    wait(autosave, 1)
    if under_way:
        monkeypatch.setattr(run_files, "write_run", slow_write)
        autosave.save_soon()
        assert begun.wait(30)
        win(autosave)
        Timer(0.1, go_on.set).start()
        autosave.save_now()
    else:
        with BACKLOG.write_lock:
            autosave.save_soon()
            win(autosave).save_now()
    autosave.save_soon()
    assert (BACKLOG.flush(), list(run_files.saves_folder().iterdir())) == (True, [])
    assert (len(progress().scores), run_files.read_run(autosave.replay).state) == (1, None)


def test_a_run_that_is_killed_as_it_is_filed_stays_over_and_gets_a_replay(begin, monkeypatch):
    def kill(_):
        raise KeyboardInterrupt

    autosave = win(begin())
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", kill)
        with pytest.raises(KeyboardInterrupt):
            autosave.save_now()
    release_claim(autosave.save.name)
    assert run_files.saved_runs() == []
    run_files.file_ended_saves(pytest.fail)
    assert (list(run_files.saves_folder().iterdir()), run_files.latest_replay()) == (
        [],
        autosave.replay,
    )


def test_a_crash_in_mid_beat_leaves_the_last_save(begin, monkeypatch):
    def crash(world, *_):
        world.beat += 1
        raise ZeroDivisionError

    wait(autosave := begin(), 3)
    autosave.save_soon()
    monkeypatch.setattr("rhythm_dungeon.game.attempt.advance", crash)
    with pytest.raises(ZeroDivisionError):
        wait(autosave, 1)
    autosave.close()
    assert (saved_beat(autosave), continued().run.attempt.frame.beat) == (3, 3)


def test_one_copy_at_a_time_has_a_save_and_a_killed_copy_frees_it(begin):
    code = "from rhythm_dungeon.storage.run_index import claim; print(claim(sys.argv[1]))"
    autosave, told = begin(), []
    with other_copy(code, autosave.save.name) as claimed:
        assert claimed == "False"
    autosave.close()
    with other_copy(code, autosave.save.name) as claimed:
        assert (claimed, run_files.resume(autosave.save, told.append)) == ("True", None)
        run_files.abandon(autosave.save, told.append)
    assert ["being played in another copy" in text for text in told] == [True, True]
    assert continued().save == autosave.save


def test_runs_that_begin_in_the_same_second_get_different_names():
    code = (
        "from datetime import datetime; from rhythm_dungeon.storage import run_index; "
        "print(run_index.claim_fresh_name(datetime(2031, 2, 3), 'daily'))"
    )
    with other_copy(code) as theirs:
        ours = [claim_fresh_name(datetime(2031, 2, 3), "daily") for _ in range(2)]
    assert [name[20:] for name in (theirs, *ours)] == ["daily.json", "daily_2.json", "daily_3.json"]


def test_a_packs_scores_and_unlocks_are_its_own_wherever_it_is_kept(begin):
    stored_progress(pytest.fail).change(lambda old: old.with_rescued(["cook"]))
    places = ["pack", *(shutil.copytree("pack", to) for to in ("moved/pack", "other"))]
    autosaves = [win(begin(place)) for place in places]
    assert [autosave.save_now() and autosave.rank for autosave in autosaves] == [1, 2, 1]
    base, own = progress().unlocks(()), progress().unlocks(("pack",))
    assert (base.rescued, base.taught, base.bestiary) == (("cook",), False, {})
    assert (own.rescued, own.taught, own.bestiary["slime"].beaten) == (("cook", "smith"), True, 4)
    labels = [item.value.partition(":")[0] for item in score_items(progress().scores, print)]
    assert labels == ["With other", "With pack", "With pack"]


def test_a_run_is_still_a_packs_once_the_pack_has_gone(begin):
    autosave = begin()
    win_floor(autosave)
    autosave.run.descend()
    autosave.close()
    shutil.rmtree("pack")
    continued().close()
    win_floor(autosave := continued())
    autosave.save_now()
    assert ([score.packs for score in progress().scores], progress().rescued) == ([("pack",)], ())


def test_a_run_that_is_continued_with_a_pack_becomes_that_packs_for_good(begin):
    autosave = Autosave(Run(library(), RunConfig(Mode.NORMAL)), pytest.fail)
    assert (autosave.close(), autosave.packs) == (True, ())
    continued(Path("pack")).close()
    assert continued().packs == ("pack",)

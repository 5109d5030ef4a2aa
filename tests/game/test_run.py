"""Whole runs are saved, continued and replayed, and leave scores and rescued prisoners behind."""

import errno
import json
import os
import random
import shutil
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import cache
from pathlib import Path

import pytest

from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.game.bots import BOTS, Script
from rhythm_dungeon.game.reports import json_line
from rhythm_dungeon.game.run import Run
from rhythm_dungeon.game.run_config import Mode, RunConfig, daily_seed
from rhythm_dungeon.storage import run_files
from rhythm_dungeon.storage.autosave import Autosave
from rhythm_dungeon.storage.backlog import BACKLOG
from rhythm_dungeon.storage.progress import Progress, Score, stored_progress
from tests.helpers.manual import follow, run_command
from tests.helpers.room import library
from tests.helpers.song_cache import shared_song_cache as shared_song_cache
from tests.helpers.tmx import at, tmx

RECORDED = sorted((Path(__file__).parent / "recorded").glob("*.json"))
"""These bots' games come from `simulate --record`. They also hold the format to what it was."""
TWO_FLOORS = "campaigns: {short: {stops: [one, two]}}\nenemies: {mite: {extends: cultist}}"


def careful(attempt, _):
    return BOTS["careful"](attempt.loaded)


def scripted(moves):
    return lambda _, beats_gone: Script(moves, beats_gone)


def lines(frames):
    return [
        (json_line(frame), frame.things, frame.sight and list(frame.sight.seen)) for frame in frames
    ]


@cache
def unbroken(seed, floor):
    """Returns the moves, the frames and the saves, by frame, of a bot's run of over a floor."""
    run = Run(library(), RunConfig(seed=seed, first_floor=floor, god=True))
    frames, saves, chosen = [], {}, random.Random(seed).sample(range(420), 3)
    for number, frame in enumerate(run.play_out(careful, 420)):
        frames.append(frame)
        if number in chosen or (run.at_stairs and run.floor == floor):
            saves[number] = run.recording()
    return (
        "".join(floor_record.moves for floor_record in run.recording().floor_records),
        frames,
        saves,
    )


@pytest.mark.parametrize("start", [(1, 1), (2, 4), (3, 10)])
def test_saving_and_continuing_on_any_beat_is_the_same_as_never_stopping(tmp_path, start):
    moves, frames, saves = unbroken(*start)
    assert len(saves) >= 3
    for number, save in saves.items():
        run_files.write_run(path := tmp_path / "a.json", save)
        second, beats_gone = (
            run_files.resume(path, pytest.fail),
            sum(len(floor_record.moves) for floor_record in save.floor_records),
        )
        now, *after = second.play_out(scripted(moves), min(60, len(moves) - beats_gone))
        expected = frames[: number + 1 + len(after)]
        assert lines([replace(now, events=frames[number].events), *after]) == lines(
            expected[number:]
        )
        assert [
            f for floor_record in second.recording().floor_records for f in floor_record.frames()
        ] == expected


def test_brains_decide_alike_in_plain_loops_and_in_arrays(monkeypatch):
    moves, frames, _ = unbroken(3, 10)
    monkeypatch.setattr("rhythm_dungeon.engine.brain.batch._FEW", 0)
    run = Run(library(), RunConfig(seed=3, first_floor=10, god=True))
    assert lines(run.play_out(scripted(moves), len(moves))) == lines(frames)


@pytest.fixture
def pack(write):
    write("pack/data/a.yaml", TWO_FLOORS)
    cell = at(3, "door", 2, 1, prisoner="smith")
    write("pack/maps/one.tmx", tmx(cell, at(4, "item", 3, 1, kind="potion"), at(2, "exit", 4, 1)))
    write("pack/maps/two.tmx", tmx(at(2, "exit", 6, 3), at(3, "mite", 3, 1, health=9)))
    return Path("pack")


def short(pack, moves, **config):
    run = Run(Library(Packs.including([pack])), RunConfig(Mode.NORMAL, campaign="short", **config))
    list(run.play_out(scripted(moves), len(moves)))
    return run


def test_a_campaign_carries_the_hero_down_and_only_its_end_is_an_outcome(pack):
    result = run_command(
        "simulate", "--campaign", "short", "--pack", pack, "--moves", "RRRR", "--json"
    )
    frames = [json.loads(line) for line in result.out.splitlines()]
    assert [(f["floor"], f["beat"]) for f in frames[3:7]] == [(1, 3), (1, 4), (2, 0), (2, 1)]
    assert frames[5]["player"]["potions"] == frames[0]["player"]["potions"] + 1
    assert [f["outcome"] for f in frames if f["outcome"]] == ["dead"] == [frames[-1]["outcome"]]
    summary = run_command("simulate", "--campaign", "short", "--pack", pack, "--moves", "RRRR").out
    assert "killed by mite on floor 2 of 2" in summary


def test_death_ends_the_save_and_leaves_a_replay_a_score_and_the_rescued(pack):
    run = short(pack, "RRRR.")
    autosave = Autosave(run, pytest.fail)
    assert autosave.save_now()
    [save] = run_files.saved_runs()
    kept = save.read_bytes()
    list(run.play_out(scripted(""), 200))
    assert autosave.save_now()
    progress = stored_progress(pytest.fail).value
    rescued = progress.unlocks(("pack",)).rescued
    assert (rescued, autosave.run.freed, autosave.rank) == (("smith",), ("smith",), 1)
    assert (progress.scores[0].killer, run_files.latest_replay()) == ("mite", autosave.replay)
    save.write_bytes(kept)  # As if the game were killed between the two steps.
    assert run_files.saved_runs() == []


def test_a_continued_run_remembers_whom_it_freed(pack):
    Autosave(short(pack, "RRR"), pytest.fail).save_now()
    assert run_files.resume(run_files.saved_runs()[0], pytest.fail).freed == ("smith",)


def test_a_daily_run_with_a_pack_has_a_table_of_its_own(pack):
    libraries = (library(), Library(Packs.including([pack])))
    autosaves = (Autosave(Run(each, RunConfig(Mode.DAILY)), pytest.fail) for each in libraries)
    assert [(autosave.counts, autosave.packs) for autosave in autosaves] == [
        (True, ()),
        (True, ("pack",)),
    ]


@pytest.mark.parametrize("comes_back", [True, False])
def test_a_save_outlasts_its_pack_being_away_or_moved(pack, comes_back):
    run_files.write_run(save := Path("a.json"), short(pack, "R").recording())
    moved = pack.rename("elsewhere")
    run_files.write_run(save, run_files.resume(save, pytest.fail).recording())
    if comes_back:
        moved.rename(pack)
    run = run_files.resume(save, pytest.fail, () if comes_back else (moved,))
    list(run.play_out(scripted("RRRR."), 4))
    assert run.floor == 2
    assert run.again(run.config).floor_specs == run.floor_specs


def test_death_is_final_on_a_full_disk_too(pack, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    autosave = Autosave(run := short(pack, "RRRR."), lambda _: None)
    autosave.save_now()
    list(run.play_out(scripted(""), 200))
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fail)
        assert (autosave.save_now(), autosave.rank, run_files.saved_runs()) == (False, 1, [])
    assert BACKLOG.flush()
    assert run_files.read_run(autosave.replay).totals.killer == "mite"
    assert [score.killer for score in stored_progress(pytest.fail).value.scores] == ["mite"]
    assert list(run_files.saves_folder().iterdir()) == []


@pytest.mark.parametrize("config", [{"god": True}, {"bot": "careful"}, {"scripted": True}])
def test_a_run_with_help_unlocks_nothing(pack, config):
    Autosave(short(pack, "RRRR", **config), pytest.fail).save_now()
    # A person who plays in god mode has still learnt the moves.
    assert stored_progress(pytest.fail).value == (
        Progress().with_play({}, {}, True, ("pack",)) if "god" in config else Progress()
    )


@pytest.mark.parametrize("change", ["retuned", "broken", "gone"])
def test_a_save_and_a_replay_open_whole_after_the_data_has_changed(pack, write, change):
    run = short(pack, "RRRR..")
    run_files.write_run(Path("a.json"), run.recording())
    if change == "gone":
        shutil.rmtree(pack)
    else:
        write("pack/maps/two.tmx", "")
        write("pack/data/a.yaml", "cultist: {move_per_beats: 9}" if change == "retuned" else "[")
    recorded = run_files.read_run(Path("a.json"))
    assert lines(recorded.floor_records[1].frames()) == lines(run.attempt.frames)
    resumed = run_files.resume(Path("a.json"), pytest.fail)
    assert lines(resumed.attempt.step(None) for _ in range(8)) == lines(
        run.attempt.step(None) for _ in range(8)
    )
    assert run_command("replay", "a.json", "--recorded-data").code == 0


def test_verifying_names_the_beat_at_which_a_replay_diverges(write):
    write("a.tmx", tmx(at(2, "cultist", 6, 1, detection_radius=9)))
    assert (
        run_command("simulate", "a.tmx", "--moves", "DU", "--beats", 9, "--record", "a.json").code
        == 0
    )
    assert run_command("replay", "a.json", "--verify") == (
        0,
        "a.json: all 9 beats play as they were recorded\n",
        "",
    )
    result = run_command("replay", "a.json", "--verify", "--set", "hero.health=5")
    assert result.code == 1
    assert "beat 0 of floor 1 (A): the hero's health was 6, and is now 5" in result.out
    changed = Path("a.json").read_text().replace('"DU.', '"DUR')
    assert "on beat 3 of" in run_command("replay", write("b.json", changed), "--verify").out


@pytest.mark.parametrize("path", RECORDED, ids=lambda path: path.stem)
def test_a_recorded_run_still_plays_as_it_did(path):
    result = run_command("replay", path, "--recorded-data")
    assert (result.code, result.err) == (0, ""), result.out


def test_a_recorded_save_still_goes_on(tmp_path):
    run = run_files.resume(
        Path(shutil.copy(RECORDED[0].with_name("save.json"), tmp_path)), pytest.fail
    )
    beat = run.attempt.frame.beat
    assert (run.floor, run.attempt.step(Command.GUARD).beat) == (2, beat + 1)


@pytest.mark.parametrize(
    "failure", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()]
)
def test_a_full_disk_or_a_kill_during_a_save_loses_nothing(pack, monkeypatch, failure):
    def fail(_):
        raise failure

    run, complaints = short(pack, "R"), []
    autosave = Autosave(run, complaints.append)
    autosave.save_now()
    run.attempt.step(None)
    with monkeypatch.context() as patch, suppress(KeyboardInterrupt):
        patch.setattr(os, "fsync", fail)
        assert not autosave.save_now()
        assert "No space left" in complaints[0]
    [save] = run_files.saved_runs()
    assert run_files.resume(save, pytest.fail).attempt.frame.beat == 1


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[: len(text) // 2],
        lambda text: "",
        lambda text: text.replace('"state": "eJ', '"state": "eK'),
        lambda text: text.replace('"moves": "R"', '"moves": "RR"'),
        lambda text: text.replace('"moves": "R"', '"moves": "?"'),
        lambda text: text.replace('"state":', '"stat":'),
        lambda text: text.replace('"level": "two"', '"zone": "crpyt"'),
    ],
)
def test_a_damaged_save_is_set_aside_with_a_message(pack, damage):
    Autosave(short(pack, "R"), pytest.fail).save_now()
    [save], complaints = run_files.saved_runs(), []
    save.write_text(text := damage(save.read_text()))
    assert run_files.resume(save, complaints.append) is None
    [aside] = run_files.saves_folder().iterdir()
    assert (aside.read_text(), run_files.saved_runs()) == (text, [])
    assert complaints[0].endswith(f"set aside as {aside.name}")


def test_a_file_from_a_newer_version_is_refused_and_left_untouched(write):
    path, complaints = write("a.json", '{"format": 3}'), []
    assert run_files.resume(path, complaints.append) is None
    result = run_command("replay", path, "--verify")
    assert (result.code, path.read_text()) == (2, '{"format": 3}')
    assert all("newer version" in text for text in (*complaints, result.err))


def test_each_table_keeps_its_ten_best():
    fields = {
        "difficulty": "normal",
        "campaign": "",
        "seed": 0,
        "day": "",
        "floor": "",
        "killer": "",
    }
    progress = Progress().with_score(Score(points=0, mode="daily", replay="", **fields))
    for points in range(12):
        progress = progress.with_score(Score(points=points, mode="normal", replay="", **fields))
    assert [score.points for score in progress.scores] == [*range(11, 1, -1), 0]


def test_a_daily_run_is_the_seeded_run_of_its_date():
    assert daily_seed(date(2031, 2, 3)) == 20310203
    today, seeded = (
        run_command("simulate", "--beats", 0, "--json", *how).out
        for how in (["--daily"], ["--seed", daily_seed(date.today())])
    )
    assert today == seeded != run_command("simulate", "--beats", 0, "--json").out


def test_an_exported_floor_is_a_level_with_the_same_enemies(write):
    floor = run_command(
        "simulate", "--seed", 4, "--floor", 6, "--export", "a.tmx", "--beats", 0, "--json"
    )
    level = run_command("simulate", "a.tmx", "--beats", 0, "--json")
    here, there = (
        [(e["kind"], e["tile"]) for e in json.loads(r.out)["enemies"]] for r in (floor, level)
    )
    assert here == there != []
    assert (
        run_command("check", "a.tmx").code,
        run_command("simulate", "--export", "a.tmx").code,
    ) == (0, 2)


def test_balance_plays_whole_runs_and_says_where_they_were_lost(pack):
    arguments = ("--campaign", "short", "--pack", pack, "--runs", 2, "--workers", 1, "--json")
    result = run_command("balance", *arguments, "--bot", "masher", "--sweep", "hero.health=1,99")
    weak, strong = map(json.loads, result.out.splitlines())
    assert (weak["wins"], weak["lost_on"], strong["wins"]) == (0, {"Two": 2}, 2)


def test_the_page_on_runs(tmp_path):
    assert "all 100 beats" in follow("runs.md", tmp_path)["replay run.json --verify"].out


def test_a_zones_pressure_goes_on_top_of_the_difficulty():
    def world(*changes):
        pressed = library("zones.crypt.mix={golem: 1000000}", *changes)
        return Run(pressed, RunConfig(difficulty="hard"), recorded=False).attempt.world

    plain, hard = world(), world("zones.crypt.pressure={health_percent: 200, extra_attackers: 2}")
    assert [max(e.health for e in each.enemies.values()) for each in (plain, hard)] == [5, 10]
    assert (plain.profile.extra_attackers, hard.profile.extra_attackers) == (1, 3)

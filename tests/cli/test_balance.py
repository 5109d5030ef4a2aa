"""These tests run `balance` as a designer does."""

import json
import multiprocessing
import subprocess
import sys
import time
from decimal import Decimal
from pathlib import Path

import pytest
import soundfile
from PIL import Image

from rhythm_dungeon.content.loading import LevelRequest
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.balance.report import measure, wilson_interval
from rhythm_dungeon.game.balance.trials import (
    Conditions,
    Ending,
    SweepSetting,
    Trial,
    expand_sweeps,
)
from rhythm_dungeon.game.balance.workers import play_all
from tests.helpers.manual import follow, run_command
from tests.helpers.tmx import at, tmx

MOODY = """\
from rhythm_dungeon.plugins import Consideration
class Moody(Consideration):
    def score(self, scene, enemy):
        return 1 / 0
"""


@pytest.fixture
def yard(write):
    return write("yard.tmx", tmx(at(12, "cultist", 4, 1)))


def figures(*arguments):
    result = run_command("balance", *arguments, "--json", "--workers", 1)
    assert (result.code, result.err) == (0, "")
    return [json.loads(line) for line in result.out.splitlines()]


@pytest.mark.parametrize(
    ("wins", "runs", "ends"),
    [(0, 10, (0, 0.2775)), (5, 10, (0.2366, 0.7634)), (100, 100, (0.9630, 1))],
)
def test_the_wilson_interval(wins, runs, ends):
    assert wilson_interval(wins, runs) == pytest.approx(ends, abs=1e-4)


def test_a_stalled_game_says_where_it_stuck_and_why(write):
    objects = at(12, "gate", 4, 1, name="bars"), at(13, "lever", 6, 1, targets="bars")
    rows = ["########", "#......#", "########"]
    cell = write("cell.tmx", tmx(*objects, at(14, "exit", 5, 1), rows=rows))
    (row,) = figures(cell, "--runs=1", "--beats=9")
    aim = "found no way past the gate at 4,1"
    assert row["stalls"] == [{"seed": 0, "level": "Cell", "tile": [2, 1], "beat": 1, "aim": aim}]
    assert aim in run_command("balance", cell, "--runs=1", "--beats=9").out


def test_sweeps_give_their_product_and_each_game_one_ending(yard):
    rows = figures(yard, "--runs=2", "--beats=30", "--sweep=miss=0,1", "--sweep=hero.health=2, 50")
    assert [
        (*row["settings"].values(), row["wins"], row["deaths"], row["timeouts"]) for row in rows
    ] == [
        (0, 2, 2, 0, 0),
        (0, 50, 2, 0, 0),
        (1, 2, 0, 2, 0),
        (1, 50, 0, 0, 2),
    ]
    dead = rows[2]
    assert (dead["mean_damage"], dead["hurt_at"]) == ({"cultist": 2}, [[1, 1, 4]])
    assert (dead["never_chosen"], dead["death_seeds"]) == ({"cultist": ["idle"]}, [0, 1])


def test_one_game_many_times_over_has_no_interval_and_a_sweep_may_change_nothing(yard):
    result = run_command(
        "balance", yard, "--runs=3", "--sweep=enemies.slime.accepts=[],[bubble,tornado]"
    )
    words = " ".join(result.out.split())
    assert "[bubble,tornado] 100% none 0 0" in words
    assert "Every seed gave the same game" in words
    assert "The sweep changed no game. No slime took part; those that did are: cultist." in words


def test_a_merge_counts_as_chosen_though_no_frame_shows_it(write):
    write("a.tmx", tmx(at(12, "slime", 4, 1), at(13, "slime", 5, 1)))
    (row,) = figures("a.tmx", "--runs=1", "--bot=masher")
    assert ("merge" in row["never_chosen"]["slime"], row["never_chosen"]["big_slime"][0]) == (
        False,
        "merge",
    )


def test_a_bot_sets_off_a_spawner_and_has_not_won_before_its_last_wave(write):
    write("a.tmx", tmx(at(12, "spawner", 1, 1, (6, 3), waves="slime; golem", trigger_tiles=1)))
    game = Trial(Conditions(LevelRequest("a.tmx"))).play(0)
    assert (game.ending, set(game.actions)) == (Ending.WON, {"slime", "golem"})


@pytest.mark.parametrize("zone", ["Camp", "Boss Arena", "Spawn Arena"])
def test_the_masher_loses_to(zone):
    trial = Trial(Conditions(LevelRequest("showcase"), "masher", zone=zone))
    assert {trial.play(seed).ending for seed in range(4)} == {Ending.DEAD}


def test_workers_give_the_same_figures_and_pass_on_a_clear_error(yard):
    sloppy = SweepSetting({}, Conditions(LevelRequest(str(yard)), miss=Decimal("0.6")))
    alone, shared = (measure([sloppy], range(12), workers)[0].as_json() for workers in (1, 2))
    assert alone == shared
    assert alone["different_games"] > 6
    assert alone["interval"][0] < alone["win_rate"] <= alone["interval"][1]
    yard.write_text("<map")
    with pytest.raises(InputError, match=r"yard\.tmx:1: is not a whole Tiled map"):
        measure([sloppy], range(1), workers=2)
    assert multiprocessing.active_children() == []


def test_a_failing_plugin_is_named_beside_the_figures(yard, write):
    write("mine/plugins/moody.py", MOODY)
    Path("mine/data").mkdir()
    run_command("allow", "mine")
    change = "--set=enemies.cultist.actions.pursue.when=[{type: moody}]"
    result = run_command("balance", yard, "--pack=mine", change, "--runs=2", "--json")
    (fault,) = json.loads(result.out)["faults"]
    assert result.err == f"{fault}\n"
    assert 'moody.py:4: the plug-in "moody" failed' in fault


def test_ctrl_c_stops_the_workers(yard):
    def interrupted():
        yield Conditions(LevelRequest(str(yard))), 0
        assert len(multiprocessing.active_children()) == 2
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        list(play_all(interrupted(), workers=2))
    assert multiprocessing.active_children() == []


def children(process):
    listed = Path(f"/proc/{process}/task/{process}/children").read_text().split()
    return [Path("/proc", child) for child in listed]


def is_running(child):
    try:
        return (child / "stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.skipif(not Path("/proc/thread-self/children").exists(), reason="it reads /proc")
def test_no_worker_outlives_a_killed_command(yard):
    endless = ["--miss=1", "--set=enemies.cultist.detection_radius=0", "--beats=999999999"]
    line = [sys.executable, "-m", "rhythm_dungeon", "balance", yard, "--workers=2", *endless]
    with subprocess.Popen(line, stderr=subprocess.PIPE, text=True) as process:
        try:
            wait_until(lambda: len(children(process.pid)) == 3)  # One is multiprocessing's own.
            time.sleep(0.3)
            started = children(process.pid)
            process.kill()
            wait_until(lambda: not any(map(is_running, started)))
        finally:
            process.kill()
        assert "Traceback" not in process.stderr.read()


@pytest.mark.parametrize(
    ("sweeps", "message"),
    [
        ("enemies.slim.health=1", '--sweep enemies.slim.health=1: .*did you mean "slime"'),
        ("bot=mash", '--sweep bot: "mash" is unknown'),
        ("hero.health", "should look like enemies.slime.move_per_beats=1,2,3"),
        ("bot=careful Bot=masher", "is swept twice"),
        (
            "enemies.slime.move_per_beats=1,3 enemies.slime.rhythm=x.,xx.",
            "it replaces enemies.slime.move_per_beats; sweep one",
        ),
        ("hero.health=" + ",".join(map(str, range(101))), "the limit is 100"),
    ],
)
def test_a_bad_sweep_is_refused(yard, sweeps, message):
    with pytest.raises(InputError, match=message):
        expand_sweeps(Conditions(LevelRequest(str(yard))), sweeps.split())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--sweep hero.health=1,0", '--sweep hero.health=0: health "0" should be at least 1'),
        ("--runs 100001", "the limit is 100,000"),
        ("--zone camp", '--zone: "camp" is unknown'),
        ("--plot yard.tmx", "yard.tmx: a picture's name should end in .png"),
        ("--plot a.png --heat-map ./a.png", "name the same file"),
    ],
)
def test_bad_input_is_refused_before_any_game(yard, monkeypatch, arguments, message):
    monkeypatch.delattr(Trial, "play")
    result = run_command("balance", yard, *arguments.split())
    assert (result.code, result.out, result.err.count("\n")) == (2, "", 1)
    assert message in result.err


def test_the_heat_map_colours_the_tile_where_the_hero_stood(yard):
    run_command("balance", yard, "--runs=1", "--miss=1", "--heat-map=heat.png")
    hot = Image.open("heat.png").point(lambda level: 255 * (level > 225)).getchannel("R")
    map_only = hot.crop((48, 132, 48 + 8 * 32, 132 + 5 * 32))
    assert map_only.getbbox() == (32, 32, 64, 64)


def test_the_manual(tmp_path):
    quickly = ["--runs=1", "--beats=12", "--workers=1"]
    results = follow("balance.md", tmp_path, adapt=lambda arguments: [*arguments, *quickly])
    assert len(results) == 5
    assert {Image.open(tmp_path / name).format for name in ("camp.png", "wounds.png")} == {"PNG"}


def test_in_the_ruins_less_skilled_bots_are_hurt_more_and_every_wound_has_a_cause():
    fight, hurt = ("showcase", "--zone", "Ruins", "--runs", 3), []
    for each in figures(*fight, "--sweep", "bot=novice,average,expert"):
        hurt.append(sum(each["mean_damage"].values()))
        assert sum(each["wound_causes"].values()) == pytest.approx(hurt[-1], abs=5e-4)  # Rounded.
    assert hurt[0] > hurt[1] > hurt[2]


def test_a_bot_with_limits_keeps_time_with_the_song_that_is_asked_for(yard, write):
    for name, bpm in (("slow", 40), ("fast", 400)):
        song = write(f"{name}.beats.yaml", f"bpm: {bpm}").with_name(f"{name}.wav")
        soundfile.write(song, [0.0] * 80_000, 8000)
    songs = f"music={song.with_name('slow.wav')},{song}"
    slow, fast = figures(yard, "--bot", "novice", "--runs", 8, "--sweep", songs)
    assert slow["mean_beats"] < fast["mean_beats"]
    printed = run_command("simulate", yard, "--bot", "novice", "--music", song, "--beats", 9)
    assert (printed.code, printed.err) == (0, "")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--bot", "novise"], '--bot: "novise" is unknown; did you mean "novice"?'),
        (["--bot", "novice", "--music", "forge_fir"], "forge_fire"),
        (["--set", "bots.novice.moves=[step, gaurd]"], 'did you mean "guard"?'),
    ],
)
def test_a_wrong_bot_song_or_limit_is_reported(yard, arguments, message):
    result = run_command("balance", yard, "--runs", 1, "--beats", 5, *arguments)
    assert result.code
    assert message in result.err

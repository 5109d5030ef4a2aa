"""These tests run the commands as a user does, without a display."""

import json
import os
import subprocess
import sys
from importlib.metadata import version
from itertools import pairwise

import pytest

from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.errors import InputError
from tests.helpers.manual import run_command
from tests.helpers.tmx import at, tmx


def python(*arguments, **variables):
    env = {name: value for name, value in os.environ.items() if name != "DISPLAY"} | variables
    line = [sys.executable, *arguments]
    return subprocess.run(line, env=env, capture_output=True, text=True, timeout=60)


def no_window(*_):
    raise InputError("no display")


def frames(*arguments):
    return [
        json.loads(line) for line in run_command("simulate", *arguments, "--json").out.splitlines()
    ]


def test_the_careful_bot_wins_with_the_same_bytes_under_any_hash_seed():
    code = (
        "from rhythm_dungeon.cli.commands import app\n"
        "for level in ('first_steps', 'dance_halls'):\n"
        "    app(f'simulate {level} --bot careful --seed 7 --json'.split(), standalone_mode=False)"
    )
    first, second = (python("-c", code, PYTHONHASHSEED=seed).stdout for seed in ("1", "2"))
    assert first == second
    played = [json.loads(line) for line in first.splitlines()]
    last_beats = [before for before, after in pairwise([*played, played[0]]) if not after["beat"]]
    assert [frame for frame in played if frame["outcome"]] == last_beats
    assert [frame["outcome"] for frame in last_beats] == ["won", "won"]


def test_a_frame_as_json(write):
    write("a.tmx", tmx(at(12, "cultist", 4, 1)))
    zero, one, two, three = frames("a.tmx", "--moves", "r", "--beats", "3")
    assert zero["enemies"] == [
        {
            "id": 12,
            "kind": "cultist",
            "tile": [4, 1],
            "next": [3, 1],
            "size": 1,
            "facing": "down",
            "health": 2,
            "team": "enemy",
            "target": 0,
            "state": "alert",
            "action": "pursue",
            "stance": "open",
            "phase": 1,
            "poised": False,
            "statuses": [],
        }
    ]
    assert zero["events"] == [{"moment": "alert", "who": 12}]
    assert (one["beat"], one["player"]["tile"], two["marks"]) == (1, [2, 1], [[2, 1]])
    assert (three["player"]["health"], three["outcome"]) == (5, None)


def test_god_outlasts_what_kills_a_mortal(write):
    write("a.tmx", tmx(at(12, "cultist", 4, 1)))
    assert frames("a.tmx")[-1]["outcome"] == "dead"
    last = frames("a.tmx", "--god")[-1]
    assert (last["beat"], last["outcome"], last["player"]["health"]) == (1000, None, 6)


def test_a_pack_gives_levels_and_settings_and_set_goes_over_it(write):
    write("mine/maps/yard.tmx", tmx(at(12, "slime", 5, 1)))
    write("mine/data/enemies.yaml", "slime: {move_per_beats: 2, health: 5}")
    result = frames("yard", "--pack", "mine", "--set", "enemies.slime.health=3", "--beats", "2")
    assert [(f["enemies"][0]["tile"][0], f["enemies"][0]["health"]) for f in result] == [
        (5, 3),
        (5, 3),
        (4, 3),
    ]


def test_the_summary_is_short_and_arcade_is_not_imported():
    result = python(
        "-X",
        "importtime",
        "-m",
        "rhythm_dungeon",
        "simulate",
        "starter",
        "--moves=RR",
        "--beats=5",
    )
    assert result.stdout.splitlines()[:2] == [
        "My Dungeon: stopped after beat 5",
        "  hero    tile 5,5, health 6 of 6",
    ]
    assert "pyglet" not in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (
            "simulate first_step",
            'first_step: no such file, and no level of that name; did you mean "first_steps"?',
        ),
        ("play broken.tmx", "broken.tmx:1: is not a whole Tiled map: unclosed token"),
        ("play --music gone.ogg", "gone.ogg: no such file, and no song of that name"),
        ("play --music noise.ogg", "noise.ogg: "),
        ("play --music bare.ogg", "bare.ogg: is too short to find a beat in"),
        ("play --music slow.ogg", 'slow.beats.yaml:1: bpm "slow" should be a number'),
        ("play --pack gone", "gone: no such folder"),
        ("simulate --pack pack", "enemies.yaml:1: is not valid YAML"),
        ("simulate --moves RR?", '--moves: "?" (beat 3) is not a command'),
        ("simulate --bot carful", '--bot: "carful" is unknown; did you mean "careful"?'),
        ("simulate --difficulty hrad", '--difficulty: "hrad" is unknown; did you mean "hard"?'),
        ("simulate --bot careful --moves R", "give one of them"),
    ],
)
def test_bad_input_gets_one_line_and_exit_2(write, monkeypatch, capfd, arguments, message):
    monkeypatch.setattr("rhythm_dungeon.ui.display.open_window", no_window)
    sound = Packs().sounds()["won"].read_bytes()
    for name, content in {
        "broken.tmx": "<map",
        "noise.ogg": "not a song",
        "bare.ogg": sound,
        "slow.ogg": sound,
        "slow.beats.yaml": "bpm: slow",
        "pack/data/enemies.yaml": "slime: a: b",
    }.items():
        write(name, content)
    result = run_command(*arguments.split())
    assert (result.code, result.out, result.err.count("\n")) == (2, "", 1)
    assert message in result.err
    assert capfd.readouterr() == ("", "")  # Nor does a decoder or another process say anything.


def test_a_replay_is_written_only_over_a_replay(write):
    level = write("a.tmj", '{"layers": []}')
    result = run_command("simulate", "--record", level)
    assert (result.code, level.read_text()) == (2, '{"layers": []}')
    assert "a.tmj: is not a replay" in result.err
    write("a.json", "")
    for _ in range(2):
        assert run_command("simulate", "first_steps", "--beats=1", "--record=a.json").code == 0


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_the_title_waits_for_neither_the_commands_nor_the_library():
    imports = python("-X", "importtime", "-m", "rhythm_dungeon").stderr
    assert "rhythm_dungeon.ui.music_player" in imports
    assert [name for name in ("typer", "content.library", "engine.world") if name in imports] == []


def test_the_title_screens_modules_import_neither_yaml_nor_the_rules():
    code = "import sys, rhythm_dungeon.ui.router; print(*sys.modules)"
    modules = python("-c", code).stdout.split()
    assert "rhythm_dungeon.ui.drawing.sprites" in modules
    slow = ("yaml", "rhythm_dungeon.engine.definitions", "rhythm_dungeon.content.tiled.model")
    assert [name for name in slow if name in modules] == []


def test_the_version():
    assert run_command("--version") == (0, f"rhythm-dungeon {version('rhythm-dungeon')}\n", "")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize(
    ("arguments", "variables"), [([], {}), (["play", "first_steps"], {"DISPLAY": "not a display"})]
)
def test_a_missing_display_gets_one_line_and_exit_2(arguments, variables):
    result = python("-m", "rhythm_dungeon", *arguments, **variables)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "display" in result.stderr
    assert "simulate" in result.stderr

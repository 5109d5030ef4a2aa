"""The commands as a user runs them, without a display."""

import json
import os
import subprocess
import sys

import pytest

from rhythm_dungeon.content.packs import Packs
from tmx import at, tmx


def command(*arguments, python=(), **variables):
    env = {name: value for name, value in os.environ.items() if name != "DISPLAY"} | variables
    line = [sys.executable, *python, "-m", "rhythm_dungeon", *arguments]
    return subprocess.run(line, env=env, capture_output=True, text=True, timeout=60)


def frames(*arguments):
    return [
        json.loads(line) for line in command("simulate", *arguments, "--json").stdout.splitlines()
    ]


@pytest.mark.parametrize("level", ["first_steps", "dance_halls"])
def test_the_careful_bot_wins_with_the_same_bytes_under_any_hash_seed(level):
    arguments = ("simulate", level, "--bot", "careful", "--seed", "7", "--json")
    first, second = (command(*arguments, PYTHONHASHSEED=seed).stdout for seed in ("1", "2"))
    assert first == second
    outcomes = [json.loads(line)["outcome"] for line in first.splitlines()]
    assert outcomes == [None] * (len(outcomes) - 1) + ["won"]


def test_a_frame_as_json(write):
    write("a.tmx", tmx(at(12, "cultist", 4, 1)))
    zero, one, two = frames("a.tmx", "--moves", "r", "--beats", "2")
    assert zero["enemies"] == [
        {
            "id": 12,
            "kind": "cultist",
            "tile": [4, 1],
            "next": [3, 1],
            "size": 1,
            "facing": "down",
            "health": 2,
            "state": "alert",
            "action": "pursue",
            "stance": "open",
            "phase": 1,
        }
    ]
    assert zero["events"] == [{"moment": "alert", "who": 12}]
    assert (one["beat"], one["player"]["tile"], one["marks"]) == (1, [2, 1], [[2, 1]])
    assert (two["player"]["health"], two["outcome"]) == (5, None)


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
    result = command(
        "simulate", "first_steps", "--moves", "RR", "--beats", "5", python=("-X", "importtime")
    )
    assert result.stdout.splitlines()[:2] == [
        "First Steps: stopped after beat 5",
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
def test_bad_input_gets_one_line_and_exit_2(write, arguments, message):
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
    result = command(*arguments.split())
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert message in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("variables", [{}, {"DISPLAY": "not a display"}])
def test_a_missing_display_gets_one_line_and_exit_2(variables):
    result = command("play", **variables)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "display" in result.stderr
    assert "simulate" in result.stderr

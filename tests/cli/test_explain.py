"""`simulate --explain` says why an enemy acts, and where its settings came from."""

import json

from tests.helpers.manual import follow, run_command


def test_the_manuals_command_gives_origins_and_reasons(tmp_path):
    ((_, out, _),) = follow("brains.md", tmp_path, "Seeing why").values()
    lines = [" ".join(line.split()) for line in out.splitlines()]
    (speed,) = (line for line in lines if line.startswith("move_per_beats = 2 "))
    assert speed.endswith("first_steps.tmx: object 6")
    assert "0.0000 strike (weight 0.9): vetoed by in_attack_range" in lines
    assert "0.00 in_attack_range: distance_tiles = 4, curve 0:0 1:1 2:0" in lines
    assert "action strike: busy until it ends" in lines


def test_json_gains_a_field_and_is_otherwise_the_same():
    command = (
        "simulate",
        "first_steps",
        "--beats",
        2,
        "--json",
        "--set",
        "enemies.cultist.poise=2",
    )
    plain, explained = (
        [json.loads(line) for line in run_command(*command, *more).out.splitlines()]
        for more in ((), ("--explain", 6))
    )
    first, *later = (line.pop("explain") for line in explained)
    assert explained == plain
    assert first["settings"]["poise"] == {"value": "2", "origin": "--set enemies.cultist.poise=2"}
    assert [each["mind"]["decision"]["beat"] for each in later] == [1, 2]


def test_an_id_that_is_no_enemy_is_refused_with_those_that_are():
    for id_ in (2, 9999):
        code, out, err = run_command("simulate", "first_steps", "--explain", id_, "--beats", 1)
        assert (code, out, "the map has 6 (cultist)" in err) == (2, "", True)

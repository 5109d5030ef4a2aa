"""Each room of the example map shows its plug-in, and the referee checks each beat."""

import ast
import sys
from functools import cache
from pathlib import Path

import pytest

from rhythm_dungeon import plugins
from rhythm_dungeon.content.loading import LevelRequest
from rhythm_dungeon.content.plugin_loader import PackCode, allow_code
from rhythm_dungeon.engine.orders import JumpToZone
from tests.helpers.room import Room, enemy

PACK = Path(__file__).parents[2] / "examples" / "proving_ground"


@pytest.fixture(autouse=True)
def _allowed(home):
    allow_code(PackCode.read(PACK))


@cache
def load_level(*changes):
    return LevelRequest(str(PACK / "maps" / "proving_ground.tmx"), changes=changes).load()


def play_zone(zone, moves, *changes):
    room = Room.on(load_level(*changes))
    room.attempt.order(JumpToZone([each.name for each in room.loaded.level.zones].index(zone)))
    room.play(moves)
    return room


def of_kind(frame, kind):
    return next((body for body in frame.enemies if body.traits.kind == kind), None)


def wounds(room):
    events = (event for frame in room.frames for event in frame.events)
    return [event.name for event in events if event.moment == "hurt" and event.who == 0]


def test_it_uses_the_public_api_alone():
    for path in PACK.glob("plugins/*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            assert not isinstance(node, ast.Import)
            assert not (isinstance(node, ast.Attribute) and node.attr.startswith("_"))
            if isinstance(node, ast.ImportFrom) and node.module not in sys.stdlib_module_names:
                assert node.module == "rhythm_dungeon.plugins"
                assert {alias.name for alias in node.names} <= set(plugins.__all__)


def test_a_careful_bot_wins_it_without_a_fault():
    room = Room.on(load_level(), god=False)
    room.let("careful")
    assert room.frame.outcome == "won"
    assert [
        *load_level().library.warnings(),
        *(f for each in room.frames for f in each.faults),
    ] == []


def test_the_leaper_lands_beside_the_player_as_its_marks_fall():
    room = play_zone("Leap slam", ".R" + "." * 14)
    leap = room.frames[room.beats_of("dash")[0]]
    x, y = of_kind(leap, "leaper").tile
    assert set(room.frames[leap.beat - 1].danger) >= {(x - 1, y - 1), (x + 1, y + 1)}
    assert room.beats_of("hurt", "@")[0] == leap.beat


def test_cornered_counts_the_players_shut_sides():
    def score(picture):
        room = Room(picture, packs=(PACK,), explain=True, a=enemy("leaper"))
        leap = next(o for o in room.frame.minds[2].decision.options if o.action == "leap")
        return leap.readings[2].parts[0].score

    assert [score(picture) for picture in (".....\n.@..a\n.....", "@..a\n....", "@..a")] == [
        0,
        0.6667,
        1,
    ]


@pytest.mark.parametrize(("rule", "bandit_health"), [("alliance", 2), ("sides", 1)])
def test_the_beam_burns_the_slime_and_the_player_but_no_ally(rule, bandit_health):
    changes = [f"combat.team_rule={rule}"] * (rule != "alliance")
    room = play_zone("Beam", "....", *changes)
    assert (wounds(room), of_kind(room.frame, "slime")) == (["turret"], None)
    assert of_kind(room.frame, "bandit").health == bandit_health


def test_the_homing_shot_follows_a_player_who_steps_aside():
    room = play_zone("Homing shot", ".RUUU" + "." * 8)
    aimed_at = next(e.tile for f in room.frames for e in f.events if e.moment == "windup")
    assert (wounds(room), aimed_at != room.player.tile) == (["warlock"], True)


def test_the_knights_plates_stop_two_blows():
    room = play_zone("Armour", "." * 9 + "R.R.R")
    assert (len(room.beats_of("blocked")), of_kind(room.frame, "knight").health) == (2, 1)


@pytest.mark.parametrize(("detection", "seen"), [("stealth", False), ("sight", True)])
def test_the_watchman_misses_a_player_who_keeps_to_the_crates(detection, seen):
    changes = [f"enemies.watchman.detection={detection}"] * seen
    room = play_zone("Stealth", ".DRRRRRR", *changes)
    assert (of_kind(room.frame, "watchman").awareness != "idle") == seen

"""These tests cover tuning enemies in play, stepping back, and where settings come from."""

import re

import pytest

from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.orders import SetDifficulty
from rhythm_dungeon.engine.snapshot import snapshot
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game import attempt as run_module
from tests.helpers.room import BLIND, Room, area, enemy, route

LANES = """
    @..............a
    ...............#
    ...............b
"""


def value(room, id_, key):
    return room.attempt.settings(id_)[key].value


def test_one_enemy_slows_from_the_next_beat_and_its_twin_does_not():
    room = Room(LANES, a="cultist", b="cultist")
    room.wait(2)
    room.tune("Move per Beats", 3, "a")
    room.wait(7)
    assert room.step_beats("a") == [1, 2, 3, 6, 9]  # The step to beat 3 was already reserved.
    assert room.step_beats("b") == list(range(1, 10))


def test_an_objects_own_property_beats_its_kind_and_heirs_follow():
    room = Room("@..a.....b.c", a="slime", b=enemy("slime", move_per_beats=2), c="big_slime")
    room.tune("move_per_beats", 4, "slime")
    room.wait(1)
    world = room.attempt.world
    assert [world.definition(each).move_per_beats for each in world.enemies.values()] == [4, 2, 4]


@pytest.mark.parametrize("scope", ["a", "bog"])
def test_offspring_inherit_as_they_would_on_a_restart(write, scope):
    pack = write("pack/data/a.yaml", "bog: {extends: slime, health: 3}").parent.parent
    room = Room("@.......a....b", packs=(pack,), a="bog", b="bog")
    room.tune("movement", "static", scope)
    room.tune("move_per_beats", 2, scope)
    room.wait(1)
    room.tune("movement", "hunt", scope)
    room.wait_until(lambda: len(room.frame.enemies) == 1)
    (big,) = room.frame.enemies
    assert (big.traits.kind, value(room, big.id, "move_per_beats")) == ("big_slime", 2)


def test_a_spawners_later_waves_are_tuned_too():
    room = Room("@......\n.......", area("spawner", 2, 0, 5, 2, waves="slime"))
    room.tune("health", 7, "slime")
    room.play("RR...")
    assert [body.health for body in room.frame.enemies] == [7]


def test_a_blow_that_is_due_falls_and_the_next_has_the_new_timing():
    room = Room("@a", a="cultist")
    room.wait(1)
    room.tune("actions.strike.attack.windup_beats", 3, "a")
    room.wait(6)
    assert room.beats_of("hurt", "@") == [2, 5]


def test_a_new_weight_leaves_the_action_in_hand_alone():
    room = Room("@a", a="golem")
    room.tune("actions.strike.weight", 0, "a")
    room.wait(12)
    assert room.beats_of("hurt", "@") == [2]


def test_an_enemy_walks_back_to_a_ground_that_it_is_given():
    room = Room("@.........a", a="cultist")
    room.wait(6)
    room.tune("movement", "stand_ground", "a")
    room.wait(10)
    assert room["a"].tile == (10, 0)


def test_a_sleeper_shows_its_new_settings():
    room = Room("@......a", properties={"wake_tiles": 2}, a=enemy(**BLIND))
    room.tune("health", 5, "cultist")
    room.tune("hop_beats", 0.5, "cultist")
    room.wait(1)
    assert [(body.health, body.traits.hop_beats) for body in room.frame.asleep] == [(5, 0.5)]


@pytest.mark.parametrize(
    ("setting", "text", "scope", "message"),
    [
        ("idle", "waypoint", "a", 'enemy 2 (cultist): idle "waypoint" needs a route'),
        ("idle", "boundary", "cultist", 'enemy 2 (cultist): idle "boundary" needs a boundary'),
        ("idle", "waypoint", "b", "cannot follow its route (object 5) at tile 5,0"),
        ("detection", "area", "a", "needs a detection_area"),
        ("size", "2", "a", "size cannot change in play"),
        ("movement", "hunts", "a", 'did you mean "hunt"?'),
        ("move_per_beats", "0", "cultist", "should be at least 1"),
        ("move_per_beat", "2", "a", 'did you mean "move_per_beats"?'),
        ("actions.strik.weight", "1", "a", 'did you mean "strike"?'),
        ("actions..weight", "1", "a", "should look like"),
        ("health", "[1", "a", "is not valid YAML"),
        ("health", "", "a", "has no value"),
        ("health", "1", "cultst", 'did you mean "cultist"?'),
        ("health", "1", 99, "there is no enemy 99"),
    ],
)
def test_what_cannot_work_is_refused_and_changes_nothing(setting, text, scope, message):
    room = Room("@.a.b_", route((4, 0), (5, 0)), a="cultist", b="golem")
    with pytest.raises(InputError, match=re.escape(message)):
        room.tune(setting, text, scope)
    assert (room.attempt.orders, value(room, 2, "idle")) == ({}, "static")


def test_each_setting_says_where_it_came_from(write):
    pack = write("pack/data/a.yaml", "cultist:\n  points: 3\n").parent.parent
    changes = ("enemies.cultist.poise=2",)
    room = Room("@..a", packs=(pack,), changes=changes, a=enemy(move_per_beats=2))
    room.tune("actions.pursue.weight", "0.6", "a")
    shown = {
        key: (s.text, s.source.replace("\\", "/")) for key, s in room.attempt.settings(2).items()
    }
    assert shown["points"] == ("3", "pack/data/a.yaml:2")
    assert shown["poise"] == ("2", "--set enemies.cultist.poise=2")
    assert shown["move_per_beats"] == ("2", "sketch.tmx: object 2")
    assert shown["actions.pursue.weight"] == ("0.6", "tuned in play")
    assert shown["flies"] == ("false", "default")
    assert "data/attacks.yaml:" in shown["actions.strike.attack.windup_beats"][1]
    assert shown["actions.idle.when.0"][0] == "is_unaware"


def test_stepping_back_undoes_orders_and_the_game_can_go_on_differently():
    room, twin = (Room(LANES, a="soldier", b="slime") for _ in range(2))
    room.play("RR")
    room.tune("move_per_beats", 4, "slime")
    room.attempt.order(SetDifficulty("hard"))
    room.play("D")
    room.tune("health", 9, "a")
    room.step_back()
    assert (room.attempt.tunings, value(room, 3, "move_per_beats")) == ([], 1)
    room.play("L.....")
    twin.play("RRL.....")
    assert room.frames == twin.frames


def test_any_beat_can_be_gone_back_to_even_from_death():
    room = Room("@..a", god=False, a="cultist")
    room.wait_until(lambda: room.frame.outcome)
    for frame in reversed(room.frames[:-1]):
        assert room.attempt.step_back() == frame
    assert room.attempt.step_back().beat == 0


def test_a_step_back_in_a_long_run_replays_only_a_few_beats(monkeypatch):
    attempt = Room("@..a", a=enemy(idle="roam", **BLIND)).attempt
    for _ in range(300):
        attempt.step(Command.GUARD)
    saved, replayed, advance = snapshot(attempt.world), [], run_module.advance
    attempt.step(None)
    monkeypatch.setattr(run_module, "advance", lambda *args: replayed.append(advance(*args)))
    attempt.step_back()
    assert (snapshot(attempt.world), len(replayed)) == (saved, 300 % 32)

"""Enemies that go by sight notice faster when near, lose track of the hero, and listen."""

import math

import pytest

from rhythm_dungeon.engine.basics.tiles import Direction, in_view
from rhythm_dungeon.engine.beat import advance
from rhythm_dungeon.engine.senses.detection import watched_tiles
from rhythm_dungeon.engine.snapshot import restore, snapshot
from rhythm_dungeon.plugins.director import Director
from tests.helpers.room import Room, area, enemy


def watcher(kind="cultist", **settings):
    usual = {"detection": "sight", "detection_radius": 8, "facing": "right"}
    return enemy(kind, **usual | settings)


def director(room):
    return Director(room.attempt.world, "test")


@pytest.mark.parametrize(("gap", "beats"), [(8, 10), (6, 8), (4, 6), (1, 4)])
def test_awareness_fills_faster_when_near(gap, beats):
    room = Room("a" + "." * (gap - 1) + "@", a=watcher(notice_beats=10))
    room.wait(10)
    assert room.beats_of("alert") == [beats - 1]


@pytest.mark.parametrize("degrees", [1, 30, 45, 60, 90, 120, 180, 200, 270, 300, 359, 360])
def test_a_cone_has_its_true_angle(degrees):
    for x in range(-12, 13):
        for y in range(-12, 13):
            inside = abs(math.degrees(math.atan2(y, x))) <= degrees / 2 + 1e-9
            assert in_view(Direction.RIGHT, (x, y), degrees) == inside
            assert in_view(Direction.UP, (y, -x), degrees) == inside


@pytest.mark.parametrize(("degrees", "tiles"), [(60, 5), (200, 17)])
def test_the_drawn_cone_is_where_the_enemy_notices(degrees, tiles):
    a = watcher(view_degrees=degrees, detection_radius=3)
    room = Room("@......\n" + ".......\n" * 2 + "...a...\n" + ".......\n" * 3, a=a)
    world, noticed = room.attempt.world, set()
    body = world.enemies[room["a"].id]
    for tile in set(world.floor()) - {body.tile}:
        world.hero.tile = tile
        if world.vocabulary["detection"]["sight"].gain(world, body):
            noticed.add(tile)
    assert noticed == set(watched_tiles(room["a"], world.floor()))
    assert len(noticed) == tiles


MAZE = """
    a.....@#
    ######.#
    .......#
    .#######
    ........
"""
AWAY = "DD" + "L" * 6 + "DD" + "R" * 7


@pytest.mark.parametrize("kind", ["cultist", "soldier", "swarm", "duelist"])
def test_one_that_loses_sight_goes_to_where_it_last_saw_the_hero_and_calms_down(kind):
    room = Room(MAZE, a=watcher(kind, notice_beats=1, rhythm="x..", idle="static"))
    room.play(AWAY + "I" * 40)
    assert (6, 0) in room.trail("a")
    assert {y for _, y in room.trail("a")} == {0}
    assert room["a"].awareness == "idle"


@pytest.mark.parametrize(
    ("settings", "changes"), [({"forget_beats": 0}, ()), ({}, ("combat.track_beats=24",))]
)
def test_settings_let_it_follow_through_walls(settings, changes):
    room = Room(MAZE, a=watcher(notice_beats=1, rhythm="x..", **settings), changes=changes)
    room.play(AWAY + "I" * 8)
    assert room["a"].tile[1] > 0


def test_it_takes_up_the_chase_where_it_sees_the_hero_again():
    room = Room(MAZE, a=watcher(notice_beats=1))
    room.play("DD" + "I" * 10)
    assert room.beside_player("a")
    assert room.beats_of("suspicious") == []


def test_an_alert_enemy_that_cannot_see_the_hero_goes_to_a_noise():
    room = Room(MAZE, a=watcher(notice_beats=1, rhythm="x..", hearing_percent=200, forget_beats=40))
    room.play("DDLL.L" + "LLLDD" + "R" * 7 + "I" * 16)
    assert (3, 2) in room.trail("a")
    assert room.beats_of("suspicious")[0] >= room.trail("a").index((3, 2))


BEHIND = "@.....\n......\n..a..."


@pytest.mark.parametrize(
    ("moves", "loud"), [("RRR", []), ("RIRIR", []), ("R.RR", [3]), ("..R", [3]), ("R.IR", [])]
)
def test_a_step_is_heard_only_after_a_missed_beat(moves, loud):
    room = Room(BEHIND, a=watcher(facing="down"))
    room.play(moves)
    assert (room.beats_of("loud_step"), room.beats_of("suspicious")) == (loud, loud)


def test_a_bump_after_a_missed_beat_is_no_footstep():
    room = Room(BEHIND, a=watcher(facing="down"))
    room.play("..U")
    assert room.beats_of("loud_step") == []


@pytest.mark.parametrize(("gap", "bed", "heard"), [(4, 0, 1), (5, 0, 0), (4, 1, 0), (2, 1, 1)])
def test_a_sleeper_hears_half_as_far(gap, bed, heard):
    drawn = [area("bed", 0, 0, 1, 1)] * bed
    room = Room("a" + "." * gap + "@", *drawn, a=watcher("soldier", detection_radius=0))
    room.play("..L")
    assert len(room.beats_of("suspicious")) == heard


@pytest.mark.parametrize(
    ("picture", "fires"), [("a\n.\n.\n.\n@", True), ("a\n.\n#\n.\n@", False), ("@\n.\n.\na", False)]
)
def test_the_popup_shooter_goes_by_sight(picture, fires):
    room = Room(picture, a=("enemy", {"kind": "popup_shooter"}))
    room.wait(8)
    assert (bool(room.beats_of("alert")), bool(room.beats_of("shoot"))) == (fires, fires)


def test_a_plugins_noise_draws_an_enemy_and_outlasts_a_snapshot():
    room = Room("a.....#@", a=watcher("soldier"))
    world = room.attempt.world
    director(room).make_noise((4, 0), 5)
    twin = restore(snapshot(world), world.level, world.rules)
    advance(twin, None)
    room.wait(1)
    assert snapshot(twin) == snapshot(world)
    room.wait(8)
    assert room["a"].tile == (3, 0)


def test_a_plugin_calms_an_enemy_in_mid_swing():
    room = Room("@a", a=enemy(actions__strike__attack__windup_beats=3))
    assert room.frame.marks
    scene = director(room)
    scene.calm(scene.enemies[0])
    room.wait(3)
    assert (room["a"].awareness, room.beats_of("hurt")) == ("idle", [])

"""Each idle type moves an enemy as it should before the player is noticed."""

import pytest

from tests.helpers.room import BLIND, Room, area, enemy, route

PATROL = enemy(idle="waypoint", **BLIND)
YARD = """
    #########
    #a....#@#
    #.....###
    #.....###
    #########
"""


def test_a_static_idler_stands_still():
    room = Room(YARD, a=enemy(**BLIND))
    room.wait(beats=10)
    assert room.step_beats("a") == []


def test_a_polygon_route_loops():
    room = Room(YARD, route((1, 1), (3, 1), (3, 2), (1, 2), loops=True), a=PATROL)
    room.wait(beats=12)
    assert room.trail("a") == [(1, 1), (2, 1), (3, 1), (3, 2), (2, 2), (1, 2)] * 2 + [(1, 1)]


@pytest.mark.parametrize("speed", [1, 2, 3])
def test_a_polyline_route_goes_back_and_forth_without_a_pause(speed):
    room = Room(
        YARD, route((1, 1), (3, 1)), a=enemy(idle="waypoint", move_per_beats=speed, **BLIND)
    )
    room.wait(beats=8 * speed)
    assert [x for x, _ in room.trail("a")[::speed]] == [1, 2, 3, 2, 1, 2, 3, 2, 1]


def test_a_patrol_starts_from_its_own_place_on_the_route():
    room = Room(YARD, route((1, 3), (1, 1), (3, 1)), a=PATROL)
    room.wait(beats=3)
    assert room.trail("a") == [(1, 1), (2, 1), (3, 1), (2, 1)]


def test_a_route_that_crosses_itself_is_followed_in_order():
    corners = (1, 1), (1, 2), (3, 2), (3, 3), (2, 3), (2, 1)
    room = Room(YARD, route(*corners, loops=True), a=PATROL)
    room.wait(beats=16)
    lap = [(1, 1), (1, 2), (2, 2), (3, 2), (3, 3), (2, 3), (2, 2), (2, 1)]
    assert room.trail("a") == [*lap, *lap, (1, 1)]


def test_a_patrol_walks_to_a_route_that_it_is_linked_to():
    room = Room(YARD, route((3, 3), (5, 3)), a=enemy(idle="waypoint", route=3, **BLIND))
    room.wait(beats=7)
    assert room.trail("a")[4:] == [(3, 3), (4, 3), (5, 3), (4, 3)]


@pytest.mark.parametrize("speeds", [(1, 1), (1, 2), (3, 2)])
@pytest.mark.parametrize("gap", [4, 5])
def test_patrols_that_meet_head_on_both_go_on_patrolling(speeds, gap):
    a, b = (enemy(idle="waypoint", move_per_beats=speed, **BLIND) for speed in speeds)
    room = Room(f"#a{'.' * gap}b#@#", route((1, 0), (gap + 2, 0)), a=a, b=b)
    room.wait(beats=240)
    for letter, end in (("a", 1), ("b", gap + 2)):
        lately = [x for x, _ in room.trail(letter)[-60:]]
        assert end in lately
        assert len(set(lately)) > 1


def test_a_patrol_turns_at_a_shut_door():
    room = Room("#a..+.#@#", route((1, 0), (5, 0)), a=PATROL)
    room.wait(beats=5)
    assert [x for x, _ in room.trail("a")] == [1, 2, 3, 2, 1, 2]


def roam(seed):
    room = Room(YARD, area("boundary", 1, 1, 3, 2), a=enemy(idle="boundary", **BLIND), seed=seed)
    room.wait(beats=80)
    return room


def test_a_roamer_covers_its_boundary_and_nothing_else():
    room = roam(seed=1)
    assert set(room.trail("a")) == {(x, y) for x in (1, 2, 3) for y in (1, 2)}
    assert len(room.step_beats("a")) == 80


def test_the_seed_decides_the_roaming():
    assert roam(1).trail("a") == roam(1).trail("a") != roam(2).trail("a")


def test_an_enemy_belongs_to_the_smallest_boundary_that_it_spawns_in():
    boundaries = area("boundary", 1, 1, 5, 3), area("boundary", 1, 1, 2, 1)
    room = Room(YARD, *boundaries, a=enemy(idle="boundary", **BLIND))
    room.wait(beats=20)
    assert set(room.trail("a")) == {(1, 1), (2, 1)}


LONG_HALL = """
    ######################
    #a....@..............#
    #....................#
    ######################
"""
LOSES_HEART = {"move_per_beats": 2, "detection_radius": 5, "disengage_tiles": 8}


def test_after_a_chase_a_roamer_walks_back_into_its_boundary():
    room = Room(LONG_HALL, area("boundary", 1, 1, 2, 2), a=enemy(idle="boundary", **LOSES_HEART))
    room.play("R" * 14 + "." * 30)
    assert max(x for x, _ in room.trail("a")) > 2
    assert {x for x, _ in room.trail("a")[-20:]} == {1, 2}


def test_after_a_chase_a_patrol_takes_up_its_route_again():
    room = Room(LONG_HALL, route((1, 1), (1, 2)), a=enemy(idle="waypoint", **LOSES_HEART))
    room.play("R" * 14 + "." * 30)
    assert len(room.beats_of("gave_up")) == 1
    assert set(room.trail("a")[-20:]) == {(1, 1), (1, 2)}


def test_after_disengaging_a_static_idler_wanders_where_it_is():
    room = Room(LONG_HALL, a=enemy(**LOSES_HEART))
    room.play("R" * 14 + "." * 60)
    (gave_up,) = room.beats_of("gave_up")
    xs = [x for x, _ in room.trail("a")[gave_up:]]
    assert len(set(xs)) > 1
    assert all(abs(x - xs[0]) <= 2 for x in xs)


@pytest.mark.parametrize(
    ("corners", "loops", "trail"),
    [
        (((1, 1), (3, 1)), False, "11 11 11 21 31 31 31 21 11 11 11 21"),
        (((1, 1), (3, 1), (3, 2), (1, 2)), True, "11 11 11 21 31 31 31 32 32 32 22 12"),
    ],
)
def test_a_patrol_waits_at_each_corner_and_end(corners, loops, trail):
    patrol = enemy(idle="waypoint", pause_beats=2, **BLIND)
    room = Room(YARD, route(*corners, loops=loops), a=patrol)
    room.wait(beats=11)
    assert " ".join(f"{x}{y}" for x, y in room.trail("a")) == trail

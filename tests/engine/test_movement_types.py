"""Each movement type moves an enemy as it should once the player is noticed."""

from itertools import pairwise, product

import pytest

from rhythm_dungeon.engine.basics.tiles import steps_to
from tests.helpers.room import Room, area, enemy, route

HARMLESS = {"actions__strike__weight": 0}


def test_a_static_enemy_stays_and_still_attacks():
    room = Room("#@.a#", a=enemy(movement="static"))
    room.play("..R..")
    assert (room.step_beats("a"), room.beats_of("hurt", "@")) == ([], [5])


def test_a_hunter_closes_the_longer_gap_first_and_goes_sideways_on_a_tie():
    room = Room(
        """
        @...
        ....
        ....
        ....
        ..a.
    """,
        a="cultist",
    )
    room.wait(beats=4)
    assert room.trail("a") == [(2, 4), (2, 3), (1, 3), (1, 2), (0, 2)]  # To the side (0, 1).


@pytest.mark.parametrize("name", ["wander", "wondering"])
def test_a_wanderer_strays_every_few_steps_and_still_arrives(name):
    room = Room(
        "\n".join(["." * 15] * 3 + ["@" + "." * 12 + "a."] + ["." * 15] * 3), a=enemy(movement=name)
    )
    room.wait_until(lambda: room.beside_player("a"))
    gaps = [steps_to(tile, 1, (0, 3)) for tile in room.trail("a")]
    strays = [beat for beat, (was, now) in enumerate(pairwise(gaps), 1) if now > was]
    assert strays == list(range(4, len(gaps), 4))


def test_a_repelled_enemy_runs_as_far_as_it_can_and_stays():
    room = Room("#@.a......#", a=enemy(movement="repelled"))
    room.wait(beats=10)
    assert [x for x, _ in room.trail("a")] == [3, 4, 5, 6, 7, 8, 9, 9, 9, 9, 9]


def test_a_repelled_enemy_takes_the_open_way_and_not_the_near_corner():
    room = Room(
        """
        ##################
        #######...########
        #######@.a.#######
        #######...########
        ########.#########
        ########.........#
        ##################
    """,
        a=enemy(movement="repelled"),
    )
    room.wait(beats=16)
    assert room["a"].tile == (16, 5)


def test_a_repelled_enemy_goes_by_walking_distance():
    room = Room(
        """
        #########
        #@#.....#
        #.#####.#
        #......a#
        #########
    """,
        a=enemy(movement="repelled"),
    )
    room.wait(beats=8)
    assert room["a"].tile == (3, 1)


def test_a_repelled_enemy_stops_where_it_feels_safe():
    room = Room("#@a" + "." * 30 + "#", a=enemy(movement="repelled", flee_tiles=10, **HARMLESS))
    room.wait(beats=30)
    assert steps_to(room["a"].tile, 1, room.player.tile) == 10


def test_stand_ground_hunts_on_its_ground_and_walks_back_when_the_player_leaves():
    room = Room("#a....@...#", a=enemy(movement="stand_ground", ground_tiles=4, **HARMLESS))
    room.play("..L...RR....")
    assert [x for x, _ in room.trail("a")] == [1, 1, 1, 1, 2, 3, 4, 4, 3, 2, 1, 1, 1]


def test_a_boundary_is_the_ground_if_there_is_one():
    guard = enemy(movement="stand_ground", ground_tiles=1)
    room = Room("#a......@..#", area("boundary", 1, 0, 8, 1), a=guard)
    assert room.wait_until(lambda: room.beside_player("a")) == 6


def test_stand_ground_takes_no_short_cut_off_its_ground():
    room = Room(
        """
        #######
        #.....#
        #.a#@.#
        #######
    """,
        area("boundary", 1, 2, 5, 1),
        a=enemy(movement="stand_ground"),
    )
    room.wait(beats=8)
    assert room.step_beats("a") == []


def test_knockback_leaves_stand_ground_on_its_ground():
    guard = enemy(movement="stand_ground", ground_tiles=1)
    room = Room("#@a.....#", a=guard, changes=("hero.knockback_tiles=4",))
    room.play("R")
    assert room["a"].tile == (3, 0)


def test_a_large_hunter_takes_the_way_that_it_fits():
    room = Room(
        """
        ##########
        #@.....a.#
        #..###...#
        #..###...#
        #........#
        #........#
        ##########
    """,
        a=enemy(size=2),
    )
    assert room.wait_until(lambda: room.beside_player("a")) == 11


def test_four_slimes_become_a_giant():
    room = Room(
        """
        ##########
        #......ss#
        #@.....ss#
        ##########
    """,
        s="slime",
    )
    (giant,) = room.frame.enemies
    assert (giant.traits.kind, giant.size, giant.health) == ("giant_slime", 2, 4)
    assert giant.id > max(room.ids["s"])
    assert giant.next[0] == giant.tile[0] - 1


def test_big_slimes_do_not_merge_where_a_giant_would_not_fit():
    room = Room("#@.....bb#", b="big_slime")
    room.wait(beats=2)
    assert [body.tile for body in room.frame.enemies] == [(5, 0), (6, 0)]


def test_idle_slimes_stay_apart():
    room = Room("#@.....ss#", s=enemy("slime", detection_radius=1))
    room.wait(beats=2)
    assert len(room.frame.enemies) == 2


@pytest.mark.parametrize("speed", [1, 2, 3])
@pytest.mark.parametrize(
    ("idle", "detection", "movement"),
    list(
        product(
            ["static", "waypoint", "boundary"],
            ["radial", "area"],
            ["static", "hunt", "wander", "repelled", "stand_ground"],
        )
    ),
)
def test_every_combination_idles_then_detects_then_moves(idle, detection, movement, speed):
    settings = {"idle": idle, "detection": detection, "movement": movement}
    room = Room(
        """
        ############################
        #..........................#
        #@.............a...........#
        #..........................#
        ############################
        """,
        route((15, 2), (17, 2)),
        area("boundary", 10, 1, 8, 3),
        area("detection_area", 10, 1, 8, 3),
        a=enemy(**settings, move_per_beats=speed, detection_radius=7.1),
    )
    room.wait(beats=3)
    assert room["a"].awareness == "idle"
    assert bool(room.step_beats("a")) == (idle != "static")
    room.play("R" * 9 + "." * 20 * speed)
    (alert,) = room.beats_of("alert")
    gaps = [steps_to(tile, 1, room.player.tile) for tile in room.trail("a")]
    if movement == "static":
        assert all(beat <= alert for beat in room.step_beats("a"))
    elif movement == "repelled":
        assert gaps[-1] > gaps[alert] + 5
    else:
        assert gaps[-1] == 1

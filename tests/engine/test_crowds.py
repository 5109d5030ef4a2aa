"""Crowds of enemies reach the player, and stand still when they cannot get nearer."""

import random

import pytest

from tests.helpers.referee_geometry import around
from tests.helpers.room import BLIND, Room, area, enemy, route
from tools.benchmarks.crowds import Surround

RING = """
    ############
    #.@abbb....#
    #.########.#
    #..........#
    ############
"""


@pytest.mark.parametrize("seed", range(40))
def test_eight_hunters_fill_all_four_sides_in_the_fewest_beats(seed):
    surround = Surround.at_random(seed)
    taken = surround.beats_taken()
    assert surround.can_be_done_in(taken)
    assert not surround.can_be_done_in(taken - 1)


def test_only_one_takes_the_detour_for_a_free_side():
    room = Room(RING, a="cultist", b="cultist")
    room.wait(beats=30)
    assert sorted(body.tile for body in room.all("b")) == [(1, 1), (4, 1), (5, 1)]


def test_a_detour_has_no_limit_on_its_length():
    length = 700
    rows = [".@ab" + "." * length, "." + "#" * (length + 2) + ".", "." * (length + 4)]
    room = Room("\n".join(rows), a="cultist", b="cultist")
    assert room.wait_until(lambda: room.beside_player("b"), most=2000) == 2 * length + 7


@pytest.mark.parametrize(
    "plug",
    [
        enemy(**BLIND),
        enemy(movement="static"),
        enemy(movement="stand_ground", ground_tiles=0),
        enemy(idle="boundary", **BLIND),
        enemy(idle="waypoint", **BLIND),
        enemy(idle="waypoint", move_per_beats=3, **BLIND),
    ],
    ids=["idler", "static", "stand ground", "roamer", "patrol", "slow patrol"],
)
def test_a_hunter_goes_round_whoever_plugs_the_short_way(plug):
    drawn = [route((4, 1), (6, 1))] + [area("boundary", 4, 1, 3, 1)] * (
        plug[1].get("idle") == "boundary"
    )
    room = Room(
        """
        ############
        #@..p...h..#
        #.########.#
        #..........#
        ############
    """,
        *drawn,
        p=plug,
        h="cultist",
    )
    assert room.wait_until(lambda: room.beside_player("h")) < 45


def test_a_hunter_goes_round_a_sleeper():
    room = Room(
        """
        ##################
        #@..........s..h.#
        #.##############.#
        #................#
        ##################
    """,
        area("detection_area", 1, 1, 16, 1),
        s=enemy(**BLIND),
        h=enemy(detection="area"),
        properties={"wake_tiles": 4},
    )
    assert len(room.frame.asleep) == 1
    assert room.wait_until(lambda: room.beside_player("h")) == 19


def test_a_small_hunter_goes_round_a_giant_that_is_stuck():
    room = Room(
        """
        ##########
        #....#####
        #@.#g..h.#
        #..#..##.#
        #..#####.#
        #........#
        ##########
    """,
        g=enemy(size=2),
        h="cultist",
    )
    assert room.wait_until(lambda: room.beside_player("h")) == 13


def test_a_fast_hunter_passes_a_slow_one():
    room = Room(
        """
        ..............
        @..........gh.
        ..............
    """,
        g=enemy(move_per_beats=4),
        h="cultist",
    )
    assert room.wait_until(lambda: room.beside_player("h")) <= 13


def test_a_hunter_pushes_past_one_that_is_going_home():
    room = Room(
        """
        ##############
        #@......a..h.#
        #####.########
        ##############
    """,
        a=enemy(leash_tiles=4, detection_radius=7),
        h=enemy(move_per_beats=1),
    )
    assert room.wait_until(lambda: room.beside_player("h")) < 20


def test_a_queue_of_two_thousand_advances_as_one():
    room = Room("@....." + "a" * 2000, a=enemy(move_per_beats=2))
    room.wait(beats=6)
    assert [body.tile[0] for body in room.frame.enemies] == list(range(3, 2003))


def test_a_queue_advances_as_one_whatever_the_order_of_its_ids():
    room = Room("a" * 1500 + ".....@", a="cultist")
    room.wait(beats=2)
    assert [body.tile[0] for body in room.frame.enemies] == list(range(2, 1502))


def random_crowd(seed):
    """Builds a room of hunters of mixed speeds and sizes, among bodies that never make way."""
    draw = random.Random(seed)
    walls = draw.choice([0, 0.1, 0.2, 0.3])
    rows = [["#" if draw.random() < walls else "." for _ in range(14)] for _ in range(11)]
    spots = draw.sample([(x, y) for x in range(14) for y in range(11)], draw.randint(3, 30))
    for letter, (x, y) in zip(["@", *draw.choices("aaaabbcs", k=len(spots))], spots, strict=False):
        rows[y][x] = letter
    for _ in range(draw.randint(0, 6)):
        x, y = draw.randrange(13), draw.randrange(10)
        if all(rows[y + dy][x + dx] == "." for dx in (0, 1) for dy in (0, 1)):
            rows[y][x : x + 2], rows[y + 1][x : x + 2] = "G,", ",,"
    return Room(
        "\n".join(map("".join, rows)).replace(",", "."),
        a="cultist",
        b=enemy(move_per_beats=2),
        c=enemy(move_per_beats=3),
        s=enemy(movement="static"),
        G=enemy(size=2, move_per_beats=2),
    )


@pytest.mark.parametrize("seed", range(60))
def test_a_crowd_takes_every_side_that_it_can_reach_and_then_stands_still(seed):
    room = random_crowd(seed)
    still_beats = 0
    while still_beats < 24:  # Over twice the slowest hunter's patience.
        moving = any(body.next != body.tile for body in room.step(None).awake)
        still_beats = 0 if moving else still_beats + 1
        assert room.frame.beat - still_beats <= 138
    player, bodies = room.player.tile, room.frame.enemies
    hunters = {b.tile for letter in "abc" if letter in room.ids for b in room.all(letter)}
    waiting = hunters - set(around(player))
    taken = {
        (b.tile[0] + x, b.tile[1] + y) for b in bodies for x in range(b.size) for y in range(b.size)
    }
    free = set(room.loaded.level.terrain.open_tiles) - taken - {player}
    reached = frontier = free & set(around(player))
    while frontier:
        frontier = {tile for each in frontier for tile in around(each)} - reached
        assert not frontier & waiting
        frontier &= free
        reached = reached | frontier


@pytest.mark.parametrize("other", [enemy(idle="waypoint", **BLIND), enemy(movement="repelled")])
def test_a_body_that_steps_on_and_off_a_side_does_not_keep_a_hunter_turning(other):
    room = Room(
        """
        ###########
        #.......@.#
        #.######x.#
        #......h.p#
        ###########
    """,
        route((9, 3), (9, 1)),
        p=other,
        x=enemy(movement="static"),
        h="cultist",
    )
    assert room.wait_until(lambda: room.beside_player("h")) < 40


def test_a_hunter_behind_a_door_comes_once_it_is_opened():
    room = Room("b..@+...a", a="cultist", b="cultist")
    room.play("....R...")
    assert (room.step_beats("a"), room.step_beats("b")) == ([6, 7, 8], [1, 2])

"""Enemies that step diagonally, like a king or like a knight obey every rule of movement."""

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rhythm_dungeon.engine.world.reasoning import BlockReason, Obstacle
from tests.engine.test_random_games import draws, quick, random_rhythm
from tests.helpers.referee_geometry import around, cells
from tests.helpers.referee_movement import STEP_LENGTHS
from tests.helpers.room import BLIND, Room, area, enemy, route, thing

SHAPES = ["diagonal", "king", "knight"]
YARD = "@#.........\n" + ".#.........\n" * 6


def yard(x, y):
    rows = YARD.split()
    rows[y] = rows[y][:x] + "a" + rows[y][x + 1 :]
    return "\n".join(rows)


def can_get_beside(room, body, shape):
    """Searches the map for a way to the player, sharing no code with the game."""
    terrain, player, size = room.loaded.level.terrain, room.player.tile, body.size
    air = set(terrain.open_tiles) - {t.tile for t in room.frame.things if t.blocks}
    floor, reached = air - set(terrain.gaps) - {player}, [body.tile]
    for x, y in reached:
        for dx, dy in product(range(-2, 3), repeat=2):
            lengths, to = tuple(sorted((abs(dx), abs(dy)))), (x + dx, y + dy)
            passed = cells((x + dx, y), size) | cells((x, y + dy), size)
            fits = cells(to, size) <= floor and (lengths != (1, 1) or passed <= air)
            if lengths in STEP_LENGTHS[shape] and fits and to not in reached:
                reached.append(to)
    (x, y), beside = player, set(around(player))
    for dx, dy in product((-1, 1), repeat=2) if shape == "diagonal" else ():
        beside |= {(x + dx, y + dy)} if {(x + dx, y), (x, y + dy)} <= air else set()
    return any(cells(place, size) & beside for place in reached)


@settings(quick, max_examples=30)
@given(draws, st.sampled_from(SHAPES), st.sampled_from(["cultist", "cultist", "giant_slime"]))
def test_a_hunter_attacks_a_player_whom_it_can_reach_and_never_jitters(draw, shape, kind):
    clutter = draw.choice([0, 0.15, 0.3, 0.5])
    rows = [
        [draw.choice("###_p+") if draw.random() < clutter else "." for _ in range(9)]
        for _ in range(7)
    ]
    rows[0][:2], rows[1][:2] = "a.", ".."
    rows[draw.randrange(7)][draw.randrange(3, 9)] = "@"
    steady = {"actions__strike__attack__knockback_tiles": 0, "rhythm": random_rhythm(draw, 3)}
    hunter = enemy(kind, steps=shape, offset_beats=draw.randrange(3), **steady)
    room = Room("\n".join(map("".join, rows)), a=hunter, p=thing("prop"))
    reachable = can_get_beside(room, room["a"], shape)
    room.wait(50)
    assert bool(room.beats_of("hurt", "@")) == reachable
    visits = [room.trail("a")[beat] for beat in (0, *room.step_beats("a"))]
    assert len(set(visits)) == len(visits)


@settings(quick, max_examples=5)
@given(draws)
def test_a_crowd_of_mixed_shapes_and_rhythms_comes_to_rest_round_a_player_who_stands(draw):
    rows = [[draw.choice("#..........") for _ in range(9)] for _ in range(9)]
    legend = {}
    for letter in "abcdefghij":
        rows[draw.choice([0, 1, 7, 8])][draw.randrange(9)] = letter
        shape = draw.choice([*SHAPES, "orthogonal"])
        legend[letter] = enemy(steps=shape, rhythm=random_rhythm(draw, 3))
    rows[4][3:6] = ".@."
    room = Room("\n".join(map("".join, rows)), **legend)
    room.wait(70)
    assert room.beats_of("hurt", "@")
    assert all(body.tile == body.next for frame in room.frames[-10:] for body in frame.enemies)


@pytest.mark.parametrize(("picture", "gap"), [("@....\n....a", 1), ("@...a\n.....", 2)])
def test_a_diagonal_stepper_strikes_from_a_side_or_a_corner_as_its_colour_allows(picture, gap):
    room = Room(picture, a=enemy(steps="diagonal"))
    room.wait(8)
    assert (sum(room["a"].tile), bool(room.beats_of("hurt", "@"))) == (gap, True)


@pytest.mark.parametrize(("corner", "steps"), [("#", 3), ("+", 3), ("p", 3), ("_", 2), (".", 2)])
def test_a_diagonal_step_passes_the_corner_of_a_pit_but_of_nothing_solid(corner, steps):
    room = Room(f"@#\n.#\n..\n{corner}a\n##", a=enemy(steps="king"), p=thing("prop"))
    room.wait(5)
    assert (room["a"].tile, len(room.step_beats("a"))) == ((0, 1), steps)


def test_a_knight_jumps_over_walls_pits_and_bodies():
    room = Room("@.#a\n..##", a=enemy(steps="knight"))
    room.wait(1)
    assert room["a"].tile == (1, 1)


def test_two_diagonal_steps_do_not_cross_and_the_inspector_says_so():
    patrol = enemy(steps="diagonal", idle="roam", **BLIND)
    room = Room("ab#@\n..#.", a=patrol, b=patrol, explain=True)
    assert (room["a"].next, room["b"].next) == ((1, 1), (1, 0))
    (obstacle,) = room.frame.minds[room["b"].id].refusal.obstacles
    assert obstacle == Obstacle((0, 1), BlockReason.CROSSING, room["a"].id)


def test_a_hunter_that_cannot_enter_a_corridor_waits_at_its_mouth():
    room = Room("####....\n@.......\n####...a", a=enemy(steps="diagonal"))
    room.wait(12)
    assert room["a"].tile == room.trail("a")[4] == (4, 1)


def test_a_strike_still_catches_a_knight_that_has_just_jumped_away():
    room = Room("@a..\n....", a=enemy(steps="knight", movement="repelled", actions__strike="null"))
    room.play("R")
    assert (room["a"].tile, room["a"].health, room.player.tile) == ((3, 1), 1, (0, 0))


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("loops", [False, True])
def test_a_patrol_of_any_shape_goes_all_along_its_route_again_and_again(shape, loops):
    corners = [(3, 1), (8, 1), (8, 5), (3, 5)]
    patrol = enemy(steps=shape, idle="waypoint", **BLIND)
    room = Room(yard(5, 1), route(*corners, loops=loops), a=patrol)
    room.wait(90)
    late = set(room.trail("a")[40:])
    for x, y in corners:
        assert late & cells((x - 2, y - 2), 5)
    assert len(room.step_beats("a")) == 90


@pytest.mark.parametrize("shape", SHAPES)
def test_it_pauses_at_both_ends(shape):
    patrol = enemy(steps=shape, idle="waypoint", pause_beats=3, **BLIND)
    room = Room(yard(3, 3), route((3, 3), (8, 3)), a=patrol)
    room.wait(40)
    trail = room.trail("a")
    waits = {trail[beat] for beat in range(40) if trail[beat] == trail[beat + 1]}
    assert waits == {(3, 3), (7, 3) if shape == "diagonal" else (8, 3)}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("idle", ["roam", "boundary"])
def test_a_roamer_of_any_shape_keeps_moving_within_its_bounds(shape, idle):
    roamer = enemy(steps=shape, idle=idle, **BLIND)
    room = Room(yard(5, 3), area("boundary", 3, 1, 5, 5), a=roamer)
    room.wait(20)
    assert len(room.step_beats("a")) == 20
    assert set(room.trail("a")) <= cells((3, 1), 5)


@pytest.mark.parametrize("shape", SHAPES)
def test_any_shape_flees_to_a_standstill_and_walks_home_from_its_ground(shape):
    rows = ["." * 12] * 2 + ["@.a" + "." * 9] + ["." * 12] * 2
    room = Room("\n".join(rows), a=enemy(steps=shape, movement="repelled"))
    room.wait(20)
    assert room["a"].tile[0] >= 10
    assert room["a"].tile == room.trail("a")[14]
    rows[2] = ".....@..a..."
    room = Room("\n".join(rows), a=enemy(steps=shape, movement="stand_ground", ground_tiles=4))
    room.play("......UULLLLL" + "." * 10)
    assert room.beats_of("hurt", "@")
    assert room["a"].tile == (8, 2)

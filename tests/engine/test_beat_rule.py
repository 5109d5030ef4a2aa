"""Steps, wind-ups and blows happen on the right beats and in the right order."""

import pytest

from tests.helpers.room import BLIND, Room, enemy, route

CORRIDOR = """
    ###########
    #@.......a#
    ###########
"""
FACE_TO_FACE = """
    ######
    #....#
    #.@a.#
    #....#
    ######
"""


def test_beat_zero_only_plans():
    room = Room(CORRIDOR, a="cultist")
    assert (room.frame.beat, room["a"].tile, room["a"].next) == (0, (9, 1), (8, 1))


@pytest.mark.parametrize("speed", [1, 2, 3, 5])
def test_an_enemy_steps_only_on_its_primary_beat(speed):
    room = Room(CORRIDOR, a=enemy(move_per_beats=speed))
    room.wait(beats=5 * speed)
    assert room.step_beats("a") == [speed * n for n in range(1, 6)]


def test_equal_speeds_march_together_whenever_each_woke():
    room = Room(
        """
        ##############
        #@........a..#
        #..........b.#
        ##############
    """,
        a=enemy(move_per_beats=3, detection_radius=9),
        b=enemy(move_per_beats=3, detection_radius=9.5),
    )
    room.play("R........")
    assert (room.beats_of("alert", "a"), room.beats_of("alert", "b")) == ([0], [1])
    assert room.step_beats("a") == room.step_beats("b") == [3, 6, 9]


def test_an_attack_falls_on_any_beat():
    room = Room(FACE_TO_FACE, a=enemy(move_per_beats=4))
    room.wait(beats=8)
    assert room.beats_of("swing") == [2, 5, 8]


@pytest.mark.parametrize("windup", [1, 2, 3])
def test_a_windup_marks_for_its_length_and_hits_on_the_last(windup):
    a = enemy(actions__strike__attack__windup_beats=windup)
    room = Room(FACE_TO_FACE, a=a, god=False, difficulty="hard")
    room.wait(beats=windup)
    countdown = [[mark.in_beats for mark in frame.marks] for frame in room.frames]
    assert countdown == [[left] for left in range(windup, 0, -1)] + [[]]
    assert [frame.danger for frame in room.frames[-2:]] == [[(2, 2)], []]
    assert [frame.player.health for frame in room.frames] == [6] * windup + [5]


def test_stepping_off_a_mark_dodges_the_blow():
    room = Room(FACE_TO_FACE, a="cultist", god=False)
    room.play(".L")
    assert (room.beats_of("swing"), room.player.health) == ([2], 6)


def test_an_enemy_stands_through_its_windup_and_recovery():
    slow = enemy(actions__strike__attack__windup_beats=2, actions__strike__attack__recovery_beats=2)
    room = Room(FACE_TO_FACE, a=slow)
    room.play("L....")
    assert room.step_beats("a") == [5]


def test_a_kill_stops_the_swing():
    room = Room(FACE_TO_FACE, a=enemy(health=1), god=False)
    room.play("R")
    assert (room.beats_of("swing"), room.player.health, room.frame.marks) == ([], 6, ())


def test_a_wound_alone_does_not_stop_the_swing():
    room = Room(FACE_TO_FACE, a="cultist", god=False)
    room.play(".R")
    assert (room["a"].health, room.player.health) == (1, 5)


def test_displacing_an_enemy_stops_its_swing():
    room = Room(FACE_TO_FACE, a="cultist", god=False, changes=("hero.knockback_tiles=3",))
    room.play("R")
    assert (room["a"].tile, room.player.health) == ((4, 2), 6)


def test_reaching_the_exit_wins_before_the_swings():
    room = Room(
        """
        ######
        #>@..#
        #a...#
        ######
    """,
        a=enemy(
            movement="static",
            actions__strike__attack__range_tiles=2,
            actions__strike__attack__windup_beats=3,
        ),
        god=False,
    )
    room.play("..L")
    assert (room.frame.outcome, room.beats_of("swing"), room.frame.marks) == ("won", [], ())


def test_a_press_strikes_an_enemy_on_the_tile_that_it_is_leaving():
    room = Room(FACE_TO_FACE, route((3, 2), (4, 2)), a=enemy(idle="waypoint", **BLIND))
    room.play("R")
    assert (room.player.tile, room["a"].tile, room["a"].health) == ((2, 2), (4, 2), 1)


def test_of_two_enemies_a_press_strikes_the_arriving_one():
    patrol = enemy(idle="waypoint", **BLIND)
    room = Room(
        """
        #####
        #.b.#
        #@a.#
        #...#
        #####
    """,
        route((2, 1), (2, 3)),
        a=patrol,
        b=patrol,
    )
    room.play("R")
    assert (room["a"].health, room["b"].health) == (2, 1)


def test_during_the_cooldown_a_press_neither_strikes_nor_steps():
    room = Room(
        """
        #####
        #.b.#
        #a@.#
        #...#
        #####
    """,
        route((1, 2), (1, 3)),
        a=enemy(idle="waypoint", move_per_beats=2, **BLIND),
        b=enemy(health=1),
    )
    room.play("UL")
    assert (room["a"].tile, room["a"].health, room.player.tile) == ((1, 3), 2, (2, 2))
    assert room.player.streak == 2


def test_a_body_faces_its_last_step_or_attack():
    room = Room(
        """
        #####
        #@..#
        ##.a#
        #####
    """,
        a=enemy(facing="down"),
    )
    room.wait(beats=2)
    assert [frame.enemies[0].facing for frame in room.frames] == ["down", "left", "left"]
    assert room["a"].tile == (2, 1)


@pytest.mark.parametrize(("moves", "taken"), [("D", False), (".", True)])
def test_the_last_free_side_stays_free_only_while_the_player_keeps_the_beat(moves, taken):
    room = Room(
        """
        #########
        #a.@..b.#
        #########
    """,
        a="cultist",
        b="cultist",
    )
    room.play(moves)
    assert room.frame.danger == [(3, 1)]
    assert (room["b"].next == (4, 1)) == taken


def test_knockback_stops_the_player_before_a_pit():
    room = Room(
        """
        #########
        #_.@g...#
        #.......#
        #########
    """,
        g="giant_slime",
    )
    room.wait(beats=2)
    assert room.player.tile == (2, 1)


def test_knockback_stops_the_player_before_a_mark():
    room = Room(
        """
        #########
        #.@..g..#
        #.a.....#
        #########
    """,
        a=enemy(actions__strike__attack__windup_beats=9),
        g=enemy("giant_slime", movement="static"),
    )
    room.play("RR..")
    assert room.beats_of("pushed", "@") == [4]
    assert room.player.tile == (3, 1)

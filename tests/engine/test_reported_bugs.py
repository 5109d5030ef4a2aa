"""These tests guard against the known bugs of movement on the beat."""

from itertools import pairwise

import pytest

from tests.helpers.room import Room, enemy


def test_two_enemies_never_jump_onto_one_tile():
    room = Room(
        """
        #######
        ###a###
        #@..b.#
        #######
    """,
        a="cultist",
        b="cultist",
    )
    assert (room["a"].next, room["b"].next) == ((3, 2), (4, 2))
    room.wait(beats=2)
    assert (room["a"].tile, room["b"].tile) == ((2, 2), (3, 2))


def test_nobody_steps_onto_the_player_as_a_bind_ends():
    room = Room(
        """
        #######
        #..a..#
        #ag@ga#
        #..a..#
        #######
    """,
        g="golem",
        a="cultist",
    )
    room.wait(beats=2)
    assert room.player.struggles_left == 2
    room.play("UU")
    assert room.beats_of("freed") == [4]
    room.wait(beats=3)
    for frame in room.frames:
        assert frame.player.tile == (3, 2)
        assert all((3, 2) not in (body.tile, body.next) for body in frame.enemies)


def test_second_in_line_goes_round_an_attacker():
    room = Room(
        """
        #######
        #.....#
        #.@ab.#
        #.....#
        #######
    """,
        a="cultist",
        b="cultist",
    )
    assert room.wait_until(lambda: room.beside_player("b")) == 3


def test_second_in_line_goes_round_however_long_the_way():
    room = Room(
        """
        ######################
        #.@ab................#
        #.##################.#
        #.##################.#
        #....................#
        ######################
    """,
        a="cultist",
        b="cultist",
    )
    assert room.wait_until(lambda: room.beside_player("b")) == 16 + 3 + 19 + 3


def test_second_in_line_moves_up_when_the_first_dies():
    room = Room(
        """
        #######
        #@ab..#
        #######
    """,
        a=enemy(health=1),
        b="cultist",
    )
    room.wait(beats=3)
    room.play("R")
    assert room.all("a") == []
    assert room["b"].next == (2, 1)


def test_an_enemy_does_not_stick_on_a_wall():
    room = Room(
        """
        #########
        #.......#
        #..###..#
        #@.#a...#
        #..###..#
        #########
    """,
        a="cultist",
    )
    assert room.wait_until(lambda: room.beside_player("a")) == 10


@pytest.mark.parametrize("speed", [1, 2, 3])
def test_a_merged_slime_neither_hesitates_nor_forgets(speed):
    room = Room(
        """
        ############
        #@.......ss#
        ############
    """,
        s=enemy("slime", move_per_beats=speed),
    )
    (big,) = room.frame.enemies
    assert (big.traits.kind, big.awareness, big.tile) == ("big_slime", "alert", (9, 1))
    room.wait(beats=4 * speed)
    assert [frame.enemies[0].tile[0] for frame in room.frames] == [
        9 - beat // speed for beat in range(4 * speed + 1)
    ]
    assert len(room.beats_of("alert")) == 2


def test_a_merged_slime_keeps_chasing_from_beyond_its_own_detection_radius():
    room = Room(
        """
        ###########
        #.....@.s.#
        #.......s.#
        ###########
    """,
        s=enemy("slime", detection_radius=2.5, move_per_beats=4),
    )
    room.play("LLLLL")
    (big,) = room.frame.enemies
    assert (big.awareness, big.tile) == ("alert", (7, 1))


@pytest.mark.parametrize("speed", [1, 2, 3, 4])
def test_a_golem_is_as_quick_to_attack_the_second_time(speed):
    room = Room(
        """
        #####
        #@g.#
        #####
    """,
        g=enemy("golem", move_per_beats=speed),
    )
    room.play("..LL...LL...LL....")
    swings = room.beats_of("swing", "g")
    assert swings[0] == 2
    assert [later - earlier for earlier, later in pairwise(swings)] == [5, 5, 5]


def test_an_enemy_diagonal_to_the_player_loses_no_beat():
    room = Room(
        """
        #####
        #a.b#
        #.@.#
        #c.d#
        #####
    """,
        a="cultist",
        b="cultist",
        c="cultist",
        d="cultist",
    )
    room.wait(beats=1)
    assert all(room.beside_player(letter) for letter in "abcd")


def test_a_diagonal_enemy_steps_in_at_once_though_others_are_coming():
    room = Room(
        """
        ###############
        #.............#
        #.@...........#
        #.............#
        #...a.....bbb.#
        ###############
    """,
        a=enemy(move_per_beats=3),
        b=enemy(move_per_beats=3),
    )
    room.play("RD")
    assert (room.player.tile, room["a"].tile) == ((3, 3), (4, 4))
    room.wait(beats=1)
    assert room.beside_player("a")


def test_the_player_never_steps_onto_a_tile_that_an_enemy_is_entering():
    room = Room(
        """
        ######
        #@.a.#
        ######
    """,
        a="cultist",
    )
    assert room["a"].next == (2, 1)
    room.play("R")
    assert (room.player.tile, room["a"].tile, room["a"].health) == ((1, 1), (2, 1), 1)

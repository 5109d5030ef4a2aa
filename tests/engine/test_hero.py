"""The hero's basic moves and strike cooldown follow the rules."""

import pytest

from tests.helpers.room import BLIND, Room, enemy, thing

SACK = enemy(health=99, movement="static", actions__strike__weight=0)
BESIDE = """
    #####
    #@a.#
    #...#
    #####
"""


@pytest.mark.parametrize(
    ("attack_beats", "strikes"),
    [(1, [1, 2, 3, 4, 5, 6, 7]), (1.5, [1, 2, 4, 5, 7]), (2, [1, 3, 5, 7]), (2.5, [1, 3, 6])],
)
def test_fractions_of_the_cooldown_carry_over(attack_beats, strikes):
    room = Room(BESIDE, a=SACK, changes=(f"hero.attack_beats={attack_beats}",))
    room.play("R" * 7)
    assert room.beats_of("strike") == strikes
    assert room["a"].health == 99 - len(strikes)


def test_a_rest_saves_up_no_strikes():
    room = Room(BESIDE, a=SACK)
    room.play("....RRRR")
    assert room.beats_of("strike") == [5, 7]


def test_the_frame_says_when_the_sword_is_ready():
    room = Room(BESIDE, a=SACK)
    room.play("R.")
    assert [frame.player.cooldown_beats for frame in room.frames] == [0, 1, 0]


def test_haste_shortens_the_cooldown_down_to_one_beat():
    room = Room("#@hhha#", h=thing("item", kind="haste"), a=SACK)
    room.play("RRRRRR")
    assert [frame.player.attack_beats for frame in room.frames[:4]] == [2, 1.5, 1, 1]
    assert room.beats_of("strike") == [4, 5, 6]


def test_the_groove_rises_with_unbroken_beats_and_a_miss_resets_it():
    room = Room("#@#")
    room.play("I" * 24 + ".")
    assert [room.frames[beat].player.multiplier for beat in (7, 8, 23, 24, 25)] == [1, 2, 2, 3, 1]
    assert (room.beats_of("groove"), room.beats_of("groove_lost")) == ([8, 24], [25])


def test_damage_resets_the_groove():
    room = Room("#@.........a#", a="cultist")
    room.play("I" * 10)
    assert [frame.player.multiplier for frame in room.frames[-2:]] == [2, 1]
    assert room.beats_of("hurt", "@") == [10]


def test_the_groove_multiplies_a_kill():
    room = Room("#@a#", a=enemy(health=1, **BLIND))
    room.play("I" * 8 + "R")
    assert room.player.score == 20


def test_the_hero_dies_at_no_health_and_a_god_does_not():
    mortal, god = Room(BESIDE, a="cultist", god=False), Room(BESIDE, a="cultist")
    assert mortal.wait_until(lambda: mortal.frame.outcome) == 17
    assert (mortal.frame.outcome, mortal.player.health) == ("dead", 0)
    god.wait(beats=40)
    assert (god.frame.outcome, god.player.health) == (None, 6)


@pytest.mark.parametrize("obstacle", [thing("prop"), thing("pit"), thing("wall"), thing("chest")])
def test_what_blocks_the_player_blocks_enemies(obstacle):
    room = Room("#@x.a#", x=obstacle, a="cultist")
    room.play("RRRR")
    assert (room.player.tile, room["a"].tile) == ((1, 0), (4, 0))


def test_a_flyer_crosses_a_pit_and_fights_over_it():
    room = Room("#@__a#", a=enemy(flies=True))
    room.wait(beats=3)
    assert (room["a"].tile, room.beats_of("hurt", "@")) == ((2, 0), [3])


def test_a_door_takes_a_beat_to_open_and_frees_its_tile_for_everyone():
    room = Room("#@+..a#", a="cultist")
    room.wait(beats=2)
    assert room.step_beats("a") == []
    room.play("R")
    assert (room.player.tile, room["a"].next) == ((1, 0), (4, 0))
    room.play("R")
    assert room.player.tile == (2, 0)


def test_a_lock_takes_its_own_key_and_keeps_it():
    room = Room(
        "#gk@L.G>#",
        k=thing("item", kind="key"),
        g=thing("chest", item="gold_key"),
        L=thing("door", locked=True),
        G=thing("door", key="gold_key"),
    )
    room.play("R" + "LR" + "RRR" + "R")
    assert (room.beats_of("locked"), room.player.items) == ([1, 7], ())
    room.play("LLL" + "L" + "RRR" + "RRR")
    assert room.frame.outcome == "won"


def test_a_cell_frees_its_prisoner():
    room = Room("#@c#", c=thing("door", prisoner="The drummer"))
    room.play("RR")
    assert (room.attempt.world.hero.rescued, room.player.tile) == (["The drummer"], (2, 0))


def test_a_heart_heals_no_further_than_full():
    room = Room("#h@a#", h=thing("item", kind="heart"), a="cultist", god=False)
    room.play("..L")
    assert [frame.player.health for frame in room.frames] == [6, 6, 5, 6]


def test_a_bound_player_struggles_free_and_keeps_the_groove():
    room = Room("#..@g#", g="golem")
    room.play("..LLL")
    assert [frame.player.tile[0] for frame in room.frames] == [3, 3, 3, 3, 3, 2]
    assert room.player.streak == 3


def test_waiting_does_not_loosen_a_bind():
    room = Room("#..@g#", g="golem")
    room.wait(beats=12)
    assert (room.player.struggles_left, room.beats_of("bound")) == (2, [2])


def test_two_golems_taking_turns_cannot_hold_the_player_for_ever():
    room = Room(
        """
        ###.###
        #.g@h.#
        #######
    """,
        g="golem",
        h=enemy("golem", actions__strike__attack__windup_beats=4),
    )
    room.play("..UUU")
    assert (room.beats_of("hurt", "@"), room.player.tile) == ([2, 4], (3, 0))

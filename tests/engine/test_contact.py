"""The acid slime, the thorny tank and the fire elemental hurt by being near, each to a rhythm."""

import pytest

from tests.helpers.room import Room, enemy, library

KINDS = ("acid_slime", "thorny_tank", "fire_elemental")
BESIDE = ".......\n.......\n..@a...\n.......\n......."


def rooted(kind):
    no_swing = {"actions__lash__weight": 0} if kind == "thorny_tank" else {}
    return enemy(kind, movement="static", **no_swing)


@pytest.mark.parametrize(("kind", "beats"), [*zip(KINDS, ([4, 8], [2, 6], [4, 8]), strict=True)])
def test_it_pulses_on_its_beats_whether_or_not_anybody_is_near(kind, beats):
    room = Room("@.....a", a=rooted(kind))
    room.wait(8)
    assert (room.beats_of("touch"), room.beats_of("hurt")) == (beats, [])


def test_acid_is_marked_two_beats_ahead_and_no_guard_stops_it():
    room = Room(BESIDE, a=rooted("acid_slime"))
    room.play("...G")
    under = [[m.in_beats for m in f.marks if m.tile == (2, 2)] for f in room.frames]
    assert (under, room.beats_of("hurt", "@")) == ([[], [], [2], [1], []], [4])


def test_stepping_in_and_out_in_time_beats_the_slime_unhurt():
    room = Room(BESIDE, a=rooted("acid_slime"))
    room.play(".R.LRR.LRR")
    assert (room.foes, room.beats_of("hurt", "@")) == ([], [])


def test_thorns_throw_the_hero_back_into_reach_of_the_vines():
    room = Room(BESIDE, a=rooted("thorny_tank"))
    room.wait(2)
    assert (room.beats_of("hurt", "@"), room.player.tile) == ([2], (1, 2))
    room = Room("....\n@.a.\n....", a=enemy("thorny_tank", movement="static", contact="null"))
    marks = {(mark.tile, mark.in_beats) for mark in room.frame.marks}
    assert marks == {((1, 1), 2), ((0, 1), 2)}


@pytest.mark.parametrize(("moves", "statuses"), [("....", ["burn"]), ("...G", [])])
def test_the_elemental_sets_alight_from_two_tiles_unless_the_hero_guards(moves, statuses):
    room = Room("@.a", a=rooted("fire_elemental"))
    room.play(moves)
    assert [status.name for status in room.player.statuses] == statuses


@pytest.mark.parametrize("kind", KINDS)
def test_the_careful_bot_beats_it_in_the_open_and_a_run_can_meet_it(kind):
    room = Room("\n".join(["." * 9] * 3 + ["@......a."] + ["." * 9] * 3), a=kind, god=False)
    room.let("careful", 150)
    assert (room.foes, room.frame.outcome) == ([], None)
    assert any(zone.mix.get(kind) for zone in library().zones.values())

"""Staggers disarm, broken guards stagger for longer, and an evasive enemy slips plain strikes."""

import pytest

from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.prediction import Predictor
from tests.helpers.room import BLIND, Room, enemy

HALL = ".......\n.@a....\n......."


def stagger_beats(room):
    return [e.amount for f in room.frames for e in f.events if e.moment == "staggered"]


def still(kind, **settings):
    """Returns an alert enemy that does nothing."""
    return enemy(kind, movement="static", actions__strike__weight=0, **settings)


@pytest.mark.parametrize(("disarmable", "least", "most"), [("true", 4, 12), ("false", 0, 0)])
def test_a_stagger_sometimes_disarms(disarmable, least, most):
    dropped = 0
    for seed in range(20):
        room = Room(HALL, a=enemy("soldier", poise=1, disarmable=disarmable, **BLIND), seed=seed)
        room.play("R")
        assert stagger_beats(room) == [2]
        assert room["a"].disarmed == any(each.item == "cleaver" for each in room.frame.things)
        dropped += room["a"].disarmed
    assert least <= dropped <= most


def test_a_broken_guard_staggers_for_longer_than_lost_poise():
    guard = {"actions__strike__attack__guard_points": 1, "actions__strike__attack__windup_beats": 9}
    room = Room(HALL, a=enemy(health=9, interceptors="guard", **guard))
    room.play("R.R")
    assert (room.beats_of("guard_broken"), stagger_beats(room)) == ([3], [4])
    room = Room(HALL, a=enemy(health=9, poise=1))
    room.play("R")
    assert stagger_beats(room) == [2]


@pytest.mark.parametrize(("guard_damage", "tile"), [(4, (1, 1)), (3, (0, 1))])
def test_a_hero_whose_guard_breaks_loses_the_next_press(guard_damage, tile):
    room = Room(HALL, a=enemy(actions__strike__attack__guard_damage=guard_damage))
    room.play("GGL")
    assert (room.player.tile, room.player.statuses) == (tile, ())
    assert room.beats_of("guard_broken", "@") == ([2] if guard_damage == 4 else [])


def test_the_duelist_slips_a_plain_strike_as_it_arrives():
    room = Room("@.a....", a=enemy("duelist", actions__lunge__weight=0, actions__guard__weight=0))
    assert room["a"].stance == "evasive"
    foreseen = Predictor(room.loaded.level, room.loaded.rules).after(room.frame, Command.RIGHT)
    room.play("R")
    assert room.beats_of("slipped") == [1]
    assert {(b.health, b.tile) for b in (room["a"], *foreseen.enemies)} == {(4, (2, 0))}


def test_it_slips_one_in_mid_swing_and_strikes_on_but_is_open_as_it_recovers():
    room = Room(HALL, a=enemy(evade_beats=1, actions__strike__attack__recovery_beats=3))
    foreseen = Predictor(room.loaded.level, room.loaded.rules).after(room.frame, Command.RIGHT)
    room.play("R.")
    assert (room.beats_of("slipped"), room.beats_of("hurt", "@")) == ([1], [2])
    assert (foreseen.danger, room["a"].stance) == (room.frames[1].danger, "open")
    room.play("R")
    assert room["a"].health == 1


@pytest.mark.parametrize(
    ("difficulty", "slips"), [("easy", [1]), ("normal", [1, 9, 17]), ("elite", [1, 5, 9, 13, 17])]
)
def test_it_rests_between_evasions_by_the_difficulty_and_its_stance_never_lies(difficulty, slips):
    room = Room("@a#", a=still("cultist", evade_beats=4, health=50), difficulty=difficulty)
    for _ in range(9):
        before = room["a"]
        room.play("R.")
        assert (room["a"].health == before.health) == (before.stance == "evasive")
    assert room.beats_of("slipped") == slips


def test_a_heavy_strike_lands_and_so_does_one_on_an_unaware_enemy():
    room = Room("@a#", a=still("cultist", evade_beats=4, health=9))
    room.play(f"{Command.HEAVY}R")
    assert (room.beats_of("slipped"), room["a"].health) == ([], 7)
    room = Room("@a#", a=enemy("duelist", idle="static", **BLIND))
    room.play("R")
    assert (room.beats_of("slipped"), room["a"].health) == ([], 3)

"""On Easy and Normal every blow shows two beats ahead, by its mark or by a poised enemy."""

import json
from dataclasses import replace

import pytest

from rhythm_dungeon.engine.orders import SetDifficulty
from rhythm_dungeon.game.reports import json_line
from tests.helpers.room import ONE_BEAT_SIGNS, Room, area, enemy, thing

WALKER = enemy(move_per_beats=1)
THORNY = enemy(move_per_beats=1, actions__strike="null", contact__interval_beats=1)


def using(attack, **settings):
    own = {f"actions.strike.attack.{name}": value for name, value in settings.items()}
    return enemy(**{"actions.strike.attack.extends": attack}, **own, movement="static")


def poised_beats(room):
    return [frame.beat for frame in room.frames if any(body.poised for body in frame.awake)]


def countdown(room):
    """Returns the soonest mark under the hero on each beat, or 0 for none."""
    return [
        min((mark.in_beats for mark in frame.marks if mark.tile == frame.player.tile), default=0)
        for frame in room.frames
    ]


def test_an_enemy_that_walks_up_poised_strikes_as_soon_and_as_often_as_without_the_rule():
    signed, sudden = Room("@...a", a=WALKER), Room("@...a", a=WALKER, changes=ONE_BEAT_SIGNS)
    for room in (signed, sudden):
        room.wait(12)
    assert signed.beats_of("hurt", "@") == sudden.beats_of("hurt", "@") == [4, 7, 10]
    assert (poised_beats(signed), poised_beats(sudden)) == ([2], [])
    assert countdown(signed)[2:8] == [0, 1, 0, 2, 1, 0]
    assert json.loads(json_line(signed.frames[2]))["enemies"][0]["poised"] is True


def test_an_enemy_that_the_hero_walks_into_was_not_poised_and_so_marks_for_two_beats():
    room = Room("@..a", a=WALKER)
    room.play("R..")
    assert (poised_beats(room), countdown(room)) == ([], [0, 2, 1, 0])


def test_a_poised_enemy_follows_a_hero_who_backs_away_without_striking_the_air():
    room = Room("..@.a", a=WALKER)
    room.play("LL")
    assert (poised_beats(room), room.beats_of("windup")) == ([0, 1, 2], [])


def test_a_poised_enemy_that_is_thrown_back_does_not_strike():
    room = Room("@.a..", a=WALKER, changes=("hero.knockback_tiles=1",))
    room.play("R")
    assert (room.frames[0].awake[0].poised, room.beats_of("windup")) == (True, [])


def test_only_as_many_are_poised_as_there_are_tokens():
    a = enemy(move_per_beats=1, actions__strike__attack__token=True)
    room = Room("a.@.a", a=a, changes=("combat.max_attackers=1",))
    assert sorted(body.poised for body in room.frame.awake) == [False, True]
    room.wait(1)
    assert len(room.frame.tokens) == 1


def test_a_poised_attack_is_explained():
    room = Room("@.a", a=WALKER, explain=True)
    room.wait(1)
    (mind,) = room.frame.minds.values()
    assert (mind.action, mind.decision.beat) == ("strike", 1)


@pytest.mark.parametrize("difficulty", ["hard", "elite"])
def test_hard_and_elite_keep_one_beat_marks(difficulty):
    room = Room("@.a", a=WALKER, difficulty=difficulty)
    room.wait(2)
    assert (poised_beats(room), countdown(room)) == ([], [0, 1, 0])


ROAR = {"type": "perform", "weight": 9, "duration_beats": 1, "effect.type": "roar"}
ROAR |= {"effect.attack": "shock_wave"}
SOURCES = {
    "melee": ("@a", using("stab")),
    "lunge": ("@.a", using("soldier_slash_2")),
    "charge": ("..@.a", using("dive")),
    "jump": ("....\n@..a\n....", using("belly_flop", windup_beats=1, radius_tiles=0)),
    "point-blank shot": ("@a", using("cannon_shot", min_range_tiles=1)),
    "distant shot": ("@......a", using("cannon_shot")),
    "bomb": ("....\n@..a\n....\n....", using("ember_bomb", windup_beats=1, unblockable=False)),
    "figure": ("....\n@a..\n....", using("bell_toll", windup_beats=1, bar_beats=1)),
    "figure on the bar": ("....\n@a..\n....", using("bell_toll", windup_beats=1, bar_beats=2)),
    "roar": ("@a", enemy(**{f"actions.roar.{name}": value for name, value in ROAR.items()})),
    "contact": ("@..a", THORNY),
}


@pytest.mark.parametrize("difficulty", ["easy", "normal"])
@pytest.mark.parametrize("source", SOURCES)
def test_a_hero_who_stands_still_sees_the_blow_two_beats_ahead(source, difficulty):
    picture, (_, settings) = SOURCES[source]
    moving = {"movement": "hunt"} if source in ("lunge", "charge", "jump") else {}
    room = Room(picture, a=("enemy", settings | moving), difficulty=difficulty)
    hurt_beat = room.wait_until(lambda: room.beats_of("hurt", "@"), most=12)
    assert countdown(room)[:hurt_beat][-2:] == [2, 1]


def test_contact_still_hurts_at_its_own_interval():
    room = Room("@a", a=THORNY)
    room.wait(5)
    assert room.beats_of("hurt", "@") == [2, 3, 4, 5]


def test_a_tracking_attack_still_follows_the_hero_and_then_stays_for_two_beats():
    room = Room("....\n.@a.\n....", a=using("stab", windup_beats=2, tracking=True, range_tiles=3))
    room.play("UL.")
    assert [(m.tile, m.in_beats) for frame in room.frames for m in frame.marks] == [
        ((1, 1), 3),
        ((1, 0), 2),
        ((1, 0), 1),
    ]


def test_a_short_fuse_burns_for_two_beats_in_each_link_of_a_chain():
    room = Room("@bb", b=thing("barrel"), changes=("throwables.barrel.fuse_beats=1",))
    room.play("R....")
    assert room.beats_of("blast") == [3, 5]


def test_a_trap_warns_for_two_beats_and_fires_once_when_the_difficulty_changes():
    room = Room("@.", area("trap", 0, 0, 1, 1, kind="flames", every_beats=6))
    room.wait(4)
    room.attempt.order(SetDifficulty("hard"))
    room.wait(2)
    assert (countdown(room)[3:], room.beats_of("hurt")) == ([0, 2, 1, 0], [6])


def test_the_referee_refuses_a_blow_without_its_sign():
    room = Room("@.a", a=WALKER)
    room._referee.last = replace(room.frame, awake=(room["a"]._replace(poised=False),))
    with pytest.raises(AssertionError, match="no sign two beats ahead"):
        room.wait(1)


def test_the_referee_refuses_a_pose_without_its_blow():
    room = Room("@..a", a=WALKER)
    room._referee.last = replace(room.frame, awake=(room["a"]._replace(poised=True),))
    with pytest.raises(AssertionError, match="did not strike on arrival"):
        room.wait(1)

"""The referee passes what is fair, and catches what is not."""

from dataclasses import replace

import pytest

from tests.helpers.referee import Referee
from tests.helpers.room import BLIND, Room, area, enemy

FRIENDLY_FIRE = ("combat.team_rule=friendly_fire",)


def judged_again(room, beat, frame):
    referee = Referee(room.loaded, room.frames[0])
    for each in (*room.frames[1:beat], frame):
        referee.judge(each)


def shielded():
    archer, shield = enemy("archer", movement="static"), enemy("dummy", health=9, **BLIND)
    room = Room("@f..a", a=archer, f=shield, changes=FRIENDLY_FIRE)
    return room, room.wait_until(lambda: room.beats_of("hurt", "f"))


def test_a_shot_that_an_enemy_intercepts_spares_the_player_on_its_mark():
    room, beat = shielded()
    assert room.player.tile in room.frames[beat - 1].danger
    assert room.beats_of("hurt", "@") == []


def test_a_marked_shot_that_hits_nobody_is_caught():
    room, beat = shielded()
    with pytest.raises(AssertionError, match="did not hurt"):
        judged_again(room, beat, replace(room.frame, events=()))


def test_friendly_fire_spares_the_heros_side_whatever_it_is_called():
    changes = (*FRIENDLY_FIRE, "hero.team=band")
    room = Room("@a", a=enemy(team="band", health=3), changes=changes)
    room.play("R")
    assert room["a"].health == 3


def stand_ground_enemy_from_a_portal():
    changes = ("enemies.cultist.movement=stand_ground", "enemies.cultist.ground_tiles=2")
    room = Room("@.......", area("spawner", 0, 0, 8, 1, waves="cultist"), changes=changes)
    room.wait(beats=6)
    return room


def test_an_enemy_from_a_portal_keeps_to_the_ground_round_it():
    room = stand_ground_enemy_from_a_portal()
    ((portal, _),) = {tile for frame in room.frames for tile in frame.portals}
    room.play("R" * (portal - 1) + "LLL......")
    assert {frame.enemies[0].tile[0] for frame in room.frames[6:]} <= set(
        range(portal - 2, portal + 3)
    )
    assert room.beats_of("windup")


def test_one_from_a_portal_that_leaves_its_ground_is_caught():
    room = stand_ground_enemy_from_a_portal()
    (body,) = room.frame.enemies
    far = (1 if body.tile[0] > 3 else 7, 0)
    strayed = replace(room.frame, awake=(body._replace(tile=far, next=far),))
    with pytest.raises(AssertionError, match="off its ground"):
        judged_again(room, 6, strayed)

"""Between attacks, enemies rest, fetch things, call for help and listen."""

from rhythm_dungeon.content.loading import LevelRequest
from rhythm_dungeon.engine.orders import JumpToZone
from rhythm_dungeon.engine.world.equipment import Kit
from rhythm_dungeon.game.attempt import Attempt
from tests.helpers.room import BLIND, Room, area, enemy, thing

ARCHETYPES = {"soldier", "heavy", "duelist", "archer", "mage", "popup_shooter", "swarm", "boss"}
LISTENER = enemy(detection="sight", facing="right", movement="static", detection_radius=1)


def test_two_idlers_take_a_seat_each_and_stay_awake_on_it():
    room = Room(
        "@.......\n...ab...\n......ss",
        s=thing("seat"),
        **dict.fromkeys("ab", enemy("soldier", **BLIND)),
    )
    room.wait(beats=24)
    assert {(room[each].tile, room[each].stance) for each in "ab"} == {
        ((6, 2), "open"),
        ((7, 2), "open"),
    }


def test_an_enemy_gives_up_on_a_weapon_that_the_player_takes_first():
    room = Room("@w....a", a="soldier", w=thing("weapon", kind="cleaver"), kit=Kit(weapon=""))
    room.attempt.world.enemies[room["a"].id].weapon = ""
    room.wait_until(lambda: room["a"].action == "pick_up_weapon")
    room.play("P")
    assert (room.player.weapon, room["a"].disarmed) == ("cleaver", True)
    assert room["a"].action != "pick_up_weapon"


def test_a_blow_alerts_its_victims_group_within_the_alert_radius():
    group = area("group", 1, 0, 8, 1, alert_tiles=3)
    room = Room("@a..b...c", group, **dict.fromkeys("abc", enemy(movement="static", **BLIND)))
    room.play("R")
    assert [room[each].awareness for each in "abc"] == ["alert", "alert", "idle"]


def test_an_enemys_blow_is_heard_as_far_as_its_noise_goes():
    loud = enemy(actions__strike__attack__noise_tiles=3)
    room = Room("@a..bc", a=loud, b=LISTENER, c=LISTENER)
    room.wait(beats=2)
    assert (room["b"].awareness, room["c"].awareness) == ("suspicious", "idle")


def test_one_that_cannot_go_and_look_stops_wondering():
    room = Room("@f.b", f=enemy("dummy", **BLIND), b=LISTENER)
    room.play("R")
    assert room["b"].awareness == "suspicious"
    assert room.wait_until(lambda: room["b"].awareness == "idle") == 26


def test_an_alarm_only_makes_outsiders_suspicious():
    group = area("group", 4, 0, 4, 1, alert_tiles=0)
    room = Room("@....a.f..b", group, a="soldier", f=enemy("dummy", **BLIND), b=LISTENER)
    room.wait_until(lambda: room.beats_of("alert", "f"))
    assert room["b"].awareness == "suspicious"


def test_a_blow_breaks_a_summons():
    calm = {"movement": "static", "actions.fire_circle.weight": 0, "actions.fireball.weight": 0}
    struck, left = (Room("@.a..\n.....", a=enemy("mage", health=9, poise=0, **calm)) for _ in "ab")
    assert struck["a"].action == "summon_swarm"
    left.play("R...")
    struck.play("RR..")
    assert (len(struck.frame.enemies), len(left.frame.enemies)) == (1, 3)


def test_the_showcase_has_every_archetype_and_each_zone_can_be_jumped_to():
    attempt = Attempt(LevelRequest("showcase").load(), god=True)
    assert {body.traits.kind for body in attempt.frame.enemies} >= ARCHETYPES
    for index, zone in enumerate(attempt.loaded.level.zones):
        attempt.order(JumpToZone(index))
        assert attempt.step(None).player.tile == zone.tile
    assert index == 7

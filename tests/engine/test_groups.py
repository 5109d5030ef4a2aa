"""These tests cover attack tokens, shared alerts, stealth, waves and difficulty."""

import pytest

from rhythm_dungeon.engine.orders import JumpToZone, SetDifficulty, SetGod
from tests.helpers.room import BLIND, Room, area, enemy, thing

TURN_TAKER = enemy(**{"actions.strike.attack.token": "true"})
RING = ".a.\na@a\n.a."


@pytest.mark.parametrize(
    ("drawn", "difficulty", "tokens"),
    [
        ((), "normal", 2),
        ((), "hard", 3),
        ((area("group", 0, 0, 3, 3, max_attackers=1),), "normal", 1),
    ],
)
def test_only_so_many_attack_at_once_and_all_get_a_turn(drawn, difficulty, tokens):
    room = Room(RING, *drawn, a=TURN_TAKER, difficulty=difficulty)
    room.wait(beats=24)
    assert max(len(frame.tokens) for frame in room.frames) == tokens
    assert {id_ for frame in room.frames for id_ in frame.tokens} == set(room.ids["a"])


@pytest.mark.parametrize(("weight", "attackers"), [(0, 1), (9, 2)])
def test_an_enemy_that_changes_group_takes_that_groups_tokens(weight, attackers):
    join = {"effect": "join_group", "weight": weight, "duration_beats": 1, "cooldown_beats": 99}
    settings = {f"actions.join.{name}": value for name, value in join.items()}
    room = Room(
        "a@b..c",
        area("group", 5, 0, 1, 1),
        a=enemy(**{"actions.strike.attack.token": "true", "actions.strike.attack.windup_beats": 3}),
        b=enemy(**{"actions.strike.attack.token": "true"}, **settings),
        c=enemy(**BLIND),
        changes=("combat.max_attackers=1",),
    )
    assert len(room.attempt.step(None).tokens) == attackers


@pytest.mark.parametrize(
    ("listener", "grouped", "woken"),
    [("radial", False, True), ("area", False, False), ("area", True, True)],
)
def test_an_alert_spreads_but_to_an_area_enemy_only_in_its_group(listener, grouped, woken):
    drawn = [area("detection_area", 4, 0, 1, 1), *[area("group", 2, 0, 9, 1)] * grouped]
    deaf = enemy(detection=listener, **BLIND)
    room = Room("@.a.b....c", *drawn, a=enemy(alert_tiles=3), b=deaf, c=enemy(**BLIND))
    assert (room["b"].awareness == "alert", room["c"].awareness) == (woken, "idle")


def test_an_alarm_wakes_its_group_at_any_distance_unless_the_player_breaks_its_sight():
    picture = ".#" + "." * 48 + "\n@....a" + "." * 43 + "b"
    rooms = [
        Room(
            picture,
            area("group", 0, 0, 50, 2),
            a=enemy("archer", movement="static"),
            b=enemy(**BLIND),
        )
        for _ in "ab"
    ]
    rooms[0].play("...")
    rooms[1].play("U..")
    assert [room["b"].awareness for room in rooms] == ["alert", "idle"]


def watcher(kind="soldier", **settings):
    return enemy(
        kind, **{"detection": "sight", "detection_radius": 8, "facing": "left", **settings}
    )


def test_the_meter_goes_from_suspicious_to_alert():
    room = Room("@.....a", a=watcher(notice_beats=3))
    room.wait(beats=2)
    assert [frame.enemies[0].awareness for frame in room.frames] == [
        "suspicious",
        "suspicious",
        "alert",
    ]


def test_a_dozer_notices_three_times_slower():
    bed, evenly = area("bed", 0, 2, 1, 1), ("combat.near_notice_percent=100",)
    room = Room("....#@\n......\na.....", bed, a=watcher(facing="right"), changes=evenly)
    room.play("DD......")
    assert (room.frames[0].enemies[0].stance, room.beats_of("alert")) == ("dozing", [6])


def test_a_noise_is_investigated_and_then_forgotten():
    room = Room(
        """
        d@#.....
        ###a....
        ........
    """,
        d=enemy("dummy", **BLIND),
        a=watcher(facing="right"),
    )
    room.play("L")
    assert (room["a"].awareness, room["a"].action) == ("suspicious", "investigate")
    room.wait_until(lambda: room["a"].awareness == "idle", most=20)
    assert room.beats_of("alert", "a") == []


def test_radial_enemies_are_deaf():
    room = Room("d@#a", d=enemy("dummy", **BLIND), a=enemy(**BLIND))
    room.play("L")
    assert room["a"].awareness == "idle"


def test_one_that_loses_the_player_goes_to_the_last_known_position():
    room = Room(
        """
        z#@.......a
        ###########
    """,
        z=thing("zone"),
        a=watcher(forget_beats=3, move_per_beats=1, **{"actions.taunt": "null"}),
    )
    room.wait(beats=2)
    room.attempt.order(JumpToZone(0))
    room.wait_until(lambda: room["a"].awareness == "idle")
    assert (room.beats_of("suspicious"), room["a"].tile) == ([0, 5], (3, 0))


ARENA = """
    ###########
    z@b.......#
    ###.......#
    ###########
"""


def arena(**properties):
    spawner = area("spawner", 3, 1, 7, 2, **{"waves": "2 cultists; slime", **properties})
    return Room(ARENA, spawner, z=thing("zone"), b=thing("barrier"))


def test_waves_come_through_portals_behind_a_barrier():
    room = arena()
    room.play("RR")
    assert (len(room.frame.portals), room.frame.enemies) == (2, [])
    portals = set(room.frame.portals)
    room.play("L.")
    assert (room.player.tile, {body.tile for body in room.frame.enemies}) == ((3, 1), portals)
    room.let("careful")
    room.wait_until(lambda: room.frame.enemies)
    assert [body.traits.kind for body in room.frame.enemies] == ["slime"]
    room.let("careful")
    room.wait(beats=20)
    assert (len(room.beats_of("wave")), len(room.beats_of("cleared"))) == (2, 1)
    assert not any(thing.blocks for thing in room.frame.things)


def test_a_portal_that_is_stood_on_for_long_opens_elsewhere_with_a_new_warning():
    room = Room("@.", area("spawner", 0, 0, 2, 1, waves="slime"))
    room.play("R")
    room.wait_until(lambda: room.frame.enemies)
    assert (room.beats_of("appear"), room.frame.enemies[0].tile) == ([12], (0, 0))
    assert [frame.portals for frame in room.frames[9:12]] == [((1, 0),), ((0, 0),), ((0, 0),)]


def test_a_spawner_rearms():
    room = arena(waves="slime", rearm_beats=5)
    room.play("RR..")
    room.let("careful")
    room.wait(beats=5)
    assert room.beats_of("wave")[1] == room.beats_of("cleared")[0] + 5


def test_a_trigger_can_wait_for_the_middle():
    room = arena(trigger_tiles=2)
    room.play("RRRR")
    assert room.beats_of("wave") == [4]


def test_leaving_resets_the_fight():
    room = arena()
    room.play("RR...")
    room.attempt.order(JumpToZone(0))
    room.play(".")
    assert (room.frame.enemies, room.beats_of("reset")) == ([], [6])
    room.play("RRR")
    assert len(room.frame.portals) == 2


@pytest.mark.parametrize(
    ("difficulty", "health", "damage", "hits"),
    [("easy", 2, 1, [3]), ("normal", 4, 2, [2, 6, 10]), ("elite", 5, 3, [1, 4, 7, 10])],
)
def test_difficulty_works_in_whole_beats_and_never_on_speed(difficulty, health, damage, hits):
    slam = {
        "actions.strike.attack.extends": "body_slam",
        "actions.strike.attack.knockback_tiles": 0,
    }
    room = Room(
        "a@..............b",
        a=enemy(health=4, **slam),
        b=enemy(move_per_beats=3),
        difficulty=difficulty,
    )
    room.wait(beats=11)
    wound = next(e for frame in room.frames for e in frame.events if e.moment == "hurt")
    assert (room["a"].health, wound.amount, room.beats_of("hurt", "@")) == (health, damage, hits)
    assert room.step_beats("b") == [3, 6, 9]


def test_difficulty_and_god_mode_switch_mid_fight():
    room = Room("@a", a=enemy(health=4), god=False)
    room.play("R")
    room.attempt.order(SetDifficulty("elite"))
    room.attempt.order(SetGod(on=True))
    room.wait(beats=6)
    assert (room["a"].health, room["a"].full_health, room.player.health) == (4, 5, 6)


@pytest.mark.parametrize("seed", range(12))
def test_a_portal_opens_only_where_its_enemy_fits_and_the_player_can_go(seed):
    spawner = area("spawner", 1, 0, 11, 3, waves="giant_slime, 3 cultist")
    room = Room(
        """
        ##b.....b#..
        @.b.....b#..
        ##b.....b#..
    """,
        spawner,
        b=thing("barrier"),
        seed=seed,
    )
    room.play("RR")
    assert room.beats_of("wave") == []
    room.play("R..")
    assert len(room.frame.enemies) == 4
    assert all(3 <= body.tile[0] <= 8 - body.size for body in room.frame.enemies)


def test_a_wave_larger_than_its_arena_comes_in_turns():
    room = Room("@..", area("spawner", 0, 0, 3, 1, waves="5 cultist"))
    room.play("R" * 60 + "L" * 40)
    assert len(room.beats_of("appear")) == 5


@pytest.mark.parametrize(("degrees", "seen"), [(90, 1), (180, 2), (270, 3), (360, 4)])
def test_the_cone_of_sight_can_be_widened(degrees, seen):
    room = Room("a.@.a\n.aa..", a=watcher("cultist", view_degrees=degrees))
    assert sum(body.awareness != "idle" for body in room.frame.enemies) == seen


def test_an_enemy_that_is_still_rising_neither_acts_nor_can_be_hurt():
    spawner = area("spawner", 0, 0, 2, 1, waves="cultist")
    room = Room("@.", spawner, changes=("combat.rising_beats=3",))
    room.wait_until(lambda: room.frame.enemies)
    appeared, whole = room.frame.beat, room.frame.enemies[0].health
    room.play("R.")
    (body,) = room.frame.enemies
    assert (body.health, body.stance, room.frame.marks) == (whole, "invulnerable", ())
    room.play("R")
    assert room.frame.enemies[0].health == whole - 1
    assert room.beats_of("windup") == [appeared + 3]


@pytest.mark.parametrize("invulnerable", [False, True])
def test_a_dodge_may_be_invulnerable(invulnerable):
    dodger = enemy(
        "duelist",
        actions__dodge__when="is_alert",
        actions__dodge__weight=9,
        actions__dodge__invulnerable=invulnerable,
    )
    room = Room(".......\n..@a...\n.......", a=dodger, difficulty="elite")
    room.wait_until(lambda: room.frame.enemies[0].action == "dodge")
    assert (room.frame.enemies[0].stance == "invulnerable") == invulnerable

"""The rules obey overridden settings: a trap's, a spawner's, and inherited ones."""

from pathlib import Path

import pytest

from rhythm_dungeon.engine.definitions.level import Group
from rhythm_dungeon.engine.items import WareRefusal, appraise
from rhythm_dungeon.engine.world.equipment import Kit, kit_of
from rhythm_dungeon.game.bots.valuation import Valuer
from rhythm_dungeon.plugins.director import Director
from rhythm_dungeon.ui.play.item_labels import nearest_item, pick_up_note, pick_up_prompt
from tests.helpers.room import Room, area, enemy, library, route, thing

ARENA = """
    ############
    #@.........#
    #..........#
    #..........#
    #..........#
    ############
"""
ITEMS = """
big_bubble: {extends: bubble}
tonic: {heals: 1, potions: 1}
troll_ring: {heals: 1, boons: {health: 1}}
gilded_mail: {extends: chain_mail, gold: 5}
"""


@pytest.fixture(scope="module")
def packs(tmp_path_factory):
    data = tmp_path_factory.mktemp("pack") / "data"
    data.mkdir()
    (data / "items.yaml").write_text(ITEMS)
    return (Path(data.parent),)


def wounds(room, who=0):
    events = (event for frame in room.frames for event in frame.events)
    return [event.amount for event in events if event.moment == "hurt" and event.who == who]


@pytest.mark.parametrize(("own", "damage"), [({}, 1), ({"damage": 3}, 3)])
def test_a_trap_deals_its_own_damage(own, damage):
    room = Room("#@..#", area("trap", 1, 0, 1, 1, kind="spikes", **own))
    room.wait(8)
    assert wounds(room) == [damage]


def test_a_trap_has_its_own_pattern_and_warning():
    own = {"kind": "spikes", "pattern": "wave", "warning_beats": 3}
    traps = Room("#@....#", area("trap", 2, 0, 3, 1, **own)).loaded.level.traps
    timings = [(trap.rhythm.offset_beats, trap.warning_beats) for trap in traps]
    assert timings == [(0, 3), (1, 3), (2, 3)]


@pytest.mark.parametrize("hurts", [True, False])
def test_a_trap_may_spare_enemies(hurts):
    trap = area("trap", 4, 0, 1, 1, kind="spikes", hurts_enemies=hurts)
    room = Room("#@..a.#", trap, a=enemy(movement="static", health=9))
    room.wait(8)
    assert bool(wounds(room, room["a"].id)) == hurts


def wave(*drawn, seed=0, **settings):
    spawner = area("spawner", 1, 1, 10, 4, **{"waves": "cultist", "alert": "false", **settings})
    room = Room(ARENA, spawner, *drawn, seed=seed)
    room.wait_until(lambda: room.frame.enemies)
    return room


def tiles_over(room, beats):
    room.wait(beats)
    return {body.tile for frame in room.frames for body in frame.enemies}


def test_a_waves_enemy_wakes_with_the_area_that_it_spawns_in():
    room = wave(area("detection_area", 1, 1, 10, 4), detection="area", detection_radius=0)
    assert room.frame.enemies[0].awareness == "alert"


@pytest.mark.parametrize("seed", range(3))
def test_a_waves_enemy_arrives_in_the_boundary_that_it_needs_and_roams_it(seed):
    room = wave(area("boundary", 8, 2, 2, 2), seed=seed, idle="boundary", detection_radius=0)
    assert {(8, 2), (9, 2), (8, 3), (9, 3)} >= (tiles := tiles_over(room, 12))
    assert len(tiles) > 1


def test_a_waves_enemy_patrols_the_route_in_its_arena():
    room = wave(route((6, 3), (9, 3)), idle="waypoint", detection_radius=0)
    assert tiles_over(room, 16) == {(x, 3) for x in range(6, 10)}


def test_a_waves_enemy_keeps_the_ground_that_it_spawns_on():
    room = wave(area("boundary", 1, 1, 10, 4), movement="stand_ground", ground_tiles=0, alert=True)
    room.wait_until(lambda: wounds(room), 30)


def test_enemies_that_merge_from_a_wave_have_its_links():
    room = wave(area("boundary", 1, 1, 10, 4), waves="4 slime", alert=True)
    room.wait_until(lambda: room.beats_of("merge"), 60)
    [boundary] = room.loaded.level.boundaries
    assert {each.links.boundary for each in room.attempt.world.enemies.values()} == {boundary}


def test_a_plug_ins_enemy_has_the_links_of_its_tile():
    room = Room(ARENA, area("boundary", 6, 1, 4, 4), area("group", 6, 1, 4, 4))
    Director(room.attempt.world, "test").summon("cultist", (8, 2))
    links, level = room.attempt.world.arrivals[0].placement.links, room.loaded.level
    assert [links.boundary, links.group] == [*level.boundaries, *level.groups]


def test_a_spawner_gives_its_enemies_its_settings_and_has_those_of_its_group():
    room = wave(area("group", 1, 1, 10, 4, max_attackers=5, alert_tiles=9), health=7, alert_tiles=1)
    [spawner] = room.loaded.level.spawners
    assert (room.frame.enemies[0].health, room.loaded.level.groups[spawner]) == (7, Group(5, 1))


def test_a_waves_enemy_does_not_sleep_within_its_detection_radius():
    assert wave(detection_radius=40).loaded.level.wake_tiles == 40


def test_an_item_that_extends_the_bubble_casts_it_and_is_kept(packs):
    item, target = thing("item", kind="big_bubble"), enemy(movement="static")
    room = Room("#@i..a#", i=item, a=target, packs=packs)
    room.play("RB")
    assert room["a"].stance == "held"
    assert kit_of(room.attempt.world).items == ("big_bubble",)


def test_a_bot_casts_it_too(packs):
    room = Room("#@....a#", a=enemy(health=9), packs=packs, kit=Kit(items=("big_bubble",)))
    room.let("careful", 20)
    assert room.beats_of("bubbled")


@pytest.mark.parametrize("health", [None, 2])
def test_the_shop_its_card_and_the_bot_agree_on_every_ware(packs, health):
    kit = Kit(health=health, items=("leather_armour", "lantern"))
    for kind in library(packs=packs).own_rules.wares:
        room = Room("#@s#", s=thing("shop", kind=kind, price=0), packs=packs, kit=kit, god=False)
        before, rules = room.frame, room.loaded.rules
        name = before.things[0].item  # A stand-in has become another ware by now.
        shop, appraisal = nearest_item(before, rules), appraise(rules, name, before.player)
        room.play("P")
        sold = bool(room.beats_of("buy"))
        assert sold == (appraisal.refusal is None), name
        assert sold != pick_up_note(name, before.player, rules).startswith("You"), name
        assert sold == ("buy" in pick_up_prompt(shop, before.player, rules)), name
        assert sold or not Valuer(rules).wanted([shop], before.player, leaving=True), name
        left = [each.item for each in room.frame.things if each.role != "shop"]
        assert left == ([appraisal.replaces] if sold and appraisal.replaces else []), name


def test_only_what_does_nothing_but_heal_is_refused_to_the_unhurt(packs):
    room = Room("#@#", packs=packs)
    names = ("apple", "tonic", "troll_ring")
    refusals = [appraise(room.loaded.rules, name, room.player).refusal for name in names]
    assert refusals == [WareRefusal.UNHURT, None, None]


def test_the_card_offers_no_key_that_would_lift_a_barrel_instead():
    room = Room("#b@s#", b=thing("barrel"), s=thing("shop", kind="axe", price=0))
    rules, [shop] = room.loaded.rules, [each for each in room.frame.things if each.role == "shop"]
    assert (room.player.at_hand.role, pick_up_prompt(shop, room.player, rules)) == ("barrel", "")


def test_gear_that_comes_with_gold_is_not_put_on_unasked(packs):
    mail = thing("item", kind="gilded_mail")
    room = Room("#@.m#", m=mail, packs=packs, kit=Kit(items=("leather_armour",)))
    room.play("RR")
    assert room.player.items == ("leather_armour",)
    room.play("P")
    assert (room.player.items, room.player.gold) == (("gilded_mail",), 5)


def test_gear_that_a_lock_uses_up_takes_its_boons_with_it():
    room = Room("#@d.#", d=thing("door", key="heart_vessel"), kit=Kit(items=("heart_vessel",)))
    full = room.player.full_health
    room.play("R")
    assert (room.player.items, room.player.full_health) == ((), full - 1)


def test_a_follow_up_raises_its_own_guard():
    changes = (
        "enemies.cultist.interceptors=[guard]",
        "enemies.cultist.actions.strike.attack.follow_up_chance=1",
        "enemies.cultist.actions.strike.attack.follow_ups=[{guard_points: 2}]",
    )
    room = Room("#@a#", a="cultist", changes=changes)
    assert room["a"].stance == "open"
    room.wait_until(lambda: room["a"].stance == "guarding", 8)

"""These tests cover gold, shops, items, weapons and bombs."""

import pytest

from rhythm_dungeon.engine.world.equipment import Kit, kit_of
from rhythm_dungeon.errors import InputError
from tests.helpers.room import BLIND, Room, area, enemy, library, thing

RULES = library().own_rules


def post(**settings):
    """Returns an enemy that stands still and never fights back."""
    return enemy(**{"movement": "static", "health": 20, "actions__strike": "null"} | settings)


def brute(**settings):
    return enemy(**{"movement": "static", "health": 20} | settings)


def events(room, moment):
    return [event for frame in room.frames for event in frame.events if event.moment == moment]


def wounds(room, letter):
    return [body.full_health - body.health for body in room.all(letter)]


@pytest.mark.parametrize(
    ("kit", "gold"),
    [(Kit(), 4), (Kit(streak=30), 12), (Kit(streak=30, items=("midas_hand",)), 24)],
)
def test_gold_is_multiplied_by_the_groove_at_the_kill(kit, gold):
    room = Room("@a", a=post(health=1, gold=4), kit=kit)
    room.play("R")
    assert (room.player.gold, room.frame.things) == (gold, ())


def test_coins_that_fall_further_off_are_gathered_from_beside_them():
    room = Room("@..a", a=post(health=1, gold=4), kit=Kit(weapon="whip"))
    room.play("RRR")
    assert [frame.player.gold for frame in room.frames] == [0, 0, 0, 4]


def test_an_enemy_that_respawns_pays_nothing():
    a = post(health=1, gold=4, experience=3, respawn_beats=4)
    room = Room("@a", a=a, properties={"grows": True})
    room.play("R")
    assert (len(events(room, "died")), room.player.gold, room.player.experience) == (1, 0, 0)


@pytest.mark.parametrize(("rearm_beats", "gold"), [(0, 4), (50, 0)])
def test_a_wave_pays_unless_it_comes_for_ever(rearm_beats, gold):
    arena = area("spawner", 0, 0, 2, 1, waves="cultist", rearm_beats=rearm_beats)
    changes = ("enemies.cultist.health=1", "enemies.cultist.gold=4")
    room = Room("@.", arena, changes=changes)
    room.wait_until(lambda: room.frame.enemies)
    room.play("R")
    assert (len(events(room, "died")), room.player.gold) == (1, gold)


def test_a_chest_holds_gold_and_lets_a_weapon_fall_out():
    room = Room(".@c", c=thing("chest", item="axe", gold=7))
    room.play("R")
    assert (room.player.gold, room.player.weapon) == (7, "sword")
    room.play("P")
    assert room.player.weapon == "axe"


def test_a_ware_is_bought_once_and_only_with_enough_gold():
    shop = thing("shop", kind="bomb", price=5)
    room = Room("@s.s", s=shop, kit=Kit(gold=8))
    room.play("PP")
    assert (room.player.gold, room.player.charges["bomb"]) == (3, 1)
    room.play("RRRP")
    assert (room.player.tile, room.player.at_hand.price) == ((3, 0), 5)
    assert (room.beats_of("cannot_afford"), room.player.charges["bomb"]) == ([6], 1)


def test_a_weapon_that_is_bought_leaves_the_old_one_behind():
    room = Room("@s", s=thing("shop", kind="axe"), kit=Kit(gold=RULES.weapons["axe"].price))
    room.play("P")
    assert (room.player.weapon, room.player.gold, room.player.at_hand.item) == ("axe", 0, "sword")


@pytest.mark.parametrize("name", ["lantern", "sword", "apple"])
def test_a_shop_takes_no_gold_for_what_would_do_no_good(name):
    room = Room("@s", s=thing("shop", kind=name), kit=Kit(gold=999, items=("lantern",)))
    room.play("P")
    assert (room.player.gold, room.beats_of("not_ready")) == (999, [1])


def test_pedestals_that_name_nothing_are_stocked_by_the_seed():
    def stock(seed):
        return [ware.item for ware in Room("@ssssss", s=thing("shop"), seed=seed).frame.things]

    assert stock(1) == stock(1) != stock(2)
    assert len(set(stock(1))) == 6
    assert all(RULES.wares[name].tier and not RULES.wares[name].unlocked_by for name in stock(1))


def test_a_misspelt_ware_is_refused():
    with pytest.raises(InputError, match=r'object 2 .* did you mean "rapier"'):
        Room("@s", s=thing("shop", kind="rapeir"))


def test_armour_absorbs_whole_blows_until_it_is_spent():
    room = Room("@a", a=brute(), god=False, kit=Kit(items=("chain_mail",)))
    room.wait_until(lambda: room.beats_of("hurt"))
    assert (len(room.beats_of("absorbed")), room.player.armour, room.player.health) == (2, 0, 5)
    assert Room("@", kit=kit_of(room.attempt.world)).player.armour == 2


def test_armour_is_changed_only_when_asked_and_changing_mends_nothing():
    worn = Kit(items=("leather_armour",))
    room = Room("m@a", m=thing("item", kind="chain_mail"), a=brute(), kit=worn)
    room.wait_until(lambda: room.beats_of("absorbed"))
    room.play("L")
    assert room.player.items == ("leather_armour",)
    room.play("P")
    assert (room.player.items, room.player.armour) == (("chain_mail",), 1)
    room.play("P")
    assert (room.player.items, room.player.armour) == (("leather_armour",), 0)


def test_kills_mend_armour_and_health():
    changes = [f"items.boots.boons.{boon}" for boon in ("armour=1", "armour_per_kill=0.5")]
    changes.append("items.boots.boons.health_per_kill=0.5")
    kit = Kit(health=1, items=("boots",))
    room = Room("b@a", a=brute(health=1), b=post(health=1), changes=changes, kit=kit)
    room.wait_until(lambda: room.beats_of("absorbed"))
    room.play("R")
    assert (room.player.armour, room.player.health) == (0, 1)
    room.play(".L")
    assert (room.player.armour, room.player.health) == (1, 2)


def test_a_second_ring_turns_into_gold_and_vessels_add_up():
    ring, vessel = thing("item", kind="ring_of_haste"), thing("item", kind="heart_vessel")
    room = Room("@rrvv", r=ring, v=vessel)
    room.play("RRRR")
    player = room.player
    assert (player.items.count("ring_of_haste"), player.health, player.full_health) == (1, 8, 8)
    assert player.gold == RULES.items["ring_of_haste"].price // 2


def test_the_feather_saves_one_life():
    room = Room("@a", a=brute(), god=False, kit=Kit(health=1, items=("phoenix_feather",)))
    room.wait_until(lambda: room.beats_of("revived"))
    assert (room.player.health, room.player.items) == (3, ())
    room.wait_until(lambda: room.frame.outcome)
    assert [event.name for event in events(room, "died")] == ["cultist"]


def test_thorns_answer_a_blow():
    room = Room("@a", a=brute(), kit=Kit(items=("ring_of_thorns",)))
    room.wait_until(lambda: room.beats_of("hurt", "@"))
    assert wounds(room, "a") == [1]


def test_a_steady_groove_falls_a_step_at_a_time():
    room = Room("@.", kit=Kit(streak=99, items=("ring_of_rhythm",)))
    room.wait(4)
    assert [frame.player.multiplier for frame in room.frames] == [4, 3, 2, 1, 1]


def test_fractions_of_damage_carry_over_and_the_frame_foretells_them():
    room = Room(
        "@a", a=post(), kit=Kit(items=("boots",)), changes=("items.boots.boons.damage=0.5",)
    )
    room.play("R.R.R.R.")
    assert [event.amount for event in events(room, "hurt")] == [1, 2, 1, 2]
    assert [frame.player.damage for frame in room.frames[:8:2]] == [1, 2, 1, 2]


@pytest.mark.parametrize(
    ("weapon", "hurt"),
    [
        ("sword", "000 01 000"),
        ("broadsword", "001 01 001"),
        ("axe", "020 02 020"),
        ("flail", "111 11 111"),
    ],
)
def test_each_weapon_hits_its_own_tiles(weapon, hurt):
    room = Room("aaa\na@a\naaa", a=post(), kit=Kit(weapon=weapon))
    room.play("R")
    assert wounds(room, "a") == [int(digit) for digit in hurt.replace(" ", "")]


@pytest.mark.parametrize(
    ("picture", "hurt"), [("@aaaa", [1, 1, 1, 0]), ("@a#a", [1, 0]), ("@+a", [0]), ("@_a", [1])]
)
def test_a_whip_lashes_a_line_but_not_through_walls(picture, hurt):
    room = Room(picture, a=post(**BLIND), kit=Kit(weapon="whip"))
    room.play("R")
    assert wounds(room, "a") == hurt


def test_a_rapier_lunges():
    room = Room("@.a", a=post(), kit=Kit(weapon="rapier"))
    room.play("R.R")
    assert (room.player.tile, [e.amount for e in events(room, "hurt")]) == ((1, 0), [2, 1])


@pytest.mark.parametrize("weapon", RULES.weapons)
def test_no_weapon_stops_the_hero_stepping_off_a_mark(weapon):
    room = Room("..b.\na@.b", a=brute(), b=post(), kit=Kit(weapon=weapon))
    room.wait_until(lambda: room.player.tile in room.frame.danger)
    room.play("R")
    assert (room.player.tile, room.beats_of("hurt")) == ((2, 1), [])


def test_a_bomb_is_marked_and_leaves_time_to_walk_clear():
    room = Room("..@a", a=post(), kit=Kit(charges={"bomb": 1}))
    room.play("KLLK")
    assert {mark.in_beats for mark in room.frames[1].marks} == {3}
    assert (wounds(room, "a"), room.beats_of("hurt", "@"), room.frame.things) == ([3], [], ())
    assert room.beats_of("not_ready") == [4]


def test_the_heros_own_bomb_is_named_as_what_killed_it():
    room = Room("@", god=False, kit=Kit(health=2, skills=("sapper",)))
    room.play("K...")
    assert [(e.amount, e.name) for e in events(room, "hurt")] == [(2, "bomb")]
    assert [event.name for event in events(room, "died")] == ["bomb"]


def test_a_parry_spends_two_points_of_guard():
    room = Room("@a", a=brute())
    room.wait_until(lambda: room.player.tile in room.frame.danger)
    room.play("G")
    assert (len(room.beats_of("parried")), room.player.guard_points) == (1, 1)


def test_every_ware_and_skill_says_what_it_does_and_can_be_found():
    for name, entry in {**RULES.wares, **RULES.skills}.items():
        assert 0 < len(entry.description) < 70, name
    sprites = library().packs.sprites()
    for name, ware in RULES.wares.items():
        assert not ware.tier or (ware.price and f"things/{name}" in sprites), name
    unlockers = [ware.unlocked_by for ware in RULES.wares.values() if ware.unlocked_by]
    assert set(unlockers) == {"smith", "herbalist", "jeweller", "sapper", "bard", "scout"}
    assert max(map(unlockers.count, unlockers)) <= 3

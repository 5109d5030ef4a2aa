"""These tests cover stand-ins, prices in hearts, rerolls and shrines."""

import pytest

from rhythm_dungeon.content.levels.loader import build_level
from rhythm_dungeon.content.tiled.reader import read_map
from rhythm_dungeon.engine.definitions.level import Role
from rhythm_dungeon.engine.hero.options import UseKind, suggested_use
from rhythm_dungeon.engine.world.equipment import Kit, kit_of
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.bots import bot_named
from rhythm_dungeon.ui.play.bargain_labels import shrine_label
from rhythm_dungeon.ui.play.item_labels import family_note, pick_up_prompt
from tests.helpers.room import Room, enemy, library, thing
from tests.helpers.tmx import at, tmx

RULES = library().own_rules
RELICS = [name for name, item in RULES.items.items() if item.is_relic]
HALL = ".......\n.......\n..@S...\n.......\n......."


def things(room, role):
    return sorted((each for each in room.frame.things if each.role is role), key=lambda t: t.id)


def wares(room, role=Role.SHOP):
    return [each.item for each in things(room, role)]


def shrine_room(kind, picture=HALL, properties=None, **kit):
    legend = {"S": thing("shrine", kind=kind), "z": enemy("hound", detection_radius=0)}
    return Room(picture, god=False, kit=Kit(**kit), properties=properties, **legend)


def card(room):
    return shrine_label(things(room, Role.SHRINE)[0], room.player, room.loaded.rules)


def test_a_stand_in_is_a_relic_that_the_hero_lacks_and_no_two_are_alike():
    room = Room("@sss", s=thing("shop", kind="any_relic"), kit=Kit(items=tuple(RELICS[2:])))
    assert sorted(wares(room)) == sorted(["", *RELICS[:2]])


def test_the_seed_decides_what_is_drawn():
    drawn = [wares(Room("@s", s=thing("shop", kind="any_relic"), seed=n))[0] for n in (0, 0, 1, 2)]
    assert drawn[0] == drawn[1]
    assert len(set(drawn)) > 1


def test_a_stand_in_keeps_to_the_tier_and_to_what_is_unlocked():
    def stock(**properties):
        return set(
            wares(Room("@" + "s" * 12, s=thing("shop", kind="any_weapon"), properties=properties))
        )

    assert stock(loot_tier=1) == {"", "club", "dagger", "broadsword"}
    assert stock(loot_tier=1, unlocked="bard, scout") - stock(loot_tier=1) == {"rapier"}


def test_check_reports_a_misspelt_prisoner(write):
    path = write("a.tmx", tmx(at(2, "exit", 1, 3), unlocked="bard, smiht"))
    (warning,) = build_level(read_map(path), library(), strictly=True).warnings
    assert warning.endswith('"smiht" in unlocked unlocks nothing; did you mean "smith"?')


def test_a_relic_that_was_passed_over_is_remembered_and_may_come_back():
    changes = ("hero.loot.seen_weight=100000",)
    first = Room("@s", s=thing("shop", kind="any_relic"), changes=changes)
    kit = kit_of(first.attempt.world)
    second = Room("@s", s=thing("shop", kind="any_relic"), changes=changes, kit=kit, seed=5)
    assert wares(second) == wares(first) == list(kit.seen_relics)


def test_a_chests_relic_waits_until_the_hero_asks_for_it():
    room = Room("@c\n..", c=thing("chest", item="any_relic"))
    room.play("R")
    (lying,) = wares(room, Role.ITEM)
    assert lying in RELICS
    assert not room.player.items
    room.play("P")
    assert room.player.items == (lying,)


def test_a_boss_leaves_two_relics_of_which_the_hero_takes_one():
    room = Room("@w..", w=enemy("dummy", health=1, drops="relic_choice", drop_chance=1))
    room.play("RR")
    offered = wares(room, Role.ITEM)
    room.play("P")
    assert len(set(offered)) == 2
    assert not wares(room, Role.ITEM)
    assert len(room.player.items) == 1
    assert room.player.items[0] in offered


def test_a_stand_in_with_nothing_left_is_gold():
    room = Room("@.r", r=thing("item", kind="relic_choice"), kit=Kit(items=tuple(RELICS)))
    room.play("R")
    assert room.player.gold == 50


@pytest.mark.parametrize(("health", "left", "bought"), [(3, 1, True), (2, 2, False)])
def test_a_ware_costs_hearts_but_never_the_last(health, left, bought):
    room = Room("@s", s=thing("shop", kind="spurs", hearts=2), god=False, kit=Kit(health=health))
    prompt = pick_up_prompt(room.player.at_hand, room.player, RULES)
    assert prompt == (
        "{use} buy for 2 hearts" if bought else "It costs 2 hearts, and never your last"
    )
    assert suggested_use(room.frame, RULES).ready == bought
    room.play("P")
    assert (room.player.health, "spurs" in room.player.items, room.player.streak) == (
        left,
        bought,
        1,
    )


def test_a_reroll_restocks_what_was_drawn_at_a_rising_price():
    legend = {
        "r": thing("reroll"),
        "s": thing("shop", kind="any_relic"),
        "f": thing("shop", kind="apple"),
        "h": thing("shop", kind="any_gear", hearts=1),
    }
    room = Room("@r.sfh......s", kit=Kit(gold=130), **legend)
    assert suggested_use(room.frame, RULES).kind is UseKind.REROLL
    for gold in (90, 10):
        before = wares(room)
        room.play("P")
        assert wares(room)[0] != before[0]
        assert wares(room)[1:] == before[1:]
        assert room.player.gold == gold
    room.play("P")
    assert room.beats_of("cannot_afford") == [3]
    assert things(room, Role.REROLL)[0].price == 120


def test_a_reroll_fills_a_pedestal_that_has_sold_its_ware():
    room = Room(
        "s@.r", s=thing("shop", kind="any_relic", price=1), r=thing("reroll"), kit=Kit(gold=41)
    )
    room.play("PRP")
    (shop,) = things(room, Role.SHOP)
    assert shop.item in set(RELICS) - set(room.player.items)
    assert shop.price == 1


def test_prices_rise_with_the_tier_unless_the_map_sets_them():
    legend = {"a": thing("shop", kind="spurs"), "b": thing("shop", kind="spurs", price=7)}
    room = Room("@ab", properties={"loot_tier": 3}, **legend)
    assert [shop.price for shop in things(room, Role.SHOP)] == [3 * RULES.items["spurs"].price, 7]


def test_an_altar_takes_a_heart_container_for_the_relic_on_its_card():
    room = shrine_room("blood_altar")
    (relic,), terms = wares(room, Role.SHRINE), card(room).description
    assert terms.startswith("Give: One heart container")
    assert RULES.items[relic].description in terms
    room.play("PP")
    assert room.player.items == ("broken_heart", relic)
    assert room.player.at_hand is None
    assert kit_of(room.attempt.world).items == room.player.items
    assert room.player.full_health < 6


def test_an_altar_never_takes_the_last_heart_container():
    room = shrine_room("blood_altar", items=("broken_heart",) * 5)
    room.play("P")
    assert not room.beats_of("bargain")
    assert "never takes your last heart" in card(room).note


def test_a_curse_pays_at_once_and_outlasts_waiting():
    room = shrine_room("miserly_idol", properties={"loot_tier": 2})
    gold = things(room, Role.SHRINE)[0].gold
    assert card(room).description.endswith(f"Get: {gold} gold.")
    room.play("P" + "I" * 40)
    assert room.player.gold == gold
    assert [each.name for each in room.player.statuses] == ["frailty"]


@pytest.mark.parametrize("kind", ["miserly_idol", "black_candle"])
def test_a_curse_goes_down_the_stairs_and_ends_at_the_tenth_kill(kind):
    room = shrine_room(kind)
    room.play("P")
    (curse,) = room.player.statuses
    assert "next 10 kills" in RULES.statuses[curse.name].description
    for _ in range(10):
        room = Room("@z.", z=enemy("slime", health=1), kit=kit_of(room.attempt.world))
        assert [each.name for each in room.player.statuses] == [curse.name]
        room.play("R")
    assert not room.player.statuses
    assert not kit_of(room.attempt.world).statuses


def test_only_a_status_with_no_end_can_linger():
    with pytest.raises(InputError, match="lingers"):
        library("statuses.haste.lingers=true")


def test_a_drawn_shrine_asks_for_gold_only_of_a_hero_who_has_it():
    def prices(gold):
        rooms = (Room("@SSSS", S=thing("shrine"), kit=Kit(gold=gold), seed=n) for n in range(4))
        return [each.price for room in rooms for each in things(room, Role.SHRINE)]

    assert not any(prices(0))
    assert any(prices(500))


def test_a_trade_takes_the_oldest_relic_and_lays_out_two():
    assert "no relic" in card(shrine_room("trading_stone")).note
    room = shrine_room("trading_stone", items=("boots", "spurs", "cymbal"))
    assert card(room).description.startswith("Give: Your Spurs.")
    room.play("P")
    assert room.player.items == ("boots", "cymbal")
    assert len(set(wares(room, Role.ITEM)) - {"spurs", "cymbal"}) == 2


def test_a_well_heals_only_a_hero_who_is_hurt_and_can_pay():
    for health, gold, after in ((6, 70, (6, 70)), (1, 69, (1, 69)), (1, 70, (5, 0))):
        room = shrine_room("wishing_well", health=health, gold=gold)
        room.play("P")
        assert (room.player.health, room.player.gold) == after


def test_a_challenge_calls_marked_enemies_of_the_level_and_pays_when_they_are_dead():
    room = Room(
        HALL + "\n#######\nz......", S=thing("shrine", kind="champion_gong"), z=enemy("cultist")
    )
    (prize,) = wares(room, Role.SHRINE)
    room.play("PI")
    assert len(room.frame.portals) == 5
    assert not room.player.items
    room.play("III")
    called = [body for body in room.foes if body.statuses]
    assert [(b.traits.kind, b.statuses[0].name) for b in called] == [("cultist", "challenger")] * 5
    pilot = bot_named("careful")(room.loaded)
    while len(room.foes) > 1 and room.frame.beat < 200:
        assert not room.player.items
        room.step(pilot(room.frame))
    assert room.player.items == (prize,)
    assert len(room.beats_of("challenge_won")) == 1


def test_shrines_without_a_kind_differ_and_ask_for_no_relic_in_vain():
    kinds = [each.bargain for each in things(Room("@" + "S" * 8, S=thing("shrine")), Role.SHRINE)]
    assert sorted(kinds) == sorted(set(RULES.shrines) - {"trading_stone"})


def test_a_card_names_the_family_and_what_the_hero_has_of_it():
    player = Room("@.", kit=Kit(items=("cymbal", "spurs"))).player
    assert family_note("war_drum", player, RULES) == "Song relic: you have Cymbal"
    assert family_note("stiletto", player, RULES) == "Shadow relic"


def test_a_bot_buys_rerolls_and_bargains_but_keeps_its_last_hearts():
    legend = {
        "s": thing("shop", kind="any_relic"),
        "r": thing("reroll"),
        "h": thing("shop", kind="phoenix_feather", hearts=2),
        "S": thing("shrine", kind="twin_idols"),
    }
    room = Room("@.s.r.h.S..\n..........>", god=False, kit=Kit(gold=600, health=3), **legend)
    pilot = bot_named("careful")(room.loaded)
    while not room.frame.outcome and room.frame.beat < 200:
        room.step(pilot(room.frame))
    assert room.beats_of("reroll")
    assert room.beats_of("buy")
    assert room.player.gold < 200
    assert room.frame.outcome == "won"
    assert not room.beats_of("pay_hearts")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("shrines.toll_stone.get.gold=0", "gives nothing"),
        ("items.any_relic.heals=1", "can do nothing itself"),
        ("items.any_food.choices=2", "needs `draws: relic`"),
    ],
)
def test_data_that_cannot_work_is_refused(change, message):
    with pytest.raises(InputError, match=message):
        library(change)


def test_a_reroll_with_nothing_to_restock_is_reported():
    room = Room("@rs", r=thing("reroll"), s=thing("shop", kind="apple"))
    assert any("restocks nothing" in warning for warning in room.loaded.warnings)
    assert not suggested_use(room.frame, RULES).ready


def test_a_trade_never_offers_the_relic_that_it_took():
    room = shrine_room("trading_stone", items=tuple(RELICS[:-1]))
    room.play("P")
    assert wares(room, Role.ITEM) == RELICS[-1:]


@pytest.mark.parametrize("term", ["get.item", "give.burden"])
def test_a_trade_takes_a_relic_whose_slot_the_new_item_fills(term):
    changes = (
        "items.spurs.slot=feet",
        "items.boots.slot=feet",
        "shrines.trading_stone.get.item=apple",
    )
    changes += (f"shrines.trading_stone.{term}=boots",)
    legend = {"S": thing("shrine", kind="trading_stone")}
    room = Room(HALL, changes=changes, kit=Kit(items=("spurs",)), **legend)
    room.play("P")
    assert room.player.items == ("boots",)
    assert "spurs" not in wares(room, Role.ITEM)

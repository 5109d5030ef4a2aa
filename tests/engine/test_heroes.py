"""Each hero breaks its own rule, and none breaks the referee's."""

from random import Random

import pytest

from rhythm_dungeon.engine import items
from rhythm_dungeon.engine.basics.song_form import Section, SongForm
from rhythm_dungeon.engine.hero.commands import STEPS
from rhythm_dungeon.engine.prediction import Predictor
from rhythm_dungeon.engine.world.equipment import Kit
from rhythm_dungeon.game.bots import Script
from rhythm_dungeon.game.bots.careful import Careful
from tests.engine.test_random_games import play_with_effects
from tests.helpers.room import Room, area, enemy, library, thing

HEROES = list(library().own_rules.heroes)
SHOP = """
    .....
    .@s..
    .....
"""


def shop(**options):
    ware = thing("shop", kind="spear", price=10)
    return Room(SHOP, s=ware, hero="herbalist", kit=Kit(gold=10), **options)


@pytest.mark.parametrize("hero", HEROES[1:])
def test_no_hero_breaks_a_rule_in_a_random_war(hero):
    room = play_with_effects(Random(HEROES.index(hero)), hero=hero)
    assert room.loaded.rules.hero_name == hero
    assert room.frame.beat == 40


def test_a_whole_spin_on_a_ware_buys_it_and_the_frame_names_the_presses():
    room = shop()
    room.play("R")
    assert room.player.spin == ("down", "left", "up", "right")
    room.play("DL.U")
    assert (room.player.tile, room.player.gold, room.player.spin) == ((2, 1), 10, ("right",))
    predicted = Predictor(room.loaded.level, room.loaded.rules).play(
        room.frame, Script("R").commands
    )
    room.play("R")
    assert (room.player.weapon, room.player.gold) == ("spear", 0)
    assert predicted[0].player.weapon == "spear"


@pytest.mark.parametrize("moves", ["RRLLRRLL", "RUDUDUD", "RDDUUDD", "RLRLRLRL", "RDLULR", "RP"])
def test_no_walk_or_idle_dance_over_a_ware_buys_it(moves):
    room = shop()
    room.play(moves)
    assert room.player.gold == 10


def test_the_buttons_do_nothing_for_a_hero_who_has_only_directions():
    room = Room("@..", hero="herbalist")
    room.play("EGHI")
    assert not any(frame.events for frame in room.frames)
    assert room.player.tile == (0, 0)


def test_a_direction_leaps_a_pit_and_two_knocks_break_a_wall():
    room = Room("@_...", lambda map_: area("cracked_wall", 3, 0, 1, 1)(map_), hero="herbalist")
    room.play("RRRR")
    assert room.beats_of("dodge") == [1]
    assert room.beats_of("wall_broken") == [3]
    assert room.player.tile == (3, 0)


@pytest.mark.parametrize("streak", [7, 23, 47])
def test_a_leap_and_a_knock_work_one_beat_before_the_groove_rises(streak):
    pit = Room("@_.", hero="herbalist", kit=Kit(streak=streak))
    pit.play("R")
    assert pit.player.tile == (2, 0)
    wall = Room("@..", area("cracked_wall", 1, 0, 1, 1), hero="herbalist", kit=Kit(streak=streak))
    wall.play("RR")
    assert wall.beats_of("wall_broken") == [2]


def test_a_pedestal_of_supplies_has_food_for_a_hero_who_can_use_none():
    room = Room("@s", s=thing("shop", kind="any_supply"), hero="herbalist")
    (shop,) = room.frame.things
    assert room.loaded.rules.items[shop.item].is_food


def test_a_bump_parries_a_blow_that_is_due():
    room = Room("@s", s="soldier", hero="herbalist", god=False)
    room.wait_until(lambda: room.player.tile in room.frame.danger)
    room.play("L")
    assert room.beats_of("parried", "@")
    assert room.player.health == room.player.full_health


def test_a_potion_is_drunk_unasked_at_half_health():
    room = Room("@.", hero="herbalist", kit=Kit(health=3), god=False)
    room.wait(6)
    assert (room.player.health, room.player.potions) == (5, 2)


def test_what_needs_a_button_is_not_offered_to_a_hero_without_any():
    rules = library().for_hero("herbalist").own_rules
    gains = {**rules.wares, **rules.skills}
    useless = {name for name, gain in gains.items() if items.is_useless(rules, name, gain)}
    assert {"bomb", "bubble", "spurs", "red_cape", "frostcraft", "boots"} <= useless
    assert useless.isdisjoint({"potion", "main_gauche", "spear", "vigour", "key"})
    drawn = Room("@sssssss", s=thing("shop", kind="any_supply"), hero="herbalist").frame.things
    assert useless.isdisjoint(each.item for each in drawn)


def test_a_useless_find_turns_into_gold():
    room = Room("@b", b=thing("item", kind="bomb"), hero="herbalist")
    room.play("R")
    assert (room.player.gold, room.player.charges.get("bomb")) == (15, None)


def test_only_a_miss_that_follows_a_press_costs_a_heart():
    room = Room("@.", hero="jeweller", god=False)
    room.play("...RI....L.")
    assert room.beats_of("missed_beat") == [6, 11]
    assert room.player.health == 4


def test_a_miss_takes_the_last_heart_unless_something_revives():
    room = Room("@.", hero="jeweller", god=False, kit=Kit(health=1, items=("phoenix_feather",)))
    room.play("I.I.I.I.")
    assert room.beats_of("revived") == [2]
    assert (room.frame.outcome, room.frame.events[-1].name) == ("dead", "missed_beat")


def test_a_held_hero_owes_no_beat():
    held = "hero.triggers={on: step, do: {give: bind, to: self}}"
    room = Room("@.", hero="jeweller", god=False, changes=(held,))
    room.play("R..I.")
    assert room.player.struggles_left
    assert room.player.health == 6


def test_any_enemy_takes_five_beats_to_notice_the_scout():
    watcher = enemy("cultist", detection="radial", detection_radius=9)
    usual, scout = (Room("@......c", c=watcher, hero=hero) for hero in ("", "scout"))
    scout.wait(5)
    assert (usual.beats_of("alert"), scout.beats_of("alert")) == ([0], [4])


@pytest.mark.parametrize("kind", ["cultist", "bellringer"])
def test_smoke_makes_the_scouts_next_hit_a_surprise_again(kind):
    foe = enemy(kind, health=20, detection="radial", detection_radius=9)
    room = Room("@c..\n....", c=foe, hero="scout")
    room.wait_until(lambda: (room["c"].awareness, room["c"].stance) == ("alert", "open"))
    room.play("4")
    assert room["c"].awareness != "alert"
    room.wait_until(lambda: room.beside_player("c"), most=2)
    health, way = room["c"].health, "R" if room["c"].tile[1] == room.player.tile[1] else "D"
    room.play(way)
    assert health - room["c"].health == 4


@pytest.mark.parametrize(("section", "damage"), [("verse", 1), ("chorus", 2), ("break", 0)])
def test_the_bards_chord_follows_the_section(section, damage):
    song = SongForm(sections=((0, Section(section)),))
    room = Room("@.d", d=enemy("dummy", health=9), hero="bard", song=song)
    room.wait(4)
    assert room["d"].health == 9 - damage
    assert [status.name for status in room["d"].statuses] == ([] if damage else ["sleep"])


def test_the_careful_bot_fights_and_shops_on_four_directions():
    ware = thing("shop", kind="heart_vessel", price=10)
    picture = "@.s.....\n........\n.....c.."
    room = Room(picture, s=ware, c="soldier", hero="herbalist", kit=Kit(gold=10), god=False)
    pilot = Careful(room.loaded)
    for _ in range(50):
        room.step(pilot(room.frame))
    assert set(room.attempt.commands) <= {*STEPS, None}
    assert "heart_vessel" in room.player.items
    assert not room.foes

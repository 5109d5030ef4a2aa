"""These tests cover the hero's moves other than the step and the strike."""

import pytest

from tests.helpers.room import BLIND, Room, enemy, thing

BESIDE = """
    .......
    ..@a...
    .......
"""
SACK = enemy("dummy", poise=0)


def guarding(**settings):
    """Returns a soldier that does nothing but guard."""
    only = {
        "actions.guard.weight": 9,
        "actions.guard.hold_beats": 30,
        "actions.guard.counter_chance": 0,
    }
    return enemy("soldier", health=9, movement="static", **only, **settings)


def lying(room, role):
    return [(thing.item, thing.tile) for thing in room.frame.things if thing.role == role]


def test_a_guard_raised_on_the_beat_of_the_blow_parries():
    room = Room(BESIDE, a="cultist", god=False)
    room.play(".G....")
    assert (room.beats_of("parried"), room.frames[2].enemies[0].stance) == ([2], "staggered")
    assert (room.beats_of("windup"), room.frames[5].player.health) == ([0, 5], 6)


def test_a_guard_that_was_already_up_only_blocks_and_the_attacker_recoils():
    room = Room(BESIDE, a=enemy(**{"actions.strike.attack.windup_beats": 2}), god=False)
    room.play("GG...")
    assert (room.beats_of("blocked"), room.beats_of("parried"), room.player.health) == ([2], [], 6)
    assert room.beats_of("windup") == [0, 5]


def test_a_guard_wears_out_breaks_and_comes_back():
    room = Room(
        BESIDE,
        a=enemy(
            **{"actions.strike.attack.windup_beats": 2, "actions.strike.attack.guard_damage": 2}
        ),
        god=False,
    )
    room.play("G" * 7 + "ULLL")
    assert (room.beats_of("blocked"), room.beats_of("guard_broken")) == ([2], [7])
    assert [room.frames[beat].player.guard_points for beat in (1, 2, 7, 10, 11)] == [3, 1, 0, 0, 1]
    assert room.player.health == 5


def test_a_guard_does_not_cover_the_back():
    room = Room("a@a", a="cultist", god=False)
    room.play(".G")
    assert (room.beats_of("parried"), room.player.health) == ([2], 5)


def test_an_unblockable_mark_says_so_and_ignores_a_guard():
    room = Room(BESIDE, a="golem", god=False)
    room.play(".G")
    assert (room.frames[0].marks[0].unblockable, room.player.health) == (True, 5)


def test_a_parry_disarms_and_the_player_can_take_the_weapon():
    room = Room(BESIDE, a=enemy("soldier", **{"actions.slash.weight": 9}))
    room.play(".G")
    assert (room["a"].disarmed, lying(room, "weapon")) == (True, [("cleaver", (5, 1))])


def test_a_guard_sends_a_shot_back_stronger():
    room = Room("@....a", a="popup_shooter", god=False)
    room.play("..G.")
    assert (room.beats_of("reflected"), room.beats_of("died"), room.player.health) == ([3], [4], 6)


def test_a_hidden_enemy_cannot_be_hurt():
    room = Room("@a", a="popup_shooter")
    room.play(".R")
    assert (room.beats_of("evaded"), room["a"].health) == ([2], 3)


@pytest.mark.parametrize("moves", ["HR", "HH"])
def test_a_heavy_strike_takes_two_beats_and_hits_harder(moves):
    room = Room(BESIDE, a=SACK)
    room.play(moves)
    assert (room["a"].health, room["a"].tile, room.player.cooldown_beats) == (18, (4, 1), 2)


def test_a_raised_weapon_does_not_stop_the_player_stepping_away():
    room = Room(BESIDE, a=SACK)
    room.play("HLRR")
    assert room["a"].health == 19


def test_poise_runs_out_and_comes_back():
    quick, slow = Room(BESIDE, a="dummy"), Room(BESIDE, a="dummy")
    quick.play("R.R.R")
    slow.play("R.R" + "." * 9 + "R")
    assert (quick.beats_of("staggered"), slow.beats_of("staggered")) == ([5], [])


def test_an_enemys_guard_blocks_from_the_front_until_it_breaks():
    room = Room("@.a", a=guarding(), difficulty="elite")
    room.play("RR.R.R")
    assert (room.beats_of("blocked"), room.beats_of("guard_broken")) == ([2, 4], [6])


def test_a_heavy_strike_breaks_a_guard_at_once():
    room = Room("@.a", a=guarding(), difficulty="elite")
    room.play("RHR")
    assert room.beats_of("guard_broken") == room.beats_of("staggered") == [3]


@pytest.mark.parametrize(("speed", "moment"), [(1, "blocked"), (8, "hurt")])
def test_a_guard_turns_only_on_its_primary_beat_so_it_can_be_flanked(speed, moment):
    room = Room("...\n@.a", a=guarding(move_per_beats=speed), difficulty="elite")
    room.play("RURD")
    assert (room.beats_of("guard", "a"), room.beats_of(moment, "a")) == ([1], [4])


def test_armour_takes_off_what_the_guard_let_through():
    room = Room(
        BESIDE, a="dummy", changes=("enemies.dummy.interceptors=[guard, armour]", "hero.damage=3")
    )
    room.play("R")
    assert room["a"].health == 18


def test_a_dodge_leaps_a_pit_or_an_enemy_and_then_needs_a_rest():
    room = Room("@_.a.....", a=SACK)
    room.play("E...EEE")
    assert [frame.player.tile[0] for frame in room.frames] == [0, 2, 2, 2, 2, 4, 5, 6]


def test_a_potion_works_two_beats_later_unless_a_wound_wastes_it():
    safe, hurt = Room("@.", god=False), Room("@..a", a="cultist", god=False)
    for room in (safe, hurt):
        room.attempt.world.hero.health = 3
        room.play(".Q..")
    assert [(room.player.health, room.player.potions) for room in (safe, hurt)] == [(5, 1), (2, 1)]


def test_a_rack_swaps_weapons_and_a_spear_reaches_further():
    room = Room("r@.a", r=thing("rack", kind="spear"), a=SACK)
    room.play("PR")
    assert (lying(room, "rack"), room.player.tile, room["a"].health) == (
        [("sword", (0, 0))],
        (1, 0),
        19,
    )


def test_a_dropped_weapon_can_be_taken_up_again_and_bare_hands_are_slow():
    room = Room("@.")
    room.play("XP")
    assert [(f.player.weapon, f.player.attack_beats) for f in room.frames[1:]] == [
        ("", 3),
        ("sword", 2),
    ]


def test_an_enemy_hits_harder_with_a_heavier_weapon_than_its_own():
    room = Room(
        "@...a.w", w=thing("weapon", kind="club"), a=enemy("soldier", move_per_beats=1), god=False
    )
    room.attempt.world.enemies[2].weapon = ""
    room.wait_until(lambda: room.beats_of("hurt", "@"))
    assert room.player.health == 4


def test_a_thrown_pot_hits_the_first_enemy_and_a_thrown_weapon_lands_by_it():
    room = Room("p.@..a", p=thing("barrel", kind="pot"), a=SACK)
    room.play("LPRTT")
    assert (room["a"].health, lying(room, "barrel"), lying(room, "weapon")) == (
        18,
        [],
        [("sword", (5, 0))],
    )


def test_a_thrown_barrel_explodes_after_its_fuse():
    room = Room("o.@...a.", o=thing("barrel"), a=SACK)
    room.play("LPRT..")
    assert (room.beats_of("blast"), room["a"].health) == ([6], 18)


def test_a_carried_barrel_is_put_down_ahead():
    room = Room("o@..", o=thing("barrel"))
    room.play("PRX")
    assert (lying(room, "barrel"), room.player.carrying) == ([("barrel", (3, 0))], "")


def test_a_bubble_traps_an_enemy_for_a_homing_pop():
    room = Room("@b....a\n.......", b=thing("item", kind="bubble"), a=enemy(health=5))
    room.play("RBD.")
    assert (room["a"].stance, room["a"].tile) == ("held", (4, 0))
    room.play("B")
    assert (room["a"].stance, room["a"].health) == ("open", 2)


def test_a_tornado_kills_all_in_its_line_that_accept_it():
    legend = {
        "t": thing("item", kind="tornado"),
        "a": enemy(health=9, **BLIND),
        "g": enemy("golem", **BLIND),
    }
    room = Room("@t.aga", **legend)
    room.play("ORO")
    assert (room.beats_of("not_ready"), [body.health for body in room.frame.enemies]) == ([1], [4])


def test_a_killing_blow_throws_half_as_far():
    room = Room("@a......", a=enemy(health=1), changes=("hero.knockback_tiles=4",))
    room.play("R")
    assert [event.tile for event in room.frame.events if event.moment == "pushed"] == [(3, 0)]


def test_a_flyers_drop_lands_where_the_player_can_reach_it():
    room = Room(".@__a", a=enemy(flies=True, health=1, drops="key"), god=False)
    room.play(".R")
    assert room.player.items == ("key",)


def test_an_enemy_respawns_through_a_portal():
    room = Room("@a", a=enemy(health=1, respawn_beats=4, **BLIND))
    room.play("R....")
    assert [frame.portals for frame in room.frames[2:]] == [(), ((1, 0),), ((1, 0),), ()]
    assert [(body.tile, body.health) for body in room.frame.enemies] == [((1, 0), 1)]


@pytest.mark.parametrize("beats", [(4, 0), (0, 4), (4, 6)])
def test_each_part_of_a_merge_respawns_as_it_was_and_the_whole_pays_nothing(beats):
    a, b = (enemy("slime", respawn_beats=each, gold=5) for each in beats)
    room = Room("@.....ab", a=a, b=b)
    room.let("careful")
    died = room.frame.beat
    room.wait(beats=6)
    appeared = [
        (f.beat - died, e.tile) for f in room.frames for e in f.events if e.moment == "appear"
    ]
    assert appeared == [(due, (x, 0)) for x, due in enumerate(beats, start=6) if due]
    assert room.frames[died + 4].enemies[0].traits.kind == "slime"
    assert (room.player.gold, lying(room, "gold")) == (0, [])


def test_a_drop_passes_through_a_merge():
    room = Room("@....ks", k=enemy("slime", drops="key"), s="slime")
    room.let("careful")
    assert [item for item, _ in lying(room, "item")] == ["key"]

"""Each type of attack marks and hits the tiles that its settings say."""

import pytest

from tests.helpers.room import BLIND, ONE_BEAT_SIGNS, Room, area, enemy, thing

YARD = """
    .........
    .........
    ..@...a..
    .........
    .........
"""
BESIDE = YARD.replace("@...a", "@a...")


def using(attack, **changes):
    """Returns a sturdy cultist that has only this attack."""
    settings = {f"actions.strike.attack.{name}": value for name, value in changes.items()}
    if changes:
        settings["actions.strike.attack.extends"] = attack
    return enemy(
        health=9, **{"actions.pursue": "null"}, **(settings or {"actions.strike.attack": attack})
    )


def marked(room):
    return sorted({mark.tile for mark in room.frame.marks})


def test_an_arc_takes_in_both_sides():
    assert marked(Room(BESIDE, a=using("boss_swipe"))) == [(2, 1), (2, 2), (2, 3)]


def test_lead_also_marks_the_tile_ahead_of_a_moving_player():
    room = Room("@...\n.a..", a=using("soldier_slash"))
    room.play("R")
    assert marked(room) == [(1, 0), (2, 0)]


@pytest.mark.parametrize(("tracking", "tile"), [(True, (3, 1)), (False, (2, 2))])
def test_tracking_moves_the_marks_in_the_windup(tracking, tile):
    room = Room(BESIDE, a=using("stab", windup_beats=4, tracking=tracking))
    room.play("UR.")
    assert room.frame.danger == [tile]


def test_an_attack_that_stays_active_hits_once_and_catches_a_latecomer():
    room = Room(BESIDE, a=using("stab", active_beats=4))
    room.play("U.D.")
    assert (room.beats_of("hurt", "@"), room.frames[3].marks) == ([3], ())


def test_a_lunge_marks_its_path_and_reserves_its_landing():
    room = Room(YARD.replace("@...a", "@..a."), a=using("lunge"))
    room.wait(beats=1)
    assert (marked(room), room["a"].next) == ([(1, 2), (2, 2), (3, 2), (4, 2)], (3, 2))


def test_a_charge_runs_past_a_player_who_sidesteps():
    room = Room(YARD, a=using("heavy_charge"))
    room.play("U.")
    assert (room["a"].tile, room.beats_of("hurt", "@")) == ((0, 2), [])


def test_a_static_enemy_never_dashes():
    room = Room(YARD, a=enemy(movement="static", **{"actions.strike.attack": "heavy_charge"}))
    room.wait(beats=6)
    assert room.beats_of("windup") == []


@pytest.mark.parametrize(
    ("difficulty", "cap", "hits"),
    [("normal", 2, [2, 4]), ("normal", 3, [2, 4, 6]), ("hard", 2, [1, 2, 3])],
)
def test_a_combo_is_capped(difficulty, cap, hits):
    sure = tuple(f"attacks.{name}.follow_up_chance=1" for name in ("quick_slash", "quick_slash_2"))
    a = enemy(**{"actions.strike.attack": "quick_slash", "actions.strike.max_combo": cap})
    room = Room(BESIDE, a=a, changes=sure, difficulty=difficulty)
    room.wait(beats=7)
    assert room.beats_of("hurt", "@") == hits


def test_on_hard_a_shot_marks_only_the_stretch_that_it_flies_next():
    room = Room("@......a", a=using("cannon_shot"), difficulty="hard")
    room.wait(beats=3)
    assert [[x for x, _ in frame.danger] for frame in room.frames] == [
        [4, 5, 6],
        [1, 2, 3],
        [0],
        [],
    ]
    assert room.beats_of("hurt", "@") == [3]


def test_a_shot_outlives_its_shooter_but_a_windup_does_not():
    room = Room("@......a", a=using("cannon_shot"))
    room.wait(beats=2)
    room.attempt.world.remove(room.attempt.world.enemies[2])
    room.wait(beats=2)
    assert room.beats_of("hurt", "@") == [4]


def test_nobody_shoots_through_a_prop():
    room = Room("@..p...a", p=thing("prop"), a=using("arrow_shot"))
    room.wait(beats=4)
    assert room.beats_of("windup") == []


def test_high_ground_adds_to_a_shots_range():
    low, high = (
        Room("@.........a", *drawn, a=using("arrow_shot"))
        for drawn in ([], [area("high_ground", 10, 0, 1, 1)])
    )
    assert (low.beats_of("windup"), high.beats_of("windup")) == ([], [0])


def test_a_fireballs_blast_is_marked_before_it_hurts():
    room = Room(YARD, a=using("fireball"))
    room.play(".U.U.")
    assert (room.beats_of("lit"), room.beats_of("blast"), room.beats_of("hurt", "@")) == (
        [3],
        [5],
        [],
    )
    assert len(room.frames[4].danger) == 9


def test_reach_is_the_gap_between_bodies():
    for picture in ("..@\n...\n.a.\n...", "a..@\n...."):
        room = Room(picture, a=enemy(size=2, **{"actions.strike.attack.range_tiles": 2}))
        assert room.beats_of("windup") == [0]


def test_an_enemy_without_attacks_is_harmless():
    room = Room(BESIDE, a=enemy(**{"actions.strike": "null"}))
    room.wait(beats=8)
    assert room.beats_of("hurt") == []


def test_losing_its_target_cancels_a_swing_and_the_cooldown_still_runs():
    slow = {"actions.strike.attack.windup_beats": 5, "actions.strike.attack.cooldown_beats": 12}
    room = Room("...@a", a=enemy(movement="static", disengage_tiles=3, **slow))
    room.play("LLRR" + "." * 10)
    assert (room.frames[2].marks, room.beats_of("swing"), room.beats_of("windup")) == (
        (),
        [],
        [0, 14],
    )


def test_contact_is_marked_round_the_reserved_tile_at_its_own_interval():
    thorny = enemy(**{"actions.strike": "null", "contact.interval_beats": 3})
    room = Room("#@..a#", a=thorny, changes=ONE_BEAT_SIGNS)
    assert room.frame.danger == [(2, 0), (4, 0)]
    room.wait(beats=8)
    assert room.beats_of("hurt", "@") == [2, 5, 8]


def test_contact_and_swing_combine_and_contact_can_push():
    room = Room("#..@a#", a=enemy(**{"contact.knockback_tiles": 1}), god=False)
    room.wait(beats=2)
    assert (room.player.health, room.player.tile) == (4, (2, 0))


def test_barrels_chain_a_fuse_at_a_time_and_hurt_everyone():
    room = Room(".@ooa.", o=thing("barrel"), a=enemy(health=9, **BLIND), god=False)
    room.play("RL...")
    assert (room.beats_of("lit"), room.beats_of("blast")) == ([1, 3], [3, 5])
    assert (room["a"].health, room.player.health, room.frame.things) == (7, 6, ())


@pytest.mark.parametrize(("rule", "health"), [("sides", 20), ("friendly_fire", 18)])
def test_the_team_rule_decides_who_is_hurt(rule, health):
    room = Room("@a\nd.", a=using("ground_slam"), d="dummy", changes=(f"combat.team_rule={rule}",))
    room.wait(beats=2)
    assert room["d"].health == health


def test_an_enemy_on_the_players_team_leaves_the_player_alone():
    room = Room(BESIDE, a=enemy(team="player"))
    room.play("R..")
    assert (room["a"].awareness, room["a"].health) == ("idle", 2)


def test_an_area_attack_waits_until_it_would_cover_the_player():
    straight, diagonal = (Room(p, a=using("ground_slam")) for p in ("@.a", "@.\n.a"))
    assert (straight.beats_of("windup"), diagonal.beats_of("windup")) == ([], [0])


def test_a_volley_hits_once_even_where_its_shots_overlap():
    room = Room(YARD, a=using("triple_shot"))
    room.play("RE..")
    assert room.beats_of("hurt", "@") == [2]


def _mage(**settings):
    weights = {f"actions__{name}__weight": 0 for name in ("fire_circle", "summon_swarm")}
    return enemy("mage", movement="static", **weights, **settings)


@pytest.mark.parametrize(("moves", "hurt"), [(".....", [3]), ("...U.", [3, 5])])
def test_a_fireball_that_hits_bursts_round_its_victim(moves, hurt):
    room = Room(".......\n.@....a\n.......", a=_mage())
    room.play(moves)
    ring = {(x, y) for x in range(3) for y in range(3)} - {(1, 1)}
    assert {(mark.tile, mark.in_beats) for mark in room.frames[3].marks} == {(t, 2) for t in ring}
    assert (room.beats_of("hurt", "@"), room.beats_of("blast")) == (hurt, [5])


def test_a_fireball_that_is_sent_back_bursts_on_those_beside_the_mage():
    room = Room("......b\n.@....a", a=_mage(), b="dummy")
    room.play("..G......")
    assert (room["a"].health, room["b"].health, room.beats_of("hurt", "@")) == (1, 18, [])


def test_without_bursts_on_hit_a_shot_that_hits_makes_no_blast():
    room = Room("@....a", a=_mage(actions__fireball__attack__bursts_on_hit="false"))
    room.wait(6)
    assert (room.beats_of("hurt", "@"), room.beats_of("blast")) == ([3], [])


def test_displacing_an_enemy_stops_its_contact_damage():
    thorny = enemy(**{"actions.strike": "null", "contact.interval_beats": 1})
    room = Room("@a...", a=thorny, changes=("hero.knockback_tiles=3",))
    room.play("R")
    assert room.beats_of("hurt", "@") == []


def test_a_swings_period_is_exact_on_a_difficulty_that_thinks_slowly():
    room = Room("@a", a=using("stab", cooldown_beats=2), difficulty="easy")
    room.wait(beats=42)
    assert room.beats_of("swing") == [2, 15, 28, 41]


def test_a_dash_with_contact_damage_leaves_the_last_free_side():
    settings = {"actions.strike.attack": "heavy_charge", "contact.damage": 1}
    room = Room(".@...a", a=enemy(**settings))
    room.play("L")
    assert (room.player.tile, room["a"].next) == ((0, 0), (2, 0))


@pytest.mark.parametrize(("between", "marked"), [(".", True), ("#", False), ("+", False)])
def test_walls_and_shut_doors_shield_from_contact_and_from_a_drawn_attack(between, marked):
    glow = Room(f"@.{between}a", a=enemy("fire_elemental", movement="static", idle="static"))
    glow.wait(4)
    assert any(m.tile == (1, 0) for frame in glow.frames for m in frame.marks) == marked
    bishop = enemy("marble_bishop", movement="static")
    smite = Room(f"@....\n.a...\n..{between}..\n.....", a=bishop)
    smite.wait(6)
    tiles = {mark.tile for frame in smite.frames for mark in frame.marks}
    assert ((0, 0) in tiles, (3, 3) in tiles) == (True, marked)

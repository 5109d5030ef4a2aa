"""Statuses hold, burn, slow, hasten, charm and lull, and each ends as its settings say."""

import pytest

from rhythm_dungeon.engine.basics.rhythm import Rhythm
from rhythm_dungeon.engine.world.equipment import Kit, kit_of
from tests.helpers.room import Room, enemy, thing

CORRIDOR = "@" + "." * 20 + "a"


def names(fighter):
    return [status.name for status in fighter.statuses]


def post(**settings):
    return enemy(**{"movement": "static", "health": 20, "actions__strike": "null"} | settings)


def giver(status, **settings):
    """Returns an enemy whose first blow, on beat 2, gives the hero a status."""
    attack = {"actions.strike.attack.status": status, "actions.strike.attack.cooldown_beats": 99}
    return enemy(movement="static", health=20, **attack, **settings)


def wand(name="frost_wand"):
    return Kit(charges={name: 2})


def test_a_frozen_enemy_does_nothing_until_the_ice_melts():
    room = Room("@.....a", a="cultist", kit=wand())
    room.play("R4" + "." * 8)
    assert (room.beats_of("status", "a"), room.beats_of("status_ended", "a")) == ([2], [8])
    assert room.step_beats("a") == [1, 2, 9, 10]
    assert room.frames[2].awake[0].stance == "held"


def test_a_blow_shatters_the_ice_for_two():
    room = Room("@.a", a=post(), kit=wand())
    room.play("R4R")
    assert (room["a"].health, names(room["a"]), room["a"].stance) == (18, [], "open")


def test_a_boss_thaws_sooner_and_is_never_charmed():
    room = Room(
        "@..a.\n.....", a=enemy("boss"), kit=Kit(charges={"frost_wand": 1, "love_charm": 1})
    )
    room.play("R44..")
    assert (room.beats_of("status"), room.beats_of("status_ended")) == ([2], [4])
    assert room.beats_of("resisted") == [3]


def test_an_immune_enemy_resists():
    room = Room("@.a", a=post(immune="freeze"), kit=wand())
    room.play("R4")
    assert (names(room["a"]), room.beats_of("resisted")) == ([], [2])


def test_whoever_is_parried_burns_on_every_second_beat_and_the_kill_is_the_heros():
    room = Room("@a", a=enemy(health=2), kit=Kit(items=("ring_of_embers",)))
    room.play(".G.....")
    assert (room.beats_of("parried"), room.beats_of("hurt", "a")) == ([2], [4, 6])
    (death,) = (event for event in room.frames[6].events if event.moment == "died")
    assert (death.by, room.player.score > 0) == (0, True)


@pytest.mark.parametrize(("difficulty", "warning_beats"), [("normal", 2), ("hard", 1)])
def test_fire_marks_the_heros_tile_before_it_hurts(difficulty, warning_beats):
    room = Room("@a", a=giver("burn"), difficulty=difficulty)
    room.wait(9)
    marked = [f.beat for f in room.frames for m in f.marks if m.style == "effect"]
    burnt = [
        f.beat for f in room.frames for e in f.events if (e.moment, e.name) == ("hurt", "burn")
    ]
    assert len(burnt) == 2
    assert burnt[0] - marked[0] == warning_beats


def test_a_burning_hero_who_keeps_moving_is_not_hurt():
    room = Room("........@a", a=giver("burn"))
    room.play(".." + "L" * 7)
    assert (room.beats_of("hurt", "@"), room.beats_of("flare")) == ([2], [6, 8])


def test_a_guard_keeps_a_status_off():
    room = Room("@a", a=giver("burn"))
    room.play("GG")
    assert (room.beats_of("blocked"), names(room.player)) == ([2], [])


@pytest.mark.parametrize(
    ("status", "rhythm", "step_beats"),
    [
        ("slow", "x", [2, 4, 6, 8]),
        ("slow", "x.", [4, 8]),
        ("haste", "x..", [1, 2, 3, 4, 5, 6, 7, 8]),
    ],
)
def test_slow_and_haste_change_an_enemys_rhythm(status, rhythm, step_beats):
    room = Room(CORRIDOR, a=enemy(rhythm=rhythm, statuses=status))
    room.wait(8)
    assert room.step_beats("a") == step_beats
    assert [beat for beat in range(1, 9) if room["a"].traits.rhythm.acts_on(beat)] == step_beats


def test_a_slowed_enemy_falls_behind_its_twin_and_then_marches_with_it_again():
    picture = "@a..................\n" + "." * 19 + "b"
    changes = ("statuses.slow.beats=4",)
    room = Room(picture, a=post(), b="cultist", kit=Kit(items=("ring_of_ages",)), changes=changes)
    room.play("E")
    assert (names(room["a"]), names(room["b"])) == (["slow"], [])
    assert (room["a"].traits.rhythm.pattern, room["b"].traits.rhythm.pattern) == ("x.", "x")
    room.wait(4)
    assert room["a"].traits.rhythm == room["b"].traits.rhythm


def test_equal_rhythms_are_slowed_alike():
    assert Rhythm("x.x.").slowed(50) == Rhythm("x.").slowed(50) == Rhythm("x...")
    assert Rhythm("x").slowed(90).pattern.count("x") == 1


def test_slow_lengthens_an_attacks_cooldown():
    def gap(**settings):
        room = Room("@a", a=enemy(**settings), difficulty="hard")
        room.wait(16)
        first, second, *_ = room.beats_of("windup")
        return second - first

    assert gap(statuses="slow") > gap()


def test_haste_quickens_the_heros_strikes_until_it_runs_out():
    room = Room("@a", a=post(health=99), kit=wand("quicksilver"))
    room.play("4RRRR")
    assert (room.beats_of("strike"), room.player.attack_beats) == ([2, 3, 4, 5], 1)
    room.wait(12)
    assert (names(room.player), room.player.attack_beats) == ([], 2)


def test_several_statuses_stand_together_and_one_cures_another():
    room = Room("@.a", a=post(statuses="[burn, slow]"), kit=wand())
    room.play("R4")
    assert names(room["a"]) == ["slow", "freeze"]


def test_a_second_dose_keeps_the_later_end():
    room = Room("@.a", a=post(), kit=wand())
    room.play("R44")
    assert [(each.since_beat, each.until_beat) for each in room["a"].statuses] == [(2, 9)]


def test_a_charmed_enemy_spares_the_hero_until_the_charm_wears_off():
    room = Room("@...a", a=enemy(health=9), kit=wand("love_charm"))
    room.play("R4" + "." * 32)
    assert room.beats_of("status_ended") == [26]
    assert min(room.beats_of("hurt", "@")) >= 28


def test_a_sleeper_forgets_the_hero_and_a_blow_wakes_it_for_three():
    room = Room("@a", a=enemy(health=9), kit=wand("music_box"))
    room.play("4...")
    assert (room["a"].awareness, room.beats_of("hurt")) == ("idle", [])
    room.play("R")
    assert (room["a"].awareness, room["a"].health, names(room["a"])) == ("alert", 6, [])


def test_a_status_that_an_enemy_starts_with_does_not_run_out():
    room = Room("@..a", a=enemy(statuses="sleep"))
    room.wait(40)
    assert (names(room["a"]), room.step_beats("a")) == (["sleep"], [])


def test_a_held_hero_gets_free_by_presses_and_not_by_time():
    room = Room("..@a", a=giver("freeze", **{"actions.strike.attack.status_beats": 2}))
    room.wait(12)
    assert room.player.struggles_left == 2
    room.play("LLL")
    assert (names(room.player), room.beats_of("step", "@")) == ([], [15])


@pytest.mark.parametrize(("kind", "status"), [("sporecap", "slow"), ("imp", "burn")])
def test_a_runs_enemies_give_statuses_by_their_blows(kind, status):
    room = Room("\n".join([*["." * 9] * 3, "...@.a...", *["." * 9] * 3]), a=kind)
    room.wait_until(lambda: room.beats_of("hurt", "@"))
    assert [each.name for each in room.player.statuses] == [status]


def test_the_hero_struggles_out_of_a_hold_that_has_no_end():
    curse = "hero.triggers={on: level_start, do: {give: freeze, to: self}}"
    room = Room("@..", changes=("statuses.freeze.beats=null", curse))
    room.play("R" * 9)
    assert (room.frames[0].player.struggles_left, room.player.tile) == (8, (1, 0))


def test_a_trap_can_give_a_status():
    room = Room("@t", t=thing("trap", kind="spikes", status="slow"))
    room.play("R")
    room.wait_until(lambda: names(room.player) == ["slow"], most=12)


def test_statuses_end_at_the_stairs_and_charges_go_on():
    room = Room("@.", kit=wand("quicksilver"))
    room.play("4")
    below = Room("@.", kit=kit_of(room.attempt.world))
    assert (names(below.player), below.player.charges) == ([], {"quicksilver": 1})

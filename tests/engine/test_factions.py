"""Teams fight each other, and the hero's allies follow, fight and make way."""

import pytest

from rhythm_dungeon.content.levels.loader import build_level
from rhythm_dungeon.engine.basics.tiles import steps_to
from rhythm_dungeon.engine.brain.batch import FLAGS, VALUES, Batch
from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.prediction import Predictor
from rhythm_dungeon.engine.world.equipment import Kit
from rhythm_dungeon.engine.world.teams import set_team
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.plugins.director import Director
from tests.helpers.room import BLIND, Room, area, enemy, library
from tools.harness.ascii_map import AsciiMap

ALLY = enemy(team="player", detection_radius=5, health=99)
VICTIM = enemy(team="rebels", movement="static", health=99, actions__strike="null", **BLIND)
FIGHTERS = [kind for kind in library().kinds if kind not in ("dummy", "sporecap", "sneak_thief")]


def rebel(kind="cultist", **settings):
    return enemy(kind, team="rebels", **settings)


def blows(room, letter):
    """Returns the ids of those who have wounded the enemy with a letter, or the hero."""
    who = [0] if letter == "@" else room.ids[letter]
    return {e.by for f in room.frames for e in f.events if e.moment == "hurt" and e.who in who}


def move_to_team(room, letter, team):
    world = room.attempt.world
    set_team(world, world.enemies[room[letter].id], team)


@pytest.mark.parametrize("detection", ["radial", "sight"])
def test_rivals_notice_hunt_and_hurt_each_other(detection):
    senses = {"detection": detection, "detection_radius": 7, "health": 9}
    room = Room(
        "a.....b#.......@", a=enemy(facing="right", **senses), b=rebel(facing="left", **senses)
    )
    room.wait(12)
    assert (blows(room, "a"), blows(room, "b")) == ({room["b"].id}, {room["a"].id})


@pytest.mark.parametrize("picture", ["a.#@\n.b##", "a..#@\n.#.##\n..b##", "a...#@\n...b##"])
def test_two_that_chase_each_other_meet(picture):
    room = Room(picture, a=enemy(health=9), b=rebel(health=9))
    world = room.attempt.world
    a, b = world.enemies.values()
    a.target, b.target = b.id, a.id  # In one picture a pillar hides each from the other.
    room.wait(14)
    assert room.beats_of("hurt")


@pytest.mark.parametrize("kind", FIGHTERS)
def test_every_kind_can_hurt_a_large_rival_from_its_far_side(kind):
    picture = "@#..........\n##..........\n..v......a..\n............\n............"
    big = (VICTIM[0], VICTIM[1] | {"size": 2})
    keeps_to_post = library().kinds[kind].movement == "stand_ground"
    free = {"ground_tiles": 12} if keeps_to_post else {"leash_tiles": 0}
    room = Room(picture, a=enemy(kind, team="enemy", **free), v=big)
    room.wait_until(lambda: room["v"].health < 99, most=40)
    assert room.beats_of("hurt", "@") == []


def test_a_large_target_is_aimed_at_by_its_nearest_tile_and_is_surrounded():
    big = (VICTIM[0], VICTIM[1] | {"size": 2})
    room = Room("@#......\n##.....a\n...v...a\n.......a\n.......a", a=enemy(), v=big)
    room.wait(12)
    assert [steps_to(room["v"].tile, 2, body.tile) for body in room.all("a")] == [1] * 4
    assert blows(room, "v") == set(room.ids["a"])


def test_facts_are_about_the_target():
    room = Room("v...a#....@", a=enemy(), v=VICTIM)
    world = room.attempt.world
    own, victim = (world.enemies[room[letter].id] for letter in "av")
    victim.health = 33
    batch = Batch(world, world.definition(own), [own])
    facts = {name: batch.answers(fact)[0] for name, fact in (FLAGS | VALUES).items()}
    wanted = {"distance_tiles": 4, "can_see_target": 1, "target_health_percent": 33}
    assert facts.items() >= wanted.items()


def test_each_takes_the_nearest_foe_that_it_can_see():
    room = Room("v..a....b..@.c#v", a=enemy(), b=enemy(), c=enemy(), v=VICTIM)
    assert [room[letter].target for letter in "abc"] == [room.ids["v"][0], 0, 0]


def test_it_turns_on_whoever_hits_it_but_finishes_its_swing_first():
    room = Room("va.@", a=enemy(health=9), v=VICTIM)
    room.play("LL")
    assert (room.beats_of("hurt", "a"), room.beats_of("hurt", "v")) == ([2], [2])
    room.wait(3)
    assert room["a"].target == 0


def test_a_change_of_target_cancels_the_swing_and_the_cooldown_runs():
    slow = enemy(actions__strike__attack__windup_beats=4, actions__strike__cooldown_beats=5)
    room = Room("av\n.@", a=slow, v=(VICTIM[0], VICTIM[1] | {"health": 1}))
    room.play("U")
    assert (room["a"].target, room.frame.marks) == (0, ())
    room.wait(8)
    assert room.beats_of("swing")[:1] != [4]
    assert room.beats_of("windup")[1] >= 1 + 5


def test_the_victor_goes_back_to_its_post():
    room = Room("a...v#" + "." * 9 + "@", a=enemy(detection_radius=5), v=rebel(health=1, **BLIND))
    room.wait(14)
    assert (room["a"].awareness, room["a"].tile, len(room.frame.enemies)) == ("idle", (0, 0), 1)


def test_a_detection_area_holds_a_war_back_until_the_hero_comes():
    both = {"detection": "area", "health": 9}
    room = Room("a.b......@", area("detection_area", 0, 0, 9, 1), a=enemy(**both), b=rebel(**both))
    room.play("....L")
    assert room.beats_of("alert") == [5, 5]
    assert (room["a"].target, room["b"].target) == (room["b"].id, room["a"].id)


def test_a_call_brings_teammates_to_the_callers_target_and_not_rivals():
    room = Room("v.ab.#@", a=enemy(detection_radius=2, alert_tiles=3), b=enemy(**BLIND), v=VICTIM)
    assert (room["b"].awareness, room["b"].target) == ("alert", room["v"].id)
    assert room["v"].awareness == "idle"


def test_each_target_has_its_own_attack_tokens():
    taker = enemy(actions__strike__attack__token="true")
    room = Room("av...a@a", a=taker, v=VICTIM, changes=("combat.max_attackers=1",))
    attacking = [body.target for body in room.frame.enemies if body.id in room.frame.tokens]
    assert sorted(attacking) == [0, room["v"].id]


def test_a_blow_at_a_rival_that_can_fall_on_the_hero_is_marked_two_beats_ahead():
    room = Room("....@\na...v\n.....", a=enemy("skeleton"), v=VICTIM)
    first = room.wait_until(lambda: any(mark.tile == (4, 0) for mark in room.frame.marks))
    room.wait_until(lambda: room.beats_of("hurt", "@"))
    assert room.beats_of("hurt", "@")[0] >= first + 2


@pytest.mark.parametrize(("changes", "wounded"), [((), 2), (("teams.enemy.friends=Rebels",), 0)])
def test_friends_leave_each_other_alone(changes, wounded):
    room = Room("ab#@", a=enemy(health=9), b=rebel(health=9), changes=changes)
    room.wait(5)
    assert sum(body.health < 9 for body in room.frame.enemies) == wounded


def test_friendly_fire_starts_no_fight():
    room = Room("aa#@", a=enemy(), changes=("combat.team_rule=friendly_fire",))
    room.wait(5)
    assert room.beats_of("windup") == []


def test_a_team_that_ignores_the_player_fights_back_when_hit():
    room = Room("@a", a=rebel(health=9), changes=("teams.rebels.ignores=player",))
    room.play("....R...")
    assert (room["a"].traits.side, room.beats_of("alert")) == ("bystander", [5])
    assert room.beats_of("hurt", "@")


@pytest.mark.parametrize(("team", "credited"), [("player", True), ("rebels", False)])
def test_an_allys_kill_is_the_players_and_a_rivals_leaves_only_items(team, credited):
    prey = enemy(health=1, gold=3, drops="key", movement="static", actions__strike="null")
    room = Room("@....ab", a=enemy(team=team, movement="static"), b=prey)
    room.wait_until(lambda: room.beats_of("died"))
    assert room.player.score == 10 * credited
    assert [thing.role for thing in room.frame.things] == ["item", "gold"][: 1 + credited]


def test_an_allys_death_earns_nothing():
    room = Room("@....ab", a=enemy(team="player", health=1, gold=3), b=enemy(health=9))
    room.wait_until(lambda: room.beats_of("died", "a"))
    assert (room.player.score, room.frame.things) == (0, ())


def test_an_ally_joins_when_it_sees_the_hero_and_follows_round_corners():
    room = Room("@.......a.\n########..\n..........", a=ALLY, properties={"wake_tiles": 6})
    room.play("RRRRRRRRDD" + "L" * 8 + "III")
    assert room.beats_of("joined") == [3]
    assert room["a"].tile == (2, 2)


def test_an_ally_fights_for_the_hero_without_a_mark_and_lets_the_unaware_be():
    room = Room("@a....b\n..c....", a=ALLY, b=enemy(), c=enemy(**BLIND))
    room.wait_until(lambda: not room.all("b"), most=20)
    room.wait(6)
    ally = room["a"].id
    assert (blows(room, "b"), blows(room, "c")) == ({ally}, set())
    assert all(mark.by != ally for frame in room.frames for mark in frame.marks)
    assert any(mark.by == ally for frame in room.frames for mark in frame.harmless)


@pytest.mark.parametrize(
    ("picture", "moves", "hero", "ally"),
    [
        ("@a.\n#.#", "R", (1, 0), (1, 1)),
        (".@a", "R", (2, 0), (0, 0)),
        (".@a..", "R", (2, 0), (0, 0)),
        ("@a.", "RR", (2, 0), (0, 0)),
        ("@.a", "E", (2, 0), (1, 0)),
    ],
)
def test_an_ally_makes_way_and_is_not_struck(picture, moves, hero, ally):
    room = Room(picture, a=ALLY)
    room.play(moves)
    assert (room.player.tile, room["a"].tile, room.beats_of("strike")) == (hero, ally, [])


def test_a_long_weapon_strikes_past_an_ally():
    room = Room("@ab", a=ALLY, b=enemy(health=9, **BLIND), kit=Kit(weapon="spear"))
    room.play("R")
    assert (blows(room, "a"), blows(room, "b")) == (set(), {0})


def test_a_prediction_knows_an_ally():
    room = Room("@a.\n#.#", a=ALLY)
    predicted = Predictor(room.loaded.level, room.loaded.rules).after(room.frame, Command.RIGHT)
    assert predicted.player.tile == room.step(Command.RIGHT).player.tile == (1, 0)


def test_a_bot_gets_past_an_ally_and_two_gangs_to_the_stairs():
    room = Room("@.a..+..b..c..>\n#####.........#", a=ALLY, b=enemy(), c=rebel())
    room.let("careful", beats=80)
    assert not room.foes or room.frame.outcome == "won"
    assert room.player.tile[0] > 2


def test_a_wave_is_cleared_when_only_friends_are_left():
    room = Room("@.....", area("spawner", 0, 0, 6, 1, waves="cultist"))
    room.wait_until(lambda: room.frame.enemies)
    scene = Director(room.attempt.world, "test")
    scene.set_team(scene.enemies[0], "Player")
    room.wait(2)
    assert (len(room.beats_of("cleared")), room.frame.enemies[0].is_friend) == (1, True)


def test_an_enemy_changes_sides_in_mid_swing_and_back():
    slow = enemy(actions__strike__attack__windup_beats=3, health=9)
    room = Room("@ab", a=slow, b=enemy(health=9, movement="static", actions__strike="null"))
    assert room.frame.marks
    move_to_team(room, "a", "player")
    room.wait(8)
    assert (blows(room, "@"), blows(room, "b")) == (set(), {room["a"].id})
    move_to_team(room, "a", "")
    room.wait(8)
    assert (blows(room, "@"), room["a"].is_friend) == ({room["a"].id}, False)


def test_a_charmed_soldier_fights_its_comrades_until_the_charm_ends():
    room = Room("@..ab\n.....", a=enemy("soldier", health=99), b=enemy("soldier", health=99))
    scene = Director(room.attempt.world, "test")
    scene.give(scene.enemies[0], "charm")
    room.wait(20)
    assert (blows(room, "b"), room["a"].is_friend) == ({room["a"].id}, True)
    room.wait(16)
    assert [body.target for body in room.frame.enemies] == [0, 0]


def test_a_turncoats_touch_has_its_full_sign():
    room = Room("@a", a=enemy(team="player", contact__range_tiles=1, actions__strike="null"))
    room.wait(3)
    move_to_team(room, "a", "enemy")
    room.wait(3)
    assert room.beats_of("hurt", "@")[0] == 6


def test_minions_are_of_their_summoners_team():
    changes = ("enemies.mage.team=rebels",)
    room = Room("@.....a.\n........", a=enemy("mage"), changes=changes)
    room.wait_until(lambda: room.beats_of("appear"))
    assert {body.traits.team for body in room.frame.enemies} == {"rebels"}


def test_rival_slimes_do_not_merge():
    room = Room("ab#@", a=enemy("slime", health=9), b=rebel("slime", health=9))
    room.wait(4)
    assert room.beats_of("merge") == []


def test_every_gang_has_a_flag_of_its_own():
    gangs = {letter: enemy(team=letter * 3, **BLIND) for letter in "xyz"}
    room = Room("@.a.r.x.y.z", a=enemy(**BLIND), r=rebel(**BLIND), **gangs)
    flags = [body.traits.flag for body in room.frame.enemies]
    assert (flags[:2], len(set(flags))) == ([None, "cyan"], 5)


def test_a_misspelt_team_is_reported():
    with pytest.raises(InputError, match='did you mean "enemy"'):
        library("teams.rebels.friends=enmy")
    assert 'did you mean "player"' in "".join(library("enemies.hound.team=plyer").warnings())
    sketch = AsciiMap(["..."])
    sketch.place("player", (0, 0), {})
    sketch.place("enemy", (2, 0), {"kind": "hound", "team": "rebel"})
    assert 'did you mean "rebels"' in "".join(build_level(sketch.tiled({}), library()).warnings)

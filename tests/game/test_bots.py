"""The bots find their way, and the careful one fights, shops and heals like a skilled player."""

from decimal import Decimal
from types import SimpleNamespace

import pytest

from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.world.equipment import Kit
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.bots import BOTS, MissingBeats, new_bot, parse_miss_share
from rhythm_dungeon.game.bots.foresight import Sightings
from rhythm_dungeon.game.run import Run
from rhythm_dungeon.game.run_config import RunConfig
from tests.helpers.room import BLIND, Room, area, enemy, library, thing

IN_THE_WAY = """
    .......
    @..a..>
"""
DARK = {"dark": True}


def played(room, bot="careful", beats=200):
    """Plays to the exit, whether or not there are enemies."""
    pilot = BOTS[bot](room.loaded)
    while not room.frame.outcome and room.frame.beat < beats:
        room.step(pilot(room.frame))
    return room


def test_the_masher_hits_what_is_in_the_way():
    room = Room(IN_THE_WAY, a=enemy(**BLIND))
    room.let("masher")
    assert (room.beats_of("strike"), {frame.player.tile[1] for frame in room.frames}) == (
        [3, 5],
        {1},
    )


def test_the_runner_goes_round_and_never_strikes():
    room = Room(IN_THE_WAY, a=enemy(**BLIND))
    room.let("runner")
    assert (room.frame.outcome, room.frame.beat, room.beats_of("strike")) == ("won", 8, [])


def test_the_careful_bot_dodges_over_pits_when_there_is_no_other_way():
    room = played(Room("@......>", area("pit", 2, 0, 1, 1), area("pit", 5, 0, 1, 1)), beats=20)
    assert (room.frame.outcome, len(room.beats_of("dodge"))) == ("won", 2)


@pytest.mark.parametrize("name", ["careful", "average"])
def test_a_bot_leaves_an_island_though_it_has_seen_no_exit(name):
    room = Room("@_._" + "." * 20 + ">", properties=DARK)
    bot = new_bot(name, room.loaded, 0, Decimal(0), Sightings())
    while not room.frame.outcome and room.frame.beat < 60:
        room.step(bot(room.frame))
    assert room.frame.outcome == "won"


def test_the_careful_bot_dodges_what_it_cannot_walk_out_of():
    blast = {
        "actions.strike.attack.extends": "fire_circle",
        "actions.strike.attack.windup_beats": 1,
    }
    room = Room(".....\n.....\n..@.a\n.....\n.....", a=enemy(**blast), god=False)
    room.let("careful", beats=1)
    assert (room.beats_of("dodge"), room.player.health) == ([1], 6)


def test_the_careful_bot_heals_when_it_is_safe():
    room = Room("@.......a", a=enemy(**BLIND), god=False)
    room.attempt.world.hero.health = 2
    room.let("careful", beats=4)
    assert (room.beats_of("healed"), room.player.health) == ([4], 4)


@pytest.mark.parametrize("bot", BOTS)
def test_it_sets_off_the_same_way_wherever_the_dark_hides_the_exit(bot):
    left, right = (
        played(Room(picture, properties=DARK), bot)
        for picture in (">.+....@....+..", "..+....@....+.>")
    )
    assert left.attempt.commands[:5] == right.attempt.commands[:5]
    assert (left.frame.outcome, right.frame.outcome) == ("won", "won")


@pytest.mark.parametrize("bot", BOTS)
def test_it_finds_the_key_to_a_locked_door(bot):
    legend = {"k": thing("item", kind="key"), "L": thing("door", key="key")}
    assert played(Room("k..+.@.L.>", properties=DARK, **legend), bot).frame.outcome == "won"


@pytest.mark.parametrize(
    ("bot", "outcome"), [("careful", "won"), ("masher", "won"), ("runner", None)]
)
def test_only_the_runner_will_not_fight_for_a_key(bot, outcome):
    guard, lock = enemy(drops="key", **BLIND), thing("door", key="key")
    room = Room("a...+.@.L.>", properties=DARK, a=guard, L=lock)
    assert played(room, bot, beats=60).frame.outcome == outcome


def test_the_careful_bot_steps_off_a_mark_with_a_beat_to_spare():
    slow = enemy(actions__strike__attack__windup_beats=2, health=9)
    room = played(Room("....\n.@a.\n....", a=slow), beats=1)
    assert [mark.in_beats for mark in room.frame.marks] == [1]
    assert room.player.tile not in room.frame.danger


@pytest.mark.parametrize("row", ["@.....a", ".@....a"])
def test_the_careful_bot_meets_a_pursuer_with_its_weapon_raised(row):
    room = Room(f".......\n{row}\n.......", a=enemy(health=2))
    room.let("careful")
    assert (len(room.beats_of("heavy_strike")), room.beats_of("windup", "a")) == (1, [])


@pytest.mark.parametrize("kind", ["spikes", "geyser", "flames"])
def test_the_careful_bot_crosses_traps_unhurt_and_without_dithering(kind):
    room = played(Room("@.......>", area("trap", 2, 0, 4, 1, kind=kind), god=False), beats=30)
    assert (room.frame.outcome, room.player.health) == ("won", room.player.full_health)


def test_the_careful_bot_does_not_dither_before_what_never_moves():
    room = Room(".......\n" * 2 + "@....a.\n" + ".......\n" * 2, a=enemy("sporecap", health=4))
    room.let("careful", beats=40)
    assert not room.frame.enemies


def test_the_careful_bot_does_not_dodge_onto_an_island():
    picture = """
        .......
        ..____.
        @._.a_.
        ..____.
        ......>
    """
    room = played(Room(picture, a=enemy(movement="static", health=9)))
    assert room.frame.outcome == "won"
    assert (3, 2) not in [frame.player.tile for frame in room.frames]


def test_the_careful_bot_buys_the_best_that_it_can_afford():
    wares = {"l": ("lantern", 10), "v": ("heart_vessel", 10), "p": ("phoenix_feather", 11)}
    legend = {key: thing("shop", kind=kind, price=price) for key, (kind, price) in wares.items()}
    room = played(Room("@lpv.>", kit=Kit(gold=10), **legend))
    assert (room.player.items, room.frame.outcome) == (("heart_vessel",), "won")


@pytest.mark.parametrize(("held", "lying"), [("sword", "glaive"), ("glaive", "sword")])
def test_the_careful_bot_keeps_the_better_weapon(held, lying):
    room = played(Room("@.w.>", w=thing("weapon", kind=lying), kit=Kit(weapon=held)))
    assert (room.player.weapon, room.frame.outcome) == ("glaive", "won")


@pytest.mark.parametrize(("health", "meals"), [(None, 0), (4, 1)])
def test_the_careful_bot_goes_for_food_only_when_hurt(health, meals):
    room = played(Room("f..@..>", f=thing("item", kind="apple"), kit=Kit(health=health)))
    assert len(room.beats_of("pick_up")) == meals


def test_the_careful_bot_takes_the_skill_that_is_worth_most():
    room = played(Room("@..>", kit=Kit(offer=("groove", "vigour", "greed"))))
    assert room.player.skills == ("vigour",)


@pytest.mark.parametrize("floor", [1, 4])
def test_the_careful_bot_gets_through_a_generated_floor_and_a_boss(floor):
    attempt = Run(library(), RunConfig(seed=1, god=True, first_floor=floor), recorded=False).attempt
    *_, last = attempt.play_out(
        MissingBeats(BOTS["careful"](attempt.loaded), parse_miss_share("5%"), 1), 900
    )
    assert last.outcome == "won"


def missed_beats(share, seed):
    pilot = MissingBeats(lambda frame: Command.UP, parse_miss_share(share), seed)
    return {beat + 1 for beat in range(2000) if pilot(SimpleNamespace(beat=beat)) is None}


def test_the_seed_picks_the_missed_beats_and_a_higher_share_adds_to_them():
    few, many = missed_beats("10%", 1), missed_beats("0,3", 1)
    assert few < many
    assert (len(few), len(many)) == (pytest.approx(200, abs=40), pytest.approx(600, abs=60))
    assert missed_beats(".1", 2) != few
    assert (len(missed_beats("0", 1)), len(missed_beats("1", 1))) == (0, 2000)


@pytest.mark.parametrize("text", ["10", "-0.1", "101%", "nan", "often", ""])
def test_a_share_is_from_0_to_1(text):
    with pytest.raises(InputError, match="should be a share from 0 to 1"):
        parse_miss_share(text)

"""Every bot that walks to the exit works the pieces that bar its way, or says what it could not."""

from decimal import Decimal

import pytest

from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.world.equipment import Kit
from rhythm_dungeon.game.bots import new_bot
from rhythm_dungeon.game.bots.foresight import Sightings
from rhythm_dungeon.game.bots.human import HumanBot
from tests.helpers.puzzles import PUZZLES, puzzle
from tests.helpers.room import thing

QUICK = [name for name in PUZZLES if name != "three plates"]
FOR_A_NOVICE = ("timed gate", "slow belt", "water", "ice", "cracked wall", "block on a plate")


def play(room, bot, beats=120, miss=0):
    """Lets a bot play. One with a person's limits keeps its moves, but its fingers never slip."""
    pilot = new_bot(bot, room.loaded, 0, Decimal(miss), Sightings())
    if limits := room.loaded.library.bots.get(bot):
        pilot = HumanBot(room.loaded, limits.model_copy(update={"slip_chance": Decimal(0)}), 0)
    while room.frame.outcome is None and room.frame.beat < beats:
        room.step(pilot(room.frame))
    return pilot


@pytest.mark.parametrize(
    ("bot", "name"),
    [*(("careful", name) for name in QUICK), *(("novice", name) for name in FOR_A_NOVICE)],
)
def test_a_bot_works_each_piece_unhurt(bot, name):
    room = PUZZLES[name]()
    play(room, bot)
    assert (room.frame.outcome, room.beats_of("hurt", "@")) == ("won", [])


@pytest.mark.parametrize("name", ["timed gate", "ice", "blocks in a pit"])
def test_a_plan_survives_missed_beats(name):
    room = PUZZLES[name]()
    play(room, "runner", miss="0.2")
    assert room.frame.outcome == "won"


def test_a_mended_plan_goes_on_instead_of_treading_the_same_plate_again():
    room = puzzle(".#...b#..\np.+..++#>\n_b#.++gp.\n..#.p.g.b\n+..#@###.")()
    play(room, "careful", beats=40)
    assert room.frame.outcome == "won"


def test_a_bot_explores_a_dark_level_through_a_gate_and_a_teleporter():
    room = puzzle("L.........@.g.t#######u..........>")(properties={"dark": True})
    play(room, "careful")
    assert room.frame.outcome == "won"


def test_a_bot_finds_the_lever_in_a_secret_room():
    room = puzzle("L..c.@.g>")()
    play(room, "careful")
    assert room.frame.outcome == "won"


def test_a_bot_without_the_heavy_strike_uses_a_bomb_on_a_wall():
    room = puzzle("....###\n@...c.>\n....###")(kit=Kit(charges={"bomb": 1}))
    play(room, "average", beats=30)
    assert (room.frame.outcome, room.beats_of("hurt", "@")) == ("won", [])
    assert Command.HEAVY not in room.attempt.commands


def test_a_bot_keeps_dry_and_leaves_a_needless_lever_alone():
    room = puzzle("@ww.\n...>\nL#g#")()
    play(room, "novice")
    assert (room.frame.beat, room.beats_of("splash"), room.beats_of("lever")) == (4, [], [])


def test_a_bot_works_a_puzzle_for_its_loot():
    room = puzzle("L.@..>\n##g###\n##C###", C=thing("chest", gold=9))(properties={"grows": True})
    play(room, "careful")
    assert (room.frame.outcome, room.player.gold) == ("won", 9)


@pytest.mark.parametrize("bot", ["careful", "runner", "novice"])
def test_a_stuck_bot_names_what_bars_it(bot):
    room = puzzle("@.g.L\n###>#")()
    assert play(room, bot, beats=3).aim(room.frame) == "found no way past the gate at 2,0"

from types import SimpleNamespace

import pytest

from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.bots.missing import MissingBeats, miss_share
from room import BLIND, Room, enemy

IN_THE_WAY = """
    .......
    @..a..>
"""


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
    room.run.world.hero.health = 2
    room.let("careful", beats=4)
    assert (room.beats_of("healed"), room.player.health) == ([4], 4)


def missed_beats(share, seed):
    pilot = MissingBeats(lambda frame: Command.UP, miss_share(share), seed)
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
        miss_share(text)

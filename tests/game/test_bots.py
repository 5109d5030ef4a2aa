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

"""Traps warn and fire in their own patterns and rhythms."""

import pytest

from rhythm_dungeon.engine.world.equipment import Kit
from rhythm_dungeon.errors import InputError
from tests.helpers.room import BLIND, Room, area, enemy, thing


def firing(room, beat):
    states = {trap.tile: trap.stage for trap in room.frames[beat].traps}
    return "".join("!" if states[tile] == "firing" else "." for tile in sorted(states))


@pytest.mark.parametrize(
    ("kind", "pictures"),
    [
        ("spikes", "!.!. .... .!.! .... !.!. ...."),
        ("geyser", "!!!! !!!! .... .... .... ...."),
        ("flames", "...! .... !... .!.. ..!. ...!"),
    ],
)
def test_each_kind_has_its_own_pattern_and_rhythm(kind, pictures):
    room = Room("@.....", area("trap", 1, 0, 4, 1, kind=kind))
    room.wait(13)
    assert [firing(room, beat) for beat in range(8, 14)] == pictures.split()


@pytest.mark.parametrize(("offset_beats", "beats"), [(0, [6, 8]), (1, [5, 7])])
def test_a_trap_spares_the_first_four_beats_and_no_guard_stops_it(offset_beats, beats):
    trap = area("trap", 0, 0, 1, 1, kind="spikes", every_beats=2, offset_beats=offset_beats)
    room = Room("@.", trap, god=False, kit=Kit(health=2), difficulty="hard")
    room.play("G" * beats[-1])
    assert room.beats_of("hurt") == beats
    assert [event.name for event in room.frame.events if event.moment == "died"] == ["spikes"]
    states = [frame.traps[0].stage for frame in room.frames[beats[0] - 2 : beats[0] + 1]]
    assert states == ["rest", "warning", "firing"]


def test_a_wide_trap_warns_for_long_enough_to_walk_out_of_its_middle():
    room = Room("....@....", area("trap", 1, 0, 7, 1, kind="geyser"))
    room.wait_until(lambda: room.frame.marks)
    room.play("LLLL")
    assert (room.beats_of("trap"), room.beats_of("hurt")) == ([room.frame.beat], [])


@pytest.mark.parametrize(
    ("kind", "settings", "hurt"),
    [
        ("spikes", {}, True),
        ("spikes", BLIND, False),
        ("spikes", {"flies": True}, False),
        ("flames", {"flies": True}, True),
    ],
)
def test_a_trap_hurts_only_enemies_that_are_after_the_player(kind, settings, hurt):
    a = enemy(movement="static", health=9, **settings)
    room = Room("@...a", area("trap", 4, 0, 1, 1, kind=kind), a=a)
    room.wait(10)
    assert (room["a"].health < 9) == hurt


def test_a_distant_trap_rests():
    room = Room("@" + "." * 20 + "t", t=thing("trap", kind="spikes"))
    room.wait(10)
    assert (room.beats_of("trap"), room.frame.traps[0].stage) == ([], "rest")


@pytest.mark.parametrize(
    ("left", "properties", "message"),
    [
        (1, {"kind": "spike"}, 'did you mean "spikes"'),
        (1, {"kind": "spikes", "every_beats": 1}, "every_beats"),
        (1, {}, "kind"),
        (2, {"kind": "spikes"}, "covers no floor"),
    ],
)
def test_a_trap_that_cannot_work_is_refused(left, properties, message):
    with pytest.raises(InputError, match=message):
        Room("@.#", area("trap", left, 0, 1, 1, **properties))

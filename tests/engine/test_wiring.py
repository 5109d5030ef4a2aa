"""Levers, plates and triggers send signals, and gates and the older classes answer them."""

from tests.helpers.room import Room, thing

GATE = thing("gate")


def lever(**properties):
    return thing("lever", **{"targets": "G", **properties})


def open_beats(room, letter="G"):
    return [
        frame.beat
        for frame in room.frames
        if all(each.opened for each in frame.things if each.id in room.ids[letter])
    ]


def test_a_lever_blocks_and_toggles_its_gate():
    room = Room("L@G.", L=lever(), G=GATE)
    room.play("RL.LLRR")
    assert open_beats(room) == [2, 3, 5, 6, 7]
    assert room.player.tile == (3, 0)
    assert room.beats_of("lever") == room.beats_of("gate") == [2, 4, 5]

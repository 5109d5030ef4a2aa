"""A speaker speaks when it is pressed toward or signalled, and signals once it has been read."""

from decimal import Decimal

import pytest

from rhythm_dungeon.engine.snapshot import restore, snapshot
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.bots import new_bot, play_out
from rhythm_dungeon.game.bots.foresight import Sightings
from tests.helpers.room import Room, area, thing


def speaker(text="Hello.", **properties):
    return thing("speaker", text=text, **properties)


def is_open(room):
    return next(each.opened for each in room.frame.things if each.role == "gate")


def test_a_speaker_blocks_speaks_and_signals_a_beat_later_with_the_groove_kept():
    room = Room("G.@S", S=speaker(targets="G"), G=thing("gate"))
    [id_], start = room.ids["S"], room.player.tile
    room.play("LR")
    assert room.frame.is_unread(id_)
    room.play("R")
    assert (room.frame.speaking, room.player.tile, room.player.streak) == ((id_,), start, 3)
    assert (is_open(room), room.frame.is_unread(id_)) == (False, False)
    world = room.attempt.world
    assert restore(snapshot(world), world.level, world.rules).speaking == (id_,)
    room.play("L")
    assert (room.frame.speaking, is_open(room), room.frame.is_unread(id_)) == ((), True, False)


def test_a_narrator_has_no_body_and_speaks_once_on_entering():
    room = Room("@.N.", area("trigger", 1, 0, 1, 1, targets="N"), N=speaker(hidden="true"))
    room.play("RRRLLL")
    assert room.beats_of("speak") == [1]
    assert room.frames[3].player.tile == (3, 0)
    assert room.loaded.level.speeches[room.ids["N"][0]].name == ""


def test_linked_speakers_hold_one_conversation_even_in_a_ring():
    room = Room("@A.B", A=speaker(targets="B"), B=speaker(targets="A"))
    room.play("R...")
    assert [frame.speaking for frame in room.frames if frame.speaking] == [
        (*room.ids["A"], *room.ids["B"])
    ]


def test_blank_lines_make_pages_however_they_were_typed():
    room = Room("@S", S=speaker("One\r\nline two\r\n \r\n\r\n{use} <b>100%\n\n", figure="Guard"))
    [speech] = room.loaded.level.speeches.values()
    assert speech.pages == ["One\nline two", "{use} <b>100%"]
    assert (speech.name, speech.portrait) == ("S", "guard")


@pytest.mark.parametrize(
    ("properties", "cause"),
    [({"text": " "}, "has nothing to say"), ({"portrait": "gaurd"}, 'did you mean "guard"')],
)
def test_a_faulty_speaker_is_reported(properties, cause):
    with pytest.raises(InputError, match=cause):
        Room("@S", S=speaker(**properties))


@pytest.mark.parametrize("bot", ["careful", "masher", "expert"])
def test_a_bot_talks_to_whoever_may_open_its_way(bot):
    picture = "S.@.GE\n....##"
    room = Room(picture, S=speaker(targets="G"), G=thing("gate"), E=thing("exit"))
    *_, last = play_out(room.attempt, new_bot(bot, room.loaded, 0, Decimal(0), Sightings()), 40)
    assert last.outcome == "won"

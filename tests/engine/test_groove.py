"""At its top the groove makes downbeats strike heavily, and bumping into things cannot raise it."""

import pytest

from rhythm_dungeon.engine.basics.song_form import SongForm
from tests.helpers.room import Room, enemy, thing

QUICK = ("hero.groove_beats=[1, 2, 3]",)


def dummy_room(*changes, song=None):
    dummy = enemy(health=99, movement="static", detection_radius=0, **{"actions.strike": "null"})
    return Room("@a", a=dummy, changes=(*QUICK, *changes), song=song or SongForm())


def wounds(room):
    return {f.beat: e.amount for f in room.frames for e in f.events if e.moment == "hurt"}


def test_at_the_top_a_downbeat_strikes_heavily_and_needs_no_longer_rest():
    room = dummy_room()
    room.play("IRIRIRIR")
    assert wounds(room) == {2: 1, 4: 2, 6: 1, 8: 2}
    assert [frame.beat for frame in room.frames if frame.next_strike_is_heavy] == [3, 7]


def test_a_resting_weapon_is_not_shown_as_heavy():
    room = dummy_room()
    room.play("IIR")
    assert room.player.heavy_downbeats
    assert not room.frame.next_strike_is_heavy


def test_the_heavy_beat_is_the_songs_own_downbeat():
    room = dummy_room(song=SongForm(3, 12))
    room.play("IRIRIRIR")
    assert wounds(room) == {2: 1, 4: 1, 6: 2, 8: 1}


@pytest.mark.parametrize(
    ("moves", "changes", "damage"),
    [(".IIR", (), 2), ("I.IR", (), 1), ("IIIR", ("hero.heavy_downbeats=false",), 1)],
)
def test_a_downbeat_is_heavy_just_when_the_frame_before_said_so(moves, changes, damage):
    room = dummy_room(*changes)
    room.play(moves)
    assert wounds(room) == {4: damage}
    assert room.frames[3].next_strike_is_heavy == (damage == 2)


@pytest.mark.parametrize("picture", ["@.#", "@.d"])
def test_a_bump_keeps_the_groove_but_does_not_build_it(picture):
    room = Room(picture, d=thing("door", key="key"), changes=QUICK)
    room.play("RRRRL")
    assert [frame.player.streak for frame in room.frames] == [0, 1, 1, 1, 1, 2]
    assert room.beats_of("groove") == [1, 5]

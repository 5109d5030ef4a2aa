"""While a press is late, the window shows what is settled about the audible beat, and no more."""

import pytest

from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.game.conductor import PlayedBeat
from rhythm_dungeon.game.visible import forecast, visible_frame
from tests.helpers.room import Room, area, enemy


def played(room):
    return [PlayedBeat(frame, frame.beat) for frame in room.frames]


def test_an_early_press_shows_nothing_before_its_beat_is_heard():
    room = Room("@a", a="cultist")
    room.wait(1)
    assert visible_frame(played(room), 0.99) is room.frames[0]
    assert visible_frame(played(room), 1) is room.frames[1]


def test_a_late_press_shows_landings_and_countdowns_on_the_beat():
    room = Room("b.@a", a="cultist", b=enemy(move_per_beats=1))
    shown = visible_frame(played(room), 1.2)
    assert [(mark.tile, mark.in_beats) for mark in shown.marks] == [((2, 0), 1)]
    assert [(body.tile, body.poised) for body in shown.enemies] == [((1, 0), True), ((3, 0), False)]


def test_a_mark_that_falls_on_the_audible_beat_stays_until_the_press():
    room = Room("@a", a="cultist")
    room.wait(1)
    assert [mark.in_beats for mark in visible_frame(played(room), 2.3).marks] == [0]


@pytest.mark.parametrize("difficulty", ["normal", "hard"])
def test_a_traps_next_marks_are_shown_as_any_command_would_leave_them(difficulty):
    room = Room("...\n.@.\n...", area("trap", 0, 0, 3, 3, kind="flames"), difficulty=difficulty)
    new_marks = 0
    for command in [*Command][:12]:
        new_marks += len(room.frame.coming)
        shown = {mark for mark in forecast(room.frame).marks if mark.in_beats}
        assert shown == set(room.step(command).marks)
    assert new_marks

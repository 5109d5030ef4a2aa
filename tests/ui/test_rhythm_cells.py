"""A click on one of the workbench's cells changes the rhythm to which an enemy steps or strikes."""

import pytest

from rhythm_dungeon.editor.tunables import tunables_of
from rhythm_dungeon.engine.basics.rhythm import Rhythm
from rhythm_dungeon.ui.drawing.canvas import Canvas
from rhythm_dungeon.ui.workbench.column import ROW_HEIGHT, PanelColumn
from rhythm_dungeon.ui.workbench.pages import TuningPanel
from tests.helpers.room import Room, library

pytestmark = pytest.mark.usefixtures("window")


def click_cell(panel, room, cell):
    column = PanelColumn(Canvas(), (0, 0, 250, 340), 1)
    left, top, *_ = column.box(cell * (column.width // 16), 0, 2 * (ROW_HEIGHT + 2))
    panel.draw(column, room.attempt, room["a"], room.frame.beat)
    column.click(left + 2, top + 2)


def step_unjudged(room, beats):
    """Plays without the referee, which knows only the settings that the level began with."""
    room.frames += [room.attempt.step(None) for _ in range(beats)]


def test_an_enemy_that_steps_on_every_beat_has_a_whole_bar_of_cells_to_click():
    room, panel = Room("@" + "." * 20 + "a", a="cultist"), TuningPanel(pytest.fail)
    click_cell(panel, room, 2)
    assert panel.rhythm(room.attempt, room["a"]) == Rhythm("xx.x")
    step_unjudged(room, 8)
    assert room.step_beats("a") == [1, 3, 4, 5, 7, 8]


def test_the_cells_are_an_attacks_while_its_rhythm_is_chosen_and_keep_one_beat():
    errors = []
    room, panel = Room("@a", a="cultist"), TuningPanel(errors.append)
    keys = [e.key for e in tunables_of(room.attempt.settings("cultist"), library().vocabulary)]
    assert "actions.pursue.rhythm" not in keys
    panel.rhythm(room.attempt, room["a"])
    panel.move(keys.index("actions.strike.rhythm"))
    for cell in (0, 2, 3, 1):
        click_cell(panel, room, cell)
    (error,) = errors
    assert "never acts" in error
    step_unjudged(room, 24)
    assert {beat % 4 for beat in room.beats_of("swing", "a")[1:]} == {1}
    assert room["a"].traits.rhythm == Rhythm("x")

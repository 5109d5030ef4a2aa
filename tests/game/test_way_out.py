"""A way out of a death is found by playing on, and really works."""

import pytest

from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.snapshot import snapshot
from rhythm_dungeon.engine.world.equipment import Kit
from rhythm_dungeon.game.attempt import Attempt
from rhythm_dungeon.game.frame_codec import encode_frames
from rhythm_dungeon.game.way_out import find_way_out, last_beats
from rhythm_dungeon.ui.play.death_recap import explain_death
from tests.helpers.room import Room, area, enemy

TOUGH = enemy(health=9)
FLAMES = {"kind": "geyser", "every_beats": 6}


def dying(picture, moves, *drawn, **legend):
    room = Room(picture, *drawn, god=False, kit=Kit(health=1, charges={}), **legend)
    room.play(moves)
    assert room.frame.outcome == "dead"
    return room


def way_out_of(attempt):
    return find_way_out(attempt, last_beats(attempt, 8))


@pytest.mark.parametrize(
    ("picture", "moves", "drawn", "words"),
    [
        (".@a", "..", [], "On that beat, {left} would have stepped clear."),
        ("@.a", "..", [], "Cultist: you stayed on its mark, after it walked up poised to strike."),
        ("@a", "..", [], "On that beat, {guard} would have parried it."),
        (
            "@.",
            ".....R",
            [area("trap", 1, 0, 1, 1, **FLAMES)],
            "On that beat, standing still would have saved you.",
        ),
        (
            "@....",
            "......",
            [area("trap", 0, 0, 4, 1, **FLAMES)],
            "The last way out was 2 beats earlier: {dodge} + {right}, then {right}",
        ),
    ],
)
def test_the_latest_way_out_is_put_in_words_and_really_works(picture, moves, drawn, words):
    room = dying(picture, moves, *drawn, a=TOUGH)
    way_out = way_out_of(room.attempt)
    assert words in explain_death(room.frames, way_out, room.loaded.rules)
    while room.frame.beat > way_out.start.beat:
        room.step_back()
    for command in way_out.commands:
        room.step(command)
    assert (room.frame.outcome, room.frame.beat) == (None, len(moves) + 2)


def test_a_death_without_a_way_out_says_so():
    room = dying("@", "......", area("trap", 0, 0, 1, 1, **FLAMES))
    assert explain_death(room.frames, way_out_of(room.attempt), room.loaded.rules) == (
        "Geyser: you stayed on its mark, which showed for 2 beats.\n"
        "No way out was found in these last bars."
    )


def test_the_search_leaves_the_attempt_as_it_was():
    attempt = dying(".@a", "..", a=TOUGH).attempt
    before = snapshot(attempt.world), list(attempt.commands), attempt.frame
    assert way_out_of(attempt).commands[0] is Command.LEFT
    assert (snapshot(attempt.world), attempt.commands, attempt.frame) == before


@pytest.mark.parametrize(("saved_moves", "beats"), [([None], [0, 1, 2]), ([Command.LEFT], [1, 2])])
def test_a_death_just_after_a_save_is_explained_even_if_its_moves_play_otherwise(
    saved_moves, beats
):
    room = Room(".@a", a=TOUGH, god=False, kit=Kit(health=1))
    room.wait(1)
    resumed = Attempt(room.loaded, kit=Kit(health=1))
    resumed.resume(snapshot(room.attempt.world), saved_moves, encode_frames(room.frames))
    resumed.step(None)
    assert [saved.frame.beat for saved in last_beats(resumed, 8)] == beats
    assert way_out_of(resumed).commands[0] is Command.LEFT

"""The first level can be won by doing just what each sign says."""

from types import SimpleNamespace

import pytest

from rhythm_dungeon import api
from rhythm_dungeon.content.loading import LevelRequest
from rhythm_dungeon.engine.definitions.level import Role, Thing
from rhythm_dungeon.ui.input.bindings import InputState
from rhythm_dungeon.ui.input.controls import DIRECTIONS, SKILL_CONTROLS, Control
from rhythm_dungeon.ui.input.prompts import expand_prompt
from rhythm_dungeon.ui.play.hud.hud import Signs

LESSONS = (
    # The way there, what the sign then says, the moves that obey it, and what comes of them.
    ("", "{move}", "RRRR", "step"),
    ("RR", "door", "R", "open"),
    ("R" * 10, "strike", "GGRGR", "died"),
    ("R" * 10, "Marked tiles", "RRRR", "trap"),
    ("R" * 13, "{guard}", ".G", "parried"),
    ("R.R.R" + "R" * 8, "groove", "DDD", "step"),
    ("D" * 7 + "L" * 7, "{heavy}", "HL", "guard_broken"),
    ("L" * 5, "{heal}", "LLLLL", "pick_up"),
    ("L" * 8, "{dodge}", "W", "dodge"),
    ("L" * 9, "{pick_up}", "PLT", "died"),
    ("L" * 12 + "DD", "{bomb}", "KUU.", "died"),
    ("D" * 10 + "R" * 5, "{skills}", "1", "skill"),
    ("R" * 9, "buy", "P", "buy"),
    ("R" * 10, "{bubble}", "BB", "pop"),
    ("R" * 10, "{map}", "D" * 9 + "L", "open"),
    ("U" * 9 + "R" * 7, "{tornado}", "O", "died"),
    ("R" * 7, "{drop}", "XPT", "throw"),
    ("R" * 5, "{pause}", "RR", "won"),
)


@pytest.fixture(scope="module")
def level():
    return LevelRequest("first_steps").load().level


def test_a_pupil_who_obeys_each_sign_wins_unhurt_and_has_four_beats_to_read_each(level):
    game, signs = api.load("first_steps"), Signs(level)
    read = [signs.read_from(game.frame.player.tile)] * 3  # During the count-in.

    def play(moves):
        frames = game.play(moves)
        read.extend(signs.read_from(frame.player.tile) for frame in frames)
        return {event.moment for frame in frames for event in frame.events} | {game.frame.outcome}

    for way, words, moves, result in LESSONS:
        play(way)
        assert words in signs.read_from(game.frame.player.tile)
        assert result in play(moves), words
    assert game.frame.player.health == game.frame.player.full_health
    texts = [thing.text for thing in level.things if thing.role is Role.SIGN]
    assert (len(texts), [text for text in texts if read.count(text) < 4]) == (len(LESSONS), [])


def test_every_control_of_a_game_on_the_beat_is_named_in_few_words(level):
    texts = [thing.text for thing in level.things if thing.role is Role.SIGN]
    untaught = {each for each in Control if f"{{{each}}}" not in "".join(texts)}
    assert untaught <= {*DIRECTIONS, *SKILL_CONTROLS, "wait", "use", "item", "next_item"}
    bindings = InputState().active
    assert not any("{" in expand_prompt(text, bindings) or len(text.split()) > 11 for text in texts)


def test_the_nearest_sign_is_read_and_lingers_for_seven_steps():
    things = [
        Thing(n, Role.SIGN, (x, 1), text=text) for n, (x, text) in enumerate([(3, "a"), (8, "b")])
    ]
    signs = Signs(SimpleNamespace(things=things))
    assert "".join(signs.read_from((x, 0)) or "." for x in range(17)) == ".aaaaabbbbbbbbb.."

"""The reasoning that the inspector shows is what really decided an enemy's action."""

import random
from dataclasses import replace

import pytest

from rhythm_dungeon.editor.explanations import explain_current_action, explain_option, explain_step
from rhythm_dungeon.engine.actions import runner
from rhythm_dungeon.engine.brain.batch import VALUES
from rhythm_dungeon.engine.snapshot import snapshot
from rhythm_dungeon.engine.world.reasoning import ConsiderationScore, Obstacle
from tests.helpers.room import ONE_BEAT_SIGNS, Room, enemy

BRAWL = """
    .a...b...
    ...#.....
    .c..@..d.
    ....._...
    ee.f...g.
"""
KINDS = dict(
    zip("abcdefg", ["soldier", "mage", "heavy", "duelist", "slime", "archer", "swarm"], strict=True)
)
MOVES = "".join(random.Random(1).choices("UDLR.HG", k=45))


def mind(room, letter="a"):
    return room.frame.minds[room.ids[letter][0]]


def option(room, name, letter="a"):
    return next(each for each in mind(room, letter).decision.options if each.action == name)


def test_the_scores_shown_are_those_that_decided(monkeypatch):
    scored, score = {}, runner.score

    def spy(batch):
        scores = score(batch)
        for each, own in zip(batch.enemies, scores, strict=True):
            scored[batch.world.beat, each.id] = [own.get(n, 0) for n in batch.definition.actions]
        return scores

    monkeypatch.setattr(runner, "score", spy)
    room = Room(BRAWL, explain=True, **KINDS)
    room.play(MOVES)
    minds = [each for frame in room.frames for each in frame.minds.values()]
    assert len(minds) > 200
    for each in minds:
        options = each.decision.options
        assert [round(o.score * 10_000) for o in options] == scored[each.decision.beat, each.id]
        if each.hold == "chosen":
            tried = (o for o in each.decision.ranked if o.fate in ("started", "kept", "outranked"))
            assert next(tried).action == each.action


def test_no_input_is_asked_for_a_second_time(monkeypatch, write):
    answers = iter(range(1, 9))
    monkeypatch.setitem(VALUES, "fickle", lambda batch: [next(answers)])
    data = "odd: {actions: {idle: {weight: 1, when: [{value: fickle, curve: [[0, 0], [10, 1]]}]}}}"
    pack = write("pack/data/a.yaml", data).parent.parent
    room = Room("@.a", packs=(pack,), explain=True, a="odd")
    room.wait(1)
    idle = option(room, "idle")
    assert idle.readings == (ConsiderationScore("fickle", 0.2, "fickle", 2, ((0, 0), (10, 1))),)
    assert (idle.score, idle.commitment, idle.fate) == (0.3, 0.1, "kept")


def test_looking_changes_nothing_and_can_begin_at_any_beat():
    plain, watched, late = (Room(BRAWL, explain=on, **KINDS) for on in (False, True, False))
    for room in (plain, watched, late):
        room.play(MOVES)
    assert [replace(frame, minds={}) for frame in watched.frames] == plain.frames
    assert late.attempt.explain() == watched.frame
    assert snapshot(late.attempt.world) == snapshot(plain.attempt.world)
    late.attempt.explain(False)
    assert late.step(None).minds == {}


def test_a_veto_is_named_and_later_considerations_are_not_asked():
    room = Room("@...a", explain=True, a="soldier")
    slash = option(room, "slash")
    assert explain_option(slash) == "vetoed by in_attack_range"
    assert [reading.score for reading in slash.readings] == [1, 0, None, None, None]
    assert (slash.readings[1].input, slash.readings[1].curve) == (4, ((0, 0), (1, 1), (2, 0)))


def test_a_composite_shows_its_parts():
    room = Room("@.......a", explain=True, a="archer")
    parts = option(room, "pursue").readings[1].parts
    assert [(p.name, p.score) for p in parts] == [
        ("distance", 1),
        ("cannot_see_target", 0),
        ("is_repelled", 0),
    ]


def test_an_attack_holds_its_enemy_and_then_cools():
    room = Room("@a", explain=True, a="cultist", changes=ONE_BEAT_SIGNS)
    room.wait(1)
    assert (explain_current_action(mind(room)), mind(room).decision.beat) == (
        "busy until it ends",
        0,
    )
    room.wait(1)
    assert explain_option(option(room, "strike")) == "cooling down until beat 3"


def test_a_token_a_movement_type_and_a_clear_line_can_each_be_lacking():
    turns = ("attacks.stab.token=true", "combat.max_attackers=1")
    room = Room("a@b", explain=True, changes=turns, a="cultist", b="cultist")
    assert (mind(room).token, option(room, "strike", "b").fate) == (True, "no_token")
    room = Room("@....a", explain=True, a=enemy("heavy", movement="static"))
    assert option(room, "charge").fate == "movement_type"
    room = Room("@#a", explain=True, changes=("attacks.stab.range_tiles=2",), a="cultist")
    assert option(room, "strike").fate == "could_not_start"


def test_an_enemy_that_is_not_due_to_think_says_so():
    slow = ("difficulties.normal.reaction_beats=4",)
    room = Room("@......a", explain=True, changes=slow, a=enemy(move_per_beats=3))
    room.wait(1)
    assert (mind(room).hold, mind(room).stride) == ("not_due", "not_its_beat")


@pytest.mark.parametrize(
    ("picture", "text"),
    [
        ("@ba", "refused: 1,0 is held by enemy 2"),
        ("#b#\n@.a\n###", "refused: 1,1 is reserved by enemy 1"),
        ("@#a", "refused: no step leads anywhere better"),
        ("@.a", "moves on the next beat"),
    ],
)
def test_a_refused_step_says_who_was_in_the_way(picture, text):
    assert explain_step(mind(Room(picture, explain=True, a="cultist", b="cultist"))) == text


def test_the_players_last_free_side_is_a_reason():
    slow = enemy(actions__strike__attack__windup_beats=3)
    room = Room("b@..a", explain=True, a="cultist", b=slow)
    room.play("G")
    assert mind(room).refusal.obstacles == (Obstacle((2, 0), "last_free_side"),)

"""An enemy scores its actions by their weights and considerations."""

import pytest

from rhythm_dungeon.engine.brain.batch import FLAGS, VALUES, Batch
from rhythm_dungeon.engine.brain.scoring import score
from tests.helpers.room import Room, enemy

WORKED = """
enemies:
  thinker:
    commitment: 0.1
    health: 4
    actions:
      bold:
        type: pursue
        weight: 0.8
        when:
          - {value: distance_tiles, curve: [[0, 0], [8, 1]]}
          - {flag: is_hidden, if_false: 0.6}
          - is_alert
      shy: {type: idle, weight: 0.4}
      vetoed: {type: idle, weight: 9, when: [is_hidden]}
"""


def scores(room):
    world = room.attempt.world
    (thinker,) = world.enemies.values()
    (sheet,) = score(Batch(world, world.definition(thinker), [thinker]))
    return [sheet.get(name, 0) for name in world.definition(thinker).actions]


def thinking(write, text, picture="#@...a#", **settings):
    pack = write("pack/data/a.yaml", text).parent.parent
    return Room(picture, packs=(pack,), a=enemy("thinker", **settings))


def test_a_worked_example(write):
    """At 4 tiles the three considerations give 0.5, 0.6 and 1. Compensated for being three, they
    are 0.6666, 0.76 and 1, so `bold` scores 0.8 x 0.6666 x 0.76 = 0.4052, and beats 0.4.
    At 3 tiles the first is 0.375, compensated 0.5312, and `bold` scores 0.3229: less than 0.4,
    but 0.4229 with its commitment. At 2 tiles even that is only 0.328, and `shy` takes over.
    """
    room = thinking(write, WORKED)
    assert (room["a"].action, scores(room)) == ("bold", [4052 + 1000, 4000, 0])
    room.wait(beats=1)
    assert (room["a"].action, scores(room)) == ("bold", [3229 + 1000, 4000, 0])
    room.wait(beats=1)
    assert (room["a"].action, scores(room)) == ("shy", [2280, 4000 + 1000, 0])


@pytest.mark.parametrize(
    ("consideration", "expected"),
    [
        ("{type: distance, at_least: 4, at_most: 4}", 10_000),
        ("{type: distance, at_most: 3}", 0),
        ("{type: health, at_most: 99}", 0),
        ("{type: phase, at_most: 1}", 10_000),
        ("{value: distance_tiles, curve: [[5, 0.3], [9, 1]]}", 3000),
        ("{type: any, of: [is_hidden, {flag: is_alert, if_true: 0.7}]}", 7000),
        ("{type: all, of: [{flag: is_alert, if_true: 0.5}, {flag: is_alert, if_true: 0.7}]}", 3500),
        ("{type: random, low: 0.25, high: 0.25}", 2500),
    ],
)
def test_each_type_of_consideration(write, consideration, expected):
    text = f"thinker: {{commitment: 0, actions: {{idle: {{weight: 1, when: [{consideration}]}}}}}}"
    assert scores(thinking(write, text)) == [expected]


def test_every_fact_answers_for_a_batch():
    room = Room("a..@.a\n.....a", a="soldier", god=False)
    world = room.attempt.world
    enemies = list(world.enemies.values())
    batch = Batch(world, world.definition(enemies[0]), enemies)
    facts = {name: batch.fact(fact).tolist() for name, fact in (FLAGS | VALUES).items()}
    assert all(set(facts[name]) <= {0, 1} and len(facts[name]) == 3 for name in FLAGS)
    assert facts["distance_tiles"] == [3, 2, 3]
    assert facts["allies_nearby"] == [2, 2, 2]
    assert facts["degrees_from_target_front"] == [90, 90, 90]
    assert facts["target_health_percent"] == [100] * 3


@pytest.mark.parametrize(("on_abort", "again"), [(False, 2), (True, 6)])
def test_a_cooldown_follows_an_abort_only_if_asked(write, on_abort, again):
    text = (
        "thinker: {health: 9, actions: {taunt: {effect: taunt, duration_beats: 9,"
        f" breaks_on_hit: true, cooldown_beats: 4, cooldown_on_abort: {on_abort}}}}}}}"
    )
    room = thinking(write, text, "#@a#")
    room.play(".R.....")
    assert room.beats_of("taunt") == [0, again]


@pytest.mark.parametrize(("difficulty", "moves", "beat"), [("normal", "R.", 1), ("easy", "R.", 2)])
def test_an_enemy_thinks_again_at_the_difficultys_interval(difficulty, moves, beat):
    room = Room("#@.a#", a=enemy(movement="static"), difficulty=difficulty)
    room.play(moves)
    assert room.beats_of("windup") == [beat]


def test_it_thinks_again_at_once_when_it_is_hit():
    room = Room("#@..a#", a=enemy(move_per_beats=3, health=4), difficulty="easy")
    room.play(".RR")
    assert room.beats_of("hurt", "a") == room.beats_of("windup") == [3]


def test_it_thinks_again_at_once_when_it_gives_up():
    room = Room(".@..a", a=enemy(move_per_beats=2, disengage_tiles=4), difficulty="easy")
    room.play("L")
    assert (room.beats_of("gave_up"), room["a"].action) == ([1], "idle")

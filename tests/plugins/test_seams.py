"""In each seam a plug-in changes the outcome, and a broken one costs only a notice."""

import inspect
from pathlib import Path

import pytest

from rhythm_dungeon import plugins
from rhythm_dungeon.content.plugin_loader import PackCode, allow_code
from rhythm_dungeon.engine.snapshot import snapshot
from rhythm_dungeon.plugins.seams import Plugin
from tests.helpers.room import BLIND, Room, area, enemy, library, thing

PACK = Path(__file__).parent / "every_seam"
OPEN = "@.....a\n.......\n......."


@pytest.fixture(autouse=True)
def _allowed(home):
    allow_code(PackCode.read(PACK))


def play_room(moves, picture, *drawn, **options):
    room = Room(picture, *drawn, packs=(PACK,), **options)
    room.play(moves)
    return room


def kinds(room):
    return [body.traits.kind for body in room.frame.enemies]


# Each name has a game, a measure of it, and that measure with the plug-in and with it broken.
SEAMS = {
    "retreat": (
        lambda: play_room("R..", "@a....", a="coward"),
        lambda room: (room["a"].tile, room["a"].health),
        ((5, 0), 5),
        ((1, 0), 4),
    ),
    "on_even_column": (
        lambda: play_room("...", OPEN, a="stickler"),
        lambda r: r["a"].tile[0],
        5,
        6,
    ),
    "far": (lambda: play_room("." * 5, OPEN, a="shy"), lambda room: room["a"].tile[0], 3, 6),
    "worst": (
        lambda: play_room("..", "@a", a=enemy(decider="worst")),
        lambda room: room.beats_of("hurt"),
        [],
        [2],
    ),
    "row": (
        lambda: play_room("..", "@..a", a="lancer"),
        lambda room: (room.frames[1].danger, room.beats_of("hurt")),
        ([(0, 0), (1, 0), (2, 0)], [2]),
        ([], []),
    ),
    "seeker": (
        lambda: play_room("DD......", OPEN, a="gunner"),
        lambda room: room.beats_of("hurt"),
        [7],
        [],
    ),
    "hatch": (
        lambda: play_room("RPT..", "@.%...", **{"%": thing("barrel", kind="egg")}),
        kinds,
        ["slime"],
        [],
    ),
    "keen": (
        lambda: play_room("R", "Pa", P=thing("player", weapon="razor"), a="dummy"),
        lambda room: room["a"].health,
        17,
        19,
    ),
    "thorns": (
        lambda: play_room("R..", "@a", god=False, a="bramble"),
        lambda room: (room["a"].health, room.player.health),
        (20, 3),
        (19, 6),
    ),
    "truce": (
        lambda: play_room(".R", "@a", changes=("combat.team_rule=truce",), a="cultist"),
        lambda room: room.beats_of("hurt"),
        [],
        [2, 2],
    ),
    "highest_id": (
        lambda: play_room("", "a@a", changes=("combat.group_rule=highest_id",), a="swarm"),
        lambda room: room.frame.tokens,
        (3,),
        (1, 3),
    ),
    "deaf": (
        lambda: play_room("....", OPEN, a=enemy(detection="deaf")),
        lambda room: room.beats_of("alert"),
        [3],
        [0],
    ),
    "crab": (
        lambda: play_room("....", "@..a..#", a=enemy(movement="crab")),
        lambda room: room["a"].tile[0],
        5,
        1,
    ),
    "drift": (
        lambda: play_room("....", "@..a..#", a=enemy(idle="drift", **BLIND)),
        lambda room: room["a"].tile[0],
        5,
        3,
    ),
    "doubling": (
        lambda: play_room(
            "....", "@......", area("spawner", 0, 0, 7, 1, waves="golem", rule="doubling")
        ),
        lambda room: (room.beats_of("wave"), kinds(room)),
        ([2], ["golem", "golem"]),
        ([0], ["golem"]),
    ),
    "thaw": (
        lambda: play_room(
            "R", "Pa", P=thing("player", items="odd_ring"), a=enemy("dummy", statuses="slow")
        ),
        lambda room: [(status.name, status.until_beat) for status in room["a"].statuses],
        [("freeze", 6)],
        [("slow", None)],
    ),
    "level": (
        lambda: play_room("R", "Pa", P=thing("player", items="level_ring"), a="dummy"),
        lambda room: room.player.gold,
        7,
        0,
    ),
    "bounty": (
        lambda: play_room("L.R", "a@a..b", a="outlaw", b=enemy(**BLIND)),
        lambda room: (room.player.score, room.beats_of("custom"), room["b"].awareness),
        (3000, [1, 3], "alert"),
        (0, [], "idle"),
    ),
}


def class_of(room, name):
    (entry,) = (some[name] for some in room.loaded.library.vocabulary.values() if name in some)
    return getattr(entry, "settings", None) or type(entry.plugin)


def test_every_seam_is_tried():
    room = play_room("", "@")
    offered = (getattr(plugins, name) for name in plugins.__all__)
    seams = {each for each in offered if isinstance(each, type) and issubclass(each, Plugin)}
    elsewhere = {plugins.FeedbackOutput}  # It changes no game: see test_feedback_output.py.
    assert {class_of(room, name).__base__ for name in SEAMS} | elsewhere == seams


@pytest.mark.parametrize("name", SEAMS)
def test_a_plug_in_changes_the_outcome_and_keeps_its_state_in_the_world(name):
    game, measure, outcome, without = SEAMS[name]
    room = game()
    assert measure(room) == outcome != without
    assert not any(frame.faults for frame in room.frames)
    room.wait(35 - room.frame.beat)  # Past a snapshot.
    saved = snapshot(room.attempt.world)
    room.step(None)
    room.step_back()
    assert snapshot(room.attempt.world) == saved


def raises(*arguments):
    raise KeyError("oops")


def exits(*arguments):
    raise SystemExit


def returns_nonsense(*arguments):
    return [float("nan"), "nowhere"]


@pytest.mark.parametrize("fault", [raises, exits, returns_nonsense])
@pytest.mark.parametrize("name", SEAMS)
def test_a_broken_plug_in_is_named_once_and_play_goes_on(name, fault, monkeypatch):
    game, measure, _, without = SEAMS[name]
    plugin = class_of(game(), name)
    (method,) = plugin.__base__.__abstractmethods__
    monkeypatch.setattr(plugin, method, fault)
    room = game()
    assert measure(room) == without
    faults = [line for frame in room.frames for line in frame.faults]
    if fault is returns_nonsense and method in (
        "hear",
        "land",
        "apply",
    ):  # Their answers are not used.
        assert faults == []
        return
    line = inspect.getsourcelines(fault)[1] + (fault is not returns_nonsense)
    (report,) = faults
    assert f'test_seams.py:{line}: the plug-in "{name}" failed: ' in report


@pytest.mark.parametrize(
    ("by", "movement", "trail"),
    [
        ("walk", "hunt", [1, 1, 2, 3]),
        ("dash", "hunt", [1, 1, 5, 5]),
        ("teleport", "static", [1, 1, 1, 1]),
        ("teleport", "stand_ground", [1, 1, 1, 1]),
    ],
)
def test_an_actions_steps_obey_the_movement_type(by, movement, trail):
    coward = enemy("coward", actions__retreat__by=by, movement=movement, ground_tiles=1)
    assert [x for x, _ in play_room("R..", "@a....", a=coward).trail("a")] == trail


def test_a_dash_does_not_pass_through_a_wall():
    coward = enemy("coward", actions__retreat__by="dash")
    assert play_room("R..", "@a.#..", a=coward)["a"].tile == (1, 0)


def test_a_shot_still_steers_after_its_shooter_is_tuned_out_of_it():
    room = play_room("D", OPEN, a="gunner")
    room.tune("actions.fire", "null", "a")
    room.play("D......")
    assert room.beats_of("hurt") == [7]


def test_a_plug_ins_score_is_shown_in_the_inspector():
    room = play_room("", OPEN, explain=True, a="stickler")
    (reading,) = room.frame.minds[2].decision.ranked[0].readings
    assert (reading.name, reading.score) == ("on_even_column", 1)


def test_a_setting_is_described_by_its_docstring():
    settings = library(packs=(PACK,)).vocabulary["action"]["retreat"].settings
    assert settings.model_fields["by"].description == "How it gets away."


def test_an_idler_that_is_alerted_late_in_the_beat_takes_no_idle_step():
    room = play_room("", "a@.b.", a="outlaw", b=enemy(idle="drift", movement="static", **BLIND))
    assert (room["b"].awareness, room["b"].next) == ("alert", (3, 0))


def test_a_throwables_power_also_acts_when_it_is_set_as_the_bomb():
    assert kinds(play_room("KRR..", OPEN[:6], changes=("hero.bomb=egg", "hero.bombs=1"))) == [
        "slime"
    ]

"""An attack's plug-in hears its phases and hits, and a shot's hears its impact and reflection."""

from pathlib import Path

import pytest

from rhythm_dungeon.content.plugin_loader import PackCode, allow_code
from rhythm_dungeon.engine.snapshot import restore, snapshot
from tests.helpers.room import Room, enemy

PACK = Path(__file__).parent / "hooks"


@pytest.fixture(autouse=True)
def _allowed(home):
    allow_code(PackCode.read(PACK))


def play(moves, picture, kind, difficulty="normal", **settings):
    settings = {f"actions__blow__attack__{name}": value for name, value in settings.items()}
    room = Room(picture, packs=(PACK,), god=False, difficulty=difficulty, a=enemy(kind, **settings))
    room.play(moves)
    return room


def heard(room):
    events = ((frame.beat, event) for frame in room.frames for event in frame.events)
    return [(beat, event.name) for beat, event in events if event.moment == "custom"]


def test_an_attack_hears_each_phase_in_turn_and_sets_its_damage():
    room = play("....", "@a", "teller", active_beats=2)
    assert heard(room) == [
        (0, "windup"),
        (2, "landed"),
        (2, "active 0"),
        (3, "active 1"),
        (3, "recovery"),
    ]
    assert room.player.health == 3


def test_a_parry_is_heard_and_ends_the_phases():
    assert heard(play("RG.", "@a", "teller")) == [(0, "windup"), (2, "parried")]


@pytest.mark.parametrize(("combo", "windups"), [(True, 2), (False, 1)])
def test_an_attack_decides_whether_it_follows_up(combo, windups):
    room = play("." * 5, "@a", "teller", combo=combo, follow_ups="stab", follow_up_chance=1)
    assert len(room.beats_of("windup")) == windups


def test_a_shot_tells_whom_it_hit_even_after_a_save():
    room = play("..", "@...a", "ricochet")
    world = room.attempt.world
    assert restore(snapshot(world), world.level, world.rules).shots == world.shots != []
    room.wait(2)
    assert heard(room) == [(3, "impact at (0, 0) on <Player 0>")]


@pytest.mark.parametrize("difficulty", ["normal", "hard"])
def test_a_shot_bounces_off_a_wall_and_is_marked_before_it_hurts(difficulty):
    room = play("D.......", "#.@.a\n#....", "ricochet", difficulty)
    assert [name for _, name in heard(room)] == [
        "impact at (1, 0) on None",
        "impact at (2, 1) on <Player 0>",
    ]
    assert len(room.beats_of("hurt")) == 1


def test_a_shot_bounces_only_while_it_has_flight_left():
    room = play("D.......", "#.@.a\n#....", "ricochet", flight_tiles=3)
    assert [name for _, name in heard(room)] == ["impact at (1, 0) on None"]


@pytest.mark.parametrize(
    ("returns", "names"),
    [
        (True, ["reflected", "impact at (4, 0) on <Enemy 2>"]),
        (False, ["impact at (0, 0) on <Player 0>"]),
    ],
)
def test_a_shot_decides_whether_a_guard_sends_it_back(returns, names):
    room = play("..G..", "@...a", "ricochet", returns=returns)
    assert [name for _, name in heard(room)] == names


@pytest.mark.parametrize(
    "hook", ["on_windup", "on_active", "on_recovery", "damage_to", "on_hit", "on_impact"]
)
def test_a_broken_hook_is_reported_and_the_blow_still_falls(hook, monkeypatch):
    plugin = play("", "@", "ricochet").loaded.library.vocabulary["attack"]["bounce"].settings
    monkeypatch.setattr(plugin, hook, lambda *_: 1 / 0)
    room = play("....", "@..a", "ricochet")
    (fault,) = (line for frame in room.frames for line in frame.faults)
    assert "ZeroDivisionError" in fault
    assert room.player.health == 5

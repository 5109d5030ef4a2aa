"""The count of a run's contents takes a system for met only when it happens."""

import pytest

from tests.helpers.room import Room, area, enemy, thing
from tools.benchmarks.run_contents import SYSTEMS, is_lull, shared_share, systems_in


def systems(room, beats):
    found = set(systems_in(room.frame, room.attempt.world))
    for _ in range(beats):
        room.wait(1)
        found.update(systems_in(room.frame, room.attempt.world))
    assert found <= set(SYSTEMS)
    return found


@pytest.mark.parametrize(
    ("picture", "legend", "system"),
    [
        ("@..aa", {"a": "slime"}, "merging"),
        ("@.a....", {"a": "sneak_thief"}, "movement: repelled"),
        ("@.....a", {"a": "mummy"}, "giving up"),
        ("@a", {"a": "acid_slime"}, "contact damage"),
        ("@...ab", {"a": "cultist", "b": enemy(team="rebels")}, "a fight between gangs"),
    ],
)
def test_a_system_at_work_is_counted(picture, legend, system):
    assert system in systems(Room(picture, **legend), 10)


def test_enemies_that_are_only_placed_count_only_as_idlers():
    room = Room("@..........aa.b", a=enemy("slime", detection_radius=2), b=thing("bed"))
    assert systems(room, 6) == {"idle: static"}


def test_a_shot_counts_only_from_high_ground():
    archer = enemy("archer", facing="left", movement="static")
    shot = "a shot from high ground"
    assert shot in systems(Room("@....a", area("high_ground", 5, 0, 1, 1), a=archer), 10)
    assert shot not in systems(Room("@....a", a=archer), 10)


@pytest.mark.parametrize(("picture", "lull"), [("@.....a", False), ("@......a", True)])
def test_a_lull_has_no_enemy_within_six_steps(picture, lull):
    assert is_lull(Room(picture, a="dummy").frame) == lull


def test_two_builds_share_what_both_have():
    assert shared_share({"a", "b", "c"}, {"a", "d", "e", "f", "g"}) == 0.25

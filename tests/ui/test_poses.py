"""A character takes the right pose between beats, and holds it for the right time."""

import pytest

from rhythm_dungeon.game.conductor import PlayedBeat
from rhythm_dungeon.ui.drawing.sprites import Pose
from rhythm_dungeon.ui.play.characters import enemy_dance
from rhythm_dungeon.ui.play.poses import enemy_figures, hero_figure
from rhythm_dungeon.ui.play.timeline import Timeline
from tests.helpers.presenter_harness import PresenterHarness
from tests.helpers.room import Room, enemy


def timeline_at(room, position):
    timeline = Timeline()
    for frame in room.frames[: int(position) + 1]:
        timeline.add(PlayedBeat(frame, frame.beat))
    return timeline


def enemy_at(room, position):
    timeline = timeline_at(room, position)
    return enemy_figures(timeline, position, timeline.heard(position).frame.awake)[0]


def test_an_enemy_idles_notices_hops_winds_up_and_strikes():
    room = Room("@...a", a=enemy(detection_radius=3))
    room.play("R...")
    poses = [enemy_at(room, position).pose for position in (0.5, 1.1, 1.9, 3.5, 4.1)]
    assert poses == [Pose.IDLE, Pose.DETECTED, Pose.MOVE, Pose.WINDUP, Pose.STRIKE]


@pytest.mark.parametrize(("hop_beats", "x"), [(0, 4), (0.25, 4), (0.5, 3.5), (1, 3.25)])
def test_a_hop_lasts_hop_beats_and_ends_on_the_beat(hop_beats, x):
    room = Room("@...a", a=enemy(hop_beats=hop_beats))
    assert enemy_at(room, 0.75).spot == (x, 0)
    room.wait(beats=1)
    assert enemy_at(room, 1).spot == (3, 0)


def test_haste_shortens_the_strikes_animation():
    rooms = [Room("@a", a="dummy", changes=changes) for changes in ((), ("hero.attack_beats=1",))]
    for room in rooms:
        room.play("R")
    poses = [[hero_figure(timeline_at(room, at), at).pose for at in (1.1, 1.4)] for room in rooms]
    assert poses == [[Pose.STRIKE, Pose.STRIKE], [Pose.STRIKE, Pose.IDLE]]


@pytest.mark.parametrize(("animates", "pose"), [(True, Pose.STRIKE), (False, Pose.IDLE)])
def test_a_touch_is_seen_as_a_strike_only_if_it_animates(animates, pose):
    room = Room("@a", a=enemy("dummy", contact__animates=animates))
    room.wait(beats=2)
    assert enemy_at(room, 2.1).pose == pose


def test_one_sign_shows_when_an_enemy_notices_and_another_when_it_commits():
    show = PresenterHarness(Room("@...a", a="cultist"))
    signs = [
        {name for name, _ in show.until(at).drawn()} & {"alert", "commit"} for at in (0.3, 3.7)
    ]
    assert signs == [{"alert"}, {"commit"}]


@pytest.mark.parametrize(
    ("switch", "poses"),
    [
        ("animates_detection", [Pose.IDLE, Pose.WINDUP, Pose.STRIKE]),
        ("animates_swing", [Pose.DETECTED, Pose.WINDUP, Pose.IDLE]),
    ],
)
def test_an_optional_animation_is_switched_off_and_the_windup_stays(switch, poses):
    room = Room("@...a", a=enemy(detection_radius=3, **{switch: False}))
    room.play("R...")
    assert [enemy_at(room, position).pose for position in (1.1, 3.5, 4.1)] == poses


def test_an_enemy_sways_into_its_steps_and_keeps_still_for_its_rests():
    traits = Room("@#a", a=enemy(rhythm="xx..", offset_beats=1))["a"].traits
    dance = [enemy_dance(traits, beat, 1, 0.9) for beat in range(4)]
    assert dance == [(1, 1), (1, 0.9), (0, 0.9), (0, 1)]

"""A character takes the right pose between beats, and holds it for the right time."""

import pytest

from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.editor.checker import Checker
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.conductor import PlayedBeat
from rhythm_dungeon.ui.drawing.sprites import Art, Pose
from rhythm_dungeon.ui.play.characters import enemy_dance
from rhythm_dungeon.ui.play.poses import enemy_figures, hero_figure
from rhythm_dungeon.ui.play.status_looks import with_status_poses
from rhythm_dungeon.ui.play.timeline import Timeline
from tests.helpers.presenter_harness import PresenterHarness
from tests.helpers.room import BLIND, Room, enemy, library, thing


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


def drawn_as(room, position, art=None):
    """Returns the sprite that is drawn for the first enemy or, for its own sheet, the row."""
    figure = enemy_at(room, position)
    figure = with_status_poses(room.loaded.rules.statuses, figure, figure.body.statuses)
    art = art or Art(room.loaded.packs.sprites())
    sprite, row = art.find_pose(figure.sprite, figure.named, figure.pose)
    return row if sprite == figure.sprite else sprite


def eager(kind, action):
    return enemy(kind, **{f"actions__{action}__when": "is_alert", f"actions__{action}__weight": 9})


@pytest.mark.parametrize(
    ("who", "pose"),
    [
        *((eager(kind, "taunt"), "taunt") for kind in ("soldier", "duelist")),
        (eager("heavy", "beat_chest"), "taunt"),
        *((eager(kind, "summon_swarm"), "cast") for kind in ("mage", "boss")),
        *((enemy(kind, statuses="sleep"), "sleep") for kind in ("archer", "hound", "cultist")),
    ],
)
def test_those_that_taunt_cast_or_sleep_have_a_pose_for_it(who, pose):
    room = Room("@....a.\n.......", a=who)
    room.wait(1)
    assert drawn_as(room, 1.6) == f"poses/{pose}/{who[1]['kind']}"


@pytest.mark.parametrize(("furniture", "pose"), [("seat", "sit"), ("bed", "sleep")])
def test_a_soldier_walks_to_a_seat_or_a_bed_and_only_then_sits_or_sleeps(furniture, pose):
    room = Room("@......a.s", a=enemy("soldier", **BLIND), s=thing(furniture))
    room.wait(6)
    assert drawn_as(room, 2.1) is Pose.IDLE
    assert drawn_as(room, 6.1) == f"poses/{pose}/soldier"


@pytest.fixture
def bashing(tmp_path):
    """Returns a pack that gives the soldier the poses `bash` and `bash_windup`."""
    for pose in ("bash", "bash_windup"):
        path = tmp_path / "data" / "sprites" / "poses" / pose / "soldier.png"
        path.parent.mkdir(parents=True)
        path.write_bytes(Packs().sprites()["poses/taunt/soldier"].read_bytes())
    return tmp_path


@pytest.mark.parametrize(
    ("sprite", "poses", "drawn"),
    [
        ("soldier", "bash", ["poses/bash_windup/soldier", "poses/bash/soldier"]),
        ("heavy", "bash, taunt", [Pose.WINDUP, "poses/taunt/heavy"]),
        ("mage", "bash, taunt, guard", [Pose.WINDUP, Pose.GUARD]),
        ("mage", "bash", [Pose.WINDUP, Pose.STRIKE]),
    ],
)
def test_a_pack_adds_a_pose_and_a_sprite_without_it_falls_back(sprite, poses, drawn, bashing):
    changes = (f"attacks.stab.pose=[{poses}]",)
    room = Room("@a", packs=(bashing,), changes=changes, a=enemy(sprite=sprite))
    room.wait(2)
    assert [drawn_as(room, position) for position in (1.5, 2.1)] == drawn


def test_a_redrawn_character_loses_the_games_poses(tmp_path):
    (tmp_path / "data" / "sprites").mkdir(parents=True)
    (tmp_path / "data/sprites/soldier.png").write_bytes(Packs().sprites()["mage"].read_bytes())
    art = Art(Packs.including([tmp_path]).sprites())
    for sheet in ("soldier", "soldier_unarmed"):
        assert art.find_pose(sheet, ["taunt"], Pose.IDLE) == (sheet, Pose.IDLE)
    assert art.find_pose("heavy", ["taunt"], Pose.IDLE)[0] == "poses/taunt/heavy"


def test_a_pose_that_nobody_has_and_a_picture_that_nothing_asks_for_are_reported(bashing):
    with pytest.raises(InputError, match='did you mean "taunt"'):
        library("actions.idle.pose=tuant")
    (bashing / "data/sprites/poses/bash/soldier.png").rename(
        bashing / "data/sprites/poses/bash/solder.png"
    )
    checker = Checker((), ())
    checker.check(str(bashing))
    misspelt, unasked = checker.warnings
    assert 'did you mean "soldier"' in misspelt
    assert 'nothing asks for the pose "bash_windup"' in unasked

"""Enemies notice the player, and give up the chase, as their settings say."""

import ast
from pathlib import Path

import pytest

import rhythm_dungeon
from rhythm_dungeon.engine.world.sight import has_clear_line, shot_path
from tests.helpers.room import BLIND, Room, area, enemy, route


@pytest.mark.parametrize(("radius", "alert"), [(5, True), (4.99, False)])
def test_radial_detection_is_a_straight_line_through_walls(radius, alert):
    room = Room(
        """
        @#...
        .#...
        .#...
        .#..a
    """,
        a=enemy(detection_radius=radius),
    )
    assert (room["a"].awareness == "alert") == alert


@pytest.mark.parametrize(("radius", "alert"), [(3.6, True), (3.5, False)])
def test_a_large_body_detects_from_its_centre(radius, alert):
    room = Room(
        """
        @..a.
        .....
    """,
        a=enemy(size=2, detection_radius=radius),
    )
    assert (room["a"].awareness == "alert") == alert


def test_the_alert_plays_once():
    room = Room("#@......a#", a=enemy(detection_radius=5))
    room.play("RRLLRRLL....")
    assert room.beats_of("alert") == [2]


def test_an_area_wakes_its_own_enemies_together_and_at_any_distance():
    room = Room(
        "#b@..a" + "." * 60 + "a#",
        area("detection_area", 4, 0, 63, 1),
        area("detection_area", 1, 0, 1, 1),
        a=enemy(detection="area"),
        b=enemy(detection="area"),
        properties={"wake_tiles": 6},
    )
    assert len(room.frame.asleep) == 1
    room.play("RR")
    assert (room.beats_of("alert", "a"), room.beats_of("alert", "b")) == ([2, 2], [])


@pytest.mark.parametrize(
    ("picture", "facing", "alert"),
    [
        ("a..@", "right", True),
        ("a..@", "left", False),
        ("a.#@", "right", False),
        ("a.+@", "right", False),
        ("a._@", "right", True),
        ("a..\n...\n..@", "down", True),
        ("a..\n..@", "down", False),
    ],
)
def test_sight_needs_the_cone_and_a_clear_line(picture, facing, alert):
    room = Room(picture, a=enemy(detection="sight", facing=facing))
    room.wait(beats=6)
    assert bool(room.beats_of("alert")) == alert


def test_a_blow_alerts_even_a_blind_enemy():
    room = Room("#@a#", a=enemy(**BLIND))
    room.play("R")
    assert room.beats_of("alert") == [1]


def test_it_gives_up_at_its_disengagement_distance_and_detects_nobody_beyond_it():
    room = Room("#a.@........#", a=enemy(movement="static", disengage_tiles=5))
    room.play("RRRRRLLLL")
    assert (room.beats_of("gave_up"), room.beats_of("alert")) == ([3], [0, 9])


@pytest.mark.parametrize("movement", ["static", "hunt"])
@pytest.mark.parametrize("dance", ["LR", "L.R.", "L..R..."])
def test_stepping_in_and_out_of_its_disengagement_distance_raises_no_new_alert(movement, dance):
    a = enemy(movement=movement, move_per_beats=9, disengage_tiles=5, roam_tiles=0)
    room = Room("#a...@..#", a=a)
    room.play("R" + dance * 6)
    assert (room.beats_of("gave_up"), room.beats_of("alert")) == ([1], [0])


def test_a_player_who_stays_just_inside_its_disengagement_distance_is_noticed_again():
    room = Room("#a...@..#", a=enemy(movement="static", disengage_tiles=5))
    room.play("R.....L....")
    assert room.beats_of("alert") == [0, 10]


def test_a_leashed_enemy_walks_home_blind():
    room = Room("#a" + "." * 10 + "@#", a=enemy(leash_tiles=4))
    room.wait(beats=9)
    assert [x for x, _ in room.trail("a")] == [1, 2, 3, 4, 5, 4, 3, 2, 1, 1]
    assert (room.beats_of("gave_up"), room.beats_of("alert")) == ([4], [0, 9])


def test_a_patrols_leash_runs_from_where_it_left_its_route():
    patrol = enemy(idle="waypoint", detection_radius=6, leash_tiles=2)
    room = Room("#a" + "." * 14 + "@#", route((1, 0), (12, 0)), a=patrol)
    room.wait(beats=13)
    assert (room.beats_of("alert"), room.beats_of("gave_up")) == ([9], [11])
    assert room.trail("a")[-1] == (10, 0)


def test_the_way_home_goes_round_whoever_stands_in_it():
    room = Room(
        """
        ###########
        #a.......@#
        #..b......#
        ###########
    """,
        route((3, 2), (3, 1)),
        a=enemy(leash_tiles=5),
        b=enemy(idle="waypoint", move_per_beats=5, **BLIND),
    )
    assert room.wait_until(lambda: room.beats_of("gave_up") and room["a"].tile == (1, 1)) <= 15


def test_one_whose_way_home_is_cut_off_opens_its_eyes_again():
    room = Room(
        """
        ############
        #a........@#
        ##b#########
    """,
        route((2, 2), (2, 1)),
        a=enemy(leash_tiles=7),
        b=enemy(idle="waypoint", move_per_beats=12, **BLIND),
    )
    room.wait(beats=20)
    assert len(room.beats_of("alert", "a")) == 2
    assert (1, 1) not in room.trail("a")[1:]


def test_idlers_wake_nearer_than_they_fall_asleep():
    room = Room("#a......@..#", a=enemy(**BLIND), properties={"wake_tiles": 5, "sleep_tiles": 7})
    room.play("LLRRRL")
    assert [frame.player.tile[0] - 1 for frame in room.frames] == [7, 6, 5, 6, 7, 8, 7]
    assert [len(frame.awake) for frame in room.frames] == [0, 0, 1, 1, 1, 0, 0]


def test_an_alert_enemy_never_sleeps():
    room = Room("#a.@" + "." * 20 + "#", a=enemy(movement="static"), properties={"wake_tiles": 3})
    room.play("R" * 20)
    assert room.frame.asleep == ()


def test_a_sleeper_does_not_even_detect():
    room = Room("#a......@#", a="cultist", properties={"wake_tiles": 3})
    room.wait(beats=3)
    assert room["a"].awareness == "idle"


@pytest.mark.parametrize("movement", ["repelled", "static"])
def test_the_alert_does_not_flicker_at_the_edge_of_disengagement(movement):
    room = Room("...@.a........", a=enemy(movement=movement, disengage_tiles=4, detection_radius=5))
    room.play("." * 30 if movement == "repelled" else "LLRLRL")
    assert room.beats_of("alert") == [0]


def test_at_the_end_of_its_leash_it_still_fights_a_player_beside_it():
    room = Room("#a...@#", a=enemy(leash_tiles=3))
    room.wait(beats=8)
    assert (room.beats_of("gave_up"), room.beats_of("hurt", "@")) == ([], [4, 7])


def test_a_giant_walks_home_to_a_place_where_it_fits():
    room = Room(
        """
        ..............
        ............@.
        bb............
    """,
        b=enemy("big_slime", leash_tiles=4),
    )
    room.wait(beats=9)
    assert (0, 1) in [frame.enemies[0].tile for frame in room.frames[5:]]


def test_an_enemy_sees_the_player_exactly_where_a_shot_would_fly():
    world = Room("""
        ###########
        #..#....#.#
        #.#..#....#
        #...#@.#..#
        #.#...#...#
        #....#..#.#
        ###########
    """).attempt.world
    hero, seen = world.hero.tile, []
    for x, y in world.floor():
        length = max(abs(x - hero[0]), abs(y - hero[1]))
        seen.append(has_clear_line(world, (x, y), 1, hero))
        assert seen[-1] == (shot_path(world, (x, y), hero, length)[-1:] == [hero])
    assert 5 < sum(seen) < len(seen) - 5


MAY_READ_THE_HERO = {
    # These rules keep a fight fair for the player.
    "attack._can_escape",
    "effects.perform",
    "attack._aim_if_fair",
    "merge._places",
    "poise._arriving_in_range",
    "reservation._escape_tiles",
    # Enemies sleep when they are far from the player.
    "awareness.wake_nearby_enemies",
    "awareness.sleep_distant_enemies",
    "awareness._suspicion_gain",
    # The hero is one of those whom an enemy may pick, or is followed.
    "targeting._foes",
    "targeting._is_worth_it",
    "idle_types.follow_or_idle",
    # The hero is a body that is in the way, or that is moved.
    "hunting._in_the_way",
    "move_requests._round_bodies",
    "reposition._rings",
    "reservation._obstacle",
    "reservation.can_stand_at",
    "reservation.put_hero",
    "reservation.make_way",
    "carrying.riders",
    "carrying._run_teleporters",
    "carrying._clear_far_end",
    "knockback._push_hero",
    "carrying.resume_teleported",
    # These are the rules of the ground under the hero.
    "footing.hero_wades",
    "footing._is_safe",
    "footing.holds_hero",
    "footing.sound_ground",
}


def test_enemies_ask_for_their_target_and_not_for_the_hero():
    root = Path(rhythm_dungeon.__file__).parent
    folders = [
        "engine/actions",
        "engine/brain",
        "engine/senses",
        "engine/movement",
        "plugins/adapters",
    ]
    readers = {
        f"{path.stem}.{getattr(scope, 'name', 'module')}"
        for folder in folders
        for path in (root / folder).rglob("*.py")
        for top in ast.parse(path.read_text(encoding="utf-8")).body
        for scope in (top.body if isinstance(top, ast.ClassDef) else [top])
        if any(isinstance(node, ast.Attribute) and node.attr == "hero" for node in ast.walk(scope))
    }
    assert readers == MAY_READ_THE_HERO

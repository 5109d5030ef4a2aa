"""Terrain slows, slides, gives way and breaks, and a secret room hides until it is found."""

from dataclasses import replace

import pytest

from rhythm_dungeon.engine.beat import advance
from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.prediction import Predictor
from rhythm_dungeon.engine.snapshot import restore, snapshot
from rhythm_dungeon.engine.world.bodies import Gait
from rhythm_dungeon.engine.world.equipment import Kit
from rhythm_dungeon.errors import InputError
from tests.helpers.room import BLIND, Room, area, enemy, thing

GROUND = {
    "w": thing("water"),
    "i": thing("ice"),
    "c": thing("crumbling_floor"),
    "X": thing("cracked_wall"),
}
SECRET = """
    #########
    #..@X.$.#
    #...#.e^#
    #########
"""


def room_of(picture, *drawn, **settings):
    return Room(picture, *drawn, **GROUND | settings)


def secret_room(**settings):
    contents = {"$": thing("chest", gold=5), "^": thing("trap", kind="spikes")}
    return room_of(SECRET, e="cultist", **contents, **settings)


def terrain(room):
    return room.loaded.level.terrain.after(room.frame.terrain_changes)


def columns(room):
    return [frame.player.tile[0] for frame in room.frames[1:]]


def test_water_takes_two_presses_a_tile_and_keeps_the_groove():
    room = room_of("@ww..")
    room.play("RRRRRR")
    assert columns(room) == [1, 1, 2, 2, 3, 4]
    assert room.player.streak == 6
    assert [frame.player.wading for frame in room.frames[1:3]] == [True, False]


def test_water_halves_a_walker_and_not_a_flyer():
    water, quick = area("water", 1, 0, 12, 1), {"move_per_beats": 1}
    walker = Room("@...........e", water, e=enemy(**quick))
    flyer = Room("@...........e", water, e=enemy(flies=True, **quick))
    walker.wait(7), flyer.wait(7)
    assert walker.step_beats("e") == [1, 3, 5, 7]
    assert flyer.step_beats("e") == [1, 2, 3, 4, 5, 6, 7]


@pytest.mark.parametrize(("ground", "heard"), [("w", True), (".", False)])
def test_a_step_into_water_is_heard(ground, heard):
    guard = enemy("soldier", detection="sight", detection_radius=3, facing="right", idle="static")
    room = room_of(f"@{ground}....e.", e=guard)
    room.play("R")
    assert bool(room.beats_of("suspicious")) == heard


@pytest.mark.parametrize("ground", ["water", "ice"])
def test_no_ground_holds_the_hero_on_a_mark(ground):
    trap = area("trap", 1, 0, 1, 1, kind="spikes", rhythm="x...", offset_beats=2)
    room = Room("@...\n....", area(ground, 1, 0, 3, 1), trap)
    room.play("....RD")
    assert room.player.tile == (1, 1)
    assert not room.beats_of("hurt")


def test_ice_carries_the_hero_a_tile_a_beat_whatever_is_pressed():
    room = room_of("@iii..\n......")
    room.play("RDSL")
    assert [frame.player.tile for frame in room.frames[1:]] == [(1, 0), (2, 0), (3, 0), (4, 0)]
    assert [bool(frame.slides) for frame in room.frames] == [False, True, True, True, False]
    assert room.player.streak == 4


def test_a_wall_ends_a_slide_at_once():
    room = room_of("@ii#\n....")
    room.play("R.D")
    assert room.player.tile == (2, 1)


def test_a_block_slides_to_the_end_of_the_ice():
    room = room_of("@Biii..", B=thing("block"))
    room.play("R.....")
    assert [each.tile for each in room.frame.things] == [(5, 0)]


def test_a_slow_enemy_slides_on_every_beat():
    room = room_of("@....iiiie", e=enemy(move_per_beats=4))
    room.wait(8)
    assert room.step_beats("e") == [4, 5, 6, 7, 8]


def test_a_slider_that_teleports_away_arrives_standing_still():
    room = room_of("@....iiiie\n..........", e=enemy(move_per_beats=4))
    room.wait(4)
    world = room.attempt.world
    slider = world.holders.pop((8, 0))
    slider.next, slider.gait = (7, 1), Gait.TELEPORT
    world.holders[slider.next] = slider
    assert slider.id in world.slides
    advance(world, None)
    assert slider.tile == (7, 1)


def test_crumbling_floor_is_marked_then_goes_and_comes_back():
    room = room_of("@c..")
    room.play("R")
    assert [(mark.tile, mark.in_beats) for mark in room.frame.marks] == [((1, 0), 2)]
    room.play("RIL")
    assert (1, 0) in terrain(room).gaps
    assert room.player.tile == (2, 0)
    room.play("......L")
    assert room.player.tile == (1, 0)
    assert not room.beats_of("hurt")


def test_whoever_stays_is_hurt_and_scrambles_to_free_floor():
    room = room_of("e@c_.", god=False, e=enemy(**BLIND, idle="static"))
    room.play("R..")
    assert (room.player.tile, room.player.health) == ((1, 0), room.player.full_health - 1)
    assert room.beats_of("fell", "@") == [3]


def test_floor_stays_under_a_body_that_has_nowhere_to_go():
    room = Room("#@_.", area("crumbling_floor", 1, 0, 1, 1))
    room.wait(6)
    assert (room.player.tile, room.frame.terrain_changes) == ((1, 0), ())


def test_an_enemy_falls_too_and_a_flyer_does_not():
    floor, still = area("crumbling_floor", 3, 0, 1, 2), {"movement": "static", "health": 5}
    room = Room("@..e\n...f", floor, e=enemy(**still), f=enemy(flies=True, **still))
    room.wait(3)
    assert (room["e"].tile, room["e"].health) == ((2, 0), 4)
    assert (room["f"].tile, room["f"].health) == ((3, 1), 5)


@pytest.mark.parametrize(("offset", "gone"), [(0, [6, 7, 10, 11]), (1, [7, 8, 11, 12])])
def test_floor_over_a_pit_comes_and_goes_to_its_rhythm(offset, gone):
    room = Room("@__.", area("rhythm_floor", 1, 0, 2, 1, rhythm="xx..", offset_beats=offset))
    room.wait(12)
    after = room.loaded.level.terrain.after
    assert [f.beat for f in room.frames if (1, 0) in after(f.terrain_changes).gaps] == gone


def test_a_guard_whose_post_has_fallen_away_still_defends_its_ground():
    guard = enemy(movement="stand_ground", ground_tiles=4, health=9, move_per_beats=1)
    room = Room("@......e.", area("crumbling_floor", 7, 0, 1, 1), e=guard)
    room.play("..RRR..")
    assert (7, 0) in terrain(room).gaps
    assert room.beside_player("e")


def test_floor_can_be_stepped_on_as_it_comes_back():
    room = Room("@..", area("rhythm_floor", 1, 0, 1, 1, rhythm="x..."))
    room.play(".......RR")
    assert columns(room)[-2:] == [1, 2]
    assert not room.beats_of("hurt")


def test_a_plain_press_only_knocks_on_a_cracked_wall():
    room = secret_room()
    room.play("R")
    assert room.beats_of("knock") == [1]
    assert (4, 1) not in terrain(room).open_tiles


@pytest.mark.parametrize("moves", ["RHH", "HR", "KLLI"])
def test_a_heavy_strike_or_a_bomb_opens_a_secret_room(moves):
    room = secret_room(kit=Kit(charges={"bomb": 1}))
    room.play(moves)
    assert len(room.beats_of("secret")) == 1
    assert {(4, 1), (7, 2)} <= set(terrain(room).walkable)
    assert (len(room.foes), len(room.frame.traps)) == (1, 1)
    assert "chest" in [each.role for each in room.frame.things]


@pytest.mark.parametrize("dark", [False, True])
def test_nothing_of_a_secret_room_shows_even_with_a_map(dark):
    room = secret_room(properties={"dark": dark}, kit=Kit(items=("map",)))
    room.wait(8)
    frame = room.frame
    assert [*frame.things, *frame.enemies, *frame.traps, *frame.marks] == []
    assert not any(x > 3 for x, _ in terrain(room).open_tiles)
    assert not dark or not any(x > 4 for x, _ in frame.sight.seen)


def test_a_room_with_another_way_in_is_no_secret():
    room = room_of("@X$\n.+.", **{"$": thing("chest")})
    assert (len(room.frame.things), room.frame.terrain_changes) == (2, ())


def test_a_secret_behind_a_secret_waits_its_turn():
    room = room_of("@X.X.")
    room.play("HR")
    assert set(terrain(room).open_tiles) == {(0, 0), (1, 0), (2, 0)}
    room.play("RRHR")
    assert len(room.beats_of("secret")) == 2


def test_a_whole_area_breaks_even_over_wall_tiles_and_signals():
    wall = area("cracked_wall", 1, 0, 2, 2, targets="G")
    room = Room("@##.\nG##.", wall, G=thing("gate"))
    room.play("HR")
    assert len(terrain(room).walkable) == 8
    assert room.frame.things[0].opened


def test_a_signal_crumbles_a_wall():
    room = room_of("L@.X.", L=thing("lever", targets="X"))
    room.play("L")
    assert room.beats_of("wall_broken") == room.beats_of("secret") == [1]


def test_saves_stepping_back_and_predictions_keep_the_terrain():
    room = room_of("@ciw.X.")
    predictor, loaded = Predictor(room.loaded.level, room.loaded.rules), room.loaded
    for command in map(Command, "RRRRRHRR"):
        before, guess = room.frame, predictor.after(room.frame, command)
        room.step(command)
        room.step_back()
        assert replace(room.frame, minds={}) == replace(before, minds={})
        frame = room.step(command)
        assert (guess.player.tile, guess.slides) == (frame.player.tile, frame.slides)
        assert guess.terrain_changes == frame.terrain_changes
        world = restore(snapshot(room.attempt.world), loaded.level, loaded.rules)
        assert (world.terrain_changes, world.slides) == (frame.terrain_changes, dict(frame.slides))
    assert room.player.tile == (5, 0)


def test_a_door_leaves_the_ground_of_a_distant_guard_alone():
    room = Room("@+" + "." * 20 + "e..", e=enemy(movement="stand_ground"))
    room.wait(2)
    world = room.attempt.world
    (key,) = (key for key in world.regions if key[0] == "ground")
    ground = world.regions[key]
    room.play("R")
    assert world.regions[key] is ground


def test_a_kind_from_a_pack_is_a_class_that_can_be_wired(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/terrain.yaml").write_text("hedge: {extends: cracked_wall, stops_sight: no}")
    hedge = area("hedge", 2, 0, 1, 1, named="H")
    room = Room("L@..", hedge, packs=(tmp_path,), L=thing("lever", targets="H"))
    assert (2, 0) in terrain(room).transparent
    room.play("LRR")
    assert room.player.tile == (3, 0)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("terrain.water.rhythm=x.", "needs gives_way_to"),
        ("terrain.water.breakable=true", "needs walkable: false"),
        ("terrain.rhythm_floor.gives_way_to=pti", 'did you mean "pit"'),
        ("terrain.rhythm_floor.gives_way_to=wall", "can be flown over but not walked on"),
    ],
)
def test_a_kind_that_cannot_work_is_refused(change, message):
    with pytest.raises(InputError, match=message):
        Room("@", changes=(change,))

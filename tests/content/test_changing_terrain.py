"""A map's layers can be targets, its tiles can be terrain, and pictures and files follow both."""

import numpy as np
import pytest

from rhythm_dungeon.content.levels.loader import build_level
from rhythm_dungeon.content.levels.migration import migrate_floor
from rhythm_dungeon.content.packs import BUILT_IN
from rhythm_dungeon.content.tiled.reader import read_map
from rhythm_dungeon.content.tiled.writer import tmx_text
from rhythm_dungeon.game.frame_codec import decode_frames, encode_frames
from rhythm_dungeon.game.reloading import carried_over
from rhythm_dungeon.picture.ground import ground_sprites, whole_map
from rhythm_dungeon.picture.level_art import level_map_picture
from rhythm_dungeon.picture.level_picture import level_picture
from rhythm_dungeon.picture.lookalikes import Lookalikes
from tests.helpers.room import Room, library, thing
from tests.helpers.tmx import at, layer, properties, tmx

ROWS = ["#########", "#...S...#", "#...S...#", "#########"]
FLOOR, WALLS = layer("floor", ROWS, ".S"), layer("walls", ROWS, "#")
LEVER = at(2, "lever", 1, 2, targets="screen")
SOLID, HIDDEN = properties({"solid": "true"}), 'visible="0"'


def tileset(class_name):
    """Returns a tileset whose first tile is plain, and whose second has a class."""
    image = f'<image source="{(BUILT_IN / "maps/tiles/crypt.png").as_posix()}"/>'
    tile = f'<tile id="1" type="{class_name}"/>'
    return f'<tileset firstgid="1" name="t" tilewidth="16" tileheight="16">{image}{tile}</tileset>'


def painted(name, attributes=""):
    head, data = layer(name, ROWS, "S", attributes=attributes).split("<data")
    return f"{head}<data{data.replace('1', '2')}"


@pytest.fixture
def load(write):
    def loaded(*objects, layers, **more):
        path = write("a.tmx", tmx(*objects, rows=ROWS, layers=layers, **more))
        return build_level(read_map(path), library())

    return loaded


def terrain(room):
    return room.loaded.level.terrain.after(room.frame.terrain_changes)


def test_a_wall_layer_hides_a_secret_until_a_signal_hides_it(load):
    layers = FLOOR + WALLS + layer("screen", ROWS, "S", SOLID)
    room = Room.on(load(LEVER, at(3, "chest", 6, 1), layers=layers))
    assert [each.role for each in room.frame.things] == ["lever"]
    room.play("D")
    assert {(4, 1), (4, 2), (7, 2)} <= set(terrain(room).walkable)
    assert (len(room.frame.things), room.beats_of("secret")) == (2, [1])
    room.play("D")
    assert (4, 1) not in terrain(room).open_tiles
    assert len(room.frame.things) == 2, "what has been found stays found"


def test_a_hidden_layer_is_shown_once_its_tiles_are_free(load):
    layers = FLOOR + WALLS + layer("screen", ROWS, "S", SOLID, HIDDEN)
    room = Room.on(load(at(2, "trigger", 4, 1, targets="screen"), layers=layers))
    room.play("RRR..")
    assert room.frame.switched_layers == ()
    room.play("R")
    assert not {(4, 1), (4, 2)} & set(terrain(room).open_tiles)


def test_a_tile_stays_solid_while_any_layer_makes_it_so(load):
    layers = FLOOR + WALLS + layer("screen", ROWS, "S#", SOLID) + layer("other", ROWS, "S", SOLID)
    room = Room.on(load(LEVER, at(3, "lever", 2, 1, targets="other"), layers=layers))
    room.play("D")
    assert (4, 1) not in terrain(room).open_tiles
    room.play("R")
    assert len(terrain(room).open_tiles) == 14


def test_a_layer_of_pits_leaves_a_bridge(load):
    room = Room.on(load(LEVER, layers=FLOOR + WALLS + painted("screen"), tileset=tileset("pit")))
    assert len(terrain(room).gaps) == 2
    room.play("D")
    assert not terrain(room).gaps


def test_a_hidden_solid_layer_that_is_no_target_blocks(load):
    loaded = load(layers=FLOOR + WALLS + layer("screen", ROWS, "S", SOLID, HIDDEN))
    assert (4, 1) not in loaded.level.terrain.open_tiles


def test_solid_false_wins_over_any_name_but_not_on_a_floor_from_the_first_version(load):
    scenery = layer("collision", ROWS, "S", properties({"solid": "false"}))
    loaded = load(layers=FLOOR + WALLS + scenery)
    assert (4, 1) in loaded.level.terrain.walkable
    old = build_level(migrate_floor(loaded.tiled, ()), library())
    assert (4, 1) not in old.level.terrain.walkable


def test_solid_false_wins_over_a_layers_tiles_but_not_on_a_floor_from_the_first_version(load):
    scenery = painted("false wall").replace("<data", properties({"solid": "false"}) + "<data")
    loaded = load(layers=FLOOR + WALLS + scenery, tileset=tileset("wall"))
    assert (4, 1) in loaded.level.terrain.walkable
    old = build_level(migrate_floor(loaded.tiled, ()), library())
    assert (4, 1) not in old.level.terrain.walkable


def test_painted_water_is_plain_floor_on_a_floor_from_the_first_version(load):
    loaded = load(layers=FLOOR + WALLS + painted("pool"), tileset=tileset("water"))
    assert loaded.level.terrain.slows((4, 1))
    assert not build_level(migrate_floor(loaded.tiled, ()), library()).level.terrain.slows((4, 1))


def test_painted_cracks_that_touch_break_as_one(load):
    layers = FLOOR + WALLS + painted("cracks")
    room = Room.on(load(layers=layers, tileset=tileset("cracked_wall")))
    room.play("RRHR")
    assert len(terrain(room).walkable) == 14


def test_an_exported_map_and_stored_frames_keep_the_changes(load, write):
    layers = FLOOR + WALLS + layer("screen", ROWS, "S", SOLID, HIDDEN)
    floor = at(3, "rhythm_floor", 6, 1, rhythm="x.", offset_beats=1)
    first = Room.on(load(LEVER, floor, at(4, "ice", 2, 1), layers=layers))
    copy = read_map(write("b.tmx", tmx_text(first.loaded.tiled)))
    second = Room.on(build_level(copy, library()))
    first.play("DR....."), second.play("DR.....")
    assert first.frame.switched_layers
    assert list(decode_frames(encode_frames(first.frames))) == second.frames


def test_a_reload_keeps_a_wall_broken_and_the_hero_in_the_gap(load):
    def level():
        return load(at(2, "cracked_wall", 4, 1, (1, 2)), layers=FLOOR + WALLS)

    room = Room.on(level())
    room.play("RRHRR")
    again = Room.on(carried_over(level(), room.loaded.level, room.frame))
    assert again.player.tile == (4, 1)
    assert again.frame.terrain_changes == room.frame.terrain_changes
    assert not again.beats_of("secret")


def reloaded(room, loaded):
    return Room.on(carried_over(loaded, room.loaded.level, room.frame))


def test_a_reload_keeps_crumbled_floor_gone_until_it_is_due():
    def level():
        return Room("@f.....", f=thing("crumbling_floor"))

    room = level()
    room.play("RRRR")
    again = reloaded(room, level().loaded)
    for _ in range(10):
        assert terrain(again).kinds_at((1, 0)) == terrain(room).kinds_at((1, 0))
        room.wait(1), again.wait(1)
    assert again.beats_of("floor_back") == [beat - 4 for beat in room.beats_of("floor_back")] != []


def test_a_reload_keeps_the_hero_where_a_hidden_layer_had_a_wall(load):
    def level():
        return load(LEVER, layers=FLOOR + WALLS + layer("screen", ROWS, "S", SOLID))

    room = Room.on(level())
    room.play("DRRR")
    assert room.player.tile == (4, 1)
    assert reloaded(room, level()).player.tile == (4, 1)


def test_a_reload_keeps_the_hero_on_a_block_that_has_filled_a_pit():
    def level():
        return Room("@b_.", b=thing("block"))

    room = level()
    room.play("RRR")
    room.play("L" * (room.player.tile[0] - 2))
    assert reloaded(room, level().loaded).player.tile == room.player.tile == (2, 0)


def test_a_layer_that_is_a_target_warns_of_the_objects_that_it_cannot_hide(load):
    held = at(3, "slime", 6, 1) + at(4, "water", 5, 1) + at(5, "door", 3, 1)
    screen = f'<objectgroup name="screen" {HIDDEN}>{held}</objectgroup>'
    [warning] = load(LEVER, layers=FLOOR + WALLS + screen).warnings
    assert 'layer "screen": warning: ' in warning
    assert "these objects are always there: 3 (enemy), 5 (door); " in warning


def test_a_slide_ends_when_a_signal_takes_its_ice_away():
    def rink(sketch):
        sketch.give_layer(sketch.place("ice", (1, 0), {}, (4, 1)), "rink", visible=True)

    room = Room("@e....", rink, e=thing("trigger", targets="rink"))
    room.play("R..")
    assert room.player.tile == (1, 0)


def test_a_secret_is_drawn_as_the_maps_own_wall_and_a_gap_as_its_floor(load):
    walls = painted("walls") + layer("walls", ROWS, "#").replace("1", "2")
    room = Room.on(load(at(2, "cracked_wall", 4, 1), at(3, "water", 6, 1), layers=FLOOR + walls))
    loaded = room.loaded
    lookalikes, view = Lookalikes(loaded, level_map_picture(loaded)), whole_map(terrain(room))

    def sprites():
        return set(ground_sprites(loaded, view, terrain(room), 0, lambda name, _: name))

    borrowed = lookalikes.within(view, terrain(room), ())
    assert all(
        borrowed[x, y] not in loaded.level.terrain.open_tiles for x in (5, 7) for y in (1, 2)
    )
    assert sprites() == {("things/cracked_wall", (4, 1))}
    room.play("RRHR")
    borrowed = lookalikes.within(view, terrain(room), ())
    assert borrowed[4, 1] in loaded.level.terrain.plain_floor
    assert (5, 1) not in borrowed
    assert {("things/cracked_wall_broken", (4, 1)), ("things/water", (6, 1))} <= sprites()


def test_a_secret_in_painted_rock_is_not_drawn_as_the_void_beyond_the_map(write):
    rows = ["#" * 12, *["#..........#"] * 2, "#" * 12, *["#...########"] * 3, "#" * 12]
    text = tmx(at(2, "cracked_wall", 2, 3), rows=rows)
    loaded = build_level(read_map(write("a.tmx", text)), library())
    now = terrain(Room.on(loaded))
    view = whole_map(now)
    borrowed = Lookalikes(loaded, level_map_picture(loaded)).within(view, now, ())
    assert (2, 6) in borrowed
    assert all(tile in view and tile not in now.open_tiles for tile in borrowed.values())


def test_a_picture_shows_only_the_layers_that_start_shown(load):
    def pixels(layers):
        return np.asarray(level_picture(load(LEVER, layers=FLOOR + WALLS + layers), 16))

    without = pixels(layer("screen", ROWS, ""))
    assert (pixels(painted("screen", HIDDEN)) == without).all()
    assert (pixels(painted("screen")) != without).any()

"""These tests check which cells collision shapes, and solid names and properties, block."""

from itertools import product
from pathlib import Path
from random import Random

import numpy as np
import pytest
from PIL import Image, ImageFilter

from rhythm_dungeon.content.levels.loader import build_level
from rhythm_dungeon.content.levels.map_objects import MapObjects, name_solidity
from rhythm_dungeon.content.levels.terrain import read_terrain
from rhythm_dungeon.content.tiled.reader import read_map, read_map_text
from rhythm_dungeon.content.tiled.writer import tmx_text
from rhythm_dungeon.errors import InputError
from tests.helpers.collision_oracle import Scene, applied, move, painted
from tests.helpers.required_programs import need
from tests.helpers.room import library
from tests.helpers.tmx import TILESET, at, layer, properties, tmx
from tools.maps.compare_with_tiled import run_tiled

FIELD = ["." * 9] * 7
RING = ["#" * 9, *["#.......#"] * 5, "#" * 9]
FLOOR = layer("floor", FIELD, ".")
COLUMN = {(4, y) for y in range(1, 6)}


def blocked_in(tiled):
    open_tiles = read_terrain(MapObjects(tiled, library())).open_tiles
    return set(product(*map(range, tiled.size))) - set(open_tiles)


def saved(scene, write, picture=None):
    paths = {name: write(name, text) for name, text in scene.files().items()}
    Image.new("RGBA", scene.cell, "black").save("floor.png")
    (picture or Image.new("RGBA", scene.size)).save("tile.png")
    return paths["a.tmx"]


@pytest.fixture
def blocked(write):
    """Returns the blocked cells of a field, which must be the same once it is stored and read."""

    def blocked(*objects, layers="", shapes="", size=(48, 48), head="", tile=""):
        write("a.png", b"")
        Image.new("RGBA", size).save("a.png")
        big = (
            f'<tileset firstgid="500" tilewidth="{size[0]}" tileheight="{size[1]}">{head}'
            f'<tile id="0">{tile}<image source="a.png" width="{size[0]}" height="{size[1]}"/>'
            f"<objectgroup>{shapes}</objectgroup></tile></tileset>"
        )
        text = tmx(*objects, rows=FIELD, layers=FLOOR + layers, tileset=TILESET + big, start=None)
        tiled = read_map(write("a.tmx", text))
        assert not tiled.faults
        assert blocked_in(read_map_text(tmx_text(tiled), Path("a.tmx"))) == blocked_in(tiled)
        return blocked_in(tiled)

    return blocked


def box(x, y, width, height, more="", inside=""):
    return f'<object x="{x}" y="{y}" width="{width}" height="{height}" {more}>{inside}</object>'


def stamped(name, *cells):
    keys = ",".join("500" if (x, y) in cells else "0" for y in range(7) for x in range(9))
    return f'<layer name="{name}" width="9" height="7"><data encoding="csv">{keys}</data></layer>'


def on(name, *objects, more=""):
    return f'<objectgroup name="{name}" {more}>{"".join(objects)}</objectgroup>'


def test_random_shapes_block_just_the_cells_that_a_rasteriser_says(write):
    """A cell is not judged if moving the shapes by a sixtieth of a cell would change it."""
    judged = unsure = 0
    for seed in range(80):
        scene = Scene(Random(seed))
        tiled = read_map(saved(scene, write))
        answers = [scene.blocked(nudge) for nudge in ((0, 0), *product((-2, 2), repeat=2))]
        surely, perhaps = set.intersection(*answers), set.union(*answers)
        assert surely <= blocked_in(tiled) <= perhaps, seed
        assert blocked_in(read_map_text(tmx_text(tiled), tiled.path)) == blocked_in(tiled), seed
        judged, unsure = judged + len(surely), unsure + len(perhaps - surely)
    assert judged > max(160, 5 * unsure), "too few cells were judged"


def test_the_rasteriser_places_a_tile_where_tiled_draws_it(write, tmp_path):
    """The tile's picture is its own collision shapes, in white on a black floor."""
    need("tmxrasterizer")
    for seed in range(24):
        scene = Scene(Random(seed), forms=("rectangle", "ellipse"), modern=False)
        if scene.carrier == "template":  # tmxrasterizer 1.8 does not load templates.
            scene.carrier = "object"
        forms, outlines = zip(*((f.form, f.points()) for f in scene.figures), strict=True)
        pixels = painted(forms, [applied(move(-0.5, -0.5), each) for each in outlines], scene.size)
        path = saved(scene, write, Image.fromarray(pixels).convert("RGB"))
        assert not run_tiled(
            "tmxrasterizer", "--no-smoothing", path, "out.png", home=tmp_path
        ).returncode
        # Tiled widens its picture to hold a layer that is moved up or left.
        margin = np.maximum(-np.add(scene.layer_offset, scene.group_offset), 0)
        theirs = Image.open("out.png").convert("L").point(lambda grey: 255 * (grey > 127))
        placed = applied(move(*margin) @ scene.matrix(), np.argwhere(pixels)[:, ::-1] + 0.5)
        seen = [(x, y) for x, y in placed if 0 <= x < theirs.width and 0 <= y < theirs.height]
        near = theirs.filter(ImageFilter.MaxFilter(5))
        assert seen
        assert all(near.getpixel((int(x), int(y))) for x, y in seen), seed
        drawn = np.argwhere(np.asarray(theirs))[:, ::-1] + 0.5
        corners = [np.min(drawn, 0) - np.min(seen, 0), np.max(drawn, 0) - np.max(seen, 0)]
        assert np.abs(corners).max() <= 2.5, seed


@pytest.mark.parametrize(
    ("shape", "cells"),
    [
        (box(16, 32, 16, 16), {(4, 4)}),
        (box(0, 16, 48, 32), set(product((3, 4, 5), (3, 4)))),
        (box(0, 0, 48, 48), set(product((3, 4, 5), (2, 3, 4)))),
        (box(13, 29, 22, 19), {(4, 4)}),
        (box(0, 0, 16, 16) + box(32, 32, 16, 16), {(3, 2), (5, 4)}),
        (box(12, 42, 8, 6), {(4, 4)}),
        (box(0, 0, 3, 3) + '<object x="24" y="24"><point/></object>', set()),
        ('<object x="48" y="0"><polyline points="0,0 0,48"/></object>', {(5, 2), (5, 3), (5, 4)}),
    ],
    ids=["trunk", "hut", "whole", "overhang", "two", "small", "speck and point", "edge"],
)
def test_a_large_tile_is_solid_just_where_its_shapes_are(blocked, shape, cells):
    assert blocked(box(48, 80, 48, 48, 'gid="500"'), shapes=shape) == cells
    assert blocked(box(48, 80, 48, 48, 'gid="500" type="prop"'), shapes=shape) == cells
    assert blocked(layers=stamped("trees", (3, 4)), shapes=shape) == cells
    if cells:
        assert blocked(layers=stamped("obstacles", (3, 4)), shapes=shape) == cells


def test_a_shape_on_a_tile_may_come_from_a_template(blocked, write):
    write("s.tx", f"<template>{box(0, 0, 32, 16)}</template>")
    shape = '<object template="s.tx" x="16" y="32"/>'
    assert blocked(layers=stamped("a", (3, 4)), shapes=shape) == {(4, 4), (5, 4)}


def test_a_solid_tile_object_without_shapes_is_solid_where_its_picture_is(blocked):
    wall = box(48, 80, 16, 32, 'gid="500" type="wall"')
    assert blocked(wall, size=(16, 32), head='<tileoffset x="16" y="0"/>') == {(4, 3), (4, 4)}


@pytest.mark.parametrize(
    "wall",
    [
        box(60, 16, 8, 80),
        box(65, 16, 1, 80),
        box(70, 16, 0, 80),
        box(68, 16, 80, 8, 'rotation="90"'),
        box(60, 16, 8, 80, inside="<ellipse/>"),
        '<object x="64" y="16"><polyline points="0,0 0,80"/></object>',
        '<object x="66" y="16"><polygon points="0,0 2,0 5,80 3,80"/></object>',
    ],
)
def test_a_thin_wall_blocks_along_its_whole_length(blocked, wall):
    assert blocked(layers=on("Collisions", wall)) == COLUMN


def test_a_fence_of_tiles_blocks_and_a_sliver_beside_a_wall_does_not(blocked):
    fence = {"layers": stamped("a", *COLUMN), "shapes": box(0, 0, 3, 16), "size": (16, 16)}
    assert blocked(**fence) == COLUMN
    assert blocked(at(2, "wall", 3, 1, (1, 5)), **fence) == {(3, y) for _, y in COLUMN}


def test_no_step_crosses_a_slanting_line(blocked):
    line = '<object type="wall" x="3" y="0"><polyline points="0,0 131,112"/></object>'
    free = set(product(range(9), range(7))) - blocked(line)
    side = {(x, y): (16 * x + 5) * 112 > (16 * y + 8) * 131 for x, y in free}
    assert len(free) > 50
    for (x, y), step in product(free, ((1, 0), (0, 1))):
        assert side.get((x + step[0], y + step[1]), side[x, y]) == side[x, y]


SOLID = (
    "walls_blocking,Obstacles,COLLISION 2,collisionLayer,Colliders,collidable,groundcollision,"
    "collision-line,Blocked,Stone Walls,walls2,Solid,solid objects,impassable,non-walkable,Colision"
)
NOT_SOLID = (
    "non_blocking,nonblocking,no collision,NoCollide,unblocked,collision_off,wall shadows,"
    "wallpaper,background walls,floor and walls,walkable,solid colour,Coliseum,collision trigger"
)


@pytest.mark.parametrize(("names", "solid"), [(SOLID, True), (NOT_SOLID, False)])
def test_the_usual_names(names, solid):
    assert [name for name in names.split(",") if bool(name_solidity(name)) != solid] == []


def test_a_layer_or_an_object_is_solid_by_its_name_its_class_or_a_property(blocked):
    wall, rows = box(64, 16, 16, 80), ["." * 9, *["....#...."] * 5, "." * 9]
    for layers in (
        layer("walls_blocking", rows, "#"),
        layer("a", rows, "#", attributes='class="Collision"'),
        layer("a", rows, "#", properties({"collides": "true"})),
        layer("a", rows, "#", properties({"walkable": "false"})),
        on("a", wall.replace("<object", '<object type="collision"')),
        on("a", wall.replace("<object", '<object type="Walls"')),
        on("a", wall.replace("<object", '<object name="Obstacle"')),
        on("a", box(64, 16, 16, 80, inside=properties({"isBlocking": "1"}))),
        on("Collisions", wall.replace("<object", '<object type="water"')),
    ):
        assert blocked(layers=layers) == COLUMN, layers
    for layers in (
        layer("obstacles", rows, "#", properties({"solid": "false"})),
        layer("a", rows, "#", properties({"blocks_light": "true"})),
        f'<group name="collision">{layer("no collision", rows, "#")}</group>',
        on("Collisions", box(64, 16, 16, 80, inside=properties({"collides": "false"}))),
    ):
        assert blocked(layers=layers) == set(), layers
    tile = properties({"collides": "true"})
    assert blocked(layers=stamped("a", *COLUMN), size=(16, 16), tile=tile) == COLUMN


def test_vast_shapes_are_refused_quickly(blocked):
    with pytest.raises(InputError, match="collision shapes together cover more than the limit"):
        blocked(layers=stamped("a", (1, 1)), shapes=box(0, 0, 900_000, 900_000))


@pytest.mark.parametrize(
    ("layers", "cause"),
    [
        (layer("floor", ["#" + "." * 8, *FIELD[1:]], "."), "has no solid tile at all"),
        (FLOOR + layer("Stone", RING, "#") + on("walls", at(5, "", 4, 4)), "runs round the map"),
        (FLOOR + layer("walls", RING, "#") + on("Obstacels", at(5, "", 4, 4)), 'it "obstacles"'),
    ],
    ids=["a gap", "a ring", "a typo"],
)
def test_check_notices_walls_that_do_not_block(write, layers, cause):
    tiled = read_map(write("a.tmx", tmx(rows=FIELD, layers=layers)))
    build_level(tiled, library())
    with pytest.raises(InputError, match=cause):
        build_level(tiled, library(), strictly=True)

"""These tests check which tiles a floor's shape is drawn with."""

from pathlib import Path

import numpy as np

from rhythm_dungeon.content.floors.assembly import floor_map
from rhythm_dungeon.content.floors.autotile import autotile_floor, read_named_tiles
from rhythm_dungeon.content.floors.campaigns import campaign_floors
from rhythm_dungeon.content.floors.draft import FloorDraft, RngStream
from rhythm_dungeon.content.levels.map_objects import MapObjects, lookup
from rhythm_dungeon.content.levels.terrain import read_terrain
from rhythm_dungeon.engine.basics.rng import Rng
from tests.helpers.room import library

HALL = [".........", ".........", "..###....", ".........", "........."]
FLOOR = [(x, y) for y, row in enumerate(HALL) for x, mark in enumerate(row) if mark == "."]


def hall(decor=(), keep=lambda name: True):
    draft = FloorDraft()
    draft.floor, draft.decor = FLOOR, dict(decor)
    tiles = {name: t for name, t in read_named_tiles(library(), "crypt").items() if keep(name)}
    return autotile_floor(draft, tiles, Path("hall"), {}, RngStream(Rng(0, 0), "test"))


def names_at(tiled, x, y):
    keys = (layer.cells[y - tiled.corner[1], x - tiled.corner[0]] for layer in tiled.tile_layers)
    return {lookup(tiled.tiles[key].properties, "name") for key in keys if key}


def test_a_wall_is_hung_alike_on_both_sides():
    tiled = hall()
    for xs, name in (((2, 6), "face_torch"), ((0, 8), "face_banner")):
        assert [names_at(tiled, x, -1) for x in xs] == [{name}, {name}]


def test_a_thin_wall_carries_its_own_rim_and_has_two_ends():
    tiled = hall()
    left, middle, right = (names_at(tiled, x, 2) for x in (2, 3, 4))
    assert (left - {"face_low_0", "face_low_1"}, middle) == ({"end_w"}, {"face_low_torch"})
    assert right - {"face_low_0", "face_low_1"} == {"end_e"}


def test_shadows_fall_down_and_to_the_right():
    tiled = hall()
    shadows = {(0, 0): "shadow_nw", (3, 3): "shadow", (5, 2): "shadow_w", (5, 3): "shadow_corner"}
    assert all(name in names_at(tiled, *tile) for tile, name in shadows.items())
    assert not [name for name in names_at(tiled, 8, 3) if name.startswith("shadow")]


def test_the_rock_fades_out_before_the_edge_of_the_map():
    tiled = hall()
    assert names_at(tiled, 4, -2) == {"top_4", "fade_3"}
    assert names_at(tiled, 4, 7) == {"top_0", "fade_12"}
    assert names_at(tiled, 4, 8) == {"top_0", "fade_15"}


def test_a_generated_floor_starts_at_the_origin_as_a_finite_map_must():
    for spec in campaign_floors(library(), "descent")[2:4]:
        assert floor_map(library(), spec, 1, frozenset()).corner == (0, 0)


def test_an_inlay_is_hemmed_however_its_room_was_turned():
    tiled = hall({(x, y): "emblem_se" for x in (6, 7, 8) for y in (1, 2, 3)})
    assert "emblem_nw" in names_at(tiled, 6, 1)
    assert "emblem_c" in names_at(tiled, 7, 2)


def test_the_fewest_tiles_make_the_same_walls_as_all():
    needed = {"floor_0", "face_0", *(f"top_{edges}" for edges in range(16))}
    for tiled in (hall(), hall(keep=needed.__contains__)):
        terrain = read_terrain(MapObjects(tiled, library()))
        assert set(terrain.open_tiles) == set(FLOOR)
        assert np.all(terrain.drawn.mask)

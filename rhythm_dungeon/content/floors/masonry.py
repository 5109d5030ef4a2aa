"""Draws a floor's walls, flagstones, shadows and litter with a zone's tiles, which go by name."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from rhythm_dungeon.content.files import shown
from rhythm_dungeon.content.floors.draft import Draft
from rhythm_dungeon.content.floors.draws import Draws
from rhythm_dungeon.content.floors.paving import paving
from rhythm_dungeon.content.floors.site import Site
from rhythm_dungeon.content.floors.walling import DEPTH_TILES, SPARE_TILES, walling
from rhythm_dungeon.content.levels.survey import lookup
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.tiled.maps import (
    Look,
    MapTile,
    ObjectLayer,
    Properties,
    TiledMap,
    TileLayer,
)
from rhythm_dungeon.content.tiled.reading import read_tileset
from rhythm_dungeon.engine.basics.names import match
from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.errors import InputError, suggestion

_NEEDED = ("floor_0", "face_0", *(f"top_{edges}" for edges in range(16)))
_NIGHT = (23, 20, 37, 255)


def read_named_tiles(library: Library, zone: str) -> dict[str, MapTile]:
    typed, known = library.zones[zone].tileset, library.packs.named("maps/tiles", ".tsx", ".tsj")
    if (name := match(typed, known)) is None:
        raise InputError(f'zone "{zone}": tileset "{typed}" is unknown; {suggestion(typed, known)}')
    tiles = {lookup(tile.properties, "name") or "": tile for tile in read_tileset(known[name])}
    if lacking := [needed for needed in _NEEDED if needed not in tiles]:
        cause = f'needs a tile whose `name` property is "{lacking[0]}", for the zone "{zone}"'
        raise InputError(f"{shown(known[name])}: {cause}")
    return tiles


def drawn(
    draft: Draft, tiles: Mapping[str, MapTile], path: Path, properties: Properties, draws: Draws
) -> TiledMap:
    bare = Region.of(draft.floor)
    left, top = bare.left - DEPTH_TILES, bare.top - DEPTH_TILES
    site = Site(Region(np.pad(bare.mask, DEPTH_TILES), (left, top)), tiles, draws)
    # A map that Tiled can save starts at 0,0, so the rock is thinner where it would pass that.
    trim_x, trim_y = (min(max(-edge, 0), SPARE_TILES) for edge in (left, top))
    layers = [
        TileLayer((name,), {}, Look(), cells[trim_y:, trim_x:])
        for name, cells in (*paving(site, draft), *walling(site, trim_x, trim_y))
        if cells.any()
    ]
    height, width = layers[0].cells.shape
    cut, by_key = tiles["floor_0"].cut, dict(enumerate(tiles.values(), 1))
    used = np.unique([layer.cells for layer in layers]).tolist()
    return TiledMap(
        path=path,
        size=(width, height),
        tile_size=(cut and cut.sheet.tile_size) or (16, 16),
        tiles={key: by_key[key] for key in used if key},
        layers=(*layers, ObjectLayer(("Things",), {}, Look(), tuple(draft.objects))),
        properties=properties,
        background=_NIGHT,
        corner=(left + trim_x, top + trim_y),
    )

"""Which tiles are solid, and which are pits."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from rhythm_dungeon.content.levels.survey import Survey, is_set, is_solid_layer
from rhythm_dungeon.content.tiled.maps import MapTile, TiledMap
from rhythm_dungeon.engine.basics.names import squashed
from rhythm_dungeon.engine.basics.region import Mask, Region
from rhythm_dungeon.engine.basics.tiles import Tile


@dataclass(frozen=True)
class Terrain:
    open_tiles: Region
    pits: Region
    bare_pits: Region
    """The pits that are objects, and so have no tile to show them."""
    high_ground: Region

    def fault(self, tile: Tile, flies: bool = False) -> str | None:
        """Why nothing can stand on a tile, if that is so."""
        if not self.open_tiles.spans(tile):
            return "outside the map"
        if tile not in self.open_tiles:
            return "in a wall"
        return "over a pit" if tile in self.pits and not flies else None


def read_terrain(survey: Survey) -> Terrain:
    tiled = survey.tiled
    drawn = np.zeros(tiled.size[::-1], dtype=bool)
    solid = _painted(tiled, _is_wall)
    for layer in tiled.layers:
        drawn |= layer.cells != 0
        if is_solid_layer(layer.names, layer.properties):
            solid |= layer.cells != 0
    whole_map = Region(drawn)
    bare_pits = _covered(survey, "pit", whole_map)
    pits = bare_pits | _painted(tiled, lambda tile: squashed(tile.class_name) == "pit")
    open_tiles = (drawn | bare_pits) & ~solid & ~_covered(survey, "wall", whole_map)
    masks = (open_tiles, pits, bare_pits, _covered(survey, "high_ground", whole_map))
    return Terrain(*(Region(mask & open_tiles) for mask in masks))


def _is_wall(tile: MapTile) -> bool:
    return squashed(tile.class_name) == "wall" or is_set(tile.properties, "solid") or tile.collides


def _painted(tiled: TiledMap, wanted: Callable[[MapTile], bool]) -> Mask:
    keys = [key for key, tile in tiled.tiles.items() if wanted(tile)]
    mask = np.zeros(tiled.size[::-1], dtype=bool)
    for layer in tiled.layers:
        mask |= np.isin(layer.cells, keys)
    return mask


def _covered(survey: Survey, class_name: str, whole_map: Region) -> Mask:
    mask = np.zeros_like(whole_map.mask)
    for entry in survey.objects(class_name):
        area = entry.shape.area(whole_map)
        x, y = area.left - whole_map.left, area.top - whole_map.top
        if whole_map.spans(area.corner):
            mask[y : y + area.height, x : x + area.width] |= area.mask
    return mask

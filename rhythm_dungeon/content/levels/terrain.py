"""Which tiles are solid, and which are pits."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from rhythm_dungeon.content.levels.survey import Survey, is_set
from rhythm_dungeon.content.tiled.maps import MapTile, TiledMap, TileLayer
from rhythm_dungeon.engine.basics.names import match, squashed
from rhythm_dungeon.engine.basics.region import Mask, Region
from rhythm_dungeon.engine.basics.tiles import Tile


@dataclass(frozen=True)
class Terrain:
    open_tiles: Region
    pits: Region
    bare_pits: Region
    """The pits that are objects, and so have no tile to show them."""

    def fault(self, tile: Tile, flies: bool = False) -> str | None:
        """Why nothing can stand on a tile, if that is so."""
        x, y = tile[0] - self.open_tiles.left, tile[1] - self.open_tiles.top
        if not (0 <= x < self.open_tiles.width and 0 <= y < self.open_tiles.height):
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
        if _is_walls(layer):
            solid |= layer.cells != 0
    whole_map = Region(drawn)
    bare_pits = _covered(survey, "pit", whole_map)
    pits = bare_pits | _painted(tiled, lambda tile: squashed(tile.class_name) == "pit")
    open_tiles = (drawn | bare_pits) & ~solid & ~_covered(survey, "wall", whole_map)
    return Terrain(Region(open_tiles), Region(pits & open_tiles), Region(bare_pits & open_tiles))


def _is_walls(layer: TileLayer) -> bool:
    named = any(match(name, ("walls", "collision")) for name in layer.names)
    return named or is_set(layer.properties, "solid")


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
        if 0 <= x < whole_map.width and 0 <= y < whole_map.height:
            mask[y : y + area.height, x : x + area.width] |= area.mask
    return mask

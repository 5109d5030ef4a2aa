"""Which tiles are solid, and which are pits."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from rhythm_dungeon.content.images import image_size
from rhythm_dungeon.content.levels.survey import CLASSES, Survey, is_set, is_solid_layer
from rhythm_dungeon.content.tiled.maps import ImageLayer, MapTile, TiledMap, TileLayer
from rhythm_dungeon.engine.basics.names import match, squashed
from rhythm_dungeon.engine.basics.region import Mask, Region
from rhythm_dungeon.engine.basics.tiles import Tile

_MOST_STAMPS_TOLD = 20


@dataclass(frozen=True)
class Terrain:
    open_tiles: Region
    pits: Region
    bare_pits: Region
    """The pits that are objects, and so have no tile to show them."""
    high_ground: Region
    drawn: Region

    def fault(self, tile: Tile, flies: bool = False) -> str | None:
        """Why nothing can stand on a tile, if that is so."""
        if not self.open_tiles.spans(tile):
            return "outside the map"
        if tile not in self.open_tiles:
            return "in a wall"
        return "over a pit" if tile in self.pits and not flies else None


def read_terrain(survey: Survey) -> Terrain:
    tiled = survey.tiled
    _refuse_painted_stamps(survey)
    drawn, solid = _painted(tiled, lambda _: True), _painted(tiled, _is_wall)
    whole_map = Region(drawn, tiled.corner)
    for layer in filter(is_solid_layer, tiled.tile_layers):
        solid |= _placed(tiled, layer, layer.cells != 0)
    for picture in (layer for layer in tiled.layers if isinstance(layer, ImageLayer)):
        if _is_floor(picture, drawn & ~solid):
            with survey.problems.noting():
                drawn |= _under(tiled, picture)
    bare_pits = _covered(survey, "pit", whole_map)
    pits = bare_pits | _painted(tiled, lambda tile: squashed(tile.class_name) == "pit")
    open_tiles = (drawn | bare_pits) & ~solid & ~_covered(survey, "wall", whole_map)
    masks = (open_tiles, pits, bare_pits, _covered(survey, "high_ground", whole_map))
    floor, pit, bare, high = (Region(mask & open_tiles, tiled.corner) for mask in masks)
    return Terrain(floor, pit, bare, high, Region(drawn, tiled.corner))


def _refuse_painted_stamps(survey: Survey) -> None:
    """With a tile layer selected, Tiled paints the palette as tiles: mere scenery."""
    tiled = survey.tiled
    stamps = [
        key
        for key, tile in tiled.tiles.items()
        if tile.cut and tile.cut.sheet.image.parent.name == "palette"
        if tile.class_name in CLASSES and tile.class_name not in ("pit", "prop")
    ]
    for layer in tiled.tile_layers if stamps else ():
        for row, column in np.argwhere(np.isin(layer.cells, stamps))[:_MOST_STAMPS_TOLD].tolist():
            what, (left, top) = tiled.tiles[layer.cells[row, column]].class_name, tiled.corner
            survey.problems.add(
                f'{survey.file}: layer "{layer.names[-1]}", tile {left + column},{top + row}',
                f"this {what} is painted as a tile; erase it, select an object layer, and stamp "
                "it with Insert Tile (T)",
            )


def _is_floor(layer: ImageLayer, walkable: Mask) -> bool:
    """Behind a floor of tiles, a picture is only a backdrop."""
    return not walkable.any() or any(match(name, ("floor", "ground")) for name in layer.names)


def _is_wall(tile: MapTile) -> bool:
    return squashed(tile.class_name) == "wall" or is_set(tile.properties, "solid") or tile.collides


def _painted(tiled: TiledMap, wanted: Callable[[MapTile], bool]) -> Mask:
    chosen = np.zeros(max(tiled.tiles, default=0) + 1, dtype=bool)
    chosen[[key for key, tile in tiled.tiles.items() if wanted(tile)]] = True
    mask = np.zeros(tiled.size[::-1], dtype=bool)
    for layer in tiled.tile_layers:
        mask |= _placed(tiled, layer, chosen[layer.cells])
    return mask


def _placed(tiled: TiledMap, layer: TileLayer, mask: Mask) -> Mask:
    """A layer that is moved by more than half a tile counts where it is seen."""
    across, down = (
        int(math.copysign(math.ceil(abs(pixels) / side - 0.5), pixels))
        for pixels, side in zip(layer.look.offset, tiled.tile_size, strict=True)
    )
    return Region(mask, (across, down)).cut_to(Region(mask))


def _under(tiled: TiledMap, layer: ImageLayer) -> Mask:
    """The tiles whose centres its image lies over."""
    size = image_size(layer.sheet.image, layer.sheet.embedded) if layer.sheet else (0, 0)
    inside = []
    for axis, repeats in enumerate(layer.repeats):
        centres = (np.arange(tiled.size[axis]) + tiled.corner[axis] + 0.5) * tiled.tile_size[axis]
        along = centres - layer.look.offset[axis]
        inside.append(((along >= 0) & (along < size[axis])) | repeats)
    return np.outer(inside[1], inside[0])


def _covered(survey: Survey, class_name: str, whole_map: Region) -> Mask:
    mask = np.zeros_like(whole_map.mask)
    for entry in survey.objects(class_name):
        area = entry.shape.area(whole_map)
        x, y = area.left - whole_map.left, area.top - whole_map.top
        if whole_map.spans(area.corner):
            mask[y : y + area.height, x : x + area.width] |= area.mask
    return mask

"""Where the terrain is not what the map draws, a tile borrows the picture of a tile like it.

That turns a secret room into rock, a cracked wall into the wall round it, and a broken one into
floor. The map itself is the only example needed, so it works with any tileset.
"""

from collections.abc import Container
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image

from rhythm_dungeon.content.levels.loader import LoadedLevel
from rhythm_dungeon.content.tiled.model import ObjectLayer, TileLayer
from rhythm_dungeon.engine.basics.region import Mask, Region
from rhythm_dungeon.engine.basics.shadowcasting import dilate
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.terrain import WALL, Terrain
from rhythm_dungeon.picture.ground import whole_map
from rhythm_dungeon.picture.layers import PixelBox
from rhythm_dungeon.picture.map_picture import MapPicture, Plane

_BLOCK_TILES = 16
_SAMPLE_TILES = 15
"""A block's tiles borrow from those that are within this distance of it."""
_DEPTH_TILES = 5
"""Rock that is deeper than this looks the same at any depth."""
_DEPTH_WEIGHT = 60
_WEIGHTS = np.array(
    [
        [0, 0, 1, 0, 0],
        [0, 30, 100, 30, 0],
        [1, 100, 10_000, 100, 1],
        [0, 30, 150, 30, 0],
        [0, 15, 50, 15, 0],
    ],
    np.float32,
).ravel()
"""These say how much each tile round a wall decides its look. A wall's top lies over its face."""
_FADE_DEPTHS = (2, 3, 4)
"""Rock may fade out with depth, so which neighbours are deeper than these counts a little too."""
_ALL_WEIGHTS = np.array(
    [*_WEIGHTS, *[_DEPTH_WEIGHT] * _DEPTH_TILES, *[12] * 9 * len(_FADE_DEPTHS)], np.float32
)
_DECISIVE = _ALL_WEIGHTS > 1
_COMMON_WEIGHT = 4
"""Of tiles that fit about as well, the most common wins, which is seldom a torch or a banner."""


class _Samples(NamedTuple):
    """Holds the tiles that a block can borrow, with what is round each and how common it is."""

    tiles: NDArray[np.int64]
    surroundings: NDArray[np.float32]
    bonuses: NDArray[np.float32]


class Lookalikes:
    """Finds which tiles need another's picture, a block of the map at a time."""

    def __init__(self, loaded: LoadedLevel, picture: MapPicture) -> None:
        self._loaded, self._changing = loaded, loaded.level.changing_terrain
        self._plane = Plane(
            [
                painter
                for plane in picture.below
                if plane.switch is None and plane.parallax == (1, 1)
                for painter in plane.painters
                if not isinstance(painter.layer, ObjectLayer)
            ]
        )
        self._borrowed: dict[tuple[Tile, bytes, bytes], dict[Tile, Tile]] = {}
        self._samples: dict[Tile, _Samples] = {}

    def within(self, view: Region, terrain: Terrain, switched: Container[int]) -> dict[Tile, Tile]:
        """Maps each tile in or near a view that the map draws wrongly to one to draw instead."""
        if not (self._changing.areas or self._changing.layers or terrain.changes):
            return {}
        walls = [e.tiles.get(WALL, ()) for e in self._changing.layers if e.is_shown(switched)]
        layered = Region.of(tile for tiles in walls for tile in tiles)
        lefts = range(view.left - view.left % _BLOCK_TILES, view.right, _BLOCK_TILES)
        tops = range(view.top - view.top % _BLOCK_TILES, view.bottom, _BLOCK_TILES)
        found: dict[Tile, Tile] = {}
        for corner in product(lefts, tops):
            found |= self._in_block(corner, terrain, layered)
        return found

    def picture_of(self, tile: Tile, background: tuple[int, int, int]) -> Image.Image:
        """Returns a tile as the map draws it, made opaque so that it covers another."""
        width, height = self._loaded.tiled.tile_size
        image = Image.new("RGBA", (width, height), (*background, 255))
        box = PixelBox(tile[0] * width, tile[1] * height, width, height)
        image.alpha_composite(self._plane.draw(box))
        return image

    def _in_block(self, corner: Tile, terrain: Terrain, layered: Region) -> dict[Tile, Tile]:
        near = _window(corner, _DEPTH_TILES)
        drawn, actual = self._drawn_solid(near, layered), ~terrain.open_tiles.cut_to(near)
        if (drawn == actual).all():
            return {}
        key = corner, drawn.tobytes(), actual.tobytes()
        if key not in self._borrowed:
            self._borrowed[key] = self._choose(corner, drawn, actual, layered)
        return self._borrowed[key]

    def _drawn_solid(self, window: Region, layered: Region) -> Mask:
        beyond = ~whole_map(self._loaded.level.terrain).cut_to(window)
        return self._loaded.drawn_solid.cut_to(window) | layered.cut_to(window) | beyond

    def _choose(self, corner: Tile, drawn: Mask, actual: Mask, layered: Region) -> dict[Tile, Tile]:
        """Chooses for one block, given which tiles in and round it are drawn solid, and are so."""
        near, wanted = _window(corner, _DEPTH_TILES), _surroundings(actual)
        differs = (_surroundings(drawn) != wanted)[..., _DECISIVE].any(axis=2)
        own_cracks = self._painted_kinds(near) & dilate(~actual)
        wrong = (drawn != actual) | (differs & actual & ~own_cracks)
        wrong &= _window(corner, 0).cut_to(near)
        if not wrong.any():
            return {}
        if corner not in self._samples:
            self._samples[corner] = self._sample(corner, layered)
        tiles, surroundings, bonuses = self._samples[corner]
        if not len(tiles):
            return {}
        costs = ((1 - 2 * wanted[wrong].astype(np.float32)) * _ALL_WEIGHTS) @ surroundings.T
        chosen = ((x, y) for x, y in tiles[(costs - bonuses).argmin(axis=1)].tolist())
        return dict(zip(Region(wrong, near.corner), chosen, strict=True))

    def _sample(self, corner: Tile, layered: Region) -> _Samples:
        window = _window(corner, _SAMPLE_TILES + _DEPTH_TILES)
        usable = _window(corner, _SAMPLE_TILES).cut_to(window)
        usable &= ~(self._painted_kinds(window) | layered.cut_to(window))
        solid = self._drawn_solid(window, layered)
        inside = whole_map(self._loaded.level.terrain).cut_to(window)
        if (usable & inside & ~dilate(dilate(~solid))).any():
            usable &= inside  # The map shows how its deep rock looks, and the void would stand out.
        return _Samples(
            np.argwhere(usable)[:, ::-1] + window.corner,
            _surroundings(solid)[usable].astype(np.float32),
            _COMMON_WEIGHT * np.log(self._counts(window)[usable], dtype=np.float32),
        )

    def _painted_kinds(self, window: Region) -> Mask:
        """Returns where the map's own tiles show a kind of terrain, and so are no example."""
        painted, stamped = np.zeros_like(window.mask), self._loaded.stamped_terrain
        for name, area in self._loaded.level.terrain.areas.items():
            if name != WALL:
                mask = area.cut_to(window)
                painted |= mask & ~stamped[name].cut_to(window) if name in stamped else mask
        return painted

    def _counts(self, window: Region) -> NDArray[np.int64]:
        """Returns, for each tile of a window, how many there have the same tiles on every layer."""
        stacks = np.zeros(window.mask.shape, np.int64)
        (left, top), (width, height) = self._loaded.tiled.corner, self._loaded.tiled.size
        rows = np.arange(window.top, window.bottom).clip(top, top + height - 1) - top
        columns = np.arange(window.left, window.right).clip(left, left + width - 1) - left
        for painter in self._plane.painters:
            if isinstance(painter.layer, TileLayer):
                stacks = stacks * 1_000_003 + painter.layer.cells[np.ix_(rows, columns)]
        inside = whole_map(self._loaded.level.terrain).cut_to(window)
        _, which, counts = np.unique(stacks * inside, return_inverse=True, return_counts=True)
        return np.asarray(counts[which].reshape(stacks.shape))


def _window(corner: Tile, margin_tiles: int) -> Region:
    """Returns a block's tiles, with a margin round them."""
    side = _BLOCK_TILES + 2 * margin_tiles
    return Region(np.ones((side, side), bool), (corner[0] - margin_tiles, corner[1] - margin_tiles))


def _surroundings(solid: Mask) -> Mask:
    """Returns, for each tile, which tiles round it are solid, and how deep in the rock it lies."""
    depths, shallow = [], ~solid
    for _ in range(_DEPTH_TILES):
        shallow = dilate(shallow)
        depths.append(shallow)
    fades = (_squares(~depths[depth - 1], 1) for depth in _FADE_DEPTHS)
    return np.dstack([_squares(solid, 2), *depths, *fades])


def _squares(mask: Mask, reach: int) -> Mask:
    """Returns, for each tile, the square of the mask round it in one row."""
    squares = sliding_window_view(np.pad(mask, reach, constant_values=True), (2 * reach + 1,) * 2)
    return squares.reshape(*mask.shape, -1)

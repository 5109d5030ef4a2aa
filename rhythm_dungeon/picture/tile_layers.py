"""Draws a tile layer."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from rhythm_dungeon.content.tiled.cutting import Cutter
from rhythm_dungeon.content.tiled.maps import MapTile, TiledMap, TileLayer
from rhythm_dungeon.picture.painter import Box, lay, whole_pixels
from rhythm_dungeon.picture.tiles import cut_of, flipped, frame_at, tinted


class _Placed(NamedTuple):
    image: Image.Image
    left: int
    top: int
    """From the top left of its cell."""


class TilePainter:
    def __init__(self, layer: TileLayer, tiled: TiledMap, cutter: Cutter) -> None:
        self.layer, self._tiled, self._cutter = layer, tiled, cutter
        self._placed = cache(self._place)
        width, height = tiled.tile_size
        self._origin = (
            tiled.corner[0] * width + whole_pixels(layer.look.offset[0]),
            tiled.corner[1] * height + whole_pixels(layer.look.offset[1]),
        )
        placed = [self._placed(key, 0) for key in keys_in(layer.cells)]
        self._reach_pixels = max(
            (
                max(-left, -top, left + image.width - width, top + image.height - height)
                for image, left, top in placed
            ),
            default=0,
        )
        """How far a tall or shifted tile reaches out of its cell."""

    def paint(self, picture: Image.Image, box: Box, at_ms: int) -> None:
        cells, left, top = self._cells_near(box)
        tiles, (width, height) = self._tiled.tiles, self._tiled.tile_size
        placed = {key: self._placed(key, frame_at(tiles[key], at_ms)) for key in keys_in(cells)}
        if placed and all(
            (*p.image.size, *p[1:]) == (width, height, 0, 0) for p in placed.values()
        ):
            lay(picture, self._mosaic(cells, placed), left, top)
            return
        rows, columns = np.nonzero(cells)
        across, down = (-1 if backwards else 1 for backwards in self._tiled.backwards)
        order = np.lexsort((columns * across, rows * down))
        for row, column in zip(rows[order].tolist(), columns[order].tolist(), strict=True):
            image, x, y = placed[int(cells[row, column])]
            lay(picture, image, left + column * width + x, top + row * height + y)

    def animated(self, box: Box) -> Iterable[MapTile]:
        tiles = (self._tiled.tiles[key] for key in keys_in(self._cells_near(box)[0]))
        return [tile for tile in tiles if len(tile.frames) > 1]

    def _cells_near(self, box: Box) -> tuple[NDArray[np.int32], int, int]:
        """With where the first one lies in the box."""
        (width, height), reach = self._tiled.tile_size, max(0, self._reach_pixels)
        x, y = box.left - self._origin[0], box.top - self._origin[1]
        left, top = max(0, (x - reach) // width), max(0, (y - reach) // height)
        right = max(0, -(-(x + box.width + reach) // width))
        bottom = max(0, -(-(y + box.height + reach) // height))
        return self.layer.cells[top:bottom, left:right], left * width - x, top * height - y

    def _mosaic(self, cells: NDArray[np.int32], placed: dict[int, _Placed]) -> Image.Image:
        """Tiles that fill their cells exactly can be laid all at once."""
        width, height = self._tiled.tile_size
        stack = np.stack(
            [
                np.zeros((height, width, 4), np.uint8),
                *(np.asarray(p.image) for p in placed.values()),
            ]
        )
        pixels = stack[np.searchsorted([0, *placed], cells)].swapaxes(1, 2)
        return Image.fromarray(pixels.reshape(len(cells) * height, -1, 4))

    def _place(self, key: int, frame: int) -> _Placed:
        tile, look = self._tiled.tiles[key], self.layer.look
        cut = cut_of(tile, frame)
        if cut is None or tile.cut is None:
            return _Placed(Image.new("RGBA", self._tiled.tile_size), 0, 0)
        image = self._cutter.cut(cut)
        room = self._tiled.tile_size if tile.fits_grid else self._cutter.cut(tile.cut).size
        across, down = room[0] / image.width, room[1] / image.height
        if tile.keeps_aspect:
            across = down = min(across, down)
        size = max(1, round(image.width * across)), max(1, round(image.height * down))
        image = flipped(image.resize(size, Image.Resampling.NEAREST), tile)
        width, height = room[::-1] if tile.flips[2] else room
        left = (width - image.width) / 2 + tile.offset[0] * across
        top = self._tiled.tile_size[1] - (height + image.height) / 2 + tile.offset[1] * down
        return _Placed(tinted(image, look.tint, look.opacity), *map(whole_pixels, (left, top)))


def keys_in(cells: NDArray[np.int32]) -> list[int]:
    """In rising order, without the empty one."""
    keys: list[int] = (np.flatnonzero(np.bincount(cells.ravel())[1:]) + 1).tolist()
    return keys

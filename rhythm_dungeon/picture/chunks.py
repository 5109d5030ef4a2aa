"""Draws any rectangle of a map's tile layers, so that a large map is baked a piece at a time."""

import math
from collections.abc import Iterable

import numpy as np
from PIL import Image

from rhythm_dungeon.content.levels.survey import is_set
from rhythm_dungeon.content.tiled.maps import TiledMap, TileLayer
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.picture.tiles import cut_tiles


class MapPicture:
    def __init__(self, tiled: TiledMap) -> None:
        self.tiled = tiled
        visible = [layer for layer in tiled.layers if layer.visible]
        self.below = [layer for layer in visible if not is_set(layer.properties, "above")]
        self.above = [layer for layer in visible if is_set(layer.properties, "above")]
        """The layers that draw over the characters."""
        self._images = cut_tiles(tiled)
        self._overhang_pixels = max(
            (
                max(self._images[key].size) + max(map(abs, t.offset))
                for key, t in tiled.tiles.items()
            ),
            default=0,
        )

    def draw(self, layers: Iterable[TileLayer], corner: Tile, size: tuple[int, int]) -> Image.Image:
        """`size` tiles from `corner`, at the map's own pixel size, on a transparent ground."""
        width, height = self.tiled.tile_size
        picture = Image.new("RGBA", (size[0] * width, size[1] * height))
        for layer in layers:
            sheet = picture if layer.opacity >= 1 else Image.new("RGBA", picture.size)
            self._paint(sheet, layer, corner, size)
            if sheet is not picture:
                sheet.putalpha(
                    sheet.getchannel("A").point([round(a * layer.opacity) for a in range(256)])
                )
                picture.alpha_composite(sheet)
        return picture

    def _paint(
        self, sheet: Image.Image, layer: TileLayer, corner: Tile, size: tuple[int, int]
    ) -> None:
        width, height = self.tiled.tile_size
        # Tall or shifted tiles reach in from outside the rectangle.
        reach = math.ceil(
            (self._overhang_pixels + max(map(abs, layer.offset))) / min(width, height)
        )
        left, top = max(0, corner[0] - reach), max(0, corner[1] - reach)
        right, bottom = max(0, corner[0] + size[0] + reach), max(0, corner[1] + size[1] + reach)
        cells = layer.cells[top:bottom, left:right]
        for row, column in np.argwhere(cells).tolist():
            key = int(cells[row, column])
            image, (dx, dy) = self._images[key], self.tiled.tiles[key].offset
            x = (left + column - corner[0]) * width + layer.offset[0] + dx
            y = (top + row - corner[1] + 1) * height - image.height + layer.offset[1] + dy
            sheet.alpha_composite(image, (x, y))

"""Draws the tile objects and the text of an object layer."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from rhythm_dungeon.content.tiled.cutting import Cutter
from rhythm_dungeon.content.tiled.maps import Lettering, MapObject, MapTile, ObjectLayer, TiledMap
from rhythm_dungeon.picture.fonts import plain_font
from rhythm_dungeon.picture.painter import Box, lay
from rhythm_dungeon.picture.tiles import cut_of, flipped, frame_at, tinted

_MOST_LETTERS = 2000
_LARGEST_LETTER_PIXELS = 256
_LARGEST_TEXT_PIXELS = 2048

Frame = NDArray[np.float64]
"""Three rows: where an image's top left goes, and its whole top and left edges from there."""


class ObjectPainter:
    def __init__(
        self, layer: ObjectLayer, objects: Sequence[MapObject], tiled: TiledMap, cutter: Cutter
    ) -> None:
        self.layer, self._cutter = layer, cutter
        self._objects = [entry for entry in objects if len(entry.shape.points) == 4]
        self._frames = [self._frame(entry, tiled.tile_size) for entry in self._objects]
        self._image = lru_cache(256)(self._dressed)
        corner, across, down = np.array(self._frames).reshape(-1, 3, 2).swapaxes(0, 1)
        corners = np.stack([corner, corner + across, corner + down, corner + across + down])
        self._lows, self._highs = np.floor(corners.min(axis=0)), np.ceil(corners.max(axis=0))

    def paint(self, picture: Image.Image, box: Box, at_ms: int) -> None:
        for index in self._in(box):
            tile, (corner, across, down) = self._objects[index].tile, self._frames[index]
            image = self._image(index, frame_at(tile, at_ms) if tile else 0)
            low = np.maximum(self._lows[index], box[:2])
            high = np.minimum(self._highs[index], np.add(box[:2], box[2:]))
            edges = np.column_stack([across / image.width, down / image.height])
            if abs(np.linalg.det(edges)) > 1e-9:
                back = np.linalg.inv(edges)
                matrix = np.column_stack([back, back @ (low - corner)]).ravel().tolist()
                size = int(high[0] - low[0]), int(high[1] - low[1])
                part = image.transform(size, Image.Transform.AFFINE, matrix)
                lay(picture, part, int(low[0] - box.left), int(low[1] - box.top))

    def animated(self, box: Box) -> Iterable[MapTile]:
        tiles = (self._objects[index].tile for index in self._in(box))
        return [tile for tile in tiles if tile and len(tile.frames) > 1]

    def _in(self, box: Box) -> list[int]:
        near = (self._lows < np.add(box[:2], box[2:])) & (self._highs > box[:2])
        indexes: list[int] = np.flatnonzero(near.all(axis=1)).tolist()
        return indexes

    def _frame(self, entry: MapObject, tile_size: tuple[int, int]) -> Frame:
        corner, below, _, beside = np.array(entry.shape.points) * tile_size
        edges = np.array([beside - corner, below - corner])
        if entry.tile and entry.tile.cut:
            size = np.array(self._cutter.cut(entry.tile.cut).size)
            scales = np.hypot(*edges.T) / size
            if entry.tile.keeps_aspect and scales.all():
                fitted = edges * (scales.min() / scales)[:, None]
                corner, edges = corner + (edges - fitted).sum(axis=0) / 2, fitted
            corner = corner + (entry.tile.offset / size) @ edges
        return np.array([corner, *edges])

    def _dressed(self, index: int, frame: int) -> Image.Image:
        entry, look = self._objects[index], self.layer.look
        if entry.tile and (cut := cut_of(entry.tile, frame)):
            image = flipped(self._cutter.cut(cut), entry.tile)
        else:
            sides = np.hypot(*self._frames[index][1:].T).round().clip(1, _LARGEST_TEXT_PIXELS)
            image = _lettered(entry.lettering or Lettering(""), (int(sides[0]), int(sides[1])))
        return tinted(image, look.tint, look.opacity * entry.opacity)


def _lettered(lettering: Lettering, size: tuple[int, int]) -> Image.Image:
    """In one plain font, as the author's may be on no other machine."""
    image = Image.new("RGBA", size, (*lettering.colour[:3], 0))
    pixels = min(max(lettering.pixels, 1), _LARGEST_LETTER_PIXELS)
    font, pitch, (across, down) = plain_font(pixels), pixels * 1.2, lettering.alignment
    lines = lettering.text[:_MOST_LETTERS].splitlines()
    if lettering.wraps:
        lines = [piece for line in lines for piece in _wrapped(line, font, size[0])]
    for row, line in enumerate(lines):
        left = (size[0] - font.getlength(line)) * across
        top = (size[1] - len(lines) * pitch) * down + row * pitch
        ImageDraw.Draw(image).text((left, top), line, lettering.colour, font)
    return image


def _wrapped(text: str, font: ImageFont.FreeTypeFont, width: int) -> Iterator[str]:
    line = ""
    for word in text.split():
        if line and font.getlength(f"{line} {word}") > width:
            yield line
            line = ""
        line = f"{line} {word}".lstrip()
    yield line

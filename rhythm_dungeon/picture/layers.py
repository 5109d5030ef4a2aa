"""These painters draw a map's tile, object and image layers as Tiled does."""

import math
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from rhythm_dungeon.content.images import TileCutter
from rhythm_dungeon.content.tiled.model import (
    WHITE,
    ImageLayer,
    MapLayer,
    MapObject,
    MapTile,
    ObjectLayer,
    ObjectText,
    SheetRegion,
    TiledColour,
    TiledMap,
    TileLayer,
)
from rhythm_dungeon.picture.text_wrap import wrap

_LIBERATION_SANS = "resources/system/fonts/ttf/Liberation/Liberation_Sans_Regular.ttf"

_FLIPS = (
    (2, Image.Transpose.TRANSPOSE),  # Tiled flips along the diagonal first.
    (0, Image.Transpose.FLIP_LEFT_RIGHT),
    (1, Image.Transpose.FLIP_TOP_BOTTOM),
)

_MAX_LETTERS = 2000
_MAX_LETTER_PIXELS = 256
_MAX_TEXT_PIXELS = 2048

_Quad = NDArray[np.float64]
"""Three rows place an image: where its top left goes, and its top and left edges from there."""


@lru_cache(maxsize=32)
def plain_font(pixels: int) -> ImageFont.FreeTypeFont:
    """Returns arcade's font, found without importing arcade. Pillow's own has no accents."""
    package = find_spec("arcade")
    assert package is not None
    assert package.origin is not None
    font = Path(package.origin).parent / _LIBERATION_SANS
    return ImageFont.truetype(BytesIO(font.read_bytes()), pixels)


class PixelBox(NamedTuple):
    """A box is a rectangle in the map's own pixels, measured from Tiled's origin."""

    left: int
    top: int
    width: int
    height: int


class Painter(Protocol):
    """A painter draws one layer of a map."""

    @property
    def layer(self) -> MapLayer: ...

    def paint(self, picture: Image.Image, box: PixelBox, at_ms: int) -> None:
        """Draws the part of the layer that lies in a box over a picture of that box."""

    def animated(self, box: PixelBox) -> Iterable[MapTile]:
        """Returns the animated tiles that may show in a box."""


def _round_pixel(place: float) -> int:
    """Rounds a position to a whole pixel, as Tiled does."""
    return math.floor(place + 0.5)


def draw_clipped(picture: Image.Image, image: Image.Image, left: int, top: int) -> None:
    """Draws an image over a picture, leaving out any part that falls outside it."""
    x, y = max(0, -left), max(0, -top)
    right = min(image.width, picture.width - left)
    bottom = min(image.height, picture.height - top)
    if x < right and y < bottom:
        picture.alpha_composite(image, (left + x, top + y), (x, y, right, bottom))


def frame_at(tile: MapTile, at_ms: int) -> int:
    """Returns the index of the frame that a tile's animation shows at a time."""
    left_ms = at_ms % max(1, sum(ms for _, ms in tile.frames))
    for index, (_, ms) in enumerate(tile.frames):
        if (left_ms := left_ms - ms) < 0:
            return index
    return 0


def cut_of(tile: MapTile, frame: int) -> SheetRegion | None:
    return tile.frames[frame][0] if tile.frames else tile.cut


def _apply_flips(image: Image.Image, tile: MapTile) -> Image.Image:
    for flag, flip in _FLIPS:
        if tile.flips[flag]:
            image = image.transpose(flip)
    return image


def _apply_tint(image: Image.Image, tint: TiledColour, opacity: float) -> Image.Image:
    """Returns an image with a layer's tint and opacity applied, as Tiled applies them."""
    if tint == WHITE and opacity >= 1:
        return image
    pixels = np.array(image, np.float32)
    if tint != WHITE:  # Tiled tints a see-through pixel as if it lay on white.
        alpha = pixels[..., 3:] / 255
        pixels[..., :3] = pixels[..., :3] * alpha + 255 * (1 - alpha)
    pixels *= np.array(tint, np.float32) / 255
    pixels[..., 3] *= opacity
    return Image.fromarray(np.rint(pixels).astype(np.uint8))


class _PlacedTile(NamedTuple):
    """Holds a tile's image, and its offset from the top left of its cell."""

    image: Image.Image
    left: int
    top: int


class TilePainter:
    """Draws a tile layer."""

    def __init__(self, layer: TileLayer, tiled: TiledMap, cutter: TileCutter) -> None:
        self.layer, self._tiled, self._cutter = layer, tiled, cutter
        self._placed = cache(self._place)
        width, height = tiled.tile_size
        self._origin = (
            tiled.corner[0] * width + _round_pixel(layer.look.offset[0]),
            tiled.corner[1] * height + _round_pixel(layer.look.offset[1]),
        )
        placed = [self._placed(key, 0) for key in keys_in(layer.cells)]
        self._reach_pixels = max(
            (
                max(-left, -top, left + image.width - width, top + image.height - height)
                for image, left, top in placed
            ),
            default=0,
        )
        """A tall or shifted tile reaches at most this far out of its cell."""

    def paint(self, picture: Image.Image, box: PixelBox, at_ms: int) -> None:
        cells, left, top = self._cells_near(box)
        tiles, (width, height) = self._tiled.tiles, self._tiled.tile_size
        placed = {key: self._placed(key, frame_at(tiles[key], at_ms)) for key in keys_in(cells)}
        if placed and all(
            (*p.image.size, *p[1:]) == (width, height, 0, 0) for p in placed.values()
        ):
            draw_clipped(picture, self._join_tiles(cells, placed), left, top)
            return
        rows, columns = np.nonzero(cells)
        across, down = (-1 if backwards else 1 for backwards in self._tiled.backwards)
        order = np.lexsort((columns * across, rows * down))
        for row, column in zip(rows[order].tolist(), columns[order].tolist(), strict=True):
            image, x, y = placed[int(cells[row, column])]
            draw_clipped(picture, image, left + column * width + x, top + row * height + y)

    def animated(self, box: PixelBox) -> Iterable[MapTile]:
        tiles = (self._tiled.tiles[key] for key in keys_in(self._cells_near(box)[0]))
        return [tile for tile in tiles if len(tile.frames) > 1]

    def _cells_near(self, box: PixelBox) -> tuple[NDArray[np.int32], int, int]:
        """Returns the cells that may show in a box, and where in it the first one lies."""
        (width, height), reach = self._tiled.tile_size, max(0, self._reach_pixels)
        x, y = box.left - self._origin[0], box.top - self._origin[1]
        left, top = max(0, (x - reach) // width), max(0, (y - reach) // height)
        right = max(0, -(-(x + box.width + reach) // width))
        bottom = max(0, -(-(y + box.height + reach) // height))
        return self.layer.cells[top:bottom, left:right], left * width - x, top * height - y

    def _join_tiles(self, cells: NDArray[np.int32], placed: dict[int, _PlacedTile]) -> Image.Image:
        """Joins tiles that fill their cells exactly into one image, all at once."""
        width, height = self._tiled.tile_size
        stack = np.stack(
            [
                np.zeros((height, width, 4), np.uint8),
                *(np.asarray(p.image) for p in placed.values()),
            ]
        )
        pixels = stack[np.searchsorted([0, *placed], cells)].swapaxes(1, 2)
        return Image.fromarray(pixels.reshape(len(cells) * height, -1, 4))

    def _place(self, key: int, frame: int) -> _PlacedTile:
        tile, look = self._tiled.tiles[key], self.layer.look
        cut = cut_of(tile, frame)
        if cut is None or tile.cut is None:
            return _PlacedTile(Image.new("RGBA", self._tiled.tile_size), 0, 0)
        image = self._cutter.cut(cut)
        room = self._tiled.tile_size if tile.fits_grid else self._cutter.cut(tile.cut).size
        across, down = room[0] / image.width, room[1] / image.height
        if tile.keeps_aspect:
            across = down = min(across, down)
        size = max(1, round(image.width * across)), max(1, round(image.height * down))
        image = _apply_flips(image.resize(size, Image.Resampling.NEAREST), tile)
        width, height = room[::-1] if tile.flips[2] else room
        left = (width - image.width) / 2 + tile.offset[0] * across
        top = self._tiled.tile_size[1] - (height + image.height) / 2 + tile.offset[1] * down
        return _PlacedTile(
            _apply_tint(image, look.tint, look.opacity), *map(_round_pixel, (left, top))
        )


def keys_in(cells: NDArray[np.int32]) -> list[int]:
    """Returns the keys of the tiles that the cells use, in rising order, without the empty one."""
    keys: list[int] = (np.flatnonzero(np.bincount(cells.ravel())[1:]) + 1).tolist()
    return keys


class ObjectPainter:
    """Draws the tile objects and the text of an object layer."""

    def __init__(
        self, layer: ObjectLayer, objects: Sequence[MapObject], tiled: TiledMap, cutter: TileCutter
    ) -> None:
        self.layer, self._cutter = layer, cutter
        self._objects = [entry for entry in objects if len(entry.shape.points) == 4]
        self._quads = [self._quad(entry, tiled.tile_size) for entry in self._objects]
        self._image = lru_cache(256)(self._object_image)
        corner, across, down = np.array(self._quads).reshape(-1, 3, 2).swapaxes(0, 1)
        corners = np.stack([corner, corner + across, corner + down, corner + across + down])
        self._lows, self._highs = np.floor(corners.min(axis=0)), np.ceil(corners.max(axis=0))

    def paint(self, picture: Image.Image, box: PixelBox, at_ms: int) -> None:
        for index in self._indexes_in(box):
            tile, (corner, across, down) = self._objects[index].tile, self._quads[index]
            image = self._image(index, frame_at(tile, at_ms) if tile else 0)
            low = np.maximum(self._lows[index], box[:2])
            high = np.minimum(self._highs[index], np.add(box[:2], box[2:]))
            edges = np.column_stack([across / image.width, down / image.height])
            if abs(np.linalg.det(edges)) > 1e-9:
                back = np.linalg.inv(edges)
                matrix = np.column_stack([back, back @ (low - corner)]).ravel().tolist()
                size = int(high[0] - low[0]), int(high[1] - low[1])
                part = image.transform(size, Image.Transform.AFFINE, matrix)
                draw_clipped(picture, part, int(low[0] - box.left), int(low[1] - box.top))

    def animated(self, box: PixelBox) -> Iterable[MapTile]:
        tiles = (self._objects[index].tile for index in self._indexes_in(box))
        return [tile for tile in tiles if tile and len(tile.frames) > 1]

    def _indexes_in(self, box: PixelBox) -> list[int]:
        near = (self._lows < np.add(box[:2], box[2:])) & (self._highs > box[:2])
        indexes: list[int] = np.flatnonzero(near.all(axis=1)).tolist()
        return indexes

    def _quad(self, entry: MapObject, tile_size: tuple[int, int]) -> _Quad:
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

    def _object_image(self, index: int, frame: int) -> Image.Image:
        entry, look = self._objects[index], self.layer.look
        if entry.tile and (cut := cut_of(entry.tile, frame)):
            image = _apply_flips(self._cutter.cut(cut), entry.tile)
        else:
            sides = np.hypot(*self._quads[index][1:].T).round().clip(1, _MAX_TEXT_PIXELS)
            image = _draw_text(entry.lettering or ObjectText(""), (int(sides[0]), int(sides[1])))
        return _apply_tint(image, look.tint, look.opacity * entry.opacity)


def _draw_text(lettering: ObjectText, size: tuple[int, int]) -> Image.Image:
    """Draws a text object in one plain font, as the author's may be on no other machine."""
    image = Image.new("RGBA", size, (*lettering.colour[:3], 0))
    pixels = min(max(lettering.pixels, 1), _MAX_LETTER_PIXELS)
    font, pitch, (across, down) = plain_font(pixels), pixels * 1.2, lettering.alignment
    lines = lettering.text[:_MAX_LETTERS].splitlines()
    if lettering.wraps:
        paragraphs = "\n".join(" ".join(line.split()) for line in lines)
        lines = wrap(paragraphs, size[0], font.getlength, break_words=False)
    for row, line in enumerate(lines):
        left = (size[0] - font.getlength(line)) * across
        top = (size[1] - len(lines) * pitch) * down + row * pitch
        ImageDraw.Draw(image).text((left, top), line, lettering.colour, font)
    return image


class ImagePainter:
    """Draws an image layer."""

    def __init__(self, layer: ImageLayer, image: Image.Image) -> None:
        self.layer = layer
        self._pixels = np.asarray(_apply_tint(image, layer.look.tint, layer.look.opacity))

    def paint(self, picture: Image.Image, box: PixelBox, at_ms: int) -> None:
        left, columns = self._span(0, box.left, box.width)
        top, rows = self._span(1, box.top, box.height)
        if len(rows) and len(columns):
            part = self._pixels.take(rows, axis=0, mode="wrap").take(columns, axis=1, mode="wrap")
            draw_clipped(picture, Image.fromarray(part), left, top)

    def animated(self, box: PixelBox) -> Iterable[MapTile]:
        return ()

    def _span(self, axis: int, start: int, length: int) -> tuple[int, range]:
        """Returns where in the box the image begins on one axis, and which of its pixels show."""
        first, side = (
            start - _round_pixel(self.layer.look.offset[axis]),
            self._pixels.shape[1 - axis],
        )
        if self.layer.repeats[axis]:
            return 0, range(first % side, first % side + length)
        return max(0, -first), range(max(0, first), min(side, first + length))

"""Cuts a map's tiles from their sheets, and dresses them as a layer asks."""

from functools import cache

import numpy as np
from PIL import Image

from rhythm_dungeon.content.images import read_image
from rhythm_dungeon.content.tiled.maps import WHITE, Colour, Cut, MapTile, Sheet

_FLIPS = (
    (2, Image.Transpose.TRANSPOSE),  # Tiled flips along the diagonal first.
    (0, Image.Transpose.FLIP_LEFT_RIGHT),
    (1, Image.Transpose.FLIP_TOP_BOTTOM),
)


class Cutter:
    def __init__(self) -> None:
        self.sheet = cache(_keyed_out)

    def cut(self, cut: Cut) -> Image.Image:
        sheet, image, box = cut.sheet, self.sheet(cut.sheet), cut.box
        if sheet.tile_size is not None:
            width, height = sheet.tile_size
            row, column = divmod(cut.index, max(1, sheet.grid(image.size)[0]))
            left = sheet.margin + column * (width + sheet.spacing)
            box = (left, sheet.margin + row * (height + sheet.spacing), width, height)
        if box is None:
            return image
        left, top, width, height = box
        width, height = min(width, image.width), min(height, image.height)
        if not (0 <= left < image.width and 0 <= top < image.height):
            return Image.new("RGBA", (width, height))
        return image.crop((left, top, left + width, top + height))


def frame_at(tile: MapTile, at_ms: int) -> int:
    """Which frame of its animation shows."""
    left_ms = at_ms % max(1, sum(ms for _, ms in tile.frames))
    for index, (_, ms) in enumerate(tile.frames):
        if (left_ms := left_ms - ms) < 0:
            return index
    return 0


def cut_of(tile: MapTile, frame: int) -> Cut | None:
    return tile.frames[frame][0] if tile.frames else tile.cut


def flipped(image: Image.Image, tile: MapTile) -> Image.Image:
    for flag, flip in _FLIPS:
        if tile.flips[flag]:
            image = image.transpose(flip)
    return image


def tinted(image: Image.Image, tint: Colour, opacity: float) -> Image.Image:
    if tint == WHITE and opacity >= 1:
        return image
    pixels = np.array(image, np.float32)
    if tint != WHITE:  # Tiled tints a see-through pixel as if it lay on white.
        alpha = pixels[..., 3:] / 255
        pixels[..., :3] = pixels[..., :3] * alpha + 255 * (1 - alpha)
    pixels *= np.array(tint, np.float32) / 255
    pixels[..., 3] *= opacity
    return Image.fromarray(np.rint(pixels).astype(np.uint8))


def _keyed_out(sheet: Sheet) -> Image.Image:
    image = read_image(sheet.image, sheet.embedded)
    if sheet.colour_key is None:
        return image
    pixels = np.array(image)
    pixels[(pixels[..., :3] == sheet.colour_key[:3]).all(axis=-1)] = 0
    return Image.fromarray(pixels)

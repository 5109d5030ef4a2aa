"""Dresses a tile as its animation, its flips and its layer ask."""

import numpy as np
from PIL import Image

from rhythm_dungeon.content.tiled.maps import WHITE, Colour, Cut, MapTile

_FLIPS = (
    (2, Image.Transpose.TRANSPOSE),  # Tiled flips along the diagonal first.
    (0, Image.Transpose.FLIP_LEFT_RIGHT),
    (1, Image.Transpose.FLIP_TOP_BOTTOM),
)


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

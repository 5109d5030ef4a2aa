"""Cuts a map's tiles from their sheets."""

from functools import cache

import numpy as np
from PIL import Image

from rhythm_dungeon.content.tiled.maps import MapTile, Sheet, TiledMap
from rhythm_dungeon.picture.images import read_image

_FLIPS = (
    (2, Image.Transpose.TRANSPOSE),  # Tiled flips along the diagonal first.
    (0, Image.Transpose.FLIP_LEFT_RIGHT),
    (1, Image.Transpose.FLIP_TOP_BOTTOM),
)


def cut_tiles(tiled: TiledMap) -> dict[int, Image.Image]:
    """By the keys of `tiled.tiles`."""
    sheet_image = cache(_keyed_out)
    return {key: _cut(tile, sheet_image(tile.sheet)) for key, tile in tiled.tiles.items()}


def _keyed_out(sheet: Sheet) -> Image.Image:
    image = read_image(sheet.image)
    if sheet.colour_key is None:
        return image
    pixels = np.array(image)
    pixels[(pixels[..., :3] == sheet.colour_key).all(axis=-1)] = 0
    return Image.fromarray(pixels)


def _cut(tile: MapTile, image: Image.Image) -> Image.Image:
    sheet = tile.sheet
    if sheet.tile_size is not None:
        width, height = sheet.tile_size
        columns = max(1, (image.width - sheet.margin + sheet.spacing) // (width + sheet.spacing))
        row, column = divmod(tile.index, columns)
        left = sheet.margin + column * (width + sheet.spacing)
        top = sheet.margin + row * (height + sheet.spacing)
        image = image.crop((left, top, left + width, top + height))
    for flag, flip in _FLIPS:
        if tile.flips[flag]:
            image = image.transpose(flip)
    return image

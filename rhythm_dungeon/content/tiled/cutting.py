"""Cuts tiles from their sheets."""

from functools import cache

import numpy as np
from PIL import Image

from rhythm_dungeon.content.images import read_image
from rhythm_dungeon.content.tiled.maps import Cut, Sheet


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


def _keyed_out(sheet: Sheet) -> Image.Image:
    image = read_image(sheet.image, sheet.embedded)
    if sheet.colour_key is None:
        return image
    pixels = np.array(image)
    pixels[(pixels[..., :3] == sheet.colour_key[:3]).all(axis=-1)] = 0
    return Image.fromarray(pixels)

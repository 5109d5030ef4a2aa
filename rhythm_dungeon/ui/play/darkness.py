"""What the hero has not seen is dark, and what is only remembered is dim."""

import math

import numpy as np
from PIL import Image, ImageChops

from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.world.frame import Sight
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.camera import Spot
from rhythm_dungeon.ui.drawing.live import LiveTexture
from rhythm_dungeon.ui.play.brush import Brush

_CELLS_A_TILE = 8
_SLACK_TILES = 3
"""The camera may move this far before the veil has to be made again."""
_REMEMBERED_LIGHT = 100
"""Of 255."""
_SHADES = 4


class Darkness:
    def __init__(self, brush: Brush) -> None:
        self._brush = brush
        self._veil = LiveTexture()
        self._made_for: tuple[object, ...] = ()

    def draw(self, sight: Sight) -> None:
        camera = self._brush.camera
        x, y = (math.floor(at / _SLACK_TILES) * _SLACK_TILES - 1 for at in camera.spot_at(0, 0))
        wide, high = (size // camera.tile_pixels + _SLACK_TILES + 3 for size in camera.window_size)
        if (made_for := (sight, x, y, wide, high)) != self._made_for:
            self._made_for = made_for
            self._veil.show(veil(sight, Region(np.ones((high, wide), dtype=bool), (x, y))))
        left, top, side, _ = camera.box((x, y))
        self._brush.canvas.put(self._veil.texture, (left, top, wide * side, high * side))


def veil(sight: Sight, view: Region) -> Image.Image:
    """Light fades in steps, and always within the lit tile, so nothing unseen shows through."""
    remembered = _light(sight.seen, view, _REMEMBERED_LIGHT)
    light = ImageChops.add(remembered, _light(sight.visible, view, 255 - _REMEMBERED_LIGHT))
    image = Image.new("RGBA", light.size, palette.INK)
    image.putalpha(ImageChops.invert(light))
    return image


def well_lit(sight: Sight | None, spot: Spot, size: int = 1) -> bool:
    """Whether the dark is too far off to fall on any of a body."""
    if sight is None:
        return True
    x, y, around = round(spot[0]), round(spot[1]), range(-1, size + 1)
    return all((x + dx, y + dy) in sight.visible for dx in around for dy in around)


def _light(lit: Region, view: Region, brightest: int) -> Image.Image:
    tiles = Image.fromarray(lit.cut_to(view).astype(np.uint8) * 255)
    size = (view.width * _CELLS_A_TILE, view.height * _CELLS_A_TILE)
    inward = (max(0, value - 128) / 127 for value in range(256))
    shades = [brightest * math.ceil(share * _SHADES) // _SHADES for share in inward]
    soft = tiles.resize(size, Image.Resampling.BILINEAR).point(shades)
    return ImageChops.darker(soft, tiles.resize(size, Image.Resampling.NEAREST))

"""Draws an image layer."""

from collections.abc import Iterable

import numpy as np
from PIL import Image

from rhythm_dungeon.content.tiled.maps import ImageLayer, MapTile
from rhythm_dungeon.picture.painter import Box, lay, whole_pixels
from rhythm_dungeon.picture.tiles import tinted


class ImagePainter:
    def __init__(self, layer: ImageLayer, image: Image.Image) -> None:
        self.layer = layer
        self._pixels = np.asarray(tinted(image, layer.look.tint, layer.look.opacity))

    def paint(self, picture: Image.Image, box: Box, at_ms: int) -> None:
        left, columns = self._span(0, box.left, box.width)
        top, rows = self._span(1, box.top, box.height)
        if len(rows) and len(columns):
            part = self._pixels.take(rows, axis=0, mode="wrap").take(columns, axis=1, mode="wrap")
            lay(picture, Image.fromarray(part), left, top)

    def animated(self, box: Box) -> Iterable[MapTile]:
        return ()

    def _span(self, axis: int, start: int, length: int) -> tuple[int, range]:
        """Where in the box the image begins, and which of its pixels show from there."""
        first, side = (
            start - whole_pixels(self.layer.look.offset[axis]),
            self._pixels.shape[1 - axis],
        )
        if self.layer.repeats[axis]:
            return 0, range(first % side, first % side + length)
        return max(0, -first), range(max(0, first), min(side, first + length))

"""A canvas has draw calls that are as simple as immediate mode, and as fast as one batch."""

from collections.abc import Iterable
from functools import cache

import arcade
from arcade import Texture
from PIL import Image

from rhythm_dungeon.ui.drawing.palette import WHITE, Colour
from rhythm_dungeon.ui.drawing.quads import QUAD, LightMap, renderer_for
from rhythm_dungeon.ui.drawing.quads import Box as Box
from rhythm_dungeon.ui.drawing.sprites import texture_of
from rhythm_dungeon.ui.drawing.text import TextRenderer


class Canvas:
    """A canvas collects pictures and text. It draws them once, in order, with the text on top."""

    def __init__(self) -> None:
        self._renderer = renderer_for(arcade.get_window())
        self.text = TextRenderer(self._renderer)
        self._quads: list[bytes] = []
        self._blank_slot = self._renderer.slot(_blank())

    def put(
        self,
        texture: Texture,
        box: Box,
        colour: Colour = WHITE,
        degrees: float = 0,
        wash: float = 0,
    ) -> None:
        """Adds a picture, snapped to whole pixels. A `wash` of 1 leaves a shape in `colour`."""
        slot = self._renderer.slots.get(id(texture)) or self._renderer.slot(texture)
        self._quads.append(QUAD.pack(*box, slot, degrees, wash, *colour))

    def fill(self, box: Box, colour: Colour) -> None:
        self._quads.append(QUAD.pack(*box, self._blank_slot, 0, 0, *colour))

    def outline(self, box: Box, colour: Colour, thickness: int) -> None:
        left, top, width, height = box
        for edge in (0, 1):
            self.fill((left, top + edge * (height - thickness), width, thickness), colour)
            side = left + edge * (width - thickness)
            self.fill((side, top + thickness, thickness, height - 2 * thickness), colour)

    def prepare(self, textures: Iterable[Texture]) -> None:
        """Uploads textures to the graphics card now, and not in the middle of a fight."""
        self._renderer.make_room()
        for texture in textures:
            self._renderer.slot(texture)

    def draw_pictures(self, light: LightMap | None = None) -> None:
        """Draws the pictures that have been added so far, and leaves the text for `draw`."""
        self._renderer.draw_quads(self._quads, light)
        self._quads.clear()

    def draw(self) -> None:
        self.text.draw(self._quads)
        self._quads.clear()


@cache
def _blank() -> Texture:
    return texture_of(Image.new("RGBA", (4, 4), "white"))


def box_contains(box: Box, x: float, y: float) -> bool:
    left, top, width, height = box
    return left <= x < left + width and top <= y < top + height


def boxes_overlap(a: Box, b: Box) -> bool:
    return a[0] < b[0] + b[2] and b[0] < a[0] + a[2] and a[1] < b[1] + b[3] and b[1] < a[1] + a[3]

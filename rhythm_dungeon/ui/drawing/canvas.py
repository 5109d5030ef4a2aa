"""A canvas has draw calls that are as simple as immediate mode, and as fast as one batch."""

import math
from collections.abc import Iterable
from functools import cache

import arcade
from arcade import Texture
from PIL import Image

from rhythm_dungeon.ui.drawing.palette import WHITE, Colour
from rhythm_dungeon.ui.drawing.placement import fade_quads_over, is_clear, place_clear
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
        self.keep_clear: list[Box] = []
        """Nothing may hide these boxes, such as marks and headings, until the next `draw`."""
        self.best_clear: list[Box] = []
        """Notes also keep off these boxes if they can, but nothing fades for them."""
        self.frames: list[Box] = []
        """These are the framed notes and panels that have been added since the last `draw`."""
        self._places: dict[Box, Box] = {}
        self._last_places: dict[Box, Box] = {}

    def avoid(self, other: "Canvas") -> None:
        """Takes on the boxes and frames of a canvas beneath this one, before that is drawn."""
        self.keep_clear += other.keep_clear
        self.frames += other.frames

    def place(self, box: Box, bounds: Box) -> Box:
        """Returns where to draw a note that would like to be at `box`.

        The place is clear of `keep_clear`, of the other frames and, if there is room, of
        `best_clear`. A note that has had to move stays there for as long as it can, to be read.
        """
        obstacles = [*self.keep_clear, *self.frames]
        last = self._last_places.get(box, box)
        for avoided in ([*obstacles, *self.best_clear], obstacles):
            place = last if is_clear(last, avoided) else place_clear(box, avoided, bounds)
            if is_clear(place, avoided):
                break
        self._places[box] = place
        return place

    def see_through(self) -> None:
        """Fades whatever lies over a box in `keep_clear`, and all else in the same frame."""
        if not self._quads:
            return
        covering = [frame for frame in self.frames if not is_clear(frame, self.keep_clear)]
        area = min((width * height / 2 for _, _, width, height in covering), default=math.inf)
        for quads in (self._quads, self.text.quads):
            fade_quads_over(quads, [*self.keep_clear, *covering], area)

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

    def fill(self, box: Box, colour: Colour, degrees: float = 0) -> None:
        self._quads.append(QUAD.pack(*box, self._blank_slot, degrees, 0, *colour))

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
        self.keep_clear, self.best_clear, self.frames = [], [], []
        self._last_places, self._places = self._places, {}


@cache
def _blank() -> Texture:
    return texture_of(Image.new("RGBA", (4, 4), "white"))


def box_contains(box: Box, x: float, y: float) -> bool:
    left, top, width, height = box
    return left <= x < left + width and top <= y < top + height


def boxes_overlap(a: Box, b: Box) -> bool:
    return a[0] < b[0] + b[2] and b[0] < a[0] + a[2] and a[1] < b[1] + b[3] and b[1] < a[1] + a[3]

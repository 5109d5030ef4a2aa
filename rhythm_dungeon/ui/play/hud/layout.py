"""The layout holds the sizes and drawing helpers that all parts of the HUD share."""

from dataclasses import dataclass
from functools import cached_property

from rhythm_dungeon.ui.drawing.canvas import Box, Canvas
from rhythm_dungeon.ui.drawing.palette import INK, STONE, WHITE, Colour, faded
from rhythm_dungeon.ui.drawing.sprites import ART_PIXELS, Art
from rhythm_dungeon.ui.drawing.text import text_zoom
from rhythm_dungeon.ui.drawing.widgets import draw_frame
from rhythm_dungeon.ui.input.bindings import Bindings

GAP = 2
"""This many art pixels lie between the window's edge and a frame."""
LEFT_WIDTH, RIGHT_WIDTH = 92, 64
"""These are the widths of the two top corners, in art pixels."""
LEFT_HEIGHT = 53
"""The top left corner is at most this tall, in art pixels."""
_MIN_WIDTH = 320


@dataclass(frozen=True)
class HudLayout:
    """Lays out the HUD at the largest whole zoom that fits the window.

    Boxes are in art pixels, which `zoom` turns into window pixels. `width` and `height` are in
    window pixels.
    """

    canvas: Canvas
    art: Art
    bindings: Bindings
    width: int
    height: int

    @cached_property
    def zoom(self) -> int:
        return max(1, min(self.width // _MIN_WIDTH, self.height // 230))

    @property
    def text_zoom(self) -> int:
        return text_zoom((self.width, self.height))

    @cached_property
    def small_zoom(self) -> int:
        return max(round(self.text_zoom * 0.7), round(self.zoom * 0.6))

    @property
    def cramped(self) -> bool:
        """Returns whether there is room only for what play needs, as beside the workbench."""
        return self.width < _MIN_WIDTH

    @property
    def bar_y(self) -> float:
        """Returns the y of the beat bar's middle, in window pixels."""
        return self.height - 14 * self.zoom

    @property
    def between_corners(self) -> int:
        """Returns the free width at the top in window pixels, where a note hides no enemy."""
        return self.width - 2 * (LEFT_WIDTH + 2 * GAP) * self.zoom

    def place(self, box: Box) -> Box:
        """Moves a note's box, in window pixels, clear of the hero, the marks and other frames."""
        edge = GAP * self.zoom
        return self.canvas.place(box, (edge, edge, self.width - 2 * edge, self.height - 2 * edge))

    def icon(
        self, name: str, x: float, y: float, colour: Colour = WHITE, progress: float = 0
    ) -> None:
        """Draws a sprite centred on a point that is in window pixels."""
        side = ART_PIXELS * self.zoom
        box = (x - side / 2, y - side / 2, side, side)
        self.canvas.put(self.art.picture(name, progress), box, colour)

    def frame(self, box: Box, trim: Colour) -> None:
        draw_frame(self.canvas, self._pixels(box), self.zoom, trim)

    def gauge(self, box: Box, share: float, colour: Colour) -> None:
        """Draws a bar that is filled to `share`, from 0 to 1."""
        left, top, width, height = box
        filled = width * min(share, 1)
        self.canvas.fill(self._pixels((left - 1, top - 1, width + 2, height + 2)), INK)
        self.canvas.fill(self._pixels(box), faded(STONE, 0.6))
        self.canvas.fill(self._pixels((left, top, filled, height)), colour)
        self.canvas.fill(self._pixels((left, top, filled, 1)), faded(WHITE, 0.45))

    def _pixels(self, box: Box) -> Box:
        zoom = self.zoom
        return box[0] * zoom, box[1] * zoom, box[2] * zoom, box[3] * zoom

from dataclasses import dataclass
from functools import cached_property

from rhythm_dungeon.ui.drawing.canvas import Box, Canvas
from rhythm_dungeon.ui.drawing.palette import INK, STONE, WHITE, Colour, faded
from rhythm_dungeon.ui.drawing.sprites import ART_PIXELS, Art
from rhythm_dungeon.ui.drawing.text import text_zoom
from rhythm_dungeon.ui.drawing.widgets import draw_frame
from rhythm_dungeon.ui.input.bindings import Bindings

GAP = 2
"""Between the window's edge and a frame."""
LEFT_WIDTH, RIGHT_WIDTH = 92, 64
"""Of the top corners."""
LEFT_HEIGHT = 53
"""Of the top left corner, at its fullest."""
_LEAST_WIDTH = 320


@dataclass(frozen=True)
class Layout:
    """Measures are in the art's pixels, at the largest whole zoom that fits the window."""

    canvas: Canvas
    art: Art
    bindings: Bindings
    width: int
    height: int

    @cached_property
    def zoom(self) -> int:
        return max(1, min(self.width // _LEAST_WIDTH, self.height // 230))

    @property
    def text_zoom(self) -> int:
        return text_zoom((self.width, self.height))

    @cached_property
    def small_zoom(self) -> int:
        return max(round(self.text_zoom * 0.7), round(self.zoom * 0.6))

    @property
    def cramped(self) -> bool:
        """As the workbench leaves a small window. Only what play needs is then shown."""
        return self.width < _LEAST_WIDTH

    @property
    def bar_y(self) -> float:
        return self.height - 14 * self.zoom

    @property
    def between_corners(self) -> int:
        """In window pixels: the width that is free at the very top, where a note hides no enemy."""
        return self.width - 2 * (LEFT_WIDTH + 2 * GAP) * self.zoom

    def icon(
        self, name: str, x: float, y: float, colour: Colour = WHITE, progress: float = 0
    ) -> None:
        side = ART_PIXELS * self.zoom
        box = (x - side / 2, y - side / 2, side, side)
        self.canvas.put(self.art.picture(name, progress), box, colour)

    def frame(self, box: Box, trim: Colour) -> None:
        draw_frame(self.canvas, self._pixels(box), self.zoom, trim)

    def gauge(self, box: Box, share: float, colour: Colour) -> None:
        left, top, width, height = box
        filled = width * min(share, 1)
        self.canvas.fill(self._pixels((left - 1, top - 1, width + 2, height + 2)), INK)
        self.canvas.fill(self._pixels(box), faded(STONE, 0.6))
        self.canvas.fill(self._pixels((left, top, filled, height)), colour)
        self.canvas.fill(self._pixels((left, top, filled, 1)), faded(WHITE, 0.45))

    def _pixels(self, box: Box) -> Box:
        zoom = self.zoom
        return box[0] * zoom, box[1] * zoom, box[2] * zoom, box[3] * zoom

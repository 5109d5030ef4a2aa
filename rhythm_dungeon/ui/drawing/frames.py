"""The one frame that goes round every page, card and note."""

from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.canvas import Box, Canvas
from rhythm_dungeon.ui.drawing.palette import Colour


def draw_frame(canvas: Canvas, box: Box, zoom: int, trim: Colour = palette.STONE) -> None:
    """Its border lies within `box`, and is at most 3 of the art's pixels wide."""
    canvas.fill(box, palette.faded(palette.INK, 0.94))
    canvas.outline(box, trim, zoom)

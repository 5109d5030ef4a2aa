"""The one frame that goes round every card and note."""

from functools import lru_cache

from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.canvas import Box, Canvas
from rhythm_dungeon.ui.drawing.ornaments import draw_stretched
from rhythm_dungeon.ui.drawing.palette import Colour

_OPACITY = 0.94
_LINE_GREY = 0.65
"""The picture's line is this bright. Its studs are brighter."""


def draw_frame(canvas: Canvas, box: Box, zoom: int, trim: Colour = palette.STONE) -> None:
    """Its border lies within `box`, and is 3 of the art's pixels wide. It fades with `trim`."""
    left, top, width, height = box
    ground = palette.faded(palette.NIGHT, _OPACITY * trim[3] / 255)
    canvas.fill((left + zoom, top + zoom, width - 2 * zoom, height - 2 * zoom), ground)
    draw_stretched(canvas, "frame", box, zoom, _tint_for(trim))


@lru_cache(maxsize=64)
def _tint_for(trim: Colour) -> Colour:
    gain = min(1 / _LINE_GREY, 255 / max(*trim[:3], 1))
    red, green, blue = (round(part * gain) for part in trim[:3])
    return red, green, blue, trim[3]

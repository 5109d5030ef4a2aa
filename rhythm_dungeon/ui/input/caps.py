"""A key or a button, drawn as the cap that the finger meets."""

from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.canvas import Canvas
from rhythm_dungeon.ui.drawing.palette import Colour

CAP_HEIGHT = 14
"""In the font's pixels."""
_PAD = 4


def cap_pixels(canvas: Canvas, name: str, zoom: int) -> int:
    """Its width."""
    return max(canvas.text.measure(name, zoom)[0] + (2 * _PAD - 1) * zoom, (CAP_HEIGHT - 1) * zoom)


def draw_cap(
    canvas: Canvas, name: str, at: tuple[float, float], zoom: int, colour: Colour = palette.CREAM
) -> None:
    """`at` is its top left."""
    (left, top), width = map(round, at), cap_pixels(canvas, name, zoom)
    for inset, down, height, shade in (
        (1, 0, CAP_HEIGHT, palette.MIST),
        (0, 1, CAP_HEIGHT - 2, palette.MIST),
        (1, 1, CAP_HEIGHT - 3, palette.STONE),
    ):
        box = (left + inset * zoom, top + down * zoom, width - 2 * inset * zoom, height * zoom)
        canvas.fill(box, shade)
    canvas.text.write(name, (left + (width + zoom) / 2, top), zoom, colour)

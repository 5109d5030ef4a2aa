"""Toasts are boxed messages that show over a screen and take no keys from it."""

from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.canvas import Canvas
from rhythm_dungeon.ui.drawing.palette import Colour
from rhythm_dungeon.ui.drawing.text import replace_unprintable, text_zoom
from rhythm_dungeon.ui.drawing.widgets import draw_frame
from rhythm_dungeon.ui.notices import truncate_start

_MAX_LETTERS = 260
_MAX_LINES = 3
_MAX_WIDTH = 440
_PAD = 5
_EDGE_PIXELS = 2


class Toasts:
    """Toasts stack upwards from `bottom`, in window pixels.

    Each moves clear of headings, marks and whatever else the canvas keeps clear.
    """

    def __init__(self, canvas: Canvas, window_size: tuple[int, int]) -> None:
        self.width = window_size[0]
        self.bottom: float = window_size[1] - _EDGE_PIXELS
        self._canvas = canvas
        self._zoom = max(1, round(text_zoom(window_size) * 0.7))
        self._taken_pixels = 0

    def add(self, text: str, colour: Colour, share: float | None = None) -> None:
        """Draws one toast, with a progress bar if `share` is given."""
        canvas, zoom, pad = self._canvas, self._zoom, _PAD * self._zoom
        lines = text.splitlines()[:_MAX_LINES]
        text = "\n".join(truncate_start(replace_unprintable(line), _MAX_LETTERS) for line in lines)
        wrap = min(self.width - 8 * pad, _MAX_WIDTH * zoom)
        width, height = canvas.text.measure(text, zoom, wrap)
        width, height = width + 4 * pad, height + (2 if share is None else 3) * pad
        wanted = (
            (self.width - width) // 2,
            self.bottom - self._taken_pixels - height,
            width,
            height,
        )
        left, top, _, _ = box = canvas.place(wanted, (0, 0, self.width, self.bottom))
        draw_frame(canvas, box, zoom, colour)
        canvas.text.write(text, (left + width / 2, top + pad), zoom, colour, wrap_pixels=wrap)
        if share is not None:
            for part, shade in ((1, palette.STONE), (share, colour)):
                bar = (left + 2 * pad, top + height - 1.5 * pad, (width - 4 * pad) * part, 2 * zoom)
                canvas.fill(bar, shade)
        self._taken_pixels += height + pad

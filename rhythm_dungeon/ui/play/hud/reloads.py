"""What came of the author's last save."""

import math

from rhythm_dungeon.errors import InputError
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.palette import faded
from rhythm_dungeon.ui.play.hud.layout import Layout
from rhythm_dungeon.ui.wording import shortened

_SHOWN_SECONDS = 2.0
_MOST_PROBLEMS = 3
_MOST_LETTERS = 220


class ReloadNote:
    """An error stays up until a save mends it."""

    def __init__(self) -> None:
        self._problems: tuple[str, ...] = ()
        self._reloaded_at = -math.inf
        self.top = math.inf
        """Of the error, in window pixels, as it was last drawn."""

    def reloaded(self, now: float) -> None:
        self._problems, self._reloaded_at = (), now

    def failed(self, error: InputError) -> None:
        self._problems = error.problems

    def draw(self, hud: Layout, now: float) -> None:
        self.top = math.inf
        if self._problems:
            self._draw_problems(hud)
        elif now - self._reloaded_at < _SHOWN_SECONDS:
            at = (hud.width / 2, hud.bar_y - 26 * hud.zoom)
            hud.canvas.text.write("Reloaded", at, hud.small_zoom, palette.GREEN)

    def _draw_problems(self, hud: Layout) -> None:
        lines = [shortened(problem, _MOST_LETTERS) for problem in self._problems[:_MOST_PROBLEMS]]
        if more := len(self._problems) - len(lines):
            lines.append(f"...and {more} more, in the terminal")
        text, zoom, pad = "\n".join(lines), hud.small_zoom, 4 * hud.zoom
        wrap, heading_pixels = hud.width - 4 * pad, 14 * zoom
        height = hud.canvas.text.measure(text, zoom, wrap)[1] + heading_pixels + 2 * pad
        top, middle = hud.height - height, hud.width / 2
        self.top = top
        hud.canvas.fill((0, top, hud.width, height), faded(palette.INK, 0.96))
        hud.canvas.fill((0, top, hud.width, hud.zoom), palette.RED)
        heading = "Not reloaded: this is still the last good level"
        hud.canvas.text.write(heading, (middle, top + pad), zoom, palette.RED)
        at = (middle, top + pad + heading_pixels)
        hud.canvas.text.write(text, at, zoom, palette.CREAM, wrap_pixels=wrap)

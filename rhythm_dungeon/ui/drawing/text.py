"""Text is measured, wrapped and drawn with a shadow.

It is in the pixel font if that has all its characters, and otherwise in a system font.
"""

import unicodedata
from bisect import bisect_right
from functools import lru_cache, partial
from itertools import accumulate

from rhythm_dungeon.picture.text_wrap import split_line
from rhythm_dungeon.ui.drawing import fonts
from rhythm_dungeon.ui.drawing.fonts import SystemLabels, SystemText
from rhythm_dungeon.ui.drawing.palette import WHITE, Colour
from rhythm_dungeon.ui.drawing.quads import QUAD, QuadRenderer


def text_zoom(window_size: tuple[int, int]) -> int:
    """Returns the largest zoom at which the window still holds 420 by 230 font pixels."""
    return max(1, min(window_size[0] // 420, window_size[1] // 230))


def replace_unprintable(text: str) -> str:
    """Replaces the unprintable characters that a file's or a device's name may hold."""
    composed = unicodedata.normalize("NFC", text)
    return "".join(c if c.isprintable() else " " if c.isspace() else "?" for c in composed)


def text_pixels(text: str, zoom: int) -> int:
    """Returns the width of one line, in whichever font it would be drawn in."""
    if fonts.covers(text):
        return sum(map(fonts.advance_font_pixels, text)) * zoom
    return fonts.system_text_width(text, zoom)


@lru_cache(maxsize=256)
def fit_text(text: str, zoom: int, pixels: int, keep_end: bool = False) -> str:
    """Cuts text to one line that is `pixels` wide, with an ellipsis for what is left out."""
    text = replace_unprintable(text)
    if fonts.covers(text):
        widths = [fonts.advance_font_pixels(c) * zoom for c in (*text, "…")]
    else:
        widths = [fonts.system_advance_pixels(c, zoom) for c in (*text, "…")]
    room = pixels - widths.pop()
    if sum(widths) <= pixels:
        return text
    kept = bisect_right(list(accumulate(widths[::-1] if keep_end else widths)), room)
    return f"…{text[len(text) - kept :]}" if keep_end else f"{text[:kept].rstrip()}…"


def _system_text(text: str, zoom: int, wrap_pixels: int | None) -> SystemText:
    return SystemText("\n".join(map(replace_unprintable, text.split("\n"))), zoom, wrap_pixels)


class TextRenderer:
    """Collects a canvas's text, and draws it in the pixel font or a system font."""

    def __init__(self, renderer: QuadRenderer) -> None:
        self._renderer = renderer
        self.quads: list[bytes] = []
        self._system_labels = SystemLabels()

    def measure(self, text: str, zoom: int, wrap_pixels: int | None = None) -> tuple[int, int]:
        if not fonts.covers(text):
            return self._system_labels.measure(_system_text(text, zoom, wrap_pixels))
        layout = fonts.lay_out_text(text, wrap_pixels and wrap_pixels // zoom, False)
        return layout.width * zoom, layout.height * zoom

    def write(
        self,
        text: str,
        at: tuple[float, float],
        zoom: int,
        colour: Colour = WHITE,
        *,
        anchor: float = 0.5,
        wrap_pixels: int | None = None,
        outlined: bool = False,
    ) -> None:
        """Adds text. `at` is on its top edge, `anchor` of the way along. Lines are centred."""
        width = wrap_pixels or self.measure(text, zoom)[0]
        left, top, slot = round(at[0] - anchor * width), round(at[1]), self._renderer.slot
        if not fonts.covers(text):
            self._system_labels.write(_system_text(text, zoom, wrap_pixels), left, top, colour)
            return
        layout = fonts.lay_out_text(text, wrap_pixels and wrap_pixels // zoom, outlined)
        self.quads += [
            QUAD.pack(left + x * zoom, top + y * zoom, w * zoom, h * zoom, slot(t), 0, 0, *colour)
            for x, y, w, h, t in layout.letters
        ]

    def draw(self, under: list[bytes]) -> None:
        """Draws the text over the quads in `under`, which share the pixel font's draw call."""
        self._renderer.draw_quads(under + self.quads)
        self.quads.clear()
        self._system_labels.draw()


@lru_cache(maxsize=64)
def wrap_lines(text: str, zoom: int, pixels: int, max_lines: int) -> tuple[str, ...]:
    """Returns at most `max_lines` lines. The last may be too long, for `fit_text` to cut short."""
    lines: list[str] = []
    for rest in map(replace_unprintable, text.splitlines()):
        while len(lines) < max_lines - 1 and text_pixels(rest, zoom) > pixels:
            measure = partial(
                text_pixels if fonts.covers(rest) else fonts.system_text_width, zoom=zoom
            )
            line, rest = split_line(rest, pixels - measure("…"), measure)
            lines.append(line)
        lines.append(rest)
    return tuple(lines[:max_lines])

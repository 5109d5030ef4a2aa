"""Text with a drop shadow. Labels are kept by their words: a new layout costs more than a move."""

import sys
import unicodedata
from bisect import bisect_right
from collections import Counter
from functools import cache, lru_cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import arcade
import pyglet
from pyglet.font.base import Font
from pyglet.graphics import Batch, Group
from pyglet.text import Label

from rhythm_dungeon.ui.drawing.palette import INK, WHITE, Colour, faded

PIXEL_CHARACTERS = frozenset(
    [
        *map(chr, range(0x20, 0x7F)),
        *map(chr, range(0xC0, 0x100)),
        *"\n\xa0¡ª«°µ·º»¿\u0131\u2013—\u2018\u2019“”…",
    ]
)
"""Text with any other character is set in the plain font."""
_PIXEL_FONT = ("Rhythm Dungeon", 12.0)
"""At 12 points its pixels are the screen's."""
_PLAIN_FONT = ("Liberation Sans", 8.0)
_FALLBACK_FONTS = (
    *("DejaVu Sans", "Noto Sans CJK JP", "Source Han Sans", "WenQuanYi Micro Hei"),
    *("Droid Sans Fallback", "NanumGothic", "Noto Sans Devanagari", "Noto Sans Thai"),
)
"""For other scripts. Windows and macOS find their own."""
_MOST_LABELS = 64


def text_zoom(window_size: tuple[int, int]) -> int:
    """The largest at which the window is still 420 by 230 of the font's pixels."""
    return max(1, min(window_size[0] // 420, window_size[1] // 230))


def legible(text: str) -> str:
    """A file's or a device's name may hold anything, even bytes that are no character."""
    composed = unicodedata.normalize("NFC", text)
    return "".join(c if c.isprintable() else " " if c.isspace() else "?" for c in composed)


@lru_cache(maxsize=256)
def fitted(text: str, zoom: int, pixels: int, keep_end: bool = False) -> str:
    """On one line of that width, with an ellipsis for what is left out."""
    text = legible(text)
    font = _font(_face(text), zoom)
    widths = [sum(glyph.advance for glyph in font.get_glyphs(c)[0]) for c in (*text, "…")]
    room = pixels - widths.pop()
    if sum(widths) <= pixels:
        return text
    kept = bisect_right(list(accumulate(widths[::-1] if keep_end else widths)), room)
    return f"…{text[len(text) - kept :]}" if keep_end else f"{text[:kept].rstrip()}…"


class _Words(NamedTuple):
    text: str
    zoom: int
    wrap_pixels: int | None


class Lettering:
    def __init__(self) -> None:
        _load_fonts()
        self._window = arcade.get_window()
        self._batch = Batch()
        self._depths = (Group(order=0), Group(order=1))
        self._labels: dict[tuple[_Words, int], list[Label]] = {}
        self._copies: Counter[_Words] = Counter()

    def measure(self, text: str, zoom: int, wrap_pixels: int | None = None) -> tuple[int, int]:
        label = self._pair(_Words(text, zoom, wrap_pixels), 0)[0]
        return label.content_width, label.content_height

    def write(
        self,
        text: str,
        at: tuple[float, float],
        zoom: int,
        colour: Colour = WHITE,
        *,
        anchor: float = 0.5,
        wrap_pixels: int | None = None,
    ) -> None:
        """`at` is on its top edge, `anchor` of the way along. Wrapped lines are centred."""
        words = _Words(text, zoom, wrap_pixels)
        shadow, face = self._pair(words, self._copies[words])
        self._copies[words] += 1
        left = round(at[0] - anchor * (wrap_pixels or face.content_width))
        for label, drop, shade in ((shadow, zoom, faded(INK, colour[3] / 255)), (face, 0, colour)):
            position = (left, round(self._window.height - at[1] - drop), 0)
            if label.position != position:
                label.position = position
            if label.color != shade:
                label.color = shade

    def draw(self) -> None:
        for (words, copy), pair in list(self._labels.items()):
            wanted = copy < self._copies[words]
            if not wanted and len(self._labels) > _MOST_LABELS:
                for label in self._labels.pop((words, copy)):
                    label.delete()
            elif pair[0].visible != wanted:
                for label in pair:
                    label.visible = wanted
        if self._copies:
            self._batch.draw()
        self._copies.clear()

    def _pair(self, words: _Words, copy: int) -> list[Label]:
        if (words, copy) not in self._labels:
            face = _face(words.text)
            font = _font(face, words.zoom)
            self._labels[words, copy] = [
                Label(
                    words.text,
                    font_name=font.name,
                    font_size=face[1] * words.zoom,
                    width=words.wrap_pixels,
                    multiline=words.wrap_pixels is not None,
                    align="center",
                    anchor_y="top",
                    batch=self._batch,
                    group=depth,
                )
                for depth in self._depths
            ]
        return self._labels[words, copy]


def _face(text: str) -> tuple[str, float]:
    return _PIXEL_FONT if PIXEL_CHARACTERS.issuperset(text) else _PLAIN_FONT


@cache
def _font(face: tuple[str, float], zoom: int) -> Font:
    """A label finds this very font by its name and size, for as long as it is kept."""
    name, points = face[0], face[1] * zoom
    font = pyglet.font.load(name, points)
    if face == _PLAIN_FONT and sys.platform.startswith("linux"):
        for fallback in filter(pyglet.font.have_font, _FALLBACK_FONTS):
            font.add_fallback(pyglet.font.load(fallback, points))
    return font


@cache
def _load_fonts() -> None:
    arcade.load_font(Path(__file__).with_name("dungeon.ttf"))
    arcade.load_font(":system:fonts/ttf/Liberation/Liberation_Sans_Regular.ttf")

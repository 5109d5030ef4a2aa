"""Text in scripts that the pixel font lacks, set by pyglet in whatever fonts the system has."""

import sys
from collections import Counter
from functools import cache
from typing import NamedTuple

import arcade
import pyglet
from pyglet.font.base import Font
from pyglet.graphics import Batch, Group
from pyglet.text import Label

from rhythm_dungeon.ui.drawing.palette import INK, Colour, faded

_NAME = "Liberation Sans"
_POINTS = 7.5
"""At zoom 1. A line is then no higher than one of the pixel font."""
_FALLBACKS = (
    *("DejaVu Sans", "Noto Sans CJK JP", "Source Han Sans", "WenQuanYi Micro Hei"),
    *("Droid Sans Fallback", "NanumGothic", "Noto Sans Devanagari", "Noto Sans Thai"),
)
"""Windows and macOS find their own."""
_MOST_LABELS = 64


class Words(NamedTuple):
    text: str
    zoom: int
    wrap_pixels: int | None


def advance_pixels(character: str, zoom: int) -> int:
    return sum(glyph.advance for glyph in _font(zoom).get_glyphs(character)[0])


class PlainLabels:
    """They are kept by their words, as a new layout costs more than a move."""

    def __init__(self) -> None:
        self._batch = Batch()
        self._depths = (Group(order=0), Group(order=1))
        self._labels: dict[tuple[Words, int], list[Label]] = {}
        self._copies: Counter[Words] = Counter()

    def measure(self, words: Words) -> tuple[int, int]:
        label = self._pair(words, 0)[0]
        return label.content_width, label.content_height

    def write(self, words: Words, left: int, top: int, colour: Colour) -> None:
        shadow, face = self._pair(words, self._copies[words])
        self._copies[words] += 1
        shade, height = faded(INK, colour[3] / 255), arcade.get_window().height
        for label, drop, tint in ((shadow, words.zoom, shade), (face, 0, colour)):
            if label.position != (position := (left, height - top - drop, 0)):
                label.position = position
            if label.color != tint:
                label.color = tint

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

    def _pair(self, words: Words, copy: int) -> list[Label]:
        if (words, copy) not in self._labels:
            self._labels[words, copy] = [
                Label(
                    _breakable(words),
                    font_name=_font(words.zoom).name,
                    font_size=_POINTS * words.zoom,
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


def _breakable(words: Words) -> str:
    """pyglet breaks lines only at spaces, and Japanese has none."""
    if words.wrap_pixels is None:
        return words.text
    text, used = "", 0
    for character in words.text:
        width = advance_pixels(character, words.zoom)
        used = 0 if character.isspace() else used + width
        if used >= words.wrap_pixels:
            text, used = f"{text}\n", width
        text += character
    return text


@cache
def _font(zoom: int) -> Font:
    """A label finds this very font by its name and size, for as long as it is kept."""
    _install()
    font = pyglet.font.load(_NAME, _POINTS * zoom)
    if sys.platform.startswith("linux"):
        for fallback in filter(pyglet.font.have_font, _FALLBACKS):
            font.add_fallback(pyglet.font.load(fallback, _POINTS * zoom))
    return font


@cache
def _install() -> None:
    arcade.load_font(":system:fonts/ttf/Liberation/Liberation_Sans_Regular.ttf")

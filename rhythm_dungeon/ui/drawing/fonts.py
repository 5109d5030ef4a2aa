"""Text is set in the pixel font or, for scripts that it lacks, in the system's fonts.

The pixel font's letters are pictures, measured in font pixels. pyglet draws the system's fonts,
which are measured in window pixels.
"""

import sys
from collections import Counter
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import NamedTuple

import arcade
import pyglet
from arcade import Texture
from PIL import Image, ImageDraw, ImageFilter, ImageFont
from pyglet.font.base import Font
from pyglet.graphics import Batch, Group
from pyglet.text import Label

from rhythm_dungeon.picture.text_wrap import wrap
from rhythm_dungeon.ui.drawing.palette import INK, WHITE, Colour, faded
from rhythm_dungeon.ui.drawing.sprites import texture_of

LINE = 12

_EM = 16
_BASELINE = 10
_MARGIN = 2
"""This margin round a letter's picture holds its outline, and any accent wider than the letter."""
_NO_CHARACTER = "\U0010ffff"

_SYSTEM_FONT_NAME = "Liberation Sans"
_POINTS = 7.5
"""At this size and zoom 1, a line of a system font is no higher than one of the pixel font."""
_FALLBACKS = (
    *("DejaVu Sans", "Noto Sans CJK JP", "Source Han Sans", "WenQuanYi Micro Hei"),
    *("Droid Sans Fallback", "NanumGothic", "Noto Sans Devanagari", "Noto Sans Thai"),
)
"""These fonts are tried on Linux. Windows and macOS find their own fallbacks."""
_MAX_LABELS = 64


class Letter(NamedTuple):
    """This is one letter's picture and its place in a text."""

    left: int
    top: int
    width: int
    height: int
    texture: Texture


class TextLayout(NamedTuple):
    """This is a text laid out in the pixel font."""

    letters: tuple[Letter, ...]
    """The letters are placed from the top left of the text, or of the column that wraps it."""
    width: int
    height: int


@lru_cache(maxsize=1024)
def covers(text: str) -> bool:
    """Returns whether the pixel font has every character of the text."""
    return all(map(_has_glyph, text))


@cache
def advance_font_pixels(character: str) -> int:
    """Returns the width of a character in the pixel font, in font pixels."""
    return round(_pixel_font().getlength(character))


@lru_cache(maxsize=1024)
def lay_out_text(text: str, column: int | None = None, outlined: bool = False) -> TextLayout:
    """Lays out text in centred lines. Each letter has a shadow and, if `outlined`, an outline."""
    lines = text.split("\n") if column is None else wrap(text, column, _width)
    widest, letters = max(map(_width, lines)), []
    for row, line in enumerate(lines):
        left = ((column or widest) - _width(line)) // 2
        for character in line:
            if not character.isspace():
                texture = _picture(character, outlined)
                letters.append(Letter(left - _MARGIN, row * LINE - _MARGIN, *texture.size, texture))
            left += advance_font_pixels(character)
    return TextLayout(tuple(letters), widest, LINE * len(lines))


def _width(line: str) -> int:
    return sum(map(advance_font_pixels, line))


@cache
def _has_glyph(character: str) -> bool:
    return character == "\n" or _shape(character) != _shape(_NO_CHARACTER)


@cache
def _picture(character: str, outlined: bool) -> Texture:
    shape = _shape(character)
    picture = Image.new("RGBA", shape.size)
    picture.paste(INK, (0, 1), shape)
    if outlined:
        picture.paste(INK, (0, 0), shape.filter(ImageFilter.MaxFilter(3)))
    picture.paste(WHITE, (0, 0), shape)
    return texture_of(picture)


@lru_cache(maxsize=256)
def _shape(character: str) -> Image.Image:
    shape = Image.new("L", (advance_font_pixels(character) + 2 * _MARGIN, LINE + 2 * _MARGIN))
    at = (_MARGIN, _MARGIN + _BASELINE)
    ImageDraw.Draw(shape).text(at, character, 255, _pixel_font(), anchor="ls")
    return shape


@cache
def _pixel_font() -> ImageFont.FreeTypeFont:
    path = Path(__file__).with_name("dungeon.ttf")
    return ImageFont.truetype(path, _EM, layout_engine=ImageFont.Layout.BASIC)


class SystemText(NamedTuple):
    """This is a text to be drawn in the system's fonts, and the key of its cached labels."""

    text: str
    zoom: int
    wrap_pixels: int | None


def system_advance_pixels(character: str, zoom: int) -> int:
    """Returns the width of a character in the system's fonts, in window pixels."""
    return sum(glyph.advance for glyph in _system_font(zoom).get_glyphs(character)[0])


def system_text_width(text: str, zoom: int) -> int:
    """Returns the width of one line in the system's fonts, in window pixels."""
    return sum(system_advance_pixels(character, zoom) for character in text)


class SystemLabels:
    """Draws text in the system's fonts. It caches labels, as a new one costs more than a move."""

    def __init__(self) -> None:
        self._batch = Batch()
        self._groups = (Group(order=0), Group(order=1))
        self._labels: dict[tuple[SystemText, int], list[Label]] = {}
        self._copies: Counter[SystemText] = Counter()

    def measure(self, words: SystemText) -> tuple[int, int]:
        label = self._shadow_and_face(words, 0)[0]
        return label.content_width, label.content_height

    def write(self, words: SystemText, left: int, top: int, colour: Colour) -> None:
        shadow, face = self._shadow_and_face(words, self._copies[words])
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
            if not wanted and len(self._labels) > _MAX_LABELS:
                for label in self._labels.pop((words, copy)):
                    label.delete()
            elif pair[0].visible != wanted:
                for label in pair:
                    label.visible = wanted
        if self._copies:
            self._batch.draw()
            self._copies.clear()

    def _shadow_and_face(self, words: SystemText, copy: int) -> list[Label]:
        if (words, copy) not in self._labels:
            self._labels[words, copy] = [
                Label(
                    _with_line_breaks(words),
                    font_name=_system_font(words.zoom).name,
                    font_size=_POINTS * words.zoom,
                    width=words.wrap_pixels,
                    multiline=words.wrap_pixels is not None,
                    align="center",
                    anchor_y="top",
                    batch=self._batch,
                    group=depth,
                )
                for depth in self._groups
            ]
        return self._labels[words, copy]


def _with_line_breaks(words: SystemText) -> str:
    """Wraps the text before pyglet does, since pyglet breaks only at spaces."""
    if words.wrap_pixels is None:
        return words.text
    width = words.wrap_pixels - 1  # pyglet would break a line that exactly fills its column.
    return "\n".join(wrap(words.text, width, partial(system_text_width, zoom=words.zoom)))


@cache
def _system_font(zoom: int) -> Font:
    """Loads the font for a zoom. While it is cached, labels find it by its name and size."""
    _install_system_font()
    font = pyglet.font.load(_SYSTEM_FONT_NAME, _POINTS * zoom)
    if sys.platform.startswith("linux"):
        for fallback in filter(pyglet.font.have_font, _FALLBACKS):
            font.add_fallback(pyglet.font.load(fallback, _POINTS * zoom))
    return font


@cache
def _install_system_font() -> None:
    arcade.load_font(":system:fonts/ttf/Liberation/Liberation_Sans_Regular.ttf")

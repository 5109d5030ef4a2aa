"""The pixel font's letters as pictures, and where each goes in a text. All is in font pixels."""

from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from arcade import Texture
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from rhythm_dungeon.ui.drawing.art import texture_of
from rhythm_dungeon.ui.drawing.palette import INK, WHITE

LINE = 12

_EM = 16
_BASELINE = 10
_MARGIN = 2
"""Round a letter's picture, for its rim and for an accent that is wider than it is."""
_NO_CHARACTER = "\U0010ffff"


class Letter(NamedTuple):
    left: int
    top: int
    width: int
    height: int
    texture: Texture


class Setting(NamedTuple):
    letters: tuple[Letter, ...]
    """From the top left of the text, or of the column that it is wrapped and centred in."""
    width: int
    height: int


@lru_cache(maxsize=1024)
def covers(text: str) -> bool:
    return all(map(_has, text))


@cache
def advance(character: str) -> int:
    return round(_font().getlength(character))


@lru_cache(maxsize=1024)
def set_text(text: str, column: int | None = None, outlined: bool = False) -> Setting:
    """A letter has a shadow under it or, if `outlined`, all round it."""
    lines = [line for each in text.split("\n") for line in _wrapped(each, column)]
    widest, letters = max(map(_width, lines)), []
    for row, line in enumerate(lines):
        left = ((column or widest) - _width(line)) // 2
        for character in line:
            if not character.isspace():
                texture = _picture(character, outlined)
                letters.append(Letter(left - _MARGIN, row * LINE - _MARGIN, *texture.size, texture))
            left += advance(character)
    return Setting(tuple(letters), widest, LINE * len(lines))


def _width(line: str) -> int:
    return sum(map(advance, line))


def _wrapped(paragraph: str, column: int | None) -> list[str]:
    """A word that is too long for the column is broken."""
    lines, start, used = [], 0, 0
    for place, character in enumerate(paragraph):
        used += advance(character)
        if column is not None and used > column and character != " " and place > start:
            end = paragraph.rfind(" ", start, place) + 1 or place
            lines.append(paragraph[start:end].rstrip(" "))
            start, used = end, _width(paragraph[end : place + 1])
    return [*lines, paragraph[start:]]


@cache
def _has(character: str) -> bool:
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
    shape = Image.new("L", (advance(character) + 2 * _MARGIN, LINE + 2 * _MARGIN))
    at = (_MARGIN, _MARGIN + _BASELINE)
    ImageDraw.Draw(shape).text(at, character, 255, _font(), anchor="ls")
    return shape


@cache
def _font() -> ImageFont.FreeTypeFont:
    path = Path(__file__).with_name("dungeon.ttf")
    return ImageFont.truetype(path, _EM, layout_engine=ImageFont.Layout.BASIC)

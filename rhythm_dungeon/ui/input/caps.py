"""A key or a button drawn as the cap that the finger meets, alone or among words."""

from bisect import bisect_right
from functools import lru_cache
from typing import NamedTuple

from rhythm_dungeon.ui.drawing import palette, pixel_font, plain_font
from rhythm_dungeon.ui.drawing.canvas import Canvas
from rhythm_dungeon.ui.drawing.lettering import legible
from rhythm_dungeon.ui.drawing.palette import Colour
from rhythm_dungeon.ui.input.prompts import Piece, pieces

CAP_HEIGHT = 14
"""In the font's pixels, as are the next two."""
_LINE = 15
_PAD = 4


class Caption(NamedTuple):
    """Words and caps in centred lines. Its measures are in window pixels."""

    lines: tuple[tuple[Piece, ...], ...]
    zoom: int
    width: int
    height: int

    def draw(self, canvas: Canvas, middle: float, top: float, colour: Colour) -> None:
        for row, line in enumerate(self.lines):
            x, y = middle - _line_pixels(line, self.zoom) // 2, top + row * _LINE * self.zoom
            for piece in line:
                if piece.is_key:
                    draw_cap(canvas, piece.text, (x, y), self.zoom)
                else:
                    canvas.text.write(piece.text, (x, y), self.zoom, colour, anchor=0)
                x += _line_pixels((piece,), self.zoom)


def caption(text: str, zoom: int, room_pixels: int) -> Caption:
    """With a cap for each name in braces."""
    return _caption(pieces(text), zoom, room_pixels)


def cap_pixels(name: str, zoom: int) -> int:
    """Its width."""
    return max(_text_pixels(name, zoom) + (2 * _PAD - 1) * zoom, (CAP_HEIGHT - 2) * zoom)


def draw_cap(
    canvas: Canvas, name: str, at: tuple[float, float], zoom: int, colour: Colour = palette.GOLD
) -> None:
    """`at` is its top left."""
    (left, top), width = map(round, at), cap_pixels(name, zoom)
    for inset, down, height, shade in (
        (1, 0, CAP_HEIGHT, palette.MIST),
        (0, 1, CAP_HEIGHT - 2, palette.MIST),
        (1, 1, CAP_HEIGHT - 3, palette.STONE),
    ):
        box = (left + inset * zoom, top + down * zoom, width - 2 * inset * zoom, height * zoom)
        canvas.fill(box, shade)
    canvas.text.write(name, (left + (width + zoom) / 2, top), zoom, colour)


@lru_cache(maxsize=64)
def _caption(text: tuple[Piece, ...], zoom: int, room_pixels: int) -> Caption:
    lines: list[tuple[Piece, ...]] = [()]
    for piece in text:
        for number, part in enumerate(piece.text.split("\n")):
            lines += [()] * bool(number)
            _add(lines, Piece(legible(part), piece.is_key), zoom, room_pixels)
    width = max(_line_pixels(line, zoom) for line in lines)
    return Caption(tuple(lines), zoom, width, ((len(lines) - 1) * _LINE + CAP_HEIGHT) * zoom)


def _add(lines: list[tuple[Piece, ...]], piece: Piece, zoom: int, room_pixels: int) -> None:
    """Lines break at spaces or, in a script that has none, anywhere."""
    while piece.text:
        room = room_pixels - _line_pixels(lines[-1], zoom)
        if _line_pixels((piece,), zoom) <= room or (piece.is_key and not lines[-1]):
            lines[-1] += (piece,)
            return
        end = 0 if piece.is_key else _break_in(piece.text, zoom, room, not lines[-1])
        if kept := piece.text[:end].rstrip():
            lines[-1] += (Piece(kept, False),)
        piece = piece._replace(text=piece.text[end:].lstrip())
        lines += [()] * bool(piece.text)


def _break_in(text: str, zoom: int, room_pixels: int, line_is_empty: bool) -> int:
    ends = range(1, len(text))
    fitting = bisect_right(ends, room_pixels, key=lambda end: _text_pixels(text[:end], zoom))
    space = text.rfind(" ", 0, fitting + 1)
    return space + 1 if space >= 0 or not line_is_empty else max(fitting, 1)


@lru_cache(maxsize=256)
def _line_pixels(line: tuple[Piece, ...], zoom: int) -> int:
    return sum((cap_pixels if is_key else _text_pixels)(text, zoom) for text, is_key in line)


def _text_pixels(text: str, zoom: int) -> int:
    if pixel_font.covers(text):
        return sum(map(pixel_font.advance, text)) * zoom
    return sum(plain_font.advance_pixels(letter, zoom) for letter in text)

"""The interface's own pictures. Layouts depend on their sizes, so no pack replaces them."""

from functools import cache
from itertools import product

from arcade import Texture

from rhythm_dungeon.content.images import read_image
from rhythm_dungeon.content.packs import BUILT_IN
from rhythm_dungeon.ui.drawing.art import texture_of
from rhythm_dungeon.ui.drawing.canvas import Box, Canvas
from rhythm_dungeon.ui.drawing.palette import WHITE, Colour

_FOLDER = BUILT_IN / "data" / "sprites" / "interface"


@cache
def ornament(name: str) -> Texture:
    return texture_of(read_image(_FOLDER / f"{name}.png"))


def draw_stretched(canvas: Canvas, name: str, box: Box, zoom: int, colour: Colour = WHITE) -> None:
    """Its corners keep their size, and its middle two rows and columns fill the rest."""
    (left, top, width, height), size = map(round, box), ornament(name).size
    columns = _spans(left, width, (size[0] // 2 - 1) * zoom)
    rows = _spans(top, height, (size[1] // 2 - 1) * zoom)
    for column, row, texture in _pieces(name):
        (x, wide), (y, high) = columns[column], rows[row]
        canvas.put(texture, (x, y, wide, high), colour)


def _spans(start: int, length: int, end_length: int) -> tuple[tuple[int, int], ...]:
    """Where each of three parts begins, and how long it is."""
    end_length = min(end_length, length // 2)
    middle = (start + end_length, length - 2 * end_length)
    return (start, end_length), middle, (start + length - end_length, end_length)


@cache
def _pieces(name: str) -> list[tuple[int, int, Texture]]:
    """Those of the nine that are not empty."""
    image, pieces = ornament(name).image, []
    columns, rows = (enumerate(_spans(0, side, side // 2 - 1)) for side in image.size)
    for (column, (x, wide)), (row, (y, high)) in product(columns, rows):
        if (piece := image.crop((x, y, x + wide, y + high))).getbbox():
            pieces.append((column, row, texture_of(piece)))
    return pieces

"""These functions draw the interface's own borders, recesses and ornaments.

Layouts depend on the sizes of these pictures, so no pack can replace them.
"""

from functools import cache, lru_cache
from itertools import product

from arcade import Texture

from rhythm_dungeon.content.images import read_image
from rhythm_dungeon.content.packs import BUILT_IN
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.canvas import Box, Canvas
from rhythm_dungeon.ui.drawing.palette import WHITE, Colour
from rhythm_dungeon.ui.drawing.sprites import texture_of

_FOLDER = BUILT_IN / "data" / "sprites" / "interface"

_OPACITY = 0.94
_LINE_GREY = 0.65
"""The line in the frame's picture is this bright. Its studs are brighter."""


@cache
def ornament(name: str) -> Texture:
    """Returns one of the interface's own pictures by name."""
    return texture_of(read_image(_FOLDER / f"{name}.png"))


def draw_nine_slice(canvas: Canvas, name: str, box: Box, zoom: int, colour: Colour = WHITE) -> None:
    """Draws a nine-slice picture, whose middle two rows and columns stretch to fill `box`."""
    (left, top, width, height), size = map(round, box), ornament(name).size
    columns = _spans(left, width, (size[0] // 2 - 1) * zoom)
    rows = _spans(top, height, (size[1] // 2 - 1) * zoom)
    for column, row, texture in _slices(name):
        (x, wide), (y, high) = columns[column], rows[row]
        canvas.put(texture, (x, y, wide, high), colour)


def _spans(start: int, length: int, end_length: int) -> tuple[tuple[int, int], ...]:
    """Splits a length into two ends and a middle, and returns the start and length of each."""
    end_length = min(end_length, length // 2)
    middle = (start + end_length, length - 2 * end_length)
    return (start, end_length), middle, (start + length - end_length, end_length)


@cache
def _slices(name: str) -> list[tuple[int, int, Texture]]:
    """Returns the column, row and texture of each of a picture's nine slices that is not empty."""
    image, pieces = ornament(name).image, []
    columns, rows = (enumerate(_spans(0, side, side // 2 - 1)) for side in image.size)
    for (column, (x, wide)), (row, (y, high)) in product(columns, rows):
        if (piece := image.crop((x, y, x + wide, y + high))).getbbox():
            pieces.append((column, row, texture_of(piece)))
    return pieces


def draw_frame(canvas: Canvas, box: Box, zoom: int, trim: Colour = palette.STONE) -> None:
    """Draws the frame of a card or a note, which fades with `trim`.

    Its border lies within `box`, and is 3 of the art's pixels wide.
    """
    left, top, width, height = box
    canvas.frames.append(box)
    ground = palette.faded(palette.NIGHT, _OPACITY * trim[3] / 255)
    canvas.fill((left + zoom, top + zoom, width - 2 * zoom, height - 2 * zoom), ground)
    draw_nine_slice(canvas, "frame", box, zoom, _tint_for(trim))


@lru_cache(maxsize=64)
def _tint_for(trim: Colour) -> Colour:
    gain = min(1 / _LINE_GREY, 255 / max(*trim[:3], 1))
    red, green, blue = (round(part * gain) for part in trim[:3])
    return red, green, blue, trim[3]

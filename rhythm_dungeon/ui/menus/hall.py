"""The picture behind the menus: a torch-lit hall in the crypt, where all dance to the music."""

from functools import partial
from itertools import product
from typing import NamedTuple

import arcade

from rhythm_dungeon.engine.basics.tiles import Direction
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.art import ART_PIXELS, Art, Pose
from rhythm_dungeon.ui.drawing.canvas import Box, Canvas
from rhythm_dungeon.ui.drawing.lettering import text_zoom
from rhythm_dungeon.ui.drawing.palette import faded
from rhythm_dungeon.ui.drawing.quads import LightMap
from rhythm_dungeon.ui.menus.hall_masonry import COLUMNS, ROWS, flames, masonry, tiles, torchlight
from rhythm_dungeon.ui.menus.motion import Motion


class Dancer(NamedTuple):
    sprite: str
    feet: tuple[float, float]


_DANCE_FLOOR = tuple(product((*range(-12, -5), *range(5, 12)), range(-1, 5)))
_DANCERS = (
    *(Dancer("mage", (-11.5, -0.1)), Dancer("skeleton", (-6.5, -0.1)), Dancer("boss", (8.5, 1.4))),
    *(Dancer("imp", (11.5, -0.1)), Dancer("hero", (-8.5, 1.9)), Dancer("soldier", (-11.5, 2.9))),
    *(Dancer("cultist", (5.8, 2.9)), Dancer("hound", (11.3, 3.4)), Dancer("slime", (-6.5, 3.9))),
    *(Dancer("sporecap", (-9.7, 4.9)), Dancer("toad", (8.5, 4.9))),
)
"""From the back to the front."""
_GLOWS = (palette.PURPLE, palette.CYAN, palette.PINK, palette.BLUE)
_FLAME_FRAMES = ("", ".1", ".2")


def draw_hall(
    canvas: Canvas, window_size: tuple[int, int], motion: Motion, art: Art | None = None
) -> None:
    """It comes first on its canvas. With `art` it has its dancers."""
    box = partial(_box, window_size)
    whole = box(COLUMNS[0], ROWS[0], len(COLUMNS), len(ROWS))
    flicker = int(motion.beat * 4) % len(_FLAME_FRAMES)
    canvas.put(masonry(), whole)
    for tile, name in flames():
        canvas.put(tiles()[name + _FLAME_FRAMES[flicker]], box(*tile))
    light = torchlight(arcade.get_window(), flicker == 1 and motion.flashing)
    canvas.draw_pictures(LightMap(light, whole))
    turn, age = divmod(motion.beat, 1) if motion.flashing else (0, 0.5)
    for x, y in _DANCE_FLOOR:
        if (x + y + turn) % 2:
            glow = _GLOWS[int(y + x // 2 + turn) % len(_GLOWS)]
            canvas.fill(box(x, y), faded(glow, 0.5 - 0.3 * age))
    if art:
        _draw_dancers(canvas, window_size, motion, art)


def _draw_dancers(canvas: Canvas, window_size: tuple[int, int], motion: Motion, art: Art) -> None:
    """They take turns to hop, and face one another at the end of every second bar."""
    beat, share = divmod(motion.beat, 1)
    for place, (sprite, (x, y)) in enumerate(_DANCERS):
        inwards = Direction.RIGHT if x < 0 else Direction.LEFT
        facing = Direction.DOWN if beat % 8 < 6 else inwards
        picture = art.character(sprite, Pose.IDLE, facing, motion.step)
        side, hop = picture.width / ART_PIXELS, share * (1 - share) * ((beat + place) % 2)
        canvas.put(art.picture("signals/shadow"), _box(window_size, x - 0.5, y - 1))
        canvas.put(picture, _box(window_size, x - side / 2, y - side - hop, side, side))


def _box(window_size: tuple[int, int], x: float, y: float, wide: float = 1, high: float = 1) -> Box:
    """From tiles to window pixels, on the grid of the art's own."""
    zoom = text_zoom(window_size)
    left, top, width, height = (round(each * ART_PIXELS) * zoom for each in (x, y, wide, high))
    return window_size[0] // 2 + left, window_size[1] // 2 + top, width, height

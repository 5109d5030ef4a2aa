"""The picture behind the menus: a torch-lit hall in the crypt, where all dance to the music."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple
from xml.etree import ElementTree

import arcade
import numpy as np
from arcade import Texture
from arcade.gl import Texture2D
from PIL import Image

from rhythm_dungeon.content.images import read_image
from rhythm_dungeon.content.packs import BUILT_IN
from rhythm_dungeon.engine.basics.tiles import Direction, Tile
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.art import ART_PIXELS, Art, Pose, texture_of
from rhythm_dungeon.ui.drawing.canvas import Box, Canvas
from rhythm_dungeon.ui.drawing.lettering import text_zoom
from rhythm_dungeon.ui.drawing.palette import faded
from rhythm_dungeon.ui.drawing.quads import LightMap
from rhythm_dungeon.ui.menus.motion import Motion


class Dancer(NamedTuple):
    sprite: str
    feet: tuple[float, float]


_TILESET = BUILT_IN / "maps" / "tiles" / "crypt.tsx"
_COLUMNS, _ROWS = range(-21, 21), range(-9, 13)
"""They count from the middle of the window. The hall is dark before it ends."""
_WALL_ROW = -3
_FACES = ("0", "0", "0", "0", "0", "pillar", "torch", "0", "banner", "2", "banner", "0", "torch")
"""Outwards from the middle, and then again from the pillar."""
_LITTER = {(-13, -2): "cobweb", (-12, 6): "bones", (11, 6): "rubble", (12, -1): "weeds"}
_CANDLES = ((-6, 5), (5, 5), (-14, 2), (13, 2))
_DANCE_FLOOR = tuple(product((*range(-12, -5), *range(5, 12)), range(-1, 5)))
_DANCERS = (
    *(Dancer("mage", (-11.5, -0.1)), Dancer("skeleton", (-6.5, -0.1)), Dancer("boss", (8.5, 1.4))),
    *(Dancer("imp", (11.5, -0.1)), Dancer("hero", (-8.5, 1.9)), Dancer("soldier", (-11.5, 2.9))),
    *(Dancer("cultist", (5.8, 2.9)), Dancer("hound", (11.3, 3.4)), Dancer("slime", (-6.5, 3.9))),
    *(Dancer("sporecap", (-9.7, 4.9)), Dancer("toad", (8.5, 4.9))),
)
"""From the back to the front."""
_GLOWS = (palette.PINK, palette.CYAN, palette.GOLD, palette.GREEN)
_FLAME_FRAMES = ("", ".1", ".2")
_TEXELS_A_TILE = 8
_LIGHT_BANDS = 14


def draw_hall(
    canvas: Canvas, window_size: tuple[int, int], motion: Motion, art: Art | None = None
) -> None:
    """It is drawn at once, under all else. With `art` it has its dancers."""
    zoom = text_zoom(window_size)
    side, (x0, y0) = ART_PIXELS * zoom, (each // 2 for each in window_size)

    def box(x: float, y: float, wide: float = 1, high: float = 1) -> Box:
        return x0 + round(x * ART_PIXELS) * zoom, y0 + y * side, wide * side, high * side

    whole, beat = box(_COLUMNS[0], _ROWS[0], len(_COLUMNS), len(_ROWS)), int(motion.beat)
    flicker = int(motion.beat * 4) % len(_FLAME_FRAMES)
    canvas.put(_masonry(), whole)
    for tile, name in _flames():
        canvas.put(_tiles()[name + _FLAME_FRAMES[flicker]], box(*tile))
    turn, strength = (beat, 0.34 - 0.24 * (motion.beat % 1)) if motion.flashing else (0, 0.16)
    for x, y in _DANCE_FLOOR:
        if (x + y + turn) % 2:
            canvas.fill(box(x, y), faded(_GLOWS[(y + x // 2 + turn) % len(_GLOWS)], strength))
    for place, (sprite, (x, y)) in enumerate(_DANCERS) if art else ():
        assert art
        inwards = Direction.RIGHT if x < 0 else Direction.LEFT
        facing = Direction.DOWN if beat % 8 < 6 else inwards
        picture = art.character(sprite, Pose.IDLE, facing, motion.step)
        tiles, share = picture.width / ART_PIXELS, motion.beat % 1
        hop = round(14 * share * (1 - share)) / ART_PIXELS if (beat + place) % 2 else 0
        canvas.put(art.picture("signals/shadow"), box(x - 0.5, y - 1))
        canvas.put(picture, box(x - tiles / 2, y - tiles - hop, tiles, tiles))
    light = _light(arcade.get_window(), flicker == 1 and motion.flashing)
    canvas.draw_pictures(LightMap(light, whole))


def _face(x: int) -> str:
    outwards, pillar = max(x, -1 - x), _FACES.index("pillar")
    if outwards >= len(_FACES):
        outwards = pillar + (outwards - pillar) % (len(_FACES) - pillar)
    return f"face_{_FACES[outwards]}"


@cache
def _flames() -> list[tuple[Tile, str]]:
    torches = [((x, _WALL_ROW), name) for x in _COLUMNS if (name := _face(x)) == "face_torch"]
    return torches + [(tile, "candles") for tile in _CANDLES]


def _layers(x: int, y: int) -> Iterator[str]:
    if y <= _WALL_ROW:
        yield _face(x) if y == _WALL_ROW else "top_4" if y == _WALL_ROW - 1 else "top_0"
        return
    worn = (x * 7 + y * 13) % 23
    yield f"floor_{worn if 2 <= worn <= 5 else (x + y) % 2}"
    if -3 <= x <= 2:
        yield {-3: "carpet_w", 2: "carpet_e"}.get(x, "carpet_c")
    if y == _WALL_ROW + 1:
        yield "shadow"
    if (x, y) in _LITTER:
        yield _LITTER[x, y]


@cache
def _masonry() -> Texture:
    image = Image.new("RGBA", (len(_COLUMNS) * ART_PIXELS, len(_ROWS) * ART_PIXELS))
    for (column, x), (row, y) in product(enumerate(_COLUMNS), enumerate(_ROWS)):
        for name in _layers(x, y):
            tile = _tiles()[name].image
            image.paste(tile, (column * ART_PIXELS, row * ART_PIXELS), tile)
    image.putalpha(255)
    return texture_of(image)


@lru_cache(maxsize=2)
def _light(window: arcade.Window, flaring: bool) -> Texture2D:
    """As a light map has it: half of the light, and in alpha how much the dark lets through."""
    step = 1 / _TEXELS_A_TILE
    y, x = np.ogrid[_ROWS.start : _ROWS.stop : step, _COLUMNS.start : _COLUMNS.stop : step]

    def pool(middle_x: float, middle_y: float, wide: float, high: float) -> np.ndarray:
        return np.clip(1 - np.hypot((x - middle_x) / wide, (y - middle_y) / high), 0, 1)

    reach = 4.7 if flaring else 4.5
    fire = sum(pool(fx + 0.5, fy + 0.7, reach, reach) ** 1.5 for (fx, fy), _ in _flames())
    fire = fire + 0.9 * sum(pool(side * 8.5, 1.5, 7, 6) for side in (-1, 1))
    fire = np.round(np.minimum(fire, 1.1) * _LIGHT_BANDS) / _LIGHT_BANDS
    colour = np.array((0.46, 0.44, 0.62)) + fire[..., None] * np.array((0.8, 0.62, 0.3))
    seen = np.minimum(3 * pool(0, 2, -_COLUMNS.start, _ROWS.stop - 2), 1)
    seen = np.round(seen * _LIGHT_BANDS) / _LIGHT_BANDS
    texels = (np.dstack([colour / 2, seen]) * 255).astype(np.uint8)
    context, size = window.ctx, (texels.shape[1], texels.shape[0])
    return context.texture(size, data=texels.tobytes(), filter=(context.NEAREST, context.NEAREST))


@cache
def _tiles() -> dict[str, Texture]:
    tileset, image = ElementTree.parse(_TILESET).getroot(), read_image(_TILESET.with_suffix(".png"))
    tiles = {}
    for tile in tileset.iterfind("tile"):
        row, column = divmod(int(tile.attrib["id"]), int(tileset.attrib["columns"]))
        left, top = column * ART_PIXELS, row * ART_PIXELS
        picture = image.crop((left, top, left + ART_PIXELS, top + ART_PIXELS))
        for name in tile.iterfind("properties/property[@name='name']"):
            tiles[name.attrib["value"]] = texture_of(picture)
    return tiles

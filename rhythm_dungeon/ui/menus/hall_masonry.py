"""All that stands still in the hall behind the menus: its stones, and the light on them."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product
from xml.etree import ElementTree

import arcade
import numpy as np
from arcade import Texture
from arcade.gl import Texture2D
from PIL import Image

from rhythm_dungeon.content.images import read_image
from rhythm_dungeon.content.packs import BUILT_IN
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.ui.drawing.art import ART_PIXELS, texture_of

_TILESET = BUILT_IN / "maps" / "tiles" / "crypt.tsx"
COLUMNS, ROWS = range(-21, 21), range(-9, 13)
"""They count from the middle of the window. The hall is dark before it ends."""
_WALL_ROW = -3
_FACES = ("0", "0", "0", "0", "0", "pillar", "torch", "0", "banner", "2", "banner", "0", "torch")
"""Outwards from the middle, and then again from the pillar."""
_LITTER = {(-12, 6): "bones", (11, 6): "rubble", (12, -1): "weeds"}
_CANDLES = ((-6, 5), (5, 5), (-15, 3), (14, 3))
_TEXELS_A_TILE = 8
_LIGHT_BANDS = 14


def _face(x: int) -> str:
    outwards, pillar = max(x, -1 - x), _FACES.index("pillar")
    if outwards >= len(_FACES):
        outwards = pillar + (outwards - pillar) % (len(_FACES) - pillar)
    return f"face_{_FACES[outwards]}"


@cache
def flames() -> list[tuple[Tile, str]]:
    torches = [((x, _WALL_ROW), name) for x in COLUMNS if (name := _face(x)) == "face_torch"]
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
def masonry() -> Texture:
    image = Image.new("RGBA", (len(COLUMNS) * ART_PIXELS, len(ROWS) * ART_PIXELS))
    for (column, x), (row, y) in product(enumerate(COLUMNS), enumerate(ROWS)):
        for layer, name in enumerate(_layers(x, y)):
            tile = tiles()[name].image
            image.paste(tile, (column * ART_PIXELS, row * ART_PIXELS), tile if layer else None)
    image.putalpha(255)
    return texture_of(image)


@lru_cache(maxsize=2)
def torchlight(window: arcade.Window, flaring: bool) -> Texture2D:
    """As a light map has it: half of the light, and in alpha how much the dark lets through."""
    step = 1 / _TEXELS_A_TILE
    y, x = np.ogrid[ROWS.start : ROWS.stop : step, COLUMNS.start : COLUMNS.stop : step]

    def pool(middle_x: float, middle_y: float, wide: float, high: float) -> np.ndarray:
        distance = np.hypot((x - middle_x) / wide, (y - middle_y) / high)
        return np.asarray(np.clip(1 - distance, 0, 1))

    reach = 4.7 if flaring else 4.5
    fire = sum(pool(fx + 0.5, fy + 0.7, reach, reach) ** 1.5 for (fx, fy), _ in flames())
    fire = fire + 0.75 * sum(pool(side * 8.5, 1.5, 7, 6) for side in (-1, 1))
    fire = np.round(np.minimum(fire, 1.1) * _LIGHT_BANDS) / _LIGHT_BANDS
    colour = np.array((0.36, 0.33, 0.56)) + fire[..., None] * np.array((1.0, 0.68, 0.2))
    seen = np.minimum(3 * pool(0, 2, -COLUMNS.start, ROWS.stop - 2), 1)
    seen = np.round(seen * _LIGHT_BANDS) / _LIGHT_BANDS
    texels = (np.dstack([colour / 2, seen]) * 255).astype(np.uint8)
    context, size = window.ctx, (texels.shape[1], texels.shape[0])
    return context.texture(size, data=texels.tobytes(), filter=(context.NEAREST, context.NEAREST))


@cache
def tiles() -> dict[str, Texture]:
    tileset, image = ElementTree.parse(_TILESET).getroot(), read_image(_TILESET.with_suffix(".png"))
    by_name = {}
    for tile in tileset.iterfind("tile"):
        row, column = divmod(int(tile.attrib["id"]), int(tileset.attrib["columns"]))
        left, top = column * ART_PIXELS, row * ART_PIXELS
        picture = image.crop((left, top, left + ART_PIXELS, top + ART_PIXELS))
        for name in tile.iterfind("properties/property[@name='name']"):
            by_name[name.attrib["value"]] = texture_of(picture)
    return by_name

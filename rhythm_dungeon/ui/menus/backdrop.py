"""The picture behind the menus is a torch-lit hall in which characters dance to the music."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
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
from rhythm_dungeon.ui.context import AppContext
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.canvas import Box, Canvas
from rhythm_dungeon.ui.drawing.palette import faded
from rhythm_dungeon.ui.drawing.quads import LightMap
from rhythm_dungeon.ui.drawing.sprites import ART_PIXELS, Art, Pose, texture_of
from rhythm_dungeon.ui.drawing.text import text_zoom
from rhythm_dungeon.ui.menus.menu import Menu
from rhythm_dungeon.ui.menus.panel import PageAnimation, Panel, still_animation
from rhythm_dungeon.ui.screen import SideScreen

_TILESET = BUILT_IN / "maps" / "tiles" / "crypt.tsx"
_COLUMNS, _ROWS = range(-21, 21), range(-9, 13)
"""The hall's tiles count from the middle of the window. It fades to dark before it ends."""
_WALL_ROW = -3
_WALL_TILES = (
    "0",
    "0",
    "0",
    "0",
    "0",
    "pillar",
    "torch",
    "0",
    "banner",
    "2",
    "banner",
    "0",
    "torch",
)
"""The wall's tiles run outwards from the middle, and then repeat from the pillar."""
_LITTER = {(-12, 6): "bones", (11, 6): "rubble", (12, -1): "weeds"}
_CANDLES = ((-6, 5), (5, 5), (-15, 3), (14, 3))
_TEXELS_PER_TILE = 8
_LIGHT_BANDS = 14

_DANCE_FLOOR = tuple(product((*range(-12, -5), *range(5, 12)), range(-1, 5)))

_GLOWS = (palette.PURPLE, palette.CYAN, palette.PINK, palette.BLUE)
_FLAME_FRAMES = ("", ".1", ".2")


def _wall_tile(x: int) -> str:
    outwards, pillar = max(x, -1 - x), _WALL_TILES.index("pillar")
    if outwards >= len(_WALL_TILES):
        outwards = pillar + (outwards - pillar) % (len(_WALL_TILES) - pillar)
    return f"face_{_WALL_TILES[outwards]}"


@cache
def _flames() -> list[tuple[Tile, str]]:
    """Returns the position and the tile's name of every torch and candle."""
    torches = [((x, _WALL_ROW), name) for x in _COLUMNS if (name := _wall_tile(x)) == "face_torch"]
    return torches + [(tile, "candles") for tile in _CANDLES]


def _layers(x: int, y: int) -> Iterator[str]:
    if y <= _WALL_ROW:
        yield _wall_tile(x) if y == _WALL_ROW else "top_4" if y == _WALL_ROW - 1 else "top_0"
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
def _hall_texture() -> Texture:
    """Returns one picture of the hall's walls and floor."""
    image = Image.new("RGBA", (len(_COLUMNS) * ART_PIXELS, len(_ROWS) * ART_PIXELS))
    for (column, x), (row, y) in product(enumerate(_COLUMNS), enumerate(_ROWS)):
        for layer, name in enumerate(_layers(x, y)):
            tile = _tile_textures()[name].image
            image.paste(tile, (column * ART_PIXELS, row * ART_PIXELS), tile if layer else None)
    image.putalpha(255)
    return texture_of(image)


@lru_cache(maxsize=2)
def _light_map(window: arcade.Window, flaring: bool) -> Texture2D:
    """Returns the hall's light map. Its colour is half the light, and its alpha is visibility."""
    step = 1 / _TEXELS_PER_TILE
    y, x = np.ogrid[_ROWS.start : _ROWS.stop : step, _COLUMNS.start : _COLUMNS.stop : step]

    def pool(middle_x: float, middle_y: float, wide: float, high: float) -> np.ndarray:
        distance = np.hypot((x - middle_x) / wide, (y - middle_y) / high)
        return np.asarray(np.clip(1 - distance, 0, 1))

    reach = 4.7 if flaring else 4.5
    fire = sum(pool(fx + 0.5, fy + 0.7, reach, reach) ** 1.5 for (fx, fy), _ in _flames())
    fire = fire + 0.75 * sum(pool(side * 8.5, 1.5, 7, 6) for side in (-1, 1))
    fire = np.round(np.minimum(fire, 1.1) * _LIGHT_BANDS) / _LIGHT_BANDS
    colour = np.array((0.36, 0.33, 0.56)) + fire[..., None] * np.array((1.0, 0.68, 0.2))
    seen = np.minimum(3 * pool(0, 2, -_COLUMNS.start, _ROWS.stop - 2), 1)
    seen = np.round(seen * _LIGHT_BANDS) / _LIGHT_BANDS
    texels = (np.dstack([colour / 2, seen]) * 255).astype(np.uint8)
    context, size = window.ctx, (texels.shape[1], texels.shape[0])
    return context.texture(size, data=texels.tobytes(), filter=(context.NEAREST, context.NEAREST))


@cache
def _tile_textures() -> dict[str, Texture]:
    """Returns the textures of the crypt's tileset by name."""
    tileset, image = ElementTree.parse(_TILESET).getroot(), read_image(_TILESET.with_suffix(".png"))
    by_name = {}
    for tile in tileset.iterfind("tile"):
        row, column = divmod(int(tile.attrib["id"]), int(tileset.attrib["columns"]))
        left, top = column * ART_PIXELS, row * ART_PIXELS
        picture = image.crop((left, top, left + ART_PIXELS, top + ART_PIXELS))
        for name in tile.iterfind("properties/property[@name='name']"):
            by_name[name.attrib["value"]] = texture_of(picture)
    return by_name


class _Dancer(NamedTuple):
    """A dancer is a character's sprite, and the position of its feet in tiles."""

    sprite: str
    feet: tuple[float, float]


_DANCERS = (
    *(
        _Dancer("mage", (-11.5, -0.1)),
        _Dancer("skeleton", (-6.5, -0.1)),
        _Dancer("boss", (8.5, 1.4)),
    ),
    *(
        _Dancer("imp", (11.5, -0.1)),
        _Dancer("hero+sword", (-8.5, 1.9)),
        _Dancer("soldier", (-11.5, 2.9)),
    ),
    *(_Dancer("cultist", (5.8, 2.9)), _Dancer("hound", (11.3, 3.4)), _Dancer("slime", (-6.5, 3.9))),
    *(_Dancer("sporecap", (-9.7, 4.9)), _Dancer("toad", (8.5, 4.9))),
)
"""The dancers are listed from the back to the front."""


def draw_hall(
    canvas: Canvas, window_size: tuple[int, int], motion: PageAnimation, art: Art | None = None
) -> None:
    """Draws the hall, with dancers if `art` is given. It must come first on its canvas."""
    box = partial(_box, window_size)
    whole = box(_COLUMNS[0], _ROWS[0], len(_COLUMNS), len(_ROWS))
    flicker = int(motion.beat * 4) % len(_FLAME_FRAMES)
    canvas.put(_hall_texture(), whole)
    for tile, name in _flames():
        canvas.put(_tile_textures()[name + _FLAME_FRAMES[flicker]], box(*tile))
    light = _light_map(arcade.get_window(), flicker == 1 and motion.flashing)
    canvas.draw_pictures(LightMap(light, whole))
    turn, age = divmod(motion.beat, 1) if motion.flashing else (0, 0.5)
    for x, y in _DANCE_FLOOR:
        if (x + y + turn) % 2:
            glow = _GLOWS[int(y + x // 2 + turn) % len(_GLOWS)]
            canvas.fill(box(x, y), faded(glow, 0.5 - 0.3 * age))
    if art:
        _draw_dancers(canvas, window_size, motion, art)


def _draw_dancers(
    canvas: Canvas, window_size: tuple[int, int], motion: PageAnimation, art: Art
) -> None:
    """Draws the dancers, who hop in turn and face inwards at the end of every second bar."""
    beat, share = divmod(motion.beat, 1)
    for place, (sprite, (x, y)) in enumerate(_DANCERS):
        inwards = Direction.RIGHT if x < 0 else Direction.LEFT
        facing = Direction.DOWN if beat % 8 < 6 else inwards
        picture = art.character(sprite, Pose.IDLE, facing, motion.step)
        side, hop = picture.width / ART_PIXELS, share * (1 - share) * ((beat + place) % 2)
        canvas.put(art.picture("signals/shadow"), _box(window_size, x - 0.5, y - 1))
        canvas.put(picture, _box(window_size, x - side / 2, y - side - hop, side, side))


def _box(window_size: tuple[int, int], x: float, y: float, wide: float = 1, high: float = 1) -> Box:
    """Converts a box from tiles to window pixels, snapped to the art's pixels."""
    zoom = text_zoom(window_size)
    left, top, width, height = (round(each * ART_PIXELS) * zoom for each in (x, y, wide, high))
    return window_size[0] // 2 + left, window_size[1] // 2 + top, width, height


class HallScreen(SideScreen):
    """This kind of screen shows one panel in front of the empty hall."""

    def __init__(self, context: AppContext, back: Callable[[], None]) -> None:
        super().__init__(context, back)
        self.background_color = palette.INK
        self.menu, self.motion = Menu(list), PageAnimation()

    def menu_in_view(self) -> Menu:
        return self.menu

    def panel(self, size: tuple[int, int], now: float) -> Panel:
        """Draws the hall and returns a panel over it.

        The hall keeps still, as the beat that matters on this screen may not be the music's.
        """
        self.motion.follow(self.context, now)
        draw_hall(self.canvas, self.window.get_size(), still_animation())
        self.menu.panel = Panel(
            self.canvas, self.bindings, self.window.get_size(), size, self.motion
        )
        return self.menu.panel

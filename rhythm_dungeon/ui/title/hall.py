"""The picture behind the title: a hall in the crypt, where all dance to the music."""

from functools import cache
from xml.etree import ElementTree

from arcade import Texture

from rhythm_dungeon.content.images import read_image
from rhythm_dungeon.content.packs import BUILT_IN
from rhythm_dungeon.engine.basics.tiles import Direction
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.art import ART_PIXELS, Art, texture_of
from rhythm_dungeon.ui.drawing.canvas import Canvas
from rhythm_dungeon.ui.drawing.lettering import text_zoom
from rhythm_dungeon.ui.drawing.palette import faded
from rhythm_dungeon.ui.play.figures import Pose

_TILESET = BUILT_IN / "maps" / "tiles" / "crypt.tsx"
_WALL_ROW = -5
"""Rows and columns count from the middle of the window."""
_FACES = ("face_torch", "face_0", "face_1", "face_banner", "face_0", "face_2")
_LITTER = {(-12, 5): "bones", (-7, -3): "candles", (6, -3): "candles", (11, 5): "rubble"}
_DANCERS = (
    *(("mage", -11.5, -2.5, 1), ("skeleton", -8.5, -1.5, 1), ("hero", -10, 2, 2)),
    *(("slime", -7.5, 4.5, 1), ("boss", 9.5, 0, 2), ("cultist", 7.5, 2.5, 1)),
    *(("hound", 11.5, 2.5, 1), ("toad", 9, 4.5, 1)),
)
"""A sprite, where its feet are, and its size in tiles."""


def draw_hall(canvas: Canvas, art: Art, window_size: tuple[int, int], beat: float) -> None:
    (width, height), tiles = window_size, _tiles()
    side = ART_PIXELS * text_zoom(window_size)
    columns, rows = width // side // 2 + 1, height // side // 2 + 1
    glow = faded(palette.PINK if int(beat) % 2 else palette.CYAN, 0.14 * (1 - beat % 1))
    for y in range(-rows, rows):
        for x in range(-columns, columns):
            box = (width // 2 + x * side, height // 2 + y * side, side, side)
            for name in _names(x, y):
                canvas.put(tiles[name], box)
            if y > _WALL_ROW and (x + y + int(beat)) % 2:
                canvas.fill(box, glow)
    _draw_dancers(canvas, art, window_size, beat)


def _draw_dancers(canvas: Canvas, art: Art, window_size: tuple[int, int], beat: float) -> None:
    (width, height), side = window_size, ART_PIXELS * text_zoom(window_size)
    for sprite, x, y, size in sorted(_DANCERS, key=lambda dancer: dancer[2]):
        facing = (
            Direction.DOWN if int(beat) % 4 < 2 else Direction.RIGHT if x < 0 else Direction.LEFT
        )
        middle, feet, cell = width // 2 + x * side, height // 2 + y * side, side * size * 1.5
        shadow = (middle - side * size / 2, feet - side * size, side * size, side * size)
        canvas.put(art.picture("signals/shadow"), shadow)
        texture = art.character(sprite, Pose.IDLE, facing, int(beat % 1 >= 0.5))
        canvas.put(texture, (middle - cell / 2, feet - cell, cell, cell))


def _names(x: int, y: int) -> list[str]:
    if y < _WALL_ROW:
        return ["top_4" if y == _WALL_ROW - 1 else "top_0"]
    if y == _WALL_ROW:
        return [_FACES[(x if x >= 0 else -1 - x) % len(_FACES) - 2]]
    worn = (x * 7 + y * 13) % 23
    over = "shadow" if y == _WALL_ROW + 1 else _LITTER.get((x, y))
    return [f"floor_{worn if 2 <= worn <= 5 else (x + y) % 2}", *filter(None, [over])]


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

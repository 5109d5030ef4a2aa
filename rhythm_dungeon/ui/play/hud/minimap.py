"""The map of what has been seen: small in a corner, or large over the level."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.shadowcasting import dilate
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.level import Level, Role, Thing
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.picture.level_art import Chooser, thing_sprite
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.camera import TilePoint, TileRect
from rhythm_dungeon.ui.drawing.palette import Colour, faded
from rhythm_dungeon.ui.drawing.sprites import ART_PIXELS, Art, LiveTexture
from rhythm_dungeon.ui.play.hud.layout import GAP, RIGHT_WIDTH, Layout
from rhythm_dungeon.ui.play.hud.status import purse_height

_SMALL_SIZE = (RIGHT_WIDTH - GAP - 6, 44)
"""In the art's pixels."""
_LEAST_LARGE_CELL_PIXELS = 3
_WALL: Colour = (138, 126, 168, 255)
_FLOOR: Colour = (44, 38, 66, 255)
_LIT_FLOOR: Colour = (72, 64, 102, 255)


class Minimap:
    def __init__(self, level: Level) -> None:
        self._level = level
        self._keys = {thing.key for thing in level.things if thing.key}
        self._ground = LiveTexture()
        self._made_for: tuple[Frame | None, TileRect] = (None, TileRect(0, 0, 0, 0))
        self._landmarks: list[tuple[Tile, str]] = []

    def draw_small(self, hud: Layout, frame: Frame, near: Sequence[Thing], dance: float) -> None:
        zoom, cell = hud.zoom, hud.zoom + 1
        wide, high = (side * zoom // cell for side in _SMALL_SIZE)
        self._map_objects(hud.art, frame, near, TileRect.around(frame.player.tile, wide, high))
        corner = (hud.width / zoom - RIGHT_WIDTH, 2 * GAP + purse_height(hud))
        hud.frame((*corner, _SMALL_SIZE[0] + 6, _SMALL_SIZE[1] + 6), palette.STONE)
        left, top = ((at + 3) * zoom for at in corner)
        hud.canvas.put(self._ground.texture, (left, top, wide * cell, high * cell))
        self._draw_pins(hud, frame, (left, top), cell, max(1, zoom // 3), dance)

    def draw_large(self, hud: Layout, frame: Frame, dance: float) -> None:
        zoom, ground = hud.zoom, self._level.terrain.open_tiles
        least = _LEAST_LARGE_CELL_PIXELS  # A tiling window manager ignores the minimum size.
        room = (max(hud.width - 16 * zoom, least), max(hud.height - 48 * zoom, least))
        cell = min(room[0] // ground.width, room[1] // ground.height, 8 * zoom)
        cell = max(cell, least)
        wide, high = min(room[0] // cell, ground.width), min(room[1] // cell, ground.height)
        view = TileRect.around(_middle(frame, ground, wide, high), wide, high)
        self._map_objects(hud.art, frame, frame.things, view)
        left, top = (hud.width - wide * cell) / 2, 18 * zoom + (room[1] - high * cell) / 2
        hud.canvas.fill((0, 0, hud.width, hud.height), faded(palette.INK, 0.88))
        hud.canvas.put(self._ground.texture, (left, top, wide * cell, high * cell))
        self._draw_pins(hud, frame, (left, top), cell, max(1, round(cell / 10)), dance)

    def _draw_pins(
        self, hud: Layout, frame: Frame, corner: TilePoint, cell: int, zoom: int, dance: float
    ) -> None:
        view, side = self._made_for[1], ART_PIXELS * zoom
        pins = [(tile, hud.art.picture(sprite), side) for tile, sprite in self._landmarks]
        hero = (frame.player.tile, hud.art.portrait("hero", int(dance >= 0.5)), side * 3 // 2)
        for (x, y), texture, size in (*pins, hero):
            left = corner[0] + (x - view.left + 0.5) * cell - size / 2
            bottom = corner[1] + (y - view.top + 0.5) * cell + side / 2
            hud.canvas.put(texture, (left, bottom - size, size, size))

    def _map_objects(self, art: Art, frame: Frame, things: Sequence[Thing], view: TileRect) -> None:
        if self._made_for[0] is not frame or self._made_for[1] != view:
            self._made_for = (frame, view)
            self._ground.show(_ground_picture(self._level, frame, view.region()))
            found = [(tile, "things/stairs") for tile in self._level.exits]
            found += [
                (each.tile, mark) for each in things if (mark := self._landmark(each, art.first))
            ]
            seen = frame.sight.seen if frame.sight else None
            self._landmarks = [
                (tile, mark)
                for tile, mark in found
                if view.holds(tile) and (seen is None or tile in seen)
            ]

    def _landmark(self, thing: Thing, first: Chooser) -> str | None:
        """Its sprite, if it is still worth the walk."""
        if thing.role is Role.SHOP and thing.item:
            return "things/coins"
        if thing.shut and (thing.key or thing.role is Role.CHEST):
            return thing_sprite(thing, first)
        is_key = thing.role is Role.ITEM and thing.item in self._keys
        return thing_sprite(thing, first) if is_key else None


def _middle(frame: Frame, ground: Region, wide: int, high: int) -> Tile:
    """Of all that has been seen, if that fits, which gives away nothing of the rest."""
    known = frame.sight.seen if frame.sight else ground
    xs, ys = (np.flatnonzero(known.mask.any(axis=axis)) for axis in (0, 1))
    if not len(xs) or xs[-1] - xs[0] >= wide or ys[-1] - ys[0] >= high:
        return frame.player.tile
    return known.left + int(xs[0] + xs[-1] + 1) // 2, known.top + int(ys[0] + ys[-1] + 1) // 2


def _ground_picture(level: Level, frame: Frame, view: Region) -> Image.Image:
    floor, sight = level.terrain.open_tiles.cut_to(view), frame.sight
    seen = sight.seen.cut_to(view) if sight else dilate(floor)
    pixels = np.zeros((view.height, view.width, 4), dtype=np.uint8)
    pixels[seen] = _WALL
    pixels[seen & floor] = _FLOOR
    if sight:
        pixels[sight.visible.cut_to(view) & floor] = _LIT_FLOOR
    pixels[seen & level.terrain.gaps.cut_to(view)] = palette.INK
    return Image.fromarray(pixels)

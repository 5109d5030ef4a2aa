"""The map of what has been seen: small in a corner, or large over the level."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image

from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.shadows import with_rim
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.level import Level, Role
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.live import LiveTexture
from rhythm_dungeon.ui.drawing.palette import Colour, faded
from rhythm_dungeon.ui.play.hud.layout import GAP, RIGHT_WIDTH, Layout
from rhythm_dungeon.ui.play.hud.status import purse_height

_SMALL_SIZE = (RIGHT_WIDTH - GAP - 6, 44)
"""In the art's pixels."""
_LEAST_LARGE_CELL_PIXELS = 3
_WALL: Colour = (138, 126, 168, 255)
_FLOOR: Colour = (44, 38, 66, 255)
_LIT_FLOOR: Colour = (72, 64, 102, 255)


class Landmark(NamedTuple):
    sprite: str
    colour: Colour


STAIRS = Landmark("things/stairs", palette.GREEN)
SHOP = Landmark("things/coins", palette.PINK)
LOCK = Landmark("things/door_locked", palette.RED)
CHEST = Landmark("things/chest", palette.GOLD)
KEY = Landmark("things/key", palette.CYAN)


def landmarks(level: Level, frame: Frame) -> Iterator[tuple[Tile, Landmark]]:
    """Those that the hero has seen, and that are still worth the walk."""
    keys = {thing.key for thing in frame.things if thing.shut and thing.key}
    found = [(tile, STAIRS) for tile in level.exits]
    for thing in frame.things:
        if thing.role is Role.SHOP and thing.item:
            found.append((thing.tile, SHOP))
        elif thing.shut and (thing.key or thing.role is Role.CHEST):
            found.append((thing.tile, CHEST if thing.role is Role.CHEST else LOCK))
        elif thing.role is Role.ITEM and thing.item in keys:
            found.append((thing.tile, KEY))
    return (each for each in found if frame.sight is None or each[0] in frame.sight.seen)


class Chart:
    def __init__(self, level: Level) -> None:
        self._level = level
        self._ground = LiveTexture()
        self._made_for: tuple[Frame | None, tuple[int, ...]] = (None, ())
        self._landmarks: list[tuple[Tile, Landmark]] = []

    def draw_small(self, hud: Layout, frame: Frame, dance: float) -> None:
        zoom, cell = hud.zoom, hud.zoom + 1
        wide, high = (side * zoom // cell for side in _SMALL_SIZE)
        view = self._view(frame, frame.player.tile, wide, high)
        corner = (hud.width / zoom - RIGHT_WIDTH, 2 * GAP + purse_height(hud))
        hud.frame((*corner, _SMALL_SIZE[0] + 6, _SMALL_SIZE[1] + 6), palette.STONE)
        left, top = ((at + 3) * zoom for at in corner)
        hud.canvas.put(self._ground.texture, (left, top, wide * cell, high * cell))
        hero = (frame.player.tile, palette.WHITE if dance < 0.5 else palette.CREAM)
        for (x, y), colour in (*((tile, mark.colour) for tile, mark in self._landmarks), hero):
            if (x, y) in view:
                at = (left + (x - view.left) * cell - 1, top + (y - view.top) * cell - 1)
                hud.canvas.fill((*at, cell + 2, cell + 2), colour)

    def draw_large(self, hud: Layout, frame: Frame, dance: float) -> None:
        zoom, ground = hud.zoom, self._level.open_tiles
        room = (hud.width - 16 * zoom, hud.height - 48 * zoom)
        cell = min(room[0] // ground.width, room[1] // ground.height, 8 * zoom)
        cell = max(cell, _LEAST_LARGE_CELL_PIXELS)
        wide, high = min(room[0] // cell, ground.width), min(room[1] // cell, ground.height)
        view = self._view(frame, _middle(frame, ground, wide, high), wide, high)
        left, top = (hud.width - wide * cell) / 2, 18 * zoom + (room[1] - high * cell) / 2
        hud.canvas.fill((0, 0, hud.width, hud.height), faded(palette.INK, 0.88))
        hud.canvas.put(self._ground.texture, (left, top, wide * cell, high * cell))
        side = 16 * max(1, round(cell / 10))
        pins = [(tile, hud.art.picture(mark.sprite)) for tile, mark in self._landmarks]
        hero = hud.art.portrait("hero", int(dance >= 0.5))
        for (x, y), texture in (*pins, (frame.player.tile, hero)):
            if (x, y) in view:
                size = side * 1.5 if texture is hero else side
                middle = (left + (x - view.left + 0.5) * cell, top + (y - view.top + 0.5) * cell)
                box = (middle[0] - size / 2, middle[1] + side / 2 - size, size, size)
                hud.canvas.put(texture, box)

    def _view(self, frame: Frame, middle: Tile, wide: int, high: int) -> Region:
        corner = (middle[0] - wide // 2, middle[1] - high // 2)
        view = Region(np.ones((high, wide), dtype=bool), corner)
        if self._made_for[0] is not frame or self._made_for[1] != (wide, high):
            self._made_for = (frame, (wide, high))
            self._ground.show(_ground_picture(self._level, frame, view))
            self._landmarks = list(landmarks(self._level, frame))
        return view


def _middle(frame: Frame, ground: Region, wide: int, high: int) -> Tile:
    """Of all that has been seen, if that fits, which gives away nothing of the rest."""
    known = frame.sight.seen if frame.sight else ground
    xs, ys = (np.flatnonzero(known.mask.any(axis=axis)) for axis in (0, 1))
    if not len(xs) or xs[-1] - xs[0] >= wide or ys[-1] - ys[0] >= high:
        return frame.player.tile
    return known.left + int(xs[0] + xs[-1] + 1) // 2, known.top + int(ys[0] + ys[-1] + 1) // 2


def _ground_picture(level: Level, frame: Frame, view: Region) -> Image.Image:
    floor, sight = level.open_tiles.cut_to(view), frame.sight
    seen = sight.seen.cut_to(view) if sight else with_rim(floor)
    pixels = np.zeros((view.height, view.width, 4), dtype=np.uint8)
    pixels[seen] = _WALL
    pixels[seen & floor] = _FLOOR
    if sight:
        pixels[sight.visible.cut_to(view) & floor] = _LIT_FLOOR
    pixels[seen & level.pits.cut_to(view)] = palette.INK
    return Image.fromarray(pixels)

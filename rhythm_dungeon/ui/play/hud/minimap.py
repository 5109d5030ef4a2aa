"""The minimap shows what the hero has seen, either small in a corner or large over the level."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.shadowcasting import dilate
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.level import Level, Role, Thing
from rhythm_dungeon.engine.shrines import is_on_offer
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.picture.level_art import Chooser, thing_sprite
from rhythm_dungeon.picture.machine_art import machine_sprite
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.camera import TilePoint, TileRect
from rhythm_dungeon.ui.drawing.palette import Colour, faded
from rhythm_dungeon.ui.drawing.sprites import ART_PIXELS, Art, LiveTexture
from rhythm_dungeon.ui.play.hud.layout import GAP, RIGHT_WIDTH, HudLayout
from rhythm_dungeon.ui.play.hud.status import score_box_height

_SMALL_SIZE = (RIGHT_WIDTH - GAP - 6, 44)
"""This is the small map's width and height, in art pixels."""
_MIN_LARGE_CELL_PIXELS = 3
_PINNED_MACHINES = (Role.LEVER, Role.GATE, Role.TELEPORTER)
_WALL: Colour = (138, 126, 168, 255)
_FLOOR: Colour = (44, 38, 66, 255)
_WET: Colour = (40, 69, 158, 255)
_ICY: Colour = (83, 112, 138, 255)
_LIT_FLOOR: Colour = (72, 64, 102, 255)


class Minimap:
    """Draws the explored part of a level, with pins for the hero and the landmarks."""

    def __init__(self, level: Level, hero_sprite: str) -> None:
        self._level, self._hero_sprite = level, hero_sprite
        self._keys = {thing.key for thing in level.things if thing.key}
        self._ground = LiveTexture()
        self._cached_for: tuple[Frame | None, TileRect] = (None, TileRect(0, 0, 0, 0))
        self._landmarks: list[tuple[Tile, str]] = []

    def draw_small(
        self, layout: HudLayout, frame: Frame, near: Sequence[Thing], beat_phase: float
    ) -> None:
        zoom, cell = layout.zoom, layout.zoom + 1
        columns, rows = (side * zoom // cell for side in _SMALL_SIZE)
        self._refresh(layout.art, frame, near, TileRect.around(frame.player.tile, columns, rows))
        corner = (layout.width / zoom - RIGHT_WIDTH, 2 * GAP + score_box_height(layout))
        layout.frame((*corner, _SMALL_SIZE[0] + 6, _SMALL_SIZE[1] + 6), palette.STONE)
        left, top = ((at + 3) * zoom for at in corner)
        layout.canvas.put(self._ground.texture, (left, top, columns * cell, rows * cell))
        self._draw_pins(layout, frame, (left, top), cell, max(1, zoom // 3), beat_phase)

    def draw_large(self, layout: HudLayout, frame: Frame, beat_phase: float) -> None:
        zoom, ground = layout.zoom, self._level.terrain.open_tiles
        # The window may be tiny, as a tiling window manager ignores its minimum size.
        minimum = _MIN_LARGE_CELL_PIXELS
        room = (max(layout.width - 16 * zoom, minimum), max(layout.height - 48 * zoom, minimum))
        cell = min(room[0] // ground.width, room[1] // ground.height, 8 * zoom)
        cell = max(cell, minimum)
        columns, rows = min(room[0] // cell, ground.width), min(room[1] // cell, ground.height)
        view = TileRect.around(_view_centre(frame, ground, columns, rows), columns, rows)
        self._refresh(layout.art, frame, frame.things, view)
        left, top = (layout.width - columns * cell) / 2, 18 * zoom + (room[1] - rows * cell) / 2
        layout.canvas.fill((0, 0, layout.width, layout.height), faded(palette.INK, 0.88))
        layout.canvas.put(self._ground.texture, (left, top, columns * cell, rows * cell))
        self._draw_pins(layout, frame, (left, top), cell, max(1, round(cell / 10)), beat_phase)

    def _draw_pins(
        self,
        layout: HudLayout,
        frame: Frame,
        corner: TilePoint,
        cell: int,
        zoom: int,
        beat_phase: float,
    ) -> None:
        view, side = self._cached_for[1], ART_PIXELS * zoom
        pins = [(tile, layout.art.picture(sprite), side) for tile, sprite in self._landmarks]
        hero = (
            frame.player.tile,
            layout.art.portrait(self._hero_sprite, int(beat_phase >= 0.5)),
            side * 3 // 2,
        )
        for (x, y), texture, size in (*pins, hero):
            left = corner[0] + (x - view.left + 0.5) * cell - size / 2
            bottom = corner[1] + (y - view.top + 0.5) * cell + side / 2
            layout.canvas.put(texture, (left, bottom - size, size, size))

    def _refresh(self, art: Art, frame: Frame, things: Sequence[Thing], view: TileRect) -> None:
        """Rebuilds the ground texture and the landmarks if the frame or the view has changed."""
        if self._cached_for[0] is not frame or self._cached_for[1] != view:
            self._cached_for = (frame, view)
            self._ground.show(_ground_picture(self._level, frame, view.region()))
            hidden = self._level.terrain.after(frame.terrain_changes).hidden
            found = [(tile, "things/stairs") for tile in self._level.exits if tile not in hidden]
            found += [
                (each.tile, sprite)
                for each in things
                if (sprite := self._landmark_sprite(each, art.first))
            ]
            seen = frame.sight.seen if frame.sight else None
            self._landmarks = [
                (tile, sprite)
                for tile, sprite in found
                if view.holds(tile) and (seen is None or tile in seen)
            ]

    def _landmark_sprite(self, thing: Thing, first: Chooser) -> str | None:
        """Returns a thing's sprite if it is still worth walking to, and otherwise None."""
        if thing.role is Role.SHOP and thing.item:
            return "things/coins"
        is_speaker = thing.role is Role.SPEAKER and thing.sprite
        if is_on_offer(thing) or thing.choice is not None or is_speaker:
            return thing_sprite(thing, first)
        if thing.role in _PINNED_MACHINES and not (thing.role is Role.GATE and thing.opened):
            return machine_sprite(thing, self._level)
        if thing.shut and (thing.key or thing.role is Role.CHEST):
            return thing_sprite(thing, first)
        is_key = thing.role is Role.ITEM and thing.item in self._keys
        return thing_sprite(thing, first) if is_key else None


def _view_centre(frame: Frame, ground: Region, columns: int, rows: int) -> Tile:
    """Returns the centre of the explored area if that fits the map, or else the hero's tile.

    Centring on the whole level would give away where the unexplored part lies.
    """
    known = frame.sight.seen if frame.sight else ground
    xs, ys = (np.flatnonzero(known.mask.any(axis=axis)) for axis in (0, 1))
    if not len(xs) or xs[-1] - xs[0] >= columns or ys[-1] - ys[0] >= rows:
        return frame.player.tile
    return known.left + int(xs[0] + xs[-1] + 1) // 2, known.top + int(ys[0] + ys[-1] + 1) // 2


def _ground_picture(level: Level, frame: Frame, view: Region) -> Image.Image:
    terrain = level.terrain.after(frame.terrain_changes)
    floor, sight = terrain.open_tiles.cut_to(view), frame.sight
    seen = sight.seen.cut_to(view) if sight else dilate(floor)
    pixels = np.zeros((view.height, view.width, 4), dtype=np.uint8)
    pixels[seen] = _WALL
    pixels[seen & floor] = _FLOOR
    if sight:
        pixels[sight.visible.cut_to(view) & floor] = _LIT_FLOOR
    for name, area in terrain.areas.items():
        if terrain.kinds[name].slows or terrain.kinds[name].slides:
            pixels[seen & floor & area.cut_to(view)] = _WET if terrain.kinds[name].slows else _ICY
    pixels[seen & terrain.gaps.cut_to(view)] = palette.INK
    return Image.fromarray(pixels)

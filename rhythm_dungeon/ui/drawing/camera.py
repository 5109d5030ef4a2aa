"""The camera turns tiles into window pixels, so that a level can be drawn by tiles."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.game.visible import VIEW_TILES
from rhythm_dungeon.ui.drawing.canvas import Canvas
from rhythm_dungeon.ui.drawing.palette import WHITE, Colour
from rhythm_dungeon.ui.drawing.placement import is_clear, place_clear
from rhythm_dungeon.ui.drawing.sprites import ART_PIXELS, Art

TilePoint = tuple[float, float]
"""This is a position in tiles, which need not be whole numbers."""


_MAX_STEP_PIXELS = 64
_CATCH_UP_SECONDS = 0.16
_AREA_STEP_TILES = 4
"""The step must be even, as the floor's chequers are counted from an area's corner."""
_AREA_MARGIN_TILES = 4
_MAX_SHIFT_TILES = 3


class TileRect(NamedTuple):
    """This is a rectangle of tiles."""

    left: int
    top: int
    width: int
    height: int

    @classmethod
    def around(cls, middle: Tile, width: int, height: int) -> "TileRect":
        return cls(middle[0] - width // 2, middle[1] - height // 2, width, height)

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height

    def holds(self, tile: Tile) -> bool:
        return 0 <= tile[0] - self.left < self.width and 0 <= tile[1] - self.top < self.height

    def region(self) -> Region:
        return Region(np.ones((self.height, self.width), dtype=bool), (self.left, self.top))


class Camera:
    """The camera follows a target smoothly, and scales by whole numbers to keep the art crisp."""

    def __init__(self, map_tile_pixels: int) -> None:
        step = math.lcm(ART_PIXELS, map_tile_pixels)
        self._step = step if step <= _MAX_STEP_PIXELS else ART_PIXELS
        self._centre: TilePoint | None = None
        self._corner = (0, 0)
        self.window_size = (0, 0)
        self.tile_pixels = self._step
        self.area = TileRect(0, 0, 0, 0)
        """This covers the view and a margin.

        It moves in large steps, so work on it can be cached.
        """

    @property
    def zoom(self) -> int:
        """Returns how many window pixels there are to one pixel of the art."""
        return self.tile_pixels // ART_PIXELS

    @property
    def small_zoom(self) -> int:
        """Returns the zoom of small signs and digits, which is about half of the art's."""
        return (self.zoom + 1) // 2

    @property
    def middle(self) -> TilePoint:
        return self.spot_at(self.window_size[0] / 2, self.window_size[1] / 2)

    def spot_at(self, left: float, top: float) -> TilePoint:
        """Returns the position, in tiles, that lies under a pixel of the window."""
        side = self.tile_pixels
        return (left + self._corner[0]) / side, (top + self._corner[1]) / side

    def cut(self) -> None:
        """Makes the next `follow` jump to its target instead of gliding."""
        self._centre = None

    def follow(
        self,
        target: TilePoint,
        window_size: tuple[int, int],
        elapsed_seconds: float,
        shake: TilePoint = (0, 0),
        zoom_percent: int = 100,
    ) -> None:
        self.window_size = width, height = window_size
        wanted = min(width / VIEW_TILES[0], height / VIEW_TILES[1])
        fair = ART_PIXELS * max(1, math.ceil(wanted * zoom_percent / 100 / ART_PIXELS - 0.5))
        self.tile_pixels = fair - fair % self._step or fair  # Large tiles never shrink the view.
        (x, y), lag = self._centre or target, math.exp(-elapsed_seconds / _CATCH_UP_SECONDS)
        x, y = self._centre = target[0] + (x - target[0]) * lag, target[1] + (y - target[1]) * lag
        self._corner = (
            round((x + shake[0] + 0.5) * self.tile_pixels - width / 2),
            round((y + shake[1] + 0.5) * self.tile_pixels - height / 2),
        )
        step, margin = _AREA_STEP_TILES, _AREA_MARGIN_TILES
        wide, high = (size // self.tile_pixels + step + 2 * margin for size in window_size)
        left, top = (round((at - size / 2) / step) * step for at, size in ((x, wide), (y, high)))
        self.area = TileRect(left, top, wide, high)

    def box(self, spot: TilePoint, tiles: float = 1) -> tuple[float, float, float, float]:
        """Returns the box in the window of a square, `tiles` wide, whose top left is at `spot`."""
        side = self.tile_pixels
        return (
            spot[0] * side - self._corner[0],
            spot[1] * side - self._corner[1],
            side * tiles,
            side * tiles,
        )

    def view(self, margin_tiles: int) -> TileRect:
        """Returns the tiles that are in the window, and a margin round them."""
        side, more = self.tile_pixels, 2 + 2 * margin_tiles
        left, top = (at // side - margin_tiles for at in self._corner)
        width, height = (pixels // side + more for pixels in self.window_size)
        return TileRect(left, top, width, height)

    def sees(self, spot: TilePoint, margin_tiles: float = 4) -> bool:
        side, margin = self.tile_pixels, margin_tiles * self.tile_pixels
        left, top = spot[0] * side - self._corner[0], spot[1] * side - self._corner[1]
        return -margin < left < self.window_size[0] + margin and (
            -margin < top < self.window_size[1] + margin
        )

    def squares(self, tiles: int = 1, shift: TilePoint = (0, 0)) -> Iterator[Tile]:
        """Yields the top-left tile of each visible square in a grid of squares `tiles` wide.

        The whole grid is drawn moved by `shift`.
        """
        side, (width, height) = self.tile_pixels * tiles, self.window_size
        left, top = (-round(pixels) for pixels in self.box(shift)[:2])
        for row in range(top // side, (top + height) // side + 1):
            for column in range(left // side, (left + width) // side + 1):
                yield column * tiles, row * tiles


@dataclass(frozen=True)
class TileCanvas:
    """Draws on a canvas at positions that are given in tiles."""

    canvas: Canvas
    camera: Camera
    art: Art

    def stamp(
        self,
        name: str,
        spot: TilePoint,
        colour: Colour = WHITE,
        *,
        progress: float = 0,
        degrees: float = 0,
        tiles: float = 1,
    ) -> None:
        """Draws the named sprite at `spot`, `progress` of the way through its animation."""
        texture = self.art.picture(name, progress)
        self.canvas.put(texture, self.camera.box(spot, tiles), colour, degrees)

    def say(
        self,
        text: str,
        spot: TilePoint,
        colour: Colour,
        *,
        small: bool = False,
        max_shift_tiles: float = _MAX_SHIFT_TILES,
        rise_tiles: float = 0,
        risen: float = 0,
        always: bool = False,
    ) -> None:
        """Writes outlined text, centred on a tile, with its top at `spot`.

        The text moves off the hero, the marks and earlier text, and is left out if there is no room
        within `max_shift_tiles`. It has gone `risen` of the way up a path `rise_tiles` long.
        With `always`, it is never left out, but goes where it covers least.
        """
        canvas, camera = self.canvas, self.camera
        zoom = camera.small_zoom if small else max(1, round(0.7 * camera.zoom))
        (left, top, side, _), (width, height) = camera.box(spot), canvas.text.measure(text, zoom)
        rise, shift = round(rise_tiles * side), max_shift_tiles * side
        x, y = round(left + (side - width) / 2 - zoom), round(top - rise)
        width, height = width + 2 * zoom, height + rise
        obstacles = [*canvas.keep_clear, *canvas.frames]
        bounds = (x - shift, y - shift, width + 2 * shift, height + 2 * shift)
        box = place_clear((x, y, width, height), obstacles, bounds)
        if always or is_clear(box, obstacles):
            canvas.frames.append(box)
            at = (box[0] + width / 2, box[1] + rise * (1 - risen))
            canvas.text.write(text, at, zoom, colour, outlined=True)

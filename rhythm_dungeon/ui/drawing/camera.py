"""The camera turns tiles into window pixels, so that a level can be drawn by tiles."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.ui.drawing.canvas import Canvas
from rhythm_dungeon.ui.drawing.palette import WHITE, Colour
from rhythm_dungeon.ui.drawing.sprites import ART_PIXELS, Art

TilePoint = tuple[float, float]
"""This is a position in tiles, which need not be whole numbers."""

_TILES_IN_VIEW = (22, 15)
_MAX_STEP_PIXELS = 64
_CATCH_UP_SECONDS = 0.16
_AREA_STEP_TILES = 4
"""The step must be even, as the floor's chequers are counted from an area's corner."""
_AREA_MARGIN_TILES = 4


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
        return max(1, self.zoom * 2 // 3)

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
    ) -> None:
        self.window_size = width, height = window_size
        wanted = min(width / _TILES_IN_VIEW[0], height / _TILES_IN_VIEW[1])
        fair = ART_PIXELS * max(1, round(wanted / ART_PIXELS))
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

    def say(self, text: str, spot: TilePoint, colour: Colour, small: bool = False) -> None:
        """Writes outlined text, centred on a tile, with its top at `spot`."""
        left, top, side, _ = self.camera.box(spot)
        zoom = self.camera.small_zoom if small else self.camera.zoom
        self.canvas.text.write(text, (left + side / 2, top), zoom, colour, outlined=True)

"""Which tiles an object stands on or covers."""

import math
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from rhythm_dungeon.engine.basics.region import Mask, Region
from rhythm_dungeon.engine.basics.tiles import Tile, line

Point = tuple[float, float]


class Form(StrEnum):
    RECTANGLE = "rectangle"
    ELLIPSE = "ellipse"
    POLYGON = "polygon"
    POLYLINE = "polyline"
    POINT = "point"


@dataclass(frozen=True)
class Shape:
    form: Form
    points: tuple[Point, ...]
    """Its vertices, or else the four corners of its box in order, already rotated."""

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """Left, top, right, bottom."""
        xs, ys = zip(*self.points, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    def tile(self, size: int = 1) -> Tile:
        """The tile under its centre; for a large body drawn to size, the top-left one."""
        left, top, right, bottom = self.bounds
        spare_x = min(max(right - left, 1), size) - 1
        spare_y = min(max(bottom - top, 1), size) - 1
        return tile_at(((left + right - spare_x) / 2, (top + bottom - spare_y) / 2))

    def area(self, whole_map: Region) -> Region:
        """The tiles of the map whose centres it covers; if none, the one under its own.

        A polyline covers the tiles that it runs through.
        """
        if self.form is Form.POLYLINE:
            corners = [tile for tile in map(tile_at, self.points) if whole_map.spans(tile)]
            steps = (step for start, end in pairwise(corners) for step in line(start, end))
            return Region.of([*corners, *steps] or [self.tile()])
        left, top, right, bottom = self.bounds
        xs = _centres(left, right, whole_map.left, whole_map.width)
        ys = _centres(top, bottom, whole_map.top, whole_map.height)
        mask = self.covers(*np.meshgrid(xs, ys))
        if not mask.any():
            return Region.of([self.tile()])
        return Region(mask, tile_at((xs[0], ys[0])))

    def covers(self, xs: NDArray[np.float64], ys: NDArray[np.float64]) -> Mask:
        if self.form is Form.ELLIPSE:
            return self._in_ellipse(xs, ys)
        inside = np.zeros(xs.shape, dtype=bool)
        for (x0, y0), (x1, y1) in zip(self.points, self.points[1:] + self.points[:1], strict=True):
            if y0 != y1:  # Inside is where a ray to the right crosses an odd number of edges.
                inside ^= ((y0 > ys) != (y1 > ys)) & (xs < x0 + (ys - y0) * (x1 - x0) / (y1 - y0))
        return inside

    def _in_ellipse(self, xs: NDArray[np.float64], ys: NDArray[np.float64]) -> Mask:
        (x0, y0), across, (x2, y2), down = self.points
        total = np.zeros(xs.shape)
        for x, y in (across, down):
            dx, dy = x - x0, y - y0
            if not (dx or dy):
                return np.zeros(xs.shape, dtype=bool)
            along = (xs - (x0 + x2) / 2) * dx + (ys - (y0 + y2) / 2) * dy
            total += (2 * along / (dx * dx + dy * dy)) ** 2
        return total <= 1


def tile_at(point: Point) -> Tile:
    return math.floor(point[0]), math.floor(point[1])


def _centres(low: float, high: float, first: int, count: int) -> NDArray[np.float64]:
    start, stop = max(math.floor(low), first), min(math.ceil(high), first + count)
    return np.arange(start, max(start, stop), dtype=np.float64) + 0.5

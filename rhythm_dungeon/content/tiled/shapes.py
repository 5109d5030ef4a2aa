"""An object's shape decides which tile it stands on, and which tiles it covers."""

import math
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise
from xml.etree.ElementTree import Element

import numpy as np
from numpy.typing import NDArray

from rhythm_dungeon.engine.basics.region import Mask, Region
from rhythm_dungeon.engine.basics.tiles import Tile, line

MapPoint = tuple[float, float]
_ELLIPSE_VERTICES = 64


class ShapeKind(StrEnum):
    """These are the kinds of shape that Tiled can draw."""

    RECTANGLE = "rectangle"
    ELLIPSE = "ellipse"
    CAPSULE = "capsule"
    POLYGON = "polygon"
    POLYLINE = "polyline"
    POINT = "point"


_FORMS = frozenset(ShapeKind)


@dataclass(frozen=True)
class MapShape:
    """This is the geometry of an object, or of one of a tile's collision shapes."""

    form: ShapeKind
    points: tuple[MapPoint, ...]
    """The points are the vertices, or else the box's corners, going down from the top left.

    They are already rotated.
    """

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """Returns the left, top, right and bottom of the bounding box."""
        xs, ys = zip(*self.points, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    def tile(self, size: int = 1) -> Tile:
        """Returns the tile under the centre, or the top-left one of a large body drawn to size."""
        left, top, right, bottom = self.bounds
        spare_x = min(max(right - left, 1), size) - 1
        spare_y = min(max(bottom - top, 1), size) - 1
        return tile_at(((left + right - spare_x) / 2, (top + bottom - spare_y) / 2))

    def flattened(self) -> "MapShape":
        """Returns the same outline as a polygon, or as a polyline if it has no inside."""
        left, top, right, bottom = self.bounds
        if self.form is ShapeKind.POLYLINE or left == right or top == bottom:
            return MapShape(ShapeKind.POLYLINE, self.points)
        if self.form not in (ShapeKind.ELLIPSE, ShapeKind.CAPSULE):
            return MapShape(ShapeKind.POLYGON, self.points)
        corner, below, opposite, beside = np.array(self.points)
        edges = np.array([beside - corner, below - corner])
        lengths = np.hypot(*edges.T)
        curved = lengths.min() / lengths if self.form is ShapeKind.CAPSULE and lengths.all() else 1
        angles = np.arange(_ELLIPSE_VERTICES) * math.tau / _ELLIPSE_VERTICES
        circle = np.column_stack([np.cos(angles), np.sin(angles)]).round(12)
        shares = circle * curved + np.sign(circle) * (1 - curved)
        points = ((corner + opposite + shares @ edges) / 2).round(4)
        return MapShape(ShapeKind.POLYGON, tuple(map(tuple, points.tolist())))

    def area(self, whole_map: Region) -> Region:
        """Returns the map's tiles whose centres the shape covers, or else the one under its centre.

        A polyline covers the tiles that it runs through.
        """
        if self.form is ShapeKind.POLYLINE:
            corners = [tile for tile in map(tile_at, self.points) if whole_map.spans(tile)]
            steps = (step for start, end in pairwise(corners) for step in line(start, end))
            return Region.of([*corners, *steps] or [self.tile()])
        left, top, right, bottom = self.bounds
        xs = _centres(left, right, whole_map.left, whole_map.width)
        ys = _centres(top, bottom, whole_map.top, whole_map.height)
        mask = self.covers(xs, ys)
        if not mask.any():
            return Region.of([self.tile()])
        return Region(mask, tile_at((xs[0], ys[0])))

    def covers(self, xs: NDArray[np.float64], ys: NDArray[np.float64]) -> Mask:
        """Returns, by [y, x], which points of a grid are inside.

        `xs` and `ys` must be ascending.
        """
        if self.form in (ShapeKind.ELLIPSE, ShapeKind.CAPSULE):
            return self._in_rounded(xs, ys[:, None])
        # Inside is where a ray to the left has crossed an odd number of edges.
        crossings = np.zeros((len(ys), len(xs) + 1), dtype=bool)
        for (x0, y0), (x1, y1) in zip(self.points, self.points[1:] + self.points[:1], strict=True):
            if y0 != y1:
                rows = np.arange(*ys.searchsorted(sorted((y0, y1))))
                columns = xs.searchsorted(x0 + (ys[rows] - y0) * (x1 - x0) / (y1 - y0))
                crossings[rows, columns] ^= True
        return np.logical_xor.accumulate(crossings[:, :-1], axis=1)

    def _in_rounded(self, xs: NDArray[np.float64], ys: NDArray[np.float64]) -> Mask:
        """Tests points against an ellipse or a capsule (a circle pulled apart lengthwise)."""
        (x0, y0), down, (x2, y2), across = self.points
        sides = [(x - x0, y - y0, math.hypot(x - x0, y - y0)) for x, y in (down, across)]
        shortest = min(length for _, _, length in sides)
        if not shortest:
            return np.zeros((len(ys), len(xs)), dtype=bool)
        total = np.zeros((len(ys), len(xs)))
        for dx, dy, length in sides:
            along = abs((xs - (x0 + x2) / 2) * dx + (ys - (y0 + y2) / 2) * dy) / length
            curved = shortest if self.form is ShapeKind.CAPSULE else length
            total += (np.maximum(2 * along - (length - curved), 0) / curved) ** 2
        return total <= 1


def form_of(element: Element) -> ShapeKind:
    return next(
        (ShapeKind(child.tag) for child in element if child.tag in _FORMS), ShapeKind.RECTANGLE
    )


def tile_at(point: MapPoint) -> Tile:
    return math.floor(point[0]), math.floor(point[1])


def _centres(low: float, high: float, first: int, count: int) -> NDArray[np.float64]:
    start, stop = max(math.floor(low), first), min(math.ceil(high), first + count)
    return np.arange(start, max(start, stop), dtype=np.float64) + 0.5

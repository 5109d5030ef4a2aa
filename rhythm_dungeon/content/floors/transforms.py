"""A room can be mirrored and rotated in eight ways, and then moved to its place on a floor."""

from dataclasses import dataclass
from itertools import product

from rhythm_dungeon.content.tiled.shapes import MapPoint, MapShape, ShapeKind, tile_at
from rhythm_dungeon.engine.basics.tiles import DIRECTIONS, OFFSETS, Direction, Tile


@dataclass(frozen=True)
class Transform:
    """Swaps x and y if `transposed`, then multiplies them by `signs`, then adds `shift`."""

    transposed: bool = False
    signs: tuple[int, int] = (1, 1)
    shift: Tile = (0, 0)

    def point(self, point: MapPoint) -> MapPoint:
        x, y = point[::-1] if self.transposed else point
        return x * self.signs[0] + self.shift[0], y * self.signs[1] + self.shift[1]

    def tile(self, tile: Tile) -> Tile:
        return tile_at(self.point((tile[0] + 0.5, tile[1] + 0.5)))

    def direction(self, direction: Direction) -> Direction:
        dx, dy = OFFSETS[direction][::-1] if self.transposed else OFFSETS[direction]
        return DIRECTIONS[dx * self.signs[0], dy * self.signs[1]]

    def shape(self, shape: MapShape) -> MapShape:
        points = [self.point(point) for point in shape.points]
        if shape.form not in (ShapeKind.POLYGON, ShapeKind.POLYLINE):
            # A box's corners still go down from its top left, so that its picture stays upright.
            if (self.signs[0] != self.signs[1]) != self.transposed:
                points.reverse()
            first = points.index(min(points, key=sum))
            points = points[first:] + points[:first]
        return MapShape(shape.form, tuple(points))


ORIENTATIONS = tuple(Transform(t, (x, y)) for t, x, y in product((False, True), (1, -1), (1, -1)))


def tile_rectangle(tile: Tile, width: int = 1, height: int = 1) -> MapShape:
    """Returns a rectangle that covers whole tiles, with `tile` at its top left."""
    left, top, right, bottom = *tile, tile[0] + width, tile[1] + height
    return MapShape(
        ShapeKind.RECTANGLE, ((left, top), (left, bottom), (right, bottom), (right, top))
    )

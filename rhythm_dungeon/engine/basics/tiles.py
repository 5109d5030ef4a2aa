"""These functions measure the grid, and give the shapes of bodies, attacks and sight lines.

A tile is (x, y) as Tiled shows it, with y downward. A body's position is its top-left tile.
"""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import cache
from itertools import product
from math import cos, radians, sin

Tile = tuple[int, int]

_EDGE_LENGTH = 1 << 16


class Direction(StrEnum):
    """The four directions are listed in the order that breaks ties."""

    LEFT = "left"
    RIGHT = "right"
    UP = "up"
    DOWN = "down"


OFFSETS = {
    Direction.LEFT: (-1, 0),
    Direction.RIGHT: (1, 0),
    Direction.UP: (0, -1),
    Direction.DOWN: (0, 1),
}
DIRECTIONS = {offset: direction for direction, offset in OFFSETS.items()}


class StepShape(StrEnum):
    """A step shape says which tiles are one step away for an enemy that walks."""

    ORTHOGONAL = "orthogonal"
    DIAGONAL = "diagonal"
    KING = "king"
    KNIGHT = "knight"


_DIAGONALS = ((-1, -1), (1, -1), (-1, 1), (1, 1))
STEP_OFFSETS: dict[StepShape, tuple[Tile, ...]] = {
    StepShape.ORTHOGONAL: tuple(OFFSETS.values()),
    StepShape.DIAGONAL: _DIAGONALS,
    StepShape.KING: (*OFFSETS.values(), *_DIAGONALS),
    StepShape.KNIGHT: tuple((x * dx, y * dy) for x, y in ((2, 1), (1, 2)) for dx, dy in _DIAGONALS),
}


def ahead(tile: Tile, direction: Direction, steps: int = 1) -> Tile:
    dx, dy = OFFSETS[direction]
    return tile[0] + dx * steps, tile[1] + dy * steps


def opposite(direction: Direction) -> Direction:
    dx, dy = OFFSETS[direction]
    return DIRECTIONS[-dx, -dy]


def neighbours(tile: Tile) -> list[Tile]:
    x, y = tile
    return [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]


def footprint(tile: Tile, size: int) -> Sequence[Tile]:
    """Returns the tiles that a body of `size` covers."""
    if size == 1:
        return (tile,)
    x, y = tile
    if size == 2:
        return (x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)
    return [(x + dx, y + dy) for dy in range(size) for dx in range(size)]


def adjacent_tiles(tile: Tile, size: int) -> list[Tile]:
    """Returns the tiles that share an edge with a body."""
    x, y = tile
    return [
        side
        for along in range(size)
        for side in (
            (x - 1, y + along),
            (x + size, y + along),
            (x + along, y - 1),
            (x + along, y + size),
        )
    ]


def adjacent_positions(target: Tile, size: int) -> list[Tile]:
    """Returns every position at which a body of `size` shares an edge with `target`."""
    return adjacent_tiles((target[0] - size + 1, target[1] - size + 1), size)


def offset_to(tile: Tile, size: int, target: Tile) -> Tile:
    """Returns the offset to `target` from the nearest tile of a body."""
    dx, dy = target[0] - tile[0], target[1] - tile[1]
    if size == 1:
        return dx, dy
    return dx - min(max(dx, 0), size - 1), dy - min(max(dy, 0), size - 1)


def steps_to(tile: Tile, size: int, target: Tile) -> int:
    """Returns the steps from a body's edge to `target` on open floor.

    1 is adjacent, at any size.
    """
    if size == 1:
        return abs(target[0] - tile[0]) + abs(target[1] - tile[1])
    dx, dy = offset_to(tile, size, target)
    return abs(dx) + abs(dy)


def toward(tile: Tile, size: int, target: Tile) -> Direction:
    """Returns the direction in which a body faces `target`.

    A perfect diagonal counts as sideways.
    """
    dx, dy = offset_to(tile, size, target)
    if abs(dx) >= abs(dy):
        return Direction.LEFT if dx < 0 else Direction.RIGHT
    return Direction.UP if dy < 0 else Direction.DOWN


def squared_distance(tile: Tile, size: int, target: Tile) -> int:
    """Returns the squared distance from a body's centre to `target`, in whole half tiles."""
    dx = 2 * (tile[0] - target[0]) + size - 1
    dy = 2 * (tile[1] - target[1]) + size - 1
    return dx * dx + dy * dy


def squared_radius(tiles: int) -> int:
    """Converts a distance in tiles to the unit of `squared_distance`."""
    return 4 * tiles * tiles


def line(start: Tile, end: Tile) -> list[Tile]:
    """Returns the steps that keep closest to a straight line, without `start` and with `end`."""
    (x, y), wide, high = start, abs(end[0] - start[0]), abs(end[1] - start[1])
    across = down = 0
    steps = []
    while (x, y) != end:
        if (2 * across + 1) * high <= (2 * down + 1) * wide:
            x += 1 if end[0] > x else -1
            across += 1
        else:
            y += 1 if end[1] > y else -1
            down += 1
        steps.append((x, y))
    return steps


def ray(start: Tile, through: Tile, length: int) -> Iterator[Tile]:
    """Yields `length` tiles from `start` on the line through another tile, diagonals included."""
    (x, y), dx, dy = start, through[0] - start[0], through[1] - start[1]
    run = max(abs(dx), abs(dy))
    for n in range(1, length + 1 if run else 0):
        yield x + _divide_rounded(dx * n, run), y + _divide_rounded(dy * n, run)


def disc(tile: Tile, size: int, radius: int) -> list[Tile]:
    """Returns a body's tiles and those around it. A radius of 1 includes corners; 2 rounds them."""
    x, y = tile
    return [(x + dx, y + dy) for dx, dy in _disc_offsets(size, radius)]


def to_the_right(tile: Tile, direction: Direction, steps: int) -> Tile:
    """Returns the tile that is `steps` to the right of someone who faces `direction`."""
    dx, dy = OFFSETS[direction]
    return tile[0] - dy * steps, tile[1] + dx * steps


def in_view(facing: Direction, offset: Tile, degrees: int) -> bool:
    """Says whether the middle of the tile at `offset` is within a view cone, or on its edge."""
    (across, down), (dx, dy) = OFFSETS[facing], offset
    forward, sideways = dx * across + dy * down, abs(dx * down - dy * across)
    edge_forward, edge_sideways = _cone_edge(degrees)
    return degrees == 360 or forward * edge_sideways >= sideways * edge_forward


def edge_toward(tile: Tile, size: int, target: Tile) -> Tile:
    """Returns the tile of a body that is nearest to `target`."""
    dx, dy = offset_to(tile, size, target)
    return target[0] - dx, target[1] - dy


@cache
def _cone_edge(degrees: int) -> Tile:
    """Returns how far a cone's edge goes forward and sideways.

    It is rounded so coarsely that every machine's sine gives the same integers.
    """
    half = radians(degrees / 2)
    return round(_EDGE_LENGTH * cos(half)), round(_EDGE_LENGTH * sin(half))


@cache
def _disc_offsets(size: int, radius: int) -> list[Tile]:
    across = range(-radius, size + radius)
    gaps = {n: max(-n, n - size + 1, 0) for n in across}
    limit = radius * (radius + 1)
    return [
        (dx, dy) for dy, dx in product(across, across) if gaps[dx] ** 2 + gaps[dy] ** 2 <= limit
    ]


def _divide_rounded(part: int, whole: int) -> int:
    """Divides and rounds to the nearest integer, alike on both sides of zero."""
    rounded = (2 * abs(part) + whole - 1) // (2 * whole)
    return rounded if part >= 0 else -rounded

"""Tiles are (x, y) as Tiled shows them, y downward. A body is named by its top-left tile."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import cache
from itertools import product

# MERGED tiles: Tiles are (x, y) as Tiled shows them, y downward. A body is named by its top-left tile.  # noqa: E501

Tile = tuple[int, int]


class Direction(StrEnum):
    """The four ways, in the order that breaks ties."""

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
    if size == 1:
        return (tile,)
    x, y = tile
    if size == 2:
        return (x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)
    return [(x + dx, y + dy) for dy in range(size) for dx in range(size)]


def rim(tile: Tile, size: int) -> list[Tile]:
    """The tiles that share an edge with a body."""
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


def berths(target: Tile, size: int) -> list[Tile]:
    """Every place at which a body of `size` shares an edge with `target`."""
    return rim((target[0] - size + 1, target[1] - size + 1), size)


def offset_to(tile: Tile, size: int, target: Tile) -> Tile:
    """The way to `target` from the nearest tile of a body."""
    dx, dy = target[0] - tile[0], target[1] - tile[1]
    if size == 1:
        return dx, dy
    return dx - min(max(dx, 0), size - 1), dy - min(max(dy, 0), size - 1)


def steps_to(tile: Tile, size: int, target: Tile) -> int:
    """Steps from a body's edge to `target` on open floor: 1 is beside it, at any size."""
    if size == 1:
        return abs(target[0] - tile[0]) + abs(target[1] - tile[1])
    dx, dy = offset_to(tile, size, target)
    return abs(dx) + abs(dy)


def toward(tile: Tile, size: int, target: Tile) -> Direction:
    """The way that a body faces to look at `target`; sideways on a perfect diagonal."""
    dx, dy = offset_to(tile, size, target)
    if abs(dx) >= abs(dy):
        return Direction.LEFT if dx < 0 else Direction.RIGHT
    return Direction.UP if dy < 0 else Direction.DOWN


def span(tile: Tile, size: int, target: Tile) -> int:
    """The straight line from a body's centre to `target`, in half tiles, squared to stay whole."""
    dx = 2 * (tile[0] - target[0]) + size - 1
    dy = 2 * (tile[1] - target[1]) + size - 1
    return dx * dx + dy * dy


def span_of(tiles: int) -> int:
    """A whole number of tiles, in the measure of `span`."""
    return 4 * tiles * tiles


def line(start: Tile, end: Tile) -> list[Tile]:
    """The steps that keep closest to the straight line, without `start` and with `end`."""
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


# MERGED patterns: The shapes that attacks and sight lines make on the grid.


def ray(start: Tile, through: Tile, length: int) -> Iterator[Tile]:
    """`length` tiles from `start` along the line through another tile, diagonals included."""
    (x, y), dx, dy = start, through[0] - start[0], through[1] - start[1]
    run = max(abs(dx), abs(dy))
    for n in range(1, length + 1 if run else 0):
        yield x + _share(dx * n, run), y + _share(dy * n, run)


def disc(tile: Tile, size: int, radius: int) -> list[Tile]:
    """A body and the tiles round it. A radius of 1 takes in the corners; 2 rounds them off."""
    x, y = tile
    return [(x + dx, y + dy) for dx, dy in _disc_offsets(size, radius)]


def abreast(tile: Tile, direction: Direction, steps: int) -> Tile:
    """So many steps to the right of one who faces `direction`."""
    dx, dy = OFFSETS[direction]
    return tile[0] - dy * steps, tile[1] + dx * steps


def in_view(facing: Direction, offset: Tile, degrees: int) -> bool:
    """Whether something at `offset` is within a cone, rounded up to whole quarter circles."""
    (across, down), (dx, dy) = OFFSETS[facing], offset
    forward, sideways = dx * across + dy * down, abs(dx * down - dy * across)
    return degrees > 270 or forward >= (
        sideways if degrees <= 90 else 0 if degrees <= 180 else -sideways
    )


def edge_toward(tile: Tile, size: int, target: Tile) -> Tile:
    """The tile of a body that is nearest to `target`."""
    dx, dy = offset_to(tile, size, target)
    return target[0] - dx, target[1] - dy


@cache
def _disc_offsets(size: int, radius: int) -> list[Tile]:
    across = range(-radius, size + radius)
    gaps = {n: max(-n, n - size + 1, 0) for n in across}
    limit = radius * (radius + 1)
    return [
        (dx, dy) for dy, dx in product(across, across) if gaps[dx] ** 2 + gaps[dy] ** 2 <= limit
    ]


def _share(part: int, whole: int) -> int:
    """Rounded to the nearest, alike on both sides of zero."""
    rounded = (2 * abs(part) + whole - 1) // (2 * whole)
    return rounded if part >= 0 else -rounded

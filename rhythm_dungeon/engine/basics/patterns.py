"""The shapes that attacks and sight lines make on the grid."""

from collections.abc import Iterator
from functools import cache
from itertools import product

from rhythm_dungeon.engine.basics.tiles import OFFSETS, Direction, Tile, offset_to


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

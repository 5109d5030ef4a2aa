"""Symmetric shadowcasting finds a field of view, in which sight between tiles is mutual."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from rhythm_dungeon.engine.basics.region import Mask, Region
from rhythm_dungeon.engine.basics.tiles import Tile


def in_line_of_sight(clear: Region, eye: Tile, radius: int) -> Region:
    """Returns the clear tiles whose centres `eye` sees, in a square mask with a tile of margin."""
    middle, side = radius + 1, 2 * radius + 3
    window = clear.around(eye, middle)
    cells, seen = window.mask.tobytes(), bytearray(side * side)
    centre = middle * side + middle
    seen[centre] = 1
    for forward, across in ((1, side), (-1, side), (side, 1), (-side, 1)):
        for place in _scan_quadrant(cells, centre, forward, across, radius):
            seen[place] = 1
    mask = np.frombuffer(seen, bool).reshape(side, side) & round_mask(middle, radius)
    for one, other in _touching_corners(window.mask, middle):
        mask &= ~_behind(one, other, middle)
    return Region(mask, window.corner)


@cache
def round_mask(middle: int, radius: int) -> Mask:
    """Returns a disc in a square that reaches `middle` tiles from its centre. Do not change it."""
    squares = np.arange(-middle, middle + 1) ** 2
    return np.asarray(squares[:, None] + squares <= radius * (radius + 1))


def dilate(mask: Mask) -> Mask:
    """Returns the mask grown by a tile on every side and corner."""
    wide = mask.copy()
    wide[:, 1:] |= mask[:, :-1]
    wide[:, :-1] |= mask[:, 1:]
    grown = wide.copy()
    grown[1:] |= wide[:-1]
    grown[:-1] |= wide[1:]
    return grown


def _touching_corners(clear: Mask, middle: int) -> Iterator[tuple[Tile, Tile]]:
    """Yields the pairs of walls that meet only at a corner, as offsets from the eye."""
    first, right, below, last = clear[:-1, :-1], clear[:-1, 1:], clear[1:, :-1], clear[1:, 1:]
    ys, xs = np.nonzero((first == last) & (right == below) & (first != right))
    for row, column in zip(ys.tolist(), xs.tolist(), strict=True):
        x, y = column - middle, row - middle
        yield ((x + 1, y), (x, y + 1)) if clear[row, column] else ((x, y), (x + 1, y + 1))


def _behind(one: Tile, other: Tile, middle: int) -> Mask:
    """Returns the tiles whose line from the eye passes between the tiles `one` and `other`."""
    (ax, ay), (bx, by), xs = one, other, np.arange(-middle, middle + 1)
    ys = xs[:, None]
    between = (xs * ay - ys * ax) * (xs * by - ys * bx) <= 0
    beyond = ((bx - ax) * (ys - ay) - (by - ay) * (xs - ax)) * (ax * by - ay * bx) < 0
    return np.asarray(between & beyond)


def _scan_quadrant(
    cells: bytes, centre: int, forward: int, across: int, radius: int
) -> Iterator[int]:
    """Yields the visible cells of one quadrant, row by row. Beams' slopes are exact fractions."""
    beams = [(1, -1, 1, 1, 1)]
    while beams:
        depth, low, low_run, high, high_run = beams.pop()
        first = (2 * depth * low + low_run) // (2 * low_run)
        last = -((high_run - 2 * depth * high) // (2 * high_run))
        row, was_clear = centre + depth * forward, None
        for column in range(first, last + 1):
            place = row + column * across
            if cells[place]:
                if was_clear is False:
                    low, low_run = 2 * column - 1, 2 * depth
                if depth * low <= column * low_run and column * high_run <= depth * high:
                    yield place
                was_clear = True
            else:
                if was_clear and depth < radius:
                    beams.append((depth + 1, low, low_run, 2 * column - 1, 2 * depth))
                was_clear = False
        if was_clear and depth < radius:
            beams.append((depth + 1, low, low_run, high, high_run))

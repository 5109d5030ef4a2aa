"""Places a tile's collision shapes where Tiled draws them, and finds the cells that shapes block.

A shape blocks every cell whose centre it covers. Where it lies between the centres of open cells,
it blocks the nearest of them, so that nobody ever steps through it.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rhythm_dungeon.content.tiled.model import MapObject, MapTile
from rhythm_dungeon.content.tiled.shapes import Form, Point, Shape
from rhythm_dungeon.engine.basics.region import Mask
from rhythm_dungeon.engine.basics.tiles import Tile

Floats = NDArray[np.float64]
Indexes = NDArray[np.int64]
Contacts = NDArray[np.uint16]
"""By [y, x], one bit for each side or corner of a cell's centre on which a shape lies."""

COVERED = 1 << 4
"""The bit of a cell whose very centre is covered."""
_SPECK_TILES = 0.25
_HAIR = 1e-4
_PLACES = 6
"""Coordinates are rounded, so that an edge on a centre falls the same way on every machine."""
_BATCH = 512


class Outline(NamedTuple):
    """A collision shape as rows of x and y, in tiles."""

    points: Floats
    closed: bool = True


def tile_outlines(tile: MapTile, tile_size: tuple[int, int], offset: Point) -> list[Outline]:
    """Returns the shapes of a tile in a layer that is moved by `offset`, from its cell's corner."""
    room = tile_size if tile.fits_grid else tile.size
    corner = np.add(offset, (0, tile_size[1] - room[1]))
    return [
        Outline((points + corner) / tile_size, closed)
        for points, closed in _in_box(tile, tile.collision, np.array(room, float))
    ]


def object_outlines(entry: MapObject, tile_size: tuple[int, int]) -> list[Outline]:
    """Returns the shapes of an object's tile, or else its picture's box, or else its own shape."""
    shape, tile = entry.shape, entry.tile
    if tile is None or len(shape.points) != 4 or not min(tile.size):
        pixels = tuple((x * tile_size[0], y * tile_size[1]) for x, y in shape.points)
        flat = Shape(shape.form, pixels).flattened()
        return [Outline(np.divide(flat.points, tile_size), flat.form is Form.POLYGON)]
    corner, below, _, beside = np.multiply(shape.points, tile_size)
    edges = np.array([beside - corner, below - corner])
    room, (width, height) = np.hypot(*edges.T), tile.size
    if not room.all():
        return []
    whole = Shape(Form.POLYGON, ((0, 0), (0, height), (width, height), (width, 0)))
    return [
        Outline((corner + points / room @ edges) / tile_size, closed)
        for points, closed in _in_box(tile, tile.collision or (whole,), room)
    ]


def _in_box(tile: MapTile, shapes: Iterable[Shape], room: Floats) -> Iterator[tuple[Floats, bool]]:
    """Yields shapes in pixels from the top left of the box in which Tiled draws their tile."""
    size, (horizontal, vertical, diagonal) = np.array(tile.size), tile.flips
    scale = (room / size).min() if tile.keeps_aspect else room / size
    # A tile that is turned on its side keeps the bottom left corner of its box.
    centre = room / 2 + scale * np.array(tile.offset) + diagonal * (room[1] - room[0]) / 2
    signs = (-1 if horizontal else 1, -1 if vertical else 1)
    for shape in shapes:
        points, closed = shape.points - size / 2, shape.form is Form.POLYGON
        if not closed:  # A line along the picture's edge belongs to the picture's own cell.
            points = np.where(abs(points) == size / 2, points * (1 - _HAIR), points)
        points = points * scale
        yield centre + (points[:, ::-1] if diagonal else points) * signs, closed


def contacts_of(outlines: Iterable[Outline], corner: Tile, size: tuple[int, int]) -> Contacts:
    """Finds where the outlines meet the lines that join the centres of a box of cells."""
    contacts = np.zeros(size[::-1], np.uint16)
    # Rows are scanned, and then columns as the rows of the transposed grid.
    views = (contacts, contacts.T)
    depths = [np.zeros((view.shape[0], view.shape[1] + 1), np.int32) for view in views]
    remaining = iter(outlines)
    while batch := list(islice(remaining, _BATCH)):
        counts = np.array([len(outline.points) for outline in batch])
        points = (np.concatenate([outline.points for outline in batch]) - corner).round(_PLACES)
        closed = np.array([outline.closed for outline in batch])
        for axis, (view, depth) in enumerate(zip(views, depths, strict=True)):
            turned = points[:, ::-1] if axis else points
            rows, starts, ends = _stretches(turned, counts, closed, len(view))
            first, stop = _centre_from(starts), _centre_from(ends)
            stop += (starts == ends) & (starts == first + 0.5)  # A line runs through the centre.
            np.add.at(depth, (rows, first.clip(0, view.shape[1])), 1)
            np.add.at(depth, (rows, stop.clip(0, view.shape[1])), -1)
            thin = first == stop
            middles = [(starts + ends)[thin] / 2, rows[thin] + 0.5]
            _touch(contacts, np.column_stack(middles[::-1] if axis else middles))
        _touch(contacts, _islands(points, counts))
    for view, depth in zip(views, depths, strict=True):
        view[depth.cumsum(axis=1, out=depth)[:, :-1] > 0] |= COVERED
    return contacts


def blocked_by(contacts: Contacts, open_cells: Mask) -> Mask:
    """Returns the cells that shapes block. `open_cells` are those that nothing else blocks."""
    blocked: Mask = (contacts & COVERED) > 0
    free = np.pad(open_cells & ~blocked, 1)
    ys, xs = np.nonzero((contacts > 0) & ~blocked)
    bits = contacts[ys, xs]
    for dx, dy in product((-1, 0, 1), repeat=2):
        x, y = (each[bits & _bit(dx, dy) > 0] + 1 for each in (xs, ys))
        needed = free[y, x + dx] & free[y + dy, x] & free[y + dy, x + dx]
        blocked[y[needed] - 1, x[needed] - 1] = True
    return blocked


def reach_of(outlines: Sequence[Outline]) -> tuple[Tile, tuple[int, int]]:
    """Returns the corner and the size of the box of cells that holds the outlines."""
    points = np.concatenate([outline.points for outline in outlines])
    (left, top), (right, bottom) = (
        np.floor(each.round(_PLACES)).astype(int).tolist()
        for each in (points.min(0), points.max(0))
    )
    return (left, top), (right - left + 1, bottom - top + 1)


def _stretches(
    points: Floats, counts: Indexes, closed: Mask, height: int
) -> tuple[Indexes, Floats, Floats]:
    """Returns the row, start and end of each stretch of a row's centre line inside an outline."""
    owners, lasts = np.repeat(np.arange(len(counts)), counts), counts.cumsum() - 1
    following = np.arange(1, len(points) + 1)
    following[lasts] = np.where(closed, lasts - counts + 1, lasts)
    (x0, y0), (x1, y1) = points.T, points[following].T
    low, high = np.minimum(y0, y1), np.maximum(y0, y1)
    # A line includes both of its ends, where an area leaves out its right and bottom edges.
    stop = _centre_from(high + (~closed[owners] & (low < high)) * 10.0**-_PLACES / 2)
    first = _centre_from(low).clip(0, height)
    crossings = stop.clip(0, height) - first
    edges = np.repeat(np.arange(len(points)), crossings)
    rows = np.arange(len(edges)) - (crossings.cumsum() - crossings - first)[edges]
    xs = x0[edges] + (rows + 0.5 - y0[edges]) * (x1 - x0)[edges] / (y1 - y0)[edges]
    # Crossings pair up as a way in and a way out, and a line is entered and left at once.
    order = np.lexsort((xs, rows, owners[edges]))
    order = np.repeat(order, np.where(closed[owners[edges[order]]], 1, 2))
    xs = xs[order].round(_PLACES)
    return rows[order[::2]], xs[::2], xs[1::2]


def _islands(points: Floats, counts: Indexes) -> Floats:
    """Returns the middles of the outlines that lie among four centres, and are more than specks."""
    firsts = counts.cumsum() - counts
    low, high = np.minimum.reduceat(points, firsts), np.maximum.reduceat(points, firsts)
    apart = (_centre_from(low) == _centre_from(high)).all(axis=1)
    middles: Floats = (low + high)[apart & ((high - low).max(axis=1) > _SPECK_TILES)] / 2
    return middles


def _touch(contacts: Contacts, points: Floats) -> None:
    """Notes in the cell under each point on which side of its centre the point lies."""
    points = points.round(_PLACES)
    points = points[((points >= 0) & (points < contacts.shape[::-1])).all(axis=1)]
    (xs, ys), (dx, dy) = points.astype(int).T, np.sign(points % 1 - 0.5).astype(int).T
    np.bitwise_or.at(contacts, (ys, xs), _bit(dx, dy))


def _bit(dx: int | Indexes, dy: int | Indexes) -> Contacts:
    return np.asarray(1 << (4 + dx + 3 * dy), np.uint16)


def _centre_from(values: Floats) -> Indexes:
    """Returns the first cell whose centre is at or after each value."""
    return np.ceil(values - 0.5).astype(np.int64)

"""Collision shapes are placed where Tiled draws them, and turned into blocked cells.

A shape blocks every cell whose centre it covers. Where it lies between the centres of open cells,
it blocks the nearest of them, so that nobody ever steps through it.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rhythm_dungeon.content.tiled.model import MapObject, MapTile
from rhythm_dungeon.content.tiled.shapes import MapPoint, MapShape, ShapeKind
from rhythm_dungeon.engine.basics.region import Mask
from rhythm_dungeon.engine.basics.tiles import Tile

CoordinateArray = NDArray[np.float64]
CellIndexArray = NDArray[np.int64]
Contacts = NDArray[np.uint16]
"""A contact grid has, by [y, x], a bit for each side or corner of a centre that a shape touches."""

COVERED = 1 << 4
"""This contact bit is set when a shape covers the cell's centre itself."""
_MIN_ISLAND_TILES = 0.25
_EDGE_INSET = 1e-4
_DECIMAL_PLACES = 6
"""Coordinates are rounded, so that an edge on a centre falls the same way on every machine."""
_BATCH_SIZE = 512


class CollisionOutline(NamedTuple):
    """An outline is a collision shape as rows of x and y, in tiles."""

    points: CoordinateArray
    closed: bool = True


def tile_outlines(
    tile: MapTile, tile_size: tuple[int, int], offset: MapPoint
) -> list[CollisionOutline]:
    """Returns a tile's shapes, measured from its cell's corner, in a layer moved by `offset`."""
    box_size = tile_size if tile.fits_grid else tile.size
    corner = np.add(offset, (0, tile_size[1] - box_size[1]))
    return [
        CollisionOutline((points + corner) / tile_size, closed)
        for points, closed in _place_in_box(tile, tile.collision, np.array(box_size, float))
    ]


def object_outlines(entry: MapObject, tile_size: tuple[int, int]) -> list[CollisionOutline]:
    """Returns the shapes of an object's tile, or else its picture's box, or else its own shape."""
    shape, tile = entry.shape, entry.tile
    if tile is None or len(shape.points) != 4 or not min(tile.size):
        pixels = tuple((x * tile_size[0], y * tile_size[1]) for x, y in shape.points)
        flat = MapShape(shape.form, pixels).flattened()
        return [CollisionOutline(np.divide(flat.points, tile_size), flat.form is ShapeKind.POLYGON)]
    corner, below, _, beside = np.multiply(shape.points, tile_size)
    edges = np.array([beside - corner, below - corner])
    box_size, (width, height) = np.hypot(*edges.T), tile.size
    if not box_size.all():
        return []
    whole = MapShape(ShapeKind.POLYGON, ((0, 0), (0, height), (width, height), (width, 0)))
    return [
        CollisionOutline((corner + points / box_size @ edges) / tile_size, closed)
        for points, closed in _place_in_box(tile, tile.collision or (whole,), box_size)
    ]


def _place_in_box(
    tile: MapTile, shapes: Iterable[MapShape], box_size: CoordinateArray
) -> Iterator[tuple[CoordinateArray, bool]]:
    """Yields shapes in pixels from the top left of the box in which Tiled draws their tile."""
    size, (horizontal, vertical, diagonal) = np.array(tile.size), tile.flips
    scale = (box_size / size).min() if tile.keeps_aspect else box_size / size
    # A tile that is turned on its side keeps the bottom left corner of its box.
    centre = (
        box_size / 2
        + scale * np.array(tile.offset)
        + ((box_size[1] - box_size[0]) / 2 if diagonal else 0)
    )
    signs = (-1 if horizontal else 1, -1 if vertical else 1)
    for shape in shapes:
        points, closed = shape.points - size / 2, shape.form is ShapeKind.POLYGON
        if not closed:  # A line along the picture's edge belongs to the picture's own cell.
            points = np.where(abs(points) == size / 2, points * (1 - _EDGE_INSET), points)
        points = points * scale
        yield centre + (points[:, ::-1] if diagonal else points) * signs, closed


def find_contacts(
    outlines: Iterable[CollisionOutline], corner: Tile, size: tuple[int, int]
) -> Contacts:
    """Finds where the outlines meet the lines that join the centres of a box of cells."""
    contacts = np.zeros(size[::-1], np.uint16)
    # Rows are scanned, and then columns as the rows of the transposed grid.
    views = (contacts, contacts.T)
    depths = [np.zeros((view.shape[0], view.shape[1] + 1), np.int32) for view in views]
    remaining = iter(outlines)
    while batch := list(islice(remaining, _BATCH_SIZE)):
        counts = np.array([len(outline.points) for outline in batch])
        points = (np.concatenate([outline.points for outline in batch]) - corner).round(
            _DECIMAL_PLACES
        )
        closed = np.array([outline.closed for outline in batch])
        for axis, (view, depth) in enumerate(zip(views, depths, strict=True)):
            scanned = points[:, ::-1] if axis else points
            rows, starts, ends = _scanline_spans(scanned, counts, closed, len(view))
            first, stop = _centre_from(starts), _centre_from(ends)
            stop += (starts == ends) & (starts == first + 0.5)  # A line runs through the centre.
            np.add.at(depth, (rows, first.clip(0, view.shape[1])), 1)
            np.add.at(depth, (rows, stop.clip(0, view.shape[1])), -1)
            thin = first == stop
            middles = [(starts + ends)[thin] / 2, rows[thin] + 0.5]
            _add_contacts(contacts, np.column_stack(middles[::-1] if axis else middles))
        _add_contacts(contacts, _islands(points, counts))
    for view, depth in zip(views, depths, strict=True):
        view[depth.cumsum(axis=1, out=depth)[:, :-1] > 0] |= COVERED
    return contacts


def blocked_cells(contacts: Contacts, open_cells: Mask) -> Mask:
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


def outline_bounds(outlines: Sequence[CollisionOutline]) -> tuple[Tile, tuple[int, int]]:
    """Returns the corner and the size of the box of cells that holds the outlines."""
    points = np.concatenate([outline.points for outline in outlines])
    (left, top), (right, bottom) = (
        np.floor(each.round(_DECIMAL_PLACES)).astype(int).tolist()
        for each in (points.min(0), points.max(0))
    )
    return (left, top), (right - left + 1, bottom - top + 1)


def _scanline_spans(
    points: CoordinateArray, counts: CellIndexArray, closed: Mask, height: int
) -> tuple[CellIndexArray, CoordinateArray, CoordinateArray]:
    """Returns the row, start and end of each span of a row's centre line inside an outline."""
    owners, lasts = np.repeat(np.arange(len(counts)), counts), counts.cumsum() - 1
    following = np.arange(1, len(points) + 1)
    following[lasts] = np.where(closed, lasts - counts + 1, lasts)
    (x0, y0), (x1, y1) = points.T, points[following].T
    low, high = np.minimum(y0, y1), np.maximum(y0, y1)
    # A line includes both of its ends, where an area leaves out its right and bottom edges.
    stop = _centre_from(
        high + np.where(~closed[owners] & (low < high), 10.0**-_DECIMAL_PLACES / 2, 0)
    )
    first = _centre_from(low).clip(0, height)
    crossings = stop.clip(0, height) - first
    edges = np.repeat(np.arange(len(points)), crossings)
    rows = np.arange(len(edges)) - (crossings.cumsum() - crossings - first)[edges]
    xs = x0[edges] + (rows + 0.5 - y0[edges]) * (x1 - x0)[edges] / (y1 - y0)[edges]
    # Crossings pair up as a way in and a way out, and a line is entered and left at once.
    order = np.lexsort((xs, rows, owners[edges]))
    order = np.repeat(order, np.where(closed[owners[edges[order]]], 1, 2))
    xs = xs[order].round(_DECIMAL_PLACES)
    return rows[order[::2]], xs[::2], xs[1::2]


def _islands(points: CoordinateArray, counts: CellIndexArray) -> CoordinateArray:
    """Returns the middles of the outlines that lie between four centres, unless they are tiny."""
    firsts = counts.cumsum() - counts
    low, high = np.minimum.reduceat(points, firsts), np.maximum.reduceat(points, firsts)
    between_centres = (_centre_from(low) == _centre_from(high)).all(axis=1)
    middles: CoordinateArray = (low + high)[
        between_centres & ((high - low).max(axis=1) > _MIN_ISLAND_TILES)
    ] / 2
    return middles


def _add_contacts(contacts: Contacts, points: CoordinateArray) -> None:
    """Records, in the cell under each point, on which side of its centre the point lies."""
    points = points.round(_DECIMAL_PLACES)
    points = points[((points >= 0) & (points < contacts.shape[::-1])).all(axis=1)]
    (xs, ys), (dx, dy) = points.astype(int).T, np.sign(points % 1 - 0.5).astype(int).T
    np.bitwise_or.at(contacts, (ys, xs), _bit(dx, dy))


def _bit(dx: int | CellIndexArray, dy: int | CellIndexArray) -> Contacts:
    return np.asarray(1 << (4 + dx + 3 * dy), np.uint16)


def _centre_from(values: CoordinateArray) -> CellIndexArray:
    """Returns the first cell whose centre is at or after each value."""
    return np.ceil(values - 0.5).astype(np.int64)

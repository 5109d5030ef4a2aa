"""Regions and spatial indexes hold many tiles in forms that are cheap to search."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from rhythm_dungeon.engine.basics.tiles import Tile, neighbours

Mask = NDArray[np.bool_]

T = TypeVar("T")


class Region(Collection[Tile]):
    """A region is an immutable set of tiles, held as a `mask[y, x]` that starts at `corner`."""

    def __init__(self, mask: Mask, corner: Tile = (0, 0)) -> None:
        self.mask = mask
        self.corner = corner
        self.left, self.top = corner
        self.height: int = mask.shape[0]
        self.width: int = mask.shape[1]
        self.right, self.bottom = self.left + self.width, self.top + self.height
        """The right and bottom edges are just beyond the mask."""

    @classmethod
    def of(cls, tiles: Iterable[Tile]) -> "Region":
        points = np.array(list(tiles), dtype=np.int64).reshape(-1, 2)
        if not len(points):
            return cls(np.zeros((0, 0), dtype=bool))
        left, top = points.min(axis=0).tolist()
        points -= (left, top)
        mask = np.zeros(points.max(axis=0)[::-1] + 1, dtype=bool)
        mask[points[:, 1], points[:, 0]] = True
        return cls(mask, (left, top))

    @cached_property
    def _bytes(self) -> bytes | bytearray:
        return self.mask.tobytes()  # Indexing bytes is several times faster than numpy.

    def __contains__(self, tile: Any) -> bool:
        x: int = tile[0] - self.left
        y: int = tile[1] - self.top
        return 0 <= x < self.width and 0 <= y < self.height and self._bytes[y * self.width + x] > 0

    def __iter__(self) -> Iterator[Tile]:
        """Yields the tiles in reading order."""
        ys, xs = np.nonzero(self.mask)
        return zip((xs + self.left).tolist(), (ys + self.top).tolist(), strict=True)

    def __len__(self) -> int:
        return int(np.count_nonzero(self.mask))

    def __and__(self, other: "Region") -> "Region":
        return Region(self.mask & other.cut_to(self), self.corner)

    def __sub__(self, other: "Region") -> "Region":
        return Region(self.mask & ~other.cut_to(self), self.corner)

    def edited(self, inside: Mapping[Tile, bool]) -> "Region":
        """Returns the region with some tiles put in or taken out, or itself if none differs."""
        flipped = [t for t, wanted in inside.items() if wanted != (t in self) and self.spans(t)]
        if not flipped:
            return self
        cells = bytearray(self._bytes)
        for x, y in flipped:
            cells[(y - self.top) * self.width + x - self.left] ^= 1
        region = Region(np.frombuffer(cells, bool).reshape(self.mask.shape), self.corner)
        region._bytes = cells  # The mask shares them, so a large map is copied only once.
        return region

    def spans(self, tile: Tile) -> bool:
        """Says whether a tile is within the bounds of the mask."""
        return self.left <= tile[0] < self.right and self.top <= tile[1] < self.bottom

    def cut_to(self, frame: "Region") -> Mask:
        """Returns this region as a mask with the corner and shape of `frame`."""
        mask = np.zeros(frame.mask.shape, bool)
        left, right = max(self.left, frame.left), min(self.right, frame.right)
        top, bottom = max(self.top, frame.top), min(self.bottom, frame.bottom)
        if left < right and top < bottom:
            mask[top - frame.top : bottom - frame.top, left - frame.left : right - frame.left] = (
                self.mask[top - self.top : bottom - self.top, left - self.left : right - self.left]
            )
        return mask

    def fitting(self, size: int) -> "Region":
        """Returns the top-left tiles at which a whole body of `size` lies inside the region."""
        places = self
        for _ in range(size - 1):
            mask = places.mask
            places = Region(
                mask[:-1, :-1] & mask[1:, :-1] & mask[:-1, 1:] & mask[1:, 1:], self.corner
            )
        return places

    def within_steps(self, start: Tile, steps: int) -> "Region":
        """Returns the tiles that a walk inside the region reaches from `start` in so many steps.

        The tiles are the bits of one integer, so each step moves all of them at once.
        """
        reach = min(steps, max(self.width, self.height)) + 1
        window = self.around(start, reach)  # Nothing gets to its rim, so no row wraps round.
        side, packed = window.width, np.packbits(window.mask, bitorder="little")
        inside = int.from_bytes(packed.tobytes(), "little")
        reached = inside & 1 << reach * (side + 1)
        for _ in range(steps):
            grown = (
                reached | reached << 1 | reached >> 1 | reached << side | reached >> side
            ) & inside
            if grown == reached:
                break
            reached = grown
        cells = np.frombuffer(reached.to_bytes(len(packed), "little"), np.uint8)
        bits = np.unpackbits(cells, count=side * side, bitorder="little")
        return Region(bits.view(bool).reshape(side, side), window.corner)

    def around(self, centre: Tile, tiles: int) -> "Region":
        """Returns the part within a square that reaches `tiles` from `centre`."""
        side = 2 * tiles + 1
        square = Region(np.empty((side, side), bool), (centre[0] - tiles, centre[1] - tiles))
        return Region(self.cut_to(square), square.corner)


def connected_parts(tiles: Iterable[Tile]) -> Iterator[tuple[Tile, ...]]:
    """Yields each set of the tiles that touch by their sides."""
    left = set(tiles)
    for first in sorted(left):
        if first in left:
            left.remove(first)
            part = [first]
            for tile in part:
                part += (beside := [side for side in neighbours(tile) if side in left])
                left.difference_update(beside)
            yield tuple(sorted(part))


class SpatialHash(Generic[T]):
    """A spatial hash groups entries by square blocks of tiles, so that searches stay local."""

    def __init__(self, side_tiles: int) -> None:
        self._side = side_tiles
        self._blocks: dict[Tile, dict[int, T]] = {}

    def add(self, tile: Tile, key: int, entry: T) -> None:
        self._blocks.setdefault(self._block(tile), {})[key] = entry

    def remove(self, tile: Tile, key: int) -> None:
        del self._blocks[self._block(tile)][key]

    def between(self, first: Tile, last: Tile) -> Iterator[T]:
        """Yields the entries of the blocks that a rectangle touches, block by block, row by row."""
        (west, north), (east, south) = self._block(first), self._block(last)
        columns, rows = range(west, east + 1), range(north, south + 1)
        if len(columns) * len(rows) <= len(self._blocks):
            places = [(x, y) for y in rows for x in columns]
        else:
            places = [(x, y) for x, y in self._blocks if x in columns and y in rows]
            places.sort(key=lambda place: place[::-1])
        for block in filter(None, map(self._blocks.get, places)):
            yield from block.values()

    def near(self, centre: Tile, tiles: int) -> Iterator[T]:
        """Yields the entries within `tiles` of `centre` on both axes, and some a little further."""
        x, y = centre
        return self.between((x - tiles, y - tiles), (x + tiles, y + tiles))

    def _block(self, tile: Tile) -> Tile:
        return tile[0] // self._side, tile[1] // self._side

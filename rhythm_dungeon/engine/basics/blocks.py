"""Whatever stands on tiles, filed by square blocks, so that no beat has to look at all of it."""

from collections.abc import Iterator
from typing import Generic, TypeVar

from rhythm_dungeon.engine.basics.tiles import Tile

T = TypeVar("T")


class Blocks(Generic[T]):
    def __init__(self, side_tiles: int) -> None:
        self._side = side_tiles
        self._blocks: dict[Tile, dict[int, T]] = {}

    def add(self, tile: Tile, key: int, entry: T) -> None:
        self._blocks.setdefault(self._block(tile), {})[key] = entry

    def remove(self, tile: Tile, key: int) -> None:
        del self._blocks[self._block(tile)][key]

    def between(self, first: Tile, last: Tile) -> Iterator[T]:
        """All in the blocks that a rectangle touches, a block at a time in reading order."""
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
        """Those within `tiles` of `centre` along both axes, and some that are a little further."""
        x, y = centre
        return self.between((x - tiles, y - tiles), (x + tiles, y + tiles))

    def _block(self, tile: Tile) -> Tile:
        return tile[0] // self._side, tile[1] // self._side

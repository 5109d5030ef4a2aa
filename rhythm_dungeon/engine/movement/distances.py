"""Walking distances: one breadth-first search serves every enemy with the same goal."""

from collections.abc import Iterable, Iterator

import numpy as np

from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import Tile

_UNREACHED = -1
_WALL = -2
_WIDE_RING = 32
"""From about this many cells, numpy grows a ring faster than a loop does."""


class DistanceField:
    """Steps from each tile of a region to the nearest goal, searched only as far as is asked."""

    def __init__(self, region: Region, goals: Iterable[Tile]) -> None:
        self._region = region
        # Cells count along the rows of the region with a wall all round, so none wraps.
        self._stride = region.width + 2
        self._origin = (1 - region.top) * self._stride + 1 - region.left
        grid = np.full((region.height + 2, self._stride), _WALL, np.int32)
        grid[1:-1, 1:-1] += region.mask  # Lifts the open tiles to _UNREACHED.
        self._array = grid.ravel()
        self._steps = self._array.data
        self._offsets = np.array([[-1], [1], [-self._stride], [self._stride]])
        self._ring = [self._cell(goal) for goal in goals if goal in region]
        self._radius = 0
        for cell in self._ring:
            self._steps[cell] = 0

    def steps(self, tile: Tile) -> int | None:
        """None if there is no way."""
        if tile not in self._region:
            return None
        cell = self._cell(tile)
        while self._steps[cell] == _UNREACHED and self._ring:
            self._grow()
        found = self._steps[cell]
        return None if found == _UNREACHED else found

    def downhill(self, tile: Tile) -> tuple[int, list[Tile]]:
        """A tile's distance, and its neighbours that are nearer: left, right, up, down."""
        if tile not in self._region:
            return 0, []
        (x, y), steps, stride = tile, self._steps, self._stride
        cell = y * stride + x + self._origin
        here = steps[cell] if steps[cell] != _UNREACHED else self.steps(tile)
        if not here:
            return 0, []
        nearer, lower = [], here - 1
        if steps[cell - 1] == lower:
            nearer.append((x - 1, y))
        if steps[cell + 1] == lower:
            nearer.append((x + 1, y))
        if steps[cell - stride] == lower:
            nearer.append((x, y - 1))
        if steps[cell + stride] == lower:
            nearer.append((x, y + 1))
        return here, nearer

    def path(self, start: Tile) -> list[Tile]:
        """The steps from `start` to the nearest goal; none if it is one, or if there is no way."""
        path = []
        while nearer := self.downhill(start)[1]:
            start = nearer[0]
            path.append(start)
        return path

    def rings(self) -> Iterator[tuple[int, list[Tile]]]:
        """Each distance with its tiles, from the goals outward. It starts a fresh field only."""
        stride, west, north = self._stride, self._region.left - 1, self._region.top - 1
        while self._ring:
            yield self._radius, [(c % stride + west, c // stride + north) for c in self._ring]
            self._grow()

    def nearest(self, tiles: Iterable[Tile], count: int) -> list[tuple[int, Tile]]:
        """The nearest `count` of `tiles`, with any that tie the last. It starts a fresh field."""
        origin, stride = self._origin, self._stride
        wanted = {tile[1] * stride + tile[0] + origin: tile for tile in tiles}
        count = min(count, len(wanted))
        found: list[tuple[int, Tile]] = []
        while self._ring and len(found) < count:
            found += [(self._radius, wanted[cell]) for cell in self._ring if cell in wanted]
            self._grow()
        return found

    def all_reached(self) -> Region | None:
        """Every tile from which a goal can be reached, if the search has had to find them all."""
        if self._ring:
            return None
        return Region(self._array.reshape(-1, self._stride)[1:-1, 1:-1] >= 0, self._region.corner)

    def _cell(self, tile: Tile) -> int:
        return tile[1] * self._stride + tile[0] + self._origin

    def _grow(self) -> None:
        self._radius += 1
        self._ring = self._wide_ring() if len(self._ring) >= _WIDE_RING else self._narrow_ring()

    def _narrow_ring(self) -> list[int]:
        steps, radius, stride = self._steps, self._radius, self._stride
        ring = []
        for cell in self._ring:
            for beside in (cell - 1, cell + 1, cell - stride, cell + stride):
                if steps[beside] == _UNREACHED:
                    steps[beside] = radius
                    ring.append(beside)
        return ring

    def _wide_ring(self) -> list[int]:
        beside = (np.array(self._ring) + self._offsets).ravel()
        beside = beside[self._array.take(beside) == _UNREACHED]
        self._array[beside] = self._radius
        return list(dict.fromkeys(beside.tolist()))

"""One breadth-first search gives the walking distances for every enemy with the same goal."""

from collections.abc import Callable, Collection, Iterable, Iterator

import numpy as np

from rhythm_dungeon.engine.basics.region import Mask, Region
from rhythm_dungeon.engine.basics.tiles import Tile, footprint, neighbours
from rhythm_dungeon.engine.world.world import World

# MERGED distances: Walking distances: one breadth-first search serves every enemy with the same goal.  # noqa: E501

_UNREACHED = -1
_WALL = -2
_WIDE_RING = 32
"""From about this many cells, numpy grows a ring faster than a loop does."""
_FIRST_REACH_STEPS = 32
_FIRST_DOUBT_STEPS = 16


class DistanceField:
    """Steps from each tile of a region to the nearest goal, searched only as far as is asked.

    It lays out only a window round its goals, and a wider one when the search gets to the edge,
    so a short search costs no more on a vast map.
    """

    def __init__(
        self, region: Region, goals: Iterable[Tile], clear: Callable[[Region], Mask] | None = None
    ) -> None:
        """Given a window of the region, `clear` says which of its tiles may be crossed."""
        self._region, self._clear = region, clear
        self._goals = [goal for goal in goals if goal in region]
        self._radius = 0
        self._doubt_steps = _FIRST_DOUBT_STEPS
        self._lay_out(_FIRST_REACH_STEPS)
        cells = map(self._cell, self._goals)
        self._ring = [cell for cell in cells if self._steps[cell] != _WALL]
        for cell in self._ring:
            self._steps[cell] = 0

    def steps(self, tile: Tile) -> int | None:
        """None if there is no way."""
        if tile not in self._region:
            return None
        while (found := self._so_far(tile)) == _UNREACHED and self._ring:
            if self._doubts() and self._is_shut_in(tile):
                return None
            self._grow()
        return None if found < 0 else found

    def downhill(self, tile: Tile) -> tuple[int, list[Tile]]:
        """A tile's distance, and its neighbours that are nearer: left, right, up, down."""
        here = self._so_far(tile)
        if here == _UNREACHED:
            here = self.steps(tile) or 0
        if here <= 0:
            return 0, []
        (x, y), steps, stride = tile, self._steps, self._stride
        cell, nearer, lower = y * stride + x + self._origin, [], here - 1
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
        while self._ring:
            yield self._radius, self._tiles(self._ring)
            self._grow()

    def nearest(self, tiles: Collection[Tile], count: int) -> list[tuple[int, Tile]]:
        """The nearest `count` of `tiles`, with any that tie the last. It starts a fresh field."""
        found: list[tuple[int, Tile]] = []
        count, window = min(count, len(tiles)), None
        while self._ring and len(found) < count:
            if window is not self._window:
                window, origin, stride = self._window, self._origin, self._stride
                left, right = window.left, window.right
                wanted = {t[1] * stride + t[0] + origin: t for t in tiles if left <= t[0] < right}
            if not wanted.keys().isdisjoint(self._ring):
                found += [(self._radius, wanted[cell]) for cell in self._ring if cell in wanted]
            elif self._doubts() and all(
                self._so_far(tile) != _UNREACHED or self._is_shut_in(tile) for tile in tiles
            ):
                break
            if len(found) < count:
                self._grow()
        return found

    def within(self, steps: int) -> Region:
        """The tiles that are no further than this. It starts a fresh field only."""
        while self._ring and self._radius < steps:
            self._grow()
        return Region(self._grid[1:-1, 1:-1] >= 0, self._window.corner)

    def all_reached(self) -> Region | None:
        """Every tile from which a goal can be reached, if the search has had to find them all."""
        return None if self._ring else self.within(self._radius)

    def _lay_out(self, reach_steps: int) -> None:
        region, self._reach_steps = self._region, reach_steps
        if max(region.width, region.height) <= 2 * reach_steps:
            window, self._reach_steps = region, region.mask.size
        else:
            xs, ys = zip(*self._goals or [region.corner], strict=True)
            left, top = (
                max(min(xs) - reach_steps, region.left),
                max(min(ys) - reach_steps, region.top),
            )
            rows = slice(top - region.top, max(ys) + reach_steps + 1 - region.top)
            columns = slice(left - region.left, max(xs) + reach_steps + 1 - region.left)
            window = Region(region.mask[rows, columns], (left, top))
        # Cells count along the rows of the window with a wall all round, so none wraps.
        self._window, self._stride = window, window.width + 2
        self._origin = (1 - window.top) * self._stride + 1 - window.left
        walled = np.zeros((window.height + 2, self._stride), bool)
        walled[1:-1, 1:-1] = self._clear(window) if self._clear else window.mask
        cells = walled.astype(np.int32)
        cells += _WALL  # Which leaves the open ones at _UNREACHED.
        self._grid, self._steps = cells, cells.ravel().data

    def _widen(self) -> None:
        old, known, ring = self._window, self._grid[1:-1, 1:-1], self._tiles(self._ring)
        self._lay_out(2 * self._reach_steps)
        x, y = old.left - self._window.left + 1, old.top - self._window.top + 1
        self._grid[y : y + old.height, x : x + old.width] = known
        self._ring = list(map(self._cell, ring))

    def _cell(self, tile: Tile) -> int:
        return tile[1] * self._stride + tile[0] + self._origin

    def _tiles(self, cells: list[int]) -> list[Tile]:
        stride, west, north = self._stride, self._window.left - 1, self._window.top - 1
        return [(cell % stride + west, cell // stride + north) for cell in cells]

    def _so_far(self, tile: Tile) -> int:
        (x, y), window = tile, self._window
        if window.left <= x < window.right and window.top <= y < window.bottom:
            return self._steps[y * self._stride + x + self._origin]
        return _UNREACHED

    def _doubts(self) -> bool:
        """Whether to look from the other end, as it does each time that the search doubles."""
        if self._radius < self._doubt_steps:
            return False
        self._doubt_steps = 2 * self._radius
        return True

    def _is_shut_in(self, tile: Tile) -> bool:
        """Whether it lies in a small pocket. A search for it would flood the whole floor."""
        steps, stride, most = self._steps, self._stride, self._radius**2 // 4
        if not self._window.spans(tile):
            return False
        pocket = [self._cell(tile)]
        known = set(pocket)
        for cell in pocket:
            if steps[cell] >= 0 or len(pocket) > most:
                return False
            for beside in (cell - 1, cell + 1, cell - stride, cell + stride):
                if steps[beside] != _WALL and beside not in known:
                    known.add(beside)
                    pocket.append(beside)
        rim = (side for each in self._tiles(pocket) for side in neighbours(each))
        return all(self._window.spans(side) or side not in self._region for side in rim)

    def _grow(self) -> None:
        if self._radius == self._reach_steps:
            self._widen()
        radius = self._radius = self._radius + 1
        if len(self._ring) >= _WIDE_RING:
            self._ring = self._wide_ring()
            return
        steps, stride, ring = self._steps, self._stride, []
        for cell in self._ring:
            for beside in (cell - 1, cell + 1, cell - stride, cell + stride):
                if steps[beside] == _UNREACHED:
                    steps[beside] = radius
                    ring.append(beside)
        self._ring = ring

    def _wide_ring(self) -> list[int]:
        cells, offsets = self._grid.ravel(), [[-1], [1], [-self._stride], [self._stride]]
        beside = (np.array(self._ring) + offsets).ravel()
        beside = beside[cells.take(beside) == _UNREACHED]
        cells[beside] = self._radius
        return list(dict.fromkeys(beside.tolist()))


# MERGED clearance: What is left of an enemy's footing once some bodies are in the way.


def clear_of(world: World, tiles: Iterable[Tile], size: int, window: Region) -> Mask:
    """The places of a window at which a body of `size` covers neither these nor a sleeper."""
    mask = window.mask.copy()
    left, top, right, bottom = window.left, window.top, window.right, window.bottom
    if size > 1:
        back = footprint((1 - size, 1 - size), size)
        tiles = [(x + dx, y + dy) for x, y in tiles for dx, dy in back]
    cells, width = mask.ravel().data, window.width
    for x, y in tiles:
        if left <= x < right and top <= y < bottom:
            cells[(y - top) * width + x - left] = False
    if len(world.awake) < len(world.enemies):
        for dx, dy in footprint((0, 0), size):
            mask &= ~world.sleepers.tiles.cut_to(Region(mask, (left + dx, top + dy)))
    return mask

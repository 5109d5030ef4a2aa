"""One breadth-first search gives the walking distances for every enemy with the same goal."""

from collections.abc import Callable, Collection, Iterable, Iterator

import numpy as np

from rhythm_dungeon.engine.basics.region import Mask, Region
from rhythm_dungeon.engine.basics.tiles import Tile, footprint, neighbours
from rhythm_dungeon.engine.world.world import World

_UNREACHED = -1
_WALL = -2
_WIDE_RING = 32
"""Numpy grows a ring of about this many cells faster than a loop does."""
_FIRST_REACH_STEPS = 32
_FIRST_POCKET_CHECK_STEPS = 16


class DistanceField:
    """Gives the steps from each tile of a region to the nearest goal, searching only as needed.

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
        self._pocket_check_steps = _FIRST_POCKET_CHECK_STEPS
        self._build_window(_FIRST_REACH_STEPS)
        cells = map(self._cell, self._goals)
        self._ring = [cell for cell in cells if self._steps[cell] != _WALL]
        for cell in self._ring:
            self._steps[cell] = 0

    def steps(self, tile: Tile) -> int | None:
        """Returns the steps from a tile to the nearest goal, or None if there is no path."""
        if tile not in self._region:
            return None
        while (found := self._known_steps(tile)) == _UNREACHED and self._ring:
            if self._is_pocket_check_due() and self._is_in_pocket(tile):
                return None
            self._grow()
        return None if found < 0 else found

    def downhill(self, tile: Tile) -> tuple[int, list[Tile]]:
        """Returns a tile's distance, and its nearer neighbours: left, right, up, down."""
        (x, y), window = tile, self._window  # Every chaser asks, so `_known_steps` is written out.
        inside = window.left <= x < window.right and window.top <= y < window.bottom
        here = self._steps[y * self._stride + x + self._origin] if inside else _UNREACHED
        if here == _UNREACHED:
            here = self.steps(tile) or 0
        if here <= 0:
            return 0, []
        steps, stride = self._steps, self._stride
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
        """Returns the path to the nearest goal. It is empty at a goal, or if there is none."""
        path = []
        while nearer := self.downhill(start)[1]:
            start = nearer[0]
            path.append(start)
        return path

    def rings(self) -> Iterator[tuple[int, list[Tile]]]:
        """Yields each distance with its tiles, outward from the goals. The field must be unused."""
        while self._ring:
            yield self._radius, self._tiles(self._ring)
            self._grow()

    def nearest(self, tiles: Collection[Tile], count: int) -> list[tuple[int, Tile]]:
        """Returns the nearest `count` of `tiles`, and any that tie. The field must be unused."""
        found: list[tuple[int, Tile]] = []
        count, window = min(count, len(tiles)), None
        while self._ring and len(found) < count:
            if window is not self._window:
                window, origin, stride = self._window, self._origin, self._stride
                left, right = window.left, window.right
                wanted = {t[1] * stride + t[0] + origin: t for t in tiles if left <= t[0] < right}
            if not wanted.keys().isdisjoint(self._ring):
                found += [(self._radius, wanted[cell]) for cell in self._ring if cell in wanted]
            elif self._is_pocket_check_due() and all(
                self._known_steps(tile) != _UNREACHED or self._is_in_pocket(tile) for tile in tiles
            ):
                break
            if len(found) < count:
                self._grow()
        return found

    def within(self, steps: int) -> Region:
        """Returns the tiles within so many steps of a goal. The field must be unused."""
        while self._ring and self._radius < steps:
            self._grow()
        return Region(self._grid[1:-1, 1:-1] >= 0, self._window.corner)

    def all_reached(self) -> Region | None:
        """Returns every tile that can reach a goal if the search has finished, or else None."""
        return None if self._ring else self.within(self._radius)

    def _build_window(self, reach_steps: int) -> None:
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
        cells += _WALL  # This leaves the open cells at _UNREACHED.
        self._grid, self._steps = cells, cells.ravel().data

    def _widen(self) -> None:
        old, known, ring = self._window, self._grid[1:-1, 1:-1], self._tiles(self._ring)
        self._build_window(2 * self._reach_steps)
        x, y = old.left - self._window.left + 1, old.top - self._window.top + 1
        self._grid[y : y + old.height, x : x + old.width] = known
        self._ring = list(map(self._cell, ring))

    def _cell(self, tile: Tile) -> int:
        return tile[1] * self._stride + tile[0] + self._origin

    def _tiles(self, cells: list[int]) -> list[Tile]:
        stride, west, north = self._stride, self._window.left - 1, self._window.top - 1
        return [(cell % stride + west, cell // stride + north) for cell in cells]

    def _known_steps(self, tile: Tile) -> int:
        (x, y), window = tile, self._window
        if window.left <= x < window.right and window.top <= y < window.bottom:
            return self._steps[y * self._stride + x + self._origin]
        return _UNREACHED

    def _is_pocket_check_due(self) -> bool:
        """Tells whether to check for a closed pocket, which is due whenever the radius doubles."""
        if self._radius < self._pocket_check_steps:
            return False
        self._pocket_check_steps = 2 * self._radius
        return True

    def _is_in_pocket(self, tile: Tile) -> bool:
        """Tells whether a tile is in a small closed pocket, which a search would never reach."""
        steps, stride, max_cells = self._steps, self._stride, self._radius**2 // 4
        if not self._window.spans(tile):
            return False
        pocket = [self._cell(tile)]
        known = set(pocket)
        for cell in pocket:
            if steps[cell] >= 0 or len(pocket) > max_cells:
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


def clearance_mask(world: World, tiles: Iterable[Tile], size: int, window: Region) -> Mask:
    """Returns a mask of where in a window a body covers neither `tiles` nor a sleeping enemy."""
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

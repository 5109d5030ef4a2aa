"""A level's ground is divided into places, so that a huge map becomes a small graph."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property

import numpy as np

from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import OFFSETS, Tile

_BLOCKED, _PIT, _UNSEEN = -2, -1, 0


class Places:
    """Divides ground into rooms, numbered from 1, and the obstacles between them, numbered below 0.

    A room is all that steps and dodges join. It is found only when somebody asks about it.
    """

    def __init__(
        self, floor: Region, gaps: Region, obstacles: Mapping[Tile, int], dodge_tiles: int
    ) -> None:
        """Takes the number of the obstacle on each of some tiles, or 0 for one that never goes."""
        self._floor, self._obstacles, self._dodge_tiles = floor, obstacles, dodge_tiles
        self._stride = floor.width + 2
        grid = np.select([floor.mask, gaps.cut_to(floor)], [_UNSEEN, _PIT], _BLOCKED)
        self._rooms = array("i", np.pad(grid, 1, constant_values=_BLOCKED).astype("i").tobytes())
        self._count = 0
        for tile in filter(floor.spans, obstacles):
            self._rooms[self._index(tile)] = _BLOCKED

    def at(self, tile: Tile) -> int:
        """Returns the number of the place that a tile is in, or 0 if nobody can be there."""
        if not self._floor.spans(tile):
            return 0
        if self._rooms[self._index(tile)] == _UNSEEN:
            self._flood(self._index(tile))
        return self._obstacles.get(tile) or max(0, self._rooms[self._index(tile)])

    def among(self, tiles: Iterable[Tile]) -> set[int]:
        return set(map(self.at, tiles)) - {0}

    @cached_property
    def neighbours(self) -> Mapping[int, set[int]]:
        """Maps each place to the places that touch it."""
        return self.touching(1)

    def touching(self, reach_tiles: int) -> defaultdict[int, set[int]]:
        """Maps each place to those within so many tiles of it, in a straight line over pits."""
        found = defaultdict[int, set[int]](set)
        for (x, y), obstacle in self._obstacles.items():
            for dx, dy in OFFSETS.values() if obstacle else ():
                line = [(x + n * dx, y + n * dy) for n in range(1, reach_tiles + 1)]
                beyond = next((tile for tile in line if not self._is_pit(tile)), None)
                if beyond and (place := self.at(beyond)):
                    found[obstacle].add(place)
                    found[place].add(obstacle)
        return found

    def nearest(self, rooms: Iterable[int], goal: Tile) -> Tile:
        """Returns the tile of some rooms that is nearest to a goal, as the crow flies."""
        grid = np.frombuffer(self._rooms, "i").reshape(-1, self._stride)[1:-1, 1:-1]
        ys, xs = np.nonzero(np.isin(grid, [room for room in rooms if room > 0]))
        xs, ys = xs + self._floor.left, ys + self._floor.top
        best = (abs(xs - goal[0]) + abs(ys - goal[1])).argmin()
        return int(xs[best]), int(ys[best])

    def _is_pit(self, tile: Tile) -> bool:
        return self._floor.spans(tile) and self._rooms[self._index(tile)] == _PIT

    def _index(self, tile: Tile) -> int:
        return (tile[1] - self._floor.top + 1) * self._stride + tile[0] - self._floor.left + 1

    def _flood(self, start: int) -> None:
        self._count += 1
        rooms, room, pending = self._rooms, self._count, [start]
        rooms[start] = room
        steps, leaps = (-1, 1, -self._stride, self._stride), range(1, self._dodge_tiles)
        while pending:
            here = pending.pop()
            for step in steps:
                there = here + step
                if rooms[there] == _PIT:  # A dodge clears a narrow pit.
                    for _ in leaps:
                        if rooms[there] == _PIT:
                            there += step
                if rooms[there] == _UNSEEN:
                    rooms[there] = room
                    pending.append(there)

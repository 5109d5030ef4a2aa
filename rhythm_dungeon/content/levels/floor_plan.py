"""A level as rooms and the locks between them."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping

import numpy as np

from rhythm_dungeon.content.levels.terrain import Terrain
from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import OFFSETS, Tile
from rhythm_dungeon.engine.definitions.level import Role, Thing

_SHUT, _PIT, _UNSEEN = -2, -1, 0


class FloorPlan:
    """A place is a room, numbered from 1, or a locked door or a chest, as minus its id."""

    def __init__(
        self, terrain: Terrain, things: Iterable[Thing], start: Tile, leap_tiles: int
    ) -> None:
        self.open_tiles, self._leap_tiles = terrain.open_tiles, leap_tiles
        self._stride = self.open_tiles.width + 2
        grid = np.select([terrain.pits.mask, self.open_tiles.mask], [_PIT, _UNSEEN], _SHUT)
        self._rooms = array("i", np.pad(grid, 1, constant_values=_SHUT).astype("i").tobytes())
        self._count = 0
        self._locks: dict[Tile, int] = {}
        for thing in things:
            is_lock = thing.role is Role.CHEST or (thing.role is Role.DOOR and thing.key)
            # A barrel can be lifted out of the way.
            if (is_lock or thing.role in (Role.PROP, Role.RACK)) and thing.tile in self.open_tiles:
                self._rooms[self._index(thing.tile)] = _SHUT
                if is_lock:
                    self._locks[thing.tile] = -thing.id
        self.start = self.place(start)

    def place(self, tile: Tile) -> int:
        """0 where nobody can be."""
        if tile not in self.open_tiles:
            return 0
        if self._rooms[self._index(tile)] == _UNSEEN:
            self._flood(self._index(tile))
        return self._locks.get(tile) or max(0, self._rooms[self._index(tile)])

    def neighbours(self) -> Mapping[int, set[int]]:
        found = defaultdict(set)
        for (x, y), lock in self._locks.items():
            for dx, dy in OFFSETS.values():
                if place := self.place((x + dx, y + dy)):
                    found[lock].add(place)
                    found[place].add(lock)
        return found

    def near(self, area: Region) -> int:
        """The place of the first tile of an area that has one."""
        return next(filter(None, map(self.place, area & self.open_tiles)), 0)

    def _index(self, tile: Tile) -> int:
        return (
            (tile[1] - self.open_tiles.top + 1) * self._stride + tile[0] - self.open_tiles.left + 1
        )

    def _flood(self, start: int) -> None:
        self._count += 1
        rooms, room, pending = self._rooms, self._count, [start]
        rooms[start] = room
        steps, leaps = (-1, 1, -self._stride, self._stride), range(1, self._leap_tiles)
        while pending:
            here = pending.pop()
            for step in steps:
                there = here + step
                if rooms[there] == _PIT:  # A dodge clears a narrow one.
                    for _ in leaps:
                        there += step * (rooms[there] == _PIT)
                if rooms[there] == _UNSEEN:
                    rooms[there] = room
                    pending.append(there)

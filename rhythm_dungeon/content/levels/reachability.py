"""A level is split into rooms and locks, to find whether its keys open the way to its exit."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import OFFSETS, Tile
from rhythm_dungeon.engine.definitions.level import Role, Thing
from rhythm_dungeon.engine.definitions.terrain import Terrain

_BLOCKED, _PIT, _UNSEEN = -2, -1, 0

_MAX_SEARCH_STEPS = 2_000_000
"""The search for an order of opening locks gives up after this many steps, and assumes one."""


class FloorPlan:
    """Divides a level into places, which are connected rooms and the locks between them.

    A room is numbered from 1, and a locked door or a chest is numbered as minus its id.
    """

    def __init__(
        self, terrain: Terrain, things: Iterable[Thing], start: Tile, leap_tiles: int
    ) -> None:
        self.open_tiles, self._leap_tiles = terrain.open_tiles, leap_tiles
        self._stride = self.open_tiles.width + 2
        grid = np.select([terrain.gaps.mask, terrain.walkable.mask], [_PIT, _UNSEEN], _BLOCKED)
        self._rooms = array("i", np.pad(grid, 1, constant_values=_BLOCKED).astype("i").tobytes())
        self._count = 0
        self._locks: dict[Tile, int] = {}
        for thing in things:
            is_lock = thing.role is Role.CHEST or (thing.role is Role.DOOR and thing.key)
            # A barrel can be lifted out of the way.
            if (
                is_lock or thing.role in (Role.PROP, Role.RACK, Role.SPEAKER)
            ) and thing.tile in self.open_tiles:
                self._rooms[self._index(thing.tile)] = _BLOCKED
                if is_lock:
                    self._locks[thing.tile] = -thing.id
        self.start = self.place(start)

    def place(self, tile: Tile) -> int:
        """Returns the number of the place that a tile is in, or 0 if nobody can be there."""
        if tile not in self.open_tiles:
            return 0
        if self._rooms[self._index(tile)] == _UNSEEN:
            self._flood(self._index(tile))
        return self._locks.get(tile) or max(0, self._rooms[self._index(tile)])

    def neighbours(self) -> Mapping[int, set[int]]:
        """Maps each place to the places that touch it."""
        found = defaultdict(set)
        for (x, y), lock in self._locks.items():
            for dx, dy in OFFSETS.values():
                if place := self.place((x + dx, y + dy)):
                    found[lock].add(place)
                    found[place].add(lock)
        return found

    def first_place_in(self, area: Region) -> int:
        """Returns the place of the first tile of an area that has one, or else 0."""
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
                if rooms[there] == _PIT:  # A dodge clears a narrow pit.
                    for _ in leaps:
                        if rooms[there] == _PIT:
                            there += step
                if rooms[there] == _UNSEEN:
                    rooms[there] = room
                    pending.append(there)


@dataclass(frozen=True)
class ItemSource:
    """This records that an item can be had at a place, and which object gives it."""

    item: str
    place: int
    source_id: int
    endless: bool = False


class LockSolver:
    """Works out which places the player can reach with the keys that a level holds."""

    def __init__(
        self, plan: FloorPlan, things: Sequence[Thing], sources: Iterable[ItemSource]
    ) -> None:
        self.locked = {-thing.id: thing for thing in things if thing.key}
        """This maps each locked place to its door or chest."""
        self._chests = {-thing.id for thing in things if thing.role is Role.CHEST}
        self._neighbours, self._start = plan.neighbours(), plan.start
        self._sources: dict[int, list[ItemSource]] = defaultdict(list)
        for source in sources:
            self._sources[source.place].append(source)

    def reachable(self, forced: Container[int] = ()) -> set[int]:
        """Returns the places within reach if no key is used up, and the `forced` locks are open."""
        seen, held = {self._start}, set()
        pending = [self._start]
        waiting: dict[str, list[int]] = defaultdict(list)
        while pending:
            place = pending.pop()
            for source in self._sources.get(place, ()):
                held.add(source.item)
                pending += waiting.pop(source.item, ())
            for other in self._visit_neighbours(place, seen):
                key = self.locked[other].key if other in self.locked else ""
                opens = not key or key in held or other in forced
                (pending if opens else waiting[key]).append(other)
        return seen.difference(*waiting.values())

    def shut_locks_beside(self, places: set[int]) -> Mapping[int, Thing]:
        """Returns the locks that stay shut at the edge of the given places."""
        edge = {other for place in places - self._chests for other in self._neighbours[place]}
        edge -= places
        return {place: lock for place, lock in self.locked.items() if place in edge}

    def keys_suffice(self, goals: set[int]) -> bool:
        """Returns whether some order of opening reaches a goal, when each key opens one lock."""
        work, pending = 0, [frozenset[int]()]
        tried = set(pending)
        while pending and work < _MAX_SEARCH_STEPS:
            opened = pending.pop()
            places, shut = self._reach_through(opened)
            if places & goals:
                return True
            keys = Counter[str]()
            for source in (source for place in places for source in self._sources.get(place, ())):
                keys[source.item] += len(self.locked) if source.endless else 1
            keys.subtract(self.locked[place].key for place in opened)
            further = {opened | {place} for place in shut if keys[self.locked[place].key] > 0}
            pending += sorted(further - tried, key=sorted)
            tried |= further
            work += len(places) + len(further) * len(opened)
        return bool(pending)

    def _reach_through(self, opened: Container[int]) -> tuple[set[int], set[int]]:
        """Returns the places within reach through `opened`, and the shut locks that are met."""
        seen, shut, pending = {self._start}, set(), [self._start]
        while pending:
            for other in self._visit_neighbours(pending.pop(), seen):
                if other in self.locked and other not in opened:
                    shut.add(other)
                else:
                    pending.append(other)
        return seen - shut, shut

    def _visit_neighbours(self, place: int, seen: set[int]) -> Iterator[int]:
        """Yields a place's unseen neighbours, adding them to `seen`. No way leads past a chest."""
        for other in () if place in self._chests else self._neighbours[place] - seen:
            seen.add(other)
            yield other

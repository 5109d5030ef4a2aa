"""This module works out whether a level's keys open the way to its exit."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import OFFSETS, Tile
from rhythm_dungeon.engine.definitions.level import Role, Thing
from rhythm_dungeon.engine.definitions.terrain import Terrain

# MERGED floor_plan: A level as rooms and the locks between them.

_SHUT, _PIT, _UNSEEN = -2, -1, 0


class FloorPlan:
    """A place is a room, numbered from 1, or a locked door or a chest, as minus its id."""

    def __init__(
        self, terrain: Terrain, things: Iterable[Thing], start: Tile, leap_tiles: int
    ) -> None:
        self.open_tiles, self._leap_tiles = terrain.open_tiles, leap_tiles
        self._stride = self.open_tiles.width + 2
        grid = np.select([terrain.gaps.mask, terrain.walkable.mask], [_PIT, _UNSEEN], _SHUT)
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


# MERGED locks: Whether a level's keys open the way to its exit.

_MOST_WORK = 2_000_000
"""Places visited in search of an order of opening, after which one is taken to exist."""


@dataclass(frozen=True)
class Find:
    """An item that can be had somewhere."""

    item: str
    place: int
    source_id: int
    endless: bool = False


class Locks:
    def __init__(self, plan: FloorPlan, things: Sequence[Thing], finds: Iterable[Find]) -> None:
        self.locked = {-thing.id: thing for thing in things if thing.key}
        """By place."""
        self._chests = {-thing.id for thing in things if thing.role is Role.CHEST}
        self._neighbours, self._start = plan.neighbours(), plan.start
        self._finds: dict[int, list[Find]] = defaultdict(list)
        for find in finds:
            self._finds[find.place].append(find)

    def reach(self, forced: Container[int] = ()) -> set[int]:
        """Where the player could get if no key were used up, and those locks were forced."""
        seen, held = {self._start}, set()
        pending = [self._start]
        waiting: dict[str, list[int]] = defaultdict(list)
        while pending:
            place = pending.pop()
            for find in self._finds.get(place, ()):
                held.add(find.item)
                pending += waiting.pop(find.item, ())
            for other in self._beyond(place, seen):
                key = self.locked[other].key if other in self.locked else ""
                opens = not key or key in held or other in forced
                (pending if opens else waiting[key]).append(other)
        return seen.difference(*waiting.values())

    def touching(self, places: set[int]) -> Mapping[int, Thing]:
        """The locks that stay shut at the edge of those places."""
        edge = {other for place in places - self._chests for other in self._neighbours[place]}
        edge -= places
        return {place: lock for place, lock in self.locked.items() if place in edge}

    def keys_suffice(self, goals: set[int]) -> bool:
        """Whether some order of opening reaches a goal, when each key opens one lock."""
        work, pending = 0, [frozenset[int]()]
        tried = set(pending)
        while pending and work < _MOST_WORK:
            opened = pending.pop()
            places, shut = self._reach_through(opened)
            if places & goals:
                return True
            keys = Counter[str]()
            for find in (find for place in places for find in self._finds.get(place, ())):
                keys[find.item] += len(self.locked) if find.endless else 1
            keys.subtract(self.locked[place].key for place in opened)
            further = {opened | {place} for place in shut if keys[self.locked[place].key] > 0}
            pending += sorted(further - tried, key=sorted)
            tried |= further
            work += len(places) + len(further) * len(opened)
        return bool(pending)

    def _reach_through(self, opened: Container[int]) -> tuple[set[int], set[int]]:
        """The places, and the locks that are met and not opened."""
        seen, shut, pending = {self._start}, set(), [self._start]
        while pending:
            for other in self._beyond(pending.pop(), seen):
                if other in self.locked and other not in opened:
                    shut.add(other)
                else:
                    pending.append(other)
        return seen - shut, shut

    def _beyond(self, place: int, seen: set[int]) -> Iterator[int]:
        """Adds each to `seen`. Even an open chest is in the way."""
        for other in () if place in self._chests else self._neighbours[place] - seen:
            seen.add(other)
            yield other

"""Whether a level's keys open the way to its exit."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from rhythm_dungeon.content.levels.floor_plan import FloorPlan
from rhythm_dungeon.engine.definitions.level import Role, Thing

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

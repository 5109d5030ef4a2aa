"""A floor's rooms are chosen and arranged in a loop, with side rooms round it.

The main way leads from the start through the ordinary rooms to an ambush. It goes out, turns and
comes back, so that the ambush lies beside the first room, and a shortcut can join them. The shop
and the stairs follow, so that nobody has to walk back to spend the floor's gold.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from rhythm_dungeon.content.floors.draft import RngStream
from rhythm_dungeon.content.floors.packing import (
    SAFE_DOOR_STEPS,
    Box,
    OrientedRoom,
    Packing,
    Passage,
    Site,
    axis_of,
    orientations_of,
)
from rhythm_dungeon.content.floors.rooms import Room, RoomRole
from rhythm_dungeon.content.floors.shapes import ShapeRules
from rhythm_dungeon.engine.basics.tiles import OFFSETS, Direction, opposite
from rhythm_dungeon.errors import InputError

_MAX_WALL_TILES = 4
"""No passage is longer than this, unless the start needs it."""
_LOOP_ROLES = (RoomRole.ORDINARY, RoomRole.AMBUSH)
_ALCOVE_TILES = 3
_TRIES = 8
"""The same rooms are arranged this often before a plan that lacks something is accepted."""
_DRAWS = 8
"""Rooms that cannot be joined at all are drawn afresh this often."""


@dataclass(frozen=True)
class FloorPlan:
    """A plan says where each room lies, and which passages join them."""

    sites: Sequence[Site]
    passages: Sequence[Passage] = ()
    shortcut: Passage | None = None
    """This passage leads back from the ambush, and opens when that is cleared."""
    golden: Passage | None = None
    """This passage leads into the ambush, and has the golden door."""


@dataclass(frozen=True)
class _Choice:
    """These are the rooms that were drawn for a floor."""

    start: Room
    loop: Sequence[Room]
    """The loop is the ordinary rooms and then the ambush, in the order that they are met."""
    tail: Sequence[Room]
    """The tail leads on from the ambush. It is the stairs, after any shop with a way through."""
    side_rooms: Sequence[Room]


def plan_floor(
    rooms: Sequence[Room],
    zone: str,
    rules: ShapeRules,
    ordinary_rooms: int,
    side_roles: Sequence[RoomRole],
    locked: bool,
    rng: RngStream,
) -> FloorPlan:
    """Returns a random plan. If authors' rooms leave no place for a shortcut, it has none.

    Side rooms that do not fit are left out, the last first.
    """
    for _ in range(_DRAWS):
        choice = _choose(_RoomDeck(rooms, zone, rng), rules, ordinary_rooms, side_roles)
        plans, total = list[FloorPlan](), 1 + len([*choice.loop, *choice.tail, *choice.side_rooms])
        for _ in range(_TRIES):
            if plan := _Arranger(rules, locked, rng).arrange(choice):
                if plan.shortcut and len(plan.sites) == total:
                    return plan
                plans.append(plan)
        if plans:
            return max(plans, key=lambda plan: (len(plan.sites), plan.shortcut is not None))
    raise InputError(f'zone "{zone}": its rooms cannot be joined; give them more doorways')


def plan_arena(rooms: Sequence[Room], zone: str, rng: RngStream) -> FloorPlan:
    """Returns the plan of a floor that is one arena."""
    arena = _RoomDeck(rooms, zone, rng).draw(RoomRole.ARENA, sides=0)
    return FloorPlan([Site.at(rng.one_of(orientations_of(arena)), 0, 0)])


class _RoomDeck:
    """Draws rooms by their weights, and repeats one only when no other will do."""

    def __init__(self, rooms: Sequence[Room], zone: str, rng: RngStream) -> None:
        self._rooms, self._zone, self._rng = rooms, zone, rng
        self._drawn: set[Room] = set()

    def draw(self, role: RoomRole, sides: int = 1, twin: Room | None = None) -> Room:
        """Draws a room with doorways on so many sides, and as large as its `twin` if any is."""
        fitting = [r for r in self._rooms if r.role is role and len(r.doorways) >= sides]
        if not fitting:
            doorways = f" and doorways on {sides} sides" if sides > 1 else ""
            cause = f"no room in maps/rooms has the role {role}{doorways}"
            raise InputError(f'zone "{self._zone}": {cause}')
        fresh = [room for room in fitting if room not in self._drawn] or fitting
        alike = [room for room in fresh if twin and _size(room) == _size(twin)] or fresh
        room = self._rng.weighted([(room, room.weight) for room in alike])
        self._drawn.add(room)
        return room


def _size(room: Room) -> list[int]:
    return sorted((room.floor.width, room.floor.height))


def _choose(
    deck: _RoomDeck, rules: ShapeRules, ordinary_rooms: int, side_roles: Sequence[RoomRole]
) -> _Choice:
    loop, dead_ends = list[Room](), list[Room]()
    for index, role in enumerate([RoomRole.ORDINARY] * ordinary_rooms + [RoomRole.AMBUSH]):
        across = ordinary_rooms - index
        twin = loop[across] if rules.mirrored and across < index else None
        room = deck.draw(role, 1 if role is RoomRole.ORDINARY else 2, twin)
        if len(room.doorways) == 1:
            dead_ends.append(room)
            room = deck.draw(role, 2, twin)
        loop.append(room)
    start = deck.draw(RoomRole.START)
    side_rooms = [*map(deck.draw, side_roles), *dead_ends]
    shops = [room for room in side_rooms if room.role is RoomRole.SHOP and len(room.doorways) > 1]
    others = [room for room in side_rooms if room not in shops]
    return _Choice(start, loop, [*shops, deck.draw(RoomRole.EXIT)], others)


class _Arranger:
    """Makes one try at arranging a floor's rooms."""

    def __init__(self, rules: ShapeRules, locked: bool, rng: RngStream) -> None:
        self._rules, self._locked, self._rng = rules, locked, rng
        self._packing = Packing()
        # The golden door and its barrier take two tiles, and the other half has to match.
        self._wall_tiles = max(rules.wall_tiles, 2 if locked and rules.mirrored else 1)
        self._out = rng.one_of(list(Direction))
        self._turn = rng.one_of([d for d in Direction if axis_of(d) != axis_of(self._out)])
        self._mirror_line = 0
        """A mirrored floor folds along this line between its two halves, in half tiles."""

    def arrange(self, choice: _Choice) -> FloorPlan | None:
        """Returns a plan, or None if the main way does not fit."""
        packing = self._packing
        if not self._lay_loop(choice.loop):
            return None
        *ordinary, ambush = packing.sites
        golden = packing.passages[-1] if self._locked else None
        if shortcut := self._shortcut(ambush):
            packing.add(shortcut)
        if (start := self._attach(choice.start, ordinary[:1])) is None:
            return None
        last: Site | None = ambush
        for room in choice.tail:
            last = last and self._attach(room, [last], start if last is ambush else None)
        if last is None:
            return None
        for room in choice.side_rooms:
            self._attach(room, self._hosts(room, start, ordinary, ambush))
        return FloorPlan(packing.sites, packing.passages, shortcut, golden)

    def _lay_loop(self, loop: Sequence[Room]) -> bool:
        """Lays the rooms out in one row and back in another, and returns whether all fitted."""
        sites, outward = self._packing.sites, (len(loop) + 1) // 2
        ways = [self._out] * (outward - 1) + [self._turn] + [opposite(self._out)] * outward
        sites.append(Site.at(self._orientations(loop[0], ways[0])[0], 0, 0))
        for index, (room, (way, onward)) in enumerate(zip(loop[1:], pairwise(ways), strict=False)):
            if way is self._turn:
                self._fold_beside(sites)
            across = len(loop) - 2 - index
            twin = sites[across] if across <= index else None
            orientations = self._orientations(room, onward)
            sides = sorted(self._rng.shuffled(Direction), key=lambda side: side is not way)
            passages = self._passages_to(orientations, sites[-1], sides, twin)
            passage = next(passages, None)
            if passage and room is loop[-1] and not self._shortcut(passage.far, passage):
                passage = next((p for p in passages if self._shortcut(p.far, p)), passage)
            if passage is None:
                return False
            self._packing.add(passage)
        return True

    def _orientations(self, room: Room, onward: Direction | None = None) -> list[OrientedRoom]:
        """Returns a room's orientations, shuffled. If some lead `onward`, it returns only those."""
        orientations = self._rng.shuffled(orientations_of(room))
        return [oriented for oriented in orientations if onward in oriented.lanes] or orientations

    def _hosts(self, room: Room, start: Site, ordinary: list[Site], ambush: Site) -> list[Site]:
        """Returns the rooms from which a side room may open, the best first.

        A bargain is offered at the start, so that its prize serves the floor. The others come
        late, so that whoever passes one by has not far to go back.
        """
        late = [*self._rng.shuffled([ordinary[-1], ambush]), *ordinary[-2::-1]]
        if room.role is RoomRole.SECRET:  # A barrier in front of it would give it away.
            late.sort(key=lambda site: site is ambush)
        return [start, *reversed(late)] if room.is_alcove else [*late, start]

    def _attach(self, room: Room, hosts: Iterable[Site], twin: Site | None = None) -> Site | None:
        """Puts a room beside the first host that has space for it."""
        for host in hosts:
            sides = self._rng.shuffled(Direction)
            passages = self._passages_to(self._orientations(room), host, sides, twin)
            passage = next(passages, None)
            if passage and room.is_alcove and len(passage.lanes) < _ALCOVE_TILES:
                passage = next((p for p in passages if len(p.lanes) == _ALCOVE_TILES), passage)
            if passage:
                self._packing.add(passage)
                return passage.far
        return None

    def _passages_to(
        self,
        orientations: Sequence[OrientedRoom],
        host: Site,
        sides: Sequence[Direction],
        twin: Site | None,
    ) -> Iterator[Passage]:
        """Yields a passage to each place beside a host where a room could lie, the best first."""
        room, rules = orientations[0].room, self._rules
        lengths = self._lengths(host.oriented.room, room)
        width = _arch_tiles(host.oriented.room, room, rules) or 1
        places = self._places(orientations, host, sides, lengths)
        if twin and rules.mirrored:
            wanted = self._mirrored(twin.box)
            places = sorted(places, key=lambda place: _misfit(place[0].box, wanted))
        for site, side in places:
            if self._packing.is_free(site.box) and (
                passage := self._packing.passage(host, site, side, lengths, width)
            ):
                yield passage

    def _places(
        self,
        orientations: Sequence[OrientedRoom],
        host: Site,
        sides: Sequence[Direction],
        lengths: range,
    ) -> Iterable[tuple[Site, Direction]]:
        """Yields each site whose doorways face some of the host's, with the host's side."""
        for side in sides:
            ours, along = host.lanes(side), 1 - axis_of(side)
            # Those that are alike along this wall fit in the same places, so the first will do.
            unlike = {(p.size, p.lanes.get(opposite(side), ())): p for p in reversed(orientations)}
            places = []
            for (size, theirs), oriented in reversed(unlike.items()):
                edges = sorted({lane - own for lane in ours for own in theirs})
                middle = host.box.middle(along) - size[along]
                places += [(abs(2 * edge - middle), oriented, edge) for edge in edges]
            if self._rules.centred or orientations[0].room.role not in _LOOP_ROLES:
                places.sort(key=lambda place: place[0])
            else:  # Rooms that barely overlap would spread the floor out.
                places.sort(key=lambda place: place[0] + self._rng.below(8))
            for length in lengths:
                yield from ((host.beside(p, side, edge, length), side) for _, p, edge in places)

    def _lengths(self, near: Room, far: Room) -> range:
        """Returns how long a passage may be. An ambush's has a barrier, as well as any door."""
        if far.role is RoomRole.AMBUSH:
            both = self._locked
        else:
            both = near.role is RoomRole.AMBUSH and (far.has_enemies or far.role is RoomRole.SECRET)
        shortest = self._wall_tiles if far.role in _LOOP_ROLES else 1
        longest = SAFE_DOOR_STEPS if RoomRole.START in (near.role, far.role) else _MAX_WALL_TILES
        return range(max(shortest, 1 + both), longest + 1)

    def _shortcut(self, ambush: Site, entrance: Passage | None = None) -> Passage | None:
        """Returns a passage back from the ambush to the earliest room that it lies beside.

        It keeps clear of the ambush's `entrance`, if that is not packed yet.
        """
        earlier = self._packing.sites[: -1 if entrance else -2]
        for site in earlier:
            for side in Direction:
                passage = self._packing.passage(ambush, site, side, range(1, _MAX_WALL_TILES + 1))
                if passage and not (
                    entrance and Box.around(entrance.tiles).touches(Box.around(passage.tiles))
                ):
                    return passage
        return None

    def _fold_beside(self, sites: Sequence[Site]) -> None:
        """Puts the mirror line in the wall beside the broadest of some rooms."""
        axis, wall = axis_of(self._turn), self._wall_tiles
        if sum(OFFSETS[self._turn]) > 0:
            self._mirror_line = 2 * max(site.box[axis + 2] for site in sites) + wall
        else:
            self._mirror_line = 2 * min(site.box[axis] for site in sites) - wall

    def _mirrored(self, box: Box) -> Box:
        line = self._mirror_line
        if axis_of(self._turn):
            return Box(box.left, line - box.bottom, box.right, line - box.top)
        return Box(line - box.right, box.top, line - box.left, box.bottom)


def _arch_tiles(near: Room, far: Room, rules: ShapeRules) -> int:
    """Returns how wide an opening may be. An alcove's is wide, so that it is seen at a glance."""
    if far.is_alcove and near.role is not RoomRole.AMBUSH:
        return _ALCOVE_TILES
    return rules.arch_tiles if near.role is far.role is RoomRole.ORDINARY else 0


def _misfit(box: Box, wanted: Box) -> int:
    return sum(abs(ours - theirs) for ours, theirs in zip(box, wanted, strict=True))

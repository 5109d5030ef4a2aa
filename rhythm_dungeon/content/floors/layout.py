"""A floor's rooms are planned on a grid, chosen, laid out, and joined by corridors."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import count, groupby, product
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from rhythm_dungeon.content.floors.definitions import ZoneDefinition
from rhythm_dungeon.content.floors.rooms import Room, RoomRole, setting, with_settings
from rhythm_dungeon.content.floors.transforms import ORIENTATIONS, Transform, tile_rectangle
from rhythm_dungeon.content.levels.map_objects import split_list
from rhythm_dungeon.content.levels.object_classes import ALL_LINKS, IN_ROOM
from rhythm_dungeon.content.tiled.model import MapObject
from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.rng import Rng
from rhythm_dungeon.engine.basics.tiles import (
    DIRECTIONS,
    Direction,
    Tile,
    line,
    neighbours,
    opposite,
    steps_to,
    toward,
)
from rhythm_dungeon.errors import InputError

T = TypeVar("T")

_ENTRANCE_CLEARANCE_STEPS = 3
_RING = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))

GridCell = tuple[int, int]
CellLink = tuple[GridCell, GridCell]

_LOOP = ((0, 0), (1, 0), (0, 1), (1, 1))
_MIN_ROOMS = 6

_GAP_TILES = 3
"""The gap between rooms holds a wall, a line on which a corridor can bend, and a wall."""
_MARGIN_TILES = 2
_SIDES = ((Direction.LEFT, Direction.RIGHT), (Direction.UP, Direction.DOWN))

_RoomChoice = tuple[Room, Transform]


class RngStream:
    """Draws numbers one after another from the engine's `Rng`, under one label."""

    def __init__(self, rng: Rng, label: str) -> None:
        self._rng, self._label, self._counter = rng, label, count()

    def substream(self, label: str) -> "RngStream":
        """Returns an independent stream, so that tuning the loot does not move the walls."""
        return RngStream(self._rng, f"{self._label}/{label}")

    def below(self, limit: int) -> int:
        return self._rng.below(limit, next(self._counter), self._label)

    def grid_below(self, limit: int, shape: tuple[int, ...]) -> NDArray[np.int64]:
        cells = np.arange(math.prod(shape), dtype=np.int64).reshape(shape)
        return self._rng.each_below(limit, cells, f"{self._label} {next(self._counter)}")

    def chance(self, share: Decimal) -> bool:
        return self._rng.chance(share, next(self._counter), self._label)

    def one_of(self, choices: Sequence[T]) -> T:
        return choices[self.below(len(choices))]

    def weighted(self, choices: Sequence[tuple[T, int]]) -> T:
        left = self.below(sum(weight for _, weight in choices))
        return next(choice for choice, weight in choices if (left := left - weight) < 0)

    def shuffled(self, choices: Iterable[T]) -> list[T]:
        return sorted(choices, key=lambda _: self.below(1 << 32))


@dataclass(eq=False)
class PlacedRoom:
    """A placed room has its tiles and objects in the coordinates of the floor that it is on."""

    room: Room
    transform: Transform
    floor: frozenset[Tile]
    pits: frozenset[Tile]
    main_area: frozenset[Tile]
    free_tiles: list[Tile]
    """These tiles of the main area have nothing on them yet."""
    objects: dict[int, MapObject] = field(default_factory=dict)
    entrances: list[Tile] = field(default_factory=list)
    """These are the doorways that have a corridor."""

    def doorways(self, side: Direction) -> list[Tile]:
        """Returns the doorways on one side of the room as it is placed, the best first."""
        own = (
            tiles
            for way, tiles in self.room.doorways.items()
            if self.transform.direction(way) is side
        )
        return [self.transform.tile(tile) for tile in next(own)]

    def objects_of_class(self, *class_names: str) -> list[MapObject]:
        return [entry for entry in self.objects.values() if entry.class_name in class_names]

    def unfilled(self, class_name: str, name: str = "kind") -> list[MapObject]:
        """Returns the objects of a class that lack a setting, for the floor to fill in."""
        return [entry for entry in self.objects_of_class(class_name) if not setting(entry, name)]

    def change(self, entry: MapObject, **settings: object) -> None:
        """Sets some of an object's properties. An empty value removes its property."""
        self.objects[entry.id] = with_settings(self.objects[entry.id], **settings)

    def remove(self, entry: MapObject) -> None:
        del self.objects[entry.id]

    def inner_free_tiles(self) -> list[Tile]:
        """Returns the free tiles away from the entrances, or else all that are not entrances."""
        return [
            tile
            for tile in self.free_tiles
            if all(steps_to(way, 1, tile) >= _ENTRANCE_CLEARANCE_STEPS for way in self.entrances)
        ] or [tile for tile in self.free_tiles if tile not in self.entrances]

    def inwards(self, tile: Tile) -> Direction:
        """Returns the direction from a tile towards the middle of the room."""
        floor = self.room.floor
        middle = self.transform.tile((floor.left + floor.width // 2, floor.top + floor.height // 2))
        return toward(tile, 1, middle)

    def is_narrow_at(self, tile: Tile) -> bool:
        """Returns whether a body on a tile could not be walked round within a step of it."""
        ring = [(tile[0] + dx, tile[1] + dy) in self.main_area for dx, dy in _RING]
        sides = range(0, len(ring), 2)
        return sum(ring[n] and not (ring[n - 1] and ring[n - 2]) for n in sides) > 1


class FloorDraft:
    """A draft is a floor while it is being put together: its rooms, floor tiles and decor."""

    def __init__(self) -> None:
        self.placed_rooms: list[PlacedRoom] = []
        self.floor: list[Tile] = []
        self.decor: dict[Tile, str] = {}
        self._last_id = 0

    def add_room(self, room: Room, transform: Transform) -> PlacedRoom:
        """Places a room.

        The first room's objects keep their ids, and later rooms' ids follow on.
        """
        parts = (room.floor, room.pits, room.main_area, room.free_tiles)
        floor, pits, main_area, free_tiles = ([*map(transform.tile, tiles)] for tiles in parts)
        placed = PlacedRoom(
            room, transform, frozenset(floor), frozenset(pits), frozenset(main_area), free_tiles
        )
        self.placed_rooms.append(placed)
        self.floor += floor
        self.decor |= {transform.tile(tile): name for tile, name in room.decor.items()}
        for entry in room.objects:
            ids = {link: setting(entry, link) for link in ALL_LINKS}
            links = {k: int(v) and int(v) + self._last_id for k, v in ids.items() if v.isdecimal()}
            moved = replace(entry, id=entry.id + self._last_id, shape=transform.shape(entry.shape))
            if entry.class_name == "conveyor":
                facing = transform.direction(Direction(setting(entry, "facing")))
                moved = with_settings(moved, facing=facing)
            if IN_ROOM in entry.properties:
                moved = _rewired(moved, self._last_id, Region.of(floor))
            placed.objects[moved.id] = with_settings(moved, **links) if links else moved
        self._last_id = max(placed.objects, default=self._last_id)
        for tile, width in _row_spans(pits):
            pit = self.add(placed, "pit", tile)
            placed.objects[pit.id] = replace(pit, shape=tile_rectangle(tile, width))
        return placed

    def add(self, placed: PlacedRoom, class_name: str, tile: Tile, **settings: object) -> MapObject:
        """Adds a one-tile object to a room, and returns it."""
        self._last_id += 1
        entry = with_settings(
            MapObject(self._last_id, "", class_name, tile_rectangle(tile), {}), **settings
        )
        placed.objects[entry.id] = entry
        if tile in placed.free_tiles:
            placed.free_tiles.remove(tile)
        return entry

    @property
    def objects(self) -> list[MapObject]:
        return [entry for placed in self.placed_rooms for entry in placed.objects.values()]


def _rewired(entry: MapObject, id_shift: int, floor: Region) -> MapObject:
    """Returns a wired object with its own copy's targets, and the box of that copy."""
    targets = (str(int(id_) + id_shift) for id_ in split_list(setting(entry, "targets")))
    box = f"{floor.left - 1},{floor.top - 1},{floor.width + 2},{floor.height + 2}"
    return with_settings(entry, targets=",".join(targets), **{IN_ROOM: box})


def _row_spans(tiles: list[Tile]) -> Iterator[tuple[Tile, int]]:
    """Yields the first tile and the length of each unbroken row of tiles."""
    ordered = enumerate(sorted(tiles, key=lambda tile: tile[::-1]))
    for _, span in groupby(ordered, key=lambda each: (each[1][1], each[1][0] - each[0])):
        (_, first), *rest = span
        yield first, 1 + len(rest)


@dataclass
class GridPlan:
    """A plan says which rooms a floor has and which are joined, on a grid with a room to a cell.

    The start and the ordinary rooms are joined wherever they touch, which makes the loops. The exit
    and the side rooms are attached to those. The ambush either holds the key to the exit or is the
    only way to it, so no floor can be won without a fight.
    """

    cells: dict[GridCell, RoomRole]
    links: list[CellLink]
    """Each link is a pair of joined cells. A room that was attached to another comes second."""
    gate: CellLink | None = None
    """The golden door is on this link, if the floor has one."""
    guarded: bool = False
    """If true, a guard at the golden door has its key. Otherwise the key lies in the ambush."""

    def sides(self, cell: GridCell) -> list[Direction]:
        """Returns the sides on which a cell is joined to others."""
        others = (
            there if here == cell else here for here, there in self.links if cell in (here, there)
        )
        return [_side_towards(cell, other) for other in others]

    def attach(self, role: RoomRole, hosts: Sequence[GridCell], rng: RngStream) -> CellLink | None:
        """Attaches a room to the first host with a free side, keeping the floor compact."""
        for host in hosts:
            if free := [cell for cell in rng.shuffled(neighbours(host)) if cell not in self.cells]:
                cell = min(free, key=lambda cell: _extent([cell, *self.cells]))
                self.cells[cell] = role
                self.links.append((host, cell))
                return host, cell
        return None


def _side_towards(cell: GridCell, other: GridCell) -> Direction:
    return DIRECTIONS[other[0] - cell[0], other[1] - cell[1]]


def generate_plan(zone: ZoneDefinition, side_rooms: Sequence[RoomRole], rng: RngStream) -> GridPlan:
    """Returns a random plan for a floor.

    Side rooms that do not fit are left out, the last first.
    """
    locked = rng.chance(zone.lock_chance)
    key_in_ambush = locked and rng.below(2) == 0
    tail = 1 if key_in_ambush else 2
    side_rooms = side_rooms[: max(1, zone.rooms - len(_LOOP) - tail)]
    total = max(_MIN_ROOMS, zone.rooms - rng.weighted([(0, 3), (1, 2), (2, 1)]))
    plan = _looped_plan(total - tail - len(side_rooms), rng)
    start = rng.one_of(list(plan.cells))
    far_first = sorted(rng.shuffled(plan.cells), key=lambda cell: -steps_to(cell, 1, start))[:-1]
    plan.cells[start] = RoomRole.START
    if key_in_ambush:
        ambush = far_first.pop(0)
        plan.cells[ambush] = RoomRole.AMBUSH
        far_first.sort(key=lambda cell: -steps_to(cell, 1, ambush))
        exit_link = plan.attach(RoomRole.EXIT, far_first, rng)
    else:
        exit_link = plan.attach(RoomRole.AMBUSH, far_first, rng)
    if exit_link is None or not (key_in_ambush or plan.attach(RoomRole.EXIT, exit_link[1:], rng)):
        return generate_plan(zone, side_rooms, rng)  # A large floor can wall its far end in.
    plan.gate, plan.guarded = exit_link if locked else None, locked and not key_in_ambush
    for role in side_rooms:
        hosts = sorted(rng.shuffled(far_first), key=lambda cell: len(plan.sides(cell)))
        plan.attach(role, [*hosts, start], rng)
    return plan


def _looped_plan(rooms: int, rng: RngStream) -> GridPlan:
    """Returns a compact plan of ordinary rooms, which has at least one loop."""
    cells: list[GridCell] = list(_LOOP)
    while len(cells) < rooms:
        rim = [other for cell in cells for other in neighbours(cell) if other not in cells]
        cells.append(max(rng.shuffled(rim), key=rim.count))
    onward = ((cell, (cell[0] + dx, cell[1] + 1 - dx)) for cell in cells for dx in (0, 1))
    return GridPlan(
        dict.fromkeys(cells, RoomRole.ORDINARY), [link for link in onward if link[1] in cells]
    )


def _extent(cells: Sequence[GridCell]) -> int:
    xs, ys = [x for x, _ in cells], [y for _, y in cells]
    return (max(xs) - min(xs) + 1) * (max(ys) - min(ys) + 1)


def _choose_room(
    rooms: Sequence[Room], role: RoomRole, sides: Sequence[Direction], rng: RngStream
) -> _RoomChoice | None:
    """Draws a room of a role, and an orientation that gives it doorways on the given sides."""
    fitting = []
    for room in (room for room in rooms if room.role is role):
        transforms = [
            transform
            for transform in ORIENTATIONS
            if set(sides) <= set(map(transform.direction, room.doorways))
        ]
        fitting += [((room, transforms), room.weight)] if transforms else []
    if not fitting:
        return None
    room, transforms = rng.weighted(fitting)
    return room, rng.one_of(transforms)


def choose_rooms(
    plan: GridPlan, rooms: Sequence[Room], zone: str, rng: RngStream
) -> dict[GridCell, _RoomChoice]:
    """Draws a room for each cell of a plan, repeating one only when no other fits."""
    chosen, unused = {}, list(rooms)
    for cell, role in plan.cells.items():
        sides = plan.sides(cell)
        choice = _choose_room(unused, role, sides, rng) or _choose_room(rooms, role, sides, rng)
        if choice is None:
            doorways = f" and doorways on {len(sides)} sides" if len(sides) > 1 else ""
            raise InputError(f'zone "{zone}": no room in maps/rooms has the role {role}{doorways}')
        chosen[cell], unused = choice, [room for room in unused if room is not choice[0]]
    return chosen


def lay_out(
    draft: FloorDraft, plan: GridPlan, chosen: Mapping[GridCell, _RoomChoice]
) -> tuple[dict[GridCell, PlacedRoom], dict[CellLink, list[Tile]]]:
    """Adds the chosen rooms to a draft, digs the corridors, and returns both.

    Each column or row of the grid is as broad as its broadest room, and corridors bend only between
    them.
    """
    boxes = {cell: _box(*choice) for cell, choice in chosen.items()}
    bands = [
        _bands({cell: size[axis] for cell, (_, size) in boxes.items()}, axis) for axis in (0, 1)
    ]
    placed_rooms = {}
    for cell, (room, transform) in chosen.items():
        (corner, size), sides, shift = boxes[cell], plan.sides(cell), []
        for axis, (before, after) in enumerate(_SIDES):
            edge, breadth = bands[axis][cell[axis]]
            # A room with a neighbour on only one side lies against that side of its band.
            halves = 1 + int(after in sides) - int(before in sides)
            shift.append(edge + (breadth - size[axis]) * halves // 2 - corner[axis])
        placed_rooms[cell] = draft.add_room(room, replace(transform, shift=(shift[0], shift[1])))
    corridors = {}
    for here, there in plan.links:
        side, axis = _side_towards(here, there), int(here[0] == there[0])
        bend = bands[axis][max(here[axis], there[axis])][0] - _GAP_TILES // 2 - 1
        ends = product(
            placed_rooms[here].doorways(side), placed_rooms[there].doorways(opposite(side))
        )
        start, end = min(ends, key=lambda pair: steps_to(pair[0], 1, pair[1]))
        first, second = ((t[0], bend) if axis else (bend, t[1]) for t in (start, end))
        corridors[here, there] = [*line(start, first), *line(first, second), *line(second, end)][
            :-1
        ]
        draft.floor += corridors[here, there]
        placed_rooms[here].entrances.append(start)
        placed_rooms[there].entrances.append(end)
    return placed_rooms, corridors


def _box(room: Room, transform: Transform) -> tuple[Tile, Tile]:
    """Returns the top-left tile and the size of a room, once it is transformed."""
    floor = room.floor
    last = floor.left + floor.width - 1, floor.top + floor.height - 1
    (x0, y0), (x1, y1) = transform.tile(floor.corner), transform.tile(last)
    return (min(x0, x1), min(y0, y1)), (abs(x1 - x0) + 1, abs(y1 - y0) + 1)


def _bands(sizes: Mapping[GridCell, int], axis: int) -> dict[int, tuple[int, int]]:
    """Returns where each column or row of the grid starts, and how broad it is."""
    bands, start = {}, _MARGIN_TILES
    for number in sorted({cell[axis] for cell in sizes}):
        breadth = max(size for cell, size in sizes.items() if cell[axis] == number)
        bands[number], start = (start, breadth), start + breadth + _GAP_TILES
    return bands

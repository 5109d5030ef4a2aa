"""This module plans which rooms a floor has, lays them out on a grid, and digs the corridors."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import count, groupby, product
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from rhythm_dungeon.content.floors.definitions import ZoneDefinition
from rhythm_dungeon.content.floors.rooms import Purpose, Room, setting, with_settings
from rhythm_dungeon.content.floors.transforms import TURNS, Transform, square
from rhythm_dungeon.content.levels.object_classes import ALL_LINKS
from rhythm_dungeon.content.tiled.model import MapObject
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

# MERGED draws: The engine's dice, thrown one after another.

T = TypeVar("T")


class RngStream:
    def __init__(self, rng: Rng, purpose: str) -> None:
        self._rng, self._purpose, self._throws = rng, purpose, count()

    def apart(self, purpose: str) -> "RngStream":
        """A stream of its own, so that tuning the loot does not move the walls."""
        return RngStream(self._rng, f"{self._purpose}/{purpose}")

    def below(self, limit: int) -> int:
        return self._rng.below(limit, next(self._throws), self._purpose)

    def grid_below(self, limit: int, shape: tuple[int, ...]) -> NDArray[np.int64]:
        cells = np.arange(math.prod(shape), dtype=np.int64).reshape(shape)
        return self._rng.each_below(limit, cells, f"{self._purpose} {next(self._throws)}")

    def chance(self, share: Decimal) -> bool:
        return self._rng.chance(share, next(self._throws), self._purpose)

    def one_of(self, choices: Sequence[T]) -> T:
        return choices[self.below(len(choices))]

    def weighted(self, choices: Sequence[tuple[T, int]]) -> T:
        left = self.below(sum(weight for _, weight in choices))
        return next(choice for choice, weight in choices if (left := left - weight) < 0)

    def shuffled(self, choices: Iterable[T]) -> list[T]:
        return sorted(choices, key=lambda _: self.below(1 << 32))


# MERGED draft: A floor while it is being put together.

_ELBOW_ROOM_STEPS = 3
_RING = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


@dataclass(eq=False)
class Wing:
    """A room where it lies on a floor."""

    room: Room
    turn: Transform
    floor: frozenset[Tile]
    pits: frozenset[Tile]
    hall: frozenset[Tile]
    spots: list[Tile]
    """Those that are still free."""
    objects: dict[int, MapObject] = field(default_factory=dict)
    entrances: list[Tile] = field(default_factory=list)
    """The doorways that have a corridor."""

    def doorways(self, side: Direction) -> list[Tile]:
        own = (
            tiles for way, tiles in self.room.doorways.items() if self.turn.direction(way) is side
        )
        return [self.turn.tile(tile) for tile in next(own)]

    def having(self, *class_names: str) -> list[MapObject]:
        return [entry for entry in self.objects.values() if entry.class_name in class_names]

    def left_open(self, class_name: str, name: str = "kind") -> list[MapObject]:
        """The objects of a class that lack a setting, for the floor to fill in."""
        return [entry for entry in self.having(class_name) if not setting(entry, name)]

    def change(self, entry: MapObject, **settings: object) -> None:
        self.objects[entry.id] = with_settings(self.objects[entry.id], **settings)

    def remove(self, entry: MapObject) -> None:
        del self.objects[entry.id]

    def inner_spots(self) -> list[Tile]:
        """Those that are not just inside a doorway, if there are any."""
        return [
            tile
            for tile in self.spots
            if all(steps_to(way, 1, tile) >= _ELBOW_ROOM_STEPS for way in self.entrances)
        ] or [tile for tile in self.spots if tile not in self.entrances]

    def inwards(self, tile: Tile) -> Direction:
        floor = self.room.floor
        middle = self.turn.tile((floor.left + floor.width // 2, floor.top + floor.height // 2))
        return toward(tile, 1, middle)

    def is_narrow_at(self, tile: Tile) -> bool:
        """Whether a body here could not be walked round within a step of it."""
        ring = [(tile[0] + dx, tile[1] + dy) in self.hall for dx, dy in _RING]
        sides = range(0, len(ring), 2)
        return sum(ring[n] and not (ring[n - 1] and ring[n - 2]) for n in sides) > 1


class Draft:
    def __init__(self) -> None:
        self.wings: list[Wing] = []
        self.floor: list[Tile] = []
        self.decor: dict[Tile, str] = {}
        self._last_id = 0

    def add_room(self, room: Room, turn: Transform) -> Wing:
        """The first room's objects keep their ids, and each later room's follow on."""
        parts = (room.floor, room.pits, room.hall, room.spots)
        floor, pits, hall, spots = ([*map(turn.tile, tiles)] for tiles in parts)
        wing = Wing(room, turn, frozenset(floor), frozenset(pits), frozenset(hall), spots)
        self.wings.append(wing)
        self.floor += floor
        self.decor |= {turn.tile(tile): name for tile, name in room.decor.items()}
        for entry in room.objects:
            ids = {link: setting(entry, link) for link in ALL_LINKS}
            links = {k: int(v) and int(v) + self._last_id for k, v in ids.items() if v.isdecimal()}
            moved = replace(entry, id=entry.id + self._last_id, shape=turn.shape(entry.shape))
            wing.objects[moved.id] = with_settings(moved, **links) if links else moved
        self._last_id = max(wing.objects, default=self._last_id)
        for tile, width in _runs(pits):
            pit = self.add(wing, "pit", tile)
            wing.objects[pit.id] = replace(pit, shape=square(tile, width))
        return wing

    def add(self, wing: Wing, class_name: str, tile: Tile, **settings: object) -> MapObject:
        self._last_id += 1
        entry = with_settings(
            MapObject(self._last_id, "", class_name, square(tile), {}), **settings
        )
        wing.objects[entry.id] = entry
        if tile in wing.spots:
            wing.spots.remove(tile)
        return entry

    @property
    def objects(self) -> list[MapObject]:
        return [entry for wing in self.wings for entry in wing.objects.values()]


def _runs(tiles: list[Tile]) -> Iterator[tuple[Tile, int]]:
    """The first tile and the length of each unbroken row."""
    ordered = enumerate(sorted(tiles, key=lambda tile: tile[::-1]))
    for _, run in groupby(ordered, key=lambda each: (each[1][1], each[1][0] - each[0])):
        (_, first), *rest = run
        yield first, 1 + len(rest)


# MERGED plan: Which rooms a floor has and which are joined, on a grid with a room to a cell. The start and the ordinary rooms are joined wherever they touch, which makes the loops. The stairs and the side rooms hang off those. The ambush either holds the key to the stairs or is the only way to them, so no floor can be won without a fight.  # noqa: E501

Cell = tuple[int, int]
Link = tuple[Cell, Cell]

_LOOP = ((0, 0), (1, 0), (0, 1), (1, 1))
_FEWEST_ROOMS = 6


@dataclass
class Plan:
    cells: dict[Cell, Purpose]
    links: list[Link]
    """A room that hangs off another is the second of the two."""
    gate: Link | None = None
    """Where the golden door is."""
    guarded: bool = False
    """Whether a guard at that door has its key. Otherwise it lies in the ambush."""

    def sides(self, cell: Cell) -> list[Direction]:
        others = (
            there if here == cell else here for here, there in self.links if cell in (here, there)
        )
        return [side_towards(cell, other) for other in others]

    def hang(self, purpose: Purpose, hosts: Sequence[Cell], draws: RngStream) -> Link | None:
        """Off the first host that has room, wherever that keeps the floor most compact."""
        for host in hosts:
            if free := [
                cell for cell in draws.shuffled(neighbours(host)) if cell not in self.cells
            ]:
                cell = min(free, key=lambda cell: _extent([cell, *self.cells]))
                self.cells[cell] = purpose
                self.links.append((host, cell))
                return host, cell
        return None


def side_towards(cell: Cell, other: Cell) -> Direction:
    return DIRECTIONS[other[0] - cell[0], other[1] - cell[1]]


def draw_plan(zone: ZoneDefinition, side_rooms: Sequence[Purpose], draws: RngStream) -> Plan:
    """Side rooms that do not fit are left out, the last first."""
    locked = draws.chance(zone.lock_chance)
    key_in_ambush = locked and draws.below(2) == 0
    tail = 1 if key_in_ambush else 2
    side_rooms = side_rooms[: max(1, zone.rooms - len(_LOOP) - tail)]
    total = max(_FEWEST_ROOMS, zone.rooms - draws.weighted([(0, 3), (1, 2), (2, 1)]))
    plan = _looped(total - tail - len(side_rooms), draws)
    start = draws.one_of(list(plan.cells))
    far_first = sorted(draws.shuffled(plan.cells), key=lambda cell: -steps_to(cell, 1, start))[:-1]
    plan.cells[start] = Purpose.START
    if key_in_ambush:
        ambush = far_first.pop(0)
        plan.cells[ambush] = Purpose.AMBUSH
        far_first.sort(key=lambda cell: -steps_to(cell, 1, ambush))
        way_on = plan.hang(Purpose.EXIT, far_first, draws)
    else:
        way_on = plan.hang(Purpose.AMBUSH, far_first, draws)
    if way_on is None or not (key_in_ambush or plan.hang(Purpose.EXIT, way_on[1:], draws)):
        return draw_plan(zone, side_rooms, draws)  # A large floor can wall its far end in.
    plan.gate, plan.guarded = way_on if locked else None, locked and not key_in_ambush
    for purpose in side_rooms:
        hosts = sorted(draws.shuffled(far_first), key=lambda cell: len(plan.sides(cell)))
        plan.hang(purpose, [*hosts, start], draws)
    return plan


def _looped(rooms: int, draws: RngStream) -> Plan:
    cells: list[Cell] = list(_LOOP)
    while len(cells) < rooms:
        rim = [other for cell in cells for other in neighbours(cell) if other not in cells]
        cells.append(max(draws.shuffled(rim), key=rim.count))
    onward = ((cell, (cell[0] + dx, cell[1] + 1 - dx)) for cell in cells for dx in (0, 1))
    return Plan(
        dict.fromkeys(cells, Purpose.ORDINARY), [link for link in onward if link[1] in cells]
    )


def _extent(cells: Sequence[Cell]) -> int:
    xs, ys = [x for x, _ in cells], [y for _, y in cells]
    return (max(xs) - min(xs) + 1) * (max(ys) - min(ys) + 1)


# MERGED layout: Chooses a room for each cell of a plan, lays the rooms out, and digs the corridors.

_GAP_TILES = 3
"""A wall, a line on which a corridor can bend, and a wall."""
_MARGIN_TILES = 2
_SIDES = ((Direction.LEFT, Direction.RIGHT), (Direction.UP, Direction.DOWN))

Choice = tuple[Room, Transform]


def choose_room(
    rooms: Sequence[Room], purpose: Purpose, sides: Sequence[Direction], draws: RngStream
) -> Choice | None:
    """One that can be turned to have doorways on those sides."""
    fitting = []
    for room in (room for room in rooms if room.purpose is purpose):
        turns = [turn for turn in TURNS if set(sides) <= set(map(turn.direction, room.doorways))]
        fitting += [((room, turns), room.weight)] if turns else []
    if not fitting:
        return None
    room, turns = draws.weighted(fitting)
    return room, draws.one_of(turns)


def choose_rooms(
    plan: Plan, rooms: Sequence[Room], zone: str, draws: RngStream
) -> dict[Cell, Choice]:
    """No room twice, while there are others."""
    chosen, unused = {}, list(rooms)
    for cell, purpose in plan.cells.items():
        sides = plan.sides(cell)
        choice = choose_room(unused, purpose, sides, draws) or choose_room(
            rooms, purpose, sides, draws
        )
        if choice is None:
            doorways = f" and doorways on {len(sides)} sides" if len(sides) > 1 else ""
            raise InputError(
                f'zone "{zone}": no room in maps/rooms has the role {purpose}{doorways}'
            )
        chosen[cell], unused = choice, [room for room in unused if room is not choice[0]]
    return chosen


def lay_out(
    draft: Draft, plan: Plan, chosen: Mapping[Cell, Choice]
) -> tuple[dict[Cell, Wing], dict[Link, list[Tile]]]:
    """Each column is as wide as its widest room. Corridors bend only between the columns."""
    boxes = {cell: _box(*choice) for cell, choice in chosen.items()}
    bands = [
        _bands({cell: size[axis] for cell, (_, size) in boxes.items()}, axis) for axis in (0, 1)
    ]
    wings = {}
    for cell, (room, turn) in chosen.items():
        (corner, size), sides, shift = boxes[cell], plan.sides(cell), []
        for axis, (before, after) in enumerate(_SIDES):
            edge, breadth = bands[axis][cell[axis]]
            halves = 1 + (after in sides) - (before in sides)  # It leans towards its neighbour.
            shift.append(edge + (breadth - size[axis]) * halves // 2 - corner[axis])
        wings[cell] = draft.add_room(room, replace(turn, shift=(shift[0], shift[1])))
    corridors = {}
    for here, there in plan.links:
        side, axis = side_towards(here, there), int(here[0] == there[0])
        bend = bands[axis][max(here[axis], there[axis])][0] - _GAP_TILES // 2 - 1
        ends = product(wings[here].doorways(side), wings[there].doorways(opposite(side)))
        start, end = min(ends, key=lambda pair: steps_to(pair[0], 1, pair[1]))
        first, second = ((t[0], bend) if axis else (bend, t[1]) for t in (start, end))
        corridors[here, there] = [*line(start, first), *line(first, second), *line(second, end)][
            :-1
        ]
        draft.floor += corridors[here, there]
        wings[here].entrances.append(start)
        wings[there].entrances.append(end)
    return wings, corridors


def _box(room: Room, turn: Transform) -> tuple[Tile, Tile]:
    """Its corner and its size, once it is turned."""
    floor = room.floor
    last = floor.left + floor.width - 1, floor.top + floor.height - 1
    (x0, y0), (x1, y1) = turn.tile(floor.corner), turn.tile(last)
    return (min(x0, x1), min(y0, y1)), (abs(x1 - x0) + 1, abs(y1 - y0) + 1)


def _bands(sizes: Mapping[Cell, int], axis: int) -> dict[int, tuple[int, int]]:
    """Where each column or row starts, and how broad it is."""
    bands, start = {}, _MARGIN_TILES
    for number in sorted({cell[axis] for cell in sizes}):
        breadth = max(size for cell, size in sizes.items() if cell[axis] == number)
        bands[number], start = (start, breadth), start + breadth + _GAP_TILES
    return bands

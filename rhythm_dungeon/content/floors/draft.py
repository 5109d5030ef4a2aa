"""A draft holds a floor's rooms, tiles and objects while the floor is put together."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import count, groupby
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from rhythm_dungeon.content.floors.rooms import Room, setting, with_settings
from rhythm_dungeon.content.floors.transforms import Transform, tile_rectangle
from rhythm_dungeon.content.levels.map_objects import split_list
from rhythm_dungeon.content.levels.object_classes import ALL_LINKS, IN_ROOM
from rhythm_dungeon.content.tiled.model import MapObject
from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.rng import Rng
from rhythm_dungeon.engine.basics.tiles import (
    Direction,
    Tile,
    steps_to,
    toward,
)

T = TypeVar("T")

_ENTRANCE_CLEARANCE_STEPS = 3
_RING = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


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
    box: Region
    """This is the floor as it was drawn, before any erosion."""
    floor: frozenset[Tile]
    pits: frozenset[Tile]
    main_area: frozenset[Tile]
    free_tiles: list[Tile]
    """These tiles of the main area have nothing on them yet."""
    objects: dict[int, MapObject] = field(default_factory=dict)
    entrances: list[Tile] = field(default_factory=list)
    """These are the doorways that have a passage."""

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
        box = Region.of(floor)
        placed = PlacedRoom(
            room,
            transform,
            box,
            frozenset(floor),
            frozenset(pits),
            frozenset(main_area),
            free_tiles,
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
                moved = _rewired(moved, self._last_id, box)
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

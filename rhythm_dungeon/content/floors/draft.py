"""A floor while it is being put together."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby

from rhythm_dungeon.content.floors.rooms import Room, setting, with_settings
from rhythm_dungeon.content.floors.turning import Turn, square
from rhythm_dungeon.content.levels.links import LINKS
from rhythm_dungeon.content.tiled.maps import MapObject
from rhythm_dungeon.engine.basics.tiles import Direction, Tile, steps_to, toward

_ELBOW_ROOM_STEPS = 3
_RING = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


@dataclass(eq=False)
class Wing:
    """A room where it lies on a floor."""

    room: Room
    turn: Turn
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

    def add_room(self, room: Room, turn: Turn) -> Wing:
        """The first room's objects keep their ids, and each later room's follow on."""
        parts = (room.floor, room.pits, room.hall, room.spots)
        floor, pits, hall, spots = ([*map(turn.tile, tiles)] for tiles in parts)
        wing = Wing(room, turn, frozenset(floor), frozenset(pits), frozenset(hall), spots)
        self.wings.append(wing)
        self.floor += floor
        self.decor |= {turn.tile(tile): name for tile, name in room.decor.items()}
        for entry in room.objects:
            ids = {link: setting(entry, link) for link in (*LINKS, "spawner")}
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

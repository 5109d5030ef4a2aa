"""The rooms and the tilesets of a library, each read once."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from weakref import WeakKeyDictionary, proxy

from rhythm_dungeon.content.floors.masonry import read_named_tiles
from rhythm_dungeon.content.floors.room_reading import read_room
from rhythm_dungeon.content.floors.rooms import Room
from rhythm_dungeon.content.floors.trial import alone, try_out
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import BUILT_IN
from rhythm_dungeon.content.problems import Problems
from rhythm_dungeon.content.tiled.maps import MapTile, TiledMap
from rhythm_dungeon.content.tiled.sharing import Shared


class Catalogue:
    def __init__(self, library: Library) -> None:
        self._library: Library = proxy(library)  # Or it would keep its own key alive.
        self._tiles: dict[str, Mapping[str, MapTile]] = {}

    @cached_property
    def rooms(self) -> tuple[Room, ...]:
        """A bad room stops a run as it begins, and not on whichever floor first draws it."""
        rooms, problems, shared = [], Problems(), Shared()
        for _, path in sorted(self._library.packs.rooms().items()):
            with problems.noting():
                rooms.append(room := read_room(path, self._library, shared))
                if room.weight and not path.is_relative_to(BUILT_IN / "maps"):
                    self.try_out(room)
        problems.raise_any()
        return tuple(rooms)

    def rooms_of(self, zone: str) -> list[Room]:
        """A new zone borrows the rooms of a role of which it has none, such as an arena."""
        rooms = [room for room in self.rooms if room.weight]
        own = [room for room in rooms if not room.zones or zone in room.zones]
        purposes = {room.purpose for room in own}
        return own + [room for room in rooms if room.purpose not in purposes]

    def tiles(self, zone: str) -> Mapping[str, MapTile]:
        if zone not in self._tiles:
            self._tiles[zone] = read_named_tiles(self._library, zone)
        return self._tiles[zone]

    def try_out(self, room: Room) -> list[str]:
        """Raises whatever `check` would find in it on a floor, or returns any warnings."""
        return [
            warning
            for zone in room.zones or tuple(self._library.zones)[:1]
            for warning in try_out(room, self._library, zone, self.tiles(zone))
        ]


_catalogues = WeakKeyDictionary[Library, Catalogue]()


def room_map(path: Path, library: Library) -> TiledMap:
    """One room as a level, to play or to render, in the first zone that it turns up in."""
    room = read_room(path, library)
    zone = (*room.zones, *library.zones)[0]
    return alone(room, library, zone, catalogue_of(library).tiles(zone))


def catalogue_of(library: Library) -> Catalogue:
    if library not in _catalogues:
        _catalogues[library] = Catalogue(library)
    return _catalogues[library]

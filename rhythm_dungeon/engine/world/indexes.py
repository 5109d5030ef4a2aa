"""These indexes find lights, sleeping enemies and things by place, so no beat reads them all."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count, product
from operator import attrgetter

import numpy as np

from rhythm_dungeon.engine.basics.region import Region, SpatialHash
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.level import Light, Role, Thing
from rhythm_dungeon.engine.world.bodies import Enemy

_LIGHT_BLOCK_TILES = 16

_BLOCK_TILES = 8
_AREA_BLOCK_TILES = 32
_ID = attrgetter("id")


class LightIndex:
    """Finds a level's lights by place."""

    def __init__(self, lights: Sequence[Light]) -> None:
        self._blocks = SpatialHash[Light](_LIGHT_BLOCK_TILES)
        self._widest_tiles = max((light.radius_tiles for light in lights), default=0)
        for number, light in enumerate(lights):
            self._blocks.add(light.tile, number, light)

    def reaching(self, centre: Tile, tiles: int) -> list[Light]:
        """Returns the lights that could reach a tile within `tiles` of `centre` on both axes."""
        x, y = centre
        return [
            light
            for light in self._blocks.near(centre, tiles + self._widest_tiles)
            if max(abs(x - light.tile[0]), abs(y - light.tile[1])) <= tiles + light.radius_tiles
        ]


class SleeperIndex:
    """Finds sleeping enemies by place, by detection area and by group.

    It lists them in order of id, as a snapshot does not keep the order in which they fell asleep.
    """

    def __init__(self, whole_map: Region, detection_areas: Mapping[int, Region]) -> None:
        self.changed: dict[int, Enemy | None] = {}
        """This holds the enemies that fell asleep since the last frame, and None if one woke."""
        self.tiles = Region(np.zeros_like(whole_map.mask), whole_map.corner)
        """Sleepers cover these tiles.

        The mask changes in place, so use it only to make other regions.
        """
        self._blocks = SpatialHash[Enemy](_BLOCK_TILES)
        self._by_area: defaultdict[int | None, dict[int, Enemy]] = defaultdict(dict)
        self._by_group: defaultdict[int | None, dict[int, Enemy]] = defaultdict(dict)
        self.minions = Counter[int | None]()
        """This counts the sleeping minions of each master."""
        self._areas = SpatialHash[tuple[int, Region]](_AREA_BLOCK_TILES)
        for id_, area in detection_areas.items():
            for tile in product(
                _block_starts(area.left, area.width), _block_starts(area.top, area.height)
            ):
                self._areas.add(tile, id_, (id_, area))

    def add(self, enemy: Enemy) -> None:
        self._blocks.add(enemy.tile, enemy.id, enemy)
        self._by_area[enemy.links.detection_area][enemy.id] = enemy
        self._by_group[enemy.links.group][enemy.id] = enemy
        self.minions[enemy.master] += 1
        self._paint(enemy, True)
        self.changed[enemy.id] = enemy

    def remove(self, enemy: Enemy) -> None:
        self._blocks.remove(enemy.tile, enemy.id)
        del self._by_area[enemy.links.detection_area][enemy.id]
        del self._by_group[enemy.links.group][enemy.id]
        self.minions[enemy.master] -= 1
        self._paint(enemy, False)
        self.changed[enemy.id] = None

    def near(self, centre: Tile, tiles: int) -> list[Enemy]:
        """Returns the sleepers within `tiles` of `centre`, and some that are a little further."""
        (x, y), reach = centre, tiles + 2  # A large body's centre is nearer than its top-left tile.
        return sorted(self._blocks.between((x - reach, y - reach), (x + tiles, y + tiles)), key=_ID)

    def watching(self, tile: Tile) -> list[Enemy]:
        """Returns the sleepers whose detection area holds the tile."""
        areas = (self._by_area[id_] for id_, area in self._areas.near(tile, 0) if tile in area)
        return sorted((enemy for area in areas for enemy in area.values()), key=_ID)

    def in_group(self, group: int | None) -> list[Enemy]:
        return [] if group is None else sorted(self._by_group[group].values(), key=_ID)

    def _paint(self, enemy: Enemy, asleep: bool) -> None:
        x, y = enemy.tile[0] - self.tiles.left, enemy.tile[1] - self.tiles.top
        self.tiles.mask[y : y + enemy.size, x : x + enemy.size] = asleep


def _block_starts(start: int, length: int) -> range:
    """Returns one coordinate in each block that a row or column of tiles touches."""
    return range(start - start % _AREA_BLOCK_TILES, start + length, _AREA_BLOCK_TILES)


class ThingIndex:
    """Finds things by tile, role or id. Each has a numbered slot, which keeps them in order."""

    def __init__(self, whole_map: Region, things: Iterable[Thing]) -> None:
        self.at: dict[Tile, list[Thing]] = {}
        self.obstacles = Region(np.zeros_like(whole_map.mask), whole_map.corner)
        self.shut_doors = Region(np.zeros_like(whole_map.mask), whole_map.corner)
        """The masks of both regions change in place, so use them only to make other regions."""
        self._slots = count()
        self._all: dict[int, Thing] = {}
        self._by_role: dict[Role, dict[int, Thing]] = {role: {} for role in Role}
        self._by_id: defaultdict[int, dict[int, Thing]] = defaultdict(dict)
        self._blocks = {role: SpatialHash[Thing](_BLOCK_TILES) for role in Role}
        for thing in things:
            self.add(thing)

    def all(self) -> tuple[Thing, ...]:
        return tuple(self._all.values())

    def of(self, role: Role) -> list[Thing]:
        return list(self._by_role[role].values())

    def with_id(self, id_: int) -> list[Thing]:
        return list(self._by_id.get(id_, {}).values())

    def near(self, role: Role, centre: Tile, tiles: int) -> Iterator[Thing]:
        """Yields the things of a role within `tiles` of `centre`, and some a little further."""
        return self._blocks[role].near(centre, tiles)

    def add(self, thing: Thing) -> None:
        self.at.setdefault(thing.tile, []).append(thing)
        self._store(next(self._slots), thing)

    def change(self, old: Thing, new: Thing) -> None:
        """Replaces a thing by one with the same id, role and tile, in the same slot."""
        here = self.at[old.tile]
        here[here.index(old)] = new
        self._store(self._slot(old), new)

    def remove(self, thing: Thing) -> None:
        slot = self._slot(thing)
        del self._all[slot], self._by_role[thing.role][slot], self._by_id[thing.id][slot]
        self._blocks[thing.role].remove(thing.tile, slot)
        if rest := [other for other in self.at.pop(thing.tile) if other != thing]:
            self.at[thing.tile] = rest
        self._paint(thing.tile)

    def _slot(self, thing: Thing) -> int:
        return next(slot for slot, other in self._by_id[thing.id].items() if other == thing)

    def _store(self, slot: int, thing: Thing) -> None:
        self._all[slot] = self._by_role[thing.role][slot] = self._by_id[thing.id][slot] = thing
        self._blocks[thing.role].add(thing.tile, slot, thing)
        self._paint(thing.tile)

    def _paint(self, tile: Tile) -> None:
        if self.obstacles.spans(tile):
            blocking = [thing.role for thing in self.at.get(tile, ()) if thing.blocks]
            cell = tile[1] - self.obstacles.top, tile[0] - self.obstacles.left
            self.obstacles.mask[cell] = bool(blocking)
            self.shut_doors.mask[cell] = Role.DOOR in blocking

"""A level's things, filed so that neither finding nor changing one has to look at the rest."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count

import numpy as np

from rhythm_dungeon.engine.basics.blocks import Blocks
from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.level import Role, Thing

_BLOCK_TILES = 8


class ThingIndex:
    """Each thing has a slot, which keeps all of them in the order in which they came."""

    def __init__(self, whole_map: Region, things: Iterable[Thing]) -> None:
        self.at: dict[Tile, list[Thing]] = {}
        self.obstacles = Region(np.zeros_like(whole_map.mask), whole_map.corner)
        self.shut_doors = Region(np.zeros_like(whole_map.mask), whole_map.corner)
        """This and the one above are painted over, so they are only to make other regions from."""
        self._slots = count()
        self._all: dict[int, Thing] = {}
        self._by_role: dict[Role, dict[int, Thing]] = {role: {} for role in Role}
        self._by_id: defaultdict[int, dict[int, Thing]] = defaultdict(dict)
        self._blocks = {role: Blocks[Thing](_BLOCK_TILES) for role in Role}
        for thing in things:
            self.add(thing)

    def all(self) -> tuple[Thing, ...]:
        return tuple(self._all.values())

    def of(self, role: Role) -> list[Thing]:
        return list(self._by_role[role].values())

    def with_id(self, id_: int) -> list[Thing]:
        return list(self._by_id.get(id_, {}).values())

    def near(self, role: Role, centre: Tile, tiles: int) -> Iterator[Thing]:
        """Those within `tiles` of `centre`, and some that are a little further."""
        return self._blocks[role].near(centre, tiles)

    def add(self, thing: Thing) -> None:
        self.at.setdefault(thing.tile, []).append(thing)
        self._file(next(self._slots), thing)

    def change(self, old: Thing, new: Thing) -> None:
        """For one with the same id, role and tile. It keeps its place in the order."""
        here = self.at[old.tile]
        here[here.index(old)] = new
        self._file(self._slot(old), new)

    def remove(self, thing: Thing) -> None:
        slot = self._slot(thing)
        del self._all[slot], self._by_role[thing.role][slot], self._by_id[thing.id][slot]
        self._blocks[thing.role].remove(thing.tile, slot)
        if rest := [other for other in self.at.pop(thing.tile) if other != thing]:
            self.at[thing.tile] = rest
        self._paint(thing.tile)

    def _slot(self, thing: Thing) -> int:
        return next(slot for slot, other in self._by_id[thing.id].items() if other == thing)

    def _file(self, slot: int, thing: Thing) -> None:
        self._all[slot] = self._by_role[thing.role][slot] = self._by_id[thing.id][slot] = thing
        self._blocks[thing.role].add(thing.tile, slot, thing)
        self._paint(thing.tile)

    def _paint(self, tile: Tile) -> None:
        if self.obstacles.spans(tile):
            blocking = [thing.role for thing in self.at.get(tile, ()) if thing.blocks]
            cell = tile[1] - self.obstacles.top, tile[0] - self.obstacles.left
            self.obstacles.mask[cell] = bool(blocking)
            self.shut_doors.mask[cell] = Role.DOOR in blocking

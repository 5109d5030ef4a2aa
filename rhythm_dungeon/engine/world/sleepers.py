"""Sleeping enemies, filed so that no beat has to look at all of them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import product

import numpy as np

from rhythm_dungeon.engine.basics.blocks import Blocks
from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.world.bodies import Enemy

_BLOCK_TILES = 8
_AREA_BLOCK_TILES = 32


class Sleepers:
    def __init__(self, whole_map: Region, detection_areas: Mapping[int, Region]) -> None:
        self.changed: dict[int, Enemy | None] = {}
        """Who fell asleep, or (as None) woke, since the last frame."""
        self.tiles = Region(np.zeros_like(whole_map.mask), whole_map.corner)
        """It is painted over, so it is only to make other regions from."""
        self._blocks = Blocks[Enemy](_BLOCK_TILES)
        self._by_area: defaultdict[int | None, dict[int, Enemy]] = defaultdict(dict)
        self._by_group: defaultdict[int | None, dict[int, Enemy]] = defaultdict(dict)
        self.minions = Counter[int | None]()
        """How many of them each master has."""
        self._areas = Blocks[tuple[int, Region]](_AREA_BLOCK_TILES)
        for id_, area in detection_areas.items():
            for tile in product(_marks(area.left, area.width), _marks(area.top, area.height)):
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

    def near(self, centre: Tile, tiles: int) -> Iterator[Enemy]:
        """Those within `tiles` of `centre`, and some that are a little further."""
        (x, y), reach = centre, tiles + 2  # A large body's centre is nearer than its top-left tile.
        return self._blocks.between((x - reach, y - reach), (x + tiles, y + tiles))

    def watching(self, tile: Tile) -> Iterator[Enemy]:
        """Those whose detection area holds it."""
        for id_, area in self._areas.near(tile, 0):
            if tile in area:
                yield from self._by_area[id_].values()

    def in_group(self, group: int | None) -> Iterable[Enemy]:
        return () if group is None else self._by_group[group].values()

    def _paint(self, enemy: Enemy, asleep: bool) -> None:
        x, y = enemy.tile[0] - self.tiles.left, enemy.tile[1] - self.tiles.top
        self.tiles.mask[y : y + enemy.size, x : x + enemy.size] = asleep


def _marks(start: int, length: int) -> range:
    """A place in each block that a stretch of tiles touches."""
    return range(start - start % _AREA_BLOCK_TILES, start + length, _AREA_BLOCK_TILES)

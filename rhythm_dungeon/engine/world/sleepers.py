"""Sleeping enemies, filed so that no beat has to look at all of them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.world.bodies import Enemy

_BLOCK_TILES = 8


class Sleepers:
    def __init__(self, whole_map: Region) -> None:
        self.changed: dict[int, Enemy | None] = {}
        """Who fell asleep, or (as None) woke, since the last frame."""
        self._corner = whole_map.corner
        self._mask = np.zeros_like(whole_map.mask)
        self._blocks: defaultdict[Tile, dict[int, Enemy]] = defaultdict(dict)
        self._areas: defaultdict[int | None, dict[int, Enemy]] = defaultdict(dict)
        self._groups: defaultdict[int | None, dict[int, Enemy]] = defaultdict(dict)

    @property
    def tiles(self) -> Region:
        return Region(self._mask.copy(), self._corner)

    def add(self, enemy: Enemy) -> None:
        self._blocks[_block(enemy.tile)][enemy.id] = enemy
        self._areas[enemy.links.detection_area][enemy.id] = enemy
        self._groups[enemy.links.group][enemy.id] = enemy
        self._paint(enemy, True)
        self.changed[enemy.id] = enemy

    def remove(self, enemy: Enemy) -> None:
        del self._blocks[_block(enemy.tile)][enemy.id]
        del self._areas[enemy.links.detection_area][enemy.id]
        del self._groups[enemy.links.group][enemy.id]
        self._paint(enemy, False)
        self.changed[enemy.id] = None

    def near(self, centre: Tile, tiles: int) -> Iterator[Enemy]:
        """Those within `tiles` of `centre`, and some that are a little further."""
        (left, top), (height, width) = self._corner, self._mask.shape
        reach = tiles + 2  # A large body's centre is nearer than its top-left tile.
        west, north = _block((max(centre[0] - reach, left), max(centre[1] - reach, top)))
        east, south = _block(
            (min(centre[0] + tiles, left + width), min(centre[1] + tiles, top + height))
        )
        for y in range(north, south + 1):
            for x in range(west, east + 1):
                if block := self._blocks.get((x, y)):
                    yield from block.values()

    def by_detection_area(self) -> Iterator[tuple[int, dict[int, Enemy]]]:
        return ((area, some) for area, some in self._areas.items() if area is not None and some)

    def in_group(self, group: int | None) -> Iterable[Enemy]:
        return () if group is None else self._groups[group].values()

    def _paint(self, enemy: Enemy, asleep: bool) -> None:
        x, y = enemy.tile[0] - self._corner[0], enemy.tile[1] - self._corner[1]
        self._mask[y : y + enemy.size, x : x + enemy.size] = asleep


def _block(tile: Tile) -> Tile:
    return tile[0] // _BLOCK_TILES, tile[1] // _BLOCK_TILES

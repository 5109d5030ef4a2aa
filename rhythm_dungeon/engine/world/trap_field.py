"""A level's traps, filed so that no beat has to look at all of them."""

from collections.abc import Iterable, Sequence
from itertools import product

from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.level import Trap

_BLOCK_TILES = 4
_NEAR_BLOCKS = 3
"""So a trap within 12 tiles is always near, and one beyond 15 never is."""


class TrapField:
    def __init__(self, traps: Iterable[Trap]) -> None:
        self._blocks: dict[Tile, list[Trap]] = {}
        self._near: dict[Tile, list[Trap]] = {}
        for trap in traps:
            self._blocks.setdefault(_block(trap.tile), []).append(trap)

    def near(self, tile: Tile) -> Sequence[Trap]:
        if not self._blocks:
            return ()
        x, y = block = _block(tile)
        if block not in self._near:
            offsets = product(range(-_NEAR_BLOCKS, _NEAR_BLOCKS + 1), repeat=2)
            self._near[block] = [
                trap for dy, dx in offsets for trap in self._blocks.get((x + dx, y + dy), ())
            ]
        return self._near[block]


def _block(tile: Tile) -> Tile:
    return tile[0] // _BLOCK_TILES, tile[1] // _BLOCK_TILES

"""The grid on which a floor's tiles are laid, as masks by tile name."""

from collections.abc import Iterable, Mapping
from itertools import count

import numpy as np
from numpy.typing import NDArray

from rhythm_dungeon.content.floors.draws import Draws
from rhythm_dungeon.engine.basics.region import Mask, Region
from rhythm_dungeon.engine.basics.tiles import Tile

Cells = NDArray[np.int32]


class Site:
    def __init__(self, floor: Region, tile_names: Iterable[str], draws: Draws) -> None:
        self._region, self._draws = floor, draws
        self._keys = dict(zip(tile_names, count(1)))
        self.floor = floor.mask
        self.diagonals: NDArray[np.int64] = np.indices(floor.mask.shape).sum(axis=0)
        """Each tile's column plus its row."""

    def mask(self, tiles: Iterable[Tile]) -> Mask:
        return Region.of(list(tiles)).cut_to(self._region)

    def some(self, percent: int, where: Mask) -> Mask:
        return where & (self._draws.grid_below(100, where.shape) < percent)

    def strewn(self, percents: Mapping[str, int], where: Mask) -> dict[str, Mask]:
        return {name: self.some(percent, where) for name, percent in percents.items()}

    def painted(self, masks: Mapping[str, Mask]) -> Cells:
        """Later ones go over earlier ones. A tile that the tileset lacks is left out."""
        cells = np.zeros(self.floor.shape, np.int32)
        for name, mask in masks.items():
            if name in self._keys:
                cells[mask] = self._keys[name]
        return cells


def beside(mask: Mask, dx: int, dy: int) -> Mask:
    """Whether it holds that far from each tile. The margin is what wraps round."""
    return np.roll(mask, (-dy, -dx), axis=(0, 1))


def grown(mask: Mask, tiles: int) -> Mask:
    for dx, dy in ((1, 0), (0, 1)) * tiles:
        mask = mask | beside(mask, dx, dy) | beside(mask, -dx, -dy)
    return mask

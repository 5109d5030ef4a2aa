"""A level's lights, filed so that no beat has to look at all of them."""

from collections.abc import Sequence

from rhythm_dungeon.engine.basics.blocks import Blocks
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.level import Light

_BLOCK_TILES = 16


class Lights:
    def __init__(self, lights: Sequence[Light]) -> None:
        self._blocks = Blocks[Light](_BLOCK_TILES)
        self._widest_tiles = max((light.radius_tiles for light in lights), default=0)
        for number, light in enumerate(lights):
            self._blocks.add(light.tile, number, light)

    def reaching(self, centre: Tile, tiles: int) -> list[Light]:
        """Those that could light something within `tiles` of `centre` along both axes."""
        x, y = centre
        return [
            light
            for light in self._blocks.near(centre, tiles + self._widest_tiles)
            if max(abs(x - light.tile[0]), abs(y - light.tile[1])) <= tiles + light.radius_tiles
        ]

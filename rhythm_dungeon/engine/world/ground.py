"""The ground that an attack can mark."""

from collections.abc import Iterable

from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.world.world import World


def open_ground(world: World, tiles: Iterable[Tile]) -> tuple[Tile, ...]:
    """Those that are worth marking, each once."""
    return tuple(tile for tile in dict.fromkeys(tiles) if tile in world.level.open_tiles)

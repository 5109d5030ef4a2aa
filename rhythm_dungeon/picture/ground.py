"""This module chooses the sprites that the game lays over a map's own tiles, as terrain changes."""

from collections.abc import Iterator

import numpy as np

from rhythm_dungeon.content.levels.loader import LoadedLevel
from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.terrain import SEALED, WALL, Terrain
from rhythm_dungeon.picture.level_art import Chooser

_RIMS = {"n": (0, -1), "s": (0, 1), "w": (-1, 0), "e": (1, 0)}


def whole_map(terrain: Terrain) -> Region:
    """Returns every tile of the map, without the memory that its mask would take."""
    tiles = terrain.open_tiles
    return Region(np.broadcast_to(np.True_, tiles.mask.shape), tiles.corner)


def ground_sprites(
    loaded: LoadedLevel, view: Region, terrain: Terrain, beat: int, choose: Chooser
) -> Iterator[tuple[str, Tile]]:
    """Yields each sprite of terrain and stairs in a view, with its tile, from back to front."""
    drawn = loaded.level.terrain
    special = view & terrain.open_tiles
    tiles = {*(special - terrain.plain_floor), *(t for t in terrain.changed if t in view)}
    for name in (name for name in drawn.areas if drawn.kinds[name].breakable):
        tiles.update(view & drawn.areas[name])
    for tile in sorted(tiles - terrain.hidden):
        yield from ((name, tile) for name in _sprites(loaded, terrain, tile, beat, choose) if name)
    yield from (("things/stairs", tile) for tile in loaded.level.exits if tile in special)


def _sprites(
    loaded: LoadedLevel, terrain: Terrain, tile: Tile, beat: int, choose: Chooser
) -> Iterator[str]:
    """Yields a tile's sprites. Where a kind has no such optional sprite, it yields ""."""

    def sprite(name: str) -> str:
        return choose(f"things/{name}", f"things/{terrain.kinds[name].sprite or name}")

    kinds = [name for name in terrain.kinds_at(tile) if name not in (WALL, SEALED)]
    if tile not in terrain.open_tiles:
        walls = (n for n in kinds if terrain.kinds[n].solid and not _is_painted(loaded, n, tile))
        yield from map(sprite, walls if terrain.is_exposed(tile) else ())
        return
    for name in loaded.level.terrain.kinds_at(tile):
        if terrain.kinds[name].breakable:
            yield choose(f"{sprite(name)}_broken", "")
    gone = [name for name in kinds if terrain.kinds[name].gives_way_to in kinds]
    for name in (n for n in terrain.kinds if n in kinds and n not in gone):
        if not _is_painted(loaded, name, tile):
            yield sprite(name)
            for side, (dx, dy) in _RIMS.items():
                if name not in terrain.kinds_at((tile[0] + dx, tile[1] + dy)):
                    yield choose(f"{sprite(name)}_rim_{side}", "")
    for name in gone:
        is_coming = tile in terrain.changed and terrain.changed[tile].return_beat == beat + 1
        yield choose(f"{sprite(name)}_{'coming' if is_coming else 'gone'}", "")


def _is_painted(loaded: LoadedLevel, name: str, tile: Tile) -> bool:
    """Tells whether one of the map's own tiles shows a kind of terrain on a tile."""
    layers = loaded.level.changing_terrain.layers
    is_maps = name in loaded.level.terrain.kinds_at(tile) or any(
        tile in layer.tiles.get(name, ()) for layer in layers
    )
    return is_maps and tile not in loaded.stamped_terrain.get(name, ())

"""What is left of an enemy's footing once some bodies are in the way."""

from collections.abc import Iterable

from rhythm_dungeon.engine.basics.region import Mask, Region
from rhythm_dungeon.engine.basics.tiles import Tile, footprint
from rhythm_dungeon.engine.world.world import World


def clear_of(world: World, tiles: Iterable[Tile], size: int, window: Region) -> Mask:
    """The places of a window at which a body of `size` covers neither these nor a sleeper."""
    mask = window.mask.copy()
    left, top, right, bottom = window.left, window.top, window.right, window.bottom
    if size > 1:
        back = footprint((1 - size, 1 - size), size)
        tiles = [(x + dx, y + dy) for x, y in tiles for dx, dy in back]
    cells, width = mask.ravel().data, window.width
    for x, y in tiles:
        if left <= x < right and top <= y < bottom:
            cells[(y - top) * width + x - left] = False
    if len(world.awake) < len(world.enemies):
        for dx, dy in footprint((0, 0), size):
            mask &= ~world.sleepers.tiles.cut_to(Region(mask, (left + dx, top + dy)))
    return mask

"""One enemy walks to a place of its own: home, its route, its boundary."""

from collections.abc import Collection

from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import Tile, footprint, neighbours
from rhythm_dungeon.engine.movement.distances import DistanceField
from rhythm_dungeon.engine.movement.wishes import Wish, footing
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.world import World

_RETRY_STEPS = 4
"""A search that fails covers the whole floor, so it is not repeated on every beat."""


def journey(world: World, enemy: Enemy, goals: Collection[Tile]) -> Wish:
    """It keeps to one path, so that it cannot dither, and finds another only when blocked."""
    path, around = enemy.path, neighbours(enemy.tile)
    if path and path[-1] == enemy.tile:
        path.pop()
    if path and not (path[-1] in around and path[0] in goals):
        path.clear()
    if not path and enemy.refusals % _RETRY_STEPS == 0:
        path = _path(footing(world, enemy), enemy, goals)
    elif path and enemy.refusals % _RETRY_STEPS == 1:
        path = _path(_clear_of_bodies(world, enemy), enemy, goals) or path
    enemy.path = path
    return Wish(enemy, path[-1:], goal=enemy.id, gives_way=around)


def _path(region: Region, enemy: Enemy, goals: Collection[Tile]) -> list[Tile]:
    return DistanceField(region, goals).path(enemy.tile)[::-1]


def _clear_of_bodies(world: World, enemy: Enemy) -> Region:
    own = footprint(enemy.tile, enemy.size)
    taken = Region.of([world.hero.tile, *(tile for tile in world.holders if tile not in own)])
    return footing(world, enemy) & (world.level.open_tiles - taken).fitting(enemy.size)

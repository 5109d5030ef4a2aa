"""One enemy walks to a place of its own: home, its route, its boundary."""

from collections.abc import Collection
from functools import partial

from rhythm_dungeon.engine.basics.tiles import Tile, footprint, neighbours
from rhythm_dungeon.engine.movement.clearance import clear_of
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
        path = DistanceField(footing(world, enemy), goals).path(enemy.tile)[::-1]
    elif path and enemy.refusals % _RETRY_STEPS == 1:
        path = _round_bodies(world, enemy, goals) or path
    enemy.path = path
    return Wish(enemy, path[-1:], goal=enemy.id, gives_way=around)


def _round_bodies(world: World, enemy: Enemy, goals: Collection[Tile]) -> list[Tile]:
    others = (other for other in world.awake.values() if other is not enemy)
    taken = [world.hero.tile, *(t for other in others for t in footprint(other.next, other.size))]
    clear = partial(clear_of, world, taken, enemy.size)
    return DistanceField(footing(world, enemy), goals, clear).path(enemy.tile)[::-1]

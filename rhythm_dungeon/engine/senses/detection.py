"""Detection types: each says whether an idle enemy notices the player on this beat."""

from collections.abc import Callable

from rhythm_dungeon.engine.basics.registry import Registry
from rhythm_dungeon.engine.basics.tiles import OFFSETS, Tile, line, offset_to, span
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.world import World

DETECTION_TYPES: Registry[Callable[[World, Enemy], bool]] = Registry()


@DETECTION_TYPES.add("radial")
def radial(world: World, enemy: Enemy) -> bool:
    """Anywhere within its radius, walls or no walls."""
    return span(enemy.tile, enemy.size, world.hero.tile) <= world.definition(enemy).detection_span


@DETECTION_TYPES.add("area")
def area(world: World, enemy: Enemy) -> bool:
    """Anywhere in its detection area, so that a room wakes as one."""
    linked = enemy.links.detection_area
    return linked is not None and world.hero.tile in world.level.detection_areas[linked]


@DETECTION_TYPES.add("sight")
def sight(world: World, enemy: Enemy) -> bool:
    """Within its radius, in the quarter circle that it faces, with nothing in between."""
    if not radial(world, enemy):
        return False
    target = world.hero.tile
    dx, dy = offset_to(enemy.tile, enemy.size, target)
    across, down = OFFSETS[enemy.facing]
    in_cone = dx * across + dy * down >= abs(dx * down - dy * across)
    return in_cone and _clear(world, (target[0] - dx, target[1] - dy), target)


def _clear(world: World, eye: Tile, target: Tile) -> bool:
    air = world.floor(flies=True)
    return all(tile in air for tile in line(eye, target))

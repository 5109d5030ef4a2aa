"""Settings that are valid, but that an enemy already in a level cannot take on."""

from collections.abc import Iterator

from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.definitions.level import Placement, Role
from rhythm_dungeon.engine.movement.wishes import IDLE_TYPES
from rhythm_dungeon.engine.world.world import World


def objections(
    world: World, enemy: Placement, old: EnemyDefinition, new: EnemyDefinition, needy: bool
) -> Iterator[str]:
    """One that is not `needy` makes do without a link, as those born in play do."""
    for name in ("size", "flies"):
        if getattr(old, name) != getattr(new, name):
            yield f"{name} cannot change in play; change it in its file"
    if not needy:
        return
    links, level = enemy.links, world.level
    link = IDLE_TYPES.of(world)[new.idle].needs if new.idle != old.idle else None
    if link and getattr(links, link) is None:
        yield f'idle "{new.idle}" needs a {link}, and it has none; draw one in the map'
    elif link == "route" and links.route is not None:
        floor = _lasting_floor(world, new)
        if blocked := [tile for tile in level.routes[links.route].tiles if tile not in floor]:
            x, y = blocked[0]
            yield f"cannot follow its route (object {links.route}) at tile {x},{y}"
    if new.detection == "area" != old.detection and links.detection_area is None:
        yield 'detection "area" needs a detection_area, and it has none; draw one in the map'
    if new.movement == "stand_ground" != old.movement and links.boundary is not None:
        ground = level.boundaries[links.boundary].fitting(new.size)
        if enemy.tile not in ground:
            yield f"its spawn is off the ground that it would keep (boundary {links.boundary})"


def _lasting_floor(world: World, definition: EnemyDefinition) -> Region:
    """A door may yet be opened."""
    level = world.level
    fixtures = (thing for thing in level.things if thing.blocks and thing.role is not Role.DOOR)
    tiles = level.open_tiles - Region.of(thing.tile for thing in fixtures)
    return (tiles if definition.flies else tiles - level.pits).fitting(definition.size)

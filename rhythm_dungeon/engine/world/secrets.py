"""A secret room is solid rock until it is found, so no rule, map or frame gives it away."""

from rhythm_dungeon.engine.basics.region import connected_parts
from rhythm_dungeon.engine.basics.tiles import Tile, neighbours
from rhythm_dungeon.engine.definitions.terrain import SEALED
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.terrain_changes import change_terrain
from rhythm_dungeon.engine.world.world import World


def seal_secrets(world: World) -> None:
    """Fills the secret rooms at the start of a level, unless the hero starts in one."""
    rooms = (room for room in world.level.changing_terrain.secrets if world.hero.tile not in room)
    change_terrain(world, (tile for room in rooms for tile in room), add=[SEALED])


def find_secrets(world: World) -> None:
    """Reveals each secret room that a gap in the walls now joins to the rest of the level."""
    drawn = world.level.terrain.open_tiles
    while world.terrain.hidden:
        known = world.terrain.open_tiles
        gaps = connected_parts(t for t in world.terrain.changed if t in known and t not in drawn)
        rims = ({side for tile in gap for side in neighbours(tile)}.difference(gap) for gap in gaps)
        beside = [side for rim in rims if any(s in known for s in rim) for side in sorted(rim)]
        if not any(reveal_secret(world, tile) for tile in beside):
            return


def reveal_secret(world: World, tile: Tile) -> bool:
    """Reveals the secret room that holds a tile, and tells whether there was one to reveal."""
    room = world.level.changing_terrain.secret_at.get(tile)
    if room is None or SEALED not in world.terrain.kinds_at(tile):
        return False
    change_terrain(world, room, remove=[SEALED])
    world.events.append(Event(Moment.SECRET, HERO, tile))
    return True

"""Says why the prioritiser refused a step."""

from rhythm_dungeon.engine.basics.tiles import Tile, footprint
from rhythm_dungeon.engine.movement.wishes import Wish, footing
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.reasoning import Bar, Obstacle, Refusal
from rhythm_dungeon.engine.world.world import World


def refusal(world: World, wish: Wish) -> Refusal:
    """Asked once every step is settled, when the wish has just been tried for the last time."""
    return Refusal(world.beat, tuple(_obstacle(world, wish.enemy, place) for place in wish.tiles))


def _obstacle(world: World, enemy: Enemy, place: Tile) -> Obstacle:
    for tile in footprint(place, enemy.size):
        holder = world.holders.get(tile, enemy)
        if holder is not enemy:
            return Obstacle(
                tile, Bar.OCCUPIED if holder.next == holder.tile else Bar.RESERVED, holder.id
            )
        if tile == world.hero.tile:
            return Obstacle(tile, Bar.PLAYER)
        if tile not in world.level.open_tiles:
            return Obstacle(tile, Bar.WALL)
        if tile not in world.floor(flies=world.definition(enemy).flies):
            thing = next((t for t in world.things_at.get(tile, ()) if t.blocks), None)
            return Obstacle(tile, Bar.THING, thing.id) if thing else Obstacle(tile, Bar.PIT)
    return Obstacle(place, Bar.LAST_FREE_SIDE if place in footing(world, enemy) else Bar.OFF_GROUND)

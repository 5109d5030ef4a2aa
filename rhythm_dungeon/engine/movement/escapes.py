"""While the player keeps the beat on a marked tile, no enemy reserves their last free side."""

from collections.abc import Mapping

from rhythm_dungeon.engine.basics.tiles import Tile, neighbours, steps_to
from rhythm_dungeon.engine.movement.wishes import Claim, Wish
from rhythm_dungeon.engine.world.marks import about_to_touch, announced
from rhythm_dungeon.engine.world.world import World


def escapes(world: World, wishes: Mapping[int, Wish]) -> list[Tile]:
    """The sides of which one must stay free: those that are safe, if any is."""
    hero = world.hero.tile
    if world.hero.pressed_beat != world.beat:
        return []
    marked = list(announced(world))
    # Contact is marked only once the steps are settled, so it counts from a step further off,
    # and from any distance for an enemy that leaps.
    touching = any(
        steps_to(enemy.tile, enemy.size, hero) <= contact.range_tiles + 1
        or (enemy.id in wishes and wishes[enemy.id].claim is Claim.LEAP)
        for enemy, contact in about_to_touch(world)
    )
    if not touching and all(hero not in tiles for _, tiles, _, _ in marked):
        return []
    free = [t for t in neighbours(hero) if t in world.floor() and t not in world.holders]
    imminent = {t for _, tiles, beat, _ in marked if beat == world.beat + 1 for t in tiles}
    return [tile for tile in free if tile not in imminent] or free

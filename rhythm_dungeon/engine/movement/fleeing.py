"""Where to run. Stepping straight away from the player ends in the nearest corner, so each tile
is rated by the best refuge that it leads to: that refuge's distance from the player, less most
of the walk to it.
"""

from collections import defaultdict
from itertools import islice

from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import Tile, berths, neighbours, span
from rhythm_dungeon.engine.movement.distances import DistanceField
from rhythm_dungeon.engine.movement.wishes import footing
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.world import World

_WORTH_OF_A_STEP_AWAY = 4
_COST_OF_A_STEP = 3
_COST_OF_BRUSHING_PAST = 6
"""On top, for a step that ends beside the player."""


def safer_steps(world: World, enemy: Enemy) -> list[Tile]:
    """Strictly safer neighbours, safest first; on a tie, the furthest as the crow flies."""
    places, far, hero = footing(world, enemy), world.definition(enemy).flee_tiles, world.hero.tile
    safety = world.while_wanted(
        ("safety", places, hero, far), lambda: _safety(places, hero, enemy.size, far)
    )
    if enemy.tile not in safety:
        return []
    safer = [tile for tile in neighbours(enemy.tile) if safety.get(tile, 0) > safety[enemy.tile]]
    return sorted(safer, key=lambda tile: (-safety[tile], -span(tile, enemy.size, hero)))


def _safety(places: Region, hero: Tile, size: int, far: int) -> dict[Tile, int]:
    beside = berths(hero, size)
    on_hero = Region.of((hero[0] - dx, hero[1] - dy) for dy in range(size) for dx in range(size))
    safety: dict[Tile, int] = {}
    by_safety: defaultdict[int, list[Tile]] = defaultdict(list)
    field = DistanceField(places.around(hero, far + size) - on_hero, beside)
    for steps, tiles in islice(field.rings(), far):
        by_safety[steps * _WORTH_OF_A_STEP_AWAY] = tiles
        safety.update(dict.fromkeys(tiles, steps * _WORTH_OF_A_STEP_AWAY))
    for level in range(far * _WORTH_OF_A_STEP_AWAY, 0, -1):
        for tile in by_safety.pop(level, ()):
            if safety[tile] > level:
                continue
            passed_on = level - _COST_OF_A_STEP - _COST_OF_BRUSHING_PAST * (tile in beside)
            for other in neighbours(tile):
                if safety.get(other, passed_on) < passed_on:
                    safety[other] = passed_on
                    by_safety[passed_on].append(other)
    return safety

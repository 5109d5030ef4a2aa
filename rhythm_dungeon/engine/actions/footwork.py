"""Whether an attack would leave the player anywhere to put their feet."""

from collections import defaultdict
from collections.abc import Sequence

from rhythm_dungeon.engine.basics.tiles import Tile, neighbours
from rhythm_dungeon.engine.world.marks import announced
from rhythm_dungeon.engine.world.world import World


def can_dance_through(world: World, by_beat: Sequence[tuple[Tile, ...]], due_beat: int) -> bool:
    """By plain steps, round these tiles and all that is marked already, if nobody else moves."""
    harm: defaultdict[int, set[Tile]] = defaultdict(set)
    for _, tiles, beat, _ in announced(world):
        harm[beat].update(tiles)
    for beat, tiles in enumerate(by_beat, start=due_beat):
        harm[beat].update(tiles)
    floor, places = world.floor(), [world.hero.tile]
    for beat in range(world.beat + 1, due_beat + len(by_beat)):
        reached = dict.fromkeys(tile for place in places for tile in (place, *neighbours(place)))
        places = [
            tile
            for tile in reached
            if tile not in harm[beat] and tile not in world.holders and tile in floor
        ]
    return bool(places)

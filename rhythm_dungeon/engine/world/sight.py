"""Straight lines through the air. Walls, shut doors and props stop them; bodies and pits do not."""

from rhythm_dungeon.engine.basics.patterns import edge_toward, ray
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.world.world import World

FURTHEST_TILES = 32


def flight(world: World, start: Tile, through: Tile, length: int) -> list[Tile]:
    """A ray, up to and with the first tile that stops it."""
    air, tiles, (x, y) = world.floor(flies=True), [], start
    for tile in ray(start, through, length):
        if x != tile[0] and y != tile[1] and (tile[0], y) not in air and (x, tile[1]) not in air:
            break  # Nothing slips between two corners that touch.
        tiles.append(tile)
        if tile not in air:
            break
        x, y = tile
    return tiles


def sees_hero(world: World, place: Tile, size: int = 1) -> bool:
    hero = world.hero.tile
    eye = place if size == 1 else edge_toward(place, size, hero)
    length = max(abs(hero[0] - eye[0]), abs(hero[1] - eye[1]))
    return length <= FURTHEST_TILES and flight(world, eye, hero, length)[-1:] == [hero]

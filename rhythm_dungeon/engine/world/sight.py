"""Straight lines through the air. Walls, shut doors and props stop them; bodies and pits do not."""

from functools import cache
from itertools import pairwise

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
    (x, y), air = eye, world.floor(flies=True)
    across, down = hero[0] - x, hero[1] - y
    if not 0 < max(abs(across), abs(down)) <= FURTHEST_TILES:
        return False
    between, corners = _line_to(across, down)
    for dx, dy in between:
        if (x + dx, y + dy) not in air:
            return False
    return all((x + dx, y + dy) in air or (x + ex, y + ey) in air for dx, dy, ex, ey in corners)


@cache
def _line_to(across: int, down: int) -> tuple[list[Tile], list[tuple[int, int, int, int]]]:
    """What `flight` would test on its way there: the tiles between, and each pair of corners."""
    tiles = [(0, 0), *ray((0, 0), (across, down), max(abs(across), abs(down)))]
    corners = [(x, py, px, y) for (px, py), (x, y) in pairwise(tiles) if x != px and y != py]
    return tiles[1:-1], corners

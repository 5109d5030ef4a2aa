"""A detection type says how much nearer to alert an enemy gets on each beat."""

from abc import ABC, abstractmethod
from collections.abc import Container
from functools import lru_cache
from itertools import product
from math import isqrt

from rhythm_dungeon.engine.basics.fixed_point import ONE
from rhythm_dungeon.engine.basics.registry import Registry
from rhythm_dungeon.engine.basics.tiles import Direction, Tile, in_view, offset_to, squared_distance
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.frame import Body
from rhythm_dungeon.engine.world.sight import MAX_LINE_TILES, is_line_clear, sees_target
from rhythm_dungeon.engine.world.world import World

_DOZING_SLOWDOWN = 3


class DetectionType(ABC):
    """All detection types extend this class."""

    hears_and_forgets = False
    """If this is true, the enemy hears noises, and can lose track of a player it cannot see."""

    @abstractmethod
    def gain(self, world: World, enemy: Enemy) -> int:
        """Returns the gain in fixed point: ONE alerts the enemy, and less makes it suspicious."""


DETECTION_TYPES: Registry[DetectionType] = Registry("detection")


@DETECTION_TYPES.add_class("radial")
class RadialDetection(DetectionType):
    """Anywhere within its radius, walls or no walls."""

    def gain(self, world: World, enemy: Enemy) -> int:
        return ONE if _within_radius(world, enemy) else 0


@DETECTION_TYPES.add_class("area")
class AreaDetection(DetectionType):
    """Anywhere in its detection area, so that a room wakes as one."""

    def gain(self, world: World, enemy: Enemy) -> int:
        linked = enemy.links.detection_area
        target = world.target_tile(enemy)
        return ONE if linked is not None and target in world.level.detection_areas[linked] else 0


@DETECTION_TYPES.add_class("sight")
class SightDetection(DetectionType):
    """Within its radius, in the cone that it faces, with nothing in between. Near is faster."""

    hears_and_forgets = True

    def gain(self, world: World, enemy: Enemy) -> int:
        if not _within_radius(world, enemy):
            return 0
        offset = offset_to(enemy.tile, enemy.size, world.target_tile(enemy))
        in_cone = in_view(enemy.facing, offset, world.definition(enemy).view_degrees)
        if not (in_cone and sees_target(world, enemy)):
            return 0
        beats = world.definition(enemy).notice_beats * (_DOZING_SLOWDOWN if enemy.dozing else 1)
        percent = world.profile_of(enemy).awareness_percent * _nearness_percent(world, enemy)
        return -(-ONE * percent // (100 * 100 * beats))


def _nearness_percent(world: World, enemy: Enemy) -> int:
    """Returns 100 at the end of an enemy's radius, rising evenly to the most a tile from it."""
    span = squared_distance(enemy.tile, enemy.size, world.target_tile(enemy))
    # The three lengths are in twentieths of a tile, from the body's centre.
    here, far = isqrt(100 * span), isqrt(100 * world.definition(enemy).detection_span)
    near, extra = 10 * (enemy.size + 1), world.rules.combat.near_notice_percent - 100
    return 100 + (extra if here <= near else extra * (far - here) // (far - near))


def watched_tiles(body: Body, air: Container[Tile]) -> list[Tile]:
    """Returns the tiles on which an enemy of a frame would detect the hero, by sight or by radius.

    `air` holds the tiles that can be seen through. The list is empty for any other detection type,
    and ends `MAX_LINE_TILES` away.
    """
    traits, (x, y) = body.traits, body.tile
    if traits.detection not in ("sight", "radial"):
        return []
    span = int(4 * traits.detection_radius**2)
    tiles = [
        (x + dx, y + dy) for dx, dy in _cone(span, body.size, body.facing, traits.view_degrees)
    ]
    if traits.detection == "radial":
        return tiles
    return [tile for tile in tiles if tile in air and is_line_clear(air, (x, y), body.size, tile)]


@lru_cache(maxsize=256)
def _cone(span: int, size: int, facing: Direction, degrees: int) -> list[Tile]:
    """Returns the offsets from a body's tile that lie within its radius and its cone of view."""
    reach = min(isqrt(span) // 2 + 1, MAX_LINE_TILES)
    return [
        (dx, dy)
        for dx, dy in product(range(-reach, reach + size), repeat=2)
        if squared_distance((0, 0), size, (dx, dy)) <= span
        and not (0 <= dx < size and 0 <= dy < size)
        and in_view(facing, offset_to((0, 0), size, (dx, dy)), degrees)
    ]


def _within_radius(world: World, enemy: Enemy) -> bool:
    target = world.target_tile(enemy)
    return (
        squared_distance(enemy.tile, enemy.size, target) <= world.definition(enemy).detection_span
    )

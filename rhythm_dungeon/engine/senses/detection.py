"""A detection type says how much nearer to alert an enemy gets on each beat."""

from abc import ABC, abstractmethod

from rhythm_dungeon.engine.basics.fixed_point import ONE
from rhythm_dungeon.engine.basics.registry import Registry
from rhythm_dungeon.engine.basics.tiles import in_view, offset_to, squared_distance
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.sight import sees_target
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
        target = world.target(enemy).tile
        return ONE if linked is not None and target in world.level.detection_areas[linked] else 0


@DETECTION_TYPES.add_class("sight")
class SightDetection(DetectionType):
    """Within its radius, in the cone that it faces, with nothing in between."""

    hears_and_forgets = True

    def gain(self, world: World, enemy: Enemy) -> int:
        if not _within_radius(world, enemy):
            return 0
        offset = offset_to(enemy.tile, enemy.size, world.target(enemy).tile)
        in_cone = in_view(enemy.facing, offset, world.definition(enemy).view_degrees)
        if not (in_cone and sees_target(world, enemy)):
            return 0
        beats = world.definition(enemy).notice_beats * (_DOZING_SLOWDOWN if enemy.dozing else 1)
        return -(-ONE * world.profile.awareness_percent // (100 * beats))


def _within_radius(world: World, enemy: Enemy) -> bool:
    target = world.target(enemy).tile
    return (
        squared_distance(enemy.tile, enemy.size, target) <= world.definition(enemy).detection_span
    )

"""Static, hunt, wander, repelled and stand ground."""

from dataclasses import replace

from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import neighbours, steps_to
from rhythm_dungeon.engine.movement.distances import DistanceField
from rhythm_dungeon.engine.movement.fleeing import safer_steps
from rhythm_dungeon.engine.movement.idle_types import places_in_boundary
from rhythm_dungeon.engine.movement.journeys import journey
from rhythm_dungeon.engine.movement.reservation import fits
from rhythm_dungeon.engine.movement.wishes import MOVEMENT_TYPES, Motion, MovementType, Wish
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.world import World


@MOVEMENT_TYPES.add_class("static")
class Static(MovementType):
    """Stays where it is, and still attacks."""

    permits = (Motion.NONE,)
    drifts = False


@MOVEMENT_TYPES.add_class("hunt")
class Hunt(MovementType):
    """Takes the shortest way to a free side of the player."""

    def chases(self, world: World, enemy: Enemy) -> bool:
        return True


@MOVEMENT_TYPES.add_class("wander", "wondering")
class Wander(Hunt):
    """Hunts, but one step in every few goes astray."""

    def wish(self, world: World, enemy: Enemy) -> Wish | None:
        if (enemy.steps + 1) % world.definition(enemy).stray_every_steps:
            return None
        gap = steps_to(enemy.tile, enemy.size, world.hero.tile)
        astray = [
            place
            for place in neighbours(enemy.tile)
            if 1 < gap <= steps_to(place, enemy.size, world.hero.tile) and fits(world, enemy, place)
        ]
        return Wish(enemy, world.dice.shuffled(astray, enemy.id, "stray")) if astray else None


@MOVEMENT_TYPES.add_class("repelled")
class Repelled(MovementType):
    """Flees by walking distance, and prefers an open way to a near corner."""

    permits = (Motion.NONE, Motion.OTHER)

    def wish(self, world: World, enemy: Enemy) -> Wish | None:
        steps = safer_steps(world, enemy)
        return Wish(enemy, steps, goal="safety", gives_way=neighbours(enemy.tile))


@MOVEMENT_TYPES.add_class("stand_ground")
class StandGround(MovementType):
    """Hunts a player who is on its ground, and otherwise walks back to its spawn."""

    drifts = False

    def ground(self, world: World, enemy: Enemy) -> Region | None:
        """One that tuning has left off its ground may cross any floor to get back."""
        ground = self._drawn(world, enemy)
        return None if enemy.retuned and enemy.tile not in ground else ground

    def _drawn(self, world: World, enemy: Enemy) -> Region:
        if enemy.links.boundary is not None:
            return places_in_boundary(world, enemy)
        definition = world.definition(enemy)

        def near_spawn() -> Region:
            steps = definition.ground_tiles
            floor = world.floor(enemy.size, definition.flies).around(enemy.spawn, steps)
            return DistanceField(floor, [enemy.spawn]).within(steps)

        return world.region(("ground", enemy.definition, enemy.spawn), near_spawn)

    def chases(self, world: World, enemy: Enemy) -> bool:
        ground, (x, y), cover = self.ground(world, enemy), world.hero.tile, range(enemy.size)
        return ground is not None and any(
            (x - dx, y - dy) in ground for dy in cover for dx in cover
        )

    def wish(self, world: World, enemy: Enemy) -> Wish | None:
        if enemy.tile == enemy.spawn or self.chases(world, enemy):
            return None
        return replace(journey(world, enemy, (enemy.spawn,)), gives_way=())

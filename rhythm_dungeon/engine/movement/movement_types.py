"""The movement types are static, hunt, wander, repelled and stand ground."""

from collections import defaultdict
from dataclasses import replace
from itertools import islice

from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import (
    StepShape,
    Tile,
    adjacent_positions,
    neighbours,
    squared_distance,
    steps_to,
)
from rhythm_dungeon.engine.movement.idle_types import places_in_boundary
from rhythm_dungeon.engine.movement.move_requests import (
    MOVEMENT_TYPES,
    MotionKind,
    MovementType,
    MoveRequest,
    walk_request,
    walkable_region,
)
from rhythm_dungeon.engine.movement.pathfinding import DistanceField
from rhythm_dungeon.engine.movement.reservation import can_stand_at
from rhythm_dungeon.engine.movement.step_shapes import (
    StepFinder,
    attack_distance,
    next_steps,
    step_finder,
)
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.world import World

_SAFETY_PER_STEP = 4
_STEP_COST = 3
_BESIDE_PLAYER_COST = 6
"""A step that ends beside the player costs this much more."""


def _safer_steps(world: World, enemy: Enemy) -> list[Tile]:
    """Returns the strictly safer neighbours, safest first. The furthest away wins a tie."""
    places, far = walkable_region(world, enemy), world.definition(enemy).flee_tiles
    target = world.known_tile(enemy)
    shape = world.definition(enemy).steps

    def rate() -> dict[Tile, int]:
        plain = shape is StepShape.ORTHOGONAL
        find_steps = neighbours if plain else step_finder(world, enemy, places)
        return _safety_map(places, target, enemy.size, far, find_steps)

    safety = world.cached_while_used(("safety", places, target, far, shape), rate)
    if enemy.tile not in safety:
        return []
    safer = [tile for tile in next_steps(world, enemy) if safety.get(tile, 0) > safety[enemy.tile]]
    return sorted(
        safer, key=lambda tile: (-safety[tile], -squared_distance(tile, enemy.size, target))
    )


def _safety_map(
    places: Region, target: Tile, size: int, far: int, find_steps: StepFinder
) -> dict[Tile, int]:
    """Rates each tile by the best refuge that it leads to.

    A refuge is worth its distance from the player, less most of the walk to it. Stepping straight
    away from the player would end in the nearest corner.
    """
    beside = adjacent_positions(target, size)
    on_target = Region.of(
        (target[0] - dx, target[1] - dy) for dy in range(size) for dx in range(size)
    )
    safety: dict[Tile, int] = {}
    by_safety: defaultdict[int, list[Tile]] = defaultdict(list)
    field = DistanceField(places.around(target, far + size) - on_target, beside)
    for steps, tiles in islice(field.rings(), far):
        by_safety[steps * _SAFETY_PER_STEP] = tiles
        safety.update(dict.fromkeys(tiles, steps * _SAFETY_PER_STEP))
    for level in range(far * _SAFETY_PER_STEP, 0, -1):
        for tile in by_safety.pop(level, ()):
            if safety[tile] > level:
                continue
            passed_on = level - _STEP_COST - (_BESIDE_PLAYER_COST if tile in beside else 0)
            for other in find_steps(tile):
                if safety.get(other, passed_on) < passed_on:
                    safety[other] = passed_on
                    by_safety[passed_on].append(other)
    return safety


@MOVEMENT_TYPES.add_class("static")
class StaticMovement(MovementType):
    """Stays where it is, and still attacks."""

    permits = (MotionKind.NONE,)
    drifts = False


@MOVEMENT_TYPES.add_class("hunt")
class Hunt(MovementType):
    """Takes the shortest way to a free side of the player."""

    def chases(self, world: World, enemy: Enemy) -> bool:
        return True


@MOVEMENT_TYPES.add_class("wander", "wondering")
class Wander(Hunt):
    """Hunts, but one step in every few goes astray."""

    def request(self, world: World, enemy: Enemy) -> MoveRequest | None:
        if (enemy.steps + 1) % world.definition(enemy).stray_every_steps:
            return None
        target = world.known_tile(enemy)
        gap = attack_distance(world, enemy, enemy.tile, target)
        astray = [
            place
            for place in next_steps(world, enemy)
            if 1 < gap <= steps_to(place, enemy.size, target) and can_stand_at(world, enemy, place)
        ]
        return MoveRequest(enemy, world.rng.shuffled(astray, enemy.id, "stray")) if astray else None


@MOVEMENT_TYPES.add_class("repelled")
class Repelled(MovementType):
    """Flees by walking distance, and prefers an open way to a near corner."""

    permits = (MotionKind.NONE, MotionKind.OTHER)

    def request(self, world: World, enemy: Enemy) -> MoveRequest | None:
        steps = _safer_steps(world, enemy)
        return MoveRequest(enemy, steps, goal="safety", gives_way=next_steps(world, enemy))


@MOVEMENT_TYPES.add_class("stand_ground")
class StandGround(MovementType):
    """Hunts a player who is on its ground, and otherwise walks back to its spawn."""

    drifts = False

    def ground(self, world: World, enemy: Enemy) -> Region | None:
        """Returns the enemy's ground, or None if tuning has left it outside, to walk back."""
        ground = self._own_ground(world, enemy)
        return None if enemy.retuned and enemy.tile not in ground else ground

    def _own_ground(self, world: World, enemy: Enemy) -> Region:
        if enemy.links.boundary is not None:
            return places_in_boundary(world, enemy)
        definition = world.definition(enemy)

        def near_spawn() -> Region:
            floor = world.floor(enemy.size, definition.flies)
            if definition.flies or world.terrain.lasting_floor is world.terrain.walkable:
                return floor.within_steps(enemy.spawn, definition.ground_tiles)
            ways = world.unblocked(world.terrain.lasting_floor, enemy.size)
            return ways.within_steps(enemy.spawn, definition.ground_tiles) & floor

        return world.region(("ground", enemy.definition, enemy.spawn), near_spawn)

    def chases(self, world: World, enemy: Enemy) -> bool:
        ground, (x, y), cover = (
            self.ground(world, enemy),
            world.known_tile(enemy),
            range(enemy.size),
        )
        return ground is not None and any(
            (x - dx, y - dy) in ground for dy in cover for dx in cover
        )

    def request(self, world: World, enemy: Enemy) -> MoveRequest | None:
        if enemy.tile == enemy.spawn or self.chases(world, enemy):
            return None
        return replace(walk_request(world, enemy, (enemy.spawn,)), gives_way=())

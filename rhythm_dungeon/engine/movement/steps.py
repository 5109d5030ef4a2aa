"""One beat's move requests are gathered here, and handed to the prioritiser together."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import StepShape, Tile, footprint, steps_to
from rhythm_dungeon.engine.movement import movement_types
from rhythm_dungeon.engine.movement.footing import holds_enemy
from rhythm_dungeon.engine.movement.hunting import hunt, hunt_by_shape
from rhythm_dungeon.engine.movement.idle_types import follow_or_idle, idle_request
from rhythm_dungeon.engine.movement.move_requests import (
    MOVEMENT_TYPES,
    MovePriority,
    MoveRequest,
    movement_type,
    walk_request,
)
from rhythm_dungeon.engine.movement.reservation import reserve
from rhythm_dungeon.engine.movement.step_shapes import next_steps
from rhythm_dungeon.engine.world.bodies import Enemy, Fighter, Gait
from rhythm_dungeon.engine.world.sight import sees_target
from rhythm_dungeon.engine.world.teams import has_factions
from rhythm_dungeon.engine.world.world import World

_MEETING_STEPS = 3


class _Chase(NamedTuple):
    """Holds one target's chasers by step shape and walkable region, and those that step now."""

    target: Fighter
    groups: dict[StepShape, dict[Region, list[Enemy]]]
    due: set[int]


class Steps:
    """Collects move requests. Enemies passed together share a definition, a rhythm and a target."""

    def __init__(self, world: World) -> None:
        self.beat = world.beat + 1
        """The steps land on this beat."""
        self._world = world
        self._requests: list[MoveRequest] = []
        self._chases: dict[int, _Chase] = {}

    def is_due(self, enemy: Enemy) -> bool:
        """Tells whether the next beat is a primary beat, on which the enemy may walk."""
        return self._world.steps_on(enemy, self.beat)

    def toward(self, enemy: Enemy, goals: Collection[Tile]) -> None:
        if self.is_due(enemy) and enemy.tile not in goals:
            self._requests.append(walk_request(self._world, enemy, goals))

    def leap(self, enemy: Enemy, places: Sequence[Tile], gait: Gait) -> None:
        """Requests a dash or a teleport to the first free one of `places`, on any beat."""
        self._requests.append(MoveRequest(enemy, places, MovePriority.LEAP, gait=gait))

    def by_idle_type(self, enemies: list[Enemy]) -> None:
        if self.is_due(enemies[0]):
            request = follow_or_idle if has_factions(self._world) else idle_request
            self._add(request(self._world, enemy) for enemy in enemies)

    def by_movement_type(self, enemies: list[Enemy]) -> None:
        world, due = self._world, self.is_due(enemies[0])
        definition = world.definition(enemies[0])
        movement = MOVEMENT_TYPES.of(world)[definition.movement]
        floor = world.floor(definition.size, definition.flies)
        target = world.target(enemies[0])
        if target.id not in self._chases:
            self._chases[target.id] = _Chase(target, {}, set())
        chase = self._chases[target.id]
        groups = chase.groups.setdefault(definition.steps, {})
        if lost := [enemy for enemy in enemies if enemy.lost_at]:
            enemies = [enemy for enemy in enemies if not enemy.lost_at]
            self._add(_search_request(world, enemy) for enemy in (lost if due else ()))
        if type(movement) is movement_types.Hunt:  # Most enemies hunt, and all alike.
            if enemies:
                groups.setdefault(floor, []).extend(enemies)
            chase.due.update([enemy.id for enemy in enemies] if due else ())
            return
        for enemy in enemies:
            own = movement.request(world, enemy) if due else None
            if own is not None:
                self._requests.append(own)
            if movement.chases(world, enemy):
                ground = movement.ground(world, enemy)
                groups.setdefault(floor if ground is None else ground, []).append(enemy)
                if due and own is None:
                    chase.due.add(enemy.id)

    def reserve(self) -> None:
        self._hold_back_opponents()
        chases = [chase for chase in self._chases.values() if chase.due]
        for chase in chases:
            requests: list[MoveRequest] = []
            for shape, groups in chase.groups.items():
                plain = shape is StepShape.ORTHOGONAL and chase.target.size == 1
                plan = hunt if plain else hunt_by_shape
                requests += plan(self._world, chase.target, groups, chase.due)
            if len(chases) > 1:  # Chasers of two targets can meet head-on, so they give way.
                for request in requests:
                    request.gives_way = next_steps(self._world, request.enemy)
            self._requests += requests
        world, requests = self._world, self._requests
        if world.terrain.has_slow_tiles or world.slides:
            requests = [
                r for r in requests if r.gait is not Gait.WALK or not holds_enemy(world, r.enemy)
            ]
        reserve(world, requests)

    def _hold_back_opponents(self) -> None:
        """Lets one of two enemies that chase each other wait, or they could sidestep for ever.

        It waits when they are close and, now and then, when they could be circling an obstacle.
        """
        world = self._world
        for id_, chase in self._chases.items():
            enemy = chase.target
            others = self._chases.get(enemy.target) if isinstance(enemy, Enemy) else None
            if not (others and isinstance(enemy, Enemy) and enemy.target in chase.due):
                continue
            if id_ < enemy.target or world.enemies[enemy.target].refusals:
                continue
            close = steps_to(enemy.tile, enemy.size, world.target_tile(enemy)) <= _MEETING_STEPS
            if close or not (sees_target(world, enemy) or world.rng.below(2, id_, "wait")):
                others.due.discard(id_)

    def _add(self, requests: Iterable[MoveRequest | None]) -> None:
        self._requests += filter(None, requests)


def _search_request(world: World, enemy: Enemy) -> MoveRequest | None:
    """Returns the step of an enemy that has lost its target. A chaser goes to where it was."""
    movement = movement_type(world, enemy)
    own = movement.request(world, enemy)
    if own is not None or not movement.chases(world, enemy):
        return own
    (x, y), overhang = world.known_tile(enemy), enemy.size - 1
    return walk_request(world, enemy, footprint((x - overhang, y - overhang), enemy.size))

"""Gathers one beat's wishes, and hands them to the prioritiser together."""

from collections.abc import Collection, Iterable, Sequence

from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.movement import movement_types
from rhythm_dungeon.engine.movement.hunting import hunt
from rhythm_dungeon.engine.movement.idle_types import idle_request
from rhythm_dungeon.engine.movement.move_requests import (
    MOVEMENT_TYPES,
    Claim,
    MoveRequest,
    walk_request,
)
from rhythm_dungeon.engine.movement.reservation import reserve
from rhythm_dungeon.engine.world.bodies import Enemy, Gait
from rhythm_dungeon.engine.world.world import World


class Steps:
    """A method that takes several enemies takes those of one definition."""

    def __init__(self, world: World) -> None:
        self.beat = world.beat + 1
        """The beat on which these steps land."""
        self._world = world
        self._requests: list[MoveRequest] = []
        self._packs: dict[Region, list[Enemy]] = {}
        self._chasers_due: set[int] = set()

    def is_due(self, enemy: Enemy) -> bool:
        """Whether the next beat is its primary beat, the only one on which it walks."""
        return self.beat % self._world.definition(enemy).move_per_beats == 0

    def toward(self, enemy: Enemy, goals: Collection[Tile]) -> None:
        if self.is_due(enemy) and enemy.tile not in goals:
            self._requests.append(walk_request(self._world, enemy, goals))

    def leap(self, enemy: Enemy, places: Sequence[Tile], gait: Gait) -> None:
        """To the first of `places` that can be had, on any beat."""
        self._requests.append(MoveRequest(enemy, places, Claim.LEAP, gait=gait))

    def by_idle_type(self, enemies: list[Enemy]) -> None:
        if self.is_due(enemies[0]):
            self._add(idle_request(self._world, enemy) for enemy in enemies)

    def by_movement_type(self, enemies: list[Enemy]) -> None:
        world, due = self._world, self.is_due(enemies[0])
        definition = world.definition(enemies[0])
        movement = MOVEMENT_TYPES.of(world)[definition.movement]
        floor = world.floor(definition.size, definition.flies)
        if type(movement) is movement_types.Hunt:  # The commonest, and the same for each.
            self._packs.setdefault(floor, []).extend(enemies)
            self._chasers_due.update([enemy.id for enemy in enemies] if due else ())
            return
        for enemy in enemies:
            own = movement.request(world, enemy) if due else None
            if own is not None:
                self._requests.append(own)
            if movement.chases(world, enemy):
                ground = movement.ground(world, enemy)
                self._packs.setdefault(floor if ground is None else ground, []).append(enemy)
                if due and own is None:
                    self._chasers_due.add(enemy.id)

    def reserve(self) -> None:
        if self._chasers_due:
            self._add(hunt(self._world, self._packs, self._chasers_due))
        reserve(self._world, self._requests)

    def _add(self, requests: Iterable[MoveRequest | None]) -> None:
        self._requests += filter(None, requests)

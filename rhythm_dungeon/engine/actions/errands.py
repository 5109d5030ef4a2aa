"""The fetch and rest actions walk an enemy to a weapon, a barrel, a seat or a bed."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from rhythm_dungeon.engine.actions.action import ACTIONS, Action, Status
from rhythm_dungeon.engine.basics.tiles import StepShape, Tile, adjacent_positions, steps_to
from rhythm_dungeon.engine.definitions.action import ActionSettings, WalkSettings
from rhythm_dungeon.engine.definitions.level import Role, Thing
from rhythm_dungeon.engine.definitions.settings import Hits, one_of
from rhythm_dungeon.engine.movement.move_requests import MotionKind, walkable_region
from rhythm_dungeon.engine.movement.pathfinding import DistanceField
from rhythm_dungeon.engine.movement.step_shapes import field_to
from rhythm_dungeon.engine.movement.steps import Steps
from rhythm_dungeon.engine.world.bodies import Awareness, Enemy
from rhythm_dungeon.engine.world.equipment import can_take, take, usable_near
from rhythm_dungeon.engine.world.world import World

_MAX_REFUSALS = 3


@dataclass(frozen=True)
class Errand:
    """Holds the thing that an enemy is walking to."""

    thing: Thing
    places: tuple[Tile, ...]
    """The thing can be used from these positions."""


def _nearest_errand(
    world: World, enemy: Enemy, roles: tuple[Role, ...], places: Callable[[Thing], Collection[Tile]]
) -> Errand | None:
    """Returns the errand with the shortest walk, among things that no other enemy has claimed."""
    claimed = {other.claim for other in world.awake.values() if other is not enemy}
    nearby_tiles = world.rules.combat.nearby_tiles
    near = walkable_region(world, enemy).around(enemy.tile, 2 * nearby_tiles)
    field = (
        DistanceField(near, [enemy.tile])
        if world.definition(enemy).steps is StepShape.ORTHOGONAL
        else field_to(world, enemy, near, [enemy.tile])
    )
    walks = [
        (steps, thing.id, Errand(thing, tuple(places(thing))))
        for thing in usable_near(world, enemy, roles, nearby_tiles)
        if thing.id not in claimed
        for place in places(thing)
        if world.holders.get(place, enemy) is enemy and (steps := field.steps(place)) is not None
    ]
    return min(walks, key=lambda walk: walk[:2])[2] if walks else None


class FetchTarget(StrEnum):
    """An enemy can fetch these sorts of thing."""

    WEAPON = "weapon"
    THROWABLE = "throwable"


_ROLES = {FetchTarget.WEAPON: (Role.WEAPON, Role.RACK), FetchTarget.THROWABLE: (Role.BARREL,)}


class FetchSettings(WalkSettings):
    what: Annotated[FetchTarget, one_of(FetchTarget)]
    """The sort of thing that it goes for."""
    max_weapon_damage: Hits | None = None
    """It leaves alone a weapon that adds more damage than this."""
    interruptible: bool = False
    cooldown_on_abort: bool = True


@ACTIONS.add_class("fetch")
class Fetch(Action[FetchSettings, Errand]):
    """Walks up to a thing and takes it, unless the player gets it first."""

    settings = FetchSettings
    memory = Errand

    def motion(self, settings: FetchSettings) -> MotionKind:
        return MotionKind.OTHER

    def prepare(self, world: World, enemy: Enemy, settings: FetchSettings) -> Errand | None:
        def places(thing: Thing) -> list[Tile]:
            is_weapon, most = settings.what is FetchTarget.WEAPON, settings.max_weapon_damage
            if is_weapon and most is not None and world.rules.weapons[thing.item].damage > most:
                return []
            return [thing.tile, *adjacent_positions(thing.tile, enemy.size)]

        return _nearest_errand(world, enemy, _ROLES[settings.what], places)

    def start(self, world: World, enemy: Enemy, settings: FetchSettings, memory: Errand) -> None:
        enemy.claim = memory.thing.id

    def update(self, world: World, enemy: Enemy, settings: FetchSettings, memory: Errand) -> Status:
        thing = memory.thing
        gone = thing not in world.things_at.get(thing.tile, ()) or not can_take(enemy, thing)
        if gone or enemy.refusals >= _MAX_REFUSALS:
            return Status.FAILED
        if steps_to(enemy.tile, enemy.size, thing.tile) > 1:
            return Status.RUNNING
        take(world, enemy, thing)
        return Status.DONE

    def walk(self, steps: Steps, enemies: list[Enemy], settings: FetchSettings) -> None:
        for enemy in enemies:
            steps.toward(enemy, enemy.memory.places)


@ACTIONS.add_class("rest")
class Rest(Action[ActionSettings, Errand]):
    """A static idler takes a seat or a bed nearby, and dozes in a bed."""

    settings = WalkSettings
    memory = Errand

    def motion(self, settings: ActionSettings) -> MotionKind:
        return MotionKind.OTHER

    def shows_pose(self, enemy: Enemy) -> bool:
        return enemy.busy

    def prepare(self, world: World, enemy: Enemy, settings: ActionSettings) -> Errand | None:
        if world.definition(enemy).idle != "static" or enemy.returning:
            return None
        return _nearest_errand(world, enemy, (Role.SEAT, Role.BED), lambda thing: [thing.tile])

    def start(self, world: World, enemy: Enemy, settings: ActionSettings, memory: Errand) -> None:
        enemy.claim = memory.thing.id
        self.update(world, enemy, settings, memory)

    def update(
        self, world: World, enemy: Enemy, settings: ActionSettings, memory: Errand
    ) -> Status:
        if enemy.awareness is not Awareness.IDLE or enemy.refusals >= _MAX_REFUSALS:
            return Status.FAILED
        enemy.busy = enemy.tile == memory.thing.tile
        enemy.dozing = enemy.busy and memory.thing.role is Role.BED
        return Status.RUNNING

    def walk(self, steps: Steps, enemies: list[Enemy], settings: ActionSettings) -> None:
        for enemy in enemies:
            steps.toward(enemy, enemy.memory.places)

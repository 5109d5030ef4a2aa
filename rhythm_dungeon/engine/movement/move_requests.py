"""An enemy's idle or movement type decides which step it requests from the prioritiser."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from functools import partial

from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.registry import Registry
from rhythm_dungeon.engine.basics.tiles import StepShape, Tile, footprint
from rhythm_dungeon.engine.movement.pathfinding import DistanceField, clearance_mask
from rhythm_dungeon.engine.movement.step_shapes import covering, next_steps, shaped_path
from rhythm_dungeon.engine.world.bodies import Enemy, Gait
from rhythm_dungeon.engine.world.world import World

_RETRY_STEPS = 4
"""A search that fails covers the whole floor, so it is not repeated on every beat."""


class MovePriority(IntEnum):
    """Move requests are granted in this order of priority."""

    LEAP = 0
    ATTACK_TILE = 1
    CHASE = 2
    OTHER = 3


class MotionKind(Enum):
    """Says how an action moves its enemy, so that the movement type can veto it."""

    NONE = auto()
    CLOSING = auto()
    """The action moves its enemy toward the player."""
    OTHER = auto()


@dataclass(slots=True)
class MoveRequest:
    """Holds the steps that one enemy asks the prioritiser for."""

    enemy: Enemy
    tiles: Sequence[Tile]
    """These are the steps that the enemy would take, best first."""
    priority: MovePriority = MovePriority.OTHER
    rank: int = 0
    """Among requests of equal priority, the lowest rank goes first, and then the lowest id."""
    goal: Hashable = None
    gives_way: Sequence[Tile] = ()
    """The enemy takes these steps only to let past an enemy with another goal."""
    gait: Gait = Gait.WALK


class IdleType(ABC):
    """An idle type says how an enemy moves until it notices the player."""

    needs: str | None = None
    """This names the link that the idle type cannot work without."""

    @abstractmethod
    def idle_tiles(self, world: World, enemy: Enemy) -> Collection[Tile]:
        """Returns the tiles on which the enemy idles. From anywhere else it first walks back."""

    @abstractmethod
    def request(self, world: World, enemy: Enemy) -> MoveRequest | None:
        """Returns the step of an enemy that is on its idle tiles, before each primary beat."""


class MovementType:
    """A movement type says how an alert enemy moves. By default the enemy stands still."""

    permits: Collection[MotionKind] = tuple(MotionKind)
    """Actions that move in any other way are vetoed."""
    drifts = True
    """If this is true, a static idler wanders where it lost the player instead of going home."""

    def ground(self, world: World, enemy: Enemy) -> Region | None:
        """Returns the positions that the enemy never leaves, idle or alert, or None for any."""
        return None

    def chases(self, world: World, enemy: Enemy) -> bool:
        """Tells whether the enemy chases the player. Chasers share out the player's sides."""
        return False

    def request(self, world: World, enemy: Enemy) -> MoveRequest | None:
        """Returns a step to take instead of chasing, or None, before each primary beat."""
        return None


IDLE_TYPES: Registry[IdleType] = Registry("idle")
MOVEMENT_TYPES: Registry[MovementType] = Registry("movement")


def movement_type(world: World, enemy: Enemy) -> MovementType:
    return MOVEMENT_TYPES.of(world)[world.rules.enemies[enemy.definition].movement]


def walkable_region(world: World, enemy: Enemy) -> Region:
    """Returns every position at which an enemy may stand, ignoring other bodies."""
    definition = world.rules.enemies[enemy.definition]
    ground = MOVEMENT_TYPES.of(world)[definition.movement].ground(world, enemy)
    return world.floor(enemy.size, definition.flies) if ground is None else ground


def walk_request(world: World, enemy: Enemy, goals: Collection[Tile]) -> MoveRequest:
    """Requests a step toward the goals. The enemy keeps one path until that is blocked."""
    path, around = enemy.path, next_steps(world, enemy)
    if path and path[-1] == enemy.tile:
        path.pop()
    if path and not (path[-1] in around and path[0] in goals):
        path.clear()
    if not path and enemy.refusals % _RETRY_STEPS == 0:
        path = _find_path(world, enemy, goals)
    elif path and enemy.refusals % _RETRY_STEPS == 1:
        path = _round_bodies(world, enemy, goals) or path
    enemy.path = path
    return MoveRequest(enemy, path[-1:], goal=enemy.id, gives_way=around)


def _round_bodies(world: World, enemy: Enemy, goals: Collection[Tile]) -> list[Tile]:
    others = (other for other in world.awake.values() if other is not enemy)
    taken = [world.hero.tile, *(t for other in others for t in footprint(other.next, other.size))]
    return _find_path(world, enemy, goals, taken)


def _find_path(
    world: World, enemy: Enemy, goals: Collection[Tile], taken: Sequence[Tile] = ()
) -> list[Tile]:
    """Returns a path, last step first. Given `taken` tiles, it avoids those and sleepers."""
    region = walkable_region(world, enemy)
    if world.definition(enemy).steps is not StepShape.ORTHOGONAL:
        is_barred = covering(world, taken, enemy.size) if taken else None
        return shaped_path(world, enemy, region, goals, is_barred)[::-1]
    clear = partial(clearance_mask, world, taken, enemy.size) if taken else None
    return DistanceField(region, goals, clear).path(enemy.tile)[::-1]

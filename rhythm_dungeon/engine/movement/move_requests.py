"""An enemy's idle or movement type decides which step it requests from the prioritiser."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from functools import partial

from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.registry import Registry
from rhythm_dungeon.engine.basics.tiles import Tile, footprint, neighbours
from rhythm_dungeon.engine.movement.pathfinding import DistanceField, clear_of
from rhythm_dungeon.engine.world.bodies import Enemy, Gait
from rhythm_dungeon.engine.world.world import World

# MERGED wishes: What an enemy asks of the prioritiser, and the two seams that decide it.


class Claim(IntEnum):
    """Who chooses first."""

    LEAP = 0
    ATTACK_TILE = 1
    CHASE = 2
    OTHER = 3


class Motion(Enum):
    """How an action moves its enemy, so that the movement type can veto it."""

    NONE = auto()
    CLOSING = auto()
    """Toward the player."""
    OTHER = auto()


@dataclass(slots=True)
class MoveRequest:
    enemy: Enemy
    tiles: Sequence[Tile]
    """The steps that it would take, best first."""
    claim: Claim = Claim.OTHER
    rank: int = 0
    """Within a claim the lowest goes first, and then the lowest id."""
    goal: Hashable = None
    gives_way: Sequence[Tile] = ()
    """Steps that it takes only to let past an enemy with another goal."""
    gait: Gait = Gait.WALK


class IdleType(ABC):
    """How an enemy moves until it notices the player."""

    needs: str | None = None
    """The link that it cannot do without."""

    @abstractmethod
    def post(self, world: World, enemy: Enemy) -> Collection[Tile]:
        """Where it idles. From anywhere else it first walks back."""

    @abstractmethod
    def request(self, world: World, enemy: Enemy) -> MoveRequest | None:
        """Its step, asked at its post before each primary beat."""


class MovementType:
    """How an enemy moves once it has noticed the player. By default, not at all."""

    permits: Collection[Motion] = tuple(Motion)
    """Actions that move in any other way are vetoed."""
    drifts = True
    """Whether a static idler wanders where it lost the player, rather than going home."""

    def ground(self, world: World, enemy: Enemy) -> Region | None:
        """The places that it never leaves, idle or alert, by any means."""
        return None

    def chases(self, world: World, enemy: Enemy) -> bool:
        """Whether it makes for the player. Chasers share out the player's sides."""
        return False

    def request(self, world: World, enemy: Enemy) -> MoveRequest | None:
        """A step of its own, asked before each primary beat. It goes before chasing."""
        return None


IDLE_TYPES: Registry[IdleType] = Registry("idle")
MOVEMENT_TYPES: Registry[MovementType] = Registry("movement")


def movement_type(world: World, enemy: Enemy) -> MovementType:
    return MOVEMENT_TYPES.of(world)[world.rules.enemies[enemy.definition].movement]


def footing(world: World, enemy: Enemy) -> Region:
    """Every place that an enemy may ever stand, other bodies aside."""
    definition = world.rules.enemies[enemy.definition]
    ground = MOVEMENT_TYPES.of(world)[definition.movement].ground(world, enemy)
    return world.floor(enemy.size, definition.flies) if ground is None else ground


# MERGED journeys: One enemy walks to a place of its own: home, its route, its boundary.

_RETRY_STEPS = 4
"""A search that fails covers the whole floor, so it is not repeated on every beat."""


def walk_request(world: World, enemy: Enemy, goals: Collection[Tile]) -> MoveRequest:
    """It keeps to one path, so that it cannot dither, and finds another only when blocked."""
    path, around = enemy.path, neighbours(enemy.tile)
    if path and path[-1] == enemy.tile:
        path.pop()
    if path and not (path[-1] in around and path[0] in goals):
        path.clear()
    if not path and enemy.refusals % _RETRY_STEPS == 0:
        path = DistanceField(footing(world, enemy), goals).path(enemy.tile)[::-1]
    elif path and enemy.refusals % _RETRY_STEPS == 1:
        path = _round_bodies(world, enemy, goals) or path
    enemy.path = path
    return MoveRequest(enemy, path[-1:], goal=enemy.id, gives_way=around)


def _round_bodies(world: World, enemy: Enemy, goals: Collection[Tile]) -> list[Tile]:
    others = (other for other in world.awake.values() if other is not enemy)
    taken = [world.hero.tile, *(t for other in others for t in footprint(other.next, other.size))]
    clear = partial(clear_of, world, taken, enemy.size)
    return DistanceField(footing(world, enemy), goals, clear).path(enemy.tile)[::-1]

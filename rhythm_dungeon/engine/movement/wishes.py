"""What an enemy asks of the prioritiser, and the two seams that decide it."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum, auto

from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.registry import Registry
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.world.bodies import Enemy, Gait
from rhythm_dungeon.engine.world.world import World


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
class Wish:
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
    def wish(self, world: World, enemy: Enemy) -> Wish | None:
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

    def wish(self, world: World, enemy: Enemy) -> Wish | None:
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

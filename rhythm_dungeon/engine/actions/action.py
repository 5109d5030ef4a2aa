"""The shape of an action. It holds no state: what it must remember is its memory, plain data."""

from abc import ABC, abstractmethod
from enum import Enum, auto
from typing import Any, Generic, TypeVar

from rhythm_dungeon.engine.basics.registry import Registry
from rhythm_dungeon.engine.definitions.action import ActionSettings
from rhythm_dungeon.engine.movement.move_requests import Motion, movement_type
from rhythm_dungeon.engine.movement.steps import Steps
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.reasoning import Fate
from rhythm_dungeon.engine.world.world import World

S = TypeVar("S", bound=ActionSettings)
M = TypeVar("M")


class Status(Enum):
    RUNNING = auto()
    DONE = auto()
    FAILED = auto()


class Action(ABC, Generic[S, M]):
    """However one ends, its marks, token, guard, claim and `busy` flag are given back for it."""

    settings: type[S]
    memory: type[M]

    def motion(self, settings: S) -> Motion:
        return Motion.NONE

    def hindrance(self, world: World, enemy: Enemy, settings: S) -> Fate | None:
        """A rule that forbids it, whatever it scored."""
        permitted = self.motion(settings) in movement_type(world, enemy).permits
        return None if permitted else Fate.MOVEMENT_TYPE

    def skill_percent(self, world: World, settings: S) -> int:
        """The chance that the enemy manages it at all."""
        return 100

    def cooldown_beats(self, world: World, enemy: Enemy, settings: S) -> int:
        return settings.cooldown_beats

    @abstractmethod
    def prepare(self, world: World, enemy: Enemy, settings: S) -> M | None:
        """Changes nothing. Returns None if it cannot be done, and the next best is then tried."""

    def start(self, world: World, enemy: Enemy, settings: S, memory: M) -> None:
        """One that holds its enemy in place sets `enemy.busy`."""

    def carry_on(self, world: World, enemy: Enemy, settings: S, memory: M) -> Status:
        """Asked on each later beat, before anyone chooses."""
        return Status.DONE

    def walk(self, steps: Steps, enemies: list[Enemy], settings: S) -> None:
        """Asks for the steps of the enemies of one definition that have this action in hand."""


ACTIONS: Registry[Action[Any, Any]] = Registry("action")

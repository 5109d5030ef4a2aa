"""The shape of an action. It holds no state: what it must remember goes in `enemy.memory`."""

from types import NoneType
from typing import Any, Generic, TypeVar

from rhythm_dungeon.engine.basics.registry import Registry
from rhythm_dungeon.engine.definitions.action import ActionSettings
from rhythm_dungeon.engine.movement.steps import Steps
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.world import World

S = TypeVar("S", bound=ActionSettings)


class Action(Generic[S]):
    settings: type[S]
    memory: type[Any] = NoneType
    """The dataclass that it keeps in `enemy.memory`."""

    def start(self, world: World, enemy: Enemy, settings: S) -> bool:
        """Returns False, with nothing changed, if it cannot; the next best action is then tried.

        An action that takes several beats sets `enemy.busy`.
        """
        return True

    def goes_on(self, world: World, enemy: Enemy, settings: S) -> bool:
        """Asked on each later beat while the enemy is busy, before anyone chooses."""
        return False

    def walk(self, steps: Steps, enemies: list[Enemy], settings: S) -> None:
        """Asks for the steps of the enemies of one definition that have this action in hand."""


ACTIONS: Registry[Action[Any]] = Registry()

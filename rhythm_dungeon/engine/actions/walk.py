"""The two actions through which the idle and movement types run."""

from dataclasses import dataclass

from rhythm_dungeon.engine.actions.action import ACTIONS, Action
from rhythm_dungeon.engine.definitions.action import ActionSettings
from rhythm_dungeon.engine.movement.steps import Steps
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.world import World


@dataclass(frozen=True)
class Endless:
    """The memory of an action that goes on until a better one takes over. It is not stored."""


class _Walk(Action[ActionSettings, Endless]):
    settings = ActionSettings
    memory = Endless

    def prepare(self, world: World, enemy: Enemy, settings: ActionSettings) -> Endless:
        return Endless()


@ACTIONS.add_class("idle")
class Idle(_Walk):
    """Stands, patrols or roams, as its idle type says."""

    def walk(self, steps: Steps, enemies: list[Enemy], settings: ActionSettings) -> None:
        steps.by_idle_type(enemies)


@ACTIONS.add_class("pursue")
class Pursue(_Walk):
    """Hunts, flees or holds, as its movement type says."""

    def walk(self, steps: Steps, enemies: list[Enemy], settings: ActionSettings) -> None:
        steps.by_movement_type(enemies)

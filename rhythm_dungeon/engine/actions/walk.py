"""The two actions through which the idle and movement types run."""

from rhythm_dungeon.engine.actions.action import ACTIONS, Action
from rhythm_dungeon.engine.definitions.action import ActionSettings
from rhythm_dungeon.engine.movement.steps import Steps
from rhythm_dungeon.engine.world.bodies import Enemy


@ACTIONS.add_class("idle")
class Idle(Action[ActionSettings]):
    """Stands, patrols or roams, as its idle type says."""

    settings = ActionSettings

    def walk(self, steps: Steps, enemies: list[Enemy], settings: ActionSettings) -> None:
        steps.by_idle_type(enemies)


@ACTIONS.add_class("pursue")
class Pursue(Action[ActionSettings]):
    """Hunts, flees or holds, as its movement type says."""

    settings = ActionSettings

    def walk(self, steps: Steps, enemies: list[Enemy], settings: ActionSettings) -> None:
        steps.by_movement_type(enemies)

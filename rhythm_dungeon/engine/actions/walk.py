"""The idle and pursue actions move an enemy by its idle type and its movement type."""

from dataclasses import dataclass

from rhythm_dungeon.engine.actions.action import ACTIONS, Action
from rhythm_dungeon.engine.definitions.action import ActionSettings, WalkSettings
from rhythm_dungeon.engine.movement.steps import Steps
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.world import World


@dataclass(frozen=True)
class Endless:
    """This is the memory of an action that runs until a better one wins. It is never stored."""


class _Walk(Action[ActionSettings, Endless]):
    """A walking action can always start, and never ends by itself."""

    settings = WalkSettings
    memory = Endless

    def prepare(self, world: World, enemy: Enemy, settings: ActionSettings) -> Endless:
        return Endless()


@ACTIONS.add_class("idle")
class IdleAction(_Walk):
    """Stands, patrols or roams, as its idle type says."""

    def walk(self, steps: Steps, enemies: list[Enemy], settings: ActionSettings) -> None:
        steps.by_idle_type(enemies)


@ACTIONS.add_class("pursue")
class Pursue(_Walk):
    """Hunts, flees or holds, as its movement type says."""

    def walk(self, steps: Steps, enemies: list[Enemy], settings: ActionSettings) -> None:
        steps.by_movement_type(enemies)

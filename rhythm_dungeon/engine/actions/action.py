"""An action is something that an enemy can do. It keeps its state in a separate memory object."""

from abc import ABC, abstractmethod
from enum import Enum, auto
from typing import Any, Generic, TypeVar, cast

from rhythm_dungeon.engine.basics.registry import Registry
from rhythm_dungeon.engine.definitions.action import ActionSettings
from rhythm_dungeon.engine.definitions.rules import Difficulty
from rhythm_dungeon.engine.movement.move_requests import MotionKind, movement_type
from rhythm_dungeon.engine.movement.steps import Steps
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.reasoning import ActionOutcome
from rhythm_dungeon.engine.world.world import World

S = TypeVar("S", bound=ActionSettings)
M = TypeVar("M")


class Status(Enum):
    """An action reports one of these on each beat."""

    RUNNING = auto()
    DONE = auto()
    FAILED = auto()


class Action(ABC, Generic[S, M]):
    """When any action ends, the runner releases its marks, token, guard and claim."""

    settings: type[S]
    memory: type[M]

    def motion(self, settings: S) -> MotionKind:
        """Returns how the action moves its enemy, which the movement type may forbid."""
        return MotionKind.NONE

    def check_rules(self, world: World, enemy: Enemy, settings: S) -> ActionOutcome | None:
        """Returns the rule that forbids the action whatever it scored, or None."""
        permitted = self.motion(settings) in movement_type(world, enemy).permits
        return None if permitted else ActionOutcome.MOVEMENT_TYPE

    def is_on_beat(self, world: World, enemy: Enemy, settings: S) -> bool:
        """Tells whether the action's sections and rhythm let it start now."""
        rhythm, sections = settings.timing, settings.sections
        if sections and (
            world.song.section(self.acting_beat(world, enemy, settings)) not in sections
        ):
            return False
        free = settings.walks or not rhythm.rests
        return free or rhythm.acts_on(self.acting_beat(world, enemy, settings))

    def acting_beat(self, world: World, enemy: Enemy, settings: S) -> int:
        """Returns the beat that must fit the action's rhythm, if the action were to start now."""
        return world.beat

    def skill_percent(self, difficulty: Difficulty, settings: S) -> int:
        """Returns the chance that the enemy manages to start the action."""
        return 100

    def fumbles(self, world: World, enemy: Enemy, name: str) -> bool:
        """Tells whether the enemy's skill fails it on this beat, at its action of that name."""
        own = world.definition(enemy)
        skill = self.skill_percent(world.profile_for(own), cast(S, own.actions[name]))
        return skill < 100 and world.rng.below(100, enemy.id, name) >= skill

    def cooldown_beats(self, world: World, enemy: Enemy, settings: S) -> int:
        return settings.cooldown_beats

    def shows_pose(self, enemy: Enemy) -> bool:
        """Tells whether the enemy is in the action's `pose` yet."""
        return True

    @abstractmethod
    def prepare(self, world: World, enemy: Enemy, settings: S) -> M | None:
        """Returns the action's memory, or None if it cannot start. This must change nothing."""

    def start(self, world: World, enemy: Enemy, settings: S, memory: M) -> None:
        """Begins the action. An action that holds its enemy in place sets `enemy.busy`."""

    def update(self, world: World, enemy: Enemy, settings: S, memory: M) -> Status:
        """Advances the action on each beat after its first, before any enemy chooses."""
        return Status.DONE

    def walk(self, steps: Steps, enemies: list[Enemy], settings: S) -> None:
        """Requests steps for the enemies of one definition that are running this action."""


ACTIONS: Registry[Action[Any, Any]] = Registry("action")

"""The guard action raises an enemy's guard for a few beats."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated

from pydantic import Field

from rhythm_dungeon.engine.actions.action import ACTIONS, Action, Status
from rhythm_dungeon.engine.basics.tiles import toward
from rhythm_dungeon.engine.definitions.action import ActionSettings
from rhythm_dungeon.engine.definitions.rules import Difficulty
from rhythm_dungeon.engine.definitions.settings import Beats, Hits, Share
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.world import World


class GuardSettings(ActionSettings):
    skill: Share = Decimal(1)
    """The chance that it raises its guard, times the difficulty's."""
    guard_points: Hits = 2
    """Guard damage that it can take before it breaks."""
    hold_beats: Annotated[Beats, Field(ge=1)] = 3
    """For which it stays up."""
    counter_chance: Share = Decimal(0)
    """After a block it drops its guard, and `may_counter` holds for that beat."""
    interruptible: bool = False
    cooldown_on_abort: bool = True


@dataclass(frozen=True)
class RaisedGuard:
    """Holds the beat on which an enemy lowers its guard."""

    until_beat: int


@ACTIONS.add_class("guard")
class GuardAction(Action[GuardSettings, RaisedGuard]):
    """Blocks blows from the front. It turns only on its primary beat, so it can be flanked."""

    settings = GuardSettings
    memory = RaisedGuard

    def skill_percent(self, difficulty: Difficulty, settings: GuardSettings) -> int:
        return int(settings.skill * difficulty.guard_percent)

    def prepare(self, world: World, enemy: Enemy, settings: GuardSettings) -> RaisedGuard:
        return RaisedGuard(world.beat + settings.hold_beats)

    def start(
        self, world: World, enemy: Enemy, settings: GuardSettings, memory: RaisedGuard
    ) -> None:
        enemy.busy, enemy.guard_points = True, settings.guard_points
        enemy.facing = toward(enemy.tile, enemy.size, world.known_tile(enemy))
        world.events.append(Event(Moment.GUARD, enemy.id, enemy.tile))

    def update(
        self, world: World, enemy: Enemy, settings: GuardSettings, memory: RaisedGuard
    ) -> Status:
        blocked = enemy.blocked_beat == world.beat
        if blocked and world.rng.chance(settings.counter_chance, enemy.id, "counter"):
            enemy.counter_beat = world.beat
            return Status.DONE
        if world.steps_on(enemy, world.beat):
            enemy.facing = toward(enemy.tile, enemy.size, world.known_tile(enemy))
        return Status.RUNNING if world.beat < memory.until_beat else Status.DONE

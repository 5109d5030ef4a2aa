"""The investigate action sends a suspicious enemy to where it last noticed the player."""

from dataclasses import dataclass

from rhythm_dungeon.engine.actions.action import ACTIONS, Action, Status
from rhythm_dungeon.engine.basics.tiles import (
    DIRECTIONS,
    adjacent_positions,
    steps_to,
    to_the_right,
)
from rhythm_dungeon.engine.definitions.action import WalkSettings
from rhythm_dungeon.engine.definitions.settings import Beats
from rhythm_dungeon.engine.movement.move_requests import MotionKind
from rhythm_dungeon.engine.movement.steps import Steps
from rhythm_dungeon.engine.senses.awareness import calm_down
from rhythm_dungeon.engine.world.bodies import Awareness, Enemy
from rhythm_dungeon.engine.world.world import World

_MAX_REFUSALS = 3


class InvestigateSettings(WalkSettings):
    pause_beats: Beats = 1
    """Before it sets off."""
    look_beats: Beats = 4
    """It turns a quarter on each."""


@dataclass
class Search:
    """Holds the progress of one investigation."""

    sets_off_beat: int
    looked_beats: int = 0


@ACTIONS.add_class("investigate")
class Investigate(Action[InvestigateSettings, Search]):
    """Pauses, walks to the last known position, looks round, and calms down."""

    settings = InvestigateSettings
    memory = Search

    def motion(self, settings: InvestigateSettings) -> MotionKind:
        return MotionKind.CLOSING

    def prepare(self, world: World, enemy: Enemy, settings: InvestigateSettings) -> Search | None:
        return enemy.last_known and Search(world.beat + settings.pause_beats)

    def update(
        self, world: World, enemy: Enemy, settings: InvestigateSettings, memory: Search
    ) -> Status:
        if enemy.awareness is not Awareness.SUSPICIOUS or enemy.last_known is None:
            return Status.FAILED
        arrived = steps_to(enemy.tile, enemy.size, enemy.last_known) <= 1
        enemy.busy = arrived or enemy.refusals >= _MAX_REFUSALS
        if not enemy.busy or enemy.seen_beat == world.beat:
            memory.looked_beats = 0
        elif memory.looked_beats < settings.look_beats:
            memory.looked_beats += 1
            enemy.facing = DIRECTIONS[to_the_right((0, 0), enemy.facing, 1)]
        else:
            calm_down(enemy)
            return Status.DONE
        return Status.RUNNING

    def walk(self, steps: Steps, enemies: list[Enemy], settings: InvestigateSettings) -> None:
        for enemy in enemies:
            if enemy.last_known and not enemy.busy and steps.beat > enemy.memory.sets_off_beat:
                steps.toward(enemy, adjacent_positions(enemy.last_known, enemy.size))

"""These adapters run plug-ins' actions, considerations, deciders, senses and ways of moving."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from rhythm_dungeon.engine.actions.action import Action, Status
from rhythm_dungeon.engine.actions.attack_kinds.kind import run_between
from rhythm_dungeon.engine.basics.fixed_point import ONE
from rhythm_dungeon.engine.basics.tiles import Tile, neighbours, steps_to
from rhythm_dungeon.engine.brain.batch import Batch, Column
from rhythm_dungeon.engine.brain.considerations import Consideration
from rhythm_dungeon.engine.brain.deciders import best
from rhythm_dungeon.engine.definitions.action import ActionSettings
from rhythm_dungeon.engine.movement.move_requests import (
    IdleType,
    Motion,
    MovementType,
    MoveRequest,
    footing,
    movement_type,
)
from rhythm_dungeon.engine.movement.steps import Steps
from rhythm_dungeon.engine.senses.detection import DETECTION_TYPES, DetectionType
from rhythm_dungeon.engine.world import bodies
from rhythm_dungeon.engine.world.bodies import Gait
from rhythm_dungeon.engine.world.sight import flight
from rhythm_dungeon.engine.world.world import World
from rhythm_dungeon.plugins import checks, seams
from rhythm_dungeon.plugins.adapters.base import Adapter, NamedAdapter
from rhythm_dungeon.plugins.scene import Crowd, Director, Enemy, Scene
from rhythm_dungeon.plugins.seams import Step

# MERGED actions:

_SHUNNED_BEATS = 16
"""After a fault, or a broken action with a high score would keep its enemy standing."""

_Outcome = tuple[Status, Tile | None, Gait]


@dataclass
class Turn:
    began_beat: int
    over: bool = False
    to: Tile | None = None
    gait: Gait = Gait.WALK


class PluggedAction(Adapter[seams.Action], Action[seams.Action, Turn]):
    memory = Turn

    def prepare(self, world: World, enemy: bodies.Enemy, settings: seams.Action) -> Turn | None:
        view = Scene(world), Enemy(world, enemy)
        able = world.beat >= enemy.ready_beats.get(self._fault_key, 0) and self.ask(
            world, settings.can_start, *view, check=checks.truth, otherwise=False
        )
        return Turn(world.beat) if able else None

    def start(
        self, world: World, enemy: bodies.Enemy, settings: seams.Action, memory: Turn
    ) -> None:
        memory.over = self.carry_on(world, enemy, settings, memory) is not Status.RUNNING

    def carry_on(
        self, world: World, enemy: bodies.Enemy, settings: seams.Action, memory: Turn
    ) -> Status:
        if memory.over:
            return Status.DONE
        view = Director(world, self.name), Enemy(world, enemy), world.beat - memory.began_beat
        failed: _Outcome = Status.FAILED, None, Gait.WALK
        status, to, memory.gait = self.ask(
            world, settings.act, *view, check=_outcome, otherwise=failed
        )
        memory.to = to if to and _may_go(world, enemy, to, memory.gait) else None
        enemy.busy = memory.to is None
        if status is Status.FAILED:
            enemy.ready_beats[self._fault_key] = world.beat + _SHUNNED_BEATS
        return status

    def walk(self, steps: Steps, enemies: list[bodies.Enemy], settings: seams.Action) -> None:
        for enemy in enemies:
            turn: Turn = enemy.memory
            if turn.to and turn.gait is Gait.WALK:
                steps.toward(enemy, (turn.to,))
            elif turn.to:
                steps.leap(enemy, (turn.to,), turn.gait)

    @property
    def _fault_key(self) -> str:
        return f"fault in {self.name}"


def _outcome(answer: object) -> _Outcome:
    if answer is None:
        return Status.DONE, None, Gait.WALK
    step = checks.instance(answer, Step, "a Step or None")
    gait = Gait(checks.name(step.by, dict.fromkeys(Gait)))
    return Status.RUNNING, None if step.to is None else checks.tile(step.to), gait


def _may_go(world: World, enemy: bodies.Enemy, to: Tile, gait: Gait) -> bool:
    """Its movement type has the same veto as over the game's own actions."""
    target, size = world.target(enemy).tile, enemy.size
    closing = steps_to(to, size, target) < steps_to(enemy.tile, size, target)
    if (Motion.CLOSING if closing else Motion.OTHER) not in movement_type(world, enemy).permits:
        return False
    if to == enemy.tile or to not in footing(world, enemy):
        return False
    return gait is not Gait.DASH or to in flight(world, enemy.tile, to, run_between(enemy.tile, to))


# MERGED brains:


class PluggedConsideration(Adapter[seams.Consideration], Consideration[seams.Consideration]):
    def score(self, batch: Batch, settings: seams.Consideration, action: ActionSettings) -> Column:
        scene = Scene(batch.world)
        return batch.column(
            self.ask(batch.world, settings.score, scene, enemy, check=checks.share, otherwise=0)
            for enemy in Crowd(batch)
        )


class PluggedBatchConsideration(
    Adapter[seams.BatchConsideration], Consideration[seams.BatchConsideration]
):
    def score(
        self, batch: Batch, settings: seams.BatchConsideration, action: ActionSettings
    ) -> Column:
        def check(answer: Any) -> Column:
            scores, count = np.asarray(answer), len(batch.enemies)
            fits = scores.dtype.kind in "biuf" and scores.shape in ((), (count,))
            if not (fits and ((scores >= 0) & (scores <= 1)).all()):
                raise checks.NonsenseError(answer, f"a number from 0 to 1 for each of {count}")
            return batch.filled(0) + np.rint(scores.astype(np.float64) * ONE).astype(np.int64)

        view = Scene(batch.world), Crowd(batch)
        return self.ask(batch.world, settings.score, *view, check=check, otherwise=batch.filled(0))


class PluggedDecider(NamedAdapter[seams.Decider]):
    def __call__(self, world: World, enemy: bodies.Enemy, scores: Mapping[str, int]) -> list[str]:
        ranked = best(world, enemy, scores)
        if not ranked:
            return ranked
        pick = self.ask(
            world,
            self.plugin.choose,
            *(Scene(world), Enemy(world, enemy), {name: scores[name] / ONE for name in ranked}),
            check=lambda answer: checks.name(answer, scores),
            otherwise=ranked[0],
        )
        return sorted(ranked, key=lambda name: name != pick)


# MERGED ways: Detection, movement and idle types. The prioritiser still grants every step.


class PluggedSenses(NamedAdapter[seams.Senses], DetectionType):
    def __init__(self, name: str, plugin: type[seams.Senses]) -> None:
        super().__init__(name, plugin)
        self._like = DETECTION_TYPES[checks.name(plugin.like, dict.fromkeys(["sight", "radial"]))]
        self.keen = self._like.keen

    def gain(self, world: World, enemy: bodies.Enemy) -> int:
        usual = min(ONE, self._like.gain(world, enemy))
        view = Scene(world), Enemy(world, enemy), usual / ONE
        return self.ask(world, self.plugin.notice, *view, check=checks.share, otherwise=usual)


class PluggedMovement(NamedAdapter[seams.Movement], MovementType):
    def chases(self, world: World, enemy: bodies.Enemy) -> bool:
        return True

    def request(self, world: World, enemy: bodies.Enemy) -> MoveRequest | None:
        return self.ask(
            world,
            self.plugin.steps,
            *(Scene(world), Enemy(world, enemy)),
            check=lambda answer: None if answer is None else _request(enemy, answer),
            otherwise=None,
        )


class PluggedIdle(NamedAdapter[seams.Idle], IdleType):
    def post(self, world: World, enemy: bodies.Enemy) -> Collection[Tile]:
        return (enemy.spawn if enemy.returning else enemy.tile,)

    def request(self, world: World, enemy: bodies.Enemy) -> MoveRequest | None:
        request = self.ask(
            world,
            self.plugin.steps,
            *(Scene(world), Enemy(world, enemy)),
            check=lambda answer: _request(enemy, answer),
            otherwise=None,
        )
        return request if request and request.tiles else None


def _request(enemy: bodies.Enemy, answer: object) -> MoveRequest:
    tiles = checks.tiles(answer)
    for tile in tiles:
        if tile not in neighbours(enemy.tile):
            raise checks.NonsenseError(tile, f"one step from {enemy.tile}")
    return MoveRequest(enemy, tiles)

"""These adapters run plug-ins' actions, considerations, deciders, senses and ways of moving."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from rhythm_dungeon.engine.actions.action import Action, Status
from rhythm_dungeon.engine.actions.attack_kinds.kind import line_length
from rhythm_dungeon.engine.basics.fixed_point import ONE
from rhythm_dungeon.engine.basics.tiles import STEP_OFFSETS, Tile, neighbours, steps_to
from rhythm_dungeon.engine.brain.batch import Batch, NumberArray
from rhythm_dungeon.engine.brain.considerations import ConsiderationType
from rhythm_dungeon.engine.brain.deciders import best
from rhythm_dungeon.engine.definitions.action import ActionSettings
from rhythm_dungeon.engine.movement.move_requests import (
    IdleType,
    MotionKind,
    MovementType,
    MoveRequest,
    movement_type,
    walkable_region,
)
from rhythm_dungeon.engine.movement.step_shapes import next_steps
from rhythm_dungeon.engine.movement.steps import Steps
from rhythm_dungeon.engine.senses.detection import DETECTION_TYPES, DetectionType
from rhythm_dungeon.engine.world import bodies
from rhythm_dungeon.engine.world.bodies import Gait
from rhythm_dungeon.engine.world.sight import shot_path
from rhythm_dungeon.engine.world.world import World
from rhythm_dungeon.plugins import checks, seams
from rhythm_dungeon.plugins.adapters.base import Adapter, NamedAdapter
from rhythm_dungeon.plugins.director import Director
from rhythm_dungeon.plugins.scene import Crowd, Enemy, Scene
from rhythm_dungeon.plugins.seams import Step

_FAULT_COOLDOWN_BEATS = 16
"""A failed action waits this long, or one with a high score would keep its enemy standing."""

_Outcome = tuple[Status, Tile | None, Gait]


@dataclass
class ActionMemory:
    """Holds the progress of a plug-in's action, and the step that it last asked for."""

    began_beat: int
    over: bool = False
    to: Tile | None = None
    gait: Gait = Gait.WALK


class PluggedAction(Adapter[seams.Action], Action[seams.Action, ActionMemory]):
    """Runs an `Action` plug-in."""

    memory = ActionMemory

    def prepare(
        self, world: World, enemy: bodies.Enemy, settings: seams.Action
    ) -> ActionMemory | None:
        view = Scene(world), Enemy(world, enemy)
        able = world.beat >= enemy.ready_beats.get(self._fault_key, 0) and self.ask(
            world, settings.can_start, *view, check=checks.truth, otherwise=False
        )
        return ActionMemory(world.beat) if able else None

    def start(
        self, world: World, enemy: bodies.Enemy, settings: seams.Action, memory: ActionMemory
    ) -> None:
        memory.over = self.update(world, enemy, settings, memory) is not Status.RUNNING

    def update(
        self, world: World, enemy: bodies.Enemy, settings: seams.Action, memory: ActionMemory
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
            enemy.ready_beats[self._fault_key] = world.beat + _FAULT_COOLDOWN_BEATS
        return status

    def walk(self, steps: Steps, enemies: list[bodies.Enemy], settings: seams.Action) -> None:
        for enemy in enemies:
            memory: ActionMemory = enemy.memory
            if memory.to and memory.gait is Gait.WALK:
                steps.toward(enemy, (memory.to,))
            elif memory.to:
                steps.leap(enemy, (memory.to,), memory.gait)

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
    """Tells whether a plug-in's step is legal. The movement type can veto it like any other."""
    target, size = world.target_tile(enemy), enemy.size
    closing = steps_to(to, size, target) < steps_to(enemy.tile, size, target)
    if (MotionKind.CLOSING if closing else MotionKind.OTHER) not in movement_type(
        world, enemy
    ).permits:
        return False
    if to == enemy.tile or to not in walkable_region(world, enemy):
        return False
    return gait is not Gait.DASH or to in shot_path(
        world, enemy.tile, to, line_length(enemy.tile, to)
    )


class PluggedConsideration(Adapter[seams.Consideration], ConsiderationType[seams.Consideration]):
    """Runs a `Consideration` plug-in once for each enemy of a batch."""

    def score(
        self, batch: Batch, settings: seams.Consideration, action: ActionSettings
    ) -> NumberArray:
        scene = Scene(batch.world)
        return batch.column(
            self.ask(batch.world, settings.score, scene, enemy, check=checks.share, otherwise=0)
            for enemy in Crowd(batch)
        )


class PluggedBatchConsideration(
    Adapter[seams.BatchConsideration], ConsiderationType[seams.BatchConsideration]
):
    """Runs a `BatchConsideration` plug-in once for a whole batch."""

    def score(
        self, batch: Batch, settings: seams.BatchConsideration, action: ActionSettings
    ) -> NumberArray:
        def check(answer: Any) -> NumberArray:
            scores, count = np.asarray(answer), len(batch.enemies)
            fits = scores.dtype.kind in "biuf" and scores.shape in ((), (count,))
            if not (fits and ((scores >= 0) & (scores <= 1)).all()):
                raise checks.BadValueError(answer, f"a number from 0 to 1 for each of {count}")
            return batch.full_array(0) + np.rint(scores.astype(np.float64) * ONE).astype(np.int64)

        view = Scene(batch.world), Crowd(batch)
        return self.ask(
            batch.world, settings.score, *view, check=check, otherwise=batch.full_array(0)
        )


class PluggedDecider(NamedAdapter[seams.Decider]):
    """Runs a `Decider` plug-in. The other actions follow its choice, best first."""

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


class PluggedSenses(NamedAdapter[seams.Senses], DetectionType):
    """Runs a `Senses` plug-in as a detection type."""

    def __init__(self, name: str, plugin: type[seams.Senses]) -> None:
        super().__init__(name, plugin)
        self._like = DETECTION_TYPES[checks.name(plugin.like, dict.fromkeys(["sight", "radial"]))]
        self.hears_and_forgets = self._like.hears_and_forgets

    def gain(self, world: World, enemy: bodies.Enemy) -> int:
        usual = min(ONE, self._like.gain(world, enemy))
        if enemy.target != bodies.HERO:  # The plug-in says how the player is noticed.
            return usual
        view = Scene(world), Enemy(world, enemy), usual / ONE
        return self.ask(world, self.plugin.notice, *view, check=checks.share, otherwise=usual)


class PluggedMovement(NamedAdapter[seams.Movement], MovementType):
    """Runs a `Movement` plug-in. The prioritiser still grants every step."""

    def chases(self, world: World, enemy: bodies.Enemy) -> bool:
        return True

    def request(self, world: World, enemy: bodies.Enemy) -> MoveRequest | None:
        return self.ask(
            world,
            self.plugin.steps,
            *(Scene(world), Enemy(world, enemy)),
            check=lambda answer: None if answer is None else _request(world, enemy, answer),
            otherwise=None,
        )


class PluggedIdle(NamedAdapter[seams.Idle], IdleType):
    """Runs an `Idle` plug-in. The prioritiser still grants every step."""

    def idle_tiles(self, world: World, enemy: bodies.Enemy) -> Collection[Tile]:
        return (enemy.spawn if enemy.returning else enemy.tile,)

    def request(self, world: World, enemy: bodies.Enemy) -> MoveRequest | None:
        request = self.ask(
            world,
            self.plugin.steps,
            *(Scene(world), Enemy(world, enemy)),
            check=lambda answer: _request(world, enemy, answer),
            otherwise=None,
        )
        return request if request and request.tiles else None


def _request(world: World, enemy: bodies.Enemy, answer: object) -> MoveRequest:
    """Checks a plug-in's steps. A side that the enemy cannot step to means its steps that way."""
    (x, y), own = enemy.tile, next_steps(world, enemy)
    offsets = STEP_OFFSETS[world.definition(enemy).steps]
    tiles: list[Tile] = []
    for tile in checks.tiles(answer):
        dx, dy = tile[0] - x, tile[1] - y
        if (dx, dy) in offsets:
            tiles += [tile] if tile in own else []
        elif tile in neighbours(enemy.tile):
            gains = {step: (step[0] - x) * dx + (step[1] - y) * dy for step in own}
            tiles += sorted((step for step in own if gains[step] > 0), key=gains.__getitem__)[::-1]
        else:
            raise checks.BadValueError(tile, f"one step from {enemy.tile}")
    return MoveRequest(enemy, tiles)

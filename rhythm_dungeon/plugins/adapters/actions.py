from dataclasses import dataclass

from rhythm_dungeon.engine.actions.action import Action, Status
from rhythm_dungeon.engine.actions.attack_kinds.kind import run_between
from rhythm_dungeon.engine.basics.tiles import Tile, steps_to
from rhythm_dungeon.engine.movement.steps import Steps
from rhythm_dungeon.engine.movement.wishes import Motion, footing, movement_type
from rhythm_dungeon.engine.world import bodies
from rhythm_dungeon.engine.world.bodies import Gait
from rhythm_dungeon.engine.world.sight import flight
from rhythm_dungeon.engine.world.world import World
from rhythm_dungeon.plugins import checks, seams
from rhythm_dungeon.plugins.adapters.adapter import Adapter
from rhythm_dungeon.plugins.director import Director
from rhythm_dungeon.plugins.fighters import Enemy
from rhythm_dungeon.plugins.scene import Scene
from rhythm_dungeon.plugins.values import Step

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
    hero, size = world.hero.tile, enemy.size
    closing = steps_to(to, size, hero) < steps_to(enemy.tile, size, hero)
    if (Motion.CLOSING if closing else Motion.OTHER) not in movement_type(world, enemy).permits:
        return False
    if to == enemy.tile or to not in footing(world, enemy):
        return False
    return gait is not Gait.DASH or to in flight(world, enemy.tile, to, run_between(enemy.tile, to))

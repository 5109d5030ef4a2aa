"""These functions turn the log of enemies' reasoning into the `Mind`s that the inspector shows."""

from rhythm_dungeon.engine.basics.fixed_point import ONE
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.reasoning import (
    ActionStatus,
    Decision,
    Mind,
    ReasoningLog,
    RefusedStep,
    StepStatus,
)
from rhythm_dungeon.engine.world.world import World


def build_minds(world: World, reasoning_log: ReasoningLog) -> dict[int, Mind]:
    """Returns the reasoning of each awake enemy by its id, for the inspector."""
    return {id_: _mind(world, enemy, reasoning_log) for id_, enemy in world.awake.items()}


def _mind(world: World, enemy: Enemy, log: ReasoningLog) -> Mind:
    decision, refusal = log.decisions.get(enemy.id), log.refusals.get(enemy.id)
    return Mind(
        id=enemy.id,
        state=enemy.awareness,
        awareness=min(enemy.suspicion, ONE) / ONE,
        token=enemy.id in world.tokens,
        action=enemy.action,
        hold=_action_status(world, enemy, decision),
        decision=decision,
        stride=_step_status(world, enemy, refusal),
        refusal=refusal,
        guard_points=enemy.guard_points,
        search=log.searches.get(enemy.id),
    )


def _action_status(world: World, enemy: Enemy, decision: Decision | None) -> ActionStatus:
    if enemy.action is None:
        return (
            ActionStatus.STUNNED if enemy.stunned_until > world.beat else ActionStatus.NOTHING_TO_DO
        )
    if decision and decision.beat == world.beat:
        return ActionStatus.CHOSEN
    if world.definition(enemy).actions[enemy.action].interruptible:
        return ActionStatus.NOT_DUE
    return ActionStatus.BUSY if enemy.busy else ActionStatus.COMMITTED


def _step_status(world: World, enemy: Enemy, refusal: RefusedStep | None) -> StepStatus:
    if enemy.next != enemy.tile:
        return StepStatus.STEPS
    if refusal and refusal.beat == world.beat:
        return StepStatus.REFUSED
    if enemy.busy or enemy.stunned_until > world.beat:
        return StepStatus.HELD
    return StepStatus.CONTENT if world.steps_on(enemy, world.beat + 1) else StepStatus.NOT_ITS_BEAT

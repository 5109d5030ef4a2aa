"""Reads the notebook into a frame."""

from rhythm_dungeon.engine.basics.fixed_point import ONE
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.reasoning import Decision, Hold, Mind, Notebook, Refusal, Stride
from rhythm_dungeon.engine.world.world import World


def minds(world: World, notebook: Notebook) -> dict[int, Mind]:
    return {
        id_: _mind(world, enemy, notebook.decisions.get(id_), notebook.refusals.get(id_))
        for id_, enemy in world.awake.items()
    }


def _mind(world: World, enemy: Enemy, decision: Decision | None, refusal: Refusal | None) -> Mind:
    return Mind(
        id=enemy.id,
        state=enemy.awareness,
        awareness=min(enemy.suspicion, ONE) / ONE,
        token=enemy.id in world.tokens,
        action=enemy.action,
        hold=_hold(world, enemy, decision),
        decision=decision,
        stride=_stride(world, enemy, refusal),
        refusal=refusal,
    )


def _hold(world: World, enemy: Enemy, decision: Decision | None) -> Hold:
    if enemy.action is None:
        return Hold.STUNNED if enemy.stunned_until > world.beat else Hold.NOTHING_TO_DO
    if decision and decision.beat == world.beat:
        return Hold.CHOSEN
    if world.definition(enemy).actions[enemy.action].interruptible:
        return Hold.NOT_DUE
    return Hold.BUSY if enemy.busy else Hold.COMMITTED


def _stride(world: World, enemy: Enemy, refusal: Refusal | None) -> Stride:
    if enemy.next != enemy.tile:
        return Stride.STEPS
    if refusal and refusal.beat == world.beat:
        return Stride.REFUSED
    if enemy.busy or enemy.stunned_until > world.beat:
        return Stride.HELD
    off_beat = (world.beat + 1) % world.definition(enemy).move_per_beats
    return Stride.NOT_ITS_BEAT if off_beat else Stride.CONTENT

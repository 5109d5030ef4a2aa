"""Ends finished actions, starts the best ones, and collects their steps."""

from collections.abc import Iterable

import numpy as np

from rhythm_dungeon.engine.actions.action import ACTIONS
from rhythm_dungeon.engine.brain.batch import Batch
from rhythm_dungeon.engine.brain.scoring import score
from rhythm_dungeon.engine.definitions.action import ActionSettings
from rhythm_dungeon.engine.movement.steps import Steps
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.world import World


def choose(world: World) -> None:
    for enemy in [enemy for enemy in world.awake.values() if enemy.busy]:
        settings = _in_hand(world, enemy)
        if not ACTIONS[settings.type].goes_on(world, enemy, settings):
            stop(world, enemy)
    deciding = [enemy for enemy in world.awake.values() if not enemy.busy]
    while deciding:
        first_new = world.next_id
        for name, enemies in _by_definition(deciding).items():
            _decide(Batch(world, world.rules.enemies[name], enemies))
        # Whoever these actions brought into the world chooses too, and so loses no beat.
        deciding = [
            world.awake[id_] for id_ in range(first_new, world.next_id) if id_ in world.awake
        ]


def walk(world: World) -> None:
    walking: dict[tuple[str, str], list[Enemy]] = {}
    for enemy in world.awake.values():
        if enemy.action is not None and not enemy.busy:
            walking.setdefault((enemy.definition, enemy.action), []).append(enemy)
    steps = Steps(world)
    for enemies in walking.values():
        settings = _in_hand(world, enemies[0])
        ACTIONS[settings.type].walk(steps, enemies, settings)
    steps.reserve()


def stop(world: World, enemy: Enemy) -> None:
    """However an action ends, its marks go with it."""
    _rest(world, enemy)
    if enemy.busy:
        world.withdraw_threats(enemy)
    enemy.action, enemy.memory, enemy.busy = None, None, False


def _decide(batch: Batch) -> None:
    world, names = batch.world, list(batch.definition.actions)
    if not names:
        return
    scores = score(batch)
    best = np.where(scores.max(axis=0) > 0, scores.argmax(axis=0), len(names)).tolist()
    picks = [*names, None]
    for column, enemy in enumerate(batch.enemies):
        if picks[best[column]] != enemy.action and enemy.id in world.awake:
            own = dict(zip(names, scores[:, column].tolist(), strict=True))
            ranked = sorted(names, key=own.__getitem__, reverse=True)
            _start_best(world, enemy, [name for name in ranked if own[name] > 0])


def _start_best(world: World, enemy: Enemy, names: list[str]) -> None:
    for name in names:
        if name == enemy.action:
            return
        settings = world.definition(enemy).actions[name]
        if ACTIONS[settings.type].start(world, enemy, settings):
            _rest(world, enemy)
            enemy.action = name
            return
    stop(world, enemy)


def _rest(world: World, enemy: Enemy) -> None:
    """Starts the cooldown of the action in hand."""
    if enemy.action is not None and (beats := _in_hand(world, enemy).rest_beats):
        enemy.ready_beats[enemy.action] = world.beat + beats


def _in_hand(world: World, enemy: Enemy) -> ActionSettings:
    assert enemy.action is not None
    return world.definition(enemy).actions[enemy.action]


def _by_definition(enemies: Iterable[Enemy]) -> dict[str, list[Enemy]]:
    batches: dict[str, list[Enemy]] = {}
    for enemy in enemies:
        batches.setdefault(enemy.definition, []).append(enemy)
    return batches

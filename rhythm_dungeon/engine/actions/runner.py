"""The runner updates running actions, starts the best new ones and collects their steps."""

from collections.abc import Hashable, Iterable
from operator import attrgetter

from rhythm_dungeon.engine.actions.action import ACTIONS, Status
from rhythm_dungeon.engine.actions.poise import poise_enemies
from rhythm_dungeon.engine.actions.walk import Endless
from rhythm_dungeon.engine.basics.tiles import steps_to
from rhythm_dungeon.engine.brain.batch import Batch
from rhythm_dungeon.engine.brain.deciders import DECIDERS, best
from rhythm_dungeon.engine.brain.scoring import score
from rhythm_dungeon.engine.definitions.action import ActionSettings
from rhythm_dungeon.engine.movement.steps import Steps
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.reasoning import ActionOutcome, Decision
from rhythm_dungeon.engine.world.world import World

_THREATENED_TILES = 2


def update_actions(world: World) -> set[int]:
    """Updates every running action, and returns the ids of the poised enemies that struck."""
    running = [enemy for enemy in world.awake.values() if enemy.memory is not None]
    struck = _start_poised_attacks(world)
    # One enemy's effect may kill another before that one's turn.
    for enemy in (e for e in running if e.id not in struck and e.id in world.awake):
        settings = _current_settings(world, enemy)
        status = ACTIONS.of(world)[settings.type].update(world, enemy, settings, enemy.memory)
        if enemy.gave_up_beat == world.beat and not enemy.busy:
            status = Status.FAILED  # No more flanking or fetching once the fight is over.
        if status is not Status.RUNNING:
            stop_action(world, enemy, completed=status is Status.DONE)
    return struck


def cancel_attacks(world: World, enemies: Iterable[Enemy]) -> None:
    """Ends the attacks of enemies whose target has changed. Each cooldown runs all the same."""
    for enemy in enemies:
        if enemy.action is not None and _current_settings(world, enemy).own_attack:
            stop_action(world, enemy, completed=True)


def choose_actions(world: World, struck: set[int]) -> None:
    """Lets the enemies that are free choose new actions, except those that have just `struck`."""
    every_beat = world.profile.reaction_beats == 1 and not world.rules.own_difficulties
    deciding = [
        enemy
        for enemy in world.awake.values()
        if (every_beat and enemy.memory is None and enemy.action)
        or (_should_decide(world, enemy) and enemy.id not in struck)
    ]
    deciding.sort(key=attrgetter("attack_beat"))  # Whoever has waited longest gets a free token.
    while deciding:
        first_new = world.next_id
        for enemies in _group_into_batches(world, deciding):
            _decide(Batch(world, world.definition(enemies[0]), enemies))
        # Whoever these actions brought into the world chooses too, and so loses no beat.
        newcomers = map(world.awake.get, range(first_new, world.next_id))
        deciding = [enemy for enemy in newcomers if enemy]


def request_steps(world: World) -> None:
    """Collects the steps that the running actions request, and reserves their tiles."""
    walking: dict[Hashable, list[Enemy]] = {}
    dozing = world.level.effects_of(world.section).guards_doze
    for enemy in world.awake.values():
        if enemy.action is not None and not (dozing and world.dozes(enemy)):
            pace = enemy.statuses and world.step_rhythm(enemy)
            key = enemy.definition, enemy.action, enemy.target, pace
            walking.setdefault(key, []).append(enemy)
    steps = Steps(world)
    for enemies in walking.values():
        settings = _current_settings(world, enemies[0])
        ACTIONS.of(world)[settings.type].walk(steps, enemies, settings)
    steps.reserve()
    poise_enemies(world)


def stop_action(world: World, enemy: Enemy, completed: bool = False) -> None:
    """Ends an enemy's action, starts any cooldown, and releases everything that the action held."""
    if enemy.action is None:
        return
    settings = _current_settings(world, enemy)
    if completed or settings.cooldown_on_abort:
        _start_cooldown(world, enemy, enemy.action)
    if enemy.memory is not None:
        world.withdraw_threats(enemy)
        world.return_token(enemy)
        enemy.refusals, enemy.path = 0, []
    enemy.action = enemy.memory = enemy.guard_points = enemy.claim = None
    enemy.busy = enemy.invulnerable = enemy.dozing = False


def _start_poised_attacks(world: World) -> set[int]:
    """Starts the attacks that poised enemies promised, and returns the ids of those that began.

    An enemy that was stunned or thrown has no action left, and a target out of reach stops it too.
    """
    struck = set()
    for enemy in [enemy for enemy in world.awake.values() if enemy.poised]:
        name, log = enemy.poised, world.reasoning_log
        if enemy.action and name in world.definition(enemy).actions:
            batch = Batch(world, world.definition(enemy), [enemy])
            (scores,) = score(batch) if log else ({},)
            if _start(world, enemy, name) is ActionOutcome.STARTED:
                struck.add(enemy.id)
                scores[name] = scores.get(name) or batch.definition.actions[name].fixed_weight or 1
                _log_decision(batch, 0, scores, {name: ActionOutcome.STARTED})
        enemy.poised = ""
    return struck


def _should_decide(world: World, enemy: Enemy) -> bool:
    """Tells whether an enemy chooses an action on this beat.

    An enemy with no action chooses unless it is stunned. One with an interruptible action chooses
    at the difficulty's interval, and at once when it is startled or a cooldown ends. One whose
    actions have rhythms chooses on every beat, or it could miss theirs for ever.
    """
    if enemy.action is None:
        return enemy.stunned_until <= world.beat
    if not _current_settings(world, enemy).interruptible:
        return False
    threatened = world.is_attacking(world.target(enemy)) and (
        steps_to(enemy.tile, enemy.size, world.target_tile(enemy)) <= _THREATENED_TILES
    )
    startled = threatened or world.beat in (enemy.hit_beat, enemy.alert_beat, enemy.gave_up_beat)
    cooldown_ended = (
        world.beat in enemy.ready_beats.values()
    )  # Or a swing's period would not be exact.
    due = world.beat % world.profile_of(enemy).reaction_beats == 0
    return startled or cooldown_ended or due or world.definition(enemy).has_timed_actions


def _decide(batch: Batch) -> None:
    world, actions = batch.world, batch.definition.actions
    if not actions:
        return
    decider = DECIDERS.of(world)[batch.definition.decider]
    can_skip = decider is best and batch.action_traces is None
    for column, (enemy, scores) in enumerate(zip(batch.enemies, score(batch), strict=True)):
        if can_skip and len(scores) == 1 and enemy.action in scores:
            continue  # Most of a crowd only goes on with its current action.
        if enemy.id not in world.awake:
            continue
        fates = _start_first(world, enemy, decider(world, enemy, scores))
        _log_decision(batch, column, scores, fates)


def _log_decision(
    batch: Batch, column: int, scores: dict[str, int], fates: dict[str, ActionOutcome]
) -> None:
    world, enemy = batch.world, batch.enemies[column]
    if world.reasoning_log and batch.action_traces:
        options = (
            trace.score_for(name, column, scores.get(name, 0), fates, enemy.ready_beats)
            for name, trace in zip(batch.definition.actions, batch.action_traces, strict=True)
        )
        world.reasoning_log.decisions[enemy.id] = Decision(world.beat, tuple(options))


def _start_first(world: World, enemy: Enemy, names: list[str]) -> dict[str, ActionOutcome]:
    """Starts or keeps the first action that can run, and returns the outcome of each one tried."""
    fates = {}
    for name in names:
        fates[name] = ActionOutcome.KEPT if name == enemy.action else _start(world, enemy, name)
        if name == enemy.action:
            return fates
    stop_action(world, enemy)
    return fates


def _start(world: World, enemy: Enemy, name: str) -> ActionOutcome:
    settings = world.definition(enemy).actions[name]
    action = ACTIONS.of(world)[settings.type]
    if veto := action.check_rules(world, enemy, settings):
        return veto
    if not action.is_on_beat(world, enemy, settings):
        return ActionOutcome.OFF_BEAT
    if action.fumbles(world, enemy, name):
        if settings.cooldown_on_abort:
            _start_cooldown(world, enemy, name)
        return ActionOutcome.FUMBLED
    memory = action.prepare(world, enemy, settings)
    if memory is None:
        return ActionOutcome.COULD_NOT_START
    stop_action(world, enemy)
    enemy.action = name
    if not isinstance(memory, Endless):
        enemy.memory, enemy.refusals = memory, 0
    action.start(world, enemy, settings, memory)
    return ActionOutcome.STARTED


def _start_cooldown(world: World, enemy: Enemy, name: str) -> None:
    settings = world.definition(enemy).actions[name]
    if beats := ACTIONS.of(world)[settings.type].cooldown_beats(world, enemy, settings):
        enemy.ready_beats[name] = world.beat + beats


def _current_settings(world: World, enemy: Enemy) -> ActionSettings:
    assert enemy.action is not None
    return world.definition(enemy).actions[enemy.action]


def _group_into_batches(world: World, enemies: Iterable[Enemy]) -> Iterable[list[Enemy]]:
    """Groups the enemies that share a definition, a team and a target."""
    batches: dict[tuple[str, str, int], list[Enemy]] = {}
    for enemy in enemies:
        batches.setdefault((enemy.definition, enemy.team, enemy.target), []).append(enemy)
    return batches.values()

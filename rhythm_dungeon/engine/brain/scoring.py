"""An action scores its weight times its considerations, plus a bonus if it is under way."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from rhythm_dungeon.engine.basics.fixed_point import ONE, fixed
from rhythm_dungeon.engine.brain.about_self import STATE_FLAGS
from rhythm_dungeon.engine.brain.about_target import distance_tiles
from rhythm_dungeon.engine.brain.batch import FLAGS, ActionTrace, Batch, Fact, NumberArray, Numbers
from rhythm_dungeon.engine.brain.considerations import (
    CONSIDERATIONS,
    FlagSettings,
    as_numbers,
    consider,
)
from rhythm_dungeon.engine.definitions.action import ActionSettings, ConsiderationSettings
from rhythm_dungeon.engine.world.bodies import Awareness
from rhythm_dungeon.engine.world.world import World

_UNLIMITED_TILES = 1_000_000


class _Check(NamedTuple):
    """Holds one consideration, ready to be scored."""

    gate: Fact | None
    """This is the consideration's flag, if one answer vetoes and the other changes nothing."""
    passes_on: bool
    score: Callable[[Batch, Any, ActionSettings], Numbers | NumberArray]
    settings: ConsiderationSettings


class _Candidate(NamedTuple):
    """Holds one action, with the limits that rule it out before it is scored."""

    name: str
    action: ActionSettings
    weight: int
    checks: tuple[_Check, ...]
    state: Awareness | None
    """The action can score only in this awareness state. None means any state."""
    furthest_tiles: int
    """The action scores 0 when the target is further away than this."""


class _ScoringPlan(NamedTuple):
    """Holds a definition's actions as plain tuples, because scoring reads them on every beat."""

    commitment: int
    candidates: tuple[_Candidate, ...]


def _scoring_plan(batch: Batch) -> _ScoringPlan:
    world, definition, key = batch.world, batch.definition, batch.enemies[0].definition
    plan: _ScoringPlan | None = world.plans.get(key)
    if plan is None:
        candidates = tuple(_candidate(world, *each) for each in definition.actions.items())
        plan = world.plans[key] = _ScoringPlan(fixed(definition.commitment), candidates)
    return plan


def _candidate(world: World, name: str, action: ActionSettings) -> _Candidate:
    checks = tuple(_check(world, settings) for settings in action.when)
    state, furthest = None, _UNLIMITED_TILES
    for settings, check in zip(action.when, checks, strict=True):
        limit = CONSIDERATIONS.of(world)[settings.type].furthest_tiles(world, settings, action)
        if check.gate in STATE_FLAGS and check.passes_on:
            state = STATE_FLAGS[check.gate]
        elif limit is not None:
            furthest = min(furthest, limit)
        else:
            break  # Later considerations must run just as they do when they are traced.
    return _Candidate(name, action, action.fixed_weight, checks, state, furthest)


def _check(world: World, settings: ConsiderationSettings) -> _Check:
    score = CONSIDERATIONS.of(world)[settings.type].score
    if isinstance(settings, FlagSettings) and sorted(settings.scores) == [0, ONE]:
        return _Check(FLAGS[settings.flag], settings.scores[1] == ONE, score, settings)
    return _Check(None, True, score, settings)


def score(batch: Batch) -> list[dict[str, int]]:
    """Returns each enemy's actions that score above 0, in the definition's order."""
    enemies, beat, (commitment, candidates) = batch.enemies, batch.world.beat, _scoring_plan(batch)
    results: list[dict[str, int]] = [{} for _ in enemies]
    states = {None, *[enemy.awareness for enemy in enemies]}
    nearest_tiles = min(batch.answers(distance_tiles))
    for name, action, weight, checks, state, furthest_tiles in candidates:
        if batch.action_traces is not None:
            earned = _score_with_trace(batch, action)
        elif nearest_tiles <= furthest_tiles and state in states:
            earned = _score_quickly(batch, action, weight, checks)
        else:
            continue
        for column, own in enumerate(earned):
            enemy = enemies[column]
            if own and not (enemy.ready_beats.get(name, 0) > beat and action.waits):
                results[column][name] = own + commitment if name == enemy.action else own
    return results


def _score_quickly(
    batch: Batch, action: ActionSettings, weight: int, checks: Sequence[_Check]
) -> Numbers:
    """Scores an action for each enemy. It stops and returns [] once all of them are vetoed."""
    count, scores = len(batch.enemies), None
    for gate, passes_on, scorer, settings in checks:
        if gate:  # Most considerations are gates, and most of those the same for a whole batch.
            passing = batch.answers(gate).count(passes_on)
            if passing == count:
                continue
            if not passing:
                return []
        raw = as_numbers(scorer(batch, settings, action))
        if not any(raw):
            return []
        if raw.count(ONE) < count:
            scores = _multiply_scores(scores or [weight] * count, raw, len(checks))
            if not any(scores):
                return []
    return scores or [weight] * count


def _score_with_trace(batch: Batch, action: ActionSettings) -> Numbers:
    """Scores an action for each enemy without short cuts, and records every step."""
    assert batch.action_traces is not None
    trace, scores = ActionTrace(action), [action.fixed_weight] * len(batch.enemies)
    batch.action_traces.append(trace)
    batch.consideration_traces = trace.consideration_traces
    for settings in action.when:
        scores = _multiply_scores(scores, consider(batch, settings, action), len(action.when))
        trace.products.append(scores)
        if not any(scores):
            break
    return scores


def _multiply_scores(scores: Numbers, raw: Numbers, count: int) -> Numbers:
    """Multiplies running scores by the scores of one consideration out of `count`.

    Each is raised first, or an action would lose merely for having more considerations. A score s
    among n becomes s + s(1 - s)(1 - 1/n), which leaves 0 and 1 as they are.
    """
    return [
        so_far * (own + own * (ONE - own) * (count - 1) // (count * ONE)) // ONE
        for so_far, own in zip(scores, raw, strict=True)
    ]

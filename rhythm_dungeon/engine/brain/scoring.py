"""An action scores its weight times its considerations, plus a bonus if it is under way."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from rhythm_dungeon.engine.basics.fixed_point import ONE, fixed
from rhythm_dungeon.engine.brain.about_self import STATE_FLAGS
from rhythm_dungeon.engine.brain.about_target import distance_tiles
from rhythm_dungeon.engine.brain.batch import FLAGS, Batch, Column, Fact, Numbers, Working
from rhythm_dungeon.engine.brain.considerations import (
    CONSIDERATIONS,
    FlagSettings,
    as_numbers,
    consider,
)
from rhythm_dungeon.engine.definitions.action import ActionSettings, ConsiderationSettings
from rhythm_dungeon.engine.world.bodies import Awareness
from rhythm_dungeon.engine.world.world import World

# MERGED plans: A definition's actions, laid out once as plain tuples: scoring reads them on every beat.  # noqa: E501

_ANY_TILES = 1_000_000


class Check(NamedTuple):
    """One consideration."""

    gate: Fact | None
    """Its flag, if one answer is a veto and the other changes nothing."""
    passes_on: bool
    score: Callable[[Batch, Any, ActionSettings], Numbers | Column]
    settings: ConsiderationSettings


class Candidate(NamedTuple):
    name: str
    action: ActionSettings
    weight: int
    checks: tuple[Check, ...]
    state: Awareness | None
    """The only one in which it can score."""
    furthest_tiles: int
    """From the player. This and its state rule out most actions before anything is asked."""


class Plan(NamedTuple):
    commitment: int
    candidates: tuple[Candidate, ...]


def plan_of(batch: Batch) -> Plan:
    world, definition, key = batch.world, batch.definition, batch.enemies[0].definition
    plan: Plan | None = world.plans.get(key)
    if plan is None:
        candidates = tuple(_candidate(world, *each) for each in definition.actions.items())
        plan = world.plans[key] = Plan(fixed(definition.commitment), candidates)
    return plan


def _candidate(world: World, name: str, action: ActionSettings) -> Candidate:
    checks = tuple(_check(world, settings) for settings in action.when)
    state, furthest = None, _ANY_TILES
    for settings, check in zip(action.when, checks, strict=True):
        limit = CONSIDERATIONS.of(world)[settings.type].furthest_tiles(world, settings, action)
        if check.gate in STATE_FLAGS and check.passes_on:
            state = STATE_FLAGS[check.gate]
        elif limit is not None:
            furthest = min(furthest, limit)
        else:
            break  # Whatever else it asks must be asked just as when someone is looking.
    return Candidate(name, action, action.fixed_weight, checks, state, furthest)


def _check(world: World, settings: ConsiderationSettings) -> Check:
    score = CONSIDERATIONS.of(world)[settings.type].score
    if isinstance(settings, FlagSettings) and sorted(settings.scores) == [0, ONE]:
        return Check(FLAGS[settings.flag], settings.scores[1] == ONE, score, settings)
    return Check(None, True, score, settings)


# MERGED scoring: Weight times considerations, compensated for their number, plus commitment.


def score(batch: Batch) -> list[dict[str, int]]:
    """For each enemy, the actions that score above 0, in the definition's order."""
    enemies, beat, (commitment, candidates) = batch.enemies, batch.world.beat, plan_of(batch)
    sheets: list[dict[str, int]] = [{} for _ in enemies]
    states = {None, *[enemy.awareness for enemy in enemies]}
    nearest_tiles = min(batch.answers(distance_tiles))
    for name, action, weight, checks, state, furthest_tiles in candidates:
        if batch.workings is not None:
            earned = _worked_out(batch, action)
        elif nearest_tiles <= furthest_tiles and state in states:
            earned = _earned(batch, action, weight, checks)
        else:
            continue
        for column, own in enumerate(earned):
            enemy = enemies[column]
            if own and not (enemy.ready_beats.get(name, 0) > beat and action.waits):
                sheets[column][name] = own + commitment if name == enemy.action else own
    return sheets


def _earned(batch: Batch, action: ActionSettings, weight: int, checks: Sequence[Check]) -> Numbers:
    """Empty if it is vetoed for all. What comes after such a veto is not asked."""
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
            scores = _multiplied(scores or [weight] * count, raw, len(checks))
            if not any(scores):
                return []
    return scores or [weight] * count


def _worked_out(batch: Batch, action: ActionSettings) -> Numbers:
    """The same without short cuts, and with every step written down."""
    assert batch.workings is not None
    working, scores = Working(action), [action.fixed_weight] * len(batch.enemies)
    batch.workings.append(working)
    batch.asked = working.asked
    for settings in action.when:
        scores = _multiplied(scores, consider(batch, settings, action), len(action.when))
        working.products.append(scores)
        if not any(scores):
            break
    return scores


def _multiplied(scores: Numbers, raw: Numbers, among: int) -> Numbers:
    """Each is lifted first, or an action would lose merely for having more considerations.

    A score s among n becomes s + s(1 - s)(1 - 1/n), which leaves 0 and 1 as they are.
    """
    return [
        so_far * (own + own * (ONE - own) * (among - 1) // (among * ONE)) // ONE
        for so_far, own in zip(scores, raw, strict=True)
    ]

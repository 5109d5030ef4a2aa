"""A definition's actions, laid out once as plain tuples: scoring reads them on every beat."""

from collections.abc import Callable
from typing import Any, NamedTuple

from rhythm_dungeon.engine.basics.fixed_point import ONE, fixed
from rhythm_dungeon.engine.brain.about_self import STATE_FLAGS
from rhythm_dungeon.engine.brain.batch import Batch, Column, Fact, Numbers
from rhythm_dungeon.engine.brain.considerations import CONSIDERATIONS, FlagSettings
from rhythm_dungeon.engine.brain.facts import FLAGS
from rhythm_dungeon.engine.definitions.action import ActionSettings, ConsiderationSettings
from rhythm_dungeon.engine.world.bodies import Awareness
from rhythm_dungeon.engine.world.world import World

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

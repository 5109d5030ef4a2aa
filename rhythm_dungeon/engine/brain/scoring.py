"""Weight times considerations, compensated for their number, plus commitment."""

from collections.abc import Sequence

from rhythm_dungeon.engine.basics.fixed_point import ONE
from rhythm_dungeon.engine.brain.about_target import distance_tiles
from rhythm_dungeon.engine.brain.batch import Batch, Numbers
from rhythm_dungeon.engine.brain.considerations import as_numbers, consider
from rhythm_dungeon.engine.brain.plans import Check, plan_of
from rhythm_dungeon.engine.brain.workings import Working
from rhythm_dungeon.engine.definitions.action import ActionSettings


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

"""Weight times considerations, compensated for their number, plus commitment."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from rhythm_dungeon.engine.basics.fixed_point import ONE, fixed
from rhythm_dungeon.engine.brain.batch import Batch, Column
from rhythm_dungeon.engine.brain.considerations import FlagSettings, consider
from rhythm_dungeon.engine.brain.facts import FLAGS
from rhythm_dungeon.engine.brain.workings import Working
from rhythm_dungeon.engine.definitions.action import ActionSettings


def score(batch: Batch) -> NDArray[np.int64]:
    """A row for each action, in the definition's order, and a column for each enemy."""
    actions = batch.definition.actions
    scores = np.array([_score(batch, name, action) for name, action in actions.items()])
    rows = {name: row for row, name in enumerate(actions)}
    in_hand = [rows.get(enemy.action or "", -1) for enemy in batch.enemies]
    commitment = fixed(batch.definition.commitment)
    if batch.few:
        for column, row in enumerate(in_hand):
            if row >= 0 and (own := scores.item(row, column)) > 0:
                scores[row, column] = own + commitment
    else:
        committed = (_row_numbers(len(actions)) == batch.column(in_hand)) & (scores > 0)
        scores += committed * commitment
    return scores


def _score(batch: Batch, name: str, action: ActionSettings) -> Column:
    scores, compensation = batch.constant(action.fixed_weight), _compensation(len(action.when))
    working = None
    if batch.workings is not None:
        working = Working(action)
        batch.workings.append(working)
        batch.asked = working.asked
    for settings in action.when:
        if working is None and isinstance(settings, FlagSettings):
            # In a small batch most flags are the same for all, and numpy would be the whole cost.
            agreed = batch.agreed(FLAGS[settings.flag])
            if agreed is not None and (same := settings.plain_scores[agreed]) in (0, ONE):
                if same:
                    continue
                return batch.constant(0)
        raw = consider(batch, settings, action)
        if working is None and not np.count_nonzero(raw):
            return batch.constant(0)
        scores = scores * compensation.take(raw) // ONE
        if working:
            working.products.append(scores)
        if not np.count_nonzero(scores):
            return scores
    return _once_ready(batch, name, scores, working) if action.waits else scores


def _once_ready(batch: Batch, name: str, scores: Column, working: Working | None) -> Column:
    ready_beats = [enemy.ready_beats.get(name, 0) for enemy in batch.enemies]
    if working:
        working.ready_beats = batch.column(ready_beats)
    if max(ready_beats, default=0) <= batch.world.beat:
        return scores
    return scores * (batch.column(ready_beats) <= batch.world.beat)


@cache
def _row_numbers(count: int) -> Column:
    return np.arange(count, dtype=np.int64)[:, None]


@cache
def _compensation(count: int) -> Column:
    """Lifts each score, or an action would lose merely for having more considerations.

    A score s among n becomes s + s(1 - s)(1 - 1/n), which leaves 0 and 1 as they are.
    """
    raw = np.arange(ONE + 1, dtype=np.int64)
    raw += raw * (ONE - raw) * (count - 1) // (max(count, 1) * ONE)
    return raw

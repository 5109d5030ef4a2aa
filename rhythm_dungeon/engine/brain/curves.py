"""Response curves, drawn as points and baked into tables.

`[[1, 0.2], [6, 1]]` scores 0.2 up to an input of 1, rises in a straight line, and is 1 from 6 on.
"""

from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise

from rhythm_dungeon.engine.basics.fixed_point import fixed
from rhythm_dungeon.engine.brain.batch import Numbers


class Curve:
    def __init__(self, points: Sequence[tuple[int, Decimal]]) -> None:
        self._first = points[0][0]
        scores = [fixed(points[0][1])]
        for (start, low), (end, high) in pairwise(points):
            rise, run = fixed(high) - fixed(low), end - start
            scores += [fixed(low) + rise * step // run for step in range(1, run + 1)]
        self._table = scores

    def __call__(self, inputs: Numbers) -> Numbers:
        table, first = self._table, self._first
        last = first + len(table) - 1
        return [table[0 if at < first else -1 if at > last else at - first] for at in inputs]

"""The arrays that a batch was scored with, kept so that each enemy's column can be read off."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rhythm_dungeon.engine.basics.fixed_point import ONE
from rhythm_dungeon.engine.definitions.action import ActionSettings
from rhythm_dungeon.engine.world.reasoning import Fate, Option, Points, Reading

_Column = NDArray[np.int64]


class Response(NamedTuple):
    """What a consideration read, and the curve that it put that through."""

    subject: str = ""
    inputs: _Column | None = None
    curve: Points = ()


@dataclass(frozen=True)
class Asked:
    name: str
    response: Response
    scores: _Column
    parts: Sequence["Asked"]

    def reading(self, column: int) -> Reading:
        subject, inputs, curve = self.response
        return Reading(
            self.name,
            self.scores.item(column) / ONE,
            subject,
            None if inputs is None else inputs.item(column),
            curve,
            tuple(part.reading(column) for part in self.parts),
        )


@dataclass
class Working:
    """Of one action."""

    action: ActionSettings
    asked: list[Asked] = field(default_factory=list)
    products: list[_Column] = field(default_factory=list)
    """The score so far, after each consideration."""
    ready_beats: _Column | None = None

    def option(self, name: str, column: int, score: int, fates: Mapping[str, Fate]) -> Option:
        products = [product.item(column) for product in self.products]
        earned = products[-1] if products else self.action.fixed_weight
        veto = ready_beat = None
        if score:
            fate = fates.get(name, Fate.OUTRANKED)
        elif not self.action.fixed_weight:
            fate = Fate.NO_WEIGHT
        elif not earned:
            fate, veto = Fate.VETOED, products.index(0)
        else:
            assert self.ready_beats is not None
            fate, ready_beat = Fate.COOLING, self.ready_beats.item(column)
        readings = (
            *(asked.reading(column) for asked in self.asked),
            *(Reading(unasked.label) for unasked in self.action.when[len(self.asked) :]),
        )
        weight, commitment = self.action.fixed_weight / ONE, max(0, score - earned) / ONE
        return Option(name, weight, score / ONE, commitment, fate, readings, veto, ready_beat)

"""The numbers that a batch was scored with, kept so that each enemy's column can be read off."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rhythm_dungeon.engine.basics.fixed_point import ONE
from rhythm_dungeon.engine.definitions.action import ActionSettings
from rhythm_dungeon.engine.world.reasoning import Fate, Option, Points, Reading


class Response(NamedTuple):
    """What a consideration read, and the curve that it put that through."""

    subject: str = ""
    inputs: list[int] | None = None
    curve: Points = ()


@dataclass(frozen=True)
class Asked:
    name: str
    response: Response
    scores: list[int]
    parts: Sequence["Asked"]

    def reading(self, column: int) -> Reading:
        subject, inputs, curve = self.response
        return Reading(
            self.name,
            self.scores[column] / ONE,
            subject,
            None if inputs is None else int(inputs[column]),
            curve,
            tuple(part.reading(column) for part in self.parts),
        )


@dataclass
class Working:
    """Of one action."""

    action: ActionSettings
    asked: list[Asked] = field(default_factory=list)
    products: list[list[int]] = field(default_factory=list)
    """The score so far, after each consideration."""

    def option(
        self,
        name: str,
        column: int,
        score: int,
        fates: Mapping[str, Fate],
        ready_beats: Mapping[str, int],
    ) -> Option:
        products = [product[column] for product in self.products]
        earned = products[-1] if products else self.action.fixed_weight
        veto = ready_beat = None
        if score:
            fate = fates.get(name, Fate.OUTRANKED)
        elif not self.action.fixed_weight:
            fate = Fate.NO_WEIGHT
        elif not earned:
            fate, veto = Fate.VETOED, products.index(0)
        else:
            fate, ready_beat = Fate.COOLING, ready_beats[name]
        readings = (
            *(asked.reading(column) for asked in self.asked),
            *(Reading(unasked.label) for unasked in self.action.when[len(self.asked) :]),
        )
        weight, commitment = self.action.fixed_weight / ONE, max(0, score - earned) / ONE
        return Option(name, weight, score / ONE, commitment, fate, readings, veto, ready_beat)

"""Enemies with one definition and one target are scored together, as a batch.

They are scored from facts: flags, which are 0 or 1, and values, which are whole numbers. The rules
use plain lists, because a real fight has few enemies of each kind, and a numpy call then costs more
than the whole sum. Plug-ins get the same numbers as arrays.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import wraps
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rhythm_dungeon.engine.basics.fixed_point import ONE
from rhythm_dungeon.engine.basics.registry import Registry
from rhythm_dungeon.engine.definitions.action import ActionSettings
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.world.bodies import Enemy, Fighter
from rhythm_dungeon.engine.world.reasoning import (
    ActionOutcome,
    ActionScore,
    ConsiderationScore,
    Points,
)
from rhythm_dungeon.engine.world.world import World

Numbers = list[int]
"""The list has one number for each enemy of a batch. It is shared, so it must not be changed."""

NumberArray = NDArray[np.int64]
"""The array has one number for each enemy of a batch."""

Fact = Callable[["Batch"], Numbers]
Question = Callable[[World, Enemy], int]
FLAGS: Registry[Fact] = Registry("flag")
VALUES: Registry[Fact] = Registry("value")
_FEW = 8


class Response(NamedTuple):
    """Holds a consideration's inputs and its response curve, for the inspector."""

    subject: str = ""
    inputs: list[int] | None = None
    curve: Points = ()


@dataclass(frozen=True)
class ConsiderationTrace:
    """Records how one consideration scored each enemy of a batch."""

    name: str
    response: Response
    scores: list[int]
    parts: Sequence["ConsiderationTrace"]

    def score_for(self, column: int) -> ConsiderationScore:
        """Returns the record for the enemy at one index of the batch."""
        subject, inputs, curve = self.response
        return ConsiderationScore(
            self.name,
            self.scores[column] / ONE,
            subject,
            None if inputs is None else int(inputs[column]),
            curve,
            tuple(part.score_for(column) for part in self.parts),
        )


@dataclass
class ActionTrace:
    """Records how one action was scored for each enemy of a batch."""

    action: ActionSettings
    consideration_traces: list[ConsiderationTrace] = field(default_factory=list)
    products: list[list[int]] = field(default_factory=list)
    """These are the enemies' running scores after each consideration."""

    def score_for(
        self,
        name: str,
        column: int,
        score: int,
        fates: Mapping[str, ActionOutcome],
        ready_beats: Mapping[str, int],
    ) -> ActionScore:
        """Returns the action's score and outcome for the enemy at one index of the batch."""
        products = [product[column] for product in self.products]
        earned = products[-1] if products else self.action.fixed_weight
        veto = ready_beat = None
        if score:
            fate = fates.get(name, ActionOutcome.OUTRANKED)
        elif not self.action.fixed_weight:
            fate = ActionOutcome.NO_WEIGHT
        elif not earned:
            fate, veto = ActionOutcome.VETOED, products.index(0)
        else:
            fate, ready_beat = ActionOutcome.COOLING, ready_beats[name]
        considerations = (
            *(
                consideration_traces.score_for(column)
                for consideration_traces in self.consideration_traces
            ),
            *(
                ConsiderationScore(skipped.label)
                for skipped in self.action.when[len(self.consideration_traces) :]
            ),
        )
        weight, commitment = self.action.fixed_weight / ONE, max(0, score - earned) / ONE
        return ActionScore(
            name, weight, score / ONE, commitment, fate, considerations, veto, ready_beat
        )


class Batch:
    """Holds the enemies that decide on this beat, with one definition, team and target."""

    def __init__(self, world: World, definition: EnemyDefinition, enemies: Sequence[Enemy]) -> None:
        self.world = world
        self.definition = definition
        self.enemies = enemies
        self.target = world.target(enemies[0])
        """Every enemy of a batch has the same target."""
        self.action_traces: list[ActionTrace] | None = [] if world.reasoning_log else None
        """Each scored action adds a trace here, if the world keeps a reasoning log."""
        self.consideration_traces: list[ConsiderationTrace] | None = None
        """The considerations that are being scored add their traces to this list."""
        self._answers: dict[Fact, Numbers] = {}

    def answers(self, fact: Fact) -> Numbers:
        """Returns a fact's answer for each enemy, computing it only once for the batch."""
        found = self._answers.get(fact)
        if found is None:
            found = self._answers[fact] = fact(self)
        return found

    @property
    def few(self) -> bool:
        """Tells whether the batch is so small that a plain loop is faster than numpy."""
        return len(self.enemies) <= _FEW

    def column(self, values: Iterable[int]) -> NumberArray:
        return np.fromiter(values, np.int64, len(self.enemies))

    def full_array(self, value: int) -> NumberArray:
        return np.full(len(self.enemies), value, np.int64)

    def fact(self, fact: Fact) -> NumberArray:
        """Returns a fact's answers as an array."""
        return self.column(self.answers(fact))

    @property
    def tiles(self) -> NDArray[np.int64]:
        """Returns the enemies' tiles as rows of (x, y)."""
        return np.array([enemy.tile for enemy in self.enemies], np.int64)


def for_each(question: Question) -> Fact:
    """Adapts a question about one enemy to a batch."""

    @wraps(question)
    def fact(batch: Batch) -> Numbers:
        return [question(batch.world, enemy) for enemy in batch.enemies]

    return fact


def for_target(question: Callable[[World, Fighter], int]) -> Fact:
    """Adapts a question about the target, whose answer is the same for the whole batch."""

    @wraps(question)
    def fact(batch: Batch) -> Numbers:
        return [question(batch.world, batch.target)] * len(batch.enemies)

    return fact


def with_description(description: str, fact: Fact) -> Fact:
    """Gives a fact the description that designers see in the library, and returns the fact."""
    fact.__doc__ = description
    return fact

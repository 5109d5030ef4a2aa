"""Enemies with one definition and one target decide together, from flags and numbers."""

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
from rhythm_dungeon.engine.world.reasoning import Fate, Option, Points, Reading
from rhythm_dungeon.engine.world.world import World

# MERGED workings: The numbers that a batch was scored with, kept so that each enemy's column can be read off.  # noqa: E501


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


# MERGED batch: The enemies of one definition that decide on this beat. The rules count in plain lists. A real fight has many kinds and few of each, and at that size the fixed cost of a numpy call is more than the whole sum. Plug-ins get the same numbers as arrays.  # noqa: E501

Numbers = list[int]
"""One for each enemy of a batch. They are shared, so never changed."""

Column = NDArray[np.int64]
"""The same as an array."""

Fact = Callable[["Batch"], Numbers]

_FEW = 8


class Batch:
    def __init__(self, world: World, definition: EnemyDefinition, enemies: Sequence[Enemy]) -> None:
        self.world = world
        self.definition = definition
        self.enemies = enemies
        self.target = world.target(enemies[0])
        """Every enemy of a batch has the same target."""
        self.workings: list[Working] | None = [] if world.notebook else None
        """One for each action scored so far, if anyone is looking."""
        self.asked: list[Asked] | None = None
        """Where the considerations now being asked are written down."""
        self._answers: dict[Fact, Numbers] = {}

    def answers(self, fact: Fact) -> Numbers:
        """Worked out once, however many considerations ask."""
        found = self._answers.get(fact)
        if found is None:
            found = self._answers[fact] = fact(self)
        return found

    @property
    def few(self) -> bool:
        """Whether a plain loop beats numpy even at a long sum."""
        return len(self.enemies) <= _FEW

    def column(self, values: Iterable[int]) -> Column:
        return np.fromiter(values, np.int64, len(self.enemies))

    def filled(self, value: int) -> Column:
        return np.full(len(self.enemies), value, np.int64)

    def fact(self, fact: Fact) -> Column:
        return self.column(self.answers(fact))

    @property
    def tiles(self) -> NDArray[np.int64]:
        """As rows of (x, y)."""
        return np.array([enemy.tile for enemy in self.enemies], np.int64)


# MERGED facts: What an enemy knows: flags, which are 0 or 1, and values, which are whole numbers.

Question = Callable[[World, Enemy], int]

FLAGS: Registry[Fact] = Registry("flag")
VALUES: Registry[Fact] = Registry("value")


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


def described(description: str, fact: Fact) -> Fact:
    """For one that has no docstring of its own to tell a designer what it means."""
    fact.__doc__ = description
    return fact

"""Considerations score a whole batch at once, from 0 to ONE."""

from abc import ABC, abstractmethod
from decimal import Decimal
from functools import cached_property, reduce
from itertools import pairwise
from typing import Annotated, Any, Generic, TypeVar

import numpy as np
from pydantic import Field, field_validator

from rhythm_dungeon.engine.basics.fixed_point import ONE, fixed
from rhythm_dungeon.engine.basics.registry import Registry
from rhythm_dungeon.engine.brain.about_target import distance_tiles
from rhythm_dungeon.engine.brain.batch import Batch, Column
from rhythm_dungeon.engine.brain.curves import Curve
from rhythm_dungeon.engine.brain.facts import FLAGS, VALUES
from rhythm_dungeon.engine.combat.reach import most_extra_range, range_tiles
from rhythm_dungeon.engine.definitions.action import (
    ActionSettings,
    AnyConsideration,
    ConsiderationSettings,
)
from rhythm_dungeon.engine.definitions.settings import Share, Tiles, name_in

S = TypeVar("S", bound=ConsiderationSettings)


class Consideration(ABC, Generic[S]):
    settings: type[S]

    @abstractmethod
    def score(self, batch: Batch, settings: S, action: ActionSettings) -> Column: ...


CONSIDERATIONS: Registry[Consideration[Any]] = Registry()


class FlagSettings(ConsiderationSettings):
    flag: Annotated[str, name_in("flag")]
    if_true: Share = Decimal(1)
    if_false: Share = Decimal(0)

    @cached_property
    def scores(self) -> Column:
        return np.array([fixed(self.if_false), fixed(self.if_true)], np.int64)


@CONSIDERATIONS.add_class("flag")
class Flag(Consideration[FlagSettings]):
    """One score for yes and another for no."""

    settings = FlagSettings

    def score(self, batch: Batch, settings: FlagSettings, action: ActionSettings) -> Column:
        return settings.scores.take(batch.fact(FLAGS[settings.flag]))


Point = tuple[Annotated[int, Field(ge=0, le=10_000)], Share]


class ValueSettings(ConsiderationSettings):
    value: Annotated[str, name_in("value")]
    curve: Annotated[tuple[Point, ...], Field(min_length=1)]
    """Points of [input, score], joined by straight lines and level beyond the ends."""

    @field_validator("curve")
    @classmethod
    def _inputs_rise(cls, curve: tuple[Point, ...]) -> tuple[Point, ...]:
        if any(later[0] <= earlier[0] for earlier, later in pairwise(curve)):
            raise ValueError("should have its points in rising order of input")
        return curve

    def model_post_init(self, context: Any, /) -> None:
        _ = self.baked  # At load, not in the middle of a beat.

    @cached_property
    def baked(self) -> Curve:
        return Curve(self.curve)


@CONSIDERATIONS.add_class("value")
class Value(Consideration[ValueSettings]):
    """A number, through a response curve."""

    settings = ValueSettings

    def score(self, batch: Batch, settings: ValueSettings, action: ActionSettings) -> Column:
        return settings.baked(batch.fact(VALUES[settings.value]))


class AttackRangeSettings(ConsiderationSettings):
    edge_score: Share = Decimal("0.8")
    """At the nearest and the furthest tile of a range that has more than two."""


@CONSIDERATIONS.add_class("attack_range")
class AttackRange(Consideration[AttackRangeSettings]):
    """Whether the player is in range of the action's own attack, or else beside the enemy."""

    settings = AttackRangeSettings

    def score(self, batch: Batch, settings: AttackRangeSettings, action: ActionSettings) -> Column:
        attack, steps = action.own_attack, batch.fact(distance_tiles)
        if attack is None:
            return np.where(steps == 1, ONE, 0)
        near, far = attack.min_range_tiles, attack.range_tiles
        scores = batch.filled(0)
        # Only those that a weapon or high ground could bring into range are asked one by one.
        furthest = far + most_extra_range(batch.world)
        for index in np.flatnonzero((steps >= near) & (steps <= furthest)).tolist():
            reach = range_tiles(batch.world, batch.enemies[index], attack)
            if steps[index] <= reach:
                on_edge = far - near > 1 and steps[index] in (near, reach)
                scores[index] = fixed(settings.edge_score) if on_edge else ONE
        return scores


class BandSettings(ConsiderationSettings):
    at_least: Tiles = 0
    at_most: Tiles = 100_000


class Band(Consideration[BandSettings]):
    """1 while a value is between two limits, and 0 outside them."""

    settings = BandSettings

    def __init__(self, value: str) -> None:
        self._value = value

    def score(self, batch: Batch, settings: BandSettings, action: ActionSettings) -> Column:
        values = batch.fact(VALUES[self._value])
        return np.where((values >= settings.at_least) & (values <= settings.at_most), ONE, 0)


CONSIDERATIONS.add("distance")(Band("distance_tiles"))
CONSIDERATIONS.add("health")(Band("health_percent"))
CONSIDERATIONS.add("phase")(Band("phase"))


class CompositeSettings(ConsiderationSettings):
    of: Annotated[tuple[AnyConsideration, ...], Field(min_length=1)]


@CONSIDERATIONS.add_class("any")
class AnyOf(Consideration[CompositeSettings]):
    """The highest of its parts."""

    settings = CompositeSettings

    def score(self, batch: Batch, settings: CompositeSettings, action: ActionSettings) -> Column:
        return reduce(np.maximum, (consider(batch, part, action) for part in settings.of))


@CONSIDERATIONS.add_class("all")
class AllOf(Consideration[CompositeSettings]):
    """The product of its parts."""

    settings = CompositeSettings

    def score(self, batch: Batch, settings: CompositeSettings, action: ActionSettings) -> Column:
        parts = (consider(batch, part, action) for part in settings.of)
        return reduce(lambda product, part: product * part // ONE, parts)


class RandomSettings(ConsiderationSettings):
    low: Share = Decimal("0.5")
    high: Share = Decimal(1)


@CONSIDERATIONS.add_class("random")
class Random(Consideration[RandomSettings]):
    """A fresh draw for each enemy, action and beat, which keeps a group out of lockstep."""

    settings = RandomSettings

    def score(self, batch: Batch, settings: RandomSettings, action: ActionSettings) -> Column:
        low, high = fixed(settings.low), fixed(settings.high)
        ids = batch.column([enemy.id for enemy in batch.enemies])
        draws = batch.world.dice.each_below(ONE + 1, ids, f"consider {action.name}")
        return low + draws * (high - low) // ONE


def consider(batch: Batch, settings: ConsiderationSettings, action: ActionSettings) -> Column:
    return CONSIDERATIONS[settings.type].score(batch, settings, action)

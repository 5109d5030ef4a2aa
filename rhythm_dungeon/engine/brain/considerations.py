"""Considerations score a whole batch at once, from 0 to ONE."""

from abc import ABC, abstractmethod
from decimal import Decimal
from functools import cached_property
from itertools import pairwise
from typing import Annotated, Any, Generic, TypeVar

import numpy as np
from pydantic import Field, field_validator

from rhythm_dungeon.engine.basics.fixed_point import ONE, fixed
from rhythm_dungeon.engine.basics.registry import Registry
from rhythm_dungeon.engine.brain.batch import Batch, Column
from rhythm_dungeon.engine.brain.curves import Curve
from rhythm_dungeon.engine.brain.facts import FLAGS, VALUES, distance_tiles
from rhythm_dungeon.engine.definitions.action import ActionSettings, ConsiderationSettings
from rhythm_dungeon.engine.definitions.settings import Share, name_in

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
        return settings.scores[batch.fact(FLAGS[settings.flag])]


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


@CONSIDERATIONS.add_class("attack_range")
class AttackRange(Consideration[ConsiderationSettings]):
    """Whether the player is in range of the action's own attack, or else beside the enemy."""

    settings = ConsiderationSettings

    def score(
        self, batch: Batch, settings: ConsiderationSettings, action: ActionSettings
    ) -> Column:
        return np.where(batch.fact(distance_tiles) <= action.range_tiles, ONE, 0)

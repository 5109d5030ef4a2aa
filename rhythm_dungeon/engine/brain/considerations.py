"""Considerations score a whole batch of enemies at once, from 0 to ONE."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property, reduce
from itertools import pairwise
from typing import Annotated, Any, Generic, TypeVar

from pydantic import Field, field_validator

from rhythm_dungeon.engine.basics.fixed_point import ONE, fixed
from rhythm_dungeon.engine.basics.registry import Registry
from rhythm_dungeon.engine.brain.about_target import distance_tiles
from rhythm_dungeon.engine.brain.batch import (
    FLAGS,
    VALUES,
    Batch,
    ConsiderationTrace,
    NumberArray,
    Numbers,
    Response,
)
from rhythm_dungeon.engine.combat.blows import max_extra_range, range_tiles
from rhythm_dungeon.engine.definitions.action import (
    ActionSettings,
    AnyConsideration,
    ConsiderationSettings,
)
from rhythm_dungeon.engine.definitions.settings import Share, Tiles, name_in
from rhythm_dungeon.engine.world.reasoning import Points
from rhythm_dungeon.engine.world.world import World

S = TypeVar("S", bound=ConsiderationSettings)
_NO_LIMIT = 100_000


class ResponseCurve:
    """Turns inputs into scores, through a table that is built from a curve's points.

    `[[1, 0.2], [6, 1]]` scores 0.2 up to an input of 1, rises in a straight line, and is 1 from 6.
    """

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


class ConsiderationType(ABC, Generic[S]):
    """All types of consideration extend this class."""

    settings: type[S]

    @abstractmethod
    def score(self, batch: Batch, settings: S, action: ActionSettings) -> Numbers | NumberArray: ...

    def response(self, batch: Batch, settings: S, action: ActionSettings) -> Response:
        """Returns the inputs and curve for the inspector, using only facts that `score` read."""
        return Response()

    def furthest_tiles(self, world: World, settings: S, action: ActionSettings) -> int | None:
        """Returns the distance from the target beyond which the score is always 0, or None."""
        return None


CONSIDERATIONS: Registry[ConsiderationType[Any]] = Registry("consideration")


class FlagSettings(ConsiderationSettings):
    flag: Annotated[str, name_in("flag")]
    """The question that it asks."""
    if_true: Share = Decimal(1)
    """The score for yes."""
    if_false: Share = Decimal(0)
    """The score for no."""

    @property
    def label(self) -> str:
        return self.name or self.flag

    @cached_property
    def scores(self) -> tuple[int, int]:
        """Returns the scores for no and for yes, in fixed point."""
        return fixed(self.if_false), fixed(self.if_true)


@CONSIDERATIONS.add_class("flag")
class Flag(ConsiderationType[FlagSettings]):
    """One score for yes and another for no."""

    settings = FlagSettings

    def score(self, batch: Batch, settings: FlagSettings, action: ActionSettings) -> Numbers:
        scores = settings.scores
        return [scores[answer] for answer in batch.answers(FLAGS[settings.flag])]

    def response(self, batch: Batch, settings: FlagSettings, action: ActionSettings) -> Response:
        curve = (0, float(settings.if_false)), (1, float(settings.if_true))
        return Response(settings.flag, batch.answers(FLAGS[settings.flag]), curve)


CurvePoint = tuple[Annotated[int, Field(ge=0, le=10_000)], Share]


class ValueSettings(ConsiderationSettings):
    value: Annotated[str, name_in("value")]
    """The number that is the curve's input."""
    curve: Annotated[tuple[CurvePoint, ...], Field(min_length=1)]
    """Points of [input, score], joined by straight lines and level beyond the ends."""

    @field_validator("curve")
    @classmethod
    def _inputs_rise(cls, curve: tuple[CurvePoint, ...]) -> tuple[CurvePoint, ...]:
        if any(later[0] <= earlier[0] for earlier, later in pairwise(curve)):
            raise ValueError("should have its points in rising order of input")
        return curve

    @property
    def label(self) -> str:
        return self.name or self.value

    def model_post_init(self, context: Any, /) -> None:
        _ = self.baked  # At load, not in the middle of a beat.

    @cached_property
    def baked(self) -> ResponseCurve:
        return ResponseCurve(self.curve)


@CONSIDERATIONS.add_class("value")
class ValueConsideration(ConsiderationType[ValueSettings]):
    """A number, through a response curve."""

    settings = ValueSettings

    def score(self, batch: Batch, settings: ValueSettings, action: ActionSettings) -> Numbers:
        return settings.baked(batch.answers(VALUES[settings.value]))

    def response(self, batch: Batch, settings: ValueSettings, action: ActionSettings) -> Response:
        curve = tuple((at, float(score)) for at, score in settings.curve)
        return Response(settings.value, batch.answers(VALUES[settings.value]), curve)


class AttackRangeSettings(ConsiderationSettings):
    edge_score: Share = Decimal("0.8")
    """At the nearest and the furthest tile of a range that has more than two."""


@CONSIDERATIONS.add_class("attack_range")
class AttackRange(ConsiderationType[AttackRangeSettings]):
    """Whether the player is in range of the action's own attack, or else beside the enemy."""

    settings = AttackRangeSettings

    def score(self, batch: Batch, settings: AttackRangeSettings, action: ActionSettings) -> Numbers:
        attack, steps = action.own_attack, batch.answers(distance_tiles)
        if attack is None:
            return [ONE if away == 1 else 0 for away in steps]
        near, far = attack.min_range_tiles, attack.range_tiles
        # Only those that a weapon or high ground could bring into range are asked one by one.
        furthest = self.furthest_tiles(batch.world, settings, action)
        scores = [0] * len(steps)
        for index, away in enumerate(steps):
            if near <= away <= furthest:
                reach = range_tiles(batch.world, batch.enemies[index], attack)
                if away <= reach:
                    on_edge = far - near > 1 and away in (near, reach)
                    scores[index] = fixed(settings.edge_score) if on_edge else ONE
        return scores

    def furthest_tiles(
        self, world: World, settings: AttackRangeSettings, action: ActionSettings
    ) -> int:
        attack = action.own_attack
        return attack.range_tiles + max_extra_range(world, attack) if attack else 1

    def response(
        self, batch: Batch, settings: AttackRangeSettings, action: ActionSettings
    ) -> Response:
        """Returns the curve of the attack's own range, without a weapon or high ground."""
        attack = action.own_attack
        near, far = (attack.min_range_tiles, attack.range_tiles) if attack else (1, 1)
        curve = dict(_plateau(near, far))
        if far - near > 1:
            edge = float(settings.edge_score)
            curve |= {near: edge, near + 1: 1.0, far - 1: 1.0, far: edge}
        return Response(
            "distance_tiles", batch.answers(distance_tiles), tuple(sorted(curve.items()))
        )


def _plateau(low: int, high: int) -> Points:
    """Returns a curve that is 1 from `low` to `high`, and 0 elsewhere."""
    if low > high:
        return ((0, 0.0),)
    falling = {high: 1.0, high + 1: 0.0} if high < _NO_LIMIT else {}
    return tuple((({low - 1: 0.0} if low else {}) | {low: 1.0} | falling).items())


class BandSettings(ConsiderationSettings):
    at_least: Tiles = 0
    """The lowest that scores."""
    at_most: Tiles = _NO_LIMIT
    """The highest that scores."""


class Band(ConsiderationType[BandSettings]):
    """Scores 1 while a value is between two limits, and 0 outside them."""

    settings = BandSettings
    value: str

    def score(self, batch: Batch, settings: BandSettings, action: ActionSettings) -> Numbers:
        values, low, high = batch.answers(VALUES[self.value]), settings.at_least, settings.at_most
        return [ONE if low <= value <= high else 0 for value in values]

    def response(self, batch: Batch, settings: BandSettings, action: ActionSettings) -> Response:
        curve = _plateau(settings.at_least, settings.at_most)
        return Response(self.value, batch.answers(VALUES[self.value]), curve)


@CONSIDERATIONS.add_class("distance")
class Distance(Band):
    """1 while the steps to the player are within two limits."""

    value = "distance_tiles"

    def furthest_tiles(self, world: World, settings: BandSettings, action: ActionSettings) -> int:
        return settings.at_most


@CONSIDERATIONS.add_class("health")
class Health(Band):
    """1 while its health is within two percentages."""

    value = "health_percent"


@CONSIDERATIONS.add_class("phase")
class Phase(Band):
    """1 in these phases of a boss fight."""

    value = "phase"


class CompositeSettings(ConsiderationSettings):
    of: Annotated[tuple[AnyConsideration, ...], Field(min_length=1)]
    """Its parts."""


@CONSIDERATIONS.add_class("any")
class AnyOf(ConsiderationType[CompositeSettings]):
    """The highest of its parts."""

    settings = CompositeSettings

    def score(self, batch: Batch, settings: CompositeSettings, action: ActionSettings) -> Numbers:
        parts = [consider(batch, part, action) for part in settings.of]
        return list(map(max, zip(*parts, strict=True)))


@CONSIDERATIONS.add_class("all")
class AllOf(ConsiderationType[CompositeSettings]):
    """The product of its parts."""

    settings = CompositeSettings

    def score(self, batch: Batch, settings: CompositeSettings, action: ActionSettings) -> Numbers:
        parts = [consider(batch, part, action) for part in settings.of]
        return [reduce(lambda a, b: a * b // ONE, own) for own in zip(*parts, strict=True)]


class RandomSettings(ConsiderationSettings):
    low: Share = Decimal("0.5")
    """The lowest draw."""
    high: Share = Decimal(1)
    """The highest draw."""


@CONSIDERATIONS.add_class("random")
class Random(ConsiderationType[RandomSettings]):
    """A fresh draw for each enemy, action and beat, which keeps a group out of lockstep."""

    settings = RandomSettings

    def score(self, batch: Batch, settings: RandomSettings, action: ActionSettings) -> Numbers:
        low, high = fixed(settings.low), fixed(settings.high)
        ids, purpose = [enemy.id for enemy in batch.enemies], f"consider {action.name}"
        rng = batch.world.rng
        if batch.few:
            rolls = rng.few_below(ONE + 1, ids, purpose)
        else:
            rolls = rng.each_below(ONE + 1, batch.column(ids), purpose).tolist()
        return [low + roll * (high - low) // ONE for roll in rolls]


def as_numbers(scores: Numbers | NumberArray) -> Numbers:
    return scores if isinstance(scores, list) else list(scores.tolist())


def consider(batch: Batch, settings: ConsiderationSettings, action: ActionSettings) -> Numbers:
    """Scores one consideration for a batch, and records a trace if the batch keeps them."""
    consideration, consideration_traces = (
        CONSIDERATIONS.of(batch.world)[settings.type],
        batch.consideration_traces,
    )
    if consideration_traces is not None:
        parts = batch.consideration_traces = list[ConsiderationTrace]()
    scores = as_numbers(consideration.score(batch, settings, action))
    if consideration_traces is not None:
        response = consideration.response(batch, settings, action)
        consideration_traces.append(ConsiderationTrace(settings.label, response, scores, parts))
        batch.consideration_traces = consideration_traces
    return scores

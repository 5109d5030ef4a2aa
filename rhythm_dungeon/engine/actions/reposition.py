"""These actions move an enemy to the best tile that a position query finds."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import Annotated

from pydantic import Field

from rhythm_dungeon.engine.actions.action import ACTIONS, Action, Status
from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import (
    OFFSETS,
    StepShape,
    Tile,
    neighbours,
    offset_to,
    steps_to,
)
from rhythm_dungeon.engine.combat.hits import heal
from rhythm_dungeon.engine.definitions.action import ActionSettings
from rhythm_dungeon.engine.definitions.rules import Difficulty
from rhythm_dungeon.engine.definitions.settings import Beats, Reach, Settings, Share, one_of
from rhythm_dungeon.engine.movement.move_requests import MotionKind, walkable_region
from rhythm_dungeon.engine.movement.reservation import can_stand_at
from rhythm_dungeon.engine.movement.step_shapes import StepFinder, step_finder
from rhythm_dungeon.engine.movement.steps import Steps
from rhythm_dungeon.engine.world.bodies import Enemy, Gait
from rhythm_dungeon.engine.world.reasoning import PlaceSearch, ScoredPlace
from rhythm_dungeon.engine.world.sight import has_clear_line
from rhythm_dungeon.engine.world.world import World

_MAX_REFUSALS = 2
_CLOSE_TILES = 3
_Points = Annotated[int, Field(ge=-100, le=100)]


class SightRule(StrEnum):
    """Says whether a position should have a clear line to the player."""

    ANY = "any"
    REQUIRE = "require"
    AVOID = "avoid"
    """A position out of sight is preferred."""
    HIDDEN = "hidden"
    """Only a position out of sight will do."""


class PositionQuery(Settings):
    min_tiles: Reach = 1
    """Steps from the player."""
    max_tiles: Reach = 32
    """The most steps from the player."""
    travel_tiles: Annotated[Reach, Field(ge=1)] = 4
    """The longest way that it would go."""
    sight: Annotated[SightRule, one_of(SightRule)] = SightRule.ANY
    """Whether the place should have a clear line to the player."""
    high_ground_only: bool = False
    """Whether nothing else will do."""
    behind_only: bool = False
    """To the player's side or back."""
    high_ground_bonus: _Points = 0
    """For a place on high ground."""
    distance_bonus: _Points = 0
    """For each step from the player."""
    travel_penalty: _Points = 1
    """For each step that it takes."""
    ally_penalty: _Points = 1
    """For each enemy beside the place."""


def _best_place(world: World, enemy: Enemy, query: PositionQuery, gait: Gait) -> Tile | None:
    """Returns the best position for a query, other than the enemy's own, or None.

    Sight lines are slow to trace, so they are tested from the best position down.
    """
    high_ground = world.terrain.raised
    reach_tiles = query.travel_tiles * (
        2 if world.definition(enemy).steps is StepShape.KNIGHT else 1
    )
    if query.high_ground_only and not high_ground.around(enemy.tile, reach_tiles):
        return None
    ranked = [place for *_, place in sorted(_candidates(world, enemy, query, gait))]
    if query.sight is SightRule.ANY:
        return next(iter(ranked), None)
    wanted, target = query.sight is SightRule.REQUIRE, world.known_tile(enemy)
    suited = (
        place for place in ranked if has_clear_line(world, place, enemy.size, target) == wanted
    )
    return next(suited, next(iter(ranked), None) if query.sight is SightRule.AVOID else None)


def _scored_places(
    world: World, enemy: Enemy, query: PositionQuery, gait: Gait
) -> Iterator[ScoredPlace]:
    """Yields every position that a query allows, best first, for the debug view."""
    wanted, target = query.sight is SightRule.REQUIRE, world.known_tile(enemy)
    for cost, _, place in sorted(_candidates(world, enemy, query, gait)):
        clear = has_clear_line(world, place, enemy.size, target)
        yield ScoredPlace(place, -cost, query.sight is SightRule.ANY or clear == wanted)


def _candidates(
    world: World, enemy: Enemy, query: PositionQuery, gait: Gait
) -> Iterator[tuple[int, int, Tile]]:
    """Yields the cost, the tie-breaker and the tile of each position that the query allows."""
    target, high_ground = world.known_tile(enemy), world.terrain.raised
    across, down = OFFSETS[world.target(enemy).facing]
    salt = world.rng.below(1 << 16, enemy.id, "place")
    places, holders, size = walkable_region(world, enemy), world.holders, enemy.size
    min_tiles, max_tiles = query.min_tiles, query.max_tiles
    shaped = gait is Gait.WALK and world.definition(enemy).steps is not StepShape.ORTHOGONAL
    find_steps = step_finder(world, enemy, places) if shaped else neighbours
    for travel, ring in enumerate(
        _rings(world, places, enemy.tile, query.travel_tiles, find_steps), 1
    ):
        for place in ring:
            dx, dy = offset_to(place, size, target)
            steps = abs(dx) + abs(dy)
            if not min_tiles <= steps <= max_tiles or (
                place in holders and holders[place] is not enemy
            ):
                continue
            if size > 1 and not can_stand_at(world, enemy, place):
                continue
            high, in_front = place in high_ground, dx * across + dy * down < 0
            if (query.high_ground_only and not high) or (query.behind_only and in_front):
                continue
            beside = list(map(holders.get, neighbours(place)))
            crowd = len(beside) - beside.count(None) - beside.count(enemy)
            cost = travel * query.travel_penalty + crowd * query.ally_penalty
            cost -= steps * query.distance_bonus + (query.high_ground_bonus if high else 0)
            # Ties go by a hash of the place, so that a circling enemy has no favourite side.
            yield cost, (place[0] * 73 + place[1] * 151 + 1) * salt % 251, place


def _rings(
    world: World, places: Region, start: Tile, steps: int, find_steps: StepFinder
) -> Iterator[list[Tile]]:
    """Yields the positions 1, 2 and more steps away, faster than a distance field for so few."""
    ring, known = [start] if start in places else [], {start, world.hero.tile}
    for _ in range(steps):
        beyond = dict.fromkeys([tile for each in ring for tile in find_steps(each)])
        ring = [tile for tile in beyond if tile not in known and tile in places]
        known.update(beyond)
        yield ring


class RepositionSettings(ActionSettings):
    to: PositionQuery
    """How it picks a place."""
    by: Annotated[Gait, one_of(Gait)] = Gait.WALK
    """A dash or a teleport takes one beat, and any beat."""
    hold_beats: Beats = 0
    """How long it stays once it is there."""
    heal_every_beats: Beats = 0
    """While it stays; 0 is never."""
    break_hold_tiles: Reach = 0
    """It leaves if the player comes this near."""
    invulnerable: bool = False
    """Whether blows pass through it until it is done."""
    interruptible: bool = False
    cooldown_on_abort: bool = True

    @property
    def walks(self) -> bool:
        return self.by is Gait.WALK


@dataclass
class Destination:
    """Holds where a repositioning enemy is going, and when it arrived."""

    place: Tile
    give_up_beat: int
    arrived_beat: int | None = None


@ACTIONS.add_class("reposition")
class Reposition(Action[RepositionSettings, Destination]):
    """Goes to the best place that a query finds: circling, flanking, fleeing and taking cover."""

    settings = RepositionSettings
    memory = Destination

    def motion(self, settings: RepositionSettings) -> MotionKind:
        return MotionKind.CLOSING if settings.to.max_tiles <= _CLOSE_TILES else MotionKind.OTHER

    def acting_beat(self, world: World, enemy: Enemy, settings: RepositionSettings) -> int:
        return world.beat + 1

    def prepare(
        self, world: World, enemy: Enemy, settings: RepositionSettings
    ) -> Destination | None:
        place = _best_place(world, enemy, settings.to, settings.by)
        if log := world.reasoning_log:
            places = tuple(_scored_places(world, enemy, settings.to, settings.by))
            log.searches[enemy.id] = PlaceSearch(world.beat, settings.name, places, place)
        definition = world.definition(enemy)
        rhythm = definition.step_timings.get(settings.name, definition.timing)
        walk_beats = rhythm.beats_for(settings.to.travel_tiles) + rhythm.longest_gap_beats
        return place and Destination(
            place, world.beat + (walk_beats if settings.by is Gait.WALK else 1)
        )

    def start(
        self, world: World, enemy: Enemy, settings: RepositionSettings, memory: Destination
    ) -> None:
        enemy.invulnerable = settings.invulnerable

    def update(
        self, world: World, enemy: Enemy, settings: RepositionSettings, memory: Destination
    ) -> Status:
        if enemy.tile != memory.place:
            stuck = enemy.refusals >= _MAX_REFUSALS or world.beat >= memory.give_up_beat
            return Status.FAILED if stuck else Status.RUNNING
        if memory.arrived_beat is None:
            memory.arrived_beat, enemy.busy = world.beat, True
        held_beats = world.beat - memory.arrived_beat
        if held_beats and settings.heal_every_beats and held_beats % settings.heal_every_beats == 0:
            heal(world, enemy, 1)
        found = (
            steps_to(enemy.tile, enemy.size, world.known_tile(enemy)) <= settings.break_hold_tiles
        )
        return Status.DONE if found or held_beats >= settings.hold_beats else Status.RUNNING

    def walk(self, steps: Steps, enemies: list[Enemy], settings: RepositionSettings) -> None:
        for enemy in enemies:
            move: Destination = enemy.memory
            if settings.by is Gait.WALK:
                steps.toward(enemy, (move.place,))
            elif move.arrived_beat is None:
                steps.leap(enemy, (move.place,), settings.by)


class DodgeSettings(RepositionSettings):
    skill: Share = Decimal(1)
    """The chance that it gets away, times the difficulty's."""
    by: Annotated[Gait, one_of(Gait)] = Gait.DASH


@ACTIONS.add_class("dodge")
class Dodge(Reposition):
    """A dash that takes skill."""

    settings = DodgeSettings

    def skill_percent(self, difficulty: Difficulty, settings: RepositionSettings) -> int:
        assert isinstance(settings, DodgeSettings)
        return int(settings.skill * difficulty.dodge_percent)

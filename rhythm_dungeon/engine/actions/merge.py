"""The gather action brings two enemies of one kind together, and merge joins them into one."""

from dataclasses import dataclass
from itertools import islice
from typing import Annotated

from rhythm_dungeon.engine.actions.action import ACTIONS, Action
from rhythm_dungeon.engine.basics.tiles import (
    Tile,
    adjacent_positions,
    adjacent_tiles,
    footprint,
    neighbours,
    steps_to,
)
from rhythm_dungeon.engine.definitions.action import ActionSettings, WalkSettings
from rhythm_dungeon.engine.definitions.settings import Reach, name_in
from rhythm_dungeon.engine.movement.move_requests import MotionKind, walkable_region
from rhythm_dungeon.engine.movement.pathfinding import DistanceField
from rhythm_dungeon.engine.movement.reservation import add_enemy, can_stand_at
from rhythm_dungeon.engine.movement.spawning import create_child, respawns_of
from rhythm_dungeon.engine.movement.steps import Steps
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.equipment import loot_of
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.teams import team_of
from rhythm_dungeon.engine.world.world import World

_INHERITED_FIELDS = (
    *("awareness", "suspicion", "seen_beat", "home"),
    *("facing", "steps", "route_index", "master"),
)


class MergeSettings(ActionSettings):
    into: Annotated[str, name_in("kind")]
    """The kind that the two become."""

    @property
    def offspring(self) -> tuple[str, ...]:
        return (self.into,)


@dataclass(frozen=True)
class MergePlan:
    """Holds the id of the enemy to merge with, and the position of the result."""

    partner: int
    place: Tile


@ACTIONS.add_class("merge")
class Merge(Action[MergeSettings, MergePlan]):
    """Fuses with a neighbour of its own kind. It takes no time: the new enemy acts at once."""

    settings = MergeSettings
    memory = MergePlan

    def prepare(self, world: World, enemy: Enemy, settings: MergeSettings) -> MergePlan | None:
        merged = _create_merged(world, enemy, settings)
        for other in filter(None, map(world.holders.get, adjacent_tiles(enemy.tile, enemy.size))):
            if _are_mates(world, enemy, other) and team_of(world, enemy) == team_of(world, merged):
                for place in _places(world, (enemy, other), merged.size):
                    if can_stand_at(world, merged, place, ignoring=(enemy, other)):
                        return MergePlan(other.id, place)
        return None

    def start(self, world: World, enemy: Enemy, settings: MergeSettings, memory: MergePlan) -> None:
        merged, parts = (
            _create_merged(world, enemy, settings),
            (enemy, world.enemies[memory.partner]),
        )
        add_enemy(world, merged, [memory.place], instead=parts)
        world.new_id()
        merged.health = max(
            1, merged.health - sum(part.full_health - part.health for part in parts)
        )
        merged.loot = [item for part in parts for item in loot_of(world, part)]
        merged.respawns = [each for part in parts for each in respawns_of(world, part)]
        for name in _INHERITED_FIELDS:
            setattr(merged, name, getattr(enemy, name))
        world.events += [Event(Moment.MERGE, part.id, merged.tile, by=merged.id) for part in parts]


class GatherSettings(WalkSettings):
    within_tiles: Reach = 4
    """The furthest that it walks for another."""


@dataclass(frozen=True)
class Meeting:
    """Holds the id of the enemy to meet, and the positions at which to meet it."""

    mate: int
    places: tuple[Tile, ...]


@ACTIONS.add_class("gather")
class Gather(Action[GatherSettings, Meeting]):
    """Walks up to the nearest other of its kind with which it could merge."""

    settings = GatherSettings
    memory = Meeting

    def motion(self, settings: GatherSettings) -> MotionKind:
        return MotionKind.OTHER

    def prepare(self, world: World, enemy: Enemy, settings: GatherSettings) -> Meeting | None:
        if not any(action.type == "merge" for action in world.definition(enemy).actions.values()):
            return None
        near = walkable_region(world, enemy).around(enemy.tile, settings.within_tiles + 1)
        rings = islice(DistanceField(near, [enemy.tile]).rings(), settings.within_tiles + 1)
        others = (world.holders.get(tile) for _, ring in rings for tile in ring)
        mates = (o for o in others if o and o is not enemy and _are_mates(world, enemy, o))
        if (mate := next(mates, None)) is None:
            return None
        places = tuple(adjacent_positions(mate.tile, enemy.size))
        if enemy.tile in places:
            return None
        # If both took the last step, two that touch corners could circle each other for ever.
        is_coming = isinstance(mate.memory, Meeting) and mate.memory.mate == enemy.id
        waits = is_coming and any(tile in places for tile in neighbours(enemy.tile))
        return Meeting(mate.id, (enemy.tile,) if waits else places)

    def walk(self, steps: Steps, enemies: list[Enemy], settings: GatherSettings) -> None:
        for enemy in enemies:
            steps.toward(enemy, enemy.memory.places)


def _are_mates(world: World, enemy: Enemy, other: Enemy) -> bool:
    """Says whether another enemy is of the same kind, side and mind, and is free to merge."""
    return (
        other.kind == enemy.kind
        and other.awareness is enemy.awareness
        and not other.busy
        and other.stunned_until <= world.beat
        and not (enemy.team or other.team)  # A merge would make a charm last.
        and team_of(world, other) == team_of(world, enemy)
    )


def _create_merged(world: World, first: Enemy, settings: MergeSettings) -> Enemy:
    """Creates the merged enemy, with the Tiled settings and links of the first of the two."""
    return create_child(world, first, settings.into)


def _places(world: World, parts: tuple[Enemy, Enemy], size: int) -> list[Tile]:
    """Lists positions that overlap a part, best first. None covers a free side of the hero."""
    target = world.target_tile(parts[0])
    own = [tile for part in parts for tile in footprint(part.tile, part.size)]
    free_sides = [side for side in neighbours(world.hero.tile) if side not in own]
    places = [(x - dx, y - dy) for x, y in own for dy in range(size) for dx in range(size)]

    def order(place: Tile) -> tuple[int, int]:
        return -sum(tile in own for tile in footprint(place, size)), steps_to(place, size, target)

    fair = [p for p in places if not any(side in footprint(p, size) for side in free_sides)]
    return sorted(fair, key=order)

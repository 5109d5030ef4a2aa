"""Chasers close in on their target.

Each free side of the target goes to one chaser, which walks round whatever is in the way. The rest
step strictly toward the target or wait, so that a crowd never jitters.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import product
from operator import itemgetter
from typing import NamedTuple

from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import (
    Tile,
    adjacent_positions,
    adjacent_tiles,
    footprint,
    neighbours,
    squared_distance,
    steps_to,
)
from rhythm_dungeon.engine.movement.move_requests import MovePriority, MoveRequest
from rhythm_dungeon.engine.movement.pathfinding import DistanceField, clearance_mask
from rhythm_dungeon.engine.movement.reservation import is_stalled
from rhythm_dungeon.engine.movement.step_shapes import (
    attack_distance,
    attack_positions,
    avoiding,
    colour_of,
    covering,
    field_to,
    nearby_path,
    step_finder,
)
from rhythm_dungeon.engine.world.bodies import Enemy, Fighter
from rhythm_dungeon.engine.world.world import World

_MAX_UNSHARED_GROUPS = 4
_ChaserGroups = Mapping[Region, Sequence[Enemy]]
"""Chasers are grouped by their walkable region, which only bodies of one size can share."""


class ChaseField:
    """Leads chasers that have no side of their own toward the target, over one walkable region.

    Many regions can share the whole floor's search. A region runs its own search only where every
    shortest path leaves it.
    """

    def __init__(
        self, region: Region, goals: list[Tile], floor: "ChaseField | None" = None
    ) -> None:
        self._footing, self._goals, self._floor = region, goals, floor
        self._searched = False

    def downhill(self, tile: Tile) -> tuple[int, list[Tile]]:
        """Returns a tile's distance from the goals, and its neighbours that are nearer."""
        if self._floor and tile in self._footing:
            steps, nearer = self._floor.downhill(tile)
            known: dict[Tile, bool] = {}
            if kept := [
                each for each in nearer if self._has_shortest_path(self._floor, each, known)
            ]:
                return steps, kept
        self._searched = True
        return self._field.downhill(tile)

    def all_reached(self) -> Region | None:
        return self._field.all_reached() if self._searched else None

    @cached_property
    def _field(self) -> DistanceField:
        return DistanceField(self._footing, self._goals)

    def _has_shortest_path(self, floor: "ChaseField", start: Tile, known: dict[Tile, bool]) -> bool:
        """Tells whether one of the floor's shortest paths from a tile stays in this region."""
        path, downhill = [start], floor._field.downhill
        while path:
            tile = path[-1]
            if tile not in known and tile not in self._footing:
                known[tile] = False
            if known.get(tile) is False:
                path.pop()
                continue
            steps, nearer = downhill(tile)
            if not steps or tile in known:
                known.update(dict.fromkeys(path, True))
                return True
            if untried := [each for each in nearer if known.get(each, True)]:
                path.append(untried[0])
            else:
                known[tile] = False
        return False


class _Approach(NamedTuple):
    """Holds one chaser's walk to one side of the target."""

    steps: int
    span: int
    """This is the squared straight-line distance to the side."""
    id: int
    side: Tile
    field: DistanceField
    beats: int
    """The walk takes about this many beats."""


def hunt(
    world: World, target: Fighter, groups: _ChaserGroups, due: set[int]
) -> Iterator[MoveRequest]:
    """Requests steps for those of one target's chasers that are `due`.

    The rest still count, so that plans hold between steps.
    """
    goal, first, second = ("target", target.id), MovePriority.ATTACK_TILE, MovePriority.CHASE
    beside = {world.holders[tile].id for tile in neighbours(target.tile) if tile in world.holders}
    for id_ in sorted(beside):
        world.enemies[id_].stalled_beat = world.beat
    groups = {
        region: closing
        for region, group in groups.items()
        if (closing := [enemy for enemy in group if enemy.id not in beside])
    }
    assigned = {approach.id: approach for approach in _assign_sides(world, target, groups)}
    for region, group in groups.items():
        straight = _chase_field(
            world, target.tile, region, group[0], shares=len(groups) > _MAX_UNSHARED_GROUPS
        )
        connected = _connected_region(world, target.tile, region, group[0].size)
        for enemy in group:
            if enemy.id not in due:
                continue
            own = assigned.get(enemy.id)
            field, (x, y) = (own.field, own.side) if own else (straight, target.tile)
            cut_off = connected is not region and enemy.tile not in connected
            steps, tiles = (0, []) if cut_off else field.downhill(enemy.tile)
            if len(tiles) > 1 and abs(y - enemy.tile[1]) > abs(x - enemy.tile[0]):
                tiles.reverse()  # The longer gap closes first.
            yield MoveRequest(enemy, tiles, first if own else second, steps, goal)
        if (reached := straight.all_reached()) is not None:
            world.regions["connected", region] = reached


def hunt_by_shape(
    world: World, target: Fighter, groups: _ChaserGroups, due: set[int]
) -> Iterator[MoveRequest]:
    """Requests steps for the `due` chasers of one step shape, without sharing out any sides.

    It serves the shapes other than the orthogonal, and a large target, which has many sides.
    Each makes for the nearest free place beside the target, round those that stand in the way.
    Failing that it queues behind them, and if no place beside the target is within its reach at
    all, it gets as near as it can. Every step leads strictly nearer.
    """
    for region, group in groups.items():
        by_colour: dict[int | None, list[Enemy]] = {}
        for enemy in group:
            if attack_distance(world, enemy, enemy.tile, world.target_tile(enemy)) == 1:
                enemy.stalled_beat = world.beat
            else:
                by_colour.setdefault(colour_of(world, enemy), []).append(enemy)
        for closing in by_colour.values():
            if stepping := [enemy for enemy in closing if enemy.id in due]:
                yield from _close_in(world, target, region, closing, stepping)


def _close_in(
    world: World, target: Fighter, region: Region, group: list[Enemy], stepping: list[Enemy]
) -> Iterator[MoveRequest]:
    """Requests steps for some of a group whose members can all reach the same positions."""
    first, centre = group[0], target.tile
    body = footprint(centre, target.size)
    goals = [place for tile in body for place in attack_positions(world, first, tile)]
    key = (world.definition(first).steps, colour_of(world, first), region, centre, target.size)
    air = world.floor(first.size, flies=True)
    back = (centre[0] - first.size + 1, centre[1] - first.size + 1)
    on_target = set(footprint(back, first.size + target.size - 1)).__contains__
    straight = world.cached_while_used(
        ("shaped descent", air, *key), lambda: field_to(world, first, region, goals, on_target)
    )
    taken = _in_the_way(world, centre, _blockers(world, target), group).union(body)
    free = field_to(world, first, region, goals, covering(world, taken, first.size))

    def gap(place: Tile) -> int:
        return squared_distance(place, first.size, centre)

    for enemy in stepping:
        priority = MovePriority.CHASE
        if straight.steps(enemy.tile) is None:
            find_steps = avoiding(step_finder(world, enemy, region), on_target)
            nearer = partial(nearby_path, find_steps, enemy.tile, gap)
            path = world.cached_while_used(("nearer", air, enemy.tile, *key), nearer)
            steps, tiles = steps_to(enemy.tile, enemy.size, centre), path[:1]
        elif free.steps(enemy.tile) is None:
            steps, tiles = straight.downhill(enemy.tile)
        else:
            priority, (steps, tiles) = MovePriority.ATTACK_TILE, free.downhill(enemy.tile)
        yield MoveRequest(enemy, sorted(tiles, key=gap), priority, steps, ("target", target.id))


def _chase_field(
    world: World, target: Tile, region: Region, chaser: Enemy, shares: bool
) -> ChaseField:
    """Returns the way toward a target, which is kept while the target stands still."""
    size = chaser.size

    def over(places: Region, floor: ChaseField | None) -> ChaseField:
        key = ("descent", places, target, size)
        return world.cached_while_used(
            key, lambda: ChaseField(places, adjacent_positions(target, size), floor)
        )

    floor = world.floor(size, world.definition(chaser).flies)
    return over(region, over(floor, None) if shares else None)


def _connected_region(world: World, target: Tile, region: Region, size: int) -> Region:
    """Returns the part of a region that leads to the target if that is known, or else all of it.

    Without this, one chaser behind a shut door would have the whole floor searched on every beat.
    """
    known = world.regions.get(("connected", region), region)
    goals = (place for place in adjacent_positions(target, size) if place in region)
    return known if all(place in known for place in goals) else region


def _assign_sides(world: World, target: Fighter, groups: _ChaserGroups) -> list[_Approach]:
    """Gives each free side of the target to at most one chaser."""
    centre, air = target.tile, world.floor(flies=True)
    sides = [tile for tile in neighbours(centre) if tile in air and not world.fighter_on(tile)]
    if not sides:
        return []
    assigned, blockers = [], _blockers(world, target)
    rivals: dict[Tile, list[_Approach]] = {side: [] for side in sides}
    for min_steps, region, group in _nearest_first(centre, groups):
        size, at = group[0].size, {enemy.tile: enemy for enemy in group}
        if (connected := _connected_region(world, target.tile, region, size)) is not region:
            at = {tile: enemy for tile, enemy in at.items() if tile in connected}
        if size > 1:
            taken = _in_the_way(world, centre, blockers, group)
            if goals := [
                b for b in adjacent_positions(centre, size) if taken.isdisjoint(footprint(b, size))
            ]:
                field = DistanceField(region, goals, partial(clearance_mask, world, taken, size))
                assigned += _nearest_approaches(world, field, centre, at, 1)
            continue
        wanting = [s for s in sides if not _is_settled(rivals[s], len(sides), min_steps)]
        taken = _in_the_way(world, centre, blockers, group) if wanting else set()
        for side in wanting:
            # Whoever reaches another side stops there to fight, so no way leads through one.
            others = {other for other in sides if other != side}
            field = DistanceField(
                region, [side], partial(clearance_mask, world, taken | others, size)
            )
            rivals[side] = sorted(
                rivals[side] + _nearest_approaches(world, field, side, at, len(sides))
            )
    return assigned + _best_assignment(world, target, groups, list(rivals.values()))


def _nearest_first(
    target: Tile, groups: _ChaserGroups
) -> list[tuple[int, Region, Sequence[Enemy]]]:
    """Sorts the groups by the fewest steps in which a member could reach a side of the target."""
    if len(groups) == 1:
        return [(0, region, group) for region, group in groups.items()]
    ranked = [
        (min(steps_to(enemy.tile, 1, target) for enemy in group) - 1, region, group)
        for region, group in groups.items()
    ]
    return sorted(ranked, key=itemgetter(0))


def _is_settled(rivals: list[_Approach], count: int, min_steps: int) -> bool:
    """Tells whether a side already has `count` rivals that are nearer than `min_steps`."""
    return len(rivals) >= count and rivals[count - 1].steps < min_steps


def _nearest_approaches(
    world: World, field: DistanceField, side: Tile, at: Mapping[Tile, Enemy], count: int
) -> list[_Approach]:
    found = []
    for steps, tile in field.nearest(at, count):
        enemy, beats = at[tile], world.step_rhythm(at[tile]).beats_for(steps)
        found.append(
            _Approach(steps, squared_distance(tile, enemy.size, side), enemy.id, side, field, beats)
        )
    return sorted(found)[:count]


def _best_assignment(
    world: World, target: Fighter, groups: _ChaserGroups, rivals: list[list[_Approach]]
) -> list[_Approach]:
    """Fills the most sides, with the earliest last arrival, and then with the fewest steps.

    The fewest steps also means that no two meet head-on: they would do better by trading sides.
    That would not hold if a slow chaser's steps counted for more, so in a crowd of mixed speeds
    the fewest steps come first.
    """
    target_moved = target.stepped_beat == world.beat
    kinds = {enemy.definition: enemy for group in groups.values() for enemy in group}
    mixed = len({world.step_rhythm(enemy) for enemy in kinds.values()}) > 1

    def cost(team: list[_Approach]) -> tuple[int, ...]:
        steps = [approach.steps for approach in team]
        # A surround is worth a detour only if it can be finished and the target waits for it.
        at_once = steps.count(1) if target_moved or len(team) < len(rivals) else 0
        last = max((a.beats for a in team), default=0)
        lateness = (sum(steps), last) if mixed else (last, sum(steps))
        # Of two equal plans, the one with the lesser squared distances has fewer crossings.
        return -at_once, *lateness, sum(approach.span for approach in team)

    choices = [[*sorted(some)[: len(rivals)], None] for some in rivals]
    teams = ([approach for approach in picks if approach] for picks in product(*choices))
    possible = [team for team in teams if len({a.id for a in team}) == len(team)]
    most = max(map(len, possible))
    return min((team for team in possible if len(team) == most), key=cost)


def _blockers(world: World, target: Fighter) -> list[Enemy]:
    """Returns the enemies that will not make way for a chaser."""
    sides = adjacent_tiles(target.tile, target.size)
    beside = {world.holders[side].id for side in sides if side in world.holders}
    return [e for e in world.awake.values() if e.id in beside or _is_blocker(world, target, e)]


def _in_the_way(
    world: World, target: Tile, blockers: list[Enemy], group: Sequence[Enemy]
) -> set[Tile]:
    """Returns the tiles that block a group. Its own members share a goal, so they never count."""
    members = {enemy.id for enemy in group}
    others = (enemy for enemy in blockers if enemy.id not in members)
    held = (tile for enemy in others for tile in footprint(enemy.tile, enemy.size))
    return {target, world.hero.tile, *held}


def _is_blocker(world: World, target: Fighter, enemy: Enemy) -> bool:
    """Tells whether chasers must walk round an enemy.

    One that has stalled, or stood beside the target, counts until the target moves. An obstacle
    that came and went as a chaser turned away would keep the chaser turning for ever.
    """
    held = enemy.busy or enemy.action is None
    return held or enemy.stalled_beat > target.stepped_beat or is_stalled(world, enemy)

"""Chasers close in: each free side of a target goes to one, which walks round obstacles."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import product
from operator import itemgetter
from typing import NamedTuple

from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import Tile, berths, footprint, neighbours, span, steps_to
from rhythm_dungeon.engine.movement.move_requests import Claim, MoveRequest
from rhythm_dungeon.engine.movement.pathfinding import DistanceField, clear_of
from rhythm_dungeon.engine.movement.reservation import is_stalled
from rhythm_dungeon.engine.world.bodies import Enemy, Fighter
from rhythm_dungeon.engine.world.world import World

# MERGED descent: The way toward the player for a chaser that has no side of its own to make for.


class Descent:
    """Over one footing. Many grounds on one floor can share the floor's search, and each needs
    its own only where every shortest way leaves it.
    """

    def __init__(self, footing: Region, goals: list[Tile], floor: "Descent | None" = None) -> None:
        self._footing, self._goals, self._floor = footing, goals, floor
        self._searched = False

    def downhill(self, tile: Tile) -> tuple[int, list[Tile]]:
        """As `DistanceField.downhill`."""
        if self._floor and tile in self._footing:
            steps, nearer = self._floor.downhill(tile)
            known: dict[Tile, bool] = {}
            if kept := [each for each in nearer if self._leads_down(self._floor, each, known)]:
                return steps, kept
        self._searched = True
        return self._field.downhill(tile)

    def all_reached(self) -> Region | None:
        return self._field.all_reached() if self._searched else None

    @cached_property
    def _field(self) -> DistanceField:
        return DistanceField(self._footing, self._goals)

    def _leads_down(self, floor: "Descent", start: Tile, known: dict[Tile, bool]) -> bool:
        """Whether one of the floor's shortest ways from there keeps to this footing."""
        way, downhill = [start], floor._field.downhill
        while way:
            tile = way[-1]
            if tile not in known and tile not in self._footing:
                known[tile] = False
            if known.get(tile) is False:
                way.pop()
                continue
            steps, nearer = downhill(tile)
            if not steps or tile in known:
                known.update(dict.fromkeys(way, True))
                return True
            if untried := [each for each in nearer if known.get(each, True)]:
                way.append(untried[0])
            else:
                known[tile] = False
        return False


# MERGED hunting: Chasers close in. Each free side of the player goes to one of them, who walks round whatever is in the way; the rest step strictly toward the player or wait, which is why no crowd jitters.  # noqa: E501

_FEW_PACKS = 4

Packs = Mapping[Region, Sequence[Enemy]]
"""Chasers by their footing, which is the same only for bodies of one size."""


class _Approach(NamedTuple):
    steps: int
    span: int
    """As the crow flies."""
    id: int
    side: Tile
    field: DistanceField
    move_per_beats: int


def hunt(world: World, target: Fighter, packs: Packs, due: set[int]) -> Iterator[MoveRequest]:
    """Requests steps for those of one target's chasers that are `due`.

    The rest still count, so that plans hold between steps.
    """
    goal, first, second = ("target", target.id), Claim.ATTACK_TILE, Claim.CHASE
    beside = {world.holders[tile].id for tile in neighbours(target.tile) if tile in world.holders}
    for id_ in sorted(beside):
        world.enemies[id_].stalled_beat = world.beat
    packs = {
        footing: closing
        for footing, pack in packs.items()
        if (closing := [enemy for enemy in pack if enemy.id not in beside])
    }
    assigned = {approach.id: approach for approach in _assign(world, target, packs)}
    for footing, pack in packs.items():
        straight = _descent(world, target.tile, footing, pack[0], shares=len(packs) > _FEW_PACKS)
        connected = _connected(world, target.tile, footing, pack[0].size)
        for enemy in pack:
            if enemy.id not in due:
                continue
            own = assigned.get(enemy.id)
            field, (x, y) = (own.field, own.side) if own else (straight, target.tile)
            cut_off = connected is not footing and enemy.tile not in connected
            steps, tiles = (0, []) if cut_off else field.downhill(enemy.tile)
            if len(tiles) > 1 and abs(y - enemy.tile[1]) > abs(x - enemy.tile[0]):
                tiles.reverse()  # The longer gap closes first.
            yield MoveRequest(enemy, tiles, first if own else second, steps, goal)
        if (reached := straight.all_reached()) is not None:
            world.regions["connected", footing] = reached


def _descent(world: World, target: Tile, footing: Region, chaser: Enemy, shares: bool) -> Descent:
    """Returns the way toward a target, which is kept while the target stands still."""
    size = chaser.size

    def over(places: Region, floor: Descent | None) -> Descent:
        key = ("descent", places, target, size)
        return world.while_wanted(key, lambda: Descent(places, berths(target, size), floor))

    floor = world.floor(size, world.definition(chaser).flies)
    return over(footing, over(floor, None) if shares else None)


def _connected(world: World, target: Tile, footing: Region, size: int) -> Region:
    """The footing or, once a search has run dry, just the part of it that leads to the target.

    Without this, one chaser behind a shut door would have the whole floor searched on every beat.
    """
    known = world.regions.get(("connected", footing), footing)
    goals = (place for place in berths(target, size) if place in footing)
    return known if all(place in known for place in goals) else footing


def _assign(world: World, target: Fighter, packs: Packs) -> list[_Approach]:
    centre, air = target.tile, world.floor(flies=True)
    sides = [tile for tile in neighbours(centre) if tile in air and tile not in world.holders]
    if not sides:
        return []
    assigned, standing = [], _standing(world, target)
    rivals: dict[Tile, list[_Approach]] = {side: [] for side in sides}
    for least_steps, footing, pack in _nearest_first(centre, packs):
        size, at = pack[0].size, {enemy.tile: enemy for enemy in pack}
        if (connected := _connected(world, target.tile, footing, size)) is not footing:
            at = {tile: enemy for tile, enemy in at.items() if tile in connected}
        if size > 1:
            taken = _in_the_way(world, centre, standing, pack)
            if goals := [b for b in berths(centre, size) if taken.isdisjoint(footprint(b, size))]:
                field = DistanceField(footing, goals, partial(clear_of, world, taken, size))
                assigned += _nearest(world, field, centre, at, 1)
            continue
        wanting = [s for s in sides if not _is_settled(rivals[s], len(sides), least_steps)]
        taken = _in_the_way(world, centre, standing, pack) if wanting else set()
        for side in wanting:
            # Whoever reaches another side stops there to fight, so no way leads through one.
            others = {other for other in sides if other != side}
            field = DistanceField(footing, [side], partial(clear_of, world, taken | others, size))
            rivals[side] = sorted(rivals[side] + _nearest(world, field, side, at, len(sides)))
    return assigned + _share_out(world, target, packs, list(rivals.values()))


def _nearest_first(target: Tile, packs: Packs) -> list[tuple[int, Region, Sequence[Enemy]]]:
    """Each with the fewest steps in which one of it could be at a side."""
    if len(packs) == 1:
        return [(0, footing, pack) for footing, pack in packs.items()]
    ranked = [
        (min(steps_to(enemy.tile, 1, target) for enemy in pack) - 1, footing, pack)
        for footing, pack in packs.items()
    ]
    return sorted(ranked, key=itemgetter(0))


def _is_settled(rivals: list[_Approach], count: int, least_steps: int) -> bool:
    """Whether a side has all the rivals that count, and one so far off would oust none."""
    return len(rivals) >= count and rivals[count - 1].steps < least_steps


def _nearest(
    world: World, field: DistanceField, side: Tile, at: Mapping[Tile, Enemy], count: int
) -> list[_Approach]:
    found = []
    for steps, tile in field.nearest(at, count):
        enemy, speed = at[tile], world.definition(at[tile]).move_per_beats
        found.append(_Approach(steps, span(tile, enemy.size, side), enemy.id, side, field, speed))
    return sorted(found)[:count]


def _share_out(
    world: World, target: Fighter, packs: Packs, rivals: list[list[_Approach]]
) -> list[_Approach]:
    """Fills the most sides, with the earliest last arrival, and then with the fewest steps.

    The fewest steps also means that no two meet head-on: they would do better by trading sides.
    That would not hold if a slow chaser's steps counted for more, so in a crowd of mixed speeds
    the fewest steps come first.
    """
    target_moved = target.stepped_beat == world.beat
    names = {enemy.definition for pack in packs.values() for enemy in pack}
    mixed = len({world.rules.enemies[name].move_per_beats for name in sorted(names)}) > 1

    def cost(team: list[_Approach]) -> tuple[int, ...]:
        steps = [approach.steps for approach in team]
        # A surround is worth a detour only if it can be finished and the target waits for it.
        at_once = steps.count(1) if target_moved or len(team) < len(rivals) else 0
        last = max((a.steps * a.move_per_beats for a in team), default=0)
        lateness = (sum(steps), last) if mixed else (last, sum(steps))
        # Of two equal plans, the one with the lesser squared distances has fewer crossings.
        return -at_once, *lateness, sum(approach.span for approach in team)

    choices = [[*sorted(some)[: len(rivals)], None] for some in rivals]
    teams = ([approach for approach in picks if approach] for picks in product(*choices))
    possible = [team for team in teams if len({a.id for a in team}) == len(team)]
    most = max(map(len, possible))
    return min((team for team in possible if len(team) == most), key=cost)


def _standing(world: World, target: Fighter) -> list[Enemy]:
    """The bodies that will not make way."""
    beside = [world.holders.get(side) for side in neighbours(target.tile)]
    return [e for e in world.awake.values() if e in beside or _stands_fast(world, target, e)]


def _in_the_way(
    world: World, target: Tile, standing: list[Enemy], pack: Sequence[Enemy]
) -> set[Tile]:
    """Chasers of one pack are never in each other's way, as they all make for the same place."""
    members = {enemy.id for enemy in pack}
    others = (enemy for enemy in standing if enemy.id not in members)
    held = (tile for enemy in others for tile in footprint(enemy.tile, enemy.size))
    return {target, world.hero.tile, *held}


def _stands_fast(world: World, target: Fighter, enemy: Enemy) -> bool:
    """One that has stalled, or stood beside the target, counts until the target moves: a wall
    that came and went as the chaser turned away from it would keep the chaser turning for ever.
    """
    held = enemy.busy or enemy.action is None
    return held or enemy.stalled_beat > target.stepped_beat or is_stalled(world, enemy)

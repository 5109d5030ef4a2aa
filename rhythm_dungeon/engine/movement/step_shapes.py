"""These functions find the steps and the paths of enemies that walk diagonally, or jump.

Every step can be taken back, so a search outward from the goals gives the way to them.
"""

from collections.abc import Callable, Collection, Container, Iterable, Iterator
from functools import cache
from itertools import filterfalse, islice

from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import (
    STEP_OFFSETS,
    StepShape,
    Tile,
    adjacent_positions,
    footprint,
    neighbours,
    offset_to,
    squared_distance,
    steps_to,
)
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.world import World

StepFinder = Callable[[Tile], list[Tile]]
"""A step finder returns the positions that are one step from a position, in a shared list."""

NEARBY_STEPS = 5
"""An enemy that cannot reach its goal looks this far for a place that is nearer to it."""
_FIRST_POCKET_CHECK_TILES = 256


def step_finder(world: World, enemy: Enemy, places: Region) -> StepFinder:
    """Returns the finder of an enemy's steps that end on `places`.

    A diagonal step may pass the corner of a pit, but not that of a wall, a shut door or a prop.
    """
    shape = world.definition(enemy).steps
    offsets, air = STEP_OFFSETS[shape], world.floor(enemy.size, flies=True)
    jumps = shape is StepShape.KNIGHT

    def steps(tile: Tile) -> list[Tile]:
        x, y = tile
        return [
            (x + dx, y + dy)
            for dx, dy in offsets
            if (x + dx, y + dy) in places
            and (jumps or not (dx and dy) or ((x + dx, y) in air and (x, y + dy) in air))
        ]

    return world.cached_while_used(("steps", shape, places, air), lambda: cache(steps))


def next_steps(world: World, enemy: Enemy) -> list[Tile]:
    """Returns the steps that an enemy could ask for. The prioritiser refuses those not free."""
    if world.rules.enemies[enemy.definition].steps is StepShape.ORTHOGONAL:
        return neighbours(enemy.tile)
    return step_finder(world, enemy, world.floor(enemy.size, flies=True))(enemy.tile)


def attack_distance(world: World, enemy: Enemy, place: Tile, target: Tile) -> int:
    """Returns the steps from an enemy at `place` to a target, as its attacks' ranges count them."""
    shape = world.rules.enemies[enemy.definition].steps
    if shape is not StepShape.DIAGONAL:
        return steps_to(place, enemy.size, target)
    return attack_steps(shape, place, enemy.size, target, world.floor(flies=True))


def attack_steps(
    shape: StepShape, place: Tile, size: int, target: Tile, air: Container[Tile]
) -> int:
    """Returns the steps from a body to a target. A corner counts as 1 for a diagonal stepper.

    An enemy that steps diagonally keeps to one colour of the chessboard, and so half the time it
    cannot get to any side of its target. Both tiles that flank the corner must be in `air`.
    """
    steps = steps_to(place, size, target)
    if steps == 2 and shape is StepShape.DIAGONAL:
        (x, y), (dx, dy) = target, offset_to(place, size, target)
        if dx and dy and (x - dx, y) in air and (x, y - dy) in air:
            return 1
    return steps


def attack_positions(world: World, enemy: Enemy, target: Tile) -> list[Tile]:
    """Returns the positions at which an enemy would be beside a target."""
    (x, y), size = target, enemy.size
    corners = [(x + dx, y + dy) for dx in (-size, 1) for dy in (-size, 1)]
    beside = [place for place in corners if attack_distance(world, enemy, place, target) == 1]
    return [*adjacent_positions(target, size), *beside]


def colour_of(world: World, enemy: Enemy) -> int | None:
    """Returns the colour of the chessboard that an enemy keeps to, or None if it keeps to none."""
    return sum(enemy.tile) % 2 if world.definition(enemy).steps is StepShape.DIAGONAL else None


def covering(world: World, tiles: Iterable[Tile], size: int) -> Callable[[Tile], bool]:
    """Returns a test of whether a body at a position covers any of the tiles, or a sleeper."""
    barred = {place for x, y in tiles for place in footprint((x - size + 1, y - size + 1), size)}
    if len(world.awake) == len(world.enemies):
        return barred.__contains__

    def covers(place: Tile) -> bool:
        holders = filter(None, map(world.holders.get, footprint(place, size)))
        return place in barred or any(holder.asleep for holder in holders)

    return covers


def rings(
    find_steps: StepFinder, starts: Iterable[Tile], came_from: dict[Tile, Tile]
) -> Iterator[list[Tile]]:
    """Yields the positions 0, 1 and more steps from `starts`, and notes how each was reached."""
    ring = list(starts)
    came_from.update(zip(ring, ring, strict=True))
    while ring:
        yield ring
        last, ring = ring, []
        for tile in last:
            for step in find_steps(tile):
                if step not in came_from:
                    came_from[step] = tile
                    ring.append(step)


class ShapedField:
    """Gives the steps of one shape from each position to the nearest goal, searching as needed."""

    def __init__(self, find_steps: StepFinder, goals: Iterable[Tile]) -> None:
        self._find_steps = find_steps
        self._rings = enumerate(rings(find_steps, goals, {}))
        self._steps: dict[Tile, int] = {}
        self._cut_off: set[Tile] = set()

    def steps(self, tile: Tile) -> int | None:
        """Returns the steps from a position to the nearest goal, or None if there is no path."""
        check_at = max(_FIRST_POCKET_CHECK_TILES, 2 * len(self._steps))
        while tile not in self._steps and tile not in self._cut_off:
            steps, ring = next(self._rings, (0, []))
            if not ring:
                break
            self._steps.update(dict.fromkeys(ring, steps))
            if len(self._steps) >= check_at:
                check_at *= 4
                self._note_pocket(tile)
        return self._steps.get(tile)

    def downhill(self, tile: Tile) -> tuple[int, list[Tile]]:
        """Returns a position's distance, and the steps from it that lead nearer."""
        here = self.steps(tile)
        if not here:
            return 0, []
        return here, [step for step in self._find_steps(tile) if self._steps.get(step) == here - 1]

    def _note_pocket(self, tile: Tile) -> None:
        """Notes a small closed pocket round a tile, which the search would never reach."""
        pocket: dict[Tile, Tile] = {}
        for ring in rings(self._find_steps, [tile], pocket):
            if 2 * len(pocket) > len(self._steps) or not self._steps.keys().isdisjoint(ring):
                return
        self._cut_off.update(pocket)


def avoiding(find_steps: StepFinder, is_barred: Callable[[Tile], bool] | None) -> StepFinder:
    """Returns a finder of the same steps, but for those that end on a barred position."""
    if is_barred is None:
        return find_steps
    return lambda tile: list(filterfalse(is_barred, find_steps(tile)))


def field_to(
    world: World,
    enemy: Enemy,
    places: Region,
    goals: Iterable[Tile],
    is_barred: Callable[[Tile], bool] | None = None,
) -> ShapedField:
    """Returns the way to the goals over `places`, for enemies of this one's shape and colour."""
    colour = colour_of(world, enemy)
    usable = (goal for goal in goals if goal in places and colour in (None, sum(goal) % 2))
    free = filterfalse(is_barred, usable) if is_barred else usable
    return ShapedField(avoiding(step_finder(world, enemy, places), is_barred), free)


def nearby_path(find_steps: StepFinder, start: Tile, cost: Callable[[Tile], int]) -> list[Tile]:
    """Returns the shortest path to the nearby position of least cost. It is empty at that one.

    That position stays in view on the way, so an enemy that asks on every step never turns back.
    """
    came_from: dict[Tile, Tile] = {}
    near = islice(rings(find_steps, [start], came_from), NEARBY_STEPS + 1)
    return path_back(came_from, min((tile for ring in near for tile in ring), key=cost))[::-1]


def path_back(came_from: dict[Tile, Tile], end: Tile) -> list[Tile]:
    """Returns the steps by which a search reached a position, last step first."""
    path = []
    while came_from[end] != end:
        path.append(end)
        end = came_from[end]
    return path


def shaped_path(
    world: World,
    enemy: Enemy,
    places: Region,
    goals: Collection[Tile],
    is_barred: Callable[[Tile], bool] | None,
) -> list[Tile]:
    """Returns an enemy's path to the nearest goal or, if it can reach none, toward one."""
    if not goals:
        return []
    field, here = field_to(world, enemy, places, goals, is_barred), enemy.tile
    aim = min(goals, key=lambda goal: squared_distance(goal, 1, here))

    def gap(place: Tile) -> int:
        return squared_distance(place, 1, aim)

    if field.steps(here) is None:
        return nearby_path(avoiding(step_finder(world, enemy, places), is_barred), here, gap)
    path = []
    while nearer := field.downhill(here)[1]:
        path.append(here := min(nearer, key=gap))
    return path

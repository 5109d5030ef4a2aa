"""The search guesses which push is best, and what it was that barred a way."""

from collections.abc import Container, Iterable

from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import Direction, Tile, ahead
from rhythm_dungeon.engine.definitions.level import Level, Role
from rhythm_dungeon.engine.movement.pathfinding import DistanceField
from rhythm_dungeon.engine.world.world import World

_FAR_PUSHES = 24
"""A place to which no block can be pushed counts as this far from one."""
TELEPORT_STEPS = 1_000_000
"""A teleporter counts as this many steps, so that a distance tells how many it takes."""


class PushDistances:
    """Tells how far a level's blocks are from its plates and pits, if nothing were in the way."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self._pushes: dict[Tile, dict[Tile, int]] = {}

    def total(self, world: World, moved: tuple[Tile, Tile] | None, near: Container[Tile]) -> int:
        """Returns the pushes that the `near` plates need, after a block has `moved`."""
        blocks = {block.tile for block in world.thing_index.of(Role.BLOCK) if block.blocks}
        if moved:
            blocks = blocks - {moved[0]} | {moved[1]}
        if not blocks:
            return 0
        plates = {
            node.tile for node in self._level.wiring.of("plate") if node.targets and node.tile
        }
        plates = {tile for tile in plates if tile in near}
        spare, total = blocks - plates, 0
        for plate in plates - blocks:
            pushes = self._pushes_to(plate)
            total += 1 + min((pushes.get(t, _FAR_PUSHES) for t in spare), default=_FAR_PUSHES)
        gaps = world.terrain.gaps
        return total + sum(_steps_to_gap(tile, gaps) for tile in spare if not plates - blocks)

    def _pushes_to(self, goal: Tile) -> dict[Tile, int]:
        if goal not in self._pushes:
            floor, found, ring = self._level.terrain.open_tiles, {goal: 0}, [goal]
            for tile in ring:
                for way in Direction if found[tile] < _FAR_PUSHES else ():
                    block, hero = ahead(tile, way), ahead(tile, way, 2)
                    if block not in found and block in floor and hero in floor:
                        found[block] = found[tile] + 1
                        ring.append(block)
            self._pushes[goal] = found
        return self._pushes[goal]


def _steps_to_gap(tile: Tile, gaps: Region) -> int:
    """Returns the steps in a straight line to the nearest pit, or a little more than any."""
    steps = range(_FAR_PUSHES // 4)
    return next(
        (n for n in steps if any(ahead(tile, way, n) in gaps for way in Direction)), len(steps)
    )


class GoalDistances:
    """Tells how far tiles would be from a search's goals, if only lasting walls were in the way."""

    def __init__(self, level: Level, goals: Iterable[Tile]) -> None:
        changing, drawn = level.changing_terrain, level.terrain.open_tiles
        layers = (t for layer in changing.layers for tiles in layer.tiles.values() for t in tiles)
        ground = Region(
            drawn.mask | Region.of((*changing.area_at, *layers)).cut_to(drawn), drawn.corner
        )
        self._fields: list[DistanceField] = []
        """Each field after the first leads to the teleporters that lead into the one before."""
        ends, left = set(goals), dict(level.teleporters)
        while ends:
            self._fields.append(field := DistanceField(ground, ends))
            left = {tile: pad for tile, pad in left.items() if field.steps(tile) is None}
            ends = {tile for tile, pad in left.items() if field.steps(pad.to) is not None}
            left = {tile: pad for tile, pad in left.items() if tile not in ends}

    def steps(self, tile: Tile) -> int | None:
        for jumps, field in enumerate(self._fields):
            if (steps := field.steps(tile)) is not None:
                return jumps * TELEPORT_STEPS + steps
        return None

    def nearest(self, tiles: Iterable[Tile]) -> tuple[int, Tile] | None:
        found = ((self.steps(tile), tile) for tile in tiles)
        return min(((steps, tile) for steps, tile in found if steps is not None), default=None)

    def obstacle(self, reached: Iterable[Tile]) -> Tile | None:
        """Returns what is just beyond the reached tile nearest to a goal, unless walls are."""
        if (nearest := self.nearest(reached)) is None:
            return None
        steps, tile = nearest
        onward = self._fields[steps // TELEPORT_STEPS].downhill(tile)[1]
        return onward[0] if onward else tile


def obstacle_name(world: World, tile: Tile | None) -> str:
    if tile is None:
        return "walls"
    thing = next((each for each in world.things_at.get(tile, ()) if each.blocks), None)
    kinds = world.terrain.kinds_at(tile)
    if thing:
        name = f"locked {thing.role}" if thing.key else str(thing.role)
    elif gate := world.thing_on(tile, Role.GATE):
        name = str(gate.role)
    elif tile in world.level.exits:
        name = "exit"
    elif tile in world.level.conveyors or tile in world.level.teleporters:
        name = "conveyor" if tile in world.level.conveyors else "teleporter"
    else:
        name = kinds[0].replace("_", " ") if kinds else "floor"
    return f"the {name} at {tile[0]},{tile[1]}"

"""What moves in a straight line onto ground that slides goes on, a tile each beat.

A slide begins on the beat after the move, so every frame shows who will slide next, and which way.
"""

from collections.abc import Mapping

from rhythm_dungeon.engine.basics.tiles import Direction, Tile, ahead, footprint, toward
from rhythm_dungeon.engine.definitions.level import Thing
from rhythm_dungeon.engine.movement.carrying import carry, riders
from rhythm_dungeon.engine.movement.riders import Rider
from rhythm_dungeon.engine.world.bodies import Enemy, Gait
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.world import World

_JUMPS = (Moment.TELEPORTED, Moment.JUMP, Moment.FELL)
"""Whoever has moved in one of these ways arrives standing still."""


def starting_tiles(world: World) -> dict[int, Tile]:
    """Returns where each rider was when the beat began. Call it once the steps have landed."""
    if not world.terrain.has_sliding_tiles:
        return {}
    return {rider.id: _came_from(world, rider) or rider.tile for rider in riders(world)}


def _came_from(world: World, rider: Rider) -> Tile | None:
    if isinstance(rider, Enemy) and rider.stepped_beat == world.beat:
        return None if rider.gait is Gait.TELEPORT else rider.came_from
    return None


def slide(world: World, starts: Mapping[int, Tile]) -> bool:
    """Moves on the sliders that nothing else has moved, and tells whether there were any."""
    if not world.slides:
        return False
    still = (r.id for r in riders(world) if r.id in world.slides and starts.get(r.id) == r.tile)
    blinked = {event.who for event in world.events if event.moment is Moment.TELEPORT}
    moved = carry(world, {id_: world.slides[id_] for id_ in still if id_ not in blinked})
    world.events += [Event(Moment.SLID, id_, starts[id_]) for id_ in moved]
    return bool(moved)


def start_slides(world: World, starts: Mapping[int, Tile]) -> None:
    """Decides who slides on the next beat, from how each has moved on this one."""
    if not (starts or world.slides):
        return
    jumped = {event.who for event in world.events if event.moment in _JUMPS}
    movers = (r for r in riders(world) if starts.get(r.id, r.tile) != r.tile and r.id not in jumped)
    world.slides = {r.id: way for r in movers if (way := _slide_of(world, r, starts[r.id]))}


def _slide_of(world: World, rider: Rider, start: Tile) -> Direction | None:
    size = rider.size if isinstance(rider, Enemy) else 1
    straight = start[0] == rider.tile[0] or start[1] == rider.tile[1]
    if not (straight and all(map(world.terrain.slides, footprint(rider.tile, size)))):
        return None
    way = toward(start, 1, rider.tile)
    ground = world.terrain.open_tiles if isinstance(rider, Thing) else world.floor(size)
    return way if ahead(rider.tile, way) in ground else None

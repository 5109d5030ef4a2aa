"""Conveyors and teleporters move what stands on them, after a beat's blows have fallen.

Enemies plan after that, so the beat's frame shows where everybody ends up, and marks whatever can
hurt the hero there.
"""

from collections.abc import Iterator, Mapping

from rhythm_dungeon.engine.basics.tiles import OFFSETS, Direction, ahead, footprint
from rhythm_dungeon.engine.definitions.carriers import Conveyor
from rhythm_dungeon.engine.definitions.level import Role
from rhythm_dungeon.engine.movement.blocks import push_block, sink_blocks
from rhythm_dungeon.engine.movement.reservation import is_stalled, make_way, move_together
from rhythm_dungeon.engine.movement.riders import Rider, block_on, rider_with_id
from rhythm_dungeon.engine.world.bodies import Awareness, Enemy
from rhythm_dungeon.engine.world.marks import threats_to_hero
from rhythm_dungeon.engine.world.signals import is_active
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.engine.world.threats import Style
from rhythm_dungeon.engine.world.world import World

_PATIENT_BEATS = 32


def resume_teleported(world: World) -> None:
    """Keeps a teleporter from sending on those whom it had just received before a reload."""
    ids = world.level.begins_teleported
    stayed: tuple[Rider, ...] = (world.hero, *world.thing_index.of(Role.BLOCK))
    world.teleported = {rider.id: rider.tile for rider in stayed if rider.id in ids}


def run_carriers(world: World) -> bool:
    """Runs the conveyors and then the teleporters, and tells whether anything came of it."""
    events_before = len(world.events)
    if world.teleported:
        world.teleported = {id_: world.teleported[id_] for id_ in just_teleported(world)}
    if world.level.conveyors:
        ways = ((rider.id, _belt_direction(world, rider)) for rider in riders(world))
        carry(world, {id_: way for id_, way in ways if way})
    if world.level.teleporters:
        _run_teleporters(world)
    return len(world.events) > events_before


def riders(world: World) -> Iterator[Rider]:
    """Yields all that the floor can move.

    It cannot move a hero who is held, or an enemy that flies, hides or has shown an attack.
    """
    if not world.hero.struggles_left:
        yield world.hero
    for enemy in world.awake.values():
        if not (enemy.busy or enemy.poised or enemy.hidden or world.definition(enemy).flies):
            yield enemy
    yield from (block for block in world.thing_index.of(Role.BLOCK) if block.blocks)


def carry(world: World, ways: Mapping[int, Direction]) -> list[int]:
    """Carries the riders with these ids a tile each, all at once, and returns those that moved."""
    places = {id_: ahead(rider_with_id(world, id_).tile, way) for id_, way in ways.items()}
    moved = move_together(world, places)
    world.events += [Event(Moment.CARRIED, id_, places[id_], name=ways[id_]) for id_ in moved]
    sink_blocks(world, [places[id_] for id_ in moved])
    return moved


def just_teleported(world: World) -> tuple[int, ...]:
    """Returns the ids of those who still stand where a teleporter has put them."""
    return tuple(
        id_
        for id_, tile in world.teleported.items()
        for rider in (world.fighter(id_) or block_on(world, tile),)
        if rider and (rider.id, rider.tile) == (id_, tile)
    )


def _belt_direction(world: World, rider: Rider) -> Direction | None:
    """Returns the way that a rider goes now. A large one must be wholly on belts that agree."""
    belts = world.level.conveyors
    if rider.tile not in belts:
        return None
    tiles = footprint(rider.tile, rider.size if isinstance(rider, Enemy) else 1)
    way, *others = {_direction_now(world, belts.get(tile)) for tile in tiles}
    if others or (way and isinstance(rider, Enemy) and _holds_ground(world, rider, way)):
        return None
    return way


def _direction_now(world: World, belt: Conveyor | None) -> Direction | None:
    runs = belt and belt.rhythm.acts_on(world.beat) and is_active(world, belt.id)
    return belt.facing if belt and runs else None


def _holds_ground(world: World, enemy: Enemy, way: Direction) -> bool:
    """Tells whether a walking enemy resists a belt, as it must if every hunter is to arrive.

    It does when it walks up the belt, or has chased for so long that belts may have it in a loop.
    """
    if enemy.came_from is None or enemy.action is None or is_stalled(world, enemy):
        return False
    chase_beats = world.beat - max(enemy.alert_beat, enemy.attack_beat, enemy.stalled_beat)
    if enemy.awareness is Awareness.ALERT and chase_beats > _PATIENT_BEATS:
        return True
    (x, y), (from_x, from_y), (across, down) = enemy.tile, enemy.came_from, OFFSETS[way]
    return (x - from_x) * across + (y - from_y) * down < 0


def _run_teleporters(world: World) -> None:
    """Sends whatever stands on a teleporter, unless it came by one or the far end is taken."""
    pads, hero = world.level.teleporters, world.hero
    hero_goes = hero.tile in pads and _is_due(world, hero) and _clear_far_end(world)
    sending = {
        rider.id: pads[rider.tile]
        for rider in riders(world)
        if rider.tile in pads and (hero_goes if rider is hero else _is_due(world, rider))
    }
    for id_ in move_together(world, {id_: pad.to for id_, pad in sending.items()}):
        pad = sending[id_]
        world.teleported[id_] = pad.to
        world.events.append(Event(Moment.TELEPORTED, id_, pad.to, by=pad.id))


def _is_due(world: World, rider: Rider) -> bool:
    fits = not isinstance(rider, Enemy) or rider.size == 1
    return fits and world.teleported.get(rider.id) != rider.tile


def _clear_far_end(world: World) -> bool:
    """Tells whether the hero may go, which it may not while a blow is marked at the far end.

    The hero shoves an enemy or a block off that tile, or one that stayed there could bar the way
    for good.
    """
    hero = world.hero
    end = world.level.teleporters[hero.tile].to
    marked = (
        tiles for _, tiles, _, blow in threats_to_hero(world) if blow.style is not Style.TOUCH
    )
    if hero.struggles_left or any(end in tiles for tiles in marked):
        return False
    if end in world.holders:
        return make_way(world, end)
    push_block(world, end, hero.facing)
    return True

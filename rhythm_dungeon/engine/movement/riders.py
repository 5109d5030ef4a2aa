"""These functions decide which riders can move when the floor moves several at once."""

from collections.abc import Iterable, Mapping, Sequence

from rhythm_dungeon.engine.basics.tiles import (
    Tile,
    footprint,
)
from rhythm_dungeon.engine.definitions.level import Role, Thing
from rhythm_dungeon.engine.movement.move_requests import (
    movement_type,
)
from rhythm_dungeon.engine.world.bodies import Enemy, Fighter
from rhythm_dungeon.engine.world.world import World

Rider = Fighter | Thing
"""A rider is the hero, an enemy or a block, as something that the floor moves."""


def block_on(world: World, tile: Tile) -> Thing | None:
    """Returns the block that stands on a tile. One that has sunk there is only floor."""
    here = world.things_at.get(tile, ())
    return next((thing for thing in here if thing.role is Role.BLOCK and thing.blocks), None)


def rider_with_id(world: World, id_: int) -> Rider:
    return world.fighter(id_) or world.thing_index.with_id(id_)[0]


def able_to_move(world: World, places: Mapping[int, Tile]) -> list[int]:
    """Returns the ids of the riders that can go to their places, if all set off at once."""
    riders = {id_: rider_with_id(world, id_) for id_ in places}
    wanted = {
        id_: footprint(places[id_], rider.size if isinstance(rider, Enemy) else 1)
        for id_, rider in riders.items()
        if _has_footing(world, rider, places[id_])
    }
    return _granted(wanted, {id_: _in_the_way(world, id_, wanted[id_]) for id_ in wanted})


def _has_footing(world: World, rider: Rider, place: Tile) -> bool:
    """Tells whether a rider could be at a place, if no body and no block were there."""
    size, open_tiles = 1, world.terrain.walkable
    if isinstance(rider, Enemy):
        if (ground := movement_type(world, rider).ground(world, rider)) is not None:
            return place in ground
        size = rider.size
    elif isinstance(rider, Thing):
        if place in world.level.exits:
            return False
        open_tiles = world.terrain.open_tiles  # A block may go over a pit, and then fills it.
    return all(
        tile in open_tiles
        and not any(t.blocks and t.role is not Role.BLOCK for t in world.things_at.get(tile, ()))
        for tile in footprint(place, size)
    )


def _in_the_way(world: World, id_: int, tiles: Iterable[Tile]) -> set[int]:
    others = (world.fighter_on(tile) or block_on(world, tile) for tile in tiles)
    return {other.id for other in others if other and other.id != id_}


def _granted(wanted: Mapping[int, Sequence[Tile]], ahead_of: Mapping[int, set[int]]) -> list[int]:
    """Returns those who get the tiles that they want, given who is `ahead_of` each of them.

    A rider moves only if all ahead of it do, and no two swap. Of two that want one tile, one in a
    ring comes first, since a full ring that let another in would stop for good.
    """
    behind: dict[int, list[int]] = {}
    for id_, others in ahead_of.items():
        for other in others:
            behind.setdefault(other, []).append(id_)
    followers = {id_: len(behind.get(id_, ())) for id_ in wanted}
    outside_rings = [id_ for id_, count in followers.items() if not count]
    for id_ in outside_rings:
        for other in ahead_of[id_] & followers.keys():
            followers[other] -= 1
            outside_rings += [] if followers[other] else [other]
    staying = [id_ for id_ in behind if id_ not in wanted]
    claimed: set[Tile] = set()
    for id_ in sorted(wanted, key=lambda each: (not followers[each], each)):
        swaps = any(id_ in ahead_of.get(other, ()) for other in ahead_of[id_])
        if swaps or not claimed.isdisjoint(wanted[id_]):
            staying.append(id_)
        else:
            claimed.update(wanted[id_])
    for id_ in staying:
        staying += behind.pop(id_, ())
    return sorted(wanted.keys() - staying)

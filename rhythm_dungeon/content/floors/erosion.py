"""The rock round a cave's rooms is worn into bays, so that no wall runs straight for long."""

from collections.abc import Iterable, Sequence

from rhythm_dungeon.content.floors.draft import FloorDraft, PlacedRoom, RngStream
from rhythm_dungeon.content.floors.rooms import RoomRole
from rhythm_dungeon.engine.basics.tiles import Tile, neighbours, steps_to

_ERODED_ROLES = (RoomRole.ORDINARY, RoomRole.START, RoomRole.EXIT, RoomRole.SHOP, RoomRole.BARGAIN)
"""The others depend on their walls, as an ambush does on its spawner covering all of its floor."""
_EDGE_TILES_PER_BAY = 4
_MAX_BAY_STEPS = 2
_AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]


def erode(
    draft: FloorDraft,
    arches: Iterable[tuple[PlacedRoom, PlacedRoom, Sequence[Tile]]],
    rng: RngStream,
) -> None:
    """Widens the arches between rooms, and digs bays outside the rooms' own outlines.

    A bay touches only clear floor of its own room, so it opens no way round a door or a hazard.
    """
    floor = set(draft.floor)
    soft = {
        placed: set(placed.free_tiles)
        for placed in draft.placed_rooms
        if placed.room.role in _ERODED_ROLES and not placed.objects_of_class("block")
    }

    def dig(placed: PlacedRoom, centre: Tile, steps: int, beside: set[Tile]) -> None:
        span = range(-steps, steps + 1)
        disc = ((centre[0] + dx, centre[1] + dy) for dx in span for dy in span)
        for away, tile in sorted((steps_to(centre, 1, each), each) for each in disc):
            if away > steps or tile in floor or placed.box.spans(tile):
                continue
            around = ((tile[0] + dx, tile[1] + dy) for dx, dy in _AROUND)
            if beside.intersection(neighbours(tile)) and beside >= floor.intersection(around):
                for tiles in (floor, beside, soft[placed]):
                    tiles.add(tile)
                draft.floor.append(tile)
                placed.floor |= {tile}

    for near, far, tiles in arches:
        near.floor |= set(tiles)
        if near in soft and far in soft:
            soft[near].update(tiles)
            dig(near, rng.one_of(tiles), 1, soft[near] | soft[far])
    for placed, clear in soft.items():
        edge = [t for t in placed.free_tiles if not all(map(placed.box.spans, neighbours(t)))]
        for _ in range(len(edge) // _EDGE_TILES_PER_BAY):
            dig(placed, rng.one_of(edge), _MAX_BAY_STEPS, clear)

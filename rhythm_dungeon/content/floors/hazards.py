"""Strips of the zone's hazard are laid across rooms, so that a cleared room still keeps time."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from rhythm_dungeon.content.floors.draft import FloorDraft, PlacedRoom, RngStream
from rhythm_dungeon.content.floors.rooms import RoomRole
from rhythm_dungeon.content.floors.transforms import tile_rectangle
from rhythm_dungeon.engine.basics.tiles import Tile, neighbours, steps_to

_STRIP_TILES = (3, 2)
_MIN_ENTRANCE_STEPS = 2
_MIN_APART_STEPS = 2
_OFFSETS_BEATS = (0, 1)
"""A room gets a strip for each of these delays, so that its strips fire one after the other."""
_FORCING_CLASSES = ("conveyor", "ice", "teleporter")


def lay_hazards(draft: FloorDraft, chance: Decimal, rng: RngStream) -> None:
    """Lays two strips near the middle of some of the loop's rooms that have no timing of their own.

    The quickest way is often across them, but there is always a way round.
    """
    for placed in draft.placed_rooms:
        in_loop = placed.room.role in (RoomRole.ORDINARY, RoomRole.AMBUSH)
        if in_loop and not placed.objects_of_class("trap", "rhythm_floor") and rng.chance(chance):
            _lay_strips(draft, placed, rng)


def _lay_strips(draft: FloorDraft, placed: PlacedRoom, rng: RngStream) -> None:
    box, laid = placed.box, list[Tile]()
    middle = box.left + box.right - 1, box.top + box.bottom - 1  # This is in half tiles.

    def off_middle(strip: Sequence[Tile]) -> int:
        return max(steps_to((2 * x, 2 * y), 1, middle) for x, y in strip)

    strips = sorted(rng.shuffled(_strips(placed)), key=lambda s: off_middle(s) - 2 * len(s))
    for offset_beats in _OFFSETS_BEATS:
        mirrored = {(middle[0] - x, middle[1] - y) for x, y in laid}
        for strip in sorted(strips, key=lambda strip: set(strip) != mirrored):
            apart = all(steps_to(a, 1, b) >= _MIN_APART_STEPS for a in strip for b in laid)
            if apart and _has_way_round(placed, {*laid, *strip}):
                trap = draft.add(placed, "trap", strip[0], offset_beats=offset_beats)
                size = (far - near + 1 for near, far in zip(strip[0], strip[-1], strict=True))
                placed.objects[trap.id] = replace(trap, shape=tile_rectangle(strip[0], *size))
                placed.free_tiles[:] = [tile for tile in placed.free_tiles if tile not in strip]
                laid += strip
                break


def _strips(placed: PlacedRoom) -> Iterator[list[Tile]]:
    """Yields each straight run of free tiles onto which nobody is carried or steps unawares."""
    carriers = placed.objects_of_class(*_FORCING_CLASSES)
    forced = {n for entry in carriers for t in entry.shape.area(placed.box) for n in neighbours(t)}
    clear = [
        tile
        for tile in placed.free_tiles
        if tile not in forced
        and all(steps_to(way, 1, tile) >= _MIN_ENTRANCE_STEPS for way in placed.entrances)
    ]
    known = set(clear)
    for x, y in clear:
        for length in _STRIP_TILES:
            for dx, dy in ((1, 0), (0, 1)):
                if known.issuperset(strip := [(x + n * dx, y + n * dy) for n in range(length)]):
                    yield strip


def _has_way_round(placed: PlacedRoom, traps: set[Tile]) -> bool:
    """Says whether the rest of a room's main area is still in one piece."""
    left = set(placed.main_area - traps)
    pending = [left.pop()] if left else []
    while pending:
        found = left.intersection(neighbours(pending.pop()))
        left -= found
        pending += found
    return not left

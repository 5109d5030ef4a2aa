"""A plan's rooms are laid out here, with the doors, barriers, gates and stairs that join them."""

from collections.abc import Sequence
from dataclasses import replace

from rhythm_dungeon.content.floors.draft import FloorDraft, PlacedRoom, RngStream
from rhythm_dungeon.content.floors.erosion import erode
from rhythm_dungeon.content.floors.floor_plan import FloorPlan
from rhythm_dungeon.content.floors.packing import Passage
from rhythm_dungeon.content.floors.rooms import GOLD_KEY, RoomRole, flood_fill, setting
from rhythm_dungeon.content.floors.shapes import ShapeRules
from rhythm_dungeon.content.levels.map_objects import split_list
from rhythm_dungeon.content.levels.object_classes import CLASSES, GROUND
from rhythm_dungeon.content.tiled.model import MapObject
from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import (
    Direction,
    Tile,
    ahead,
    neighbours,
    opposite,
    steps_to,
    to_the_right,
)

_MARGIN_TILES = 4
"""The margin leaves two tiles of rock beyond any bay or niche."""
_STAIRS_APART_STEPS = 2


def lay_out(draft: FloorDraft, plan: FloorPlan, rules: ShapeRules, rng: RngStream) -> None:
    """Adds a plan's rooms to a draft, digs its passages, and shuts those that need it."""
    dx, dy = (_MARGIN_TILES - min(site.box[axis] for site in plan.sites) for axis in (0, 1))
    placed = {}
    for site in plan.sites:
        x, y = site.oriented.transform.shift
        shift = x + site.box.left + dx, y + site.box.top + dy
        placed[site] = draft.add_room(
            site.oriented.room, replace(site.oriented.transform, shift=shift)
        )
    arches, cracks = [], []
    for passage in plan.passages:
        near, far = placed[passage.near], placed[passage.far]
        lanes = [[(x + dx, y + dy) for x, y in lane] for lane in passage.lanes]
        for lane in lanes:
            draft.floor += lane
            near.entrances.append(ahead(lane[0], opposite(passage.side)))
            far.entrances.append(ahead(lane[-1], passage.side))
        if _is_arch(passage, rules):
            arches.append((near, far, [tile for lane in lanes for tile in lane]))
        elif passage is plan.shortcut:
            _bar_shortcut(draft, near, lanes[0])
        elif crack := _shut(draft, near, far, lanes[0], golden=passage is plan.golden):
            cracks.append((near, crack))
    for host, crack in cracks:
        if rng.below(2):
            _hide_lever(draft, host, crack, rng)
    if rules.eroded:
        erode(draft, arches, rng)


def _is_arch(passage: Passage, rules: ShapeRules) -> bool:
    ordinary = (
        passage.near.oriented.room.role is passage.far.oriented.room.role is RoomRole.ORDINARY
    )
    return len(passage.lanes) > 1 or (ordinary and rules.eroded)


def _shut(
    draft: FloorDraft, near: PlacedRoom, far: PlacedRoom, lane: Sequence[Tile], golden: bool
) -> MapObject | None:
    """Puts in a passage what its two rooms call for, and returns any cracked wall.

    Only the player opens a door, so a room that has one keeps its fight until the player comes.
    """
    roles = near.room.role, far.room.role
    for placed, tile in ((near, lane[0]), (far, lane[-1])):
        if placed.room.role is RoomRole.AMBUSH:
            draft.add(placed, "barrier", tile, spawner=_whole_spawner(placed).id)
    # What shuts the passage goes at the end away from the start, and clear of any barrier.
    tile = lane[-1] if roles[0] in (RoomRole.START, RoomRole.AMBUSH) else lane[0]
    if roles[1] is RoomRole.SECRET:
        return draft.add(near, "cracked_wall", tile)
    if far.room.is_alcove:
        return None
    if golden:
        draft.add(near, "door", tile, key=GOLD_KEY)
        post = min(near.free_tiles, key=lambda each: abs(steps_to(tile, 1, each) - 2))
        draft.add(near, "enemy", post, role="guard", drops=GOLD_KEY, drop_chance=1)
    elif RoomRole.START in roles or (roles[1] is not RoomRole.AMBUSH and far.room.has_enemies):
        draft.add(near, "door", tile)
    return None


def _bar_shortcut(draft: FloorDraft, ambush: PlacedRoom, lane: Sequence[Tile]) -> None:
    """Bars the way back from the ambush with a gate, which opens when the ambush is cleared."""
    spawner = _whole_spawner(ambush)
    gate = draft.add(ambush, "gate", lane[-1])
    targets = [*split_list(setting(spawner, "targets")), str(gate.id)]
    ambush.change(spawner, targets=",".join(targets))
    if len(lane) > 1:
        draft.add(ambush, "barrier", lane[0], spawner=spawner.id)


def _whole_spawner(ambush: PlacedRoom) -> MapObject:
    def box_area(spawner: MapObject) -> float:
        left, top, right, bottom = spawner.shape.bounds
        return (right - left) * (bottom - top)

    return max(ambush.objects_of_class("spawner"), key=box_area)


def _hide_lever(draft: FloorDraft, host: PlacedRoom, crack: MapObject, rng: RngStream) -> None:
    """Puts a lever that brings down a cracked wall in a niche of the same room, if one fits."""
    floor = set(draft.floor)
    doorways = [(tile, side) for side in Direction for tile in host.doorways(side)]
    for doorway, side in rng.shuffled(doorways):
        niche = ahead(doorway, side)
        rock = (to_the_right(t, side, n) for t in (niche, ahead(niche, side)) for n in (-1, 0, 1))
        if doorway in host.free_tiles and floor.isdisjoint(rock):
            draft.floor.append(niche)
            host.entrances.append(doorway)
            draft.add(host, "lever", niche, targets=crack.id, once="true")
            return


def fit_stairs(draft: FloorDraft, wanted: int) -> None:
    """Gives a floor so many stairs, all in the room that has the first.

    Of three, the first is the middle one, and so a pair leaves that out.
    """
    placed = next(each for each in draft.placed_rooms if each.objects_of_class("exit"))
    drawn = placed.objects_of_class("exit")
    kept = drawn[1:] if (wanted, len(drawn)) == (2, 3) else drawn[:wanted]
    for entry in drawn:
        if entry not in kept:
            placed.remove(entry)
    for _ in range(wanted - len(kept)):
        if tile := _place_for_stairs(placed, set(draft.floor)):
            draft.floor.append(tile)
            placed.floor |= {tile}
            draft.add(placed, "exit", tile)


def _place_for_stairs(placed: PlacedRoom, floor: set[Tile]) -> Tile | None:
    """Returns the nearest clear tile, behind the same doors, at which stairs cut nothing off.

    If there is none, it returns a tile of wall in which to dig a niche.
    """
    whole = Region.of(placed.floor)
    covered = {
        entry.id: set(entry.shape.area(whole))
        for entry in placed.objects.values()
        if CLASSES.get(entry.class_name, GROUND).takes_floor and entry.class_name != "route"
    }

    def tiles_of(*class_names: str) -> set[Tile]:
        return {t for entry in placed.objects_of_class(*class_names) for t in covered[entry.id]}

    stairs = sorted(tiles_of("exit"))
    blocking = (name for name, row in CLASSES.items() if row.blocks and name != "door")
    ground = placed.floor - placed.pits - tiles_of("exit", *blocking)
    entrance = min(tiles_of("player") or placed.entrances)
    reached = len(flood_fill(entrance, Region.of(ground)))
    chamber = flood_fill(stairs[0], Region.of((ground - tiles_of("door")).union(stairs)))
    clear = set(chamber).difference(*covered.values(), placed.entrances)
    walls = {tile for each in chamber if each not in stairs for tile in neighbours(each)} - floor
    niches = (tile for tile in walls if all(t in chamber for t in floor & set(neighbours(tile))))
    by_steps = sorted((t in walls, steps_to(stairs[0], 1, t), t) for t in (*clear, *niches))
    for is_niche, _, tile in by_steps:
        if all(steps_to(each, 1, tile) >= _STAIRS_APART_STEPS for each in stairs):
            left = flood_fill(entrance, Region.of(ground - {tile}))
            open_to = (any(t in left for t in neighbours(each)) for each in (*stairs, tile))
            if len(left) == reached - (not is_niche) and all(open_to):
                return tile
    return None

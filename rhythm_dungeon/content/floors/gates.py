"""Doors, barriers and the keys that go with them."""

from collections.abc import Mapping, Sequence

from rhythm_dungeon.content.floors.doorways import is_locked
from rhythm_dungeon.content.floors.draft import Draft, Wing
from rhythm_dungeon.content.floors.draws import Draws
from rhythm_dungeon.content.floors.plan import Cell, Link, Plan
from rhythm_dungeon.content.floors.rooms import GOLD_KEY, Purpose, setting
from rhythm_dungeon.content.levels.things import PLAIN_KEY
from rhythm_dungeon.content.tiled.maps import MapObject
from rhythm_dungeon.engine.basics.names import match
from rhythm_dungeon.engine.basics.tiles import Tile, steps_to


def hang_doors(
    draft: Draft, plan: Plan, wings: Mapping[Cell, Wing], corridors: Mapping[Link, Sequence[Tile]]
) -> None:
    """Only the player opens a door, so each room keeps its fight until the player comes to it."""
    for link, tiles in corridors.items():
        ends = [(wings[link[0]], tiles[0]), (wings[link[1]], tiles[-1])]
        for wing, tile in ends:
            if wing.room.purpose is Purpose.AMBUSH:
                whole = max(wing.having("spawner"), key=_extent)
                draft.add(wing, "barrier", tile, spawner=whole.id)
        # Far from the start, where no first beats reach it, and clear of any barrier.
        near = link == plan.gate or ends[1][0].room.purpose in (Purpose.START, Purpose.AMBUSH)
        wing, tile = ends[0 if near else 1]
        draft.add(wing, "door", tile, key=GOLD_KEY if link == plan.gate else "")


def hide_gold_key(
    draft: Draft, plan: Plan, wings: Mapping[Cell, Wing], corridors: Mapping[Link, Sequence[Tile]]
) -> None:
    if plan.gate is None:
        return
    if plan.guarded:
        wing, door = wings[plan.gate[0]], corridors[plan.gate][0]
        post = min(wing.spots, key=lambda tile: steps_to(door, 1, tile))
        draft.add(wing, "enemy", post, role="guard", drops=GOLD_KEY, drop_chance=1)
    else:
        wing = next(wing for wing in draft.wings if wing.room.purpose is Purpose.AMBUSH)
        furthest = max(wing.spots, key=lambda t: min(steps_to(w, 1, t) for w in wing.entrances))
        draft.add(wing, "item", furthest, kind=GOLD_KEY)


def strew_keys(draft: Draft, draws: Draws) -> None:
    """A key for each plain lock whose room has none, where no lock is in the way.

    There are then keys enough whichever locks the player opens first.
    """
    wanted = sum(map(_keys_lacking, draft.wings))
    hosts = [wing for wing in draft.wings if wing.room.purpose is Purpose.ORDINARY] or draft.wings
    for _ in range(wanted):
        wing = draws.one_of(hosts)
        tile = draws.one_of(wing.inner_spots() or sorted(wing.hall))
        draft.add(wing, "item", tile, kind=PLAIN_KEY)


def _extent(area: MapObject) -> float:
    left, top, right, bottom = area.shape.bounds
    return (right - left) * (bottom - top)


def _keys_lacking(wing: Wing) -> int:
    def is_plain(name: str) -> bool:
        return bool(match(name, [PLAIN_KEY]))

    locks = [
        e
        for e in wing.objects.values()
        if is_locked(e) and is_plain(setting(e, "key") or PLAIN_KEY)
    ]
    lying = [e for e in wing.having("item") if e.shape.tile() in wing.hall]
    return max(0, len(locks) - sum(is_plain(setting(entry, "kind")) for entry in lying))

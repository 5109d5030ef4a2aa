"""A room is a small Tiled map. Corridors join it at its doorways."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path

from rhythm_dungeon.content.levels.map_objects import MapObjects, is_set, lookup, recognised
from rhythm_dungeon.content.levels.object_classes import CLASSES
from rhythm_dungeon.content.tiled.model import MapObject
from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.engine.basics.tiles import Direction, Tile, ahead, steps_to
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.movement.pathfinding import DistanceField
from rhythm_dungeon.errors import InputError

# MERGED rooms: A room as its author drew it, in the tiles of its own map.

GOLD_KEY = "gold_key"
"""Kept for the way to the stairs, so that no other lock can use it up."""


class Purpose(StrEnum):
    ORDINARY = "ordinary"
    AMBUSH = "ambush"
    START = "start"
    EXIT = "exit"
    SHOP = "shop"
    CELL = "cell"
    VAULT = "vault"
    ARENA = "arena"


SIDE_ROOMS = (Purpose.SHOP, Purpose.CELL, Purpose.VAULT)


@dataclass(frozen=True, eq=False)
class Room:
    path: Path
    purpose: Purpose
    zones: tuple[str, ...]
    """Those in which it turns up; none is all."""
    weight: int
    floor: Region
    """Pits included, in a mask that is no larger than it."""
    pits: Region
    hall: Region
    """Where the player can walk from its doorways, without a key, a leap or lifting anything."""
    spots: tuple[Tile, ...]
    """The tiles of the hall that nothing stands on or patrols."""
    doorways: Mapping[Direction, tuple[Tile, ...]]
    """The tiles from which a corridor may leave by each side, the best first."""
    decor: Mapping[Tile, str]
    """By the names of the tiles that are painted on its floor."""
    objects: tuple[MapObject, ...]
    """Routes run straight between their corners, and each link is an id."""
    warnings: tuple[str, ...] = ()
    """Of the settings in its map that a floor leaves out."""


def setting(entry: MapObject, name: str) -> str:
    return lookup(entry.properties, name) or ""


def with_settings(entry: MapObject, **settings: object) -> MapObject:
    """In place of its own, however those are spelt. An empty one is taken away."""
    kept = {name: text for name, text in entry.properties.items() if not match(name, settings)}
    return replace(entry, properties=kept | {k: str(v) for k, v in settings.items() if v})


# MERGED doorways: Where corridors can join a room.

_SAFE_STEPS = 3
"""From the start. With a corridor as long again, no door opens before the fourth beat."""


def hall_of(map_objects: MapObjects, ground: Region, objects: Sequence[MapObject]) -> Region:
    """The part with the start, the stairs or a marked doorway in it, or else the largest."""
    blocking = (entry for entry in objects if CLASSES[entry.class_name].blocks or is_locked(entry))
    clear = ground - Region.of(tile for entry in blocking for tile in entry.shape.area(ground))
    anchors = [
        entry for name in ("player", "exit") for entry in objects if entry.class_name == name
    ]
    for entry in (*anchors, *_marks(map_objects)):
        if (tile := entry.shape.tile()) not in clear:
            raise InputError(f"{map_objects.origin(entry)}: is not on clear floor")
        return _around(tile, clear)
    return max(_parts(clear), key=len, default=clear)


def doorways_of(
    map_objects: MapObjects, hall: Region, spots: Region, objects: Sequence[MapObject]
) -> dict[Direction, tuple[Tile, ...]]:
    """Clear tiles at its very edges, so that no corridor runs along another or along the room."""
    doors = [e.shape.tile() for e in objects if e.class_name in ("door", "barrier")]
    clear = [*spots, *(tile for tile in doors if tile in hall)]
    for start in (entry.shape.tile() for entry in objects if entry.class_name == "player"):
        clear = [tile for tile in clear if steps_to(start, 1, tile) >= _SAFE_STEPS]
    edges = {side: [t for t in clear if not hall.spans(ahead(t, side))] for side in Direction}
    if marks := _marks(map_objects):
        marked = [entry.shape.tile() for entry in marks]
        for entry, tile in zip(marks, marked, strict=True):
            if not any(tile in edge for edge in edges.values()):
                cause = "should be on clear floor at the room's very edge, with a way to the others"
                map_objects.blame(entry, cause)
        map_objects.problems.raise_any()
        edges = {side: [tile for tile in edge if tile in marked] for side, edge in edges.items()}
    if not any(edges.values()):
        raise InputError(
            f"{map_objects.file}: has nowhere for a doorway; leave a clear way to its topmost, "
            f"bottommost, leftmost or rightmost floor, at least {_SAFE_STEPS} steps from any start"
        )
    return {side: _best_first(edge, hall) for side, edge in edges.items() if edge}


def is_locked(entry: MapObject) -> bool:
    lock = is_set(entry.properties, "locked") or bool(setting(entry, "key"))
    return lock and entry.class_name in ("door", "chest")


def _marks(map_objects: MapObjects) -> list[MapObject]:
    everything = (entry for layer in map_objects.tiled.object_layers for entry in layer.objects)
    return [e for e in everything if recognised(e.class_name or e.name, ("doorway",))]


def _best_first(edge: Sequence[Tile], hall: Region) -> tuple[Tile, ...]:
    """From the middle outwards, and without the corners unless there is nothing else."""
    middle = 2 * hall.left + hall.width - 1, 2 * hall.top + hall.height - 1
    inner = [t for t in edge if sum(not hall.spans(ahead(t, side)) for side in Direction) == 1]
    return tuple(sorted(inner or edge, key=lambda t: steps_to((2 * t[0], 2 * t[1]), 1, middle)))


def _parts(clear: Region) -> Iterator[Region]:
    while clear:
        yield (part := _around(next(iter(clear)), clear))
        clear -= part


def _around(tile: Tile, clear: Region) -> Region:
    return clear & Region.of(t for _, ring in DistanceField(clear, [tile]).rings() for t in ring)


# MERGED roles: What a room can ask of an enemy without naming its kind. Each is read off the kind's data.  # noqa: E501

Test = Callable[[EnemyDefinition], bool]

BOSS = "boss"
_SHOOTING_TILES = 5
_NO_SHOTS = ("melee", "charge", "jump", "throw")
"""They reach far only by closing in, or with a barrel that may not be there."""
_SMALL_HEALTH = 2
_TOUGH_HEALTH = 4


def walks(kind: EnemyDefinition) -> bool:
    return kind.movement != "static"


def comes_to_fight(kind: EnemyDefinition) -> bool:
    return kind.movement not in ("static", "repelled")


def _shoots(kind: EnemyDefinition) -> bool:
    attacks = filter(None, (action.own_attack for action in kind.actions.values()))
    return any(a.type not in _NO_SHOTS and a.range_tiles >= _SHOOTING_TILES for a in attacks)


def _can_keep_a_key(kind: EnemyDefinition) -> bool:
    merges = any(action.type == "merge" for action in kind.actions.values())
    return comes_to_fight(kind) and not (merges or kind.flies or _shoots(kind))


ROLES: Mapping[str, Test] = {
    "any": lambda _: True,
    "melee": lambda kind: walks(kind) and not _shoots(kind),
    "ranged": _shoots,
    "flyer": lambda kind: kind.flies,
    "turret": lambda kind: not walks(kind),
    "small": lambda kind: kind.health <= _SMALL_HEALTH,
    "tough": lambda kind: walks(kind) and kind.health >= _TOUGH_HEALTH,
    "guard": _can_keep_a_key,
}
"""Each is a wish: where the mix has no such kind, any other that fits will do."""

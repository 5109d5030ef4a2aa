"""A room is a small Tiled map, which passages join at its doorways.

`ROLES` lists what a room can ask of an enemy without naming its kind.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path

from rhythm_dungeon.content.floors.shapes import Shape
from rhythm_dungeon.content.levels.map_objects import MapObjects, is_set, lookup, match_cached
from rhythm_dungeon.content.levels.object_classes import CLASSES, GROUND
from rhythm_dungeon.content.tiled.model import MapObject
from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.engine.basics.tiles import Direction, Tile, ahead, steps_to
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.movement.pathfinding import DistanceField
from rhythm_dungeon.errors import InputError

GOLD_KEY = "gold_key"
"""This key is kept for the way to the stairs, so that no other lock can use it up."""

_SAFE_STEPS = 3
"""A doorway is at least this far from the start.

Its passage is then made long enough that no door opens before the fourth beat.
"""

KindFilter = Callable[[EnemyDefinition], bool]

BOSS = "boss"
_MIN_SHOOTING_TILES = 5
_NON_RANGED_TYPES = ("melee", "charge", "jump", "throw")
"""These attack types reach far only by closing in, or with a barrel that may not be there."""
_MAX_SMALL_HEALTH = 2
_MIN_TOUGH_HEALTH = 4


class RoomRole(StrEnum):
    """A room's role is what it is for on a floor."""

    ORDINARY = "ordinary"
    AMBUSH = "ambush"
    START = "start"
    EXIT = "exit"
    SHOP = "shop"
    CELL = "cell"
    VAULT = "vault"
    BARGAIN = "bargain"
    SECRET = "secret"
    ARENA = "arena"


SIDE_ROOMS = (RoomRole.SHOP, RoomRole.BARGAIN, RoomRole.SECRET, RoomRole.CELL, RoomRole.VAULT)


@dataclass(frozen=True, eq=False)
class Room:
    """This is a room as its author drew it, in the tiles of its own map."""

    path: Path
    role: RoomRole
    zones: tuple[str, ...]
    """The room turns up in these zones, or in all if there are none."""
    shapes: tuple[Shape, ...]
    """The room turns up in zones of these shapes, or of any if there are none."""
    weight: int
    floor: Region
    """The floor includes the pits, and its mask is cropped to fit it."""
    pits: Region
    main_area: Region
    """The player can walk here from the doorways, without a key, a leap or lifting anything."""
    free_tiles: tuple[Tile, ...]
    """Nothing stands on or patrols these tiles of the main area."""
    doorways: Mapping[Direction, tuple[Tile, ...]]
    """A passage may leave each side from these tiles, the best first."""
    decor: Mapping[Tile, str]
    """This maps each decorated floor tile to the name of the tile that is painted on it."""
    objects: tuple[MapObject, ...]
    """Among these objects, routes run straight between their corners, and each link is an id."""
    warnings: tuple[str, ...] = ()
    """The warnings name the settings in the room's map that a floor ignores."""
    forgiven: tuple[str, ...] = ()
    """The room plays without the links that have these faults, and `check` reports them."""

    @property
    def is_alcove(self) -> bool:
        """Says whether the room is a bargain with nothing dangerous in it, and so needs no door."""
        rows = (CLASSES.get(entry.class_name, GROUND) for entry in self.objects)
        return self.role is RoomRole.BARGAIN and not any(row.dangerous for row in rows)

    @property
    def has_enemies(self) -> bool:
        """Says whether the room has enemies, or is an ordinary one that may be given some."""
        own = (entry.class_name in ("enemy", "spawner") for entry in self.objects)
        return self.role is RoomRole.ORDINARY or any(own)


def setting(entry: MapObject, name: str) -> str:
    """Returns an object's property, however its name is spelt, or "" if it is absent."""
    return lookup(entry.properties, name) or ""


def with_settings(entry: MapObject, **settings: object) -> MapObject:
    """Returns an object with these properties replaced, however spelt. An empty one is removed."""
    kept = {name: text for name, text in entry.properties.items() if not match(name, settings)}
    return replace(entry, properties=kept | {k: str(v) for k, v in settings.items() if v})


def find_main_area(map_objects: MapObjects, ground: Region, objects: Sequence[MapObject]) -> Region:
    """Returns the connected floor with the start, the exit or a marked doorway, or the largest."""
    blocking = (
        e
        for e in objects
        if map_objects.classes[e.class_name].blocks or is_locked(e) or _is_shut(e)
    )
    clear = ground - Region.of(tile for entry in blocking for tile in entry.shape.area(ground))
    anchors = [
        entry for name in ("player", "exit") for entry in objects if entry.class_name == name
    ]
    for entry in (*anchors, *doorway_markers(map_objects)):
        if (tile := entry.shape.tile()) not in clear:
            raise InputError(f"{map_objects.origin(entry)}: is not on clear floor")
        return flood_fill(tile, clear)
    return max(_connected_parts(clear), key=len, default=clear)


def find_doorways(
    map_objects: MapObjects, main_area: Region, free_tiles: Region, objects: Sequence[MapObject]
) -> dict[Direction, tuple[Tile, ...]]:
    """Returns the tiles on each side where a passage can join a room.

    They are clear tiles at its very edges, so that no passage runs along another or along the
    room.
    """
    doors = [e.shape.tile() for e in objects if e.class_name in ("door", "barrier", "gate")]
    clear = [*free_tiles, *(tile for tile in doors if tile in main_area)]
    for start in (entry.shape.tile() for entry in objects if entry.class_name == "player"):
        clear = [tile for tile in clear if steps_to(start, 1, tile) >= _SAFE_STEPS]
    edges = {side: [t for t in clear if not main_area.spans(ahead(t, side))] for side in Direction}
    if markers := doorway_markers(map_objects):
        marked = [entry.shape.tile() for entry in markers]
        for entry, tile in zip(markers, marked, strict=True):
            if not any(tile in edge for edge in edges.values()):
                cause = "should be on clear floor at the room's very edge, with a way to the others"
                map_objects.add_problem(entry, cause)
        map_objects.problems.raise_any()
        edges = {side: [tile for tile in edge if tile in marked] for side, edge in edges.items()}
    if not any(edges.values()):
        raise InputError(
            f"{map_objects.file}: has nowhere for a doorway; leave a clear way to its topmost, "
            f"bottommost, leftmost or rightmost floor, at least {_SAFE_STEPS} steps from any start"
        )
    if not markers:
        edges = {side: _without_corners(edge, main_area) for side, edge in edges.items()}
    return {side: _best_first(edge, main_area) for side, edge in edges.items() if edge}


def is_locked(entry: MapObject) -> bool:
    lock = is_set(entry.properties, "locked") or bool(setting(entry, "key"))
    return lock and entry.class_name in ("door", "chest")


def _is_shut(entry: MapObject) -> bool:
    return entry.class_name == "gate" and not is_set(entry.properties, "open")


def doorway_markers(map_objects: MapObjects) -> list[MapObject]:
    """Returns the objects with which a room chooses where passages join it."""
    everything = (entry for layer in map_objects.tiled.object_layers for entry in layer.objects)
    return [e for e in everything if match_cached(e.class_name or e.name, ("doorway",))]


def _without_corners(edge: list[Tile], main_area: Region) -> list[Tile]:
    """Drops the room's corners from an edge's tiles, unless nothing would be left."""
    inner = [t for t in edge if sum(not main_area.spans(ahead(t, side)) for side in Direction) == 1]
    return inner or edge


def _best_first(edge: Sequence[Tile], main_area: Region) -> tuple[Tile, ...]:
    """Sorts an edge's tiles from the middle outwards."""
    middle = 2 * main_area.left + main_area.width - 1, 2 * main_area.top + main_area.height - 1
    return tuple(sorted(edge, key=lambda t: steps_to((2 * t[0], 2 * t[1]), 1, middle)))


def _connected_parts(clear: Region) -> Iterator[Region]:
    while clear:
        yield (part := flood_fill(next(iter(clear)), clear))
        clear -= part


def flood_fill(tile: Tile, clear: Region) -> Region:
    """Returns the part of a region that can be walked to from a tile."""
    return clear & Region.of(t for _, ring in DistanceField(clear, [tile]).rings() for t in ring)


def walks(kind: EnemyDefinition) -> bool:
    return kind.movement != "static"


def comes_to_fight(kind: EnemyDefinition) -> bool:
    return kind.movement not in ("static", "repelled")


def _shoots(kind: EnemyDefinition) -> bool:
    attacks = filter(None, (action.own_attack for action in kind.actions.values()))
    return any(
        a.type not in _NON_RANGED_TYPES and a.range_tiles >= _MIN_SHOOTING_TILES for a in attacks
    )


def _can_guard_a_key(kind: EnemyDefinition) -> bool:
    merges = any(action.type == "merge" for action in kind.actions.values())
    return comes_to_fight(kind) and not (merges or kind.flies or _shoots(kind))


ROLES: Mapping[str, KindFilter] = {
    "any": lambda _: True,
    "melee": lambda kind: walks(kind) and not _shoots(kind),
    "ranged": _shoots,
    "flyer": lambda kind: kind.flies,
    "turret": lambda kind: not walks(kind),
    "small": lambda kind: kind.health <= _MAX_SMALL_HEALTH,
    "tough": lambda kind: walks(kind) and kind.health >= _MIN_TOUGH_HEALTH,
    "guard": _can_guard_a_key,
}
"""Each enemy role is a preference. If the mix has no such kind, any other that fits will do."""


def has_golden_lock(objects: Iterable[MapObject]) -> bool:
    """Says whether any of a room's objects needs the golden key, which its boss then drops."""
    return any(match(setting(entry, "key"), [GOLD_KEY]) for entry in objects)

"""A room is read from a Tiled map, with objects that can be moved and rotated.

Its objects are rewritten to mean the same wherever it lies. On a floor, an enemy could otherwise
link to the name of an area in another room, and a slanting route could pass a corner on its other
side.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import count, pairwise, product
from pathlib import Path
from typing import Annotated

import numpy as np
from pydantic import BeforeValidator

from rhythm_dungeon.content.files import read_bytes
from rhythm_dungeon.content.floors.definitions import Weight
from rhythm_dungeon.content.floors.rooms import (
    BOSS,
    GOLD_KEY,
    Room,
    RoomRole,
    find_doorways,
    find_main_area,
    has_golden_lock,
    setting,
    with_settings,
)
from rhythm_dungeon.content.floors.shapes import Shape
from rhythm_dungeon.content.floors.transforms import tile_rectangle
from rhythm_dungeon.content.levels.carriers import far_end
from rhythm_dungeon.content.levels.enemies import LinkResolver
from rhythm_dungeon.content.levels.level_lint import lint_terrain, unread_outside_objects
from rhythm_dungeon.content.levels.map_objects import (
    MapObjects,
    keeps_its_picture,
    lookup,
    split_list,
)
from rhythm_dungeon.content.levels.migration import without_wiring
from rhythm_dungeon.content.levels.object_classes import IN_ROOM, LINKS
from rhythm_dungeon.content.levels.object_settings import ConveyorSettings, is_targets_property
from rhythm_dungeon.content.levels.spawners import spawner_of
from rhythm_dungeon.content.levels.terrain import MapTerrain, read_terrain
from rhythm_dungeon.content.levels.wiring import read_wiring
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import BUILT_IN
from rhythm_dungeon.content.settings.nodes import Origin
from rhythm_dungeon.content.tiled.model import MAX_MAP_MEGABYTES, MapObject, TiledMap
from rhythm_dungeon.content.tiled.reader import read_map
from rhythm_dungeon.content.tiled.shapes import MapShape, ShapeKind, tile_at
from rhythm_dungeon.content.tiled.tilesets import TilesetCache
from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.engine.basics.tiles import Tile, line
from rhythm_dungeon.engine.definitions.level import Route
from rhythm_dungeon.engine.definitions.settings import Settings, name_in, one_of
from rhythm_dungeon.engine.definitions.wiring import LAYER, Wiring
from rhythm_dungeon.errors import InputError

_OVERHANG_TILES = 1
"""An area may reach this far past its room, which is as thick as the thinnest wall."""

_MAX_TILES_ACROSS = 64
_MIN_FREE_TILES = 4
"""Every room needs this many free tiles, as a floor may put a guard, keys and loot in it."""
_REQUIRED_CLASSES = {
    RoomRole.START: ("player",),
    RoomRole.EXIT: ("exit",),
    RoomRole.ARENA: ("player", "exit", "enemy"),
    RoomRole.SHOP: ("shop",),
    RoomRole.CELL: ("door",),
}
_KEY_PROPERTIES = ("key", "kind", "item", "drops")
_BUILT_IN_CACHE = TilesetCache()


class RoomSettings(Settings):
    """These settings are the properties of a room's map itself."""

    role: Annotated[RoomRole, one_of(RoomRole)] | None = None
    """The role is what the room is for on a floor. By default, its objects suggest one."""
    zones: Annotated[tuple[Annotated[str, name_in("zone")], ...], BeforeValidator(split_list)] = ()
    """The room turns up in these zones, or by default in all."""
    shapes: Annotated[tuple[Annotated[Shape, one_of(Shape)], ...], BeforeValidator(split_list)] = ()
    """The room turns up in zones of these shapes, or by default of any."""
    weight: Weight = 10
    """The weight is how often the room is drawn against others of its role. 0 is never."""


def read_room(
    path: Path, library: Library, shared: TilesetCache | None = None, plain: bool = False
) -> Room:
    """Reads a room's map, and raises if it cannot serve in its role.

    A `plain` room is read without the wiring and the classes that are newer than 0.1.0.
    """
    built_in = path.is_relative_to(BUILT_IN / "maps")
    tiled = (
        _read_built_in(path, read_bytes(path, MAX_MAP_MEGABYTES))
        if built_in
        else read_map(path, shared)
    )
    map_objects = MapObjects(tiled, library)
    if plain:
        map_objects = MapObjects(without_wiring(tiled), library, map_objects.newer)
    terrain, settings = read_terrain(map_objects), RoomSettings()
    with map_objects.problems.collect():
        origin = Origin(f"{map_objects.file}: map")
        settings = map_objects.read(map_objects.tiled.properties, RoomSettings, origin)
    lint_terrain(map_objects, terrain)
    map_objects.problems.raise_any()
    floor = _crop_floor(_dug_tiles(terrain), map_objects.file)
    role = settings.role or _implied_role(map_objects, floor)
    needed = _REQUIRED_CLASSES.get(role, ())
    # Other rooms may keep a start and stairs from the map that they were copied from.
    unwanted = [name for name in ("player", "exit") if name not in needed]
    objects = [
        e for e in _room_objects(map_objects, terrain, floor) if e.class_name not in unwanted
    ]
    for fault in _faults(map_objects, role, objects):
        map_objects.problems.add(map_objects.file, fault)
    if role is RoomRole.AMBUSH and not _spawner_covers_floor(map_objects, floor):
        map_objects.problems.add(
            map_objects.file, "an ambush needs a `spawner` that covers all of its floor"
        )
    map_objects.problems.raise_any()
    main_area = find_main_area(map_objects, floor & terrain.walkable, objects)
    standing = (entry for entry in objects if map_objects.classes[entry.class_name].takes_floor)
    free_tiles = main_area - Region.of(
        tile for entry in standing for tile in _object_tiles(entry, floor)
    )
    if len(free_tiles) < _MIN_FREE_TILES:
        raise InputError(
            f"{map_objects.file}: needs at least {_MIN_FREE_TILES} tiles of clear floor"
        )
    return Room(
        path=path,
        role=role,
        zones=settings.zones,
        shapes=settings.shapes,
        weight=settings.weight,
        floor=floor,
        pits=floor & terrain.gaps,
        main_area=main_area,
        free_tiles=tuple(free_tiles),
        doorways={}
        if role is RoomRole.ARENA
        else find_doorways(map_objects, main_area, free_tiles, objects),
        decor=dict(_decor(map_objects.tiled, floor)),
        objects=tuple(objects),
        warnings=tuple(_warnings(map_objects)),
        forgiven=map_objects.forgiven.lines(),
    )


@lru_cache(maxsize=256)
def _read_built_in(path: Path, _contents: bytes) -> TiledMap:
    """Reads a built-in room's map, cached by its contents.

    Parsing is most of the work, and each reload of the data makes a new library.
    """
    return read_map(path, _BUILT_IN_CACHE)


def _dug_tiles(terrain: MapTerrain) -> Region:
    """Returns the tiles that are open, or will be once the room's cracked walls are broken."""
    mask = terrain.open_tiles.mask
    for name, area in terrain.areas.items():
        mask = mask | area.mask if terrain.kinds[name].breakable else mask
    return Region(mask, terrain.open_tiles.corner)


def _crop_floor(open_tiles: Region, file: str) -> Region:
    floor = Region.of(open_tiles)
    if not floor:
        raise InputError(f"{file}: has no floor; dig some with the terrain brush")
    if max(floor.width, floor.height) > _MAX_TILES_ACROSS:
        cause = f"is more than the limit of {_MAX_TILES_ACROSS} tiles across, for a room"
        raise InputError(f"{file}: its floor of {floor.width} by {floor.height} {cause}")
    return floor


def _implied_role(map_objects: MapObjects, floor: Region) -> RoomRole:
    if map_objects.objects("shop"):
        return RoomRole.SHOP
    if any(setting(door, "prisoner") for door in map_objects.objects("door")):
        return RoomRole.CELL
    return RoomRole.AMBUSH if _spawner_covers_floor(map_objects, floor) else RoomRole.ORDINARY


def _spawner_covers_floor(map_objects: MapObjects, floor: Region) -> bool:
    """Returns whether a spawner covers the whole floor. The player can avoid a smaller one."""
    return any(not floor - entry.shape.area(floor) for entry in map_objects.objects("spawner"))


def _faults(map_objects: MapObjects, role: RoomRole, objects: Sequence[MapObject]) -> Iterator[str]:
    for needed in _REQUIRED_CLASSES.get(role, ()):
        if not map_objects.objects(needed):
            yield f"its role is {role}, so it needs an object of class `{needed}`"
    for entry in objects:
        label = f"object {entry.id} ({entry.class_name})"
        if role is RoomRole.START and map_objects.classes[entry.class_name].dangerous:
            yield f"{label}: a start must be safe; move this to another room"
        golden = any(match(setting(entry, name), [GOLD_KEY]) for name in _KEY_PROPERTIES)
        if golden and role is not RoomRole.ARENA:
            yield f"{label}: the {GOLD_KEY} is kept for the way to the stairs; use a plain key"


def _warnings(map_objects: MapObjects) -> Iterator[str]:
    yield from unread_outside_objects(map_objects, RoomSettings.model_fields)
    for entry in map_objects.objects("enemy"):
        boss = match(setting(entry, "role"), [BOSS])
        has_lock = has_golden_lock((*map_objects.objects("door"), *map_objects.objects("chest")))
        if boss and has_lock and not match(setting(entry, "drops") or GOLD_KEY, [GOLD_KEY]):
            cause = f"drops does nothing here; a boss drops the {GOLD_KEY}"
            yield f"{map_objects.origin(entry)}: warning: {cause}"


def _decor(tiled: TiledMap, floor: Region) -> Iterator[tuple[Tile, str]]:
    names = {key: lookup(tile.properties, "name") for key, tile in tiled.tiles.items()}
    for layer in (layer for layer in tiled.tile_layers if layer.look.visible):
        for row, column in np.argwhere(layer.cells).tolist():
            tile = tiled.corner[0] + column, tiled.corner[1] + row
            name = names[layer.cells[row, column]]
            if name and tile in floor and not name.startswith(("floor", "shadow")):
                yield tile, name


def _room_objects(
    map_objects: MapObjects, terrain: MapTerrain, floor: Region
) -> Iterator[MapObject]:
    """Yields the objects that a floor copies from a room, each in its portable form."""
    linker, wiring = LinkResolver(map_objects, terrain), read_wiring(map_objects)
    for id_, route in linker.routes.items():
        yield MapObject(id_, "", "route", _route_shape(route), {})
    yield from _painted_terrain(map_objects, terrain)
    for class_name in (name for name, row in map_objects.classes.items() if row.copied_from_rooms):
        for entry in map_objects.objects(class_name):
            with map_objects.problems.collect():
                portable = _normalise_object(entry, class_name, map_objects, linker, floor)
                if class_name == "teleporter":
                    yield from _with_far_end(portable, entry, map_objects)
                else:
                    yield _with_wiring(portable, entry, map_objects, wiring)


def _painted_terrain(map_objects: MapObjects, terrain: MapTerrain) -> Iterator[MapObject]:
    """Yields rectangles for the terrain that is painted as tiles, which a floor paints afresh."""
    ids = count(2 * map_objects.first_free_id)  # The far ends of teleporters have those below.
    for name, area in terrain.areas.items():
        if not map_objects.classes[name].copied_from_rooms:
            continue
        left = set(area - terrain.stamped[name] if name in terrain.stamped else area)
        for x, y in (tile for tile in sorted(left) if tile in left):
            high = next(down for down in count() if (x, y + down) not in left)
            rows = range(y, y + high)
            wide = next(n for n in count() if any((x + n, row) not in left for row in rows))
            left.difference_update(product(range(x, x + wide), rows))
            yield MapObject(next(ids), "", name, tile_rectangle((x, y), wide, high), {})


def _with_far_end(
    portable: MapObject, entry: MapObject, map_objects: MapObjects
) -> Iterator[MapObject]:
    """Yields a teleporter whose `to` is an id, and a new one to receive if it leads to no other.

    A floor may leave out any other object, such as a named point.
    """
    end = far_end(entry, map_objects)
    if end and end.id not in {pad.id for pad in map_objects.objects("teleporter")}:
        id_ = map_objects.first_free_id + entry.id
        yield (end := MapObject(id_, "", "teleporter", tile_rectangle(end.shape.tile()), {}))
    yield with_settings(portable, to=end and end.id)


def _with_wiring(
    portable: MapObject, entry: MapObject, map_objects: MapObjects, wiring: Wiring
) -> MapObject:
    """Returns an object whose `targets` are ids. If it is wired, it has its name and `IN_ROOM`."""
    kept = {name: v for name, v in portable.properties.items() if not is_targets_property(name)}
    portable = replace(portable, properties=kept)
    if (node := wiring.nodes.get(entry.id)) is None:
        return portable
    ids = [id_ for id_ in node.targets if wiring.nodes[id_].class_name != LAYER]
    if len(ids) < len(node.targets):
        cause = "its target is a layer, but a floor paints a room's tiles afresh; use a gate"
        map_objects.forgive(entry, cause)
    wired = with_settings(portable, targets=",".join(map(str, ids)), **{IN_ROOM: "unplaced"})
    return replace(wired, name=entry.name)


def _object_tiles(entry: MapObject, floor: Region) -> Iterable[Tile]:
    return route_tiles(entry) if entry.class_name == "route" else entry.shape.area(floor)


def route_tiles(route: MapObject) -> list[Tile]:
    """Returns every tile along a route object, in order."""
    corners = [tile_at(point) for point in route.shape.points]
    corners += corners[:1] if route.shape.form is ShapeKind.POLYGON else []
    return [corners[0], *(step for segment in pairwise(corners) for step in line(*segment))]


def _normalise_object(
    entry: MapObject, class_name: str, map_objects: MapObjects, linker: LinkResolver, floor: Region
) -> MapObject:
    """Returns an object snapped to tiles, with what its name or place implied made explicit."""
    row = map_objects.classes[class_name]
    if "spawner" in row.links and (spawner := spawner_of(entry, map_objects)):
        # On a floor, another room's spawner could be nearer.
        entry = with_settings(entry, spawner=spawner.id)
    if class_name == "enemy":
        entry = _normalise_enemy(entry, map_objects, linker)
    elif row.is_area:
        entry = replace(entry, shape=_clip_to_room(entry.shape, floor))
    else:
        entry = replace(entry, shape=tile_rectangle(entry.shape.tile()))
    if not (entry.shape.area(floor) & floor or row.may_be_in_wall):
        map_objects.add_problem(entry, "is in a wall")
    if row.name_is_kind:
        entry = with_settings(entry, kind=setting(entry, "kind") or entry.name)
    if class_name == "conveyor":  # Even the default turns with the room.
        entry = with_settings(entry, facing=map_objects.settings(entry, ConveyorSettings).facing)
    if class_name == "sign" and entry.lettering:
        entry = with_settings(entry, text=setting(entry, "text") or entry.lettering.text)
    if class_name == "spawner":
        named = linker.named(entry)  # On a floor, objects have no names.
        entry = with_settings(entry, **{link: getattr(named, link) for link in LINKS})
    picture = entry.tile if keeps_its_picture(entry) else None
    name = entry.name if class_name == "spawner" else ""  # Plug-ins find a spawner by its name.
    return replace(entry, name=name, class_name=class_name, tile=picture, lettering=None)


def _normalise_enemy(entry: MapObject, map_objects: MapObjects, linker: LinkResolver) -> MapObject:
    """Returns an enemy that covers just the tiles it may stand on, with a `kind` only if fixed."""
    kinds = map_objects.library.kinds
    implied = match(entry.class_name, kinds) or match(entry.name, kinds) or ""
    kind = "" if setting(entry, "role") else setting(entry, "kind") or implied
    left, top, right, bottom = entry.shape.bounds
    size = max(1, min(round(right - left), round(bottom - top)))
    if known := match(kind, kinds):
        size = kinds[known].size
    if (own := setting(entry, "size")).isdecimal():
        size = min(max(int(own), 1), 4)
    tile = entry.shape.tile(size)
    links = linker.links(entry, tile)
    entry = with_settings(entry, kind=known or kind, **{n: getattr(links, n) for n in LINKS})
    return replace(entry, shape=tile_rectangle(tile, size, size))


def _clip_to_room(shape: MapShape, floor: Region) -> MapShape:
    """Clips an area so that it cannot reach into the next room, however large it was drawn."""
    area = shape.area(floor)
    if shape.form is not ShapeKind.POLYLINE and area.mask.all():
        return tile_rectangle(area.corner, area.width, area.height)
    if not floor - area:
        return tile_rectangle(floor.corner, floor.width, floor.height)
    left, top = floor.left - _OVERHANG_TILES, floor.top - _OVERHANG_TILES
    right, bottom = (
        start + side + 2 * _OVERHANG_TILES
        for start, side in ((left, floor.width), (top, floor.height))
    )
    points = ((min(max(x, left), right), min(max(y, top), bottom)) for x, y in shape.points)
    return MapShape(shape.form, tuple(points))


def _route_shape(route: Route) -> MapShape:
    """Returns a route as a line through its bends, with no slanting segment."""
    tiles = route.tiles
    corners = [
        tile
        for index, tile in enumerate(tiles)
        if index in (0, len(tiles) - 1) or _bends(tiles[index - 1], tile, tiles[index + 1])
    ]
    form = ShapeKind.POLYGON if route.loops else ShapeKind.POLYLINE
    return MapShape(form, tuple((x + 0.5, y + 0.5) for x, y in corners))


def _bends(before: Tile, at: Tile, after: Tile) -> bool:
    return (2 * at[0], 2 * at[1]) != (before[0] + after[0], before[1] + after[1])

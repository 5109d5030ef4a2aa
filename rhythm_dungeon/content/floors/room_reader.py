"""This module reads a room from a Tiled map, with objects that can be moved and rotated."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Annotated

import numpy as np
from pydantic import BeforeValidator

from rhythm_dungeon.content.files import read_bytes
from rhythm_dungeon.content.floors.definitions import Weight
from rhythm_dungeon.content.floors.rooms import (
    BOSS,
    GOLD_KEY,
    Purpose,
    Room,
    doorways_of,
    hall_of,
    setting,
    with_settings,
)
from rhythm_dungeon.content.floors.transforms import square
from rhythm_dungeon.content.levels.enemies import Linker
from rhythm_dungeon.content.levels.level_lint import review_terrain, unread_outside_objects
from rhythm_dungeon.content.levels.map_objects import (
    MapObjects,
    keeps_its_picture,
    listed,
    lookup,
)
from rhythm_dungeon.content.levels.object_classes import CLASSES, LINKS
from rhythm_dungeon.content.levels.spawners import spawner_of
from rhythm_dungeon.content.levels.terrain import MapTerrain, read_terrain
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import BUILT_IN
from rhythm_dungeon.content.settings.nodes import Origin
from rhythm_dungeon.content.tiled.model import MOST_MEGABYTES, MapObject, TiledMap
from rhythm_dungeon.content.tiled.reader import read_map
from rhythm_dungeon.content.tiled.shapes import Form, Shape, tile_at
from rhythm_dungeon.content.tiled.tilesets import Shared
from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.engine.basics.tiles import Tile, line
from rhythm_dungeon.engine.definitions.level import Route
from rhythm_dungeon.engine.definitions.settings import Settings, name_in, one_of
from rhythm_dungeon.errors import InputError

# MERGED room_objects: A room's objects, rewritten so that they mean the same however it is turned and wherever it lies. On a floor, an enemy could otherwise link to the name of an area in another room, and a slanting route could pass a corner on its other side.  # noqa: E501

_OVERHANG_TILES = 2
"""Less than there is between two rooms."""


def objects_of(map_objects: MapObjects, terrain: MapTerrain, floor: Region) -> Iterator[MapObject]:
    linker = Linker(map_objects, terrain)
    for id_, route in linker.routes.items():
        yield MapObject(id_, "", "route", _straightened(route), {})
    for class_name in (name for name, row in CLASSES.items() if row.copied_from_rooms):
        for entry in map_objects.objects(class_name):
            with map_objects.problems.noting():
                yield _plain(entry, class_name, map_objects, linker, floor)


def tiles_of(entry: MapObject, floor: Region) -> Iterable[Tile]:
    return route_tiles(entry) if entry.class_name == "route" else entry.shape.area(floor)


def route_tiles(route: MapObject) -> list[Tile]:
    corners = [tile_at(point) for point in route.shape.points]
    corners += corners[:1] if route.shape.form is Form.POLYGON else []
    return [corners[0], *(step for leg in pairwise(corners) for step in line(*leg))]


def _plain(
    entry: MapObject, class_name: str, map_objects: MapObjects, linker: Linker, floor: Region
) -> MapObject:
    row = CLASSES[class_name]
    if class_name == "enemy":
        entry = _enemy(entry, map_objects, linker)
    elif row.is_area:
        entry = replace(entry, shape=_kept_near(entry.shape, floor))
    else:
        entry = replace(entry, shape=square(entry.shape.tile()))
    if not (entry.shape.area(floor) & floor or row.may_be_in_wall):
        map_objects.blame(entry, "is in a wall")
    if row.name_is_kind:
        entry = with_settings(entry, kind=setting(entry, "kind") or entry.name)
    if class_name == "sign" and entry.lettering:
        entry = with_settings(entry, text=setting(entry, "text") or entry.lettering.text)
    if class_name == "barrier" and (spawner := spawner_of(entry, map_objects)):
        entry = with_settings(entry, spawner=spawner.id)  # On a floor, another could be nearer.
    if class_name == "spawner":
        named = linker.named(entry)  # On a floor, objects have no names.
        entry = with_settings(entry, **{link: getattr(named, link) for link in LINKS})
    picture = entry.tile if keeps_its_picture(entry) else None
    return replace(entry, name="", class_name=class_name, tile=picture, lettering=None)


def _enemy(entry: MapObject, map_objects: MapObjects, linker: Linker) -> MapObject:
    """It covers just the tiles that it may stand on, and has a `kind` only if that is settled."""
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
    return replace(entry, shape=square(tile, size, size))


def _kept_near(shape: Shape, floor: Region) -> Shape:
    """However generously it was drawn, an area does not reach into the next room."""
    area = shape.area(floor)
    if shape.form is not Form.POLYLINE and area.mask.all():
        return square(area.corner, area.width, area.height)
    left, top = floor.left - _OVERHANG_TILES, floor.top - _OVERHANG_TILES
    right, bottom = (
        start + side + 2 * _OVERHANG_TILES
        for start, side in ((left, floor.width), (top, floor.height))
    )
    points = ((min(max(x, left), right), min(max(y, top), bottom)) for x, y in shape.points)
    return Shape(shape.form, tuple(points))


def _straightened(route: Route) -> Shape:
    tiles = route.tiles
    corners = [
        tile
        for place, tile in enumerate(tiles)
        if place in (0, len(tiles) - 1) or _bends(tiles[place - 1], tile, tiles[place + 1])
    ]
    form = Form.POLYGON if route.loops else Form.POLYLINE
    return Shape(form, tuple((x + 0.5, y + 0.5) for x, y in corners))


def _bends(before: Tile, at: Tile, after: Tile) -> bool:
    return (2 * at[0], 2 * at[1]) != (before[0] + after[0], before[1] + after[1])


# MERGED room_reading: From a Tiled map to a room.

_MOST_TILES_ACROSS = 64
_FEWEST_SPOTS = 4
"""A floor may put a guard, keys and loot in any room."""
_NEEDS = {
    Purpose.START: ("player",),
    Purpose.EXIT: ("exit",),
    Purpose.ARENA: ("player", "exit", "enemy"),
    Purpose.SHOP: ("shop",),
    Purpose.CELL: ("door",),
}
_WAYS_TO_NAME_A_KEY = ("key", "kind", "item", "drops")
_SHARED_BY_OURS = Shared()


class RoomSettings(Settings):
    role: Annotated[Purpose, one_of(Purpose)] | None = None
    """What it is on a floor; by default, what its objects suggest."""
    zones: Annotated[tuple[Annotated[str, name_in("zone")], ...], BeforeValidator(listed)] = ()
    """Those in which it turns up; by default, all."""
    weight: Weight = 10
    """How often it is drawn, against the others of its role; 0 is never."""


def read_room(path: Path, library: Library, shared: Shared | None = None) -> Room:
    ours = path.is_relative_to(BUILT_IN / "maps")
    tiled = _read_ours(path, read_bytes(path, MOST_MEGABYTES)) if ours else read_map(path, shared)
    map_objects = MapObjects(tiled, library)
    terrain, settings = read_terrain(map_objects), RoomSettings()
    with map_objects.problems.noting():
        origin = Origin(f"{map_objects.file}: map")
        settings = map_objects.read(map_objects.tiled.properties, RoomSettings, origin)
    review_terrain(map_objects, terrain)
    map_objects.problems.raise_any()
    floor = _cropped(terrain.open_tiles, map_objects.file)
    purpose = settings.role or _implied(map_objects, floor)
    needed = _NEEDS.get(purpose, ())
    # Other rooms may keep a start and stairs from the map that they were copied from.
    unwanted = [name for name in ("player", "exit") if name not in needed]
    objects = [e for e in objects_of(map_objects, terrain, floor) if e.class_name not in unwanted]
    for fault in _faults(map_objects, purpose, objects):
        map_objects.problems.add(map_objects.file, fault)
    if purpose is Purpose.AMBUSH and not _is_all_a_fight(map_objects, floor):
        map_objects.problems.add(
            map_objects.file, "an ambush needs a `spawner` that covers all of its floor"
        )
    map_objects.problems.raise_any()
    hall = hall_of(map_objects, floor & terrain.walkable, objects)
    standing = (entry for entry in objects if CLASSES[entry.class_name].takes_floor)
    spots = hall - Region.of(tile for entry in standing for tile in tiles_of(entry, floor))
    if len(spots) < _FEWEST_SPOTS:
        raise InputError(f"{map_objects.file}: needs at least {_FEWEST_SPOTS} tiles of clear floor")
    return Room(
        path=path,
        purpose=purpose,
        zones=settings.zones,
        weight=settings.weight,
        floor=floor,
        pits=floor & terrain.gaps,
        hall=hall,
        spots=tuple(spots),
        doorways={} if purpose is Purpose.ARENA else doorways_of(map_objects, hall, spots, objects),
        decor=dict(_decor(map_objects.tiled, floor)),
        objects=tuple(objects),
        warnings=tuple(_warnings(map_objects)),
    )


@lru_cache(maxsize=256)
def _read_ours(path: Path, _contents: bytes) -> TiledMap:
    """Parsing is most of the work, and each reload of the data makes a new library."""
    return read_map(path, _SHARED_BY_OURS)


def _cropped(open_tiles: Region, file: str) -> Region:
    floor = Region.of(open_tiles)
    if not floor:
        raise InputError(f"{file}: has no floor; dig some with the terrain brush")
    if max(floor.width, floor.height) > _MOST_TILES_ACROSS:
        cause = f"is more than the limit of {_MOST_TILES_ACROSS} tiles across, for a room"
        raise InputError(f"{file}: its floor of {floor.width} by {floor.height} {cause}")
    return floor


def _implied(map_objects: MapObjects, floor: Region) -> Purpose:
    if map_objects.objects("shop"):
        return Purpose.SHOP
    if any(setting(door, "prisoner") for door in map_objects.objects("door")):
        return Purpose.CELL
    return Purpose.AMBUSH if _is_all_a_fight(map_objects, floor) else Purpose.ORDINARY


def _is_all_a_fight(map_objects: MapObjects, floor: Region) -> bool:
    """The player can walk out of a smaller one, or round it."""
    return any(not floor - entry.shape.area(floor) for entry in map_objects.objects("spawner"))


def _faults(
    map_objects: MapObjects, purpose: Purpose, objects: Sequence[MapObject]
) -> Iterator[str]:
    for needed in _NEEDS.get(purpose, ()):
        if not map_objects.objects(needed):
            yield f"its role is {purpose}, so it needs an object of class `{needed}`"
    for entry in objects:
        place = f"object {entry.id} ({entry.class_name})"
        if purpose is Purpose.START and CLASSES[entry.class_name].dangerous:
            yield f"{place}: a start must be safe; move this to another room"
        golden = any(match(setting(entry, name), [GOLD_KEY]) for name in _WAYS_TO_NAME_A_KEY)
        if golden and purpose is not Purpose.ARENA:
            yield f"{place}: the {GOLD_KEY} is kept for the way to the stairs; use a plain key"


def _warnings(map_objects: MapObjects) -> Iterator[str]:
    yield from unread_outside_objects(map_objects, RoomSettings.model_fields)
    for entry in map_objects.objects("enemy"):
        boss = match(setting(entry, "role"), [BOSS])
        if boss and not match(setting(entry, "drops") or GOLD_KEY, [GOLD_KEY]):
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

"""From a Tiled map to a room."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Annotated

import numpy as np
from pydantic import BeforeValidator

from rhythm_dungeon.content.files import read_bytes
from rhythm_dungeon.content.floors.definitions import Weight
from rhythm_dungeon.content.floors.doorways import doorways_of, hall_of
from rhythm_dungeon.content.floors.roles import BOSS
from rhythm_dungeon.content.floors.room_objects import objects_of, tiles_of
from rhythm_dungeon.content.floors.rooms import GOLD_KEY, Purpose, Room, setting
from rhythm_dungeon.content.levels.review import review_terrain
from rhythm_dungeon.content.levels.survey import Survey, listed, lookup
from rhythm_dungeon.content.levels.terrain import read_terrain
from rhythm_dungeon.content.levels.unread import unread_outside_objects
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import BUILT_IN
from rhythm_dungeon.content.settings.nodes import Origin
from rhythm_dungeon.content.tiled.limits import MOST_MEGABYTES
from rhythm_dungeon.content.tiled.maps import MapObject, TiledMap
from rhythm_dungeon.content.tiled.reading import read_map
from rhythm_dungeon.content.tiled.sharing import Shared
from rhythm_dungeon.engine.basics.names import match
from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.settings import Settings, name_in, one_of
from rhythm_dungeon.errors import InputError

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
_DANGERS = ("enemy", "trap", "spawner", "barrel")
_WAYS_TO_NAME_A_KEY = ("key", "kind", "item", "drops")
_AREAS = ("boundary", "detection_area", "group", "spawner", "high_ground", "light", "zone")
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
    survey = Survey(tiled, library)
    terrain, settings = read_terrain(survey), RoomSettings()
    with survey.problems.noting():
        origin = Origin(f"{survey.file}: map")
        settings = survey.read(survey.tiled.properties, RoomSettings, origin)
    review_terrain(survey, terrain)
    survey.problems.raise_any()
    floor = _cropped(terrain.open_tiles, survey.file)
    purpose = settings.role or _implied(survey, floor)
    needed = _NEEDS.get(purpose, ())
    # Other rooms may keep a start and stairs from the map that they were copied from.
    unwanted = [name for name in ("player", "exit") if name not in needed]
    objects = [e for e in objects_of(survey, terrain, floor) if e.class_name not in unwanted]
    for fault in _faults(survey, purpose, objects):
        survey.problems.add(survey.file, fault)
    if purpose is Purpose.AMBUSH and not _is_all_a_fight(survey, floor):
        survey.problems.add(survey.file, "an ambush needs a `spawner` that covers all of its floor")
    survey.problems.raise_any()
    hall = hall_of(survey, floor - terrain.pits, objects)
    standing = (entry for entry in objects if entry.class_name not in _AREAS)
    spots = hall - Region.of(tile for entry in standing for tile in tiles_of(entry, floor))
    if len(spots) < _FEWEST_SPOTS:
        raise InputError(f"{survey.file}: needs at least {_FEWEST_SPOTS} tiles of clear floor")
    return Room(
        path=path,
        purpose=purpose,
        zones=settings.zones,
        weight=settings.weight,
        floor=floor,
        pits=floor & terrain.pits,
        hall=hall,
        spots=tuple(spots),
        doorways={} if purpose is Purpose.ARENA else doorways_of(survey, hall, spots, objects),
        decor=dict(_decor(survey.tiled, floor)),
        objects=tuple(objects),
        warnings=tuple(_warnings(survey)),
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


def _implied(survey: Survey, floor: Region) -> Purpose:
    if survey.objects("shop"):
        return Purpose.SHOP
    if any(setting(door, "prisoner") for door in survey.objects("door")):
        return Purpose.CELL
    return Purpose.AMBUSH if _is_all_a_fight(survey, floor) else Purpose.ORDINARY


def _is_all_a_fight(survey: Survey, floor: Region) -> bool:
    """The player can walk out of a smaller one, or round it."""
    return any(not floor - entry.shape.area(floor) for entry in survey.objects("spawner"))


def _faults(survey: Survey, purpose: Purpose, objects: Sequence[MapObject]) -> Iterator[str]:
    for needed in _NEEDS.get(purpose, ()):
        if not survey.objects(needed):
            yield f"its role is {purpose}, so it needs an object of class `{needed}`"
    for entry in objects:
        place = f"object {entry.id} ({entry.class_name})"
        if purpose is Purpose.START and entry.class_name in _DANGERS:
            yield f"{place}: a start must be safe; move this to another room"
        golden = any(match(setting(entry, name), [GOLD_KEY]) for name in _WAYS_TO_NAME_A_KEY)
        if golden and purpose is not Purpose.ARENA:
            yield f"{place}: the {GOLD_KEY} is kept for the way to the stairs; use a plain key"


def _warnings(survey: Survey) -> Iterator[str]:
    yield from unread_outside_objects(survey, RoomSettings.model_fields)
    for entry in survey.objects("enemy"):
        boss = match(setting(entry, "role"), [BOSS])
        if boss and not match(setting(entry, "drops") or GOLD_KEY, [GOLD_KEY]):
            cause = f"drops does nothing here; a boss drops the {GOLD_KEY}"
            yield f"{survey.origin(entry)}: warning: {cause}"


def _decor(tiled: TiledMap, floor: Region) -> Iterator[tuple[Tile, str]]:
    names = {key: lookup(tile.properties, "name") for key, tile in tiled.tiles.items()}
    for layer in (layer for layer in tiled.tile_layers if layer.look.visible):
        for row, column in np.argwhere(layer.cells).tolist():
            tile = tiled.corner[0] + column, tiled.corner[1] + row
            name = names[layer.cells[row, column]]
            if name and tile in floor and not name.startswith(("floor", "shadow")):
                yield tile, name

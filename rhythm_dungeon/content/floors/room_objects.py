"""A room's objects, rewritten so that they mean the same however it is turned and wherever it lies.

On a floor, an enemy could otherwise link to the name of an area in another room, and a slanting
route could pass a corner on its other side.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from rhythm_dungeon.content.floors.rooms import setting, with_settings
from rhythm_dungeon.content.floors.turning import square
from rhythm_dungeon.content.levels.arenas import spawner_of
from rhythm_dungeon.content.levels.links import LINKS, Linker
from rhythm_dungeon.content.levels.survey import CLASSES, Survey, keeps_its_picture
from rhythm_dungeon.content.levels.terrain import Terrain
from rhythm_dungeon.content.tiled.maps import MapObject
from rhythm_dungeon.content.tiled.shapes import Form, Shape, tile_at
from rhythm_dungeon.engine.basics.names import match
from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import Tile, line
from rhythm_dungeon.engine.definitions.level import Route

_REDRAWN = ("wall", "pit", "route", "waypoint", "zone")
_AREAS = (
    "boundary",
    "detection_area",
    "group",
    "spawner",
    "high_ground",
    "door",
    "barrier",
    "trap",
)
_NAMED_FOR_THEIR_KIND = ("item", "weapon", "rack", "trap")
_OVERHANG_TILES = 2
"""Less than there is between two rooms."""


def objects_of(survey: Survey, terrain: Terrain, floor: Region) -> Iterator[MapObject]:
    linker = Linker(survey, terrain)
    for id_, route in linker.routes.items():
        yield MapObject(id_, "", "route", _straightened(route), {})
    for class_name in (name for name in CLASSES if name not in _REDRAWN):
        for entry in survey.objects(class_name):
            with survey.problems.noting():
                yield _plain(entry, class_name, survey, linker, floor)


def tiles_of(entry: MapObject, floor: Region) -> Iterable[Tile]:
    return route_tiles(entry) if entry.class_name == "route" else entry.shape.area(floor)


def route_tiles(route: MapObject) -> list[Tile]:
    corners = [tile_at(point) for point in route.shape.points]
    corners += corners[:1] if route.shape.form is Form.POLYGON else []
    return [corners[0], *(step for leg in pairwise(corners) for step in line(*leg))]


def _plain(
    entry: MapObject, class_name: str, survey: Survey, linker: Linker, floor: Region
) -> MapObject:
    if class_name == "enemy":
        entry = _enemy(entry, survey, linker)
    elif class_name in _AREAS:
        entry = replace(entry, shape=_kept_near(entry.shape, floor))
    else:
        entry = replace(entry, shape=square(entry.shape.tile()))
    if not (entry.shape.area(floor) & floor or class_name in ("prop", "sign", "light")):
        survey.blame(entry, "is in a wall")
    if class_name in _NAMED_FOR_THEIR_KIND:
        entry = with_settings(entry, kind=setting(entry, "kind") or entry.name)
    if class_name == "sign" and entry.lettering:
        entry = with_settings(entry, text=setting(entry, "text") or entry.lettering.text)
    if class_name == "barrier" and (spawner := spawner_of(entry, survey)):
        entry = with_settings(entry, spawner=spawner.id)  # On a floor, another could be nearer.
    if class_name == "spawner":
        named = linker.named(entry)  # On a floor, objects have no names.
        entry = with_settings(entry, **{link: getattr(named, link) for link in LINKS})
    picture = entry.tile if keeps_its_picture(entry) else None
    return replace(entry, name="", class_name=class_name, tile=picture, lettering=None)


def _enemy(entry: MapObject, survey: Survey, linker: Linker) -> MapObject:
    """It covers just the tiles that it may stand on, and has a `kind` only if that is settled."""
    kinds = survey.library.kinds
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

"""Patrol routes, from lines and from numbered waypoints."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from rhythm_dungeon.content.levels.survey import Survey
from rhythm_dungeon.content.levels.terrain import Terrain
from rhythm_dungeon.content.tiled.maps import MapObject
from rhythm_dungeon.content.tiled.shapes import Form, tile_at
from rhythm_dungeon.engine.basics.tiles import Tile, line
from rhythm_dungeon.engine.definitions.level import Route

Corner = tuple[MapObject, Tile]


@dataclass(frozen=True)
class DrawnRoute:
    objects: Sequence[MapObject]
    """A link may name any of them. The first one's id is the route's."""
    route: Route

    @property
    def id(self) -> int:
        return self.objects[0].id


def read_routes(survey: Survey, terrain: Terrain) -> list[DrawnRoute]:
    routes = []
    for entry in survey.objects("route"):
        if entry.shape.form in (Form.POLYLINE, Form.POLYGON):
            corners = [(entry, tile_at(point)) for point in entry.shape.points]
            route = _filled(survey, terrain, corners, loops=entry.shape.form is Form.POLYGON)
            routes.append(DrawnRoute([entry], route))
        else:
            survey.blame(entry, f"is a {entry.shape.form}; draw a polyline or a polygon")
    for points in _waypoint_sets(survey):
        corners = [(entry, entry.shape.tile()) for entry in points]
        routes.append(DrawnRoute(points, _filled(survey, terrain, corners, loops=True)))
    return routes


def _waypoint_sets(survey: Survey) -> Iterator[list[MapObject]]:
    by_layer = sorted(survey.objects("waypoint"), key=lambda entry: survey.layers[entry.id])
    for _, entries in groupby(by_layer, key=lambda entry: survey.layers[entry.id]):
        numbered: dict[int, MapObject] = {}
        for entry in entries:
            digits = re.fullmatch(r"\D*(\d{1,9})\s*", entry.name)
            if digits is None:
                survey.blame(entry, f'is named "{entry.name}"; name waypoints 1, 2, 3...')
            elif (first := numbered.setdefault(int(digits[1]), entry)) is not entry:
                cause = f"has the same number as object {first.id}; give each route its own layer"
                survey.blame(entry, cause)
        if numbered:
            yield [entry for _, entry in sorted(numbered.items())]


def _filled(survey: Survey, terrain: Terrain, corners: list[Corner], loops: bool) -> Route:
    first, start = corners[0]
    tiles = [start]
    for (entry, here), (_, there) in pairwise([*corners, corners[0]] if loops else corners):
        outside = [end for end in (here, there) if terrain.fault(end) == "outside the map"]
        leg = outside or _leg(terrain, here, there)
        blocked = next((tile for tile in [here, *leg] if terrain.fault(tile, flies=True)), None)
        if blocked is not None:
            where = "outside the map" if outside else "through a wall"
            cause = f"the route runs {where} at tile {blocked[0]},{blocked[1]}"
            survey.problems.add(survey.origin(entry, here), cause)
        tiles += leg
    if len(tiles) == 1:
        survey.blame(first, "the route is only one tile long")
    return Route(tuple(tiles[:-1] if loops and len(tiles) > 1 else tiles), loops)


def _leg(terrain: Terrain, start: Tile, end: Tile) -> list[Tile]:
    """A slanting line passes some corners on either side; it takes the side that is open."""
    forward, backward = line(start, end), [*line(end, start)[::-1], end][1:]
    blocked = any(terrain.fault(tile) for tile in forward)
    return backward if blocked and not any(terrain.fault(tile) for tile in backward) else forward

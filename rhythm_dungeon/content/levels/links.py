"""Which route, boundary, detection area and group an enemy belongs to."""

from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np

from rhythm_dungeon.content.levels.routes import read_routes
from rhythm_dungeon.content.levels.survey import Survey, lookup
from rhythm_dungeon.content.levels.terrain import Terrain
from rhythm_dungeon.content.tiled.maps import MapObject
from rhythm_dungeon.content.tiled.shapes import Form
from rhythm_dungeon.engine.basics.names import squashed
from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.level import Links
from rhythm_dungeon.errors import InputError, suggestion

LINKS = ("route", "boundary", "detection_area", "group")


class Linker:
    def __init__(self, survey: Survey, terrain: Terrain) -> None:
        self._survey = survey
        drawn = read_routes(survey, terrain)
        self.routes = {each.id: each.route for each in drawn}
        self.boundaries = _areas(survey, terrain, "boundary")
        self.detection_areas = _areas(survey, terrain, "detection_area")
        self.groups = _areas(survey, terrain, "group")
        self._owners: Mapping[str, Callable[[Tile], int | None]] = {
            "route": {t: id_ for id_, r in reversed(self.routes.items()) for t in r.tiles}.get,
            "boundary": _smallest_at(self.boundaries, terrain),
            "detection_area": _smallest_at(self.detection_areas, terrain),
            "group": _smallest_at(self.groups, terrain),
        }
        self._names = {
            "route": _names((each.id, each.objects) for each in drawn),
            **{link: _names((e.id, [e]) for e in survey.objects(link)) for link in LINKS[1:]},
        }

    def links(self, entry: MapObject, tile: Tile) -> Links:
        """Those that its properties name, and otherwise those that it stands on."""
        found = [self._named(entry, link) or self._owners[link](tile) for link in LINKS]
        return Links(*found)

    def _named(self, entry: MapObject, link: str) -> int | None:
        value, names = lookup(entry.properties, link), self._names[link]
        if not value or value == "0":  # Tiled's object property, left unset.
            return None
        if squashed(value) not in names:
            hint = suggestion(value, names)
            raise InputError(f'{self._survey.origin(entry)}: there is no {link} "{value}"; {hint}')
        return names[squashed(value)]


def _areas(survey: Survey, terrain: Terrain, class_name: str) -> dict[int, Region]:
    areas = {}
    for entry in survey.objects(class_name):
        if entry.shape.form in (Form.POINT, Form.POLYLINE):
            cause = f"is a {entry.shape.form}; draw a rectangle, an ellipse or a polygon"
            survey.blame(entry, cause)
        areas[entry.id] = entry.shape.area(terrain.open_tiles)
    return areas


def _smallest_at(areas: Mapping[int, Region], terrain: Terrain) -> Callable[[Tile], int | None]:
    whole = terrain.open_tiles
    ids = sorted(areas, key=lambda id_: (len(areas[id_]), id_), reverse=True)
    owners = np.zeros(whole.mask.shape, np.int32)
    for number, area in enumerate((areas[id_] for id_ in ids), 1):
        if whole.spans(area.corner):
            x, y = area.left - whole.left, area.top - whole.top
            owners[y : y + area.height, x : x + area.width][area.mask] = number

    def owner(tile: Tile) -> int | None:
        number = whole.spans(tile) and int(owners[tile[1] - whole.top, tile[0] - whole.left])
        return ids[number - 1] if number else None

    return owner


def _names(owners: Iterable[tuple[int, Sequence[MapObject]]]) -> dict[str, int]:
    """A link gives an object's id, as Tiled's object properties do, or else its name."""
    pairs = [(id_, entry) for id_, entries in owners for entry in entries]
    by_name = {squashed(entry.name): id_ for id_, entry in reversed(pairs) if entry.name}
    return by_name | {str(entry.id): id_ for id_, entry in pairs}

"""Which route, boundary, detection area and group an enemy belongs to."""

from collections.abc import Iterable, Sequence

from rhythm_dungeon.content.levels.routes import read_routes
from rhythm_dungeon.content.levels.survey import Survey, lookup
from rhythm_dungeon.content.levels.terrain import Terrain
from rhythm_dungeon.content.tiled.maps import MapObject
from rhythm_dungeon.content.tiled.shapes import Form
from rhythm_dungeon.engine.basics.names import squashed
from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.level import LinkMap, Links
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
        self.map = LinkMap(
            terrain.open_tiles, self.routes, self.boundaries, self.detection_areas, self.groups
        )
        self._names = {
            "route": _names((each.id, each.objects) for each in drawn),
            **{link: _names((e.id, [e]) for e in survey.objects(link)) for link in LINKS[1:]},
        }

    def links(self, entry: MapObject, tile: Tile) -> Links:
        """Those that its properties name, and otherwise those that it stands on."""
        return self.named(entry).over(self.map.at(tile))

    def named(self, entry: MapObject) -> Links:
        return Links(*(self._named(entry, link) for link in LINKS))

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


def _names(owners: Iterable[tuple[int, Sequence[MapObject]]]) -> dict[str, int]:
    """A link gives an object's id, as Tiled's object properties do, or else its name."""
    pairs = [(id_, entry) for id_, entries in owners for entry in entries]
    by_name = {squashed(entry.name): id_ for id_, entry in reversed(pairs) if entry.name}
    return by_name | {str(entry.id): id_ for id_, entry in pairs}

"""A map's enemies are placed, linked to their routes, areas and groups, and checked."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from rhythm_dungeon.content.effect_warnings import enemy_trigger_causes
from rhythm_dungeon.content.levels.map_objects import MapObjects, lookup
from rhythm_dungeon.content.levels.object_classes import LINKS
from rhythm_dungeon.content.levels.object_settings import EnemyKindSettings
from rhythm_dungeon.content.settings.migration import OLD_ENEMY_SETTINGS
from rhythm_dungeon.content.settings.nodes import Node, merge_nodes, nest_under
from rhythm_dungeon.content.tiled.model import MapObject
from rhythm_dungeon.content.tiled.shapes import ShapeKind, tile_at
from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.registry import match, normalise_name
from rhythm_dungeon.engine.basics.tiles import Tile, footprint, line
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.definitions.level import LinkMap, Links, Placement, Role, Route, Thing
from rhythm_dungeon.engine.definitions.rules import definition_name
from rhythm_dungeon.engine.definitions.team import team_warnings
from rhythm_dungeon.engine.definitions.terrain import Terrain
from rhythm_dungeon.engine.movement.spawning import needed_links
from rhythm_dungeon.engine.vocabulary import REGISTRIES
from rhythm_dungeon.errors import InputError, suggestion

_Corner = tuple[MapObject, Tile]

_MISSING_LINK_CAUSES = {
    "route": "no route passes through its tile",
    "boundary": "it stands in no boundary",
    "detection_area": "it stands in no detection_area",
}

_TYPE_SPECIFIC_SETTINGS = {
    "pause_beats": ("idle", ("waypoint",)),
    **dict.fromkeys(
        ("view_degrees", "notice_beats", "hearing_percent", "forget_beats"),
        ("detection", ("sight",)),
    ),
    "stray_every_steps": ("movement", ("wander", "wondering")),
    "flee_tiles": ("movement", ("repelled",)),
    "ground_tiles": ("movement", ("stand_ground",)),
}
"""Only some idle, detection or movement types read these settings. Each maps to those types."""


@dataclass(frozen=True)
class _DrawnRoute:
    """This is a patrol route, with the line or the waypoints that it was drawn as."""

    objects: Sequence[MapObject]
    """A link may name any of these objects. The first one's id is the route's."""
    route: Route

    @property
    def id(self) -> int:
        return self.objects[0].id


def _read_routes(map_objects: MapObjects, terrain: Terrain) -> list[_DrawnRoute]:
    """Reads the patrol routes, from lines and from each layer's numbered waypoints."""
    routes = []
    for entry in map_objects.objects("route"):
        if entry.shape.form in (ShapeKind.POLYLINE, ShapeKind.POLYGON):
            corners = [(entry, tile_at(point)) for point in entry.shape.points]
            route = _trace_route(
                map_objects, terrain, corners, loops=entry.shape.form is ShapeKind.POLYGON
            )
            routes.append(_DrawnRoute([entry], route))
        else:
            map_objects.add_problem(entry, f"is a {entry.shape.form}; draw a polyline or a polygon")
    for points in _waypoint_sets(map_objects):
        corners = [(entry, entry.shape.tile()) for entry in points]
        routes.append(_DrawnRoute(points, _trace_route(map_objects, terrain, corners, loops=True)))
    return routes


def _waypoint_sets(map_objects: MapObjects) -> Iterator[list[MapObject]]:
    by_layer = sorted(
        map_objects.objects("waypoint"), key=lambda entry: map_objects.layers[entry.id]
    )
    for _, entries in groupby(by_layer, key=lambda entry: map_objects.layers[entry.id]):
        numbered: dict[int, MapObject] = {}
        for entry in entries:
            digits = re.fullmatch(r"\D*(\d{1,9})\s*", entry.name)
            if digits is None:
                map_objects.add_problem(
                    entry, f'is named "{entry.name}"; name waypoints 1, 2, 3...'
                )
            elif (first := numbered.setdefault(int(digits[1]), entry)) is not entry:
                cause = f"has the same number as object {first.id}; give each route its own layer"
                map_objects.add_problem(entry, cause)
        if numbered:
            yield [entry for _, entry in sorted(numbered.items())]


def _trace_route(
    map_objects: MapObjects, terrain: Terrain, corners: list[_Corner], loops: bool
) -> Route:
    """Returns the route through the corners, tile by tile, and reports where it is blocked."""
    first, start = corners[0]
    tiles = [start]
    for (entry, here), (_, there) in pairwise([*corners, corners[0]] if loops else corners):
        outside = [end for end in (here, there) if terrain.fault(end) == "outside the map"]
        segment = outside or _segment(terrain, here, there)
        blocked = next((tile for tile in [here, *segment] if terrain.fault(tile, flies=True)), None)
        if blocked is not None:
            where = "outside the map" if outside else "through a wall"
            cause = f"the route runs {where} at tile {blocked[0]},{blocked[1]}"
            map_objects.problems.add(map_objects.origin(entry, here), cause)
        tiles += segment
    if len(tiles) == 1:
        map_objects.add_problem(first, "the route is only one tile long")
    return Route(tuple(tiles[:-1] if loops and len(tiles) > 1 else tiles), loops)


def _segment(terrain: Terrain, start: Tile, end: Tile) -> list[Tile]:
    """Returns the steps between two tiles. A slanting line passes a corner on the open side."""
    forward, backward = line(start, end), [*line(end, start)[::-1], end][1:]
    blocked = any(terrain.fault(tile) for tile in forward)
    return backward if blocked and not any(terrain.fault(tile) for tile in backward) else forward


class LinkResolver:
    """Finds the route, boundary, detection area and group that an enemy belongs to."""

    def __init__(self, map_objects: MapObjects, terrain: Terrain) -> None:
        self._map_objects = map_objects
        drawn = _read_routes(map_objects, terrain)
        self.routes = {each.id: each.route for each in drawn}
        self.boundaries = _areas(map_objects, terrain, "boundary")
        self.detection_areas = _areas(map_objects, terrain, "detection_area")
        self.groups = _areas(map_objects, terrain, "group")
        self.map = LinkMap(
            terrain.open_tiles, self.routes, self.boundaries, self.detection_areas, self.groups
        )
        self._names = {
            "route": _names((each.id, each.objects) for each in drawn),
            **{link: _names((e.id, [e]) for e in map_objects.objects(link)) for link in LINKS[1:]},
        }

    def links(self, entry: MapObject, tile: Tile) -> Links:
        """Returns the links that an object names, filled in from those that it stands on."""
        return self.named(entry).over(self.map.at(tile))

    def named(self, entry: MapObject) -> Links:
        """Returns the links that an object's properties name."""
        return Links(*(self._named(entry, link) for link in LINKS))

    def _named(self, entry: MapObject, link: str) -> int | None:
        value, names = lookup(entry.properties, link), self._names[link]
        if not value or value == "0":  # Tiled writes 0 for an unset object property.
            return None
        if normalise_name(value) not in names:
            hint = suggestion(value, names)
            raise InputError(
                f'{self._map_objects.origin(entry)}: there is no {link} "{value}"; {hint}'
            )
        return names[normalise_name(value)]


def _areas(map_objects: MapObjects, terrain: Terrain, class_name: str) -> dict[int, Region]:
    areas = {}
    for entry in map_objects.objects(class_name):
        if entry.shape.form in (ShapeKind.POINT, ShapeKind.POLYLINE):
            cause = f"is a {entry.shape.form}; draw a rectangle, an ellipse or a polygon"
            map_objects.add_problem(entry, cause)
        areas[entry.id] = entry.shape.area(terrain.open_tiles)
    return areas


def _names(owners: Iterable[tuple[int, Sequence[MapObject]]]) -> dict[str, int]:
    """Maps each object's id and name to its link's id, since a link may give either."""
    pairs = [(id_, entry) for id_, entries in owners for entry in entries]
    by_name = {normalise_name(entry.name): id_ for id_, entry in reversed(pairs) if entry.name}
    return by_name | {str(entry.id): id_ for id_, entry in pairs}


class PlacementChecker:
    """Checks that each body starts on floor that nothing else occupies."""

    def __init__(self, map_objects: MapObjects, terrain: Terrain, things: Iterable[Thing]) -> None:
        self._map_objects = map_objects
        self._terrain = terrain
        self._blockers = {thing.tile: thing for thing in things if thing.blocks}
        self._taken = {tile: (thing.id, str(thing.role)) for tile, thing in self._blockers.items()}

    def occupy(self, entry: MapObject, place: Tile, size: int = 1, flies: bool = False) -> None:
        """Claims the tiles under a body, and reports the first that is blocked or taken."""
        for tile in footprint(place, size):
            other, what = self._taken.setdefault(tile, (entry.id, entry.class_name))
            if fault := self._terrain.fault(tile, flies):
                cause = f"stands {fault}" + (f" at tile {tile[0]},{tile[1]}" if size > 1 else "")
            elif other != entry.id:
                cause = f"shares tile {tile[0]},{tile[1]} with object {other} ({what})"
            else:
                continue
            self._map_objects.problems.add(self._map_objects.origin(entry, place), cause)
            return

    def route_fault(self, place: Tile, size: int, flies: bool) -> str | None:
        """Returns what blocks a body at a tile of its route. A door or a gate may open."""
        if self._terrain.fault(place, flies=True):
            return None  # The route itself has been reported.
        for tile in footprint(place, size):
            blocker = self._blockers.get(tile)
            fault = self._terrain.fault(tile, flies)
            if blocker is not None and blocker.role not in (Role.DOOR, Role.GATE):
                return f"through a {blocker.role} at tile {tile[0]},{tile[1]} (object {blocker.id})"
            if fault:
                return f"{fault} at tile {tile[0]},{tile[1]}"
        return None


class EnemyPlacer:
    """Places a map's enemies, each with its overrides and links, and checks that it can work."""

    def __init__(
        self,
        map_objects: MapObjects,
        linker: LinkResolver,
        checker: PlacementChecker,
        patrols: bool,
    ) -> None:
        self._map_objects = map_objects
        self._linker = linker
        self._checker = checker
        self._patrols = patrols
        self.definitions: dict[str, EnemyDefinition] = dict(map_objects.library.kinds)
        self.placements: list[Placement] = []
        for entry in map_objects.objects("enemy"):
            with map_objects.problems.collect():
                self._place(entry)

    def _place(self, entry: MapObject) -> None:
        map_objects, kind = self._map_objects, self._kind(entry)
        names = (*EnemyDefinition.model_fields, *OLD_ENEMY_SETTINGS, *LINKS)
        overrides = map_objects.overrides(
            entry.properties, names, map_objects.origin(entry)
        ).without(*LINKS)
        variant = map_objects.library.add_variant(self.definitions, kind, overrides)
        definition = self.definitions[definition_name(kind, variant)]
        tile = entry.shape.tile(definition.size)
        links = self._linker.links(entry, tile)
        if not overrides.get("idle") and self._would_patrol(definition, links):
            idle = nest_under(["idle"], Node("waypoint", overrides.origin))
            overrides = merge_nodes(overrides, idle, one_layer=True)
            variant = map_objects.library.add_variant(self.definitions, kind, overrides)
            definition = self.definitions[definition_name(kind, variant)]
        placement = Placement(entry.id, kind, tile, variant, links)
        self._checker.occupy(entry, tile, definition.size, definition.flies)
        for cause in self._faults(placement, definition):
            map_objects.problems.add(map_objects.origin(entry, tile), cause)
        self.placements.append(placement)
        warn_of_overrides(map_objects, overrides, [(kind, definition)])

    def _would_patrol(self, definition: EnemyDefinition, links: Links) -> bool:
        """Says whether an enemy is on a route that it can walk, and is not set to patrol yet."""
        if links.route is None or not self._patrols or definition.idle == "waypoint":
            return False
        return definition.movement != "static" and not any(
            self._checker.route_fault(place, definition.size, definition.flies)
            for place in self._linker.routes[links.route].tiles
        )

    def _kind(self, entry: MapObject) -> str:
        kinds = self._map_objects.library.kinds
        implied = entry.class_name if entry.class_name in kinds else match(entry.name, kinds)
        if implied and not lookup(entry.properties, "kind"):
            return implied
        origin = self._map_objects.origin(entry)
        if not self._map_objects.overrides(entry.properties, ["kind"], origin).children:
            raise InputError(f"{origin}: needs a `kind`; {suggestion('', kinds)}")
        return self._map_objects.read(entry.properties, EnemyKindSettings, origin).kind

    def _faults(self, placement: Placement, definition: EnemyDefinition) -> Iterator[str]:
        links, needs = (
            placement.links,
            needed_links(self._map_objects.library.vocabulary, definition),
        )
        for link, setting in needs.items():
            if getattr(links, link) is None:
                yield (
                    f"{setting} needs a {link}, but {_MISSING_LINK_CAUSES[link]}; "
                    f"draw one, or give it a `{link}` property"
                )
        if links.route is not None and "route" in needs:
            for place in self._linker.routes[links.route].tiles:
                if cause := self._checker.route_fault(place, definition.size, definition.flies):
                    yield f"its route (object {links.route}) would take it {cause}"
                    break
        if links.boundary is not None and definition.movement == "stand_ground":
            ground = self._linker.boundaries[links.boundary]
            if not all(tile in ground for tile in footprint(placement.tile, definition.size)):
                yield f"it stands off the ground that it keeps (boundary {links.boundary})"


def warn_of_overrides(
    map_objects: MapObjects, overrides: Node, enemies: Sequence[tuple[str, EnemyDefinition]]
) -> None:
    """Warns of an object's settings that do nothing for its (kind, definition) `enemies`."""
    if not overrides.children:
        return
    causes = []
    for name, (chooser, readers) in _TYPE_SPECIFIC_SETTINGS.items():
        # A plug-in's type may read any setting.
        ignoring = [each for each in REGISTRIES[chooser] if each not in readers]
        every = [e for _, each in enemies for e in (each, *each.overlays.values())]
        if _gives(overrides, name) and all(getattr(each, chooser) in ignoring for each in every):
            causes.append(f"{name} does nothing without `{chooser}: {readers[0]}`")
    for kind, definition in enemies if overrides.get("actions") or overrides.get("contact") else ():
        inherited = list(_attack_warnings(map_objects.library.kinds[kind]))
        causes += (cause for cause in _attack_warnings(definition) if cause not in inherited)
    for kind, definition in enemies:
        inherited = list(map_objects.library.kinds[kind].rhythm_warnings())
        causes += (cause for cause in definition.rhythm_warnings() if cause not in inherited)
        causes += definition.overlay_warnings() if overrides.get("during") else ()
        teams = map_objects.library.own_rules.teams
        causes += team_warnings(definition.team, teams) if overrides.get("team") else ()
        if overrides.get("triggers"):
            causes += enemy_trigger_causes(map_objects.library, definition.triggers)
    map_objects.warnings += (
        f"{overrides.origin}: warning: {cause}" for cause in dict.fromkeys(causes)
    )


def _gives(overrides: Node, name: str) -> bool:
    """Says whether an object gives a setting, plainly or during a section."""
    during = overrides.get("during")
    return any(layer.get(name) for layer in (overrides, *(during.parts if during else ())))


def _attack_warnings(definition: EnemyDefinition) -> Iterator[str]:
    attacks = {f'attack "{name}"': action.own_attack for name, action in definition.actions.items()}
    for what, attack in {**attacks, "contact": definition.contact}.items():
        yield from (f"its {what} {warning}" for warning in (attack.warnings() if attack else ()))

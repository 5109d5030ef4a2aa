"""A map's objects sorted by the game's classes, and how to read and to name each."""

import math
import re
from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import TypeVar, get_origin

from pydantic import TypeAdapter

from rhythm_dungeon.content.files import shown
from rhythm_dungeon.content.levels.slips import recognised, slip_for
from rhythm_dungeon.content.levels.solidity import YES, is_solid_layer, is_solid_object, says_solid
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.problems import Problems
from rhythm_dungeon.content.settings.nodes import Node, Origin, layered, nested
from rhythm_dungeon.content.settings.validation import validated
from rhythm_dungeon.content.tiled.maps import MapObject, Properties, TiledMap
from rhythm_dungeon.content.tiled.shapes import Form
from rhythm_dungeon.engine.basics.names import match
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.definitions.hero import HeroDefinition
from rhythm_dungeon.engine.definitions.settings import Settings, Vocabulary
from rhythm_dungeon.errors import InputError

S = TypeVar("S", bound=Settings)

CLASSES = (
    *("player", "exit", "enemy", "wall", "pit"),
    *("route", "waypoint", "boundary", "detection_area"),
    *("door", "chest", "item", "prop", "sign"),
    *("weapon", "rack", "barrel", "seat", "bed", "high_ground"),
    *("group", "spawner", "barrier", "zone"),
    *("shop", "trap", "light"),
)
_LISTS = tuple(
    name
    for shape in (EnemyDefinition, HeroDefinition)
    for name, field in shape.model_fields.items()
    if get_origin(field.annotation) is tuple
)
MOST_COVERED_TILES = 64_000_000
_TILES_A_STEP = 32
"""A step along a line costs as much to hold as this many tiles of an area."""


class Survey:
    def __init__(self, tiled: TiledMap, library: Library) -> None:
        self.tiled = tiled
        self.library = library
        self.problems = Problems()
        self.problems.extend(tiled.faults)
        self.warnings: list[str] = []
        self.file = shown(tiled.path)
        self.layers: dict[int, int] = {}
        """By each object's id, the place of its layer."""
        self._objects: dict[str, list[MapObject]] = {name: [] for name in CLASSES}
        self._known = (*CLASSES, *library.kinds)
        everything = (entry for layer in tiled.object_layers for entry in layer.objects)
        self._has_start = any(recognised(entry.class_name, ("player",)) for entry in everything)
        for place, layer in enumerate(tiled.object_layers):
            solid = is_solid_layer(layer)
            for entry in layer.objects:
                self.layers[entry.id] = place
                self._sort(entry, solid)
        for entries in self._objects.values():
            entries.sort(key=lambda entry: entry.id)
        self._check_extent()

    def objects(self, class_name: str) -> list[MapObject]:
        """By id."""
        return self._objects[class_name]

    @property
    def first_free_id(self) -> int:
        return max(self.layers, default=0) + 1

    @property
    def actors(self) -> frozenset[int]:
        """The objects that the game draws, or hides, in place of their look in Tiled."""
        ours = (entry for entries in self._objects.values() for entry in entries)
        return frozenset(entry.id for entry in ours if not keeps_its_picture(entry))

    def origin(self, entry: MapObject, tile: Tile | None = None) -> Origin:
        x, y = tile or entry.shape.tile()
        what = lookup(entry.properties, "kind") if entry.class_name == "enemy" else None
        what = what or entry.class_name or entry.shape.form
        return Origin(f"{self.file}: object {entry.id} ({what}, tile {x},{y})")

    def blame(self, entry: MapObject, cause: str) -> None:
        self.problems.add(self.origin(entry), cause)

    def read(self, properties: Properties, shape: type[S], origin: Origin) -> S:
        node = self.overrides(properties, tuple(shape.model_fields), origin)
        settings: S = validated(node, _adapter(shape), with_wares(self.library.vocabulary))
        return settings

    def overrides(self, properties: Properties, names: Collection[str], origin: Origin) -> Node:
        """The properties that are, or are slips for, `names`. An empty one means "as it was"."""
        node, known = Node({}, origin), tuple(names)
        for name, value in sorted(properties.items()):
            keys = name.split(".")
            if value.strip() and (recognised(keys[0], known) or slip_for(keys[0], known)):
                node = layered(node, nested(keys, _node(name, value.strip(), origin)))
        return node

    def _sort(self, entry: MapObject, on_solid_layer: bool) -> None:
        name = recognised(entry.class_name or entry.name, self._known)
        if name == "player" and self._has_start and not entry.class_name:
            return  # A mere name gives way to a class.
        is_own = name or says_solid(entry.class_name) is not None
        meant = None if is_own else slip_for(entry.class_name, self._known)
        if meant:
            self.blame(entry, f'class "{entry.class_name}" is unknown; did you mean "{meant}"?')
        elif name or is_solid_object(entry, on_solid_layer):
            entry = replace(entry, class_name=name or "wall")
            self._objects.get(entry.class_name, self._objects["enemy"]).append(entry)

    def _check_extent(self) -> None:
        """Each area is held as a mask, so a great many vast ones would fill the memory."""
        (width, height), covered = self.tiled.size, 0.0
        for shape in (entry.shape for entries in self._objects.values() for entry in entries):
            left, top, right, bottom = shape.bounds
            covered += min(max(right - left, 1), width) * min(max(bottom - top, 1), height)
            if shape.form in (Form.POLYGON, Form.POLYLINE):
                legs = (math.dist(*leg) for leg in pairwise(shape.points))
                covered += _TILES_A_STEP * sum(min(leg, width + height) for leg in legs)
        if covered > MOST_COVERED_TILES:
            cause = f"together cover more than the limit of {MOST_COVERED_TILES:,} tiles"
            raise InputError(f"{self.file}: its areas and routes {cause}")


def with_wares(vocabulary: Vocabulary) -> Vocabulary:
    """A shop or a chest names an item or a weapon."""
    return {**vocabulary, "ware": {**vocabulary["weapon"], **vocabulary["item"]}}


def lookup(properties: Properties, name: str) -> str | None:
    key = match(name, properties)
    return None if key is None else properties[key].strip()


def listed(text: str) -> list[str]:
    """The items of a list property, or of text with commas."""
    return [item.strip() for item in re.split(r"[,\n]", text.strip("[]")) if item.strip()]


def is_set(properties: Properties, name: str) -> bool:
    return (lookup(properties, name) or "").lower() in YES


def keeps_its_picture(entry: MapObject) -> bool:
    """Whether it is a tile object that looks in the game as it does in Tiled."""
    own_prop = entry.class_name == "prop" and not lookup(entry.properties, "kind")
    return entry.tile is not None and (own_prop or entry.class_name == "wall")


def _node(name: str, text: str, origin: Origin) -> Node:
    if recognised(name, _LISTS):
        return Node(tuple(Node(item, origin) for item in listed(text)), origin)
    return Node(None if text == "null" else text, origin)


@lru_cache
def _adapter(shape: type[S]) -> TypeAdapter[S]:
    return TypeAdapter(shape)

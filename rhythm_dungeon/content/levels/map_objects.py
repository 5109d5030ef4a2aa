"""This module sorts a map's objects by the game's classes, and tells what is solid."""

import math
import re
from collections.abc import Collection
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache
from itertools import pairwise
from typing import TypeVar, get_origin

from pydantic import TypeAdapter

from rhythm_dungeon.content.files import shown
from rhythm_dungeon.content.levels.object_classes import CLASSES
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.settings.nodes import Node, Origin, layered, nested
from rhythm_dungeon.content.settings.validation import validated
from rhythm_dungeon.content.tiled.model import Layer, MapObject, MapTile, Properties, TiledMap
from rhythm_dungeon.content.tiled.shapes import Form
from rhythm_dungeon.engine.basics.registry import match, squashed
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.definitions.hero import HeroDefinition
from rhythm_dungeon.engine.definitions.settings import Settings, Vocabulary
from rhythm_dungeon.errors import InputError, Problems

# MERGED solidity: The layer names, classes and properties by which a map says that something is solid.  # noqa: E501

YES = ("true", "yes", "on", "1")
NO = ("false", "no", "off", "0")
_ALWAYS_SOLID = ("walls", "wall", "collision", "collisions")

_COLLIDING = (
    r"coll?is+i?ons?|collid(?:e[sd]?|ers?|e?ables?|ibles?|ing)|block(?:ing|ed|ers?)|obstacles?"
    r"|obstructions?|impass[ai]ble"
)
"""These words make a name solid wherever they stand in it."""
_WALL = r"walls?|solids?|blocks?"
"""These do so only as its last word: `stone walls` are solid, and `wall shadows` are not."""
_WALKABLE = r"walkable|passable"
_NEGATION = r"non|not|no|un|without|ignored?|disabled?|off|free"
_FILLER = (
    r"layers?|tiles?|tilemap|map|objects?|shapes?|box(?:es)?|areas?|lines?|mask|is|has|can|ge"
    r"|level|enabled|movement|player|inner|outer|north|south|east|west|left|right"
)
_SCENERY = (
    r"floors?|ground|back|background|bg|behind|above|over|under|on|in|decor\w*|deco|fake|false"
    r"|secret|shadows?"
)
_HARMLESS = r"triggers?|sensors?"
_KNOWN = re.compile("|".join((_COLLIDING, _WALL, _WALKABLE, _NEGATION, _FILLER)))
_LONGEST_SOLID_NAME = 120


def is_solid_layer(layer: Layer) -> bool:
    """A property decides before a name, and a layer's own name before its group's."""
    switch = solid_switch(layer.properties)
    name = next((name for name in layer.names[::-1] if says_solid(name) is not None), "")
    if match(name, _ALWAYS_SOLID):
        return True
    return bool(says_solid(name)) if switch is None else switch


def is_solid_tile(tile: MapTile) -> bool:
    """Whether a tile's class or properties make it solid, whatever collision shapes it has."""
    switch = solid_switch(tile.properties)
    named = bool(says_solid(tile.class_name))
    return squashed(tile.class_name) == "wall" or (named if switch is None else switch)


def is_solid_object(entry: MapObject, on_solid_layer: bool) -> bool:
    """Whether an object that has none of the game's classes is a wall."""
    if entry.tile and entry.tile.collision:
        return True
    if (switch := solid_switch(entry.properties)) is not None:
        return switch
    if entry.lettering:
        return False
    if entry.shape.form is Form.POINT:  # A point with a class of the author's own is a marker.
        return bool(says_solid(entry.class_name)) if entry.class_name else on_solid_layer
    named = says_solid(entry.class_name or entry.name)
    return on_solid_layer if named is None else named


def solid_switch(properties: Properties) -> bool | None:
    """Returns what a property such as `collides` or `walkable` says, or None if there is none."""
    said = [
        meaning == (value.strip().lower() in YES)
        for name, value in properties.items()
        if (meaning := switch_meaning(name)) is not None and value.strip().lower() in (*YES, *NO)
    ]
    return any(said) if said else None


@lru_cache(maxsize=4096)
def switch_meaning(name: str) -> bool | None:
    """Whether a property that is true means solid. `blocks_light` and its like mean nothing."""
    return says_solid(name) if all(map(_KNOWN.fullmatch, _words(name))) else None


@lru_cache(maxsize=4096)
def says_solid(name: str) -> bool | None:
    """True for `walls_blocking`, False for `no collision`, and None for `trees`."""
    words = [word for word in _words(name) if not re.fullmatch(_FILLER, word)]

    def has(pattern: str) -> bool:
        return any(re.fullmatch(pattern, word) for word in words)

    if has(_HARMLESS):
        return False
    if has(_COLLIDING) or (has(_WALL) and has(_NEGATION)):
        return not has(_NEGATION)
    if has(_WALKABLE):
        return has(_NEGATION)
    if words and re.fullmatch(_WALL, words[-1]) and not has(_SCENERY):
        return True
    return True if words[:1] == ["solid"] and not has(rf"{_SCENERY}|colou?r|fill") else None


def _words(name: str) -> list[str]:
    """Splits at capitals and at all but letters, and splits run-ons such as `nocollision`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:_LONGEST_SOLID_NAME]).casefold()
    words: list[str] = []
    for word in re.findall(r"[^\W\d_]+", spaced):
        parts = _KNOWN.findall(word)
        words += parts if "".join(parts) == word else re.split(f"({_COLLIDING})", word)
    return list(filter(None, words))


# MERGED slips: Tells a slip for one of the game's names from a name of the author's own.

_LIKENESS = 0.82
_LONGEST_NAME = 80
_CLOSE = "qwertyuiop asdfghjkl zxcvbnm kcsz"
"""Neighbours here lie side by side on a keyboard, or sound alike."""


@lru_cache(maxsize=1024)
def recognised(name: str, known: tuple[str, ...]) -> str | None:
    return match(name, known)


@lru_cache(maxsize=1024)
def slip_for(name: str, known: tuple[str, ...]) -> str | None:
    spellings = {squashed(each): each for each in known}
    typed = squashed(name[:_LONGEST_NAME]).removesuffix("type").replace("range", "radius")
    nearest = get_close_matches(typed, spellings, n=1, cutoff=_LIKENESS)
    # A short word is never that alike, and one letter turns `swarm` into `swamp`.
    nearest = nearest or [each for each in spellings if _is_fumbled(typed, each)]
    return spellings[nearest[0]] if nearest else None


def _is_fumbled(typed: str, meant: str) -> bool:
    """Whether two neighbours are swapped or, in five letters or more, one is a near miss."""
    if len(typed) != len(meant):
        return False
    wrong = [(at, a, b) for at, (a, b) in enumerate(zip(typed, meant, strict=True)) if a != b]
    match wrong:
        case [(_, a, b)]:
            return len(meant) >= 5 and (
                bool(re.fullmatch("[aeiou]+", a + b)) or a + b in _CLOSE or b + a in _CLOSE
            )
        case [(first, a, b), (second, c, d)]:
            return second == first + 1 and (a, b) == (d, c)
    return False


# MERGED survey: A map's objects sorted by the game's classes, and how to read and to name each.

S = TypeVar("S", bound=Settings)

_LISTS = tuple(
    name
    for shape in (EnemyDefinition, HeroDefinition)
    for name, field in shape.model_fields.items()
    if get_origin(field.annotation) is tuple
)
MOST_COVERED_TILES = 64_000_000
_TILES_A_STEP = 32
"""A step along a line costs as much to hold as this many tiles of an area."""


class MapObjects:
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

    def settings(self, entry: MapObject, shape: type[S]) -> S:
        """Validates the properties of an object whose class is in `CLASSES`."""
        properties = entry.properties
        if CLASSES[entry.class_name].name_is_kind and entry.name and not lookup(properties, "kind"):
            properties = {**properties, "kind": entry.name}
        return self.read(properties, shape, self.origin(entry))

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

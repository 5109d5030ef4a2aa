"""A map's objects are sorted by the game's classes, and their properties read as settings.

The rules for which names and properties mean "solid" are here too, and so is the test that tells a
typo of one of the game's names from a name of the author's own.
"""

import math
import re
from collections.abc import Collection
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache
from itertools import pairwise
from typing import TypeVar, get_origin

from pydantic import TypeAdapter

from rhythm_dungeon.content.files import display_path
from rhythm_dungeon.content.levels.object_classes import FIRST_CLASSES, with_terrain
from rhythm_dungeon.content.levels.object_settings import is_wiring_property
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.settings.nodes import Node, Origin, merge_nodes, nest_under, parse_yaml
from rhythm_dungeon.content.settings.validation import validate_node
from rhythm_dungeon.content.tiled.model import MapLayer, MapObject, MapTile, Properties, TiledMap
from rhythm_dungeon.content.tiled.shapes import ShapeKind
from rhythm_dungeon.engine.basics.registry import match, normalise_name
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.definitions.hero import HeroDefinition
from rhythm_dungeon.engine.definitions.settings import Settings, Vocabulary
from rhythm_dungeon.errors import InputError, Problems, suggestion

TRUE_WORDS = ("true", "yes", "on", "1")
FALSE_WORDS = ("false", "no", "off", "0")

_COLLIDING = (
    r"coll?is+i?ons?|collid(?:e[sd]?|ers?|e?ables?|ibles?|ing)|block(?:ing|ed|ers?)|obstacles?"
    r"|obstructions?|impass[ai]ble"
)
"""These words make a name solid wherever they stand in it."""
_WALL = r"walls?|solids?|blocks?"
"""These words make a name solid only at its end: `stone walls` are, and `wall shadows` are not."""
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
_MAX_SOLID_NAME_LENGTH = 120

_MIN_SIMILARITY = 0.82
_MAX_TYPO_LENGTH = 80
_SIMILAR_LETTERS = "qwertyuiop asdfghjkl zxcvbnm kcsz"
"""Letters that are adjacent in this string are adjacent on a keyboard, or sound alike."""

S = TypeVar("S", bound=Settings)

_LIST_SETTINGS = tuple(
    name
    for model in (EnemyDefinition, HeroDefinition)
    for name, field in model.model_fields.items()
    if get_origin(field.annotation) is tuple
)
_OVERLAY_PREFIX = re.compile(r"^during\.[^.]*\.", re.IGNORECASE)
_KIND_SORTS = {"rack": "weapon"}
"""The `kind` of any other class that may be given by name is of the sort with the class's name."""
MAX_COVERED_TILES = 64_000_000
_COST_TILES_PER_STEP = 32
"""A step along a line costs as much to hold as this many tiles of an area."""


class MapObjects:
    """Sorts a map's objects by class, reads their settings, and collects the map's problems."""

    def __init__(self, tiled: TiledMap, library: Library, plain: Collection[int] = ()) -> None:
        """Reads the `plain` objects as if the classes that are newer than 0.1.0 did not exist."""
        self.tiled = tiled
        self.library = library
        self.problems = Problems()
        self.problems.extend(tiled.faults)
        self.forgiven = Problems()
        """These problems are warnings in play, and only `check` refuses them."""
        self.warnings: list[str] = []
        self.unproven: list[str] = []
        """These warnings are of exits to which `check` found no way, though there may be one."""
        self.notes: list[str] = []
        """These lines say what `check` left alone. They are no faults."""
        self.newer: list[int] = []
        """These objects have a class that is newer than 0.1.0, or what looks like a typo of one."""
        self.plain = plain
        """These objects have a fault of their own, so their class is set aside."""
        self.file = display_path(tiled.path)
        self.layers: dict[int, int] = {}
        """This maps each object's id to the index of its layer among the object layers."""
        self.classes = with_terrain(library.own_rules.terrain)
        """These are the game's classes, with every kind of terrain in the library."""
        self._objects: dict[str, list[MapObject]] = {name: [] for name in self.classes}
        self._first = (*FIRST_CLASSES, *library.kinds)
        self._known = (*self._first, *self.classes)
        everything = (entry for layer in tiled.object_layers for entry in layer.objects)
        self._has_start = any(match_cached(entry.class_name, ("player",)) for entry in everything)
        for index, layer in enumerate(tiled.object_layers):
            solid = False if is_scenery_layer(layer) else is_solid_layer(layer) or None
            for entry in layer.objects:
                self.layers[entry.id] = index
                self._classify(entry, solid)
        for entries in self._objects.values():
            entries.sort(key=lambda entry: entry.id)
        self._check_extent()

    def objects(self, class_name: str) -> list[MapObject]:
        """Returns the objects of one of the game's classes, sorted by id."""
        return self._objects[class_name]

    @property
    def first_free_id(self) -> int:
        return max(self.layers, default=0) + 1

    @property
    def actors(self) -> frozenset[int]:
        """Returns the ids of the objects whose look in Tiled the game replaces or hides."""
        ours = (entry for entries in self._objects.values() for entry in entries)
        return frozenset(entry.id for entry in ours if not keeps_its_picture(entry))

    def origin(self, entry: MapObject, tile: Tile | None = None) -> Origin:
        """Returns how a message names an object: by its file, id, class and tile."""
        x, y = tile or entry.shape.tile()
        what = lookup(entry.properties, "kind") if entry.class_name == "enemy" else None
        what = what or entry.class_name or entry.shape.form
        return Origin(f"{self.file}: object {entry.id} ({what}, tile {x},{y})", subject=what)

    def add_problem(self, entry: MapObject, cause: str) -> None:
        self.problems.add(self.origin(entry), cause)

    def forgive(self, entry: MapObject, cause: str) -> None:
        """Notes a fault that the level can be played with."""
        self.forgiven.add(self.origin(entry), cause)

    def read(self, properties: Properties, model: type[S], origin: Origin) -> S:
        """Validates those of the properties that belong to a settings class."""
        node = self.overrides(properties, tuple(model.model_fields), origin)
        settings: S = validate_node(node, _adapter(model), with_wares(self.library.vocabulary))
        return settings

    def settings(self, entry: MapObject, model: type[S]) -> S:
        """Validates the properties of an object whose class is in `CLASSES`."""
        properties = entry.properties
        if self.classes[entry.class_name].name_is_kind and not lookup(properties, "kind"):
            properties = {**properties, "kind": entry.name}
            if not (
                entry.name or self.overrides(properties, ["kind"], self.origin(entry)).children
            ):
                kinds = self.library.vocabulary[_KIND_SORTS.get(entry.class_name, entry.class_name)]
                raise InputError(f"{self.origin(entry)}: needs a `kind`; {suggestion('', kinds)}")
        return self.read(properties, model, self.origin(entry))

    def overrides(self, properties: Properties, names: Collection[str], origin: Origin) -> Node:
        """Returns the properties that are `names`, or typos of them, skipping any that is empty."""
        node, known = Node({}, origin), tuple(names)
        for name, value in sorted(properties.items()):
            keys = name.split(".")
            if value.strip() and (match_cached(keys[0], known) or _is_typo(keys[0], known)):
                setting = nest_under(keys, _node(name, value.strip(), origin, self.problems))
                node = merge_nodes(node, setting, one_layer=True)
        return node

    def _classify(self, entry: MapObject, on_solid_layer: bool | None) -> None:
        """Files an object under its class. `on_solid_layer` is None if the layer does not say."""
        # A newer class is never implied by a name, and gives way to a kind of enemy.
        known = self._known if entry.class_name and entry.id not in self.plain else self._first
        name = match_cached(entry.class_name or entry.name, known)
        ground = self.library.own_rules.terrain.get(name or "")
        is_new_ground = ground is not None and not ground.solid and name not in self._first
        if is_new_ground and _is_solid_object(entry, on_solid_layer):
            name = "wall"  # Many maps block their lakes, by a property or on a collision layer.
        if name == "player" and self._has_start and not entry.class_name:
            return  # An object that is only named `player` gives way to one of that class.
        is_own = name or name_solidity(entry.class_name) is not None
        meant = None if is_own else typo_of(entry.class_name, known)
        if (found := name or meant) and found not in self._first:
            self.newer.append(entry.id)
        if meant:
            self.add_problem(
                entry, f'class "{entry.class_name}" is unknown; did you mean "{meant}"?'
            )
        elif name or _is_solid_object(entry, on_solid_layer):
            entry = replace(entry, class_name=name or "wall")
            is_kind = entry.class_name in self.library.kinds and name not in FIRST_CLASSES
            self._objects["enemy" if is_kind else entry.class_name].append(entry)

    def _check_extent(self) -> None:
        """Refuses a map whose areas are so many and so large that their masks would fill memory."""
        (width, height), covered = self.tiled.size, 0.0
        for shape in (entry.shape for entries in self._objects.values() for entry in entries):
            left, top, right, bottom = shape.bounds
            covered += min(max(right - left, 1), width) * min(max(bottom - top, 1), height)
            if shape.form in (ShapeKind.POLYGON, ShapeKind.POLYLINE):
                lengths = (math.dist(*segment) for segment in pairwise(shape.points))
                covered += _COST_TILES_PER_STEP * sum(
                    min(length, width + height) for length in lengths
                )
        if covered > MAX_COVERED_TILES:
            cause = f"together cover more than the limit of {MAX_COVERED_TILES:,} tiles"
            raise InputError(f"{self.file}: its areas and routes {cause}")


def _is_typo(name: str, known: tuple[str, ...]) -> bool:
    """Says whether a property is a typo, which `for_beats` is not of `forget_beats`."""
    return typo_of(name, known) is not None and not is_wiring_property(name)


def with_wares(vocabulary: Vocabulary) -> Vocabulary:
    """Returns the vocabulary with `ware` added, which is any item or weapon."""
    return {**vocabulary, "ware": {**vocabulary["weapon"], **vocabulary["item"]}}


def lookup(properties: Properties, name: str) -> str | None:
    """Returns a property's trimmed text, however its name is spelt, or None if it is absent."""
    key = match(name, properties)
    return None if key is None else properties[key].strip()


def split_list(text: str) -> list[str]:
    """Returns the items of a list property, or of text with commas."""
    return [item.strip() for item in re.split(r"[,\n]", text.strip("[]")) if item.strip()]


def is_set(properties: Properties, name: str) -> bool:
    """Returns whether a property is present and true."""
    return (lookup(properties, name) or "").lower() in TRUE_WORDS


def keeps_its_picture(entry: MapObject) -> bool:
    """Returns whether an object is a tile object that looks in the game as it does in Tiled."""
    own_prop = entry.class_name == "prop" and not lookup(entry.properties, "kind")
    has_figure = lookup(entry.properties, "figure") or is_set(entry.properties, "hidden")
    own_speaker = entry.class_name == "speaker" and not has_figure
    return entry.tile is not None and (own_prop or own_speaker or entry.class_name == "wall")


def _node(name: str, text: str, origin: Origin, problems: Problems) -> Node:
    if match_cached(_OVERLAY_PREFIX.sub("", name), _LIST_SETTINGS):
        if ":" in text:  # Its items have settings of their own, as triggers do.
            return parse_yaml(text, origin.place, problems, numbered=False)
        return Node(tuple(Node(item, origin) for item in split_list(text)), origin)
    return Node(None if text == "null" else text, origin)


@lru_cache
def _adapter(model: type[S]) -> TypeAdapter[S]:
    return TypeAdapter(model)


def is_solid_layer(layer: MapLayer) -> bool:
    """Returns whether a layer blocks movement.

    A layer's own name decides before its group's, and a property overrides both.
    """
    by_property = property_solidity(layer.properties)
    name = next((name for name in layer.names[::-1] if name_solidity(name) is not None), "")
    return bool(name_solidity(name)) if by_property is None else by_property


def is_scenery_layer(layer: MapLayer) -> bool:
    """Returns whether a property such as `solid: false` says that nothing on a layer blocks."""
    return property_solidity(layer.properties) is False


def is_solid_tile(tile: MapTile) -> bool:
    """Returns whether a tile's class or properties make it solid, whatever its collision shapes."""
    by_property = property_solidity(tile.properties)
    named = bool(name_solidity(tile.class_name))
    return normalise_name(tile.class_name) == "wall" or (
        named if by_property is None else by_property
    )


def _is_solid_object(entry: MapObject, on_solid_layer: bool | None) -> bool:
    """Returns whether an object that has none of the game's classes is a wall."""
    if on_solid_layer is False:
        return False
    if entry.tile and entry.tile.collision:
        return True
    if (by_property := property_solidity(entry.properties)) is not None:
        return by_property
    if entry.lettering:
        return False
    if entry.shape.form is ShapeKind.POINT:  # A point with a class of the author's own is a marker.
        return bool(name_solidity(entry.class_name) if entry.class_name else on_solid_layer)
    named = name_solidity(entry.class_name or entry.name)
    return bool(on_solid_layer) if named is None else named


def property_solidity(properties: Properties) -> bool | None:
    """Returns whether properties such as `collides` or `walkable` mean solid, or None if absent."""
    said = [
        meaning == (value.strip().lower() in TRUE_WORDS)
        for name, value in properties.items()
        if (meaning := property_name_solidity(name)) is not None
        and value.strip().lower() in (*TRUE_WORDS, *FALSE_WORDS)
    ]
    return any(said) if said else None


@lru_cache(maxsize=4096)
def property_name_solidity(name: str) -> bool | None:
    """Returns whether a true property of this name means solid, or None, as for `blocks_light`."""
    return name_solidity(name) if all(map(_KNOWN.fullmatch, _words(name))) else None


@lru_cache(maxsize=4096)
def name_solidity(name: str) -> bool | None:
    """Returns whether a name means solid, or None if it says neither.

    `walls_blocking` gives True, `no collision` gives False, and `trees` gives None.
    """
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
    """Splits a name into words, at capitals, at non-letters and in run-ons like `nocollision`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:_MAX_SOLID_NAME_LENGTH]).casefold()
    words: list[str] = []
    for word in re.findall(r"[^\W\d_]+", spaced):
        parts = _KNOWN.findall(word)
        words += parts if "".join(parts) == word else re.split(f"({_COLLIDING})", word)
    return list(filter(None, words))


@lru_cache(maxsize=1024)
def match_cached(name: str, known: tuple[str, ...]) -> str | None:
    """Returns the known name that `name` is a spelling of, or None. It is `match` with a cache."""
    return match(name, known)


@lru_cache(maxsize=1024)
def typo_of(name: str, known: tuple[str, ...]) -> str | None:
    """Returns the known name that `name` is probably a typo of, or None."""
    spellings = {normalise_name(each): each for each in known}
    typed = normalise_name(name[:_MAX_TYPO_LENGTH]).removesuffix("type").replace("range", "radius")
    nearest = get_close_matches(typed, spellings, n=1, cutoff=_MIN_SIMILARITY)
    # A short word is never that alike, and one letter turns `swarm` into `swamp`.
    nearest = nearest or [each for each in spellings if _is_small_typo(typed, each)]
    return spellings[nearest[0]] if nearest else None


def _is_small_typo(typed: str, meant: str) -> bool:
    """Returns whether two adjacent letters are swapped, or one of five or more is a near miss."""
    if len(typed) != len(meant):
        return False
    wrong = [(at, a, b) for at, (a, b) in enumerate(zip(typed, meant, strict=True)) if a != b]
    match wrong:
        case [(_, a, b)]:
            return len(meant) >= 5 and (
                bool(re.fullmatch("[aeiou]+", a + b))
                or a + b in _SIMILAR_LETTERS
                or b + a in _SIMILAR_LETTERS
            )
        case [(first, a, b), (second, c, d)]:
            return second == first + 1 and (a, b) == (d, c)
    return False

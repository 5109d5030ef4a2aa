"""A map's objects sorted by the game's classes, and how to read and to name each."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache
from typing import TypeVar

from pydantic import TypeAdapter

from rhythm_dungeon.content.files import shown
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.problems import Problems
from rhythm_dungeon.content.settings.nodes import Node, Origin, layered, nested
from rhythm_dungeon.content.settings.validation import validated
from rhythm_dungeon.content.tiled.maps import MapObject, Properties, TiledMap
from rhythm_dungeon.engine.basics.names import match, squashed
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.settings import Settings

S = TypeVar("S", bound=Settings)

CLASSES = (
    *("player", "exit", "enemy", "wall", "pit"),
    *("route", "waypoint", "boundary", "detection_area"),
    *("door", "chest", "item", "prop", "sign"),
    *("weapon", "rack", "barrel", "seat", "bed", "high_ground"),
    *("group", "spawner", "barrier", "zone"),
)
_SLIP = 0.82
"""A name at least this like one of ours is a slip; anything less is the author's own."""


class Survey:
    def __init__(self, tiled: TiledMap, library: Library) -> None:
        self.tiled = tiled
        self.library = library
        self.problems = Problems()
        self.file = shown(tiled.path)
        self._objects: dict[str, list[MapObject]] = {name: [] for name in CLASSES}
        known = (*CLASSES, *library.kinds)
        for entry in _numbered(tiled.objects):
            name = _recognised(entry.class_name or entry.name, known)
            if (
                name is None
                and not entry.class_name
                and is_solid_layer(entry.layer_names, entry.layer_properties)
            ):
                name = "wall"
            if name is not None:
                entry = replace(entry, class_name=name)
                self._objects[name if name in CLASSES else "enemy"].append(entry)
            elif meant := _slip_for(entry.class_name, known):
                self.object_to(
                    entry, f'class "{entry.class_name}" is unknown; did you mean "{meant}"?'
                )

    def objects(self, class_name: str) -> list[MapObject]:
        """By id."""
        return self._objects[class_name]

    @property
    def first_free_id(self) -> int:
        ours = (entry for entries in self._objects.values() for entry in entries)
        return max((entry.id for entry in (*self.tiled.objects, *ours)), default=0) + 1

    def origin(self, entry: MapObject, tile: Tile | None = None) -> Origin:
        x, y = tile or entry.shape.tile()
        what = lookup(entry.properties, "kind") if entry.class_name == "enemy" else None
        return Origin(f"{self.file}: object {entry.id} ({what or entry.class_name}, tile {x},{y})")

    def object_to(self, entry: MapObject, cause: str) -> None:
        self.problems.add(self.origin(entry), cause)

    def read(self, properties: Properties, shape: type[S], origin: Origin) -> S:
        node = self.overrides(properties, tuple(shape.model_fields), origin)
        settings: S = validated(node, _adapter(shape), self.library.vocabulary)
        return settings

    def overrides(self, properties: Properties, names: Collection[str], origin: Origin) -> Node:
        """The properties that are, or are slips for, `names`. An empty one means "as it was"."""
        node, known = Node({}, origin), tuple(names)
        for name, value in sorted(properties.items()):
            keys = name.split(".")
            if value.strip() and (_recognised(keys[0], known) or _slip_for(keys[0], known)):
                node = layered(
                    node,
                    nested(keys, Node(None if value.strip() == "null" else value.strip(), origin)),
                )
        return node


def lookup(properties: Properties, name: str) -> str | None:
    key = match(name, properties)
    return None if key is None else properties[key].strip()


def is_set(properties: Properties, name: str) -> bool:
    return (lookup(properties, name) or "").lower() in ("true", "yes", "on", "1")


def is_solid_layer(names: Iterable[str], properties: Properties) -> bool:
    named = any(match(name, ("walls", "wall", "collision", "collisions")) for name in names)
    return named or is_set(properties, "solid")


def _numbered(objects: tuple[MapObject, ...]) -> list[MapObject]:
    """Old maps have no ids, and pasted XML may repeat one; such objects get the next free."""
    by_id: dict[int, MapObject] = {}
    spare = max((entry.id for entry in objects), default=0)
    for entry in objects:
        if entry.id < 1 or entry.id in by_id:
            spare = max(spare, 0) + 1
            entry = replace(entry, id=spare)
        by_id[entry.id] = entry
    return [entry for _, entry in sorted(by_id.items())]


@lru_cache(maxsize=1024)
def _recognised(name: str, known: tuple[str, ...]) -> str | None:
    return match(name, known)


@lru_cache(maxsize=1024)
def _slip_for(name: str, known: tuple[str, ...]) -> str | None:
    spellings: Mapping[str, str] = {squashed(each): each for each in known}
    typed = squashed(name).removesuffix("type").replace("range", "radius")
    nearest = get_close_matches(typed, spellings, n=1, cutoff=_SLIP)
    return spellings[nearest[0]] if nearest else None


@lru_cache
def _adapter(shape: type[S]) -> TypeAdapter[S]:
    return TypeAdapter(shape)

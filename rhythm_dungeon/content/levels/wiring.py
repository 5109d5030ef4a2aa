"""A map's `targets` are followed here, to give the level's wiring.

A map from before there were signals may use these properties for purposes of its own, so a fault
in one never stops a level from playing. It is left out, and `check` reports it.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from rhythm_dungeon.content.levels.map_objects import MapObjects, is_set, lookup, split_list
from rhythm_dungeon.content.levels.object_classes import FIRST_CLASSES, IN_ROOM
from rhythm_dungeon.content.levels.object_settings import (
    TriggerSettings,
    WiringSettings,
    is_targets_property,
)
from rhythm_dungeon.content.tiled.model import MapObject
from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.registry import normalise_name
from rhythm_dungeon.engine.definitions.wiring import LAYER, Wiring, WiringNode, layer_id
from rhythm_dungeon.errors import InputError, suggestion

_MAX_LINKS = 20_000
_ROOM_BOX = re.compile(r"(-?\d{1,6}),(-?\d{1,6}),(\d{1,2}),(\d{1,2})")


def read_wiring(map_objects: MapObjects) -> Wiring:
    """Returns the wiring of a map. It does not depend on the terrain, which signals can change."""
    return _WiringReader(map_objects).wiring()


class _WiringReader:
    """Finds the objects and layers that each object's `targets` name."""

    def __init__(self, map_objects: MapObjects) -> None:
        self._map_objects, self._tiled = map_objects, map_objects.tiled
        self._classes = map_objects.classes
        self._objects = {
            entry.id: (name, entry)
            for name in map_objects.classes
            for entry in map_objects.objects(name)
        }
        self._layers = {layer_id(n): layer for n, layer in enumerate(self._tiled.layers)}

    def wiring(self) -> Wiring:
        targets: dict[int, tuple[int, ...]] = {}
        sources: dict[int, list[int]] = {}
        links = 0
        for id_, (class_name, entry) in sorted(self._objects.items()):
            targets[id_] = tuple(dict.fromkeys(self._targets(class_name, entry)))
            links += len(targets[id_])
            if links > _MAX_LINKS:
                cause = f"takes the map past the limit of {_MAX_LINKS:,} links"
                self._map_objects.forgive(entry, cause)
                del targets[id_]
                break
            for target in targets[id_]:
                sources.setdefault(target, []).append(id_)
        nodes = [
            self._layer_node(id_) if id_ in self._layers else self._node(id_)
            for id_ in sorted({*sources, *(i for i in targets if targets[i] or self._is_node(i))})
        ]
        return Wiring(
            {
                n.id: replace(n, targets=targets.get(n.id, ()), sources=(*sources.get(n.id, ()),))
                for n in nodes
            }
        )

    def _is_node(self, id_: int) -> bool:
        """Says whether an object is wired even without a link, as data can signal it by name."""
        class_name, entry = self._objects[id_]
        row = self._classes[class_name]
        marked = bool(entry.name) or is_set(entry.properties, "off")
        return (row.sends or row.receives) and (marked or class_name not in FIRST_CLASSES)

    def _targets(self, class_name: str, entry: MapObject) -> Iterator[int]:
        texts = (text for name, text in entry.properties.items() if is_targets_property(name))
        # Tiled writes 0 for an object property that is not set.
        words = [word.strip("\"'") for text in texts for word in split_list(text) if word != "0"]
        if words and not self._classes[class_name].sends:
            senders = ", ".join(name for name, row in self._classes.items() if row.sends)
            self._map_objects.forgive(entry, f"has targets, but only these can signal: {senders}")
            return
        for word in words:
            found = self._by_name.get(normalise_name(word), [])
            receivers = [id_ for id_ in found if self._receives(id_)]
            yield from receivers
            if not receivers and not any(id_ in self._map_objects.plain for id_ in found):
                self._map_objects.forgive(entry, self._link_fault(word, found))

    def _receives(self, id_: int) -> bool:
        return id_ in self._layers or (
            id_ in self._objects and self._classes[self._objects[id_][0]].receives
        )

    def _link_fault(self, word: str, found: list[int]) -> str:
        if found:
            classes = ", ".join(name for name, row in self._classes.items() if row.receives)
            what = f" ({self._objects[found[0]][0]})" if found[0] in self._objects else ""
            return (
                f"its target, object {found[0]}{what}, does nothing on a signal; "
                f"a target is a layer, or has one of these classes: {classes}"
            )
        if word.isdecimal():
            return f"its target, object {word}, is not in the map; choose the target again"
        names = {e.name for id_, (_, e) in self._objects.items() if e.name and self._receives(id_)}
        names |= {layer.names[-1] for layer in self._layers.values()}
        return f'its target "{word}" names no object or layer; {suggestion(word, names)}'

    @cached_property
    def _by_name(self) -> dict[str, list[int]]:
        """Maps each id and name to what it stands for. An id comes before a name like it."""
        everything = [entry for layer in self._tiled.object_layers for entry in layer.objects]
        named = [(entry.name, entry.id) for entry in everything]
        named += [(name, id_) for id_, layer in self._layers.items() for name in layer.names]
        found: dict[str, list[int]] = {}
        for name, id_ in named:
            found.setdefault(normalise_name(name), []).append(id_)
        found.pop("", None)
        return found | {str(entry.id): [entry.id] for entry in everything}

    @cached_property
    def _whole_map(self) -> Region:
        return Region(np.ones(self._tiled.size[::-1], bool), self._tiled.corner)

    def _layer_node(self, id_: int) -> WiringNode:
        layer = self._layers[id_]
        needs_all = is_set(layer.properties, "needs_all")
        return WiringNode(id_, LAYER, layer.names[-1], None, Region.of([]), needs_all=needs_all)

    def _node(self, id_: int) -> WiringNode:
        class_name, entry = self._objects[id_]
        settings, tile = wiring_settings(self._map_objects, class_name, entry), entry.shape.tile()
        is_trigger, is_area = class_name == "trigger", self._classes[class_name].is_area
        return WiringNode(
            id_,
            class_name,
            entry.name,
            tile,
            entry.shape.area(self._whole_map) if is_area else Region.of([tile]),
            once=settings.once,
            delay_beats=settings.delay_beats,
            for_beats=settings.for_beats,
            needs_all=settings.needs_all,
            reversed=settings.open or settings.off,
            when=self._map_objects.settings(entry, TriggerSettings).when if is_trigger else None,
            room=_room_of(entry),
        )


def wiring_settings(map_objects: MapObjects, class_name: str, entry: MapObject) -> WiringSettings:
    """Reads the wiring properties of an object's class. A faulty one keeps its default."""
    values = {}
    for name in map_objects.classes[class_name].wiring_properties:
        if text := lookup(entry.properties, name):
            try:
                read = map_objects.read({name: text}, WiringSettings, map_objects.origin(entry))
                values[name] = getattr(read, name)
            except InputError as error:
                map_objects.forgiven.extend(error.problems)
    return WiringSettings.model_construct(**values)


def _room_of(entry: MapObject) -> Region | None:
    if box := _ROOM_BOX.fullmatch(entry.properties.get(IN_ROOM, "")):
        left, top, width, height = map(int, box.groups())
        return Region(np.ones((height, width), bool), (left, top))
    return None

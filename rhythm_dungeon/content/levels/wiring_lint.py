"""These warnings name wiring that is valid but does nothing, such as a gate that nothing opens."""

import re
from collections.abc import Iterator
from functools import cached_property

from rhythm_dungeon.content.levels.map_objects import FALSE_WORDS, MapObjects, lookup
from rhythm_dungeon.content.levels.object_classes import CLASSES
from rhythm_dungeon.content.levels.object_settings import is_targets_property
from rhythm_dungeon.content.packs import subfolder
from rhythm_dungeon.content.settings.nodes import Node
from rhythm_dungeon.content.tiled.model import MapObject, ObjectLayer
from rhythm_dungeon.engine.basics.registry import normalise_name
from rhythm_dungeon.engine.basics.rhythm import REST
from rhythm_dungeon.engine.definitions.wiring import LAYER, When, Wiring, WiringNode, layer_id

_ONLY_SOURCES = ("lever", "plate", "trigger")
_SOURCE_SETTINGS = ("once", "delay_beats", "for_beats")
_MAX_OBJECTS_NAMED = 6
_HOW_TO_LINK = "choose it in the `targets` of a lever, a plate or a trigger"
_SIGNAL_EFFECT = re.compile(r"signal\s*:\s*([^,}\]\n]+)")


def wiring_warnings(map_objects: MapObjects, wiring: Wiring) -> Iterator[str]:
    """Yields a warning for each source, target or wiring property that has no effect."""
    lint = _WiringLint(map_objects, wiring)
    for class_name, row in map_objects.classes.items():
        for entry in map_objects.objects(class_name) if row.sends or row.receives else ():
            for cause in lint.causes(class_name, entry):
                yield f"{map_objects.origin(entry)}: warning: {cause}"
    yield from _layer_warnings(map_objects, wiring)
    ours = {entry.id for name in map_objects.classes for entry in map_objects.objects(name)}
    for entry in (entry for layer in map_objects.tiled.object_layers for entry in layer.objects):
        if _has_targets(entry) and entry.id not in ours and entry.id not in map_objects.plain:
            given = f'the class "{entry.class_name}"' if entry.class_name else "no class"
            senders = ", ".join(name for name, row in CLASSES.items() if row.sends)
            cause = f"has targets but {given}, so it signals nothing; choose from {senders}"
            yield f"{map_objects.origin(entry)}: warning: {cause}"


def _layer_warnings(map_objects: MapObjects, wiring: Wiring) -> Iterator[str]:
    """Yields a warning for each layer that is a target, and holds objects that it cannot hide."""
    kinds = map_objects.library.own_rules.terrain
    lasting = {
        entry.id: name
        for name in map_objects.classes
        if wiring.of(LAYER) and (name not in kinds or kinds[name].changes)
        for entry in map_objects.objects(name)
    }
    for index, layer in enumerate(map_objects.tiled.layers):
        if layer_id(index) in wiring.nodes and isinstance(layer, ObjectLayer):
            stay = [f"{e.id} ({lasting[e.id]})" for e in layer.objects if e.id in lasting]
            more = ", ..." if len(stay) > _MAX_OBJECTS_NAMED else ""
            if stay:
                yield (
                    f'{map_objects.file}: layer "{layer.names[-1]}": warning: a signal switches '
                    "only its terrain and scenery, so these objects are always there: "
                    f"{', '.join(stay[:_MAX_OBJECTS_NAMED])}{more}; move them to another layer and "
                    "make them targets themselves, as an enemy with `hidden` or a `gate`"
                )


def signalled_anyway(map_objects: MapObjects, wiring: Wiring) -> set[int]:
    """Returns the ids of the nodes that data or a plug-in may signal, by their names."""
    lint = _WiringLint(map_objects, wiring)
    return {node.id for node in wiring.nodes.values() if node.name and lint.may_be_named(node)}


class _WiringLint:
    """Finds what is idle in the wiring of each object of one map."""

    def __init__(self, map_objects: MapObjects, wiring: Wiring) -> None:
        self._map_objects, self._wiring = map_objects, wiring

    def causes(self, class_name: str, entry: MapObject) -> Iterator[str]:
        node = self._wiring.nodes.get(entry.id)
        if entry.name and self._has_plugins:
            return  # A plug-in may hear it, or signal it, by its name.
        row = self._map_objects.classes[class_name]
        given = [name for name in row.wiring_properties if _is_given(entry, name)]
        if not _has_targets(entry):
            if class_name in _ONLY_SOURCES:
                yield "signals nothing; choose what it works in its `targets`"
            else:
                yield from (
                    f"{n} does nothing without targets" for n in _SOURCE_SETTINGS if n in given
                )
        sources = len(node.sources) if node else 0
        if "needs_all" in given and sources < 2:
            yield f"needs_all does nothing, as {'only one' if sources else 'no'} object signals it"
        if node and not sources:
            idle = list(_never_signalled(node))
            if class_name == "speaker" and _is_given(entry, "hidden"):
                idle.append(f"is hidden, so it never speaks; {_HOW_TO_LINK}")
            # The names are asked for last, since finding them means reading all the data.
            if idle and normalise_name(node.name) not in self._signalled_names:
                yield from idle
        if node and node.room is None:  # A floor gives a room its par, and more enemies.
            yield from self._idle_trigger(node)
        if class_name == "conveyor":
            yield from _conveyor_causes(entry)

    def may_be_named(self, node: WiringNode) -> bool:
        is_named = self._has_plugins or normalise_name(node.name) in self._signalled_names
        return is_named and node.class_name != LAYER

    def _idle_trigger(self, node: WiringNode) -> Iterator[str]:
        map_objects = self._map_objects
        if node.when is When.SONG_END:
            if lookup(map_objects.tiled.properties, "par_bars") in (None, "", "0"):
                yield "waits for the song's end, which never comes; give the map `par_bars`"
        elif node.when is When.CLEARED:
            foes = (*map_objects.objects("enemy"), *map_objects.objects("spawner"))
            if not any(each.shape.tile() in node.area for each in foes):
                yield "is cleared from the start; draw it over its enemies or their spawner"

    @cached_property
    def _has_plugins(self) -> bool:
        folders = self._map_objects.library.packs.folders
        return any(subfolder(folder, "plugins").is_dir() for folder in folders)

    @cached_property
    def _signalled_names(self) -> set[str]:
        """Returns the names that a `signal` effect gives, in the data or in the map."""
        vocabulary = self._map_objects.library.vocabulary
        texts = (
            text
            for layer in self._map_objects.tiled.object_layers
            for entry in layer.objects
            for text in entry.properties.values()
        )
        names = [name.strip("\"' ") for text in texts for name in _SIGNAL_EFFECT.findall(text)]
        pending = [e for sort in vocabulary.values() for e in sort.values() if isinstance(e, Node)]
        while pending:
            node = pending.pop()
            pending += node.parts
            if node.key == "signal" and isinstance(node.value, str):
                names.append(node.value)
        return set(map(normalise_name, names))


def _is_given(entry: MapObject, name: str) -> bool:
    """Says whether a property is set to something, as Tiled may write out blanks, 0 and false."""
    return (lookup(entry.properties, name) or "").lower() not in ("", *FALSE_WORDS)


def _has_targets(entry: MapObject) -> bool:
    return any(is_targets_property(name) and _is_given(entry, name) for name in entry.properties)


def _never_signalled(node: WiringNode) -> Iterator[str]:
    if node.class_name == "gate":
        yield f"nothing {'shuts' if node.reversed else 'opens'} this gate; {_HOW_TO_LINK}"
    elif node.when is When.SIGNAL:
        yield f"waits for a signal, and nothing sends it one; {_HOW_TO_LINK}"
    elif node.reversed:
        yield f"is off, and nothing starts it; {_HOW_TO_LINK}"


def _conveyor_causes(conveyor: MapObject) -> Iterator[str]:
    """Yields a warning for an idle offset, and if Tiled shows the arrows pointing another way."""
    rests = REST in (lookup(conveyor.properties, "rhythm") or "")
    if _is_given(conveyor, "offset_beats") and not rests:
        yield "offset_beats does nothing without a rhythm that has a rest"
    (left, top), (below_x, below_y), *_ = conveyor.shape.points * 2
    is_turned = abs(below_x - left) > below_y - top
    if conveyor.tile and (any(conveyor.tile.flips) or is_turned):
        yield "turning or flipping its stamp does not turn it; set `facing`, or use another stamp"

"""A map's exits are read here, with the labels that say where they lead."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from rhythm_dungeon.content.levels.map_objects import MapObjects, lookup
from rhythm_dungeon.content.levels.object_settings import ExitSettings
from rhythm_dungeon.content.tiled.model import MapLayer, MapObject, ObjectLayer, TiledMap
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.errors import InputError


@dataclass(frozen=True)
class Exit:
    """An exit is one `exit` object. A campaign may branch by its name."""

    id: int
    name: str
    tile: Tile
    label: ExitSettings


def read_exits(map_objects: MapObjects) -> tuple[Exit, ...]:
    """Returns the exits in order of id. A faulty label is only a warning, as no rule reads it."""
    exits = []
    for entry in map_objects.objects("exit"):
        label = ExitSettings()
        try:
            label = map_objects.settings(entry, ExitSettings)
        except InputError as error:
            origin = f"{map_objects.origin(entry)}:"
            map_objects.warnings += (
                problem.replace(origin, f"{origin} warning:") for problem in error.problems
            )
        exits.append(Exit(entry.id, entry.name, entry.shape.tile(), label))
    return tuple(exits)


def with_labels(tiled: TiledMap, labels: Mapping[int, Mapping[str, str]]) -> TiledMap:
    """Returns a map with labels written on its exits, by id, wherever the author wrote none."""

    def labelled(entry: MapObject) -> MapObject:
        own = entry.properties
        added = {k: text for k, text in labels.get(entry.id, {}).items() if not lookup(own, k)}
        return replace(entry, properties={**own, **added}) if added else entry

    def labelled_layer(layer: MapLayer) -> MapLayer:
        if not isinstance(layer, ObjectLayer):
            return layer
        return replace(layer, objects=tuple(map(labelled, layer.objects)))

    return replace(tiled, layers=tuple(map(labelled_layer, tiled.layers)))

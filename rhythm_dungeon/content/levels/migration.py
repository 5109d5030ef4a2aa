"""A floor that version 0.1.0 stored in a save or a replay is rewritten to mean what it meant then.

That version took fewer things as solid, and ignored most properties of traps and spawners. Read
by today's rules, its floors could put the hero inside a wall, or be refused.
"""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace

import numpy as np

from rhythm_dungeon.content.levels.map_objects import is_set, property_name_solidity
from rhythm_dungeon.content.levels.object_classes import FIRST_CLASSES
from rhythm_dungeon.content.levels.object_settings import is_wiring_property
from rhythm_dungeon.content.tiled.model import (
    LayerStyle,
    MapLayer,
    MapObject,
    MapTile,
    ObjectLayer,
    Properties,
    TiledMap,
    TileLayer,
)
from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.registry import match

_SOLID_LAYERS = ("walls", "wall", "collision", "collisions")
_PROPERTIES_READ = {
    "trap": ("kind", "every_beats", "offset_beats"),
    "spawner": (
        *("waves", "trigger_tiles", "delay_beats", "rearm_beats", "alert", "rule"),
        *("max_attackers", "alert_tiles"),
    ),
}


def migrate_floor(tiled: TiledMap, enemy_kinds: Collection[str]) -> TiledMap:
    """Returns the map with an explicit `solid` property wherever 0.1.0 decided solidity."""
    classes = (*FIRST_CLASSES, *enemy_kinds)
    layers: list[MapLayer] = []
    walls: list[MapObject] = []
    for layer in tiled.layers:
        solid = is_set(layer.properties, "solid") or any(
            match(name, _SOLID_LAYERS) for name in layer.names
        )
        if isinstance(layer, ObjectLayer):
            walls += (entry for entry in layer.objects if _was_wall(entry, classes, solid))
            objects = tuple(_migrate_object(entry, classes) for entry in layer.objects)
            layers.append(replace(layer, objects=objects))
        elif isinstance(layer, TileLayer) and not solid:
            # Today `solid: false` would also clear the solid tiles on it, so it says nothing.
            silent = _with_solid(layer.properties, None)
            layers.append(replace(layer, names=("tiles",), properties=silent))
        else:
            layers.append(replace(layer, properties=_with_solid(layer.properties, solid)))
    tiles = {key: _migrate_tile(tile) for key, tile in tiled.tiles.items()}
    if walls:
        blank = max(tiles, default=0) + 1
        tiles[blank] = MapTile()
        cells = _covered_cells(tiled, walls).mask.astype(np.int32) * blank
        layers.append(TileLayer(("walls",), {}, LayerStyle(visible=False), cells))
    properties = {
        key: value for key, value in tiled.properties.items() if not match(key, ["patrols"])
    }
    return replace(
        tiled, tiles=tiles, layers=tuple(layers), properties=properties | {"patrols": "false"}
    )


def _migrate_tile(tile: MapTile) -> MapTile:
    """Returns a tile as 0.1.0 read it, where any collision shape blocked just its own cell."""
    solid = bool(tile.collision) or is_set(tile.properties, "solid")
    class_name = tile.class_name if match(tile.class_name, ("wall", "pit")) else ""
    properties = _with_solid(tile.properties, solid)
    return replace(tile, class_name=class_name, collision=(), properties=properties)


def _was_wall(entry: MapObject, classes: Collection[str], on_solid_layer: bool) -> bool:
    if name := match(entry.class_name or entry.name, classes):
        return name == "wall"
    plain = not entry.class_name and not entry.lettering
    shaped = entry.tile is not None and bool(entry.tile.collision)
    return is_set(entry.properties, "solid") or shaped or (on_solid_layer and plain)


def _migrate_object(entry: MapObject, classes: Collection[str]) -> MapObject:
    """Returns an object as 0.1.0 read it.

    Walls become scenery, since a layer of their own now holds the cells that they blocked.
    """
    name = match(entry.class_name or entry.name, classes)
    entry = replace(entry, tile=entry.tile and replace(entry.tile, collision=()))
    if name is None or name == "wall":
        return replace(entry, name="", class_name="", properties={"solid": "false"})
    if read := _PROPERTIES_READ.get(name):
        kept = {key: value for key, value in entry.properties.items() if match(key, read)}
        return replace(entry, properties=kept)
    return _unwired(entry)


def without_wiring(tiled: TiledMap) -> TiledMap:
    """Returns the map without the properties that send signals or answer them."""
    return _with_objects(tiled, _unwired)


def without_classes(tiled: TiledMap, ids: Collection[int]) -> TiledMap:
    """Returns the map with some of its objects made into nameless scenery."""
    return _with_objects(
        tiled, lambda entry: replace(entry, name="", class_name="") if entry.id in ids else entry
    )


def _with_objects(tiled: TiledMap, change: Callable[[MapObject], MapObject]) -> TiledMap:
    layers = (
        replace(layer, objects=tuple(map(change, layer.objects)))
        if isinstance(layer, ObjectLayer)
        else layer
        for layer in tiled.layers
    )
    return replace(tiled, layers=tuple(layers))


def _unwired(entry: MapObject) -> MapObject:
    """Returns an object without its wiring. A spawner's `delay_beats` is its own."""
    own = ("delay_beats",) if match(entry.class_name or entry.name, ["spawner"]) else ()
    # Without its gates and teleporters, a room's placed enemies may be out of reach.
    kept = {
        name: text
        for name, text in entry.properties.items()
        if match(name, own) or not (is_wiring_property(name) or match(name, ["waits_for_placed"]))
    }
    return replace(entry, properties=kept)


def _covered_cells(tiled: TiledMap, walls: Iterable[MapObject]) -> Region:
    whole_map = Region(np.ones(tiled.size[::-1], dtype=bool), tiled.corner)
    covered = {tile for wall in walls for tile in wall.shape.area(whole_map)}
    return Region(Region.of(covered).cut_to(whole_map), tiled.corner)


def _with_solid(properties: Properties, solid: bool | None) -> Properties:
    others = {
        key: value for key, value in properties.items() if property_name_solidity(key) is None
    }
    return others if solid is None else {**others, "solid": str(solid).lower()}

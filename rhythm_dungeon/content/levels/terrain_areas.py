"""The pieces of a map's terrain that can change are read here, and its secret rooms are found."""

from collections.abc import Collection, Iterable, Iterator
from itertools import count

from rhythm_dungeon.content.levels.map_objects import MapObjects
from rhythm_dungeon.content.levels.terrain import MAX_CHANGING_TILES, MapTerrain
from rhythm_dungeon.content.tiled.model import MapObject
from rhythm_dungeon.engine.basics.region import Region, connected_parts
from rhythm_dungeon.engine.basics.rhythm import Rhythm
from rhythm_dungeon.engine.basics.tiles import Tile, neighbours
from rhythm_dungeon.engine.definitions.terrain import TerrainDefinition, TerrainTiming
from rhythm_dungeon.engine.definitions.terrain_areas import ChangingTerrain, TerrainArea
from rhythm_dungeon.engine.definitions.wiring import LAYER, Wiring, layer_id
from rhythm_dungeon.errors import InputError

_MAX_SECRET_TILES = 1000
"""Anything larger behind a wall is a part of the level, and no secret room."""


def switched_layers(map_objects: MapObjects, wiring: Wiring) -> list[int]:
    """Returns the indexes of the layers that are targets."""
    ids = {node.id for node in wiring.of(LAYER)}
    return [index for index in range(len(map_objects.tiled.layers)) if layer_id(index) in ids]


def read_changing_terrain(
    map_objects: MapObjects, terrain: MapTerrain, entrances: Collection[Tile]
) -> ChangingTerrain:
    """Returns all that can change. The hero can get to the `entrances` with every wall standing."""
    areas = {area.id: area for area in read_terrain_areas(map_objects, terrain)}
    walls = [area.tiles for area in areas.values() if terrain.kinds[area.kind].breakable]
    walls += (
        tuple(tiles)
        for layer in terrain.layers
        for name, tiles in layer.tiles.items()
        if layer.shown and terrain.kinds[name].solid
    )
    beside = {side for wall in walls for tile in wall for side in neighbours(tile)}
    secrets = _closed_rooms(terrain.open_tiles, beside, entrances)
    return ChangingTerrain(areas, terrain.layers, tuple(secrets))


def read_terrain_areas(map_objects: MapObjects, terrain: MapTerrain) -> Iterator[TerrainArea]:
    """Yields the breakable walls and the floors that give way.

    Each object is an area, and so are painted tiles of one kind that touch. Their ids lie below
    those of the layers.
    """
    spare_ids, total = count(layer_id(len(map_objects.tiled.layers)), -1), 0
    for name, kind in map_objects.library.own_rules.terrain.items():
        if not kind.changes:
            continue
        whole = terrain.areas.get(name) or Region.of([])
        if (total := total + len(whole)) > MAX_CHANGING_TILES:
            cause = f"covers more than the limit of {MAX_CHANGING_TILES:,} tiles"
            raise InputError(f"{map_objects.file}: its terrain that breaks or gives way {cause}")
        left = set(whole)
        for entry in map_objects.objects(name):
            with map_objects.problems.collect():
                covered = entry.shape.area(terrain.open_tiles) & whole
                if not covered:
                    raise InputError(f"{map_objects.origin(entry)}: covers no floor")
                tiles = tuple(tile for tile in covered if tile in left)
                left.difference_update(tiles)
                yield TerrainArea(entry.id, name, tiles, _rhythm(map_objects, entry, kind))
        usual = Rhythm(kind.rhythm, kind.offset_beats) if kind.rhythm else None
        for tiles in connected_parts(left):
            yield TerrainArea(next(spare_ids), name, tiles, usual)


def _rhythm(map_objects: MapObjects, entry: MapObject, kind: TerrainDefinition) -> Rhythm | None:
    if not kind.gives_way_to:
        return None
    own = map_objects.read(entry.properties, TerrainTiming, map_objects.origin(entry))
    pattern, has_offset = own.rhythm or kind.rhythm, "offset_beats" in own.model_fields_set
    if own.offset_beats and not pattern:
        raise InputError(f"{map_objects.origin(entry)}: offset_beats does nothing without a rhythm")
    return Rhythm(pattern, (own if has_offset else kind).offset_beats) if pattern else None


def _closed_rooms(
    open_tiles: Region, starts: Iterable[Tile], entrances: Collection[Tile]
) -> Iterator[tuple[Tile, ...]]:
    """Yields each small space that holds one of `starts`, and none of the entrances."""
    known, secret = set(entrances), set[Tile]()
    for start in sorted(starts):
        if start not in open_tiles or start in known or start in secret:
            continue
        room, found = [start], {start}
        for tile in room:
            if tile in known or len(room) > _MAX_SECRET_TILES:
                known |= found
                break
            beyond = [side for side in neighbours(tile) if side in open_tiles and side not in found]
            room += beyond
            found.update(beyond)
        else:
            secret |= found
            yield tuple(sorted(room))

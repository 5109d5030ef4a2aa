"""A map's terrain is read from its tiles, collision shapes and objects."""

import math
from collections.abc import Callable, Collection, Container, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import filterfalse

import numpy as np

from rhythm_dungeon.content.images import image_size
from rhythm_dungeon.content.levels.map_objects import (
    MAX_COVERED_TILES,
    MapObjects,
    is_scenery_layer,
    is_solid_layer,
    is_solid_tile,
    keeps_its_picture,
)
from rhythm_dungeon.content.levels.object_classes import CLASSES
from rhythm_dungeon.content.tiled.collision import (
    COVERED,
    CellIndexArray,
    CollisionOutline,
    Contacts,
    blocked_cells,
    find_contacts,
    object_outlines,
    outline_bounds,
    tile_outlines,
)
from rhythm_dungeon.content.tiled.model import ImageLayer, MapObject, MapTile, TiledMap, TileLayer
from rhythm_dungeon.content.tiled.shapes import MapPoint, MapShape, ShapeKind
from rhythm_dungeon.engine.basics.region import Mask, Region
from rhythm_dungeon.engine.basics.registry import match, normalise_name
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.terrain import WALL, Terrain, TerrainDefinition
from rhythm_dungeon.engine.definitions.terrain_areas import SwitchedLayer
from rhythm_dungeon.errors import InputError

MAX_CHANGING_TILES = 20_000
_MAX_SWITCHED_LAYERS = 64
_MAX_STAMPS_REPORTED = 20
_BATCH_CELLS = 1 << 20
_COST_TILES_PER_STEP = 4
"""A step along a tile object's collision shape costs as much to place as this many tiles."""


class MapTerrain(Terrain):
    """Adds to the terrain how the map shows it, for the picture and for warnings."""

    stamped: dict[str, Region]
    """Objects give these tiles each kind, so the map has no tile that shows it."""
    drawn: Region
    """These tiles have a tile or a floor picture on them."""
    drawn_solid: Region
    """These tiles are walls or are empty in the map's picture, without its switched layers."""
    layers: tuple[SwitchedLayer, ...]
    tiled: TiledMap

    def fault(self, tile: Tile, flies: bool = False) -> str | None:
        """Says why a body cannot stand on a tile, and which layer makes it a wall."""
        fault, tiled = super().fault(tile, flies), self.tiled
        if fault is None or tile not in self.areas[WALL]:
            return fault
        for layer in (each for each in tiled.tile_layers if not is_scenery_layer(each)):
            key = layer.cells[tile[1] - tiled.corner[1], tile[0] - tiled.corner[0]]
            if key and (
                is_solid_layer(layer)
                or is_solid_tile(tiled.tiles[key])
                or tiled.tiles[key].collision
            ):
                return f'{fault} (layer "{layer.names[-1]}")'
        return fault if tile in self.drawn else f"{fault} (no layer has floor there)"


def read_terrain(map_objects: MapObjects, switched: Collection[int] = ()) -> MapTerrain:
    """Works out which of a map's tiles are floor, wall or another kind of terrain.

    Signals show and hide the layers at the indexes in `switched`.
    """
    tiled, kinds = map_objects.tiled, map_objects.library.own_rules.terrain
    _refuse_painted_stamps(map_objects)
    if len(switched) > _MAX_SWITCHED_LAYERS:
        cause = f"has more than the limit of {_MAX_SWITCHED_LAYERS} layers that are targets"
        raise InputError(f"{map_objects.file}: {cause}")
    whole = _LayerTerrain(map_objects, ())
    fixed = _LayerTerrain(map_objects, switched, whole) if switched else whole
    masks, layers = dict(fixed.masks), []
    for index in sorted(switched):
        own = _LayerTerrain(map_objects, {*switched} - {index}, whole).masks
        added = {n: m & ~fixed.masks[n] if n in fixed.masks else m for n, m in own.items()}
        if sum(map(np.count_nonzero, added.values())) > MAX_CHANGING_TILES:
            cause = f"is a target, and changes more than the limit of {MAX_CHANGING_TILES:,} tiles"
            raise InputError(f'{map_objects.file}: layer "{tiled.layers[index].names[-1]}" {cause}')
        tiles = {n: frozenset(Region(m, tiled.corner)) for n, m in added.items() if m.any()}
        layers.append(SwitchedLayer(index, tiled.layers[index].look.visible, tiles))
        if layers[-1].shown:
            masks |= {name: masks.get(name, False) | mask for name, mask in added.items()}
    terrain = MapTerrain(kinds, {name: Region(mask, tiled.corner) for name, mask in masks.items()})
    terrain.stamped = {name: Region(mask, tiled.corner) for name, mask in whole.stamped.items()}
    terrain.drawn = Region(whole.drawn, tiled.corner)
    terrain.drawn_solid = Region(fixed.drawn_solid, tiled.corner)
    terrain.layers, terrain.tiled = tuple(layers), tiled
    return terrain


class _LayerTerrain:
    """Holds a mask of the tiles of each kind that a map has without some of its layers."""

    drawn: Mask
    drawn_solid: Mask
    ground: Mask
    """These tiles are floor unless something makes them solid."""

    def __init__(
        self, map_objects: MapObjects, absent: Container[int], whole: "_LayerTerrain | None" = None
    ) -> None:
        """`whole` has every layer. It gives the ground, and the kinds that change by themselves."""
        self._map_objects, kinds = map_objects, map_objects.library.own_rules.terrain
        layers = tuple(each for n, each in enumerate(map_objects.tiled.layers) if n not in absent)
        self._tiled = tiled = replace(map_objects.tiled, layers=layers)
        self._ids = {entry.id for layer in tiled.object_layers for entry in layer.objects}
        self.drawn = _cells_with(tiled, lambda _: True)
        solid, contacts = self._solid_cells()
        self.masks: dict[str, Mask] = {}
        self.stamped: dict[str, Mask] = {}
        self.ground = self.drawn.copy()
        for name in (name for name in kinds if name != WALL):
            self._add_kind(name, kinds[name])
        empty = ~self.ground
        if whole:
            self.ground = whole.ground
            self.masks |= {n: mask for n, mask in whole.masks.items() if kinds[n].changes}
        floor = self.ground & ~solid
        walls = ~floor | blocked_cells(contacts, floor)
        self.drawn_solid = walls | empty
        for name, mask in list(self.masks.items()):
            if kinds[name].breakable:
                walls = walls & ~mask
            elif (gap := kinds[name].gives_way_to) in self.masks and gap:
                self.masks[gap] = self.masks[gap] & ~mask
        self.masks = {name: mask & ~walls for name, mask in self.masks.items()} | {WALL: walls}

    def _objects(self, class_name: str) -> list[MapObject]:
        return [entry for entry in self._map_objects.objects(class_name) if entry.id in self._ids]

    def _solid_cells(self) -> tuple[Mask, Contacts]:
        """Returns the cells that are wholly solid, and where collision shapes meet the cells."""
        tiled, shapes = self._tiled, _CollisionShapes(self._map_objects)
        blocking = replace(tiled, layers=tuple(filterfalse(is_scenery_layer, tiled.layers)))
        solid = _cells_with(blocking, lambda t: is_solid_tile(t) and _fills_its_cell(t, tiled))
        filling = _tile_lookup(tiled, lambda tile: _fills_its_cell(tile, tiled))
        for layer in blocking.tile_layers:
            shapes.add_layer(layer)
            if is_solid_layer(layer):
                solid |= _apply_offset(tiled, layer, filling[layer.cells])
        for picture in (layer for layer in tiled.layers if isinstance(layer, ImageLayer)):
            if _is_floor(picture, self.drawn & ~solid & (shapes.contacts & COVERED == 0)):
                with self._map_objects.problems.collect():
                    self.drawn |= _cells_under_image(tiled, picture)
        shapes.add_objects([*self._objects(WALL), *self._objects("prop")])
        return solid, shapes.contacts

    def _add_kind(self, name: str, kind: TerrainDefinition) -> None:
        tiled = self._tiled

        def is_painted(tile: MapTile) -> bool:
            return normalise_name(tile.class_name) == normalise_name(name)

        if entries := self._objects(name):
            mask = _cells_under_objects(entries, Region(self.drawn, tiled.corner))
            self.masks[name] = self.stamped[name] = mask
            if kind.replaces_floor:
                self.ground |= mask
        if any(map(is_painted, tiled.tiles.values())):
            self.masks[name] = _cells_with(tiled, is_painted) | self.masks.get(name, False)


class _CollisionShapes:
    """Collects where the collision shapes of a map's tiles and objects meet its cells."""

    def __init__(self, map_objects: MapObjects) -> None:
        self._map_objects, self._tiled = map_objects, map_objects.tiled
        self.contacts: Contacts = np.zeros(map_objects.tiled.size[::-1], np.uint16)
        self._contacts_cache: dict[object, tuple[Tile, Contacts]] = {}
        self._cost_tiles = 0

    def add_layer(self, layer: TileLayer) -> None:
        shaped = _tile_lookup(self._tiled, lambda tile: bool(tile.collision))
        if not shaped.any():
            return
        places = np.flatnonzero(shaped[layer.cells])
        keys = layer.cells.ravel()[places]
        order = np.argsort(keys, kind="stable")
        distinct, firsts = np.unique(keys[order], return_index=True)
        for key, group in zip(distinct.tolist(), np.split(places[order], firsts)[1:], strict=True):
            corner, tile_contacts = self._tile_contacts(self._tiled.tiles[key], layer.look.offset)
            touched = int(np.count_nonzero(tile_contacts))
            self._add_cost((touched - 1) * len(group))
            for part in np.array_split(group, 1 + touched * len(group) // _BATCH_CELLS):
                rows, columns = np.divmod(part, self._tiled.size[0])
                self._add_contacts(tile_contacts, columns + corner[0], rows + corner[1])

    def add_objects(self, entries: Sequence[MapObject]) -> None:
        if entries:
            found = find_contacts(self._outlines(entries), self._tiled.corner, self._tiled.size)
            self.contacts |= found

    def _outlines(self, entries: Sequence[MapObject]) -> Iterator[CollisionOutline]:
        for entry in entries:
            left, top, right, bottom = entry.shape.bounds
            is_small = max(right - left, bottom - top) <= 1
            shaped = entry.tile is not None and bool(entry.tile.collision)
            if entry.class_name == "prop" and (
                is_small or not (shaped and keeps_its_picture(entry))
            ):
                continue  # A prop blocks one tile by itself.
            if entry.tile is None and max(right - left, bottom - top) < 1:
                # A wall that is smaller than a tile is still meant to block one.
                entry = replace(entry, shape=_cell(entry.shape.tile()))
            for outline in object_outlines(entry, self._tiled.tile_size):
                if shaped:  # `MapObjects` has counted only the object's own box.
                    steps = abs(np.diff(outline.points, axis=0)).clip(max=self._tiled.size).sum()
                    self._add_cost(_COST_TILES_PER_STEP * (len(outline.points) + int(steps)))
                yield outline

    def _tile_contacts(self, tile: MapTile, offset: MapPoint) -> tuple[Tile, Contacts]:
        """Returns the contacts of one tile, and where they begin from its cell."""
        key = tile.collision, tile.size, tile.flips, tile.offset, tile.fits_grid, tile.keeps_aspect
        if (key, offset) not in self._contacts_cache:
            outlines = tile_outlines(tile, self._tiled.tile_size, offset)
            corner, size = outline_bounds(outlines)
            self._add_cost(math.prod(size) + sum(size) * sum(len(each.points) for each in outlines))
            self._contacts_cache[key, offset] = corner, find_contacts(outlines, corner, size)
        return self._contacts_cache[key, offset]

    def _add_contacts(
        self, tile_contacts: Contacts, lefts: CellIndexArray, tops: CellIndexArray
    ) -> None:
        width, height = self._tiled.size
        for bits in np.unique(tile_contacts[tile_contacts > 0]):
            down, across = np.nonzero(tile_contacts == bits)
            xs, ys = lefts[:, None] + across, tops[:, None] + down
            inside = (xs >= 0) & (xs < width) & (ys >= 0) & (ys < height)
            self.contacts[ys[inside], xs[inside]] |= bits

    def _add_cost(self, tiles: int) -> None:
        self._cost_tiles += max(tiles, 0)
        if self._cost_tiles > MAX_COVERED_TILES:
            cause = f"together cover more than the limit of {MAX_COVERED_TILES:,} tiles"
            raise InputError(f"{self._map_objects.file}: its collision shapes {cause}")


def _cell(tile: Tile) -> MapShape:
    x, y = tile
    return MapShape(ShapeKind.RECTANGLE, ((x, y), (x, y + 1), (x + 1, y + 1), (x + 1, y)))


def _refuse_painted_stamps(map_objects: MapObjects) -> None:
    """Reports palette stamps that were painted on a tile layer, where they are only scenery."""
    tiled = map_objects.tiled
    paintable = ("prop", *map_objects.library.own_rules.terrain)
    stamps = [
        key
        for key, tile in tiled.tiles.items()
        if tile.cut and tile.cut.sheet.image.parent.name == "palette"
        if tile.class_name in CLASSES and tile.class_name not in paintable
    ]
    for layer in tiled.tile_layers if stamps else ():
        for row, column in np.argwhere(np.isin(layer.cells, stamps))[
            :_MAX_STAMPS_REPORTED
        ].tolist():
            what, (left, top) = tiled.tiles[layer.cells[row, column]].class_name, tiled.corner
            map_objects.problems.add(
                f'{map_objects.file}: layer "{layer.names[-1]}", tile {left + column},{top + row}',
                f"this {what} is painted as a tile; erase it, select an object layer, and stamp "
                "it with Insert Tile (T)",
            )


def _is_floor(layer: ImageLayer, walkable: Mask) -> bool:
    """Returns whether an image layer is floor. Behind floor tiles, it is one only if so named."""
    return not walkable.any() or any(match(name, ("floor", "ground")) for name in layer.names)


def _fills_its_cell(tile: MapTile, tiled: TiledMap) -> bool:
    """Returns whether a solid tile blocks its whole cell.

    A large or shifted tile that has collision shapes is solid only where they are.
    """
    fits = tile.fits_grid or tile.size == tiled.tile_size
    return not tile.collision or (fits and not any(tile.offset))


def _tile_lookup(tiled: TiledMap, wanted: Callable[[MapTile], bool]) -> Mask:
    """Returns whether each tile is wanted, by its key."""
    chosen = np.zeros(max(tiled.tiles, default=0) + 1, dtype=bool)
    chosen[[key for key, tile in tiled.tiles.items() if wanted(tile)]] = True
    return chosen


def _cells_with(tiled: TiledMap, wanted: Callable[[MapTile], bool]) -> Mask:
    """Returns the cells where any layer has a wanted tile."""
    chosen = _tile_lookup(tiled, wanted)
    mask = np.zeros(tiled.size[::-1], dtype=bool)
    for layer in tiled.tile_layers:
        mask |= _apply_offset(tiled, layer, chosen[layer.cells])
    return mask


def _apply_offset(tiled: TiledMap, layer: TileLayer, mask: Mask) -> Mask:
    """Shifts a layer's mask by its offset, to the nearest tile, so it counts where it is seen."""
    across, down = (
        int(math.copysign(math.ceil(abs(pixels) / side - 0.5), pixels))
        for pixels, side in zip(layer.look.offset, tiled.tile_size, strict=True)
    )
    return Region(mask, (across, down)).cut_to(Region(mask))


def _cells_under_image(tiled: TiledMap, layer: ImageLayer) -> Mask:
    """Returns the tiles whose centres an image layer lies over."""
    size = image_size(layer.sheet.image, layer.sheet.embedded) if layer.sheet else (0, 0)
    inside = []
    for axis, repeats in enumerate(layer.repeats):
        centres = (np.arange(tiled.size[axis]) + tiled.corner[axis] + 0.5) * tiled.tile_size[axis]
        along = centres - layer.look.offset[axis]
        inside.append(((along >= 0) & (along < size[axis])) | repeats)
    return np.outer(inside[1], inside[0])


def _cells_under_objects(entries: Iterable[MapObject], whole_map: Region) -> Mask:
    """Returns the tiles that some objects cover."""
    mask = np.zeros_like(whole_map.mask)
    for entry in entries:
        area = entry.shape.area(whole_map)
        x, y = area.left - whole_map.left, area.top - whole_map.top
        if whole_map.spans(area.corner):
            mask[y : y + area.height, x : x + area.width] |= area.mask
    return mask

"""pytmx reads the mended tree; what it returns becomes frozen, typed data."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, SubElement

import numpy as np

from rhythm_dungeon.content.files import shown
from rhythm_dungeon.content.tiled.colours import colour_of
from rhythm_dungeon.content.tiled.documents import blamed_on, document_of, read_document
from rhythm_dungeon.content.tiled.maps import (
    ImageLayer,
    Layer,
    MapTile,
    ObjectLayer,
    TiledMap,
    TileLayer,
)
from rhythm_dungeon.content.tiled.mending import Mended, mended
from rhythm_dungeon.content.tiled.objects import properties_of, read_object
from rhythm_dungeon.content.tiled.quiet_pytmx import pytmx
from rhythm_dungeon.content.tiled.sharing import Shared
from rhythm_dungeon.content.tiled.tiles import TileReader, sheet_of
from rhythm_dungeon.errors import InputError


def read_map(path: Path, shared: Shared | None = None) -> TiledMap:
    """Raises only if nothing can be made of it. Look at its `faults` for the rest."""
    return _read(read_document(path, "map"), path, shared or Shared())


def read_map_text(text: str, path: Path) -> TiledMap:
    """A map as `tmx_text` wrote it. `path` is only what it is called: no file is looked at."""
    root = document_of(text, path, "map")
    for element in root.iter():
        if other := element.get("source") or element.get("template"):
            raise InputError(f'{shown(path)}: should stand alone, but needs "{other[:200]}"')
    return _read(root, path, shared=None)


def read_tileset(path: Path) -> list[MapTile]:
    """Those of its tiles that have a class or properties."""
    with blamed_on(path):
        tileset = read_document(path, "tileset")
        gids = [str(int(tile.attrib["id"]) + 1) for tile in tileset.findall("tile")] or ["0"]
        sizes = {side: tileset.attrib[side] for side in ("tilewidth", "tileheight")}
    root = Element("map", sizes, width=str(len(gids)), height="1")
    SubElement(root, "tileset", source=path.name)
    SubElement(SubElement(root, "layer"), "data", encoding="csv").text = ",".join(gids)
    tiled = _read(root, path, shared=None)
    if tiled.faults:
        raise InputError(*tiled.faults)
    return list(tiled.tiles.values())


def _read(root: Element, path: Path, shared: Shared | None) -> TiledMap:
    with blamed_on(path):
        plain = mended(root, path, shared)
        source = pytmx.TiledMap(invert_y=False)
        source.filename = str(path)
        source.reload_images = lambda: None  # Pictures are cut only when they are drawn.
        source.parse_xml(plain.root)
        return _converted(source, plain, path)


def _converted(source: Any, plain: Mended, path: Path) -> TiledMap:
    # A tile's collision shapes turn up as layers too; only real layers have an order.
    layers = [layer for layer in source.layers if "order" in vars(layer)]
    layers.sort(key=lambda layer: int(layer.order))
    objects = [entry for layer in layers if isinstance(layer, list) for entry in layer]
    for entry, id_ in zip(objects, unique_ids([entry.id for entry in objects]), strict=True):
        entry.id = id_
    reader, attributes = TileReader(source, path, plain.faults), plain.root.attrib
    tiles = {key: reader.tile(key) for key in sorted(set(_keys_in_use(layers)) - {0})}
    return TiledMap(
        path=path,
        size=plain.grids.size,
        tile_size=(source.tilewidth, source.tileheight),
        tiles=tiles,
        layers=tuple(_layers(source, layers, plain, tiles)),
        properties=properties_of(source.properties),
        background=colour_of(source.background_color),
        infinite=attributes.get("infinite") == "1",
        corner=plain.grids.corner,
        backwards=("left" in source.renderorder, "up" in source.renderorder),
        parallax_origin=(
            int(float(attributes.get("parallaxoriginx", 0))),
            int(float(attributes.get("parallaxoriginy", 0))),
        ),
        next_gid=max([plain.next_gid, *(gid + 1 for gid in source.tiledgidmap.values())]),
        faults=plain.faults.lines(),
    )


def _keys_in_use(layers: Sequence[Any]) -> Iterator[int]:
    for layer in layers:
        if isinstance(layer, pytmx.TiledTileLayer):
            yield from layer.data[0]
        elif isinstance(layer, pytmx.TiledObjectGroup):
            yield from (entry.gid for entry in layer)


def unique_ids(ids: Sequence[int]) -> list[int]:
    """Old maps have no ids, and pasted XML may repeat one; such objects get the next free."""
    unique: dict[int, None] = {}
    spare = count(max([0, *ids]) + 1)
    for id_ in ids:
        unique[next(spare) if id_ < 1 or id_ in unique else id_] = None
    return list(unique)


def _layers(
    source: Any, layers: Sequence[Any], plain: Mended, tiles: Mapping[int, MapTile]
) -> Iterator[Layer]:
    for layer, (names, look) in zip(layers, plain.layers, strict=True):
        properties, attributes = properties_of(layer.properties), vars(layer)
        if isinstance(layer, pytmx.TiledTileLayer):
            cells = np.array(layer.data[0], np.int32)[plain.grids.indexes.pop(0)]
            yield TileLayer(names, properties, look, cells)
        elif isinstance(layer, pytmx.TiledImageLayer):
            repeats = attributes.get("repeatx") == "1", attributes.get("repeaty") == "1"
            yield ImageLayer(names, properties, look, sheet_of(attributes, layer.trans), repeats)
        else:
            by_y = layer.draworder != "index"
            entries = sorted(layer, key=lambda entry: entry.y) if by_y else layer
            objects = tuple(read_object(source, entry, look, tiles) for entry in entries)
            yield ObjectLayer(names, properties, look, objects)

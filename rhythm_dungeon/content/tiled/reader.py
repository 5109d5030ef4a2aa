"""pytmx reads a normalised map, and the result is converted to frozen, typed data."""

import logging
import math
from base64 import b64decode
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, SubElement

import numpy as np

from rhythm_dungeon.content.files import display_path
from rhythm_dungeon.content.images import image_size
from rhythm_dungeon.content.tiled.documents import (
    parse_tiled_document,
    read_document,
    resolve_reference,
    tiled_file_errors,
)
from rhythm_dungeon.content.tiled.model import (
    MAX_DISTANCE_TILES,
    ImageLayer,
    LayerStyle,
    MapLayer,
    MapObject,
    MapTile,
    ObjectLayer,
    ObjectText,
    Properties,
    Sheet,
    SheetRegion,
    TiledMap,
    TileLayer,
    parse_tiled_colour,
)
from rhythm_dungeon.content.tiled.normalise import NormalisedMap, normalise_map
from rhythm_dungeon.content.tiled.project import (
    PROJECT_SUFFIX,
    PROPERTY_PREFIX,
    TILE_PROPERTY_PREFIX,
    Project,
)
from rhythm_dungeon.content.tiled.shapes import MapPoint, MapShape, ShapeKind
from rhythm_dungeon.content.tiled.tilesets import TilesetCache
from rhythm_dungeon.errors import InputError, Problems

# Importing pytmx would otherwise log a line about pygame.
logging.getLogger("pytmx").setLevel(logging.CRITICAL)

from pytmx import pytmx  # noqa: E402

_SUFFIXES = (".tsx", ".tsj", ".tx", ".tj", PROJECT_SUFFIX)


def read_map(path: Path, shared: TilesetCache | None = None) -> TiledMap:
    """Reads a map, and raises only if none of it is usable. Lesser problems are in its `faults`."""
    return _read(read_document(path, "map"), path, shared or TilesetCache())


def read_map_text(text: str, path: Path) -> TiledMap:
    """Reads a map that `tmx_text` wrote.

    `path` only names it in messages, and no file is opened.
    """
    root = parse_tiled_document(text, path, "map")
    for element in root.iter():
        if other := element.get("source") or element.get("template"):
            raise InputError(f'{display_path(path)}: should stand alone, but needs "{other[:200]}"')
    return _read(root, path, shared=None)


def read_tileset(path: Path) -> list[MapTile]:
    """Returns the tiles that a tileset lists singly, such as those with a class or properties."""
    with tiled_file_errors(path):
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


def _read(root: Element, path: Path, shared: TilesetCache | None) -> TiledMap:
    with tiled_file_errors(path):
        normalised = normalise_map(root, path, shared)
        source = pytmx.TiledMap(invert_y=False)
        source.filename = str(path)
        source.reload_images = lambda: None  # Pictures are cut only when they are drawn.
        source.parse_xml(normalised.root)
        return _convert_map(source, normalised, path)


def _convert_map(source: Any, normalised: NormalisedMap, path: Path) -> TiledMap:
    # A tile's collision shapes turn up as layers too; only real layers have an order.
    layers = [layer for layer in source.layers if "order" in vars(layer)]
    layers.sort(key=lambda layer: int(layer.order))
    objects = [entry for layer in layers if isinstance(layer, list) for entry in layer]
    for entry, id_ in zip(objects, unique_ids([entry.id for entry in objects]), strict=True):
        entry.id = id_
    reader, attributes = _TileReader(source, path, normalised.faults), normalised.root.attrib
    tiles = {key: reader.tile(key) for key in sorted(set(_keys_in_use(layers)) - {0})}
    return TiledMap(
        path=path,
        size=normalised.grids.size,
        tile_size=(source.tilewidth, source.tileheight),
        tiles=tiles,
        layers=tuple(_layers(source, layers, normalised, tiles)),
        properties=_properties_of(source.properties),
        background=parse_tiled_colour(source.background_color),
        infinite=attributes.get("infinite") == "1",
        corner=normalised.grids.corner,
        backwards=("left" in source.renderorder, "up" in source.renderorder),
        parallax_origin=(
            int(float(attributes.get("parallaxoriginx", 0))),
            int(float(attributes.get("parallaxoriginy", 0))),
        ),
        next_gid=max([normalised.next_gid, *(gid + 1 for gid in source.tiledgidmap.values())]),
        faults=normalised.faults.lines(),
    )


def _keys_in_use(layers: Sequence[Any]) -> Iterator[int]:
    for layer in layers:
        if isinstance(layer, pytmx.TiledTileLayer):
            yield from layer.data[0]
        elif isinstance(layer, pytmx.TiledObjectGroup):
            yield from (entry.gid for entry in layer)


def unique_ids(ids: Sequence[int]) -> list[int]:
    """Returns the ids, with each missing or repeated one replaced by the next free id.

    Old maps have no ids, and pasted XML may repeat one.
    """
    unique: dict[int, None] = {}
    spare = count(max([0, *ids]) + 1)
    for id_ in ids:
        unique[next(spare) if id_ < 1 or id_ in unique else id_] = None
    return list(unique)


def _layers(
    source: Any, layers: Sequence[Any], normalised: NormalisedMap, tiles: Mapping[int, MapTile]
) -> Iterator[MapLayer]:
    for layer, (names, look) in zip(layers, normalised.layers, strict=True):
        properties, attributes = _properties_of(layer.properties), vars(layer)
        if isinstance(layer, pytmx.TiledTileLayer):
            cells = np.array(layer.data[0], np.int32)[normalised.grids.indexes.pop(0)]
            yield TileLayer(names, properties, look, cells)
        elif isinstance(layer, pytmx.TiledImageLayer):
            repeats = attributes.get("repeatx") == "1", attributes.get("repeaty") == "1"
            yield ImageLayer(names, properties, look, _sheet_of(attributes, layer.trans), repeats)
        else:
            by_y = layer.draworder != "index"
            entries = sorted(layer, key=lambda entry: entry.y) if by_y else layer
            objects = tuple(_read_object(source, entry, look, tiles) for entry in entries)
            yield ObjectLayer(names, properties, look, objects)


def is_support_file(path: Path) -> bool:
    """Returns whether a file is a tileset, a template, object types or a project, and not a map.

    A .json file is opened to find out.
    """
    if path.suffix.lower() != ".json":
        return path.suffix.lower() in _SUFFIXES
    try:
        return read_document(path).tag in ("tileset", "template", "objecttypes")
    except InputError:
        return False


def check_support_file(path: Path) -> None:
    """Raises if a tileset, template or project is damaged, or names a file that is missing."""
    if path.suffix.lower() == PROJECT_SUFFIX:
        Project(path)
        return
    problems, root = Problems(), read_document(path)
    for what in ("tileset", "image"):
        for source in filter(None, (element.get("source") for element in root.iter(what))):
            with problems.collect():
                resolve_reference(source, path, what)
    problems.raise_any()


def _read_object(
    source: Any, entry: Any, look: LayerStyle, tiles: Mapping[int, MapTile]
) -> MapObject:
    """Converts one of pytmx's objects to a `MapObject`, measured in tiles."""
    anchor, tile = (0.0, 0.0), tiles.get(entry.gid)
    if tile is not None:
        tileset = source.get_tileset_from_gid(entry.gid) if tile.cut else None
        anchor = _alignment_fractions(
            tileset and vars(tileset).get("objectalignment"), "bottomleft"
        )
        width, height = _tile_size(source.tile_properties.get(entry.gid, {}), tileset or source)
        entry.width, entry.height = entry.width or width, entry.height or height
    points = tuple(
        ((x + look.offset[0]) / source.tilewidth, (y + look.offset[1]) / source.tileheight)
        for x, y in _outline(entry, anchor)
    )
    if not all(abs(value) < MAX_DISTANCE_TILES for point in points for value in point):
        raise ValueError(f"object {entry.id} lies far outside any map")
    return MapObject(
        id=entry.id,
        name=entry.name or "",
        class_name=entry.type,
        shape=MapShape(ShapeKind(entry.form), points),
        properties=_properties_of(entry.properties),
        tile=tile,
        lettering=_object_text(vars(entry)),
        opacity=min(1, max(0, vars(entry).get("opacity", 1))) if entry.visible else 0,
    )


def _properties_of(found: Mapping[str, Any], prefix: str = PROPERTY_PREFIX) -> Properties:
    """Returns the properties whose names have `prefix`, with the prefix removed."""
    return {
        name.removeprefix(prefix): value or ""
        for name, value in found.items()
        if name.startswith(prefix)
    }


def _outline(entry: Any, anchor: MapPoint = (0, 0)) -> tuple[MapPoint, ...]:
    """Returns an object's vertices in pixels.

    They are rounded, so that a quarter turn lands on the same tiles on every machine.
    """
    points = vars(entry).get("points") or [
        pytmx.Point(x - anchor[0] * entry.width, y - anchor[1] * entry.height)
        for x, y in entry.as_points
    ]
    if entry.rotation:
        points = pytmx.rotate(points, entry, entry.rotation)
    return tuple((round(x, 4), round(y, 4)) for x, y in points)


def _tile_box(tile_info: Mapping[str, Any]) -> tuple[int, int, int, int] | None:
    """Returns the part of its image that a tile of an image collection shows, if it states one."""
    if "box" not in tile_info:
        return None
    left, top, width, height = map(int, tile_info["box"].split())
    return (left, top, width, height) if min(width, height) > 0 else None


def _tile_size(tile_info: Mapping[str, Any], tileset: Any) -> tuple[int, int]:
    """Returns a tile's width and height in pixels."""
    _, _, width, height = _tile_box(tile_info) or (
        0,
        0,
        tile_info.get("width", 0),
        tile_info.get("height", 0),
    )
    return int(width) or tileset.tilewidth, int(height) or tileset.tileheight


def _object_text(attributes: Mapping[str, Any]) -> ObjectText | None:
    if "words" not in attributes:
        return None
    alignment = attributes.get("text_valign", "top") + attributes.get("text_halign", "left")
    return ObjectText(
        text=attributes["words"],
        pixels=round(float(attributes.get("text_pixelsize", ObjectText.pixels))),
        colour=parse_tiled_colour(attributes.get("text_color")) or ObjectText.colour,
        wraps=attributes.get("text_wrap") == "1",
        alignment=_alignment_fractions(alignment.replace("justify", "left"), "topleft"),
    )


def _alignment_fractions(alignment: str | None, default: str) -> MapPoint:
    """Returns how far across and down its box an alignment is, from 0 to 1."""
    name = default if alignment in (None, "unspecified") else str(alignment)
    across = 0.0 if "left" in name else 1.0 if "right" in name else 0.5
    down = 0.0 if "top" in name else 1.0 if "bottom" in name else 0.5
    return across, down


class _TileReader:
    """Converts the tiles that pytmx found in use to `MapTile`s."""

    def __init__(self, source: Any, path: Path, faults: Problems) -> None:
        self._source, self._path, self._faults = source, path, faults
        self._grid_sheet = cache(_grid_sheet)
        self._tile_count = cache(_tile_count)
        self._image_size = cache(image_size)

    def tile(self, key: int) -> MapTile:
        """Returns the tile with this key.

        If no tileset has it, notes a fault and returns a blank.
        """
        with self._faults.collect():
            return self._tile(key)
        return MapTile()

    def _tile(self, key: int) -> MapTile:
        source, cut = self._source, self._cut(key)
        tileset, tile_info = source.get_tileset_from_gid(key), source.tile_properties.get(key, {})
        flips = next(flips for each, flips in source.gidmap[source.tiledgidmap[key]] if each == key)
        frames = ((self._cut(frame.gid), frame.duration) for frame in tile_info.get("frames", ()))
        # Tiled shows an animated tile with the shapes of its frames.
        frame_infos = (source.tile_properties.get(f.gid, {}) for f in tile_info.get("frames", ()))
        collision = next(filter(None, map(_collision, (tile_info, *frame_infos))), ())
        size = _tile_size(tile_info, tileset)
        if cut and not (cut.box or cut.sheet.tile_size) and (collision or any(tileset.offset)):
            with suppress(InputError):  # Tiled goes by the image, whatever size the tileset notes.
                size = self._image_size(cut.sheet.image, cut.sheet.embedded)
        return MapTile(
            cut=cut,
            frames=tuple((cut, max(duration, 0)) for cut, duration in frames if cut),
            flips=(bool(flips[0]), bool(flips[1]), bool(flips[2])),
            offset=(int(tileset.offset[0]), int(tileset.offset[1])),
            fits_grid=vars(tileset).get("tilerendersize") == "grid",
            keeps_aspect=vars(tileset).get("fillmode") == "preserve-aspect-fit",
            class_name=tile_info.get("type", ""),
            properties=_properties_of(tile_info, TILE_PROPERTY_PREFIX),
            size=size,
            collision=collision if min(size) > 0 else (),
        )

    def _cut(self, key: int) -> SheetRegion | None:
        number = self._source.tiledgidmap[key]
        if not any(tileset.firstgid <= number for tileset in self._source.tilesets):
            raise self._unknown_tile_error(number)
        tileset = self._source.get_tileset_from_gid(key)
        tile_info, index = self._source.tile_properties.get(key, {}), number - tileset.firstgid
        if "picture" in tile_info:
            sheet = _sheet_of(tile_info, tile_info["trans"])
            return SheetRegion(sheet, box=_tile_box(tile_info)) if sheet else None
        if "blank" in vars(tileset) or vars(tileset).get("picture") == "":
            return None
        sheet = self._grid_sheet(tileset)
        # Tiled goes by the image, which may have grown since the tileset was saved.
        if sheet is None or (index >= tileset.tilecount and index >= self._tile_count(sheet)):
            raise self._unknown_tile_error(number)
        return SheetRegion(sheet, index)

    def _unknown_tile_error(self, number: int) -> InputError:
        cause = f"uses tile number {number}, which none of its tilesets has"
        return InputError(f"{display_path(self._path)}: {cause}")


def _collision(tile_info: Mapping[str, Any]) -> tuple[MapShape, ...]:
    """Returns a tile's collision shapes. A point only marks a place, and is left out."""
    entries = tile_info.get("colliders") or ()
    shapes = [MapShape(ShapeKind(entry.form), _outline(entry)) for entry in entries]
    if not all(
        abs(value) < MAX_DISTANCE_TILES for shape in shapes for p in shape.points for value in p
    ):
        raise ValueError("a collision shape lies far outside its tile")
    return tuple(shape.flattened() for shape in shapes if len(set(shape.points)) > 1)


def _sheet_of(attributes: Mapping[str, Any], colour_key: str | None) -> Sheet | None:
    if not attributes.get("picture"):
        return None
    embedded = b64decode(attributes.get("embedded", ""))
    return Sheet(Path(attributes["picture"]), parse_tiled_colour(colour_key), embedded=embedded)


def _grid_sheet(tileset: Any) -> Sheet | None:
    sheet, size = _sheet_of(vars(tileset), tileset.trans), (tileset.tilewidth, tileset.tileheight)
    if sheet is None or min(size) <= 0 or min(tileset.margin, tileset.spacing) < 0:
        return None
    return replace(sheet, tile_size=size, margin=tileset.margin, spacing=tileset.spacing)


def _tile_count(sheet: Sheet) -> int:
    return math.prod(sheet.grid(image_size(sheet.image, sheet.embedded)))

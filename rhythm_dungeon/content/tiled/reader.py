"""pytmx reads a normalised map, and this module turns the result into frozen, typed data."""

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

from rhythm_dungeon.content.files import shown
from rhythm_dungeon.content.images import image_size
from rhythm_dungeon.content.tiled.documents import blamed_on, document_of, read_document, referred
from rhythm_dungeon.content.tiled.model import (
    FURTHEST_TILES,
    Cut,
    ImageLayer,
    Layer,
    Lettering,
    Look,
    MapObject,
    MapTile,
    ObjectLayer,
    Properties,
    Sheet,
    TiledMap,
    TileLayer,
    colour_of,
)
from rhythm_dungeon.content.tiled.normalise import Mended, mended
from rhythm_dungeon.content.tiled.project import OF_A_TILE, OWN, SUFFIX, Project
from rhythm_dungeon.content.tiled.shapes import Form, Point, Shape
from rhythm_dungeon.content.tiled.tilesets import Shared
from rhythm_dungeon.errors import InputError, Problems

# Importing pytmx would otherwise log a line about pygame.
logging.getLogger("pytmx").setLevel(logging.CRITICAL)

from pytmx import pytmx  # noqa: E402

# MERGED objects: The objects that pytmx read, as frozen data.


def read_object(source: Any, entry: Any, look: Look, tiles: Mapping[int, MapTile]) -> MapObject:
    anchor, tile = (0.0, 0.0), tiles.get(entry.gid)
    if tile is not None:
        tileset = source.get_tileset_from_gid(entry.gid) if tile.cut else None
        anchor = _shares(tileset and vars(tileset).get("objectalignment"), "bottomleft")
        width, height = size_of(source.tile_properties.get(entry.gid, {}), tileset or source)
        entry.width, entry.height = entry.width or width, entry.height or height
    points = tuple(
        ((x + look.offset[0]) / source.tilewidth, (y + look.offset[1]) / source.tileheight)
        for x, y in outline(entry, anchor)
    )
    if not all(abs(value) < FURTHEST_TILES for point in points for value in point):
        raise ValueError(f"object {entry.id} lies far outside any map")
    return MapObject(
        id=entry.id,
        name=entry.name or "",
        class_name=entry.type,
        shape=Shape(Form(entry.form), points),
        properties=properties_of(entry.properties),
        tile=tile,
        lettering=_lettering(vars(entry)),
        opacity=min(1, max(0, vars(entry).get("opacity", 1))) if entry.visible else 0,
    )


def properties_of(found: Mapping[str, Any], prefix: str = OWN) -> Properties:
    return {
        name.removeprefix(prefix): value or ""
        for name, value in found.items()
        if name.startswith(prefix)
    }


def outline(entry: Any, anchor: Point = (0, 0)) -> tuple[Point, ...]:
    """In pixels. Rounded, so that a quarter turn lands on the same tiles on every machine."""
    points = vars(entry).get("points") or [
        pytmx.Point(x - anchor[0] * entry.width, y - anchor[1] * entry.height)
        for x, y in entry.as_points
    ]
    if entry.rotation:
        points = pytmx.rotate(points, entry, entry.rotation)
    return tuple((round(x, 4), round(y, 4)) for x, y in points)


def tile_box(facts: Mapping[str, Any]) -> tuple[int, int, int, int] | None:
    """The part of its image that a collection's tile shows."""
    if "box" not in facts:
        return None
    left, top, width, height = map(int, facts["box"].split())
    return (left, top, width, height) if min(width, height) > 0 else None


def size_of(facts: Mapping[str, Any], tileset: Any) -> tuple[int, int]:
    """A tile's, in pixels."""
    _, _, width, height = tile_box(facts) or (0, 0, facts.get("width", 0), facts.get("height", 0))
    return int(width) or tileset.tilewidth, int(height) or tileset.tileheight


def _lettering(attributes: Mapping[str, Any]) -> Lettering | None:
    if "words" not in attributes:
        return None
    alignment = attributes.get("text_valign", "top") + attributes.get("text_halign", "left")
    return Lettering(
        text=attributes["words"],
        pixels=round(float(attributes.get("text_pixelsize", Lettering.pixels))),
        colour=colour_of(attributes.get("text_color")) or Lettering.colour,
        wraps=attributes.get("text_wrap") == "1",
        alignment=_shares(alignment.replace("justify", "left"), "topleft"),
    )


def _shares(alignment: str | None, otherwise: str) -> Point:
    """How far across and down its box an alignment is."""
    name = otherwise if alignment in (None, "unspecified") else str(alignment)
    across = 0.0 if "left" in name else 1.0 if "right" in name else 0.5
    down = 0.0 if "top" in name else 1.0 if "bottom" in name else 0.5
    return across, down


# MERGED tiles: The tiles that pytmx found in use, as frozen data.


class TileReader:
    def __init__(self, source: Any, path: Path, faults: Problems) -> None:
        self._source, self._path, self._faults = source, path, faults
        self._grid_sheet = cache(_grid_sheet)
        self._count = cache(_count)
        self._image_size = cache(image_size)

    def tile(self, key: int) -> MapTile:
        """A blank one, and a fault, if no tileset has it."""
        with self._faults.noting():
            return self._tile(key)
        return MapTile()

    def _tile(self, key: int) -> MapTile:
        source, cut = self._source, self._cut(key)
        tileset, facts = source.get_tileset_from_gid(key), source.tile_properties.get(key, {})
        flips = next(flips for each, flips in source.gidmap[source.tiledgidmap[key]] if each == key)
        frames = ((self._cut(frame.gid), frame.duration) for frame in facts.get("frames", ()))
        # Tiled shows an animated tile with the shapes of its frames.
        shown_facts = (source.tile_properties.get(f.gid, {}) for f in facts.get("frames", ()))
        collision = next(filter(None, map(_collision, (facts, *shown_facts))), ())
        size = size_of(facts, tileset)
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
            class_name=facts.get("type", ""),
            properties=properties_of(facts, OF_A_TILE),
            size=size,
            collision=collision if min(size) > 0 else (),
        )

    def _cut(self, key: int) -> Cut | None:
        number = self._source.tiledgidmap[key]
        if not any(tileset.firstgid <= number for tileset in self._source.tilesets):
            raise self._stray(number)
        tileset = self._source.get_tileset_from_gid(key)
        facts, index = self._source.tile_properties.get(key, {}), number - tileset.firstgid
        if "picture" in facts:
            sheet = sheet_of(facts, facts["trans"])
            return Cut(sheet, box=tile_box(facts)) if sheet else None
        if "blank" in vars(tileset) or vars(tileset).get("picture") == "":
            return None
        sheet = self._grid_sheet(tileset)
        # Tiled goes by the image, which may have grown since the tileset was saved.
        if sheet is None or (index >= tileset.tilecount and index >= self._count(sheet)):
            raise self._stray(number)
        return Cut(sheet, index)

    def _stray(self, number: int) -> InputError:
        cause = f"uses tile number {number}, which none of its tilesets has"
        return InputError(f"{shown(self._path)}: {cause}")


def _collision(facts: Mapping[str, Any]) -> tuple[Shape, ...]:
    """Returns a tile's collision shapes. A point only marks a place, and is left out."""
    entries = facts.get("colliders") or ()
    shapes = [Shape(Form(entry.form), outline(entry)) for entry in entries]
    if not all(
        abs(value) < FURTHEST_TILES for shape in shapes for p in shape.points for value in p
    ):
        raise ValueError("a collision shape lies far outside its tile")
    return tuple(shape.flattened() for shape in shapes if len(set(shape.points)) > 1)


def sheet_of(attributes: Mapping[str, Any], colour_key: str | None) -> Sheet | None:
    if not attributes.get("picture"):
        return None
    embedded = b64decode(attributes.get("embedded", ""))
    return Sheet(Path(attributes["picture"]), colour_of(colour_key), embedded=embedded)


def _grid_sheet(tileset: Any) -> Sheet | None:
    sheet, size = sheet_of(vars(tileset), tileset.trans), (tileset.tilewidth, tileset.tileheight)
    if sheet is None or min(size) <= 0 or min(tileset.margin, tileset.spacing) < 0:
        return None
    return replace(sheet, tile_size=size, margin=tileset.margin, spacing=tileset.spacing)


def _count(sheet: Sheet) -> int:
    return math.prod(sheet.grid(image_size(sheet.image, sheet.embedded)))


# MERGED reading: pytmx reads the mended tree; what it returns becomes frozen, typed data.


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


# MERGED parts: Tiled's files other than maps: tilesets, templates and projects.

_SUFFIXES = (".tsx", ".tsj", ".tx", ".tj", SUFFIX)


def is_part(path: Path) -> bool:
    """A .json may be any of them, or a map."""
    if path.suffix.lower() != ".json":
        return path.suffix.lower() in _SUFFIXES
    try:
        return read_document(path).tag in ("tileset", "template", "objecttypes")
    except InputError:
        return False


def check_part(path: Path) -> None:
    """That it is whole, and that the files which it names are there."""
    if path.suffix.lower() == SUFFIX:
        Project(path)
        return
    problems, root = Problems(), read_document(path)
    for what in ("tileset", "image"):
        for source in filter(None, (element.get("source") for element in root.iter(what))):
            with problems.noting():
                referred(source, path, what)
    problems.raise_any()

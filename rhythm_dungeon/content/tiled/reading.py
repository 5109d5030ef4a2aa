"""pytmx reads the mended tree; what it returns becomes frozen, typed data."""

import logging
import math
from pathlib import Path
from typing import Any

import numpy as np

from rhythm_dungeon.content.files import shown
from rhythm_dungeon.content.tiled.maps import (
    Colour,
    MapObject,
    MapTile,
    Properties,
    Sheet,
    TiledMap,
    TileLayer,
)
from rhythm_dungeon.content.tiled.mending import NAME_SEPARATOR, PROPERTY_PREFIX, mended
from rhythm_dungeon.content.tiled.shapes import Form, Point, Shape
from rhythm_dungeon.errors import InputError

logging.getLogger("pytmx").setLevel(logging.CRITICAL)  # Importing it complains about pygame.
import pytmx  # noqa: E402

_FURTHEST_TILES = 1e6
_ALONG = {"left": 0.0, "right": 1.0, "top": 0.0, "bottom": 1.0}


def read_map(path: Path) -> TiledMap:
    try:
        source = pytmx.TiledMap(invert_y=False)
        source.filename = str(path)
        source.reload_images = lambda: None  # Pictures are cut only when they are drawn.
        source.parse_xml(mended(path))
        return _converted(source, path)
    except (
        ValueError,
        TypeError,
        KeyError,
        AttributeError,
        OverflowError,
        RecursionError,
    ) as error:
        # pytmx has no error of its own: a damaged attribute surfaces as any of these.
        raise InputError(f"{shown(path)}: is damaged: {error}") from error


def _converted(source: Any, path: Path) -> TiledMap:
    tiles = {
        key: _tile(source, number, key, flips, path)
        for number, uses in source.gidmap.items()
        for key, flips in uses
    }
    # A tile's collision shapes turn up as layers too; only real layers have an order.
    layers = [layer for layer in source.layers if "order" in vars(layer)]
    layers.sort(key=lambda layer: int(layer.order))
    return TiledMap(
        path=path,
        size=(source.width, source.height),
        tile_size=(source.tilewidth, source.tileheight),
        tiles=tiles,
        layers=tuple(_layer(layer) for layer in layers if isinstance(layer, pytmx.TiledTileLayer)),
        objects=tuple(
            _object(source, layer, entry, tiles)
            for layer in layers
            if isinstance(layer, pytmx.TiledObjectGroup)
            for entry in layer
        ),
        properties=_properties(source.properties),
        background=_colour(source.background_color),
    )


def _properties(found: dict[str, Any]) -> Properties:
    return {
        name.removeprefix(PROPERTY_PREFIX): value or ""
        for name, value in found.items()
        if name.startswith(PROPERTY_PREFIX)
    }


def _colour(text: str | None) -> Colour | None:
    """From `#rrggbb`, or `#aarrggbb`."""
    if not text:
        return None
    red, green, blue = bytes.fromhex(text.removeprefix("#"))[-3:]
    return red, green, blue


def _layer(layer: Any) -> TileLayer:
    return TileLayer(
        names=tuple(layer.names.split(NAME_SEPARATOR)),
        cells=np.array(layer.data, np.int32),
        visible=bool(layer.visible),
        opacity=layer.opacity,
        offset=(layer.offsetx, layer.offsety),
        properties=_properties(layer.properties),
    )


def _tile(source: Any, number: int, key: int, flips: Any, path: Path) -> MapTile:
    stray = InputError(f"{shown(path)}: uses tile number {number}, which none of its tilesets has")
    if not any(tileset.firstgid <= number for tileset in source.tilesets):
        raise stray
    tileset, facts = source.get_tileset_from_gid(key), source.tile_properties.get(key, {})
    index, size = number - tileset.firstgid, (tileset.tilewidth, tileset.tileheight)
    if facts.get("source"):
        sheet = Sheet(Path(facts["source"]), _colour(facts["trans"]))
        size = (int(facts["width"]), int(facts["height"]))
    elif tileset.source and (facts or index < (tileset.tilecount or math.inf)) and min(size) > 0:
        sheet = Sheet(
            Path(tileset.source), _colour(tileset.trans), size, tileset.margin, tileset.spacing
        )
    else:
        raise stray
    centre = np.array([size[0] / 2]), np.array([size[1] / 2])
    return MapTile(
        sheet=sheet,
        index=index,
        flips=(bool(flips[0]), bool(flips[1]), bool(flips[2])) if flips else (False, False, False),
        offset=(int(tileset.offset[0]), int(tileset.offset[1])),
        class_name=facts.get("type", ""),
        properties=_properties(facts),
        collides=any(
            Shape(Form(shape.form), _outline(shape, (0, 0))).covers(*centre)[0]
            for shape in facts.get("colliders", ())
        ),
    )


def _object(source: Any, layer: Any, entry: Any, tiles: dict[int, MapTile]) -> MapObject:
    anchor = (0.0, 0.0)
    if entry.gid:
        anchor = _anchor(vars(source.get_tileset_from_gid(entry.gid)).get("objectalignment"))
        entry.width, entry.height = (
            entry.width or source.tilewidth,
            entry.height or source.tileheight,
        )
    points = tuple(
        ((x + layer.offsetx) / source.tilewidth, (y + layer.offsety) / source.tileheight)
        for x, y in _outline(entry, anchor)
    )
    if not all(abs(value) < _FURTHEST_TILES for point in points for value in point):
        raise ValueError(f"object {entry.id} lies far outside any map")
    return MapObject(
        id=entry.id,
        name=entry.name or "",
        class_name=entry.type or (tiles[entry.gid].class_name if entry.gid else ""),
        layer=int(layer.order),
        shape=Shape(Form(entry.form), points),
        properties=_properties(entry.properties),
        text=entry.words,
        layer_names=tuple(layer.names.split(NAME_SEPARATOR)),
        layer_properties=_properties(layer.properties),
    )


def _anchor(alignment: str | None) -> Point:
    """The point of a tile object's box that its position names, in shares of its size."""
    name = "bottomleft" if alignment in (None, "unspecified") else str(alignment)
    across = next((_ALONG[side] for side in ("left", "right") if side in name), 0.5)
    down = next((_ALONG[side] for side in ("top", "bottom") if side in name), 0.5)
    return across, down


def _outline(entry: Any, anchor: Point) -> tuple[Point, ...]:
    """In pixels. Rounded, so that a quarter turn lands on the same tiles on every machine."""
    points = vars(entry).get("points") or [
        pytmx.pytmx.Point(x - anchor[0] * entry.width, y - anchor[1] * entry.height)
        for x, y in entry.as_points
    ]
    return tuple(
        (round(x, 4), round(y, 4)) for x, y in pytmx.pytmx.rotate(points, entry, entry.rotation)
    )

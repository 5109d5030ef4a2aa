"""Any map can be written as one TMX file, with its tilesets and images inside it."""

import math
import re
import zlib
from base64 import b64encode
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from xml.etree.ElementTree import Element, SubElement, tostring

import numpy as np
from PIL import Image

from rhythm_dungeon.content.images import TileCutter, original_name, png_of
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.content.privacy import ShareableFolders
from rhythm_dungeon.content.tiled.model import (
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
    TiledColour,
    TiledMap,
    TileLayer,
)
from rhythm_dungeon.content.tiled.shapes import MapPoint, ShapeKind
from rhythm_dungeon.content.tiled.tile_data import KEEPS_SIZE

OUTSIDE = "outside"
"""On an image that may not be passed on, this attribute holds its file's name."""
OUTSIDE_MARKED = "outsidemarked"
"""On a map, this attribute says that every such image is marked."""

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
"""XML forbids these characters, but a JSON map can hold them."""

_FLIP_BITS = (1 << 31, 1 << 30, 1 << 29)

_DECIMAL_PLACES = 4
"""Coordinates are written with as many decimal places as the reader keeps."""

_DEFAULT_STYLE = LayerStyle()
_FLOOR_FORMAT = 2
"""This version rises whenever the same map changes its meaning, so stored floors can migrate."""


def floor_format(text: str) -> int:
    """Returns the format of a map that `tmx_text` wrote. The first format did not state itself."""
    stated = re.search(r'<map [^>]*\bfloorformat="(\d{1,9})"', text)
    return int(stated[1]) if stated else 1


def tmx_text(tiled: TiledMap, boundary: ShareableFolders | None = None) -> str:
    """Returns a map as one TMX, which plays and looks the same when it is read back.

    What objects inherit is written out on each. Pictures from beyond `boundary`, which by default
    holds only the game's own, are marked for `shareable_tmx` to take out.
    """
    tilesets = _TilesetWriter(tiled, boundary or ShareableFolders.of(Packs()))
    ids = (entry.id for layer in tiled.object_layers for entry in layer.objects)
    across, down = tiled.backwards
    root = _element(
        "map",
        version="1.8",
        orientation="orthogonal",
        renderorder=f"{'left' if across else 'right'}-{'up' if down else 'down'}",
        width=tiled.size[0],
        height=tiled.size[1],
        tilewidth=tiled.tile_size[0],
        tileheight=tiled.tile_size[1],
        infinite=int(_needs_a_chunk(tiled)),
        backgroundcolor=tiled.background,
        parallaxoriginx=tiled.parallax_origin[0] or None,
        parallaxoriginy=tiled.parallax_origin[1] or None,
        floorformat=_FLOOR_FORMAT,
        nextobjectid=max(ids, default=0) + 1,
    )
    if _needs_a_chunk(tiled):
        root.set(KEEPS_SIZE, "1")
    root.set(OUTSIDE_MARKED, "1")
    _add_properties(root, tiled.properties)
    root.extend(tilesets.elements())
    for layer in tiled.layers:
        parent = root
        for name in layer.names[:-1]:  # A group's name can make its layers solid.
            parent = SubElement(parent, "group", name=name)
        parent.append(_layer(layer, tiled, tilesets))
    for line in (root, *root.iter("objectgroup")):
        line.text = "\n"
        for child in line:
            child.tail = "\n"
    return document_text(root)


class _TilesetWriter:
    """Writes the tiles that a map uses as collections of separate pictures.

    Tiled 1.8 cannot draw from a whole sheet that is embedded, and a map uses little of most sheets.
    """

    def __init__(self, tiled: TiledMap, boundary: ShareableFolders) -> None:
        self.boundary = boundary
        self._tile_size, self._cutter = tiled.tile_size, TileCutter()
        object_tiles = (entry.tile for layer in tiled.object_layers for entry in layer.objects)
        used = [*tiled.tiles.values(), *filter(None, object_tiles)]
        frames = [_frame_tile(tile, cut) for tile in used for cut, _ in tile.frames]
        distinct = {_tile_key(tile): tile for tile in (*used, *frames)}
        self._tiles = sorted(distinct.values(), key=_tileset_key)
        self._gids = {_tile_key(tile): gid for gid, tile in enumerate(self._tiles, 1)}

    def gid(self, tile: MapTile) -> int:
        flips = sum(bit for bit, flip in zip(_FLIP_BITS, tile.flips, strict=True) if flip)
        return self._number(tile) + flips

    def elements(self) -> Iterator[Element]:
        for _, tiles in groupby(self._tiles, key=_tileset_key):
            yield self._tileset(list(tiles))

    def _number(self, tile: MapTile) -> int:
        return self._gids[_tile_key(tile)]

    def _tileset(self, tiles: list[MapTile]) -> Element:
        first, first_gid = tiles[0], self._number(tiles[0])
        sizes = [self._cutter.cut(t.cut).size if t.cut else self._tile_size for t in tiles]
        written = _element(
            "tileset",
            firstgid=first_gid,
            name=f"from {first_gid}",
            tilewidth=max(width for width, _ in sizes),
            tileheight=max(height for _, height in sizes),
            tilecount=len(tiles),
            columns=0,
            tilerendersize="grid" if first.fits_grid else None,
            fillmode="preserve-aspect-fit" if first.keeps_aspect else None,
        )
        if any(first.offset):
            written.append(_element("tileoffset", x=first.offset[0], y=first.offset[1]))
        if first.cut is None:
            SubElement(written, "image", source="")
        written.extend(self._tile(tile, first_gid) for tile in tiles)
        return written

    def _tile(self, tile: MapTile, first_gid: int) -> Element:
        written = _element("tile", id=self._number(tile) - first_gid, type=tile.class_name or None)
        _add_properties(written, tile.properties)
        if tile.cut:
            _add_image(written, self._cutter.cut(tile.cut), tile.cut.sheet, self.boundary)
        if tile.collision:
            written.attrib.update(width=str(tile.size[0]), height=str(tile.size[1]))
            shapes = SubElement(written, "objectgroup")
            for number, shape in enumerate(tile.collision, 1):
                points = " ".join(f"{x},{y}" for x, y in shape.points)
                SubElement(SubElement(shapes, "object", id=str(number)), shape.form, points=points)
        if tile.frames:
            SubElement(written, "animation").extend(
                _element(
                    "frame", tileid=self._number(_frame_tile(tile, cut)) - first_gid, duration=ms
                )
                for cut, ms in tile.frames
            )
        return written


def _frame_tile(tile: MapTile, cut: SheetRegion) -> MapTile:
    """Returns one frame of a tile's animation, as a tile of the same tileset."""
    return replace(tile, cut=cut, frames=(), class_name="", properties={}, collision=())


def _tileset_key(tile: MapTile) -> tuple[bool, tuple[int, int], bool, bool]:
    """Returns the settings that Tiled stores per tileset, by which tiles are grouped."""
    return tile.cut is None, tile.offset, tile.fits_grid, tile.keeps_aspect


def _tile_key(tile: MapTile) -> tuple[object, ...]:
    """Returns a key that is equal for tiles that differ only in how they are flipped."""
    facts = tile.class_name, tile.collision, *tile.properties.items()
    return tile.cut, tile.frames, _tileset_key(tile), facts


def _object_element(
    entry: MapObject, tile_size: tuple[int, int], offset: MapPoint, tilesets: _TilesetWriter
) -> Element:
    """Writes an object, with its shape turned back into a corner, size and rotation in pixels."""
    form, (width, height) = entry.shape.form, tile_size
    points = [(x * width - offset[0], y * height - offset[1]) for x, y in entry.shape.points]
    is_line = form in (ShapeKind.POLYGON, ShapeKind.POLYLINE)
    x, y = points[1 if entry.tile and not is_line else 0]  # A tile hangs from its bottom left.
    across, down, degrees = (0, 0, 0) if is_line else _box(points)
    written = _element(
        "object",
        id=entry.id,
        name=entry.name or None,
        type=entry.class_name or None,
        gid=tilesets.gid(entry.tile) if entry.tile else None,
        x=round(x, _DECIMAL_PLACES),
        y=round(y, _DECIMAL_PLACES),
        width=across or None,
        height=down or None,
        rotation=degrees or None,
        visible=None if entry.opacity else 0,
        opacity=entry.opacity if 0 < entry.opacity < 1 else None,
    )
    _add_properties(written, entry.properties)
    if is_line:
        steps = (
            (round(px - x, _DECIMAL_PLACES), round(py - y, _DECIMAL_PLACES)) for px, py in points
        )
        SubElement(written, form, points=" ".join(",".join(map(_attribute_text, s)) for s in steps))
    elif form is not ShapeKind.RECTANGLE:
        SubElement(written, form)
    if entry.lettering:
        written.append(_text(entry.lettering))
    return written


def _box(corners: Sequence[MapPoint]) -> tuple[float, float, float]:
    """Returns a box's width, height and rotation in degrees. A box may be dragged inside out."""
    (x, y), (below_x, below_y), _, (beside_x, beside_y) = corners
    if beside_x != x or beside_y != y:
        angle = math.atan2(beside_y - y, beside_x - x)
    else:
        angle = math.atan2(x - below_x, below_y - y)
    down = (below_y - y) * math.cos(angle) - (below_x - x) * math.sin(angle)
    across = math.hypot(beside_x - x, beside_y - y)
    return (
        round(across, _DECIMAL_PLACES),
        round(down, _DECIMAL_PLACES),
        round(math.degrees(angle), 2 * _DECIMAL_PLACES),
    )


def _text(lettering: ObjectText) -> Element:
    across, down = (round(2 * share) for share in lettering.alignment)
    text = _element(
        "text",
        pixelsize=lettering.pixels,
        color=lettering.colour,
        wrap=int(lettering.wraps),
        halign=("left", "center", "right")[across],
        valign=("top", "center", "bottom")[down],
    )
    text.text = _attribute_text(lettering.text)
    return text


def _needs_a_chunk(tiled: TiledMap) -> bool:
    """Returns whether a map must be written as infinite.

    Only an infinite map can have its corner away from 0,0, as a generated floor may.
    """
    return tiled.infinite or tiled.corner != (0, 0)


def _layer(layer: MapLayer, tiled: TiledMap, tilesets: _TilesetWriter) -> Element:
    look = layer.look
    written = _element(
        "layer",
        name=layer.names[-1],
        visible=None if look.visible else 0,
        opacity=None if look.opacity == 1 else look.opacity,
        offsetx=look.offset[0] or None,
        offsety=look.offset[1] or None,
        tintcolor=None if look.tint == _DEFAULT_STYLE.tint else look.tint,
        mode=None if look.blend == _DEFAULT_STYLE.blend else look.blend,
        parallaxx=None if look.parallax[0] == 1 else look.parallax[0],
        parallaxy=None if look.parallax[1] == 1 else look.parallax[1],
    )
    _add_properties(written, layer.properties)
    match layer:
        case TileLayer():
            written.attrib.update(width=str(tiled.size[0]), height=str(tiled.size[1]))
            written.append(_data(layer, tiled, tilesets))
        case ImageLayer():
            written.tag = "imagelayer"
            repeats = zip(("repeatx", "repeaty"), layer.repeats, strict=True)
            written.attrib.update({name: "1" for name, repeated in repeats if repeated})
            if layer.sheet:
                _add_image(written, TileCutter().sheet(layer.sheet), layer.sheet, tilesets.boundary)
        case ObjectLayer():
            written.tag = "objectgroup"
            written.set("draworder", "index")
            written.extend(
                _object_element(entry, tiled.tile_size, look.offset, tilesets)
                for entry in layer.objects
            )
    return written


def _data(layer: TileLayer, tiled: TiledMap, tilesets: _TilesetWriter) -> Element:
    gids = np.zeros(max(tiled.tiles, default=0) + 1, "<u4")
    gids[list(tiled.tiles)] = [tilesets.gid(tile) for tile in tiled.tiles.values()]
    data = holder = _element("data", encoding="base64", compression="zlib")
    if _needs_a_chunk(tiled):
        (x, y), (width, height) = tiled.corner, tiled.size
        data.append(holder := _element("chunk", x=x, y=y, width=width, height=height))
    holder.text = b64encode(zlib.compress(gids[layer.cells].tobytes())).decode()
    return data


def _element(tag: str, **attributes: str | float | TiledColour | None) -> Element:
    """Returns an XML element, leaving out the attributes that are None."""
    given = {name: value for name, value in attributes.items() if value is not None}
    return Element(tag, {name: _attribute_text(value) for name, value in given.items()})


def _attribute_text(value: str | float | TiledColour) -> str:
    if isinstance(value, str):
        return _NOT_IN_XML.sub("", value)
    if isinstance(value, tuple):
        red, green, blue, alpha = value
        return "#" + bytes([red, green, blue] if alpha == 255 else [alpha, red, green, blue]).hex()
    return str(int(value)) if value == int(value) else repr(float(value))


def _add_properties(holder: Element, properties: Properties) -> None:
    if properties:
        SubElement(holder, "properties").extend(
            _element("property", name=name, value=value) for name, value in properties.items()
        )


def document_text(root: Element) -> str:
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _add_image(
    holder: Element, picture: Image.Image, sheet: Sheet, boundary: ShareableFolders
) -> None:
    """Embeds a picture that was cut from `sheet`."""
    image = _element("image", format="png", width=picture.width, height=picture.height)
    if name := original_name(sheet.embedded):
        image.set(OUTSIDE, _attribute_text(name))
    elif not boundary.holds(sheet.image):
        image.set(OUTSIDE, _attribute_text(sheet.image.name))
    SubElement(image, "data", encoding="base64").text = b64encode(png_of(picture)).decode()
    holder.append(image)

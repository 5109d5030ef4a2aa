"""Any map as one TMX that needs no other file: its tilesets and images are inside it."""

import re
import zlib
from base64 import b64encode
from xml.etree.ElementTree import Element, SubElement

import numpy as np

from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.content.privacy import Boundary
from rhythm_dungeon.content.tiled.cutting import Cutter
from rhythm_dungeon.content.tiled.maps import (
    ImageLayer,
    Layer,
    Look,
    ObjectLayer,
    TiledMap,
    TileLayer,
)
from rhythm_dungeon.content.tiled.mending.tile_data import KEEPS_SIZE
from rhythm_dungeon.content.tiled.writing.elements import (
    MARKED,
    add_image,
    add_properties,
    document_text,
    element,
)
from rhythm_dungeon.content.tiled.writing.objects import object_element
from rhythm_dungeon.content.tiled.writing.tilesets import Tilesets

_PLAIN = Look()
_FLOOR_FORMAT = 2
"""This rises whenever the same map comes to mean something else, so stored floors can migrate."""


def floor_format(text: str) -> int:
    """Returns the format of a map that `tmx_text` wrote. The first format did not state itself."""
    stated = re.search(r'<map [^>]*\bfloorformat="(\d{1,9})"', text)
    return int(stated[1]) if stated else 1


def tmx_text(tiled: TiledMap, boundary: Boundary | None = None) -> str:
    """Read back, it plays and looks the same. What objects inherit is written out on each.

    Pictures from beyond `boundary`, which by default holds only the game's own, are marked for
    `shareable_tmx` to take out.
    """
    tilesets = Tilesets(tiled, boundary or Boundary.of(Packs()))
    ids = (entry.id for layer in tiled.object_layers for entry in layer.objects)
    across, down = tiled.backwards
    root = element(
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
    root.set(MARKED, "1")
    add_properties(root, tiled.properties)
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


def _needs_a_chunk(tiled: TiledMap) -> bool:
    """Only an infinite map can have its corner away from 0,0, as a generated floor may."""
    return tiled.infinite or tiled.corner != (0, 0)


def _layer(layer: Layer, tiled: TiledMap, tilesets: Tilesets) -> Element:
    look = layer.look
    written = element(
        "layer",
        name=layer.names[-1],
        visible=None if look.visible else 0,
        opacity=None if look.opacity == 1 else look.opacity,
        offsetx=look.offset[0] or None,
        offsety=look.offset[1] or None,
        tintcolor=None if look.tint == _PLAIN.tint else look.tint,
        mode=None if look.blend == _PLAIN.blend else look.blend,
        parallaxx=None if look.parallax[0] == 1 else look.parallax[0],
        parallaxy=None if look.parallax[1] == 1 else look.parallax[1],
    )
    add_properties(written, layer.properties)
    match layer:
        case TileLayer():
            written.attrib.update(width=str(tiled.size[0]), height=str(tiled.size[1]))
            written.append(_data(layer, tiled, tilesets))
        case ImageLayer():
            written.tag = "imagelayer"
            repeats = zip(("repeatx", "repeaty"), layer.repeats, strict=True)
            written.attrib.update({name: "1" for name, repeated in repeats if repeated})
            if layer.sheet:
                add_image(written, Cutter().sheet(layer.sheet), layer.sheet, tilesets.boundary)
        case ObjectLayer():
            written.tag = "objectgroup"
            written.set("draworder", "index")
            written.extend(
                object_element(entry, tiled.tile_size, look.offset, tilesets)
                for entry in layer.objects
            )
    return written


def _data(layer: TileLayer, tiled: TiledMap, tilesets: Tilesets) -> Element:
    gids = np.zeros(max(tiled.tiles, default=0) + 1, "<u4")
    gids[list(tiled.tiles)] = [tilesets.gid(tile) for tile in tiled.tiles.values()]
    data = holder = element("data", encoding="base64", compression="zlib")
    if _needs_a_chunk(tiled):
        (x, y), (width, height) = tiled.corner, tiled.size
        data.append(holder := element("chunk", x=x, y=y, width=width, height=height))
    holder.text = b64encode(zlib.compress(gids[layer.cells].tobytes())).decode()
    return data

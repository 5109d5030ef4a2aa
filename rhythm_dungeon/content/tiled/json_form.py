"""Tiled's JSON, from 1.0 on, as the tree that its XML would have given."""

from collections.abc import Mapping
from typing import Any
from xml.etree.ElementTree import Element, SubElement

Json = Mapping[str, Any]

_LAYER_TAGS = {"tilelayer": "layer", "objectgroup": "objectgroup", "imagelayer": "imagelayer"}


def element_of(document: Any) -> Element:
    if isinstance(document, list):
        return _object_types(document)
    if "layers" in document:
        root = _element("map", document, without=("type",))
        root.extend(map(_tileset, document.get("tilesets", ())))
        root.extend(map(_layer, document["layers"]))
        return root
    if "object" in document:
        root = Element("template")
        root.extend([_tileset(document["tileset"])] if "tileset" in document else [])
        root.append(_object(document["object"]))
        return root
    return _tileset(document) if "tilewidth" in document else Element("JSON document")


def property_element(entry: Json, tag: str = "property") -> Element:
    value = entry.get("value", "")
    element = Element(tag, name=str(entry.get("name", "")))
    element.set("propertytype", str(entry.get("propertytype") or entry.get("propertyType", "")))
    if isinstance(value, dict):
        element.set("type", "class")
        SubElement(element, "properties").extend(_properties(value))
    elif isinstance(value, list):
        element.set("type", "list")
        items = (item if isinstance(item, dict) else {"value": item} for item in value)
        element.extend(property_element(item, "item") for item in items)
    else:
        element.set("type", str(entry.get("type", "string")))
        element.set("value", str(value).lower() if isinstance(value, bool) else _text(value))
    return element


def _text(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(int(value) if isinstance(value, bool) else value)


def _element(tag: str, source: Json, without: tuple[str, ...] = ()) -> Element:
    element = Element(tag)
    for name, value in source.items():
        if not (value is None or isinstance(value, dict | list) or name in without):
            element.set(name, _text(value))
    if properties := source.get("properties"):
        SubElement(element, "properties").extend(_properties(properties))
    return element


def _properties(source: Any) -> list[Element]:
    if isinstance(source, dict):  # Before Tiled 1.2, and the members of a class.
        source = [{"name": name, "value": value} for name, value in source.items()]
    return [property_element(entry) for entry in source]


def _with_image(element: Element, source: Json) -> Element:
    if source.get("image"):
        image = SubElement(element, "image", source=str(source["image"]))
        names = {"imagewidth": "width", "imageheight": "height", "transparentcolor": "trans"}
        image.attrib.update({to: _text(source[of]) for of, to in names.items() if source.get(of)})
    return element


def _tileset(source: Json) -> Element:
    tileset = _with_image(_element("tileset", source, without=("type",)), source)
    if "tileoffset" in source:
        tileset.append(_element("tileoffset", source["tileoffset"]))
    tiles = source.get("tiles", {})
    if isinstance(tiles, dict):  # Before Tiled 1.2.
        properties = source.get("tileproperties", {})
        tiles = [
            {"id": id_, "properties": properties.get(id_), **tiles.get(id_, {})}
            for id_ in {**tiles, **properties}
        ]
    tileset.extend(map(_tile, tiles))
    return tileset


def _tile(source: Json) -> Element:
    tile = _with_image(_element("tile", source), source)
    if "objectgroup" in source:
        SubElement(tile, "objectgroup").extend(map(_object, source["objectgroup"]["objects"]))
    if "animation" in source:
        SubElement(tile, "animation").extend(_element("frame", f) for f in source["animation"])
    return tile


def _layer(source: Json) -> Element:
    tag = _LAYER_TAGS.get(source["type"], "group")
    layer = _with_image(_element(tag, source, without=("type", "data")), source)
    layer.extend(map(_layer, source.get("layers", ())))
    layer.extend(map(_object, source.get("objects", ())))
    if "data" in source or "chunks" in source:
        data = SubElement(layer, "data", encoding=_text(source.get("encoding", "csv")))
        data.set("compression", _text(source.get("compression")))
        data.text = _tile_text(source.get("data", ""))
        for chunk in source.get("chunks", ()):
            data.append(_element("chunk", chunk, without=("data",)))
            data[-1].text = _tile_text(chunk["data"])
    return layer


def _tile_text(data: Any) -> str:
    return data if isinstance(data, str) else str(data)[1:-1]


def _object(source: Json) -> Element:
    element = _element("object", source)
    for form in ("ellipse", "point", "capsule"):
        if source.get(form):
            SubElement(element, form)
    for form in ("polygon", "polyline"):
        if form in source:
            SubElement(element, form, points=" ".join(f"{p['x']},{p['y']}" for p in source[form]))
    if "text" in source:
        element.append(_element("text", source["text"]))
        element[-1].text = _text(source["text"].get("text"))
    return element


def _object_types(types: list[Json]) -> Element:
    root = Element("objecttypes")
    for entry in types:
        SubElement(root, "objecttype", name=str(entry["name"])).extend(
            _properties(entry.get("properties", ()))
        )
    return root

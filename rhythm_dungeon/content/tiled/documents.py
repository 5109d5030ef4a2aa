"""Each of Tiled's files, XML or JSON, is read as an element tree.

JSON from Tiled 1.0 on is converted to the tree that the same file's XML would have given.
"""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement
from xml.parsers.expat import ErrorString

from rhythm_dungeon.content.files import decode_text, display_path, find_file, read_bytes
from rhythm_dungeon.content.tiled.model import MAX_MAP_MEGABYTES, MAX_OBJECTS
from rhythm_dungeon.errors import InputError

_JsonObject = Mapping[str, Any]

_LAYER_TAGS = {"tilelayer": "layer", "objectgroup": "objectgroup", "imagelayer": "imagelayer"}

_ANY_TAG = "file"


def read_document(path: Path, tag: str = _ANY_TAG) -> Element:
    """Reads a Tiled file, and refuses it if `tag` is given and is not its root's."""
    return parse_tiled_document(read_tiled_text(path), path, tag)


def parse_tiled_document(text: str, path: Path, tag: str = _ANY_TAG) -> Element:
    """Parses a Tiled file as XML or JSON, going by its contents and not by its name."""
    with tiled_file_errors(path):
        is_json = text.lstrip().startswith(("{", "["))
        root = (
            _json_to_element(parse_tiled_json(text, path, tag))
            if is_json
            else _parse_xml(text, path, tag)
        )
    if tag not in (root.tag, _ANY_TAG):
        raise InputError(f"{display_path(path)}: holds a <{root.tag[:40]}>, not a Tiled {tag}")
    return root


def read_tiled_text(path: Path) -> str:
    """Returns the text of a Tiled file, and refuses one that is empty or too large."""
    text = decode_text(read_bytes(path, MAX_MAP_MEGABYTES), display_path(path))
    if not text.strip():
        raise InputError(f"{display_path(path)}: is empty")
    return text


def parse_tiled_json(text: str, path: Path, what: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        cause = f"is not a whole Tiled {what}: {error.msg.removesuffix(' at').lower()}"
        raise InputError(f"{display_path(path)}:{error.lineno}: {cause}") from error


def resolve_reference(source: str, by: Path, what: str) -> Path:
    """Returns the path of a file that the file `by` names, and raises if it is missing."""
    path = find_file(by.parent, source)
    if path is None:
        tried = display_path(by.parent / source.replace("\\", "/"))
        raise InputError(
            f'{display_path(by)}: its {what} "{source}" is missing; looked for {tried}'
        )
    return path


@contextmanager
def tiled_file_errors(place: Path | str) -> Iterator[None]:
    """Turns the errors that a damaged file causes into an `InputError` that names `place`.

    Neither ElementTree nor pytmx has an error of its own for a damaged attribute.
    """
    name = display_path(place) if isinstance(place, Path) else place
    try:
        yield
    except KeyError as error:
        raise InputError(f"{name}: is damaged: {error} is missing") from error
    except RecursionError as error:
        raise InputError(f"{name}: is nested too deeply") from error
    except (ValueError, TypeError, AttributeError, IndexError, ArithmeticError) as error:
        raise InputError(f"{name}: is damaged: {str(error)[:200]}") from error


def _parse_xml(text: str, path: Path, tag: str) -> Element:
    body = text.lstrip()
    if "<!ENTITY" in body:
        raise InputError(f"{display_path(path)}: declares XML entities, which Tiled never writes")
    if body.count("<object ") > 2 * MAX_OBJECTS:  # It is not worth parsing.
        raise InputError(
            f"{display_path(path)}: has more than the limit of {MAX_OBJECTS:,} objects"
        )
    try:
        return ElementTree.fromstring(re.sub(r"^<\?xml[^>\n]*\?>", "", body))
    except ElementTree.ParseError as error:
        line = error.position[0] + text.count("\n", 0, len(text) - len(body))
        cause = f"is not a whole Tiled {tag}: {ErrorString(error.code)}"
        raise InputError(f"{display_path(path)}:{line}: {cause}") from error


def _json_to_element(document: Any) -> Element:
    """Converts a parsed JSON map, template, tileset or list of object types to an element."""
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


def property_element(entry: _JsonObject, tag: str = "property") -> Element:
    """Converts one property from Tiled's JSON to its XML element."""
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


def _element(tag: str, source: _JsonObject, without: tuple[str, ...] = ()) -> Element:
    element = Element(tag)
    for name, value in source.items():
        if not (value is None or isinstance(value, dict | list) or name in without):
            element.set(name, _text(value))
    if properties := source.get("properties"):
        SubElement(element, "properties").extend(_properties(properties))
    return element


def _properties(source: Any) -> list[Element]:
    if isinstance(source, dict):  # Class members, and maps before Tiled 1.2, use a dict.
        source = [{"name": name, "value": value} for name, value in source.items()]
    return [property_element(entry) for entry in source]


def _with_image(element: Element, source: _JsonObject) -> Element:
    if source.get("image"):
        image = SubElement(element, "image", source=str(source["image"]))
        names = {"imagewidth": "width", "imageheight": "height", "transparentcolor": "trans"}
        image.attrib.update({to: _text(source[of]) for of, to in names.items() if source.get(of)})
    return element


def _tileset(source: _JsonObject) -> Element:
    tileset = _with_image(_element("tileset", source, without=("type",)), source)
    if "tileoffset" in source:
        tileset.append(_element("tileoffset", source["tileoffset"]))
    tiles = source.get("tiles", {})
    if isinstance(tiles, dict):  # Tiled wrote a dict before 1.2.
        properties = source.get("tileproperties", {})
        tiles = [
            {"id": id_, "properties": properties.get(id_), **tiles.get(id_, {})}
            for id_ in {**tiles, **properties}
        ]
    tileset.extend(map(_tile, tiles))
    return tileset


def _tile(source: _JsonObject) -> Element:
    tile = _with_image(_element("tile", source), source)
    if "objectgroup" in source:
        SubElement(tile, "objectgroup").extend(map(_object, source["objectgroup"]["objects"]))
    if "animation" in source:
        SubElement(tile, "animation").extend(_element("frame", f) for f in source["animation"])
    return tile


def _layer(source: _JsonObject) -> Element:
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


def _object(source: _JsonObject) -> Element:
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


def _object_types(types: list[_JsonObject]) -> Element:
    root = Element("objecttypes")
    for entry in types:
        SubElement(root, "objecttype", name=str(entry["name"])).extend(
            _properties(entry.get("properties", ()))
        )
    return root

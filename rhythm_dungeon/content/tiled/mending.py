"""Rewrites a map into the plain form that pytmx reads rightly.

Alone, pytmx ignores templates, groups and `class`, reorders layers, takes every shape for a
rectangle, and refuses properties that share a name with one of its own attributes.
"""

from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

from rhythm_dungeon.content.files import shown
from rhythm_dungeon.content.tiled.documents import read_document, referred
from rhythm_dungeon.content.tiled.shapes import Form
from rhythm_dungeon.content.tiled.tile_data import as_csv
from rhythm_dungeon.errors import InputError

MOST_TILES = 2048 * 2048
MOST_OBJECTS = 100_000
PROPERTY_PREFIX = "property:"
NAME_SEPARATOR = "\n"
_HOLDERS_OF_PROPERTIES = ("map", "layer", "objectgroup", "object", "tileset", "tile")


def mended(path: Path) -> Element:
    root = read_document(path, "map")
    _check_map(root, path)
    tilesets = {}
    for element in root.findall("tileset"):
        root.remove(element)
        tilesets[_source(element, path)] = _inlined(element, path)
    layers = list(_flattened(root, Element("group")))
    templates: dict[Path, Element] = {}
    for order, layer in enumerate(layers):
        layer.set("order", str(order))
        if layer.tag == "layer":
            _settle_tiles(layer, root, path)
        for element in layer.findall("object"):
            _apply_template(element, path, templates, tilesets)
    root[:] = [*root.findall("properties"), *tilesets.values(), *layers]
    for element in list(root.iter()):
        if element.tag in _HOLDERS_OF_PROPERTIES:
            _settle_class_and_properties(element)
        if element.tag == "object":
            _settle_shape(element)
    return root


def _check_map(root: Element, path: Path) -> None:
    orientation = root.get("orientation", "orthogonal")
    if orientation != "orthogonal":
        cause = f"is {orientation}, and the game moves on a square grid; make an orthogonal map"
    elif root.get("infinite") == "1":
        cause = "is infinite; in Tiled, untick Map > Map Properties > Infinite"
    elif wrong := [
        name
        for name in ("width", "height", "tilewidth", "tileheight")
        if not (root.get(name, "").strip().isdecimal() and int(root.attrib[name]))
    ]:
        cause = f"the map's {wrong[0]} should be a whole number above 0"
    elif int(root.attrib["width"]) * int(root.attrib["height"]) > MOST_TILES:
        cause = f"has more than the limit of {MOST_TILES:,} tiles"
    elif sum(1 for _ in root.iter("object")) > MOST_OBJECTS:
        cause = f"has more than the limit of {MOST_OBJECTS:,} objects"
    else:
        return
    raise InputError(f"{shown(path)}: {cause}")


def _source(tileset: Element, by: Path) -> Path | Element:
    source = tileset.get("source")
    return tileset if source is None else referred(source, by, "tileset").resolve()


def _inlined(reference: Element, by: Path) -> Element:
    tileset, home = reference, by
    if source := reference.get("source"):
        home = referred(source, by, "tileset")
        tileset = read_document(home, "tileset")
        tileset.set("firstgid", reference.get("firstgid", "1"))
    for tag in ("wangsets", "terraintypes"):
        for element in tileset.findall(tag):
            tileset.remove(element)
    for image in tileset.iter("image"):
        image.set("source", str(referred(image.get("source", ""), home, "image").absolute()))
        image.attrib.setdefault("width", "0")
        image.attrib.setdefault("height", "0")
    return tileset


def _flattened(parent: Element, group: Element) -> Iterator[Element]:
    """The tile and object layers in drawing order, each with what its groups pass down."""
    for layer in parent:
        if layer.tag not in ("layer", "objectgroup", "group"):
            continue
        layer.set("names", group.get("names", "") + NAME_SEPARATOR + layer.get("name", ""))
        layer.set("visible", min(group.get("visible", "1"), layer.get("visible", "1")))
        layer.set("opacity", str(float(group.get("opacity", 1)) * float(layer.get("opacity", 1))))
        for axis in ("offsetx", "offsety"):
            layer.set(axis, str(round(float(group.get(axis, 0)) + float(layer.get(axis, 0)))))
        layer[:0] = deepcopy(group.findall("properties"))
        if layer.tag == "group":
            yield from _flattened(layer, layer)
        else:
            yield layer


def _settle_tiles(layer: Element, root: Element, path: Path) -> None:
    layer.attrib.update(width=root.attrib["width"], height=root.attrib["height"])
    data = layer.find("data")
    try:
        if data is None:
            raise ValueError("it has no tile data")
        layer.append(as_csv(data, int(root.attrib["width"]) * int(root.attrib["height"])))
    except ValueError as error:
        raise InputError(f'{shown(path)}: layer "{layer.get("name", "")}": {error}') from error
    layer.remove(data)


def _apply_template(
    element: Element,
    path: Path,
    templates: dict[Path, Element],
    tilesets: dict[Path | Element, Element],
) -> None:
    source = element.attrib.pop("template", None)
    if source is None:
        return
    home = referred(source, path, "template")
    if home not in templates:
        templates[home] = read_document(home, "template")
    original, tileset = templates[home].find("object"), templates[home].find("tileset")
    if original is None:
        raise InputError(f"{shown(home)}: is a template without an object")
    if tileset is not None and "gid" not in element.attrib:
        in_map = tilesets.get(_source(tileset, home))
        if in_map is None:
            raise InputError(f"{shown(path)}: lacks the tileset of its template {shown(home)}")
        shift = int(in_map.attrib["firstgid"]) - int(tileset.get("firstgid", 1))
        element.set("gid", str(int(original.get("gid", 0)) + shift))
    element.attrib = original.attrib | element.attrib
    own_shape = any(child.tag != "properties" for child in element)
    element[:0] = [deepcopy(c) for c in original if c.tag == "properties" or not own_shape]


def _settle_class_and_properties(element: Element) -> None:
    if "class" in element.attrib:
        element.set("type", element.attrib.pop("class"))
    found: dict[str, str] = {}
    for properties in element.findall("properties"):
        found.update(_flat_properties(properties, PROPERTY_PREFIX))
        element.remove(properties)
    if found:
        plain = SubElement(element, "properties")
        for name, value in found.items():
            SubElement(plain, "property", name=name, value=value)


def _flat_properties(properties: Element, prefix: str) -> Iterator[tuple[str, str]]:
    """The members of a class property get dotted names."""
    for entry in properties.findall("property"):
        name = prefix + entry.get("name", "")
        if (members := entry.find("properties")) is not None:
            yield from _flat_properties(members, f"{name}.")
        else:
            yield name, entry.get("value", entry.text or "")


def _settle_shape(element: Element) -> None:
    form = next((form for form in Form if element.find(form) is not None), Form.RECTANGLE)
    element.set("form", form)
    element.set("words", element.findtext("text", ""))

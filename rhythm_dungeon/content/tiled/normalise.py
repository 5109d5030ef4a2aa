"""A map is rewritten into the plain form that pytmx reads correctly.

By itself, pytmx reads no JSON, zstd or infinite map, ignores templates, groups and `class`,
reorders layers, takes every shape for a rectangle, and refuses properties that share a name with
one of its own attributes. Whatever it would drop or misread passes through it in attributes of our
own.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element

from rhythm_dungeon.content.files import display_path
from rhythm_dungeon.content.tiled import model
from rhythm_dungeon.content.tiled.documents import (
    read_document,
    resolve_reference,
    tiled_file_errors,
)
from rhythm_dungeon.content.tiled.model import (
    MAX_DISTANCE_TILES,
    WHITE,
    LayerStyle,
    parse_tiled_colour,
)
from rhythm_dungeon.content.tiled.project import (
    Project,
    PropertyNormaliser,
    class_of,
    merge_properties,
)
from rhythm_dungeon.content.tiled.shapes import form_of
from rhythm_dungeon.content.tiled.tile_data import FLIP_BITS, NUMBER_BITS, LayerGrids, read_grids
from rhythm_dungeon.content.tiled.tilesets import TilesetCache, Tilesets, resolve_image
from rhythm_dungeon.errors import InputError, Problems

_LAYER_TAGS = ("layer", "objectgroup", "imagelayer", "group")
_LAYER_ATTRIBUTES = ("name", "x", "y", "width", "height", "draworder", "repeatx", "repeaty")
"""A layer keeps only these attributes, and the rest go into its `LayerStyle`. pytmx would fail on
some of those, such as an offset with a fraction.
"""
_DEFAULT_STYLE = LayerStyle()

_NUMBER_ATTRIBUTES = ("x", "y", "width", "height", "rotation", "opacity")
_OBJECT_ATTRIBUTES = ("id", "name", "gid", "visible", *_NUMBER_ATTRIBUTES)


@dataclass(frozen=True)
class NormalisedMap:
    """This holds a map's tree as pytmx should read it, and the parts that bypass pytmx."""

    root: Element
    layers: list[tuple[tuple[str, ...], LayerStyle]]
    """The list has each layer's names and style, indexed by its `order` attribute."""
    grids: LayerGrids
    next_gid: int
    faults: Problems


def normalise_map(root: Element, path: Path, shared: TilesetCache | None) -> NormalisedMap:
    """Rewrites a map's tree in place for pytmx. Without `shared`, the map belongs to no project."""
    faults, project = Problems(), Project()
    _check_map(root, path)
    with faults.collect():
        project = shared.project_of(path) if shared else project
    properties = PropertyNormaliser(project, path)
    tilesets = Tilesets(root.findall("tileset"), path, properties, faults, shared or TilesetCache())
    objects = _ObjectNormaliser(path, tilesets, properties, faults)
    layers = list(_flatten_layers(root, properties))
    for order, (layer, _, _) in enumerate(layers):
        layer.set("order", str(order))
        if layer.tag == "imagelayer":
            resolve_image(layer, path, faults)
        objects.normalise_layer(layer)
    grids = read_grids(root, [layer for layer, _, _ in layers if layer.tag == "layer"], path)
    properties.store(root, properties.with_inherited(root))
    gids = [
        *grids.gids,
        *(int(e.attrib["gid"]) for each in layers for e in each[0].iterfind("object")),
    ]
    root[:] = [
        *root.findall("properties"),
        *tilesets.trimmed_to(gids),
        *(each[0] for each in layers),
    ]
    return NormalisedMap(
        root, [(names, look) for _, names, look in layers], grids, tilesets.next_gid, faults
    )


def _check_map(root: Element, path: Path) -> None:
    """Refuses a map that is not orthogonal, has a bad size, or is over one of the limits."""
    orientation = root.get("orientation", "orthogonal")
    if root.get("infinite") == "1":
        root.attrib.update(width="1", height="1")  # Its tiles alone say how large it is.
    sizes = {name: root.get(name, "").strip() for name in ("width", "height")}
    sizes |= {name: root.get(name, "").strip() for name in ("tilewidth", "tileheight")}
    layers = sum(1 for tag in ("layer", "objectgroup", "imagelayer") for _ in root.iter(tag))
    if orientation != "orthogonal":
        cause = f"is {orientation}, and the game moves on a square grid; make an orthogonal map"
    elif wrong := [name for name, size in sizes.items() if not (size.isdecimal() and int(size))]:
        cause = f"the map's {wrong[0]} should be a whole number above 0"
    elif int(sizes["width"]) * int(sizes["height"]) > model.MAX_TILES:
        cause = f"has more than the limit of {model.MAX_TILES:,} tiles"
    elif max(int(sizes["tilewidth"]), int(sizes["tileheight"])) > model.MAX_TILE_PIXELS:
        cause = f"its tiles are larger than the limit of {model.MAX_TILE_PIXELS:,} pixels"
    elif layers - len(root.findall("tileset/tile/objectgroup")) > model.MAX_LAYERS:
        cause = f"has more than the limit of {model.MAX_LAYERS:,} layers"
    elif sum(1 for _ in root.iter("object")) > model.MAX_OBJECTS:
        cause = f"has more than the limit of {model.MAX_OBJECTS:,} objects"
    else:
        return
    raise InputError(f"{display_path(path)}: {cause}")


def _flatten_layers(
    parent: Element,
    properties: PropertyNormaliser,
    names: tuple[str, ...] = (),
    look: LayerStyle = _DEFAULT_STYLE,
    inherited: Mapping[str, str] | None = None,
) -> Iterator[tuple[Element, tuple[str, ...], LayerStyle]]:
    """Yields each layer in drawing order, with the names and style that its groups pass down."""
    for layer in (child for child in parent if child.tag in _LAYER_TAGS):
        own_names = (*names, *filter(None, [class_of(layer)]), layer.get("name", ""))
        own_look = _layer_style(layer, look)
        texts = merge_properties(inherited or {}, properties.with_inherited(layer))
        if layer.tag == "group":
            yield from _flatten_layers(layer, properties, own_names, own_look, texts)
        else:
            properties.store(layer, texts)
            layer.attrib = {
                name: layer.attrib[name] for name in _LAYER_ATTRIBUTES if name in layer.attrib
            }
            yield layer, own_names, own_look


def _layer_style(layer: Element, group: LayerStyle) -> LayerStyle:
    def number(name: str, default: float) -> float:
        value = float(layer.get(name, default))
        if not (math.isfinite(value) and abs(value) < MAX_DISTANCE_TILES):
            raise ValueError(f'the {name} of layer "{layer.get("name", "")}" is out of range')
        return value

    x, y = (number("x", 0), number("y", 0)) if layer.tag == "imagelayer" else (0, 0)
    tint = parse_tiled_colour(layer.get("tintcolor")) or WHITE
    red, green, blue, alpha = (round(a * b / 255) for a, b in zip(tint, group.tint, strict=True))
    return LayerStyle(
        visible=group.visible and layer.get("visible", "1") != "0",
        opacity=group.opacity * min(max(number("opacity", 1), 0), 1),
        offset=(group.offset[0] + number("offsetx", x), group.offset[1] + number("offsety", y)),
        tint=(red, green, blue, alpha),
        blend=group.blend if layer.get("mode", "normal") == "normal" else layer.attrib["mode"],
        parallax=(
            group.parallax[0] * number("parallaxx", 1),
            group.parallax[1] * number("parallaxy", 1),
        ),
    )


class _ObjectNormaliser:
    """Gives each object what it inherits from its template, its tile and its class."""

    def __init__(
        self, path: Path, tilesets: Tilesets, properties: PropertyNormaliser, faults: Problems
    ) -> None:
        self._path, self._file = path, display_path(path)
        self._tilesets, self._properties, self._faults = tilesets, properties, faults
        self._templates: dict[str, tuple[Element, dict[str, str]]] = {}

    def normalise_layer(self, layer: Element) -> None:
        layer.attrib.setdefault("draworder", "topdown")  # pytmx's default is not Tiled's.
        for element in layer.findall("object"):
            with tiled_file_errors(f"{self._file}: object {element.get('id', 'without an id')}"):
                self._normalise(element)

    def _normalise(self, element: Element) -> None:
        original, from_template = self._template(element.get("template", ""))
        attributes = original.attrib | element.attrib
        gid = int(attributes.get("gid", 0)) & (FLIP_BITS | NUMBER_BITS)
        tile_class, from_tile = self._tilesets.tile_defaults(gid)
        class_name = class_of(element) or class_of(original) or tile_class
        element.attrib = {
            name: attributes[name] for name in _OBJECT_ATTRIBUTES if name in attributes
        }
        element.attrib.update(type=class_name, gid=str(gid))
        for name in _NUMBER_ATTRIBUTES:
            float(element.get(name, 0))  # Here, an error can still name the object.
        if all(child.tag == "properties" for child in element):
            element.extend(child for child in original if child.tag != "properties")
        self._properties.store(
            element, self._properties.with_inherited(element, from_tile, from_template)
        )
        element.set("form", form_of(element))
        for child in element:
            self._properties.count(child.get("points", "").count(","))
        if (text := element.find("text")) is not None:
            element.attrib.update({f"text_{name}": value for name, value in text.items()})
            element.set("words", text.text or "")

    def _template(self, source: str) -> tuple[Element, dict[str, str]]:
        if source not in self._templates:
            original = Element("object")
            with self._faults.collect():
                original = self._read_template(source) if source else original
            self._templates[source] = original, self._properties.own(original)
        return self._templates[source]

    def _read_template(self, source: str) -> Element:
        template_path = resolve_reference(source, self._path, "template")
        template = read_document(template_path, "template")
        original, tileset = template.find("object"), template.find("tileset")
        if original is None:
            raise InputError(f"{display_path(template_path)}: is a template without an object")
        original.attrib.pop("id", None)
        if tileset is not None and "gid" in original.attrib:
            with tiled_file_errors(template_path):
                shift = self._tilesets.first_gid(tileset, template_path) - int(
                    tileset.get("firstgid", 1)
                )
                original.set("gid", str(int(original.attrib["gid"]) + shift))
        return original

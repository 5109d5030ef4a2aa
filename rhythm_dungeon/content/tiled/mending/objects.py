"""Each object gets what it inherits from its template, its tile and its class."""

from pathlib import Path
from xml.etree.ElementTree import Element

from rhythm_dungeon.content.files import shown
from rhythm_dungeon.content.problems import Problems
from rhythm_dungeon.content.tiled.documents import blamed_on, read_document, referred
from rhythm_dungeon.content.tiled.mending.properties import PropertyMender, class_of
from rhythm_dungeon.content.tiled.mending.tile_data import FLIP_BITS, NUMBER_BITS
from rhythm_dungeon.content.tiled.mending.tilesets import Tilesets
from rhythm_dungeon.content.tiled.shapes import form_of
from rhythm_dungeon.errors import InputError

_NUMBERS = ("x", "y", "width", "height", "rotation", "opacity")
_KEPT = ("id", "name", "gid", "visible", *_NUMBERS)


class ObjectMender:
    def __init__(
        self, path: Path, tilesets: Tilesets, properties: PropertyMender, faults: Problems
    ) -> None:
        self._path, self._file = path, shown(path)
        self._tilesets, self._properties, self._faults = tilesets, properties, faults
        self._templates: dict[str, tuple[Element, dict[str, str]]] = {}

    def mend_all(self, layer: Element) -> None:
        layer.attrib.setdefault("draworder", "topdown")  # pytmx's default is not Tiled's.
        for element in layer.findall("object"):
            with blamed_on(f"{self._file}: object {element.get('id', 'without an id')}"):
                self._mend(element)

    def _mend(self, element: Element) -> None:
        original, from_template = self._template(element.get("template", ""))
        attributes = original.attrib | element.attrib
        gid = int(attributes.get("gid", 0)) & (FLIP_BITS | NUMBER_BITS)
        tile_class, from_tile = self._tilesets.bequest(gid)
        class_name = class_of(element) or class_of(original) or tile_class
        element.attrib = {name: attributes[name] for name in _KEPT if name in attributes}
        element.attrib.update(type=class_name, gid=str(gid))
        for name in _NUMBERS:
            float(element.get(name, 0))  # Here, an error can still name the object.
        if all(child.tag == "properties" for child in element):
            element.extend(child for child in original if child.tag != "properties")
        self._properties.settle(element, self._properties.whole(element, from_tile, from_template))
        element.set("form", form_of(element))
        for child in element:
            self._properties.count(child.get("points", "").count(","))
        if (text := element.find("text")) is not None:
            element.attrib.update({f"text_{name}": value for name, value in text.items()})
            element.set("words", text.text or "")

    def _template(self, source: str) -> tuple[Element, dict[str, str]]:
        if source not in self._templates:
            original = Element("object")
            with self._faults.noting():
                original = self._read_template(source) if source else original
            self._templates[source] = original, self._properties.own(original)
        return self._templates[source]

    def _read_template(self, source: str) -> Element:
        home = referred(source, self._path, "template")
        template = read_document(home, "template")
        original, tileset = template.find("object"), template.find("tileset")
        if original is None:
            raise InputError(f"{shown(home)}: is a template without an object")
        original.attrib.pop("id", None)
        if tileset is not None and "gid" in original.attrib:
            with blamed_on(home):
                shift = self._tilesets.first_gid(tileset, home) - int(tileset.get("firstgid", 1))
                original.set("gid", str(int(original.attrib["gid"]) + shift))
        return original

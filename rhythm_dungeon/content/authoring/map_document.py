"""A map's own XML or JSON, with the few edits that importing it takes."""

import json
from collections.abc import Iterator, MutableMapping
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from rhythm_dungeon.content.authoring.xml_text import xml_bytes
from rhythm_dungeon.content.files import write_bytes
from rhythm_dungeon.content.tiled.reading import unique_ids
from rhythm_dungeon.engine.basics.names import squashed

Node = Any
"""A map, a layer or an object: an XML element, or a JSON object."""

_LAYER_TAGS = ("layer", "objectgroup", "imagelayer", "group")


class MapDocument:
    def __init__(self, root: Node, path: Path) -> None:
        self.root, self.path = root, path
        self.layers = list(_layers(root))
        """The layers outside or inside groups, in the order of `TiledMap.layers`."""
        nodes = [
            node
            for layer in self.layers
            for node in (
                layer.findall("object") if isinstance(layer, Element) else layer.get("objects", ())
            )
        ]
        ids = unique_ids([int(node.get("id", 0)) for node in nodes])
        self.objects = dict(zip(ids, nodes, strict=True))
        for id_, node in self.objects.items():
            set_attributes(node, id=id_)
        self._next_id = max(max(ids, default=0) + 1, int(root.get("nextobjectid", 1)))
        set_attributes(root, nextobjectid=self._next_id)

    def save(self) -> None:
        write_document(self.path, self.root)

    def add_tileset(self, first_gid: int, source: str) -> None:
        if isinstance(self.root, Element):
            tileset = Element("tileset", firstgid=str(first_gid), source=source)
            self.root.insert(self._first_layer_index(), tileset)
        else:
            self.root.setdefault("tilesets", []).append({"firstgid": first_gid, "source": source})

    def add_object(self, layer_name: str, **attributes: object) -> None:
        """Adds an object on a new top layer."""
        layer = self._new_layer("objectgroup", layer_name, on_top=True)
        if isinstance(layer, Element):
            node: Node = SubElement(layer, "object")
        else:
            layer["objects"] = [node := {"visible": True}]
        set_attributes(node, id=self._next_id, **attributes)
        self.objects[self._next_id] = node
        self._next_id += 1
        set_attributes(self.root, nextobjectid=self._next_id)

    def add_floor(self) -> None:
        """Adds a blank image layer under all others, which makes every empty cell floor."""
        layer = self._new_layer("imagelayer", "floor", on_top=False)
        set_attributes(layer, repeatx=True, repeaty=True)

    def _new_layer(self, tag: str, name: str, on_top: bool) -> Node:
        if isinstance(self.root, Element):
            layer: Node = Element(tag, name=name)
            self.root.insert(len(self.root) if on_top else self._first_layer_index(), layer)
        else:
            layer = {"type": tag, "name": name, "visible": True, "opacity": 1}
            self.root["layers"].insert(len(self.root["layers"]) if on_top else 0, layer)
        self.layers = list(_layers(self.root))
        return layer

    def _first_layer_index(self) -> int:
        places = (at for at, child in enumerate(self.root) if child.tag in _LAYER_TAGS)
        return next(places, len(self.root))


def write_document(path: Path, root: Node) -> None:
    write_bytes(path, xml_bytes(root) if isinstance(root, Element) else json.dumps(root).encode())


def attributes_of(node: Node) -> MutableMapping[str, Any]:
    attributes: MutableMapping[str, Any] = node.attrib if isinstance(node, Element) else node
    return attributes


def set_attributes(node: Node, **values: object) -> None:
    if isinstance(node, Element):
        values = {name: str(int(v) if isinstance(v, bool) else v) for name, v in values.items()}
    attributes_of(node).update(values)


def set_property(node: Node, name: str, text: str) -> None:
    """Gives a node a text property, in place of any that spells the name another way."""
    if isinstance(node, Element):
        if node.find("properties") is None:
            node.insert(0, Element("properties"))
        entries: Any = node.findall("properties")[-1]
        new: Node = Element("property", name=name, value=text)
    elif isinstance(entries := node.get("properties") or [], dict):  # Before Tiled 1.2.
        kept = {key: value for key, value in entries.items() if squashed(key) != squashed(name)}
        node["properties"] = kept | {name: text}
        return
    else:
        node["properties"], new = entries, {"name": name, "type": "string", "value": text}
    entries[:] = [*(e for e in entries if squashed(str(e.get("name", ""))) != squashed(name)), new]


def _layers(parent: Node) -> Iterator[Node]:
    is_xml = isinstance(parent, Element)
    for child in (
        (e for e in parent if e.tag in _LAYER_TAGS) if is_xml else parent.get("layers", ())
    ):
        if (child.tag if is_xml else child["type"]) == "group":
            yield from _layers(child)
        else:
            yield child

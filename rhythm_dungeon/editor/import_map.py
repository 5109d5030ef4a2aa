"""An import copies an author's map into a pack, with every file that it uses.

The originals are only read. A map can name any file on the machine, and a pack is made to be passed
on. So a file is copied only if it decodes as the picture, song, beat file, tileset or template that
the map takes it for.
"""

import json
from collections.abc import Iterator, MutableMapping
from contextlib import suppress
from dataclasses import dataclass, field
from io import BytesIO
from itertools import count
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from PIL import Image

from rhythm_dungeon.content.files import display_path, find_file, read_bytes, write_bytes
from rhythm_dungeon.content.images import read_image
from rhythm_dungeon.content.levels.map_objects import lookup
from rhythm_dungeon.content.packs import BUILT_IN, Packs, pack_of, resolve_file
from rhythm_dungeon.content.songs import NoBeatError, beat_file_fault, load_song
from rhythm_dungeon.content.songs.beat_file_store import find_beat_file
from rhythm_dungeon.content.tiled.documents import read_document, read_tiled_text
from rhythm_dungeon.content.tiled.model import TiledMap
from rhythm_dungeon.content.tiled.reader import unique_ids
from rhythm_dungeon.editor.tiled_project import relative_path, xml_bytes
from rhythm_dungeon.engine.basics.registry import normalise_name
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.decoding import decode
from rhythm_dungeon.rhythm.song import check_layer_fits, find_layer

MapNode = Any
"""A node is a map, a layer or an object, as an XML element or a JSON object."""

_FileReference = tuple[MutableMapping[str, Any], str, str]
"""A file reference is the attributes that name a file, the key, and the sort of file."""

_LAYER_TAGS = ("layer", "objectgroup", "imagelayer", "group")

SET_ASIDE_PREFIX = "original_"
"""A property or class that is set aside stays in the copy, with this before its name."""
_MAX_FILE_MEGABYTES = 1024
_MAX_BLANK_PIXELS = 8192
_XML_REFERENCES = {
    "tileset": ("source", "tileset"),
    "object": ("template", "template"),
    "image": ("source", "image"),
}
_JSON_REFERENCES = {"source": "tileset", "template": "template", "image": "image"}


class MapDocument:
    """Holds a map's own XML or JSON, and makes the few edits that an import needs."""

    def __init__(self, root: MapNode, path: Path) -> None:
        self.root, self.path = root, path
        self.layers = list(_layers(root))
        """These are all the layers, with groups flattened, in the order of `TiledMap.layers`."""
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
        _write_document(self.path, self.root)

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
            node: MapNode = SubElement(layer, "object")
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

    def _new_layer(self, tag: str, name: str, on_top: bool) -> MapNode:
        if isinstance(self.root, Element):
            layer: MapNode = Element(tag, name=name)
            self.root.insert(len(self.root) if on_top else self._first_layer_index(), layer)
        else:
            layer = {"type": tag, "name": name, "visible": True, "opacity": 1}
            self.root["layers"].insert(len(self.root["layers"]) if on_top else 0, layer)
        self.layers = list(_layers(self.root))
        return layer

    def _first_layer_index(self) -> int:
        places = (at for at, child in enumerate(self.root) if child.tag in _LAYER_TAGS)
        return next(places, len(self.root))


def _write_document(path: Path, root: MapNode) -> None:
    write_bytes(path, xml_bytes(root) if isinstance(root, Element) else json.dumps(root).encode())


def attributes_of(node: MapNode) -> MutableMapping[str, Any]:
    attributes: MutableMapping[str, Any] = node.attrib if isinstance(node, Element) else node
    return attributes


def set_attributes(node: MapNode, **values: object) -> None:
    if isinstance(node, Element):
        values = {name: str(int(v) if isinstance(v, bool) else v) for name, v in values.items()}
    attributes_of(node).update(values)


def set_node_property(node: MapNode, name: str, text: str) -> None:
    """Gives a node a text property, in place of any that spells the name another way."""
    if isinstance(node, Element):
        if node.find("properties") is None:
            node.insert(0, Element("properties"))
        entries: Any = node.findall("properties")[-1]
        new: MapNode = Element("property", name=name, value=text)
    elif isinstance(entries := node.get("properties") or [], dict):  # Before Tiled 1.2.
        kept = {
            key: value
            for key, value in entries.items()
            if normalise_name(key) != normalise_name(name)
        }
        node["properties"] = kept | {name: text}
        return
    else:
        node["properties"], new = entries, {"name": name, "type": "string", "value": text}
    entries[:] = [
        *(e for e in entries if normalise_name(str(e.get("name", ""))) != normalise_name(name)),
        new,
    ]


def _layers(parent: MapNode) -> Iterator[MapNode]:
    is_xml = isinstance(parent, Element)
    for child in (
        (e for e in parent if e.tag in _LAYER_TAGS) if is_xml else parent.get("layers", ())
    ):
        if (child.tag if is_xml else child["type"]) == "group":
            yield from _layers(child)
        else:
            yield child


@dataclass
class ImportReport:
    """The report tells an author what happened to the copy of their map, in lines of text."""

    solid: list[str] = field(default_factory=list)
    set_aside: list[str] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    outside: list[str] = field(default_factory=list)
    """These files were copied from outside the map's folder."""


class MapImport:
    """Copies one map into a pack, with its tilesets, templates, pictures and music."""

    def __init__(self, pack: Path, tiled: TiledMap, report: ImportReport) -> None:
        self._pack, self._tiled, self._report = pack, tiled, report
        self._copies: dict[tuple[Path, str], Path] = {}

    def copy(self, palette: Path) -> MapDocument:
        """Copies the map and its files, and gives the copy the palette."""
        source = self._tiled.path
        target = self._pack / "maps" / source.name
        document = MapDocument(self._copy_dependencies(source, target), target)
        if name := lookup(self._tiled.properties, "music"):
            self._import_music(name, document)
        document.add_tileset(self._tiled.next_gid, relative_path(palette, target))
        document.save()
        return document

    def report_if_outside(self, source: Path) -> None:
        """Reports a file if it lies outside the map's folder, once links are followed."""
        if not source.resolve().is_relative_to(self._tiled.path.parent.resolve()):
            self._report.outside.append(display_path(source.resolve()))

    def _copy_dependencies(self, source: Path, target: Path) -> MapNode:
        """Copies the files that a Tiled document uses, and returns it pointing at the copies."""
        text = read_tiled_text(source)
        root = json.loads(text) if text.lstrip().startswith("{") else read_document(source)
        for attributes, key, sort in list(_references(root)):
            if found := find_file(source.parent, attributes[key]):
                copy = self._copy_once(found, sort, attributes)
                attributes[key] = relative_path(copy, target) if copy else ""
        return root

    def _copy_once(
        self, source: Path, sort: str, attributes: MutableMapping[str, Any]
    ) -> Path | None:
        """Copies a file once, and returns the copy, or None for an invalid Tiled file.

        A picture that does not decode gets a blank in its place, so that the map still plays.
        """
        if (key := (source.resolve(), sort)) in self._copies:
            return self._copies[key]
        try:
            read_image(source) if sort == "image" else read_document(source, sort)
        except InputError:
            what = "picture; a blank one takes its place" if sort == "image" else f"Tiled {sort}"
            self._report.set_aside.append(f"{display_path(source)}: is not a {what}")
            if sort != "image":
                return None
            self._copies[key] = self._unused_path(source.stem, ".png")
            write_bytes(self._copies[key], _blank_picture(attributes))
            return self._copies[key]
        target = self._copies[key] = self._unused_path(source.stem, source.suffix)
        if sort == "image":
            self._copy_file(source, target)
        else:
            self.report_if_outside(source)
            _write_document(target, self._copy_dependencies(source, target))
        return target

    def _unused_path(self, stem: str, suffix: str) -> Path:
        names = (f"{stem}_{n}{suffix}" if n > 1 else stem + suffix for n in count(1))
        taken = {path.name.casefold() for path in self._copies.values()}
        return self._pack / "maps" / "art" / next(n for n in names if n.casefold() not in taken)

    def _copy_file(self, source: Path, target: Path) -> None:
        self.report_if_outside(source)
        write_bytes(target, read_bytes(source, _MAX_FILE_MEGABYTES))

    def _import_music(self, name: str, document: MapDocument) -> None:
        folder, own_pack = self._tiled.path.parent, pack_of(self._tiled.path)
        songs = Packs((BUILT_IN, own_pack) if own_pack else (BUILT_IN,)).songs()
        try:
            song = resolve_file(name, folder, songs, "song")
            if find_file(folder, name) or song not in Packs().songs().values():
                copy = self._copy_song(song)
                load_song(copy)
                set_node_property(document.root, "music", relative_path(copy, document.path))
        except InputError as error:
            cause = (
                "has no beat that can be found" if isinstance(error, NoBeatError) else "is no song"
            )
            line = f'map property music: "{name}" {cause}, so the level plays to the default song'
            self._report.set_aside.append(line)
            set_node_property(document.root, "music", "")
            set_node_property(document.root, f"{SET_ASIDE_PREFIX}music", name)

    def _copy_song(self, song: Path) -> Path:
        """Copies a song with its beat file and its alert layer, and returns the copy."""
        audio, music = decode(song), self._pack / "music"
        self._copy_file(song, music / song.name)
        if beats := find_beat_file(song):
            if beat_file_fault(song, audio.duration_seconds):
                self._report.set_aside.append(f"{display_path(beats)}: is not a beat file")
            else:
                name = beats.name if beats.parent == song.parent else f"{song.stem}.beats.yaml"
                self._copy_file(beats, music / name)
        if layer := find_layer(song):
            try:
                check_layer_fits(layer, decode(layer), audio)
            except InputError:
                self._report.set_aside.append(
                    f"{display_path(layer)}: is not an alert layer of its song"
                )
            else:
                self._copy_file(layer, music / layer.name)
        return music / song.name


def _references(node: MapNode) -> Iterator[_FileReference]:
    if isinstance(node, Element):
        for element in node.iter():
            key, sort = _XML_REFERENCES.get(element.tag, ("", ""))
            if element.get(key):
                yield element.attrib, key, sort
    elif isinstance(node, dict):
        for key, value in node.items():
            if key in _JSON_REFERENCES and isinstance(value, str):
                yield node, key, _JSON_REFERENCES[key]
            elif key not in ("properties", "tileproperties", "data"):
                yield from _references(value)
    elif isinstance(node, list):
        for item in node:
            yield from _references(item)


def _blank_picture(attributes: MutableMapping[str, Any]) -> bytes:
    """Returns a clear PNG of the size that Tiled noted for a picture."""
    size = [1, 1]
    for axis, side in enumerate(("width", "height")):
        with suppress(TypeError, ValueError):
            noted = int(attributes.get(f"image{side}", attributes.get(side, 1)))
            size[axis] = min(max(noted, 1), _MAX_BLANK_PIXELS)
    Image.new("LA", (size[0], size[1])).save(data := BytesIO(), "PNG")
    return data.getvalue()

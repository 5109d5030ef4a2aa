"""Copies an author's map into a pack, with every file that it uses. The originals are only read."""

import json
import os
from collections.abc import Iterator, MutableMapping
from itertools import count
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from rhythm_dungeon.content.authoring.xml_text import xml_bytes
from rhythm_dungeon.content.files import located, read_bytes, write_bytes
from rhythm_dungeon.content.levels.survey import lookup
from rhythm_dungeon.content.tiled.documents import read_document, read_text
from rhythm_dungeon.content.tiled.maps import TiledMap
from rhythm_dungeon.engine.basics.names import match
from rhythm_dungeon.engine.basics.tiles import Tile

_MOST_MEGABYTES = 1024
_XML_REFERENCES = {"tileset": "source", "object": "template", "image": "source"}

Reference = tuple[MutableMapping[str, Any], str, bool]
"""What holds a file's name, under which key, and whether that file names others in turn."""


class Adoption:
    def __init__(self, pack: Path, tiled: TiledMap) -> None:
        self._pack, self._tiled = pack, tiled
        self._copies: dict[Path, Path] = {}

    def copy(self, start: Tile | None, palette: Path) -> Path:
        """Gives the copy the palette, and a start if one is given. Returns its path."""
        source = self._tiled.path
        target = self._pack / "maps" / source.name
        document = self._relinked(source, target)
        self._copy_music(document, target)
        tileset = {"firstgid": self._tiled.next_gid, "source": _relative(palette, target)}
        (width, height), layers = self._tiled.tile_size, self._tiled.object_layers
        id_ = max((entry.id for layer in layers for entry in layer.objects), default=0) + 1
        player = start and {
            "id": max(id_, int(document.get("nextobjectid", 1))),
            "type": "player",
            "x": start[0] * width,
            "y": start[1] * height,
            "width": width,
            "height": height,
        }
        if isinstance(document, Element):
            _add_to_xml(document, tileset, player)
        else:
            _add_to_json(document, tileset, player)
        _write(target, document)
        return target

    def _relinked(self, source: Path, target: Path) -> Any:
        text = read_text(source)
        document = json.loads(text) if text.lstrip().startswith("{") else read_document(source)
        for holder, key, is_document in list(_references(document)):
            if found := located(source.parent, holder[key]):
                holder[key] = _relative(self._copy_of(found, is_document), target)
        return document

    def _copy_of(self, source: Path, is_document: bool) -> Path:
        if source.resolve() not in self._copies:
            names = (f"{source.stem}{f'_{n}' * (n > 1)}{source.suffix}" for n in count(1))
            taken = {path.name.casefold() for path in self._copies.values()}
            name = next(name for name in names if name.casefold() not in taken)
            target = self._copies[source.resolve()] = self._pack / "maps" / "art" / name
            if is_document:
                _write(target, self._relinked(source, target))
            else:
                write_bytes(target, read_bytes(source, _MOST_MEGABYTES))
        return self._copies[source.resolve()]

    def _copy_music(self, document: Any, target: Path) -> None:
        song = located(self._tiled.path.parent, lookup(self._tiled.properties, "music") or "")
        if song is None:
            return
        for each in song.parent.iterdir():  # Its beat file goes with it.
            beats = each.name.startswith(f"{song.stem}.") and each.suffix in (".yaml", ".txt")
            if each.name == song.name or beats:
                write_bytes(self._pack / "music" / each.name, read_bytes(each, _MOST_MEGABYTES))
        name = _relative(self._pack / "music" / song.name, target)
        if isinstance(document, Element):
            entries = [entry.attrib for entry in document.findall("properties/property")]
        elif isinstance(entries := document.get("properties", []), dict):
            entries.update({key: name for key in entries if match(key, ["music"])})
            return
        for entry in entries:
            if match(entry.get("name", ""), ["music"]):
                entry["value"] = name


def _references(document: Any) -> Iterator[Reference]:
    if isinstance(document, Element):
        for element in document.iter():
            if (key := _XML_REFERENCES.get(element.tag)) and element.get(key):
                yield element.attrib, key, element.tag != "image"
    elif isinstance(document, dict):
        for key, value in document.items():
            if key in ("source", "template", "image") and isinstance(value, str):
                yield document, key, key != "image"
            elif key not in ("properties", "data"):
                yield from _references(value)
    elif isinstance(document, list):
        for item in document:
            yield from _references(item)


def _add_to_xml(root: Element, tileset: dict[str, Any], player: dict[str, Any] | None) -> None:
    heads = [at for at, child in enumerate(root) if child.tag in ("properties", "tileset")]
    root.insert(max(heads, default=-1) + 1, Element("tileset", _as_text(tileset)))
    if player:
        SubElement(SubElement(root, "objectgroup", name="Things"), "object", _as_text(player))
        root.set("nextobjectid", str(player["id"] + 1))


def _add_to_json(root: Any, tileset: dict[str, Any], player: dict[str, Any] | None) -> None:
    root.setdefault("tilesets", []).append(tileset)
    if player:
        shown = {"visible": True, "opacity": 1}
        layer = {"type": "objectgroup", "name": "Things", "objects": [player | shown]}
        root["layers"].append(layer | shown)
        root["nextobjectid"] = player["id"] + 1


def _as_text(values: dict[str, Any]) -> dict[str, str]:
    return {name: str(value) for name, value in values.items()}


def _relative(path: Path, by: Path) -> str:
    return Path(os.path.relpath(path, by.parent)).as_posix()


def _write(path: Path, document: Any) -> None:
    is_xml = isinstance(document, Element)
    write_bytes(path, xml_bytes(document) if is_xml else json.dumps(document).encode())

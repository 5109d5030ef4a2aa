"""These functions set one property of one object in a map's file, and change nothing else."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import unescape
from pathlib import Path
from typing import Any, NamedTuple
from xml.sax.saxutils import quoteattr

from rhythm_dungeon.content.files import (
    decode_text,
    display_path,
    encode_like,
    read_bytes,
    write_bytes,
)
from rhythm_dungeon.content.tiled.documents import read_document, tiled_file_errors
from rhythm_dungeon.content.tiled.model import MAX_MAP_MEGABYTES
from rhythm_dungeon.engine.basics.registry import normalise_name
from rhythm_dungeon.engine.definitions.settings import replaced_by
from rhythm_dungeon.errors import InputError

_DECODER = json.JSONDecoder()
_JSON_SEPARATORS = re.compile(r"[\s,:]*")
_TAG = re.compile(
    r"""<!--.*?-->|<!\[CDATA\[.*?]]>|<(/?)([\w:]+)((?:[^>"'/]|"[^"]*"|'[^']*')*)(/?)>""", re.DOTALL
)
_ATTRIBUTE = re.compile(r"""([\w:]+)\s*=\s*("[^"]*"|'[^']*')""")


def set_object_property(path: Path, id_: int, name: str, value: str) -> None:
    """Sets a property of the object with this id in a TMX or JSON map, keeping its layout.

    It removes any property that this one replaces, as `rhythm` does `move_per_beats`.
    """
    read_document(path, "map")  # A half-written map is left alone.
    data = read_bytes(path, MAX_MAP_MEGABYTES)
    text = decode_text(data, display_path(path))
    is_json = text.lstrip().startswith("{")
    edit = _with_json_property if is_json else _with_xml_property
    remove = _without_json_property if is_json else _without_xml_property
    with tiled_file_errors(path):
        edited = edit(text, id_, name, value)
        if edited is None:
            raise InputError(f"{display_path(path)}: has no object {id_}; save it again in Tiled")
        for replaced in replaced_by(name):
            edited = remove(edited, id_, replaced)
        write_bytes(path, encode_like(data, edited, display_path(path)))


def _splice(text: str, start: int, end: int, new: str) -> str:
    return text[:start] + new + text[end:]


def _line_break_before(text: str, at: int) -> str:
    """Returns the line ending and indentation just before an offset, if it starts a line."""
    found = re.search(r"\r?\n[ \t]*\Z", text[max(0, at - 200) : at])
    return found[0] if found else ""


def _type_accepts(value: str, type_name: str) -> bool:
    """Returns whether a property of one of Tiled's types can hold a value."""
    patterns = {"int": r"-?\d+", "float": r"-?\d+(\.\d+)?", "bool": "true|false", "string": ".*"}
    return type_name in patterns and bool(re.fullmatch(patterns[type_name], value))


class _JsonSpan(NamedTuple):
    """A span locates one value in JSON text that is known to be well-formed."""

    value: Any
    start: int
    end: int


def _with_json_property(text: str, id_: int, name: str, value: str) -> str | None:
    """Returns a JSON map's text with the property set, or None if it has no such object."""
    entry = _json_object(text, _json_span(text, 0), id_)
    if entry is None:
        return None
    new = json.dumps({"name": name, "type": "string", "value": value})
    properties = _json_members(text, entry).get("properties")
    if properties is None:
        return _append_json(text, entry, f'"properties":[{new}]')
    if isinstance(properties.value, dict):  # Before Tiled 1.2.
        for key, old in _json_members(text, properties).items():
            if normalise_name(key) == normalise_name(name):
                return _splice(text, old.start, old.end, json.dumps(value))
        return _append_json(text, properties, f"{json.dumps(name)}:{json.dumps(value)}")
    for old in reversed(list(_json_children(text, properties))):
        if normalise_name(old.value["name"]) == normalise_name(name):
            type_name, old_value = (
                old.value.get("type", "string"),
                _json_members(text, old).get("value"),
            )
            if old_value and _type_accepts(value, type_name):
                value_text = json.dumps(value) if type_name == "string" else value
                return _splice(text, old_value.start, old_value.end, value_text)
            return _splice(text, old.start, old.end, new)
    return _append_json(text, properties, new)


def _without_json_property(text: str, id_: int, name: str) -> str:
    """Returns a JSON map's text without one property of an object that has another too."""
    entry = _json_object(text, _json_span(text, 0), id_)
    assert entry is not None
    properties = _json_members(text, entry)["properties"]
    parts = list(_json_children(text, properties))
    if isinstance(properties.value, dict):  # Before Tiled 1.2.
        pairs = zip(parts[::2], parts[1::2], strict=True)
        parts = [_JsonSpan({"name": key.value}, key.start, value.end) for key, value in pairs]
    for at, part in enumerate(parts):
        if normalise_name(part.value["name"]) == name:
            start, end = (parts[at - 1].end, part.end) if at else (part.start, parts[1].start)
            return _splice(text, start, end, "")
    return text


def _append_json(text: str, parent: _JsonSpan, new: str) -> str:
    parts = list(_json_children(text, parent))
    if not parts:
        return _splice(text, parent.start + 1, parent.start + 1, new)
    line = _line_break_before(text, parts[0].start)
    return _splice(text, parts[-1].end, parts[-1].end, f",{line}{new}")


def _json_span(text: str, at: int) -> _JsonSpan:
    start = _skip_separators(text, at)
    value, end = _DECODER.raw_decode(text, start)
    return _JsonSpan(value, start, end)


def _skip_separators(text: str, at: int) -> int:
    between = _JSON_SEPARATORS.match(text, at)
    return between.end() if between else at


def _json_children(text: str, parent: _JsonSpan) -> Iterator[_JsonSpan]:
    """Yields a list's items, or a mapping's keys and values by turns."""
    at = parent.start + 1
    while _skip_separators(text, at) < parent.end - 1:
        yield (part := _json_span(text, at))
        at = part.end


def _json_members(text: str, parent: _JsonSpan) -> dict[str, _JsonSpan]:
    parts = list(_json_children(text, parent))
    return {key.value: value for key, value in zip(parts[::2], parts[1::2], strict=True)}


def _json_object(text: str, parent: _JsonSpan, id_: int) -> _JsonSpan | None:
    members = _json_members(text, parent)
    for entry in _json_children(text, members["objects"]) if "objects" in members else ():
        if entry.value.get("id") == id_:
            return entry
    for layer in _json_children(text, members["layers"]) if "layers" in members else ():
        if found := _json_object(text, layer, id_):
            return found
    return None


@dataclass
class _XmlSpan:
    """A span locates one element in XML text that is known to be well-formed."""

    tag: str
    attributes: dict[str, str]
    start: int
    content_start: int
    """This offset is just past the element's start tag."""
    end: int
    children: list["_XmlSpan"] = field(default_factory=list)

    def child(self, tag: str) -> "_XmlSpan | None":
        return next((child for child in self.children if child.tag == tag), None)


def _with_xml_property(text: str, id_: int, name: str, value: str) -> str | None:
    """Returns an XML map's text with the property set, or None if it has no such object."""
    entry = _xml_object(_xml_spans(text), str(id_))
    if entry is None:
        return None
    new = f"<property name={quoteattr(name)} value={quoteattr(value)}/>"
    properties = entry.child("properties")
    if properties is None:
        line = _line_break_before(text, entry.start)
        inner, outer = (line + " " * depth if line else "" for depth in (2, 1))
        return _prepend_xml(text, entry, f"<properties>{inner}{new}{outer}</properties>")
    names = [normalise_name(each.attributes.get("name", "")) for each in properties.children]
    if normalise_name(name) in names:
        old = dict(zip(names, properties.children, strict=True))[normalise_name(name)]
        return _splice(text, old.start, old.end, _property_tag(old, value))
    earlier = [each for each in properties.children if each.attributes.get("name", "") < name]
    if not earlier:
        return _prepend_xml(text, properties, new)
    last = earlier[-1]
    return _splice(text, last.end, last.end, _line_break_before(text, last.start) + new)


def _without_xml_property(text: str, id_: int, name: str) -> str:
    """Returns an XML map's text without one property of an object."""
    entry = _xml_object(_xml_spans(text), str(id_))
    properties = entry and entry.child("properties")
    for old in properties.children if properties else ():
        if normalise_name(old.attributes.get("name", "")) == name:
            return _splice(text, old.start - len(_line_break_before(text, old.start)), old.end, "")
    return text


def _property_tag(old: _XmlSpan, value: str) -> str:
    keeps_type = _type_accepts(value, old.attributes.get("type", "string"))
    attributes = (old.attributes if keeps_type else {"name": old.attributes["name"]}) | {
        "value": value
    }
    return f"<property {' '.join(f'{key}={quoteattr(text)}' for key, text in attributes.items())}/>"


def _prepend_xml(text: str, parent: _XmlSpan, child: str) -> str:
    line = _line_break_before(text, parent.start)
    indented = f"{line} {child}" if line else child
    if parent.content_start == parent.end:
        return _splice(text, parent.end - 2, parent.end, f">{indented}{line}</{parent.tag}>")
    return _splice(text, parent.content_start, parent.content_start, indented)


def _xml_spans(text: str) -> _XmlSpan:
    path = [_XmlSpan("", {}, 0, 0, 0)]
    for found in _TAG.finditer(text):
        closes, tag, attributes, empty = found.groups()
        if closes:
            path.pop().end = found.end()
        elif tag:
            values = {key: unescape(value[1:-1]) for key, value in _ATTRIBUTE.findall(attributes)}
            span = _XmlSpan(tag, values, found.start(), found.end(), found.end())
            path[-1].children.append(span)
            if not empty:
                path.append(span)
    return path[0]


def _xml_object(parent: _XmlSpan, id_: str) -> _XmlSpan | None:
    """Finds an object by id, skipping tilesets, whose collision shapes may have the same id."""
    for child in parent.children:
        if child.tag == "object" and child.attributes.get("id", "").strip() == id_:
            return child
        if child.tag != "tileset" and (found := _xml_object(child, id_)):
            return found
    return None

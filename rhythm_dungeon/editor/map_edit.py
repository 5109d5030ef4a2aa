"""This module sets one property of one object in a map's file, and changes nothing else in it."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import unescape
from pathlib import Path
from typing import Any, NamedTuple
from xml.sax.saxutils import quoteattr

from rhythm_dungeon.content.files import decoded, encoded_like, read_bytes, shown, write_bytes
from rhythm_dungeon.content.tiled.documents import blamed_on, read_document
from rhythm_dungeon.content.tiled.model import MOST_MEGABYTES
from rhythm_dungeon.engine.basics.registry import squashed
from rhythm_dungeon.errors import InputError

# MERGED splices:


def spliced(text: str, start: int, end: int, new: str) -> str:
    return text[:start] + new + text[end:]


def break_before(text: str, at: int) -> str:
    """The line ending and the indentation that come just before a place, if it starts a line."""
    found = re.search(r"\r?\n[ \t]*\Z", text[max(0, at - 200) : at])
    return found[0] if found else ""


def fits(value: str, sort: str) -> bool:
    """Whether a property of one of Tiled's types can hold a value."""
    patterns = {"int": r"-?\d+", "float": r"-?\d+(\.\d+)?", "bool": "true|false", "string": ".*"}
    return sort in patterns and bool(re.fullmatch(patterns[sort], value))


# MERGED in_json:

_DECODER = json.JSONDecoder()
_BETWEEN = re.compile(r"[\s,:]*")


class _JsonSpan(NamedTuple):
    """Where a value is in the text, which is known to be well-formed."""

    value: Any
    start: int
    end: int


def _with_json_property(text: str, id_: int, name: str, value: str) -> str | None:
    entry = _json_object(text, _span(text, 0), id_)
    if entry is None:
        return None
    new = json.dumps({"name": name, "type": "string", "value": value})
    properties = _members(text, entry).get("properties")
    if properties is None:
        return _with_last(text, entry, f'"properties":[{new}]')
    if isinstance(properties.value, dict):  # Before Tiled 1.2.
        for key, old in _members(text, properties).items():
            if squashed(key) == squashed(name):
                return spliced(text, old.start, old.end, json.dumps(value))
        return _with_last(text, properties, f"{json.dumps(name)}:{json.dumps(value)}")
    for old in reversed(list(_parts(text, properties))):
        if squashed(old.value["name"]) == squashed(name):
            sort, held = old.value.get("type", "string"), _members(text, old).get("value")
            if held and fits(value, sort):
                written = json.dumps(value) if sort == "string" else value
                return spliced(text, held.start, held.end, written)
            return spliced(text, old.start, old.end, new)
    return _with_last(text, properties, new)


def _with_last(text: str, parent: _JsonSpan, new: str) -> str:
    parts = list(_parts(text, parent))
    if not parts:
        return spliced(text, parent.start + 1, parent.start + 1, new)
    line = break_before(text, parts[0].start)
    return spliced(text, parts[-1].end, parts[-1].end, f",{line}{new}")


def _span(text: str, at: int) -> _JsonSpan:
    start = _next(text, at)
    value, end = _DECODER.raw_decode(text, start)
    return _JsonSpan(value, start, end)


def _next(text: str, at: int) -> int:
    between = _BETWEEN.match(text, at)
    return between.end() if between else at


def _parts(text: str, parent: _JsonSpan) -> Iterator[_JsonSpan]:
    """A list's items, or a mapping's keys and values by turns."""
    at = parent.start + 1
    while _next(text, at) < parent.end - 1:
        yield (part := _span(text, at))
        at = part.end


def _members(text: str, parent: _JsonSpan) -> dict[str, _JsonSpan]:
    parts = list(_parts(text, parent))
    return {key.value: value for key, value in zip(parts[::2], parts[1::2], strict=True)}


def _json_object(text: str, parent: _JsonSpan, id_: int) -> _JsonSpan | None:
    members = _members(text, parent)
    for entry in _parts(text, members["objects"]) if "objects" in members else ():
        if entry.value.get("id") == id_:
            return entry
    for layer in _parts(text, members["layers"]) if "layers" in members else ():
        if found := _json_object(text, layer, id_):
            return found
    return None


# MERGED in_xml:

_TAG = re.compile(
    r"""<!--.*?-->|<!\[CDATA\[.*?]]>|<(/?)([\w:]+)((?:[^>"'/]|"[^"]*"|'[^']*')*)(/?)>""", re.DOTALL
)
_ATTRIBUTE = re.compile(r"""([\w:]+)\s*=\s*("[^"]*"|'[^']*')""")


@dataclass
class _XmlSpan:
    """Where an element is in the text, which is known to be well-formed."""

    tag: str
    attributes: dict[str, str]
    start: int
    opened: int
    """Just past its start tag."""
    end: int
    children: list["_XmlSpan"] = field(default_factory=list)

    def child(self, tag: str) -> "_XmlSpan | None":
        return next((child for child in self.children if child.tag == tag), None)


def _with_xml_property(text: str, id_: int, name: str, value: str) -> str | None:
    entry = _xml_object(_tree(text), str(id_))
    if entry is None:
        return None
    new = f"<property name={quoteattr(name)} value={quoteattr(value)}/>"
    properties = entry.child("properties")
    if properties is None:
        line = break_before(text, entry.start)
        inner, outer = (line and line + " " * depth for depth in (2, 1))
        return _with_first(text, entry, f"<properties>{inner}{new}{outer}</properties>")
    names = [squashed(each.attributes.get("name", "")) for each in properties.children]
    if squashed(name) in names:
        old = dict(zip(names, properties.children, strict=True))[squashed(name)]
        return spliced(text, old.start, old.end, _changed(old, value))
    earlier = [each for each in properties.children if each.attributes.get("name", "") < name]
    if not earlier:
        return _with_first(text, properties, new)
    last = earlier[-1]
    return spliced(text, last.end, last.end, break_before(text, last.start) + new)


def _changed(old: _XmlSpan, value: str) -> str:
    keeps_type = fits(value, old.attributes.get("type", "string"))
    attributes = (old.attributes if keeps_type else {"name": old.attributes["name"]}) | {
        "value": value
    }
    return f"<property {' '.join(f'{key}={quoteattr(text)}' for key, text in attributes.items())}/>"


def _with_first(text: str, parent: _XmlSpan, child: str) -> str:
    line = break_before(text, parent.start)
    indented = (line and f"{line} ") + child
    if parent.opened == parent.end:
        return spliced(text, parent.end - 2, parent.end, f">{indented}{line}</{parent.tag}>")
    return spliced(text, parent.opened, parent.opened, indented)


def _tree(text: str) -> _XmlSpan:
    path = [_XmlSpan("", {}, 0, 0, 0)]
    for found in _TAG.finditer(text):
        closes, tag, attributes, empty = found.groups()
        if closes:
            path.pop().end = found.end()
        elif tag:
            values = {key: unescape(value[1:-1]) for key, value in _ATTRIBUTE.findall(attributes)}
            span = _XmlSpan(tag, values, found.start(), found.end(), found.end())
            path[-1].children.append(span)
            path += [] if empty else [span]
    return path[0]


def _xml_object(parent: _XmlSpan, id_: str) -> _XmlSpan | None:
    """Not a tile's collision shape, which may have the same id."""
    for child in parent.children:
        if child.tag == "object" and child.attributes.get("id", "").strip() == id_:
            return child
        if child.tag != "tileset" and (found := _xml_object(child, id_)):
            return found
    return None


# MERGED editing: Sets one property of one object in a map's file, and changes nothing else in it.


def set_property(path: Path, id_: int, name: str, value: str) -> None:
    read_document(path, "map")  # A half-written map is left alone.
    data = read_bytes(path, MOST_MEGABYTES)
    text = decoded(data, shown(path))
    edit = _with_json_property if text.lstrip().startswith("{") else _with_xml_property
    with blamed_on(path):
        edited = edit(text, id_, name, value)
        if edited is None:
            raise InputError(f"{shown(path)}: has no object {id_}; save it again in Tiled")
        write_bytes(path, encoded_like(data, edited, shown(path)))

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from rhythm_dungeon.content.authoring.editing.splices import break_before, fits, spliced
from rhythm_dungeon.engine.basics.names import squashed

_DECODER = json.JSONDecoder()
_BETWEEN = re.compile(r"[\s,:]*")


class _Span(NamedTuple):
    """Where a value is in the text, which is known to be well-formed."""

    value: Any
    start: int
    end: int


def with_property(text: str, id_: int, name: str, value: str) -> str | None:
    entry = _object(text, _span(text, 0), id_)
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


def _with_last(text: str, parent: _Span, new: str) -> str:
    parts = list(_parts(text, parent))
    if not parts:
        return spliced(text, parent.start + 1, parent.start + 1, new)
    line = break_before(text, parts[0].start)
    return spliced(text, parts[-1].end, parts[-1].end, f",{line}{new}")


def _span(text: str, at: int) -> _Span:
    start = _next(text, at)
    value, end = _DECODER.raw_decode(text, start)
    return _Span(value, start, end)


def _next(text: str, at: int) -> int:
    between = _BETWEEN.match(text, at)
    return between.end() if between else at


def _parts(text: str, parent: _Span) -> Iterator[_Span]:
    """A list's items, or a mapping's keys and values by turns."""
    at = parent.start + 1
    while _next(text, at) < parent.end - 1:
        yield (part := _span(text, at))
        at = part.end


def _members(text: str, parent: _Span) -> dict[str, _Span]:
    parts = list(_parts(text, parent))
    return {key.value: value for key, value in zip(parts[::2], parts[1::2], strict=True)}


def _object(text: str, parent: _Span, id_: int) -> _Span | None:
    members = _members(text, parent)
    for entry in _parts(text, members["objects"]) if "objects" in members else ():
        if entry.value.get("id") == id_:
            return entry
    for layer in _parts(text, members["layers"]) if "layers" in members else ():
        if found := _object(text, layer, id_):
            return found
    return None

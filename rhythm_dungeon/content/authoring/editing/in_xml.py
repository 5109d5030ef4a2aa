import re
from dataclasses import dataclass, field
from html import unescape
from xml.sax.saxutils import quoteattr

from rhythm_dungeon.content.authoring.editing.splices import break_before, fits, spliced
from rhythm_dungeon.engine.basics.names import squashed

_TAG = re.compile(
    r"""<!--.*?-->|<!\[CDATA\[.*?]]>|<(/?)([\w:]+)((?:[^>"'/]|"[^"]*"|'[^']*')*)(/?)>""", re.DOTALL
)
_ATTRIBUTE = re.compile(r"""([\w:]+)\s*=\s*("[^"]*"|'[^']*')""")


@dataclass
class _Span:
    """Where an element is in the text, which is known to be well-formed."""

    tag: str
    attributes: dict[str, str]
    start: int
    opened: int
    """Just past its start tag."""
    end: int
    children: list["_Span"] = field(default_factory=list)

    def child(self, tag: str) -> "_Span | None":
        return next((child for child in self.children if child.tag == tag), None)


def with_property(text: str, id_: int, name: str, value: str) -> str | None:
    entry = _object(_tree(text), str(id_))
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


def _changed(old: _Span, value: str) -> str:
    keeps_type = fits(value, old.attributes.get("type", "string"))
    attributes = (old.attributes if keeps_type else {"name": old.attributes["name"]}) | {
        "value": value
    }
    return f"<property {' '.join(f'{key}={quoteattr(text)}' for key, text in attributes.items())}/>"


def _with_first(text: str, parent: _Span, child: str) -> str:
    line = break_before(text, parent.start)
    indented = (line and f"{line} ") + child
    if parent.opened == parent.end:
        return spliced(text, parent.end - 2, parent.end, f">{indented}{line}</{parent.tag}>")
    return spliced(text, parent.opened, parent.opened, indented)


def _tree(text: str) -> _Span:
    path = [_Span("", {}, 0, 0, 0)]
    for found in _TAG.finditer(text):
        closes, tag, attributes, empty = found.groups()
        if closes:
            path.pop().end = found.end()
        elif tag:
            values = {key: unescape(value[1:-1]) for key, value in _ATTRIBUTE.findall(attributes)}
            span = _Span(tag, values, found.start(), found.end(), found.end())
            path[-1].children.append(span)
            path += [] if empty else [span]
    return path[0]


def _object(parent: _Span, id_: str) -> _Span | None:
    """Not a tile's collision shape, which may have the same id."""
    for child in parent.children:
        if child.tag == "object" and child.attributes.get("id", "").strip() == id_:
            return child
        if child.tag != "tileset" and (found := _object(child, id_)):
            return found
    return None

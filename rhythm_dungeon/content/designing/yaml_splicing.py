"""The smallest change to a YAML text that gives one nested key a new value."""

import re
from collections.abc import Sequence

from rhythm_dungeon.content.designing.yaml_spans import Form, Span, documents
from rhythm_dungeon.content.designing.yaml_writing import flow
from rhythm_dungeon.content.settings.nodes import Node
from rhythm_dungeon.engine.basics.names import squashed

_LINE_END = re.compile(r"\r\n|\r|\n")
_ANCHOR_AND_TAG = re.compile(r"(?:[&!]\S*[ \t]+)*")
_USUAL_INDENT = 2


class UnsafeEditError(Exception):
    """Why the edit was not made."""


class Splicer:
    """Follows the keys as far as the text has them, and there writes what is wanted."""

    def __init__(self, text: str, root: Node, keys: Sequence[str], wanted: Node) -> None:
        self._text = text
        self._keys = keys
        self._root = root
        self._wanted = wanted
        self._documents = [root for root in documents(text) if root.form is Form.MAPPING]
        self.risk = "that would change more than this setting"

    def edited(self) -> str:
        if not self._documents:
            return self._with_lines(len(self._text), 0, 0)
        root = max(reversed(self._documents), key=lambda root: _reach(root, self._keys))
        return self._within(root, 0)

    def _within(self, mapping: Span, depth: int) -> str:
        self._note_anchor(mapping)
        pair = _pair(mapping, self._keys[depth])
        if pair is None:
            return self._added(mapping, depth)
        key, old = pair
        if depth + 1 == len(self._keys):
            return self._replaced(key, old, self._value_like(old))
        if old.form is Form.MAPPING:
            return self._within(old, depth + 1)
        had = _under(self._root, self._keys[: depth + 1])
        if old.form is Form.ALIAS and had.children:
            return self._replaced(key, old, self._over_alias(old, depth + 1))
        if mapping.block and had.value is None:
            lines = self._with_lines(old.end, key.column + self._indent(), depth + 1)
            return lines[: old.start].rstrip(" \t") + lines[old.end :]
        return self._replaced(key, old, flow(self._at(depth + 1).plain()))

    def _added(self, mapping: Span, depth: int) -> str:
        if mapping.block:
            return self._with_lines(mapping.end, mapping.pairs[0][0].column, depth)
        node = self._at(depth + 1)
        pair = f"{flow(node.key)}: {flow(node.plain())}"
        at = mapping.pairs[-1][1].end if mapping.pairs else mapping.end - 1
        return self._text[:at] + ", " * bool(mapping.pairs) + pair + self._text[at:]

    def _with_lines(self, after: int, column: int, depth: int) -> str:
        """On new lines after the one that `after` is in. What a merge key gave is written out."""
        lines = []
        for index in range(depth, len(self._keys)):
            node = self._at(index + 1)
            lines.append(f"{' ' * (column + (index - depth) * self._indent())}{flow(node.key)}:")
            if index + 1 == len(self._keys) or len(node.children) > 1:
                lines[-1] += f" {flow(node.plain())}"
                break
        here, first = _LINE_END.search(self._text, after), _LINE_END.search(self._text)
        at, ending = here.start() if here else len(self._text), (here or first or ["\n"])[0]
        if not self._text or (not here and self._text.endswith(ending)):
            return self._text + "".join(line + ending for line in lines)
        return self._text[:at] + "".join(ending + line for line in lines) + self._text[at:]

    def _replaced(self, key: Span, old: Span, written: str) -> str:
        self._note_anchor(old)
        text, start = self._text, self._bare_start(old)
        if old.form is not Form.SCALAR and old.block:
            start = text.index(":", key.end) + 1
        if (old.block or old.form is not Form.SCALAR) and re.search(r"\s#", text[start : old.end]):
            raise UnsafeEditError("its value has a comment in it, which would be lost")
        colon = "" if ":" in text[key.end : start] else ":"
        space = " " if colon or text[start - 1] == ":" else ""
        return text[:start] + colon + space + written + text[old.end :]

    def _value_like(self, old: Span) -> str:
        """In the quotes that the old one had."""
        new = self._at(len(self._keys))
        written, quote = flow(new.plain()), self._text[self._bare_start(old) : old.end][:1]
        bare = written == new.value
        return f"{quote}{written}{quote}" if bare and quote in ("'", '"') else written

    def _over_alias(self, alias: Span, depth: int) -> str:
        """It goes on sharing all but the one key."""
        shared, own = self._text[alias.start : alias.end], self._at(depth + 1)
        return f"{{<<: {shared}, {flow(own.key)}: {flow(own.plain())}}}"

    def _at(self, depth: int) -> Node:
        """What is wanted under the first so many keys."""
        return _under(self._wanted, self._keys[:depth])

    def _bare_start(self, span: Span) -> int:
        found = _ANCHOR_AND_TAG.match(self._text, span.start, span.end)
        return found.end() if found else span.start

    def _indent(self) -> int:
        steps = (
            value.pairs[0][0].column - key.column
            for root in self._documents
            for key, value in root.pairs
            if value.block and value.pairs
        )
        return next(steps, _USUAL_INDENT)

    def _note_anchor(self, span: Span) -> None:
        if span.anchor:
            self.risk = f"other entries share it through the anchor &{span.anchor}"


def _under(node: Node, keys: Sequence[str]) -> Node:
    for key in keys:
        node = node.get(key) or Node(None, node.origin)
    return node


def _pair(mapping: Span, key: str) -> tuple[Span, Span] | None:
    return next((pair for pair in mapping.pairs if squashed(pair[0].text) == squashed(key)), None)


def _reach(span: Span, keys: Sequence[str]) -> int:
    """How many of the keys it has."""
    pair = _pair(span, keys[0]) if keys else None
    return 1 + _reach(pair[1], keys[1:]) if pair else 0

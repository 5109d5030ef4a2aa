"""These functions write YAML, and set one value in a file while leaving every other byte alone."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any

import yaml

from rhythm_dungeon.content.files import decode_text, encode_like
from rhythm_dungeon.content.settings.nodes import Node, anchors_in, parse_setting, parse_yaml
from rhythm_dungeon.engine.basics.registry import normalise_name
from rhythm_dungeon.engine.definitions.settings import replaced_by
from rhythm_dungeon.errors import InputError, Problems

_NEEDS_NO_QUOTES = re.compile(r"(?!(null|Null|NULL)$)-?\.?\w([\w .+-]*\w)?")
_MAX_LINE_COLUMNS = 96

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_LINE_END = re.compile(r"\r\n|\r|\n")
_ANCHOR_AND_TAG = re.compile(r"(?:[&!]\S*[ \t]+)*")
_DEFAULT_INDENT = 2
_SHORT_FOR = {"attack": "extends", "effect": "type"}
"""A bare name under each key is short for this setting. Under `actions` it is `extends`."""


def flow_yaml(value: Any) -> str:
    """Returns plain data as one line of YAML, in flow style."""
    if isinstance(value, Mapping):
        return (
            "{"
            + ", ".join(f"{flow_yaml(key)}: {flow_yaml(part)}" for key, part in value.items())
            + "}"
        )
    if isinstance(value, list):
        return "[" + ", ".join(map(flow_yaml, value)) + "]"
    if isinstance(value, str) and _NEEDS_NO_QUOTES.fullmatch(value):
        return value
    return json.dumps(value, ensure_ascii=not str(value).isprintable())


def block_yaml(settings: Mapping[str, Any], indent: int = 0) -> Iterator[str]:
    """Yields a line of YAML for each setting, or several for a mapping that is too long for one."""
    for key, value in settings.items():
        line = f"{' ' * indent}{flow_yaml(key)}: {flow_yaml(value)}"
        if isinstance(value, Mapping) and len(line) > _MAX_LINE_COLUMNS:
            yield f"{' ' * indent}{flow_yaml(key)}:"
            yield from block_yaml(value, indent + 2)
        else:
            yield line


def with_setting(data: bytes, keys: Sequence[str], value: str, place: str = "the file") -> bytes:
    """Returns a YAML file's bytes with one setting changed.

    `value` is one line of YAML, as after `--set KEY=`. It raises InputError, naming `place`, if the
    result would differ from the original in anything but that setting.
    """
    text, refusal = decode_text(data, place), f"{place}: cannot set {'.'.join(keys)}"
    root, new = _parse(text, place), parse_value(keys, value, refusal)
    try:
        wanted = _set_in_tree(root, keys, new)
        splicer = _Splicer(text, root, keys, wanted)
        edited = encode_like(data, splicer.edit(), place)
        if not _parses_as(decode_text(edited, place), wanted):
            raise _UnsafeEditError(splicer.refusal_reason)
    except UnicodeError as error:
        raise InputError(f"{refusal}: {error}") from error
    except _UnsafeEditError as error:
        raise InputError(f"{refusal}: {error}; change it by hand") from error
    return edited


def with_aliases_written_out(data: bytes, place: str) -> bytes:
    """Returns a YAML file with each `*alias` replaced by its value, so that one use can change."""
    text = decode_text(data, place)
    anchored = anchors_in(text, place)
    events = yaml.parse(text.replace("\N{NO-BREAK SPACE}", " "), yaml.SafeLoader)
    edited = text
    aliases: list[Any] = [event for event in events if isinstance(event, yaml.AliasEvent)]
    for alias in reversed(aliases):
        value = flow_yaml(anchored[alias.anchor].plain())
        edited = edited[: alias.start_mark.index] + value + edited[alias.end_mark.index :]
    try:
        if _parses_as(edited, _parse(text, place)):
            return encode_like(data, edited, place)
    except UnicodeError as error:
        raise InputError(f"{place}: {error}") from error
    raise InputError(f"{place}: its aliases cannot be written out; change it by hand")


def parse_value(keys: Sequence[str], value: str, place: str) -> Node:
    """Parses the value of the setting under `keys`, as `--set` would."""
    problems = Problems()
    node = parse_setting(keys, value, place, problems)
    problems.raise_any()
    return _node_at(node, keys)


def _set_in_tree(node: Node, keys: Sequence[str], new: Node, under: str = "") -> Node:
    if not keys:
        return replace(new, key=node.key)
    if isinstance(node.value, str):
        meaning = "extends" if under == "actions" else _SHORT_FOR.get(normalise_name(node.key))
        if meaning is None:
            raise _UnsafeEditError(
                f"{node.key or 'it'} is a plain value, with no settings under it"
            )
        node = node.with_children(replace(node, key=meaning))
    elif isinstance(node.value, tuple):
        raise _UnsafeEditError(f"{node.key or 'it'} is a list, which can only be set whole")
    child = node.get(keys[0]) or Node(None, node.origin, keys[0])
    if len(keys) == 1:
        node = node.without(*replaced_by(keys[0]))
    return node.with_children(_set_in_tree(child, keys[1:], new, normalise_name(node.key)))


def _parse(text: str, place: str) -> Node:
    problems = Problems()
    node = parse_yaml(text, place, problems)
    problems.raise_any()
    return node


def _parses_as(text: str, wanted: Node) -> bool:
    """Returns whether a text is valid YAML that holds just the wanted data."""
    try:
        found = _parse(text, "").plain()
    except InputError:
        return False
    return bool(found == wanted.plain())


class _NodeKind(Enum):
    """A YAML node is one of these four kinds."""

    SCALAR = auto()
    ALIAS = auto()
    LIST = auto()
    MAPPING = auto()


@dataclass(frozen=True)
class _YamlSpan:
    """A span locates one node in YAML text."""

    kind: _NodeKind
    start: int
    end: int
    """This offset is just past the node's last character, and so before any comment."""
    column: int
    block: bool = False
    """This is true if the node is in block style, where indentation holds it together."""
    text: str = ""
    """A scalar keeps its text here, and any other node has none."""
    anchor: str | None = None
    pairs: "tuple[tuple[_YamlSpan, _YamlSpan], ...]" = ()


def _document_spans(text: str) -> list[_YamlSpan]:
    """Returns the span of each document. The text must be valid, with no byte order mark."""
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    events = yaml.parse(text, _LOADER)
    starts = (event for event in events if isinstance(event, yaml.DocumentStartEvent))
    return [_span(next(events), events, text) for _ in starts]


def _span(event: Any, events: Iterator[Any], text: str) -> _YamlSpan:
    start, end, column = event.start_mark.index, event.end_mark.index, event.start_mark.column
    if isinstance(event, yaml.AliasEvent):
        return _YamlSpan(_NodeKind.ALIAS, start, end, column)
    if isinstance(event, yaml.ScalarEvent):
        end = start + len(text[start:end].rstrip())
        return _YamlSpan(
            _NodeKind.SCALAR,
            start,
            end,
            column,
            event.style in ("|", ">"),
            event.value,
            event.anchor,
        )
    parts, last = [], next(events)
    while not isinstance(last, yaml.CollectionEndEvent):
        parts.append(_span(last, events, text))
        last = next(events)
    closer: Any = last
    block = text[closer.start_mark.index : closer.end_mark.index] not in ("]", "}")
    end = parts[-1].end if block else closer.end_mark.index
    if isinstance(event, yaml.SequenceStartEvent):
        return _YamlSpan(_NodeKind.LIST, start, end, column, block, anchor=event.anchor)
    pairs = tuple(zip(parts[::2], parts[1::2], strict=True))
    return _YamlSpan(_NodeKind.MAPPING, start, end, column, block, anchor=event.anchor, pairs=pairs)


class _UnsafeEditError(Exception):
    """An edit was refused, for the reason that the message gives."""


class _Splicer:
    """Makes the smallest change to a YAML text that gives one nested key a new value.

    It follows the keys as far as the text has them, and writes the rest there.
    """

    def __init__(self, text: str, root: Node, keys: Sequence[str], wanted: Node) -> None:
        self._text = text
        self._keys = keys
        self._root = root
        self._wanted = wanted
        self._documents = [root for root in _document_spans(text) if root.kind is _NodeKind.MAPPING]
        self.refusal_reason = "that would change more than this setting"

    def edit(self) -> str:
        if not self._documents:
            return self._with_lines(len(self._text), 0, 0)
        root = max(reversed(self._documents), key=lambda root: _matching_depth(root, self._keys))
        return self._edit_within(root, 0)

    def _edit_within(self, mapping: _YamlSpan, depth: int) -> str:
        self._note_anchor(mapping)
        pair = _find_pair(mapping, self._keys[depth])
        if pair is None and (replaced := _replaced_pair(mapping, self._keys[depth:])):
            key, old = replaced
            text = self._replace_value(key, old, self._value_like(old))
            return text[: key.start] + flow_yaml(self._keys[depth]) + text[key.end :]
        if pair is None:
            return self._add_key(mapping, depth)
        key, old = pair
        if depth + 1 == len(self._keys):
            return self._replace_value(key, old, self._value_like(old))
        if old.kind is _NodeKind.MAPPING:
            return self._edit_within(old, depth + 1)
        old_node = _node_at(self._root, self._keys[: depth + 1])
        if old.kind is _NodeKind.ALIAS and old_node.children:
            return self._replace_value(key, old, self._override_alias(old, depth + 1))
        if mapping.block and old_node.value is None:
            lines = self._with_lines(old.end, key.column + self._indent(), depth + 1)
            return lines[: old.start].rstrip(" \t") + lines[old.end :]
        return self._replace_value(key, old, flow_yaml(self._wanted_at(depth + 1).plain()))

    def _add_key(self, mapping: _YamlSpan, depth: int) -> str:
        if mapping.block:
            return self._with_lines(mapping.end, mapping.pairs[0][0].column, depth)
        node = self._wanted_at(depth + 1)
        pair = f"{flow_yaml(node.key)}: {flow_yaml(node.plain())}"
        at = mapping.pairs[-1][1].end if mapping.pairs else mapping.end - 1
        separator = ", " if mapping.pairs else ""
        return self._text[:at] + separator + pair + self._text[at:]

    def _with_lines(self, after: int, column: int, depth: int) -> str:
        """Returns the text with the keys from `depth` on added below the line of `after`.

        Whatever a merge key gave is written out.
        """
        lines = []
        for index in range(depth, len(self._keys)):
            node = self._wanted_at(index + 1)
            lines.append(
                f"{' ' * (column + (index - depth) * self._indent())}{flow_yaml(node.key)}:"
            )
            if index + 1 == len(self._keys) or len(node.children) > 1:
                lines[-1] += f" {flow_yaml(node.plain())}"
                break
        here, first = _LINE_END.search(self._text, after), _LINE_END.search(self._text)
        at, ending = here.start() if here else len(self._text), (here or first or ["\n"])[0]
        if not self._text or (not here and self._text.endswith(ending)):
            return self._text + "".join(line + ending for line in lines)
        return self._text[:at] + "".join(ending + line for line in lines) + self._text[at:]

    def _replace_value(self, key: _YamlSpan, old: _YamlSpan, value_text: str) -> str:
        self._note_anchor(old)
        text, start = self._text, self._value_start(old)
        if old.kind is not _NodeKind.SCALAR and old.block:
            start = text.index(":", key.end) + 1
        if (old.block or old.kind is not _NodeKind.SCALAR) and re.search(
            r"\s#", text[start : old.end]
        ):
            raise _UnsafeEditError("its value has a comment in it, which would be lost")
        colon = "" if ":" in text[key.end : start] else ":"
        space = " " if colon or text[start - 1] == ":" else ""
        return text[:start] + colon + space + value_text + text[old.end :]

    def _value_like(self, old: _YamlSpan) -> str:
        """Returns the new value as YAML, in the old value's quotes unless it needed them."""
        new = self._wanted_at(len(self._keys))
        value_text, quote = (
            flow_yaml(new.plain()),
            self._text[self._value_start(old) : old.end][:1],
        )
        bare = value_text == new.value and flow_yaml(old.text) == old.text
        return f"{quote}{value_text}{quote}" if bare and quote in ("'", '"') else value_text

    def _override_alias(self, alias: _YamlSpan, depth: int) -> str:
        """Returns a mapping that overrides one key of an alias, and still shares the rest."""
        shared, own = self._text[alias.start : alias.end], self._wanted_at(depth + 1)
        return f"{{<<: {shared}, {flow_yaml(own.key)}: {flow_yaml(own.plain())}}}"

    def _wanted_at(self, depth: int) -> Node:
        """Returns the wanted node under the first `depth` keys."""
        return _node_at(self._wanted, self._keys[:depth])

    def _value_start(self, span: _YamlSpan) -> int:
        """Returns the offset at which a node's value starts, after any anchor or tag."""
        found = _ANCHOR_AND_TAG.match(self._text, span.start, span.end)
        return found.end() if found else span.start

    def _indent(self) -> int:
        steps = (
            value.pairs[0][0].column - key.column
            for root in self._documents
            for key, value in root.pairs
            if value.block and value.pairs
        )
        return next(steps, _DEFAULT_INDENT)

    def _note_anchor(self, span: _YamlSpan) -> None:
        if span.anchor:
            self.refusal_reason = f"other entries share it through the anchor &{span.anchor}"


def _node_at(node: Node, keys: Sequence[str]) -> Node:
    for key in keys:
        node = node.get(key) or Node(None, node.origin)
    return node


def _find_pair(mapping: _YamlSpan, key: str) -> tuple[_YamlSpan, _YamlSpan] | None:
    return next(
        (pair for pair in mapping.pairs if normalise_name(pair[0].text) == normalise_name(key)),
        None,
    )


def _replaced_pair(mapping: _YamlSpan, keys: Sequence[str]) -> tuple[_YamlSpan, _YamlSpan] | None:
    """Returns the pair that the last of the keys replaces, if that is the only key left."""
    names = replaced_by(keys[0]) if len(keys) == 1 else ()
    return next(filter(None, (_find_pair(mapping, name) for name in names)), None)


def _matching_depth(span: _YamlSpan, keys: Sequence[str]) -> int:
    """Returns how many of the nested keys exist under a span."""
    pair = (_find_pair(span, keys[0]) or _replaced_pair(span, keys)) if keys else None
    return 1 + _matching_depth(pair[1], keys[1:]) if pair else 0

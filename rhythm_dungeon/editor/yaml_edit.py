"""This module sets one value in a YAML file, and leaves every other byte as it was."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any

import yaml

from rhythm_dungeon.content.files import decoded, encoded_like
from rhythm_dungeon.content.settings.nodes import Node, anchors_in, parse_yaml
from rhythm_dungeon.engine.basics.registry import squashed
from rhythm_dungeon.errors import InputError, Problems

# MERGED yaml_writing: Plain data as YAML text, in the manner of the game's own files.

_SAFE = re.compile(r"(?!(null|Null|NULL)$)-?\.?\w([\w .+-]*\w)?")
_WIDEST = 96


def flow(value: Any) -> str:
    """On one line."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{flow(key)}: {flow(part)}" for key, part in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(flow, value)) + "]"
    if isinstance(value, str) and _SAFE.fullmatch(value):
        return value
    return json.dumps(value, ensure_ascii=not str(value).isprintable())


def block(settings: Mapping[str, Any], indent: int = 0) -> Iterator[str]:
    """A line a setting, but for a mapping that is too long for one."""
    for key, value in settings.items():
        line = f"{' ' * indent}{flow(key)}: {flow(value)}"
        if isinstance(value, Mapping) and len(line) > _WIDEST:
            yield f"{' ' * indent}{flow(key)}:"
            yield from block(value, indent + 2)
        else:
            yield line


# MERGED yaml_spans: Where in a YAML text each value stands.

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class Form(Enum):
    SCALAR = auto()
    ALIAS = auto()
    LIST = auto()
    MAPPING = auto()


@dataclass(frozen=True)
class Span:
    form: Form
    start: int
    end: int
    """After its last character, and so before any comment."""
    column: int
    block: bool = False
    """Whether its indentation is what holds it together."""
    text: str = ""
    """A scalar's."""
    anchor: str | None = None
    pairs: "tuple[tuple[Span, Span], ...]" = ()


def documents(text: str) -> list[Span]:
    """`text` must be valid, and without a byte order mark."""
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    events = yaml.parse(text, _LOADER)
    starts = (event for event in events if isinstance(event, yaml.DocumentStartEvent))
    return [_span(next(events), events, text) for _ in starts]


def _span(event: Any, events: Iterator[Any], text: str) -> Span:
    start, end, column = event.start_mark.index, event.end_mark.index, event.start_mark.column
    if isinstance(event, yaml.AliasEvent):
        return Span(Form.ALIAS, start, end, column)
    if isinstance(event, yaml.ScalarEvent):
        end = start + len(text[start:end].rstrip())
        return Span(
            Form.SCALAR, start, end, column, event.style in ("|", ">"), event.value, event.anchor
        )
    parts, last = [], next(events)
    while not isinstance(last, yaml.CollectionEndEvent):
        parts.append(_span(last, events, text))
        last = next(events)
    closer: Any = last
    block = text[closer.start_mark.index : closer.end_mark.index] not in ("]", "}")
    end = parts[-1].end if block else closer.end_mark.index
    if isinstance(event, yaml.SequenceStartEvent):
        return Span(Form.LIST, start, end, column, block, anchor=event.anchor)
    pairs = tuple(zip(parts[::2], parts[1::2], strict=True))
    return Span(Form.MAPPING, start, end, column, block, anchor=event.anchor, pairs=pairs)


# MERGED yaml_splicing: The smallest change to a YAML text that gives one nested key a new value.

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


# MERGED yaml_editing: Sets one value in a YAML file, and leaves every other byte as its author wrote it.  # noqa: E501

_SHORT_FOR = {"attack": "extends", "effect": "type"}
"""What a bare name under each key means. Under `actions` it means `extends` too."""


def with_setting(data: bytes, keys: Sequence[str], value: str, place: str = "the file") -> bytes:
    """`value` is one line of YAML, as after `--set KEY=`. Raises InputError, naming `place`, if
    the result would differ from the original in anything but that setting.
    """
    text, refusal = decoded(data, place), f"{place}: cannot set {'.'.join(keys)}"
    root, new = _parsed(text, place), parsed_value(value, refusal)
    try:
        wanted = _changed(root, keys, new)
        splicer = Splicer(text, root, keys, wanted)
        edited = encoded_like(data, splicer.edited(), place)
        if not _means(decoded(edited, place), wanted):
            raise UnsafeEditError(splicer.risk)
    except UnicodeError as error:
        raise InputError(f"{refusal}: {error}") from error
    except UnsafeEditError as error:
        raise InputError(f"{refusal}: {error}; change it by hand") from error
    return edited


def with_aliases_written_out(data: bytes, place: str) -> bytes:
    """The same settings, with each `*alias` replaced by its value, so that one use can change."""
    text = decoded(data, place)
    anchored = anchors_in(text, place)
    events = yaml.parse(text.replace("\N{NO-BREAK SPACE}", " "), yaml.SafeLoader)
    edited = text
    aliases: list[Any] = [event for event in events if isinstance(event, yaml.AliasEvent)]
    for alias in reversed(aliases):
        value = flow(anchored[alias.anchor].plain())
        edited = edited[: alias.start_mark.index] + value + edited[alias.end_mark.index :]
    try:
        if _means(edited, _parsed(text, place)):
            return encoded_like(data, edited, place)
    except UnicodeError as error:
        raise InputError(f"{place}: {error}") from error
    raise InputError(f"{place}: its aliases cannot be written out; change it by hand")


def parsed_value(value: str, place: str) -> Node:
    return _parsed(value, place, numbered=False)


def _changed(node: Node, keys: Sequence[str], new: Node, under: str = "") -> Node:
    if not keys:
        return replace(new, key=node.key)
    if isinstance(node.value, str):
        meaning = "extends" if under == "actions" else _SHORT_FOR.get(squashed(node.key))
        if meaning is None:
            raise UnsafeEditError(f"{node.key or 'it'} is a plain value, with no settings under it")
        node = node.having(replace(node, key=meaning))
    elif isinstance(node.value, tuple):
        raise UnsafeEditError(f"{node.key or 'it'} is a list, which can only be set whole")
    child = node.get(keys[0]) or Node(None, node.origin, keys[0])
    return node.having(_changed(child, keys[1:], new, squashed(node.key)))


def _parsed(text: str, place: str, numbered: bool = True) -> Node:
    problems = Problems()
    node = parse_yaml(text, place, problems, numbered)
    problems.raise_any()
    return node


def _means(text: str, wanted: Node) -> bool:
    try:
        found = _parsed(text, "").plain()
    except InputError:
        return False
    return bool(found == wanted.plain())

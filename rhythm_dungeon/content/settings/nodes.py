"""YAML is read into nodes, which hold settings as text along with where each was written.

Only the parser's events are used, so no file can construct an object.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, reduce
from pathlib import Path
from typing import Any

import yaml

from rhythm_dungeon.content.files import decode_text, display_path, read_bytes
from rhythm_dungeon.engine.basics.registry import normalise_name
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.definitions.settings import flatten_settings, replaced_by
from rhythm_dungeon.errors import InputError, Problems

_IN_A_CONSIDERATION = re.compile(r"(actions\.(.+?)\.when\.(\d+))\.")

MAX_VALUES = 200_000
_MAX_MEGABYTES = 2
_MAX_DEPTH = 40
_NULL_SPELLINGS = ("", "~", "null", "Null", "NULL")
_LISTS = ("triggers", "when", "unless", "do", "then", "instead")
"""These settings are lists, even where a list of one is written as a bare mapping."""
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


@dataclass(frozen=True)
class Origin:
    """An origin says where a setting was written."""

    place: str
    """The place is a file, a Tiled object or a command-line option."""
    line: int = 0
    column: int = 0
    subject: str = "the file"
    """A message calls the settings at this place, taken together, by this name."""

    def __str__(self) -> str:
        return f"{self.place}:{self.line}" if self.line else self.place


@dataclass(frozen=True)
class Node:
    """A node is a text, a list or a mapping of settings that have not been validated yet."""

    value: "NodeValue"
    """A mapping's keys are normalised, so that layers agree however each spells a name."""
    origin: Origin
    key: str = ""
    """This is the node's key in its parent, as it was spelt."""
    fault: str = ""
    """This says why a name here could not be resolved. It is reported during validation."""

    @property
    def children(self) -> "dict[str, Node]":
        return self.value if isinstance(self.value, dict) else {}

    def get(self, key: str) -> "Node | None":
        return self.children.get(normalise_name(key))

    def with_value(self, value: "NodeValue") -> "Node":
        """Returns a copy with another value."""
        return Node(value, self.origin, self.key, self.fault)

    def with_key(self, key: str, origin: Origin | None = None) -> "Node":
        """Returns a copy with another key, and perhaps another origin."""
        return Node(self.value, origin or self.origin, key, self.fault)

    def with_children(self, *nodes: "Node") -> "Node":
        """Returns a copy with these children added or replaced."""
        return self.with_value(self.children | {normalise_name(node.key): node for node in nodes})

    def without(self, *keys: str) -> "Node":
        gone = [normalise_name(key) for key in keys]
        return self.with_value({k: node for k, node in self.children.items() if k not in gone})

    @property
    def parts(self) -> "Iterable[Node]":
        if isinstance(self.value, dict):
            return self.value.values()
        return self.value if isinstance(self.value, tuple) else ()

    @property
    def size(self) -> int:
        """The size is how many values the node expands to.

        A shared node counts each time, but is walked once.
        """
        return self._size if isinstance(self.value, dict | tuple) else 1

    @cached_property
    def _size(self) -> int:
        return 1 + sum(part.size for part in self.parts)

    def faults(self) -> Iterator[str]:
        if self.fault:
            yield self.fault
        for part in self.parts:
            yield from part.faults()

    def plain(self) -> Any:
        """Returns the value as plain dicts, lists and strings."""
        if isinstance(self.value, dict):
            return {node.key: node.plain() for node in self.value.values()}
        if isinstance(self.value, tuple):
            return [node.plain() for node in self.value]
        return self.value


NodeValue = str | tuple[Node, ...] | dict[str, Node] | None


def node_of(value: Any, origin: Origin) -> Node:
    """Builds a node from plain dicts, lists and strings. It is the inverse of `Node.plain`."""
    if isinstance(value, dict):
        parts = (node_of(part, origin).with_key(key) for key, part in value.items())
        return Node({}, origin).with_children(*parts)
    if isinstance(value, list):
        return Node(tuple(node_of(part, origin) for part in value), origin)
    return Node(value, origin)


def nest_under(keys: Sequence[str], node: Node) -> Node:
    """Wraps a node in mappings, so that the keys `a` and `b` give `{a: {b: node}}`."""
    for key in reversed(keys):
        node = Node({}, node.origin).with_children(node.with_key(key))
    return node


def merge_nodes(under: Node, over: Node, expanded: bool = False, one_layer: bool = False) -> Node:
    """Merges two nodes, so that `over` changes only the keys that it gives.

    Lists and plain values are replaced whole. If `under` is `expanded`, so is a part that `over`
    bases on another parent, or what it had from its old parent would win. A rhythm and an
    interval replace each other, unless the nodes are parts of `one_layer`.
    """
    if not isinstance(over.value, dict):
        return over.with_key(under.key)
    if isinstance(under.value, str):  # A part given by name, of which `over` changes a little.
        under = replace(under, value={}, origin=over.origin).with_children(
            under.with_key("extends")
        )
    elif not isinstance(under.value, dict):
        under = replace(under, value={}, origin=over.origin)
    merged = dict(under.children) if one_layer else _without_replaced(under.children, over.value)
    for key, node in over.value.items():
        replaces = key not in merged or (expanded and node.get("extends"))
        replaces = replaces or (key in _LISTS and not one_layer)
        merged[key] = node if replaces else merge_nodes(merged[key], node, expanded, one_layer)
    return Node(merged, under.origin, under.key, under.fault or over.fault)


def _without_replaced(under: dict[str, Node], over: dict[str, Node]) -> dict[str, Node]:
    """Returns a lower layer's settings without those that an upper one gives in another form."""
    gone = [name for key, node in over.items() if not node.children for name in replaced_by(key)]
    if not gone:
        return dict(under)
    return {key: node for key, node in under.items() if key not in gone or node.children}


@dataclass(frozen=True)
class Setting:
    """Holds the final value of one setting, and the place that set it."""

    value: Any
    origin: Origin | None
    """The origin is None for a default."""

    @property
    def text(self) -> str:
        """This is the value as it would be typed in YAML."""
        return _as_yaml(self.value)

    @property
    def source(self) -> str:
        return str(self.origin or "default")


def trace_settings(definition: EnemyDefinition, node: Node) -> dict[str, Setting]:
    """Returns an enemy's settings by dotted key, each with the place that set it.

    A consideration counts as one setting, whose value is its name.
    """
    settings = {}
    for key, value in flatten_settings(definition).items():
        if found := _IN_A_CONSIDERATION.match(key):
            key, value = found[1], definition.actions[found[2]].when[int(found[3])].label
        if not key.endswith(".name"):
            settings[key] = Setting(value, _origin(node, key.split(".")))
    return settings


def _origin(node: Node, keys: list[str]) -> Origin | None:
    for key in keys:
        # One of an enemy's two ways of giving its rhythm implies the other.
        names = (key, *replaced_by(key)) if len(keys) == 1 else (key,)
        if isinstance(node.value, tuple):
            node = node.value[int(key)]
        elif child := next(filter(None, map(node.get, names)), None):
            node = child
        elif not (key == "type" and isinstance(node.value, str)):  # A bare name is its type.
            return None
    return node.origin


def _as_yaml(value: Any) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(_as_yaml, value))}]"
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    return " ".join(str(value).split()) or '""'


def read_documents(path: Path, problems: Problems) -> tuple[Node, ...]:
    """Reads the documents of a YAML file.

    A file that cannot be parsed raises InputError. Mistakes that can be read past go to `problems`.
    """
    documents, mistakes = _parse_file(read_bytes(path, _MAX_MEGABYTES), display_path(path))
    problems.extend(mistakes)
    return documents


@lru_cache(maxsize=256)
def _parse_file(data: bytes, place: str) -> tuple[tuple[Node, ...], tuple[str, ...]]:
    """Parses a file's bytes.

    The result is cached, so a reload parses only the file that changed.
    """
    problems = Problems()
    return parse_documents(decode_text(data, place), place, problems), problems.lines()


def parse_yaml(text: str, place: str, problems: Problems, numbered: bool = True) -> Node:
    """Parses YAML text into one node, merging its documents if it has several."""
    documents = parse_documents(text, place, problems, numbered)
    return reduce(merge_nodes, documents) if documents else Node(None, Origin(place))


def parse_setting(keys: Sequence[str], text: str, place: str, problems: Problems) -> Node:
    """Parses the value that is typed after `KEYS=` into a layer of settings.

    A rhythm needs no quotes here, though YAML would misread one that starts with `|` or `... `.
    """
    if normalise_name(keys[-1]) == "rhythm" and text.strip().startswith(("|", ".")):
        return nest_under(keys, Node(text.strip(), Origin(place)))
    return nest_under(keys, parse_yaml(text, place, problems, numbered=False))


def parse_documents(
    text: str, place: str, problems: Problems, numbered: bool = True
) -> tuple[Node, ...]:
    """Parses the documents between `---` lines, and leaves out the empty ones."""
    text = text.replace("\N{NO-BREAK SPACE}", " ")  # As pasted from a web page.
    try:
        return tuple(_Reader(yaml.parse(text, _LOADER), place, numbered, problems).documents())
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark and numbered else 0
        raise InputError(f"{Origin(place, line)}: {_syntax_cause(error, text)}") from error
    except yaml.YAMLError as error:
        raise InputError(f"{place}: is not YAML text: it holds control characters") from error


def anchors_in(text: str, place: str) -> dict[str, Node]:
    """Returns the value of each `&anchor` in valid YAML."""
    events = yaml.parse(text.replace("\N{NO-BREAK SPACE}", " "), _LOADER)
    reader = _Reader(events, place, True, Problems())
    list(reader.documents())
    return reader.anchors


def _syntax_cause(error: yaml.MarkedYAMLError, text: str) -> str:
    lines, mark = text.splitlines(), error.problem_mark
    if mark and mark.line < len(lines) and lines[mark.line].lstrip(" ").startswith("\t"):
        return "is indented with a tab; YAML needs spaces"
    if mark and re.search(r"rhythm\s*:\s*\|", "".join(lines[mark.line : mark.line + 1])):
        return 'a rhythm that starts with | needs quotes, as in rhythm: "|x..|x.x|"'
    began = f" from line {error.context_mark.line + 1}" if error.context_mark else ""
    context = f" ({error.context}{began})" if error.context else ""
    return f"is not valid YAML: {error.problem}{context}"


class _Reader:
    """Builds nodes from the YAML parser's events, within limits of depth and size."""

    def __init__(
        self, events: Iterator[Any], place: str, numbered: bool, problems: Problems
    ) -> None:
        self._events = events
        self._place = place
        self._numbered = numbered
        self._problems = problems
        self.anchors: dict[str, Node] = {}

    def documents(self) -> Iterator[Node]:
        for event in self._events:
            if isinstance(event, yaml.DocumentStartEvent):
                document = self._node(next(self._events), 0)
                if document.value is not None:
                    yield document

    def _node(self, event: Any, depth: int) -> Node:
        line, column = event.start_mark.line + 1, event.start_mark.column + 1
        origin = Origin(self._place, line, column) if self._numbered else Origin(self._place)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise InputError(f'{origin}: the alias "{event.anchor}" has no anchor before it')
            return self.anchors[event.anchor]
        if depth > _MAX_DEPTH:
            raise InputError(f"{origin}: is nested more than {_MAX_DEPTH} levels deep")
        if event.tag and "python" in event.tag:
            self._problems.add(origin, "has a Python tag; data files hold plain values only")
        if isinstance(event, yaml.ScalarEvent):
            node = Node(
                None if event.value in _NULL_SPELLINGS and not event.style else event.value, origin
            )
        elif isinstance(event, yaml.SequenceStartEvent):
            node = Node(tuple(self._items(depth)), origin)
        else:
            node = self._mapping(origin, depth)
        if node.size > MAX_VALUES:
            raise InputError(f"{origin}: expands to more than the limit of {MAX_VALUES:,} values")
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def _items(self, depth: int) -> Iterator[Node]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield self._node(event, depth + 1)

    def _mapping(self, origin: Origin, depth: int) -> Node:
        own: dict[str, Node] = {}
        inherited: dict[str, Node] = {}
        items = self._items(depth)
        for key, node in zip(items, items, strict=True):
            if not isinstance(key.value, str):
                self._problems.add(key.origin, "a key should be a name")
            elif key.value == "<<":
                for source in node.value if isinstance(node.value, tuple) else [node]:
                    inherited = _without_replaced(source.children, inherited) | inherited
            elif earlier := own.get(normalise_name(key.value)):
                cause = f'"{key.value}" is given twice, first on line {earlier.origin.line}'
                self._problems.add(key.origin, cause)
            else:
                at = node.origin if isinstance(node.value, str) else key.origin
                own[normalise_name(key.value)] = node.with_key(key.value, at)
        return Node(_without_replaced(inherited, own) | own, origin)

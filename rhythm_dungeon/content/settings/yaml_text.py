"""YAML to nodes. Only the parser's events are used, so no file can construct an object."""

from collections.abc import Iterator
from functools import lru_cache, reduce
from pathlib import Path
from typing import Any

import yaml

from rhythm_dungeon.content.files import decoded, read_bytes, shown
from rhythm_dungeon.content.problems import Problems
from rhythm_dungeon.content.settings.nodes import Node, Origin, layered
from rhythm_dungeon.engine.basics.names import squashed
from rhythm_dungeon.errors import InputError

MOST_VALUES = 200_000
_MOST_MEGABYTES = 2
_MOST_DEPTH = 40
_NOTHING = ("", "~", "null", "Null", "NULL")
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def read_documents(path: Path, problems: Problems) -> tuple[Node, ...]:
    """Raises if the file cannot be parsed; mistakes that can be read past go to `problems`."""
    documents, mistakes = _parsed_file(read_bytes(path, _MOST_MEGABYTES), shown(path))
    problems.extend(mistakes)
    return documents


@lru_cache(maxsize=256)
def _parsed_file(data: bytes, place: str) -> tuple[tuple[Node, ...], tuple[str, ...]]:
    """A reload parses only the file that changed."""
    problems = Problems()
    return parse_documents(decoded(data), place, problems), problems.lines()


def parse_yaml(text: str, place: str, problems: Problems, numbered: bool = True) -> Node:
    """Several documents are layered into one."""
    documents = parse_documents(text, place, problems, numbered)
    return reduce(layered, documents) if documents else Node(None, Origin(place))


def parse_documents(
    text: str, place: str, problems: Problems, numbered: bool = True
) -> tuple[Node, ...]:
    """The parts between `---` lines, without the empty ones."""
    text = text.replace("\N{NO-BREAK SPACE}", " ")  # As pasted from a web page.
    try:
        return tuple(_Reader(yaml.parse(text, _LOADER), place, numbered, problems).documents())
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark and numbered else 0
        raise InputError(f"{Origin(place, line)}: {_syntax_cause(error, text)}") from error
    except yaml.YAMLError as error:
        raise InputError(f"{place}: is not YAML text: it holds control characters") from error


def anchors_in(text: str, place: str) -> dict[str, Node]:
    """The value of each `&anchor` in valid YAML."""
    events = yaml.parse(text.replace("\N{NO-BREAK SPACE}", " "), _LOADER)
    reader = _Reader(events, place, True, Problems())
    list(reader.documents())
    return reader.anchors


def _syntax_cause(error: yaml.MarkedYAMLError, text: str) -> str:
    lines, mark = text.splitlines(), error.problem_mark
    if mark and mark.line < len(lines) and lines[mark.line].lstrip(" ").startswith("\t"):
        return "is indented with a tab; YAML needs spaces"
    began = f" from line {error.context_mark.line + 1}" if error.context_mark else ""
    context = f" ({error.context}{began})" if error.context else ""
    return f"is not valid YAML: {error.problem}{context}"


class _Reader:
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
        if depth > _MOST_DEPTH:
            raise InputError(f"{origin}: is nested more than {_MOST_DEPTH} levels deep")
        if event.tag and "python" in event.tag:
            self._problems.add(origin, "has a Python tag; data files hold plain values only")
        if isinstance(event, yaml.ScalarEvent):
            node = Node(
                None if event.value in _NOTHING and not event.style else event.value, origin
            )
        elif isinstance(event, yaml.SequenceStartEvent):
            node = Node(tuple(self._items(depth)), origin)
        else:
            node = self._mapping(origin, depth)
        if node.size > MOST_VALUES:
            raise InputError(f"{origin}: expands to more than the limit of {MOST_VALUES:,} values")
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
                    inherited = source.children | inherited
            elif earlier := own.get(squashed(key.value)):
                cause = f'"{key.value}" is given twice, first on line {earlier.origin.line}'
                self._problems.add(key.origin, cause)
            else:
                at = node.origin if isinstance(node.value, str) else key.origin
                own[squashed(key.value)] = node.keyed(key.value, at)
        return Node(inherited | own, origin)

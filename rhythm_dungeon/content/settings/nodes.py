"""Settings before validation. Every value is still text, and knows where it was written."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from rhythm_dungeon.engine.basics.names import squashed


@dataclass(frozen=True)
class Origin:
    place: str
    """A file, a Tiled object or a command-line option."""
    line: int = 0
    column: int = 0

    def __str__(self) -> str:
        return f"{self.place}:{self.line}" if self.line else self.place


@dataclass(frozen=True)
class Node:
    value: "Value"
    """A mapping's keys are squashed, so that layers agree however each spells a name."""
    origin: Origin
    key: str = ""
    """Its key in its parent, as it was spelt."""
    fault: str = ""
    """Why a name here could not be followed. It is reported with the node's other mistakes."""

    @property
    def children(self) -> "dict[str, Node]":
        return self.value if isinstance(self.value, dict) else {}

    def get(self, key: str) -> "Node | None":
        return self.children.get(squashed(key))

    def holding(self, value: "Value") -> "Node":
        return Node(value, self.origin, self.key, self.fault)

    def keyed(self, key: str, origin: Origin | None = None) -> "Node":
        return Node(self.value, origin or self.origin, key, self.fault)

    def having(self, *nodes: "Node") -> "Node":
        return self.holding(self.children | {squashed(node.key): node for node in nodes})

    def without(self, *keys: str) -> "Node":
        gone = [squashed(key) for key in keys]
        return self.holding({k: node for k, node in self.children.items() if k not in gone})

    @property
    def parts(self) -> "Iterable[Node]":
        if isinstance(self.value, dict):
            return self.value.values()
        return self.value if isinstance(self.value, tuple) else ()

    @property
    def size(self) -> int:
        """How many values it expands to. Shared nodes are counted, but not walked, again."""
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
        if isinstance(self.value, dict):
            return {node.key: node.plain() for node in self.value.values()}
        if isinstance(self.value, tuple):
            return [node.plain() for node in self.value]
        return self.value


Value = str | tuple[Node, ...] | dict[str, Node] | None


def node_of(value: Any, origin: Origin) -> Node:
    """The inverse of `Node.plain`."""
    if isinstance(value, dict):
        parts = (node_of(part, origin).keyed(key) for key, part in value.items())
        return Node({}, origin).having(*parts)
    if isinstance(value, list):
        return Node(tuple(node_of(part, origin) for part in value), origin)
    return Node(value, origin)


def nested(keys: Sequence[str], node: Node) -> Node:
    """`a.b = node` as the mapping `{a: {b: node}}`."""
    for key in reversed(keys):
        node = Node({}, node.origin).having(node.keyed(key))
    return node


def layered(under: Node, over: Node, expanded: bool = False) -> Node:
    """`over` changes only the keys that it gives. Lists and plain values are replaced whole.

    If `under` is `expanded`, a part that `over` bases on another parent is replaced whole too,
    or what it had from its old parent would win.
    """
    if not isinstance(over.value, dict):
        return over.keyed(under.key)
    if isinstance(under.value, str):  # A part given by name, of which `over` changes a little.
        under = replace(under, value={}, origin=over.origin).having(under.keyed("extends"))
    elif not isinstance(under.value, dict):
        under = replace(under, value={}, origin=over.origin)
    merged = dict(under.children)
    for key, node in over.value.items():
        afresh = key not in merged or (expanded and node.get("extends"))
        merged[key] = node if afresh else layered(merged[key], node, expanded)
    return Node(merged, under.origin, under.key, under.fault or over.fault)

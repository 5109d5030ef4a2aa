"""A level's wiring says which of its objects and layers send signals to which."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.registry import normalise_name
from rhythm_dungeon.engine.basics.tiles import Tile

LAYER = "layer"
"""This stands for the class of a node that is a layer."""
_FIRST_LAYER_ID = -100


def layer_id(index: int) -> int:
    """Returns the id of the layer at an index of its map. No object or fighter has that id."""
    return _FIRST_LAYER_ID - index


class When(StrEnum):
    """These are the occasions on which a `trigger` object can signal."""

    ENTER = "enter"
    CLEARED = "cleared"
    FIGHT = "fight"
    START = "start"
    SIGNAL = "signal"
    VERSE = "verse"
    CHORUS = "chorus"
    BREAK = "break"
    SONG_END = "song_end"


@dataclass(frozen=True, slots=True)
class WiringNode:
    """A node is an object or a layer that can send a signal, be sent one, or both."""

    id: int
    """This is the id of its Tiled object, or a `layer_id`."""
    class_name: str
    name: str
    tile: Tile | None
    """This is its middle. A layer has none, and its area is empty."""
    area: Region
    targets: tuple[int, ...] = ()
    sources: tuple[int, ...] = ()
    once: bool = False
    delay_beats: int = 0
    for_beats: int = 0
    needs_all: bool = False
    reversed: bool = False
    """A reversed gate is open until it is signalled, and a reversed trap or light is off."""
    when: When | None = None
    """Only a trigger has this."""
    room: Region | None = None
    """On a generated floor, its name means something only within this room."""


@dataclass(frozen=True)
class Wiring:
    """The wiring holds a level's nodes by id. An unnamed, unlinked door or the like is not one."""

    nodes: Mapping[int, WiringNode] = field(default_factory=dict)
    begins_on: Mapping[int, int] = field(default_factory=dict)
    """After a reload these sources are on from the start, each with the beats that it had left."""
    begins_pulses: tuple[tuple[int, int, bool, bool], ...] = ()
    """These are the fields of the pulses that bring back each signal, or were still on the way."""
    begins_spent: frozenset[int] = frozenset()
    """These `once` sources had sent their signal before a reload."""
    answered: frozenset[int] = frozenset()
    """These targets answered their signal before a reload, and do not as it is brought back."""

    @cached_property
    def by_class(self) -> Mapping[str, list[WiringNode]]:
        grouped: dict[str, list[WiringNode]] = {}
        for node in self.nodes.values():
            grouped.setdefault(node.class_name, []).append(node)
        return grouped

    def of(self, class_name: str) -> list[WiringNode]:
        return self.by_class.get(class_name, [])

    def links(self) -> Iterator[tuple[WiringNode, WiringNode]]:
        """Yields each source with each of its targets."""
        for source in self.nodes.values():
            yield from ((source, self.nodes[id_]) for id_ in source.targets)

    def is_target(self, id_: int) -> bool:
        return id_ in self.nodes and bool(self.nodes[id_].sources)

    def named(self, name: str, near: Tile | None = None) -> list[WiringNode]:
        """Returns the nodes of a name. Given a tile, it leaves out those of other rooms."""
        wanted = normalise_name(name)
        return [
            node
            for node in self.nodes.values()
            if node.name and normalise_name(node.name) == wanted
            if near is None or node.room is None or node.room.spans(near)
        ]

    def downstream(self, source: WiringNode) -> set[int]:
        """Returns the ids of a source's targets, of their targets, and so on."""
        found, pending = set(source.targets), list(source.targets)
        while pending:
            fresh = set(self.nodes[pending.pop()].targets) - found
            found |= fresh
            pending += fresh
        return found

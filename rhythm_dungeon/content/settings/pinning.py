"""A library's settings, kept with a run so that it outlives any change to the data."""

import json
from dataclasses import dataclass, replace
from typing import Any, Self

from rhythm_dungeon.content.settings.layers import SINGLE_SECTIONS
from rhythm_dungeon.content.settings.nodes import Node, Origin, node_of

_ORIGIN = Origin("the recorded data")


@dataclass(frozen=True)
class Pinned:
    sections: dict[str, Any]
    pictures: dict[str, list[str]]
    """The names that the settings and the maps could use, by sort."""
    changes: tuple[str, ...]
    """Those of `--set`, which the sections already hold."""
    alone: bool = False
    """Whether today's files are left unread."""

    @classmethod
    def parsed(cls, text: str) -> Self:
        sections, pictures, changes = json.loads(text)
        return cls(sections, pictures, tuple(changes))

    def text(self) -> str:
        return json.dumps([self.sections, self.pictures, self.changes])

    def over(self, tree: Node) -> Node:
        """Each of its entries takes the place of today's, whole and in its own order."""
        for name, section in node_of(self.sections, _ORIGIN).children.items():
            today = tree.children.get(name)
            if today and section.key not in SINGLE_SECTIONS:
                added = {k: node for k, node in today.children.items() if k not in section.children}
                section = replace(section, value=section.children | added)
            tree = tree.having(section)
        return tree

"""A run keeps a snapshot of the library's settings, so that it outlives any change to the data."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from rhythm_dungeon.content.settings.layers import SINGLE_SECTIONS
from rhythm_dungeon.content.settings.migration import upgrade_recorded
from rhythm_dungeon.content.settings.nodes import Node, Origin, node_of
from rhythm_dungeon.engine.basics.registry import match

_ORIGIN = Origin("the recorded data")
_BEHAVIOUR = (
    *("actions", "contact", "decider", "detection", "idle", "interceptors", "movement"),
    *("power", "rule", "triggers", "use", "then", "team_rule", "group_rule", "during"),
)
"""These settings may name a plug-in. Stored frames can be shown without any of them."""


@dataclass(frozen=True)
class SettingsSnapshot:
    """Holds a library's settings as plain values that can be stored with a run."""

    sections: dict[str, Any]
    pictures: dict[str, list[str]]
    """These are the names of the pictures and sounds that could be used, by sort."""
    changes: tuple[str, ...]
    """These are the `--set` changes, which the sections already include."""
    alone: bool = False
    """If this is true, the current data files are not read."""

    @classmethod
    def parsed(cls, text: str) -> Self:
        sections, pictures, changes = json.loads(text)
        return cls(sections, pictures, tuple(changes))

    def text(self) -> str:
        return json.dumps([self.sections, self.pictures, self.changes])

    def over(self, tree: Node) -> Node:
        """Returns the current settings with each recorded entry put back whole, in its order."""
        for name, section in self._upgraded().children.items():
            today = tree.children.get(name)
            if today and section.key not in SINGLE_SECTIONS:
                added = {k: node for k, node in today.children.items() if k not in section.children}
                section = replace(section, value=section.children | added)
            tree = tree.with_children(section)
        return tree

    def for_showing(self) -> Self:
        """Returns settings in which everything looks the same, but does nothing."""
        sections = {
            name: without_behaviour(section)
            if name in SINGLE_SECTIONS
            else {key: without_behaviour(entry) for key, entry in section.items()}
            for name, section in self._upgraded().plain().items()
        }
        for entry in sections["enemies"].values():
            entry["actions"] = {"idle": "idle"}
        sections |= {"actions": {"idle": {}}, "attacks": {}, "considerations": {}}
        return replace(self, sections=sections, alone=True)

    def _upgraded(self) -> Node:
        return upgrade_recorded(node_of(self.sections, _ORIGIN))


def without_behaviour(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Returns an entry's settings, or a map object's, without those that may name a plug-in."""
    return {k: value for k, value in settings.items() if not match(k.split(".")[0], _BEHAVIOUR)}

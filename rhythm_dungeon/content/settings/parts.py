"""Follows `extends`, and puts shared parts in place of their names.

A bare name is short for `{extends: name}`, so any use of a part can change a little of it.
"""

from collections.abc import Mapping

from rhythm_dungeon.content.settings.nodes import Node, layered
from rhythm_dungeon.content.settings.yaml_text import MOST_VALUES
from rhythm_dungeon.engine.basics.names import match
from rhythm_dungeon.engine.basics.registry import Vocabulary
from rhythm_dungeon.engine.definitions.gear import Ability
from rhythm_dungeon.errors import suggestion

_MOST_DEPTH = 40
_ONE_PART = {"attack": "attacks"}
_SEVERAL_PARTS = {
    "actions": "actions",
    "when": "considerations",
    "of": "considerations",
    "follow_ups": "attacks",
}
_IMPLIED_TYPES = {
    "actions": {"attack": "attack", "effect": "perform", "to": "reposition"},
    "considerations": {"flag": "flag", "value": "value"},
    "attacks": {},
}
"""By a setting that only one type has. Otherwise an entry's own name is its type."""
_SINGULAR = {
    "enemies": "enemy",
    "actions": "action",
    "attacks": "attack",
    "considerations": "consideration",
    "items": "item",
    "weapons": "weapon",
    "throwables": "throwable",
    "difficulties": "difficulty",
    "skills": "skill",
    "traps": "trap",
    "zones": "zone",
    "campaigns": "campaign",
    "feedback": "profile",
}


class Parts:
    def __init__(self, tree: Node, plugged: Vocabulary | None = None) -> None:
        """A `plugged` type can be named as if it were an entry with all its defaults."""
        self._plugged = plugged or {}
        self._tree = tree
        self._whole: dict[tuple[str, str], Node] = {}
        self._open: dict[tuple[str, str], Node] = {}
        """The entries being followed, each with the name that led to it."""

    def entries(self, section: str) -> dict[str, Node]:
        return {node.key: node for node in self._tree.children[section].children.values()}

    def whole(self, section: str, reference: Node) -> Node:
        """The entry that `reference` names, with all that it inherits and refers to."""
        name = reference.value if isinstance(reference.value, str) else ""
        entry = self._tree.children[section].get(name)
        if entry is None:
            return self._bare_type(section, name, reference)
        key = (section, entry.key)
        if key in self._open:
            links = list(self._open.values())[list(self._open).index(key) + 1 :]
            steps = (f"{link.value} (at {link.origin})" for link in links)
            return _broken(reference, f"goes in a circle: {' -> '.join([name, *steps, name])}")
        if len(self._open) > _MOST_DEPTH:
            return _broken(reference, f"inherits through more than {_MOST_DEPTH} names")
        if key not in self._whole:
            self._open[key] = reference
            self._whole[key] = self.expanded(section, entry)
            del self._open[key]
        return self._whole[key]

    def expanded(self, section: str, node: Node) -> Node:
        if isinstance(node.value, str):
            return self.whole(section, node).keyed(node.key or node.value)
        if not isinstance(node.value, dict):
            return node
        if parent := node.get("extends"):
            inherited = self.whole(section, parent).keyed(node.key, node.origin)
            node = layered(inherited, node.without("extends"), expanded=True)
        node = self._with_parts(node)
        if node.size > MOST_VALUES:
            return _broken(node, f"expands to more than {MOST_VALUES:,} values")
        return _typed(section, node)

    def _bare_type(self, section: str, name: str, reference: Node) -> Node:
        types = self._plugged.get(_SINGULAR[section], {})
        node = Node({}, reference.origin, reference.key)
        if not match(name, types):
            hint = suggestion(name, [*self.entries(section), *types])
            node = _broken(reference, f'{_SINGULAR[section]} "{name}" is unknown; {hint}')
        return node.having(Node(name, node.origin, "type")) if section in _IMPLIED_TYPES else node

    def _with_parts(self, node: Node) -> Node:
        for key, section in _ONE_PART.items():
            if part := node.get(key):
                node = node.having(self.expanded(section, part))
        for key, section in _SEVERAL_PARTS.items():
            if parts := node.get(key):
                node = node.having(self._each(section, parts))
        if (effect := node.get("effect")) and effect.children:
            node = node.having(self._with_parts(effect))
        return node

    def _each(self, section: str, parts: Node) -> Node:
        if isinstance(parts.value, tuple):
            return parts.holding(tuple(self.expanded(section, p) for p in parts.value))
        if isinstance(parts.value, str):  # One name, typed without its brackets.
            return self._each(section, parts.holding((parts.keyed(""),)))
        # `null` takes away an entry that a lower layer gave.
        kept = {k: part for k, part in parts.children.items() if part.value is not None}
        return parts.holding({k: self.expanded(section, p) for k, p in kept.items()})


def _broken(node: Node, cause: str) -> Node:
    return Node({}, node.origin, node.key, fault=f"{node.origin}: {cause}")


def _typed(section: str, node: Node) -> Node:
    """Fills in what an entry's name implies: a part's `name` and `type`, or an item's `ability`."""
    if section == "items" and match(node.key, Ability) and not node.get("ability"):
        # The data that a save or a replay of version 0.1.0 holds has no such setting.
        node = node.having(Node(node.key, node.origin, "ability"))
    if section in ("actions", "considerations") and node.key:
        node = node.having(Node(node.key, node.origin, "name"))
    if node.get("type") or section not in _IMPLIED_TYPES:
        return node
    told = (name for key, name in _IMPLIED_TYPES[section].items() if node.get(key))
    implied = next(told, "melee" if section == "attacks" else node.key)
    return node.having(Node(implied, node.origin, "type")) if implied else node


def ancestors(entries: Mapping[str, Node], name: str) -> list[str]:
    """The entries that one extends, nearest first."""
    line = [name]
    while (parent := entries[line[-1]].get("extends")) and len(line) <= _MOST_DEPTH:
        if (found := match(str(parent.value), entries)) is None:
            break
        line.append(found)
    return line[1:]

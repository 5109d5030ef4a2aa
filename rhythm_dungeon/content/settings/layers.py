"""Settings are layered: each pack's files, `--set`, `extends` and one enemy's own overrides."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal, InvalidOperation
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from rhythm_dungeon.content.settings.migration import upgrade_layer, without_namesakes
from rhythm_dungeon.content.settings.nodes import (
    MAX_VALUES,
    Node,
    Origin,
    merge_nodes,
    nest_under,
    node_of,
    parse_setting,
    read_documents,
)
from rhythm_dungeon.engine.basics.registry import Vocabulary, match, normalise_name
from rhythm_dungeon.engine.definitions.settings import replaced_by
from rhythm_dungeon.errors import InputError, Problems, suggestion

FORMAT = 1
SINGLE_SECTIONS = ("hero", "combat")
"""These sections hold settings directly, where the others hold named entries."""
SECTIONS = (
    *("enemies", "actions", "attacks", "considerations"),
    *("items", "weapons", "throwables", "skills", "statuses", "traps", "teams", "shrines"),
    *("terrain", "heroes", "ladder"),
    *("zones", "sections", "campaigns", "difficulties", "bots", "feedback", "hints"),
    *SINGLE_SECTIONS,
)

TUNED = Origin("tuned in play")

_MAX_DEPTH = 40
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
"""A setting that only one type has implies that type. Otherwise an entry's name is its type."""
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
    "statuses": "status",
    "traps": "trap",
    "terrain": "terrain",
    "shrines": "shrine",
    "teams": "team",
    "zones": "zone",
    "sections": "section",
    "campaigns": "campaign",
    "bots": "bot",
    "feedback": "profile",
    "hints": "hint",
    "heroes": "hero",
    "ladder": "rung",
}

_PROSE_KEYS = ("title", "description", "text")
_BOOLEANS = {"true": 1, "yes": 1, "on": 1, "false": 0, "no": 0, "off": 0}
_MAX_QUOTE_LETTERS = 40


def merge_data_files(files: Iterable[Path], changes: Iterable[str], problems: Problems) -> Node:
    """Merges the data files, and then the `--set` changes, into one tree of sections."""
    origin = Origin("data")
    tree = Node({}, origin).with_children(*(Node({}, origin, section) for section in SECTIONS))
    unreadable = Problems()
    for path in files:
        with unreadable.collect():
            for layer in _file_layers(path, problems):
                tree = merge_nodes(without_namesakes(tree, layer), layer)
    # Names from a file that could not be read would all be reported as unknown.
    unreadable.raise_any()
    for change in changes:
        with problems.collect():
            tree = merge_nodes(tree, upgrade_layer(_parse_change(change, tree, problems)))
    return tree


def _file_layers(path: Path, problems: Problems) -> list[Node]:
    """Returns a tree of sections for each YAML document in a data file."""
    documents = read_documents(path, problems)
    return [upgrade_layer(_sections(path, document, problems)) for document in documents]


def without_format(root: Node, newest: int) -> Node:
    """Checks the `format` line that any stored YAML file may have, and returns the rest."""
    if root.value is not None and not isinstance(root.value, dict):
        raise InputError(f"{root.origin}: should be a mapping of `name: value` lines")
    stated = root.get("format")
    if stated and stated.value not in [str(number + 1) for number in range(newest)]:
        raise InputError(
            f'{stated.origin}: format "{stated.plain()}" is not one that this version of the game '
            f"reads; the newest is {newest}"
        )
    return root.without("format")


def _sections(path: Path, root: Node, problems: Problems) -> Node:
    """Returns a document as a tree of sections.

    A document that names no section belongs to the one that its file or folder is named for, or
    else to `enemies`.
    """
    root = without_format(root, FORMAT)
    named_for = match(path.stem, SECTIONS) or match(path.parent.name, SECTIONS)
    keys = [node.key for node in root.children.values()]
    if not any(match(key, SECTIONS) if named_for else _resembles_section(key) for key in keys):
        root = nest_under([named_for or "enemies"], root)
    kept = []
    for node in root.children.values():
        if not match(node.key, SECTIONS):
            problems.add(node.origin, _unknown_message("the section", node.key, SECTIONS))
        elif isinstance(node.value, dict):
            kept.append(node if match(node.key, SINGLE_SECTIONS) else _entries(node, problems))
        elif node.value is not None:
            problems.add(node.origin, f"{node.key} should be a mapping of `name: value` lines")
    return replace(root, value={}).with_children(*kept)


def _entries(section: Node, problems: Problems) -> Node:
    """Returns a section without its empty entries, and reports those that are not mappings."""
    for entry in section.children.values():
        if entry.value is not None and not isinstance(entry.value, dict):
            lacks_space = isinstance(entry.value, str) and ":" in entry.value
            hint = (
                "put a space after the colon"
                if lacks_space
                else "a setting goes under its entry's name"
            )
            problems.add(entry.origin, f"{entry.key} should have settings under it; {hint}")
    return section.without(
        *(e.key for e in section.children.values() if not isinstance(e.value, dict))
    )


def _resembles_section(name: str) -> bool:
    return bool(match(name, SECTIONS) or get_close_matches(name.lower(), SECTIONS, cutoff=0.9))


def _parse_change(change: str, tree: Node, problems: Problems) -> Node:
    """Parses one `--set` option into a tree of sections."""
    place = f"--set {change}"
    path, equals, text = change.partition("=")
    keys = [key.strip() for key in path.split(".")]
    section = match(keys[0], SECTIONS)
    if equals and section is None:
        raise InputError(f"{place}: {_unknown_message('the section', keys[0], SECTIONS)}")
    if not equals or not all(keys) or len(keys) < (2 if section in SINGLE_SECTIONS else 3):
        raise InputError(f"{place}: should look like enemies.slime.move_per_beats=3")
    entries = [node.key for node in tree.children[str(section)].children.values()]
    if section not in SINGLE_SECTIONS and match(keys[1], entries) is None:
        raise InputError(f"{place}: {_unknown_message('the name', keys[1], entries)}")
    return parse_setting(keys, text, place, problems)


def _unknown_message(what: str, name: str, known: Iterable[str]) -> str:
    return f'{what} "{name}" is unknown; {suggestion(name, known)}'


class OverrideLayer(NamedTuple):
    """Holds one set of an enemy's overrides, and the kind to which they were applied.

    An enemy's first layer is its Tiled object's. Later ones were tuned in play, on it or on one of
    its offspring.
    """

    kind: str
    overrides: Node


def variant_label(layers: list[OverrideLayer]) -> str:
    """Returns an enemy's overrides as a label that a snapshot can hold.

    The label says nothing of the kind's own settings, so it can be made into definitions again
    after any of those has changed.
    """
    return json.dumps([[kind, overrides.plain()] for kind, overrides in layers])


def parse_variant_label(label: str, kind: str, placed_at: Origin) -> list[OverrideLayer]:
    """Parses a variant's label. An empty label means an enemy of `kind` with no overrides."""
    return [
        OverrideLayer(name, node_of(overrides, TUNED if number else placed_at))
        for number, (name, overrides) in enumerate(json.loads(label) if label else [(kind, {})])
    ]


class EntryResolver:
    """Follows `extends`, and puts shared parts, such as attacks, in place of their names.

    A bare name is short for `{extends: name}`, so any use of a part can change a little of it.
    """

    def __init__(self, tree: Node, plugins: Vocabulary | None = None) -> None:
        """A plug-in's type can be named as if it were an entry with all its defaults."""
        self._plugins = plugins or {}
        self._tree = tree
        self._resolved: dict[tuple[str, str], Node] = {}
        self._resolving: dict[tuple[str, str], Node] = {}
        """These entries are being resolved. Each has the name that led to it."""

    def entries(self, section: str) -> dict[str, Node]:
        return {node.key: node for node in self._tree.children[section].children.values()}

    def whole(self, section: str, reference: Node) -> Node:
        """Returns the entry that `reference` names, with all that it inherits and refers to."""
        name = reference.value if isinstance(reference.value, str) else ""
        entry = self._tree.children[section].get(name)
        if entry is None:
            return self._bare_type(section, name, reference)
        key = (section, entry.key)
        if key in self._resolving:
            links = list(self._resolving.values())[list(self._resolving).index(key) + 1 :]
            steps = (f"{link.value} (at {link.origin})" for link in links)
            return _fault_node(reference, f"goes in a circle: {' -> '.join([name, *steps, name])}")
        if len(self._resolving) > _MAX_DEPTH:
            return _fault_node(reference, f"inherits through more than {_MAX_DEPTH} names")
        if key not in self._resolved:
            self._resolving[key] = reference
            self._resolved[key] = self.expanded(section, entry)
            del self._resolving[key]
        return self._resolved[key]

    def expanded(self, section: str, node: Node) -> Node:
        """Returns a node with its parent merged in, and its named parts filled in."""
        if isinstance(node.value, str):
            return self.whole(section, node).with_key(node.key or node.value)
        if not isinstance(node.value, dict):
            return node
        if parent := node.get("extends"):
            inherited = self.whole(section, parent).with_key(node.key, node.origin)
            node = merge_nodes(inherited, node.without("extends"), expanded=True)
        node = self._with_parts(node)
        if node.size > MAX_VALUES:
            return _fault_node(node, f"expands to more than {MAX_VALUES:,} values")
        return _with_implied_settings(section, node)

    def _bare_type(self, section: str, name: str, reference: Node) -> Node:
        types = self._plugins.get(_SINGULAR[section], {})
        node = Node({}, reference.origin, reference.key)
        if not match(name, types):
            hint = suggestion(name, [*self.entries(section), *types])
            node = _fault_node(reference, f'{_SINGULAR[section]} "{name}" is unknown; {hint}')
        return (
            node.with_children(Node(name, node.origin, "type"))
            if section in _IMPLIED_TYPES
            else node
        )

    def _with_parts(self, node: Node) -> Node:
        for key, section in _ONE_PART.items():
            if part := node.get(key):
                node = node.with_children(self.expanded(section, part))
        for key, section in _SEVERAL_PARTS.items():
            if parts := node.get(key):
                node = node.with_children(self._expand_each(section, parts))
        if (effect := node.get("effect")) and effect.children:
            node = node.with_children(self._with_parts(effect))
        return node

    def _expand_each(self, section: str, parts: Node) -> Node:
        if isinstance(parts.value, tuple):
            return parts.with_value(tuple(self.expanded(section, p) for p in parts.value))
        if isinstance(parts.value, str):  # One name, typed without its brackets.
            return self._expand_each(section, parts.with_value((parts.with_key(""),)))
        # `null` takes away an entry that a lower layer gave.
        kept = {k: part for k, part in parts.children.items() if part.value is not None}
        return parts.with_value({k: self.expanded(section, p) for k, p in kept.items()})


def _fault_node(node: Node, cause: str) -> Node:
    return Node({}, node.origin, node.key, fault=f"{node.origin}: {cause}")


def _with_implied_settings(section: str, node: Node) -> Node:
    """Fills in what a part's name implies, which is its `name` and its `type`."""
    if section in ("actions", "considerations") and node.key:
        node = node.with_children(Node(node.key, node.origin, "name"))
    if node.get("type") or section not in _IMPLIED_TYPES:
        return node
    told = (name for key, name in _IMPLIED_TYPES[section].items() if node.get(key))
    implied = next(told, "melee" if section == "attacks" else node.key)
    return node.with_children(Node(implied, node.origin, "type")) if implied else node


def ancestors(entries: Mapping[str, Node], name: str) -> list[str]:
    """Returns the names of the entries that an entry extends, nearest first."""
    line = [name]
    while (parent := entries[line[-1]].get("extends")) and len(line) <= _MAX_DEPTH:
        if (found := match(str(parent.value), entries)) is None:
            break
        line.append(found)
    return line[1:]


class Conflict(NamedTuple):
    """A conflict is a setting to which two files or documents of one pack give different values.

    Nothing but their order decides between them.
    """

    keys: tuple[str, ...]
    loser: Node
    winner: Node

    def __str__(self) -> str:
        return (
            f"{self.winner.origin}: {'.'.join(self.keys)} is {_quote(self.winner)} here, which "
            f"overrules {_quote(self.loser)} at {self.loser.origin}; keep one of the two"
        )


def conflicts_among(files: Iterable[Path]) -> Iterator[Conflict]:
    """Yields the conflicts among one pack's files. Unreadable files are reported when it loads."""
    tree = Node({}, Origin("data"))
    for path in files:
        with suppress(InputError):
            for layer in _file_layers(path, Problems()):
                yield from _conflicts(tree, layer, ())
                tree = merge_nodes(tree, layer)


def _conflicts(under: Node, over: Node, keys: tuple[str, ...]) -> Iterator[Conflict]:
    if isinstance(under.value, dict) and isinstance(over.value, dict):
        for key, node in over.value.items():
            if key in under.value:
                yield from _conflicts(under.value[key], node, (*keys, node.key))
            for rival in filter(None, map(under.value.get, replaced_by(key))):
                if not (rival.children or node.children):
                    named = rival.with_value(f"{rival.key} {_quote(rival)}")
                    yield Conflict((*keys, node.key), named, node)
    elif isinstance(under.value, str) and isinstance(over.value, dict):
        # A part that is given by name may be changed a little, but not based on another.
        if parent := over.get("extends") or over.get("type"):
            yield from _conflicts(under, parent, keys)
    elif under.value != {} and _normalise(under) != _normalise(over):
        yield Conflict(keys, under, over)


def _normalise(node: Node) -> object:
    """Normalises a value, so that different spellings of it compare equal.

    Examples are `3` and `3.0`, `yes` and `true`, or `Big Slime` and `[big_slime]`.
    """
    if isinstance(node.value, dict):
        if len(node.value) == 1 and (name := node.get("extends") or node.get("type")):
            return _normalise(name)
        return {key: _normalise(part) for key, part in node.value.items()}
    if isinstance(node.value, tuple):
        parts = [_normalise(part) for part in node.value]
        return parts[0] if len(parts) == 1 else parts
    if node.value is None or normalise_name(node.key) in _PROSE_KEYS:
        return node.value
    with suppress(InvalidOperation):
        if (number := Decimal(node.value)).is_finite():
            return number
    return _BOOLEANS.get(normalise_name(node.value), normalise_name(node.value))


def _quote(node: Node) -> str:
    text = "null" if node.value is None else " ".join(str(node.plain()).replace("'", "").split())
    return text if len(text) <= _MAX_QUOTE_LETTERS else f"{text[:_MAX_QUOTE_LETTERS]}..."

"""Stacks every pack's data files, and then `--set`, into one tree of sections."""

from collections.abc import Iterable
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

from rhythm_dungeon.content.problems import Problems
from rhythm_dungeon.content.settings.nodes import Node, Origin, layered, nested
from rhythm_dungeon.content.settings.yaml_text import parse_yaml, read_documents
from rhythm_dungeon.engine.basics.names import match
from rhythm_dungeon.errors import InputError, suggestion

FORMAT = 1
SINGLE_SECTIONS = ("hero", "combat")
"""Those that hold settings, where the others hold named entries."""
SECTIONS = (
    *("enemies", "actions", "attacks", "considerations"),
    *("items", "weapons", "throwables", "skills", "traps"),
    *("zones", "campaigns", "difficulties", "feedback", *SINGLE_SECTIONS),
)


def stacked(files: Iterable[Path], changes: Iterable[str], problems: Problems) -> Node:
    origin = Origin("data")
    tree = Node({}, origin).having(*(Node({}, origin, section) for section in SECTIONS))
    unreadable = Problems()
    for path in files:
        with unreadable.noting():
            for layer in file_layers(path, problems):
                tree = layered(tree, layer)
    # Names from a file that could not be read would all be reported as unknown.
    unreadable.raise_any()
    for change in changes:
        with problems.noting():
            tree = layered(tree, _change(change, tree, problems))
    return tree


def file_layers(path: Path, problems: Problems) -> list[Node]:
    """A tree of sections for each YAML document in a data file."""
    return [_sections(path, document, problems) for document in read_documents(path, problems)]


def without_format(root: Node, newest: int) -> Node:
    """Checks the `format` line that any stored YAML file may have."""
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
    """A file holds sections by name, or the one that it or its folder is named for, or enemies."""
    root = without_format(root, FORMAT)
    named_for = match(path.stem, SECTIONS) or match(path.parent.name, SECTIONS)
    keys = [node.key for node in root.children.values()]
    if not any(match(key, SECTIONS) if named_for else _like_a_section(key) for key in keys):
        root = nested([named_for or "enemies"], root)
    kept = []
    for node in root.children.values():
        if not match(node.key, SECTIONS):
            problems.add(node.origin, _unknown("the section", node.key, SECTIONS))
        elif isinstance(node.value, dict):
            kept.append(node if match(node.key, SINGLE_SECTIONS) else _entries(node, problems))
        elif node.value is not None:
            problems.add(node.origin, f"{node.key} should be a mapping of `name: value` lines")
    return replace(root, value={}).having(*kept)


def _entries(section: Node, problems: Problems) -> Node:
    """One with nothing under it changes nothing."""
    for entry in section.children.values():
        if entry.value is not None and not isinstance(entry.value, dict):
            slip = isinstance(entry.value, str) and ":" in entry.value
            hint = (
                "put a space after the colon" if slip else "a setting goes under its entry's name"
            )
            problems.add(entry.origin, f"{entry.key} should have settings under it; {hint}")
    return section.without(
        *(e.key for e in section.children.values() if not isinstance(e.value, dict))
    )


def _like_a_section(name: str) -> bool:
    return bool(match(name, SECTIONS) or get_close_matches(name.lower(), SECTIONS, cutoff=0.9))


def _change(change: str, tree: Node, problems: Problems) -> Node:
    place = f"--set {change}"
    path, equals, text = change.partition("=")
    keys = [key.strip() for key in path.split(".")]
    section = match(keys[0], SECTIONS)
    if equals and section is None:
        raise InputError(f"{place}: {_unknown('the section', keys[0], SECTIONS)}")
    if not equals or not all(keys) or len(keys) < (2 if section in SINGLE_SECTIONS else 3):
        raise InputError(f"{place}: should look like enemies.slime.move_per_beats=3")
    entries = [node.key for node in tree.children[str(section)].children.values()]
    if section not in SINGLE_SECTIONS and match(keys[1], entries) is None:
        raise InputError(f"{place}: {_unknown('the name', keys[1], entries)}")
    return nested(keys, parse_yaml(text, place, problems, numbered=False))


def _unknown(what: str, name: str, known: Iterable[str]) -> str:
    return f'{what} "{name}" is unknown; {suggestion(name, known)}'

"""Sets one value in a YAML file, and leaves every other byte as its author wrote it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import yaml

from rhythm_dungeon.content.designing.yaml_splicing import Splicer, UnsafeEditError
from rhythm_dungeon.content.designing.yaml_writing import flow
from rhythm_dungeon.content.files import decoded, encoded_like
from rhythm_dungeon.content.problems import Problems
from rhythm_dungeon.content.settings.nodes import Node
from rhythm_dungeon.content.settings.yaml_text import anchors_in, parse_yaml
from rhythm_dungeon.engine.basics.names import squashed
from rhythm_dungeon.errors import InputError

_SHORT_FOR = {"attack": "extends", "effect": "type"}
"""What a bare name under each key means. Under `actions` it means `extends` too."""


def with_setting(data: bytes, keys: Sequence[str], value: str, place: str = "the file") -> bytes:
    """`value` is one line of YAML, as after `--set KEY=`. Raises InputError, naming `place`, if
    the result would differ from the original in anything but that setting.
    """
    text, refusal = decoded(data), f"{place}: cannot set {'.'.join(keys)}"
    root, new = _parsed(text, place), parsed_value(value, refusal)
    try:
        wanted = _changed(root, keys, new)
        splicer = Splicer(text, root, keys, wanted)
        edited = encoded_like(data, splicer.edited())
        if not _means(decoded(edited), wanted):
            raise UnsafeEditError(splicer.risk)
    except UnicodeError as error:
        raise InputError(f"{refusal}: {error}") from error
    except UnsafeEditError as error:
        raise InputError(f"{refusal}: {error}; change it by hand") from error
    return edited


def with_aliases_written_out(data: bytes, place: str) -> bytes:
    """The same settings, with each `*alias` replaced by its value, so that one use can change."""
    text = decoded(data)
    anchored = anchors_in(text, place)
    events = yaml.parse(text.replace("\N{NO-BREAK SPACE}", " "), yaml.SafeLoader)
    edited = text
    aliases: list[Any] = [event for event in events if isinstance(event, yaml.AliasEvent)]
    for alias in reversed(aliases):
        value = flow(anchored[alias.anchor].plain())
        edited = edited[: alias.start_mark.index] + value + edited[alias.end_mark.index :]
    try:
        if _means(edited, _parsed(text, place)):
            return encoded_like(data, edited)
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

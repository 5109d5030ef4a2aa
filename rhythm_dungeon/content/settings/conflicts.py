"""Finds settings to which two files of one pack, or two documents of one file, give other values.

Nothing but the order of their names would decide between them.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from decimal import Decimal, InvalidOperation
from pathlib import Path
from typing import NamedTuple

from rhythm_dungeon.content.problems import Problems
from rhythm_dungeon.content.settings.layers import file_layers
from rhythm_dungeon.content.settings.nodes import Node, Origin, layered
from rhythm_dungeon.engine.basics.names import squashed
from rhythm_dungeon.errors import InputError

_PROSE = ("title", "description", "text")
_TRUTHS = {"true": 1, "yes": 1, "on": 1, "false": 0, "no": 0, "off": 0}
_LONGEST_QUOTE = 40


class Conflict(NamedTuple):
    keys: tuple[str, ...]
    loser: Node
    winner: Node

    def __str__(self) -> str:
        return (
            f"{self.winner.origin}: {'.'.join(self.keys)} is {_quoted(self.winner)} here, which "
            f"overrules {_quoted(self.loser)} at {self.loser.origin}; keep one of the two"
        )


def conflicts_among(files: Iterable[Path]) -> Iterator[Conflict]:
    """The files are one pack's. Those that cannot be read are reported when the pack loads."""
    tree = Node({}, Origin("data"))
    for path in files:
        with suppress(InputError):
            for layer in file_layers(path, Problems()):
                yield from _conflicts(tree, layer, ())
                tree = layered(tree, layer)


def _conflicts(under: Node, over: Node, keys: tuple[str, ...]) -> Iterator[Conflict]:
    if isinstance(under.value, dict) and isinstance(over.value, dict):
        for key, node in over.value.items():
            if key in under.value:
                yield from _conflicts(under.value[key], node, (*keys, node.key))
    elif isinstance(under.value, str) and isinstance(over.value, dict):
        # A part that is given by name may be changed a little, but not based on another.
        if parent := over.get("extends") or over.get("type"):
            yield from _conflicts(under, parent, keys)
    elif under.value != {} and _meaning(under) != _meaning(over):
        yield Conflict(keys, under, over)


def _meaning(node: Node) -> object:
    """What `3` and `3.0`, `yes` and `true`, or `Big Slime` and `[big_slime]` have in common."""
    if isinstance(node.value, dict):
        if len(node.value) == 1 and (name := node.get("extends") or node.get("type")):
            return _meaning(name)
        return {key: _meaning(part) for key, part in node.value.items()}
    if isinstance(node.value, tuple):
        parts = [_meaning(part) for part in node.value]
        return parts[0] if len(parts) == 1 else parts
    if node.value is None or squashed(node.key) in _PROSE:
        return node.value
    with suppress(InvalidOperation):
        if (number := Decimal(node.value)).is_finite():
            return number
    return _TRUTHS.get(squashed(node.value), squashed(node.value))


def _quoted(node: Node) -> str:
    text = "null" if node.value is None else " ".join(str(node.plain()).replace("'", "").split())
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."

"""A definition's settings, each with the place that had the last word on it."""

import re
from dataclasses import dataclass
from typing import Any

from rhythm_dungeon.content.settings.nodes import Node, Origin
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.definitions.settings import flattened

_IN_A_CONSIDERATION = re.compile(r"(actions\.(.+?)\.when\.(\d+))\.")


@dataclass(frozen=True)
class Setting:
    value: Any
    origin: Origin | None
    """None for a default."""

    @property
    def text(self) -> str:
        """As it would be typed."""
        return _typed(self.value)

    @property
    def source(self) -> str:
        return str(self.origin or "default")


def traced(definition: EnemyDefinition, node: Node) -> dict[str, Setting]:
    """By dotted key. A consideration counts as one setting, whose value is its name."""
    settings = {}
    for key, value in flattened(definition).items():
        if found := _IN_A_CONSIDERATION.match(key):
            key, value = found[1], definition.actions[found[2]].when[int(found[3])].label
        if not key.endswith(".name"):
            settings[key] = Setting(value, _origin(node, key.split(".")))
    return settings


def _origin(node: Node, keys: list[str]) -> Origin | None:
    for key in keys:
        if isinstance(node.value, tuple):
            node = node.value[int(key)]
        elif child := node.get(key):
            node = child
        elif not (key == "type" and isinstance(node.value, str)):  # A bare name is its type.
            return None
    return node.origin


def _typed(value: Any) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(_typed, value))}]"
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    return " ".join(str(value).split()) or '""'

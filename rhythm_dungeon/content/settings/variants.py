"""What sets an enemy apart from its kind, as a label that a snapshot can hold.

A label spells its overrides out and says nothing of the kind's own settings, so it can be made
into definitions again after any of those has changed.
"""

import json
from typing import NamedTuple

from rhythm_dungeon.content.settings.nodes import Node, Origin, node_of

TUNED = Origin("tuned in play")


class Layer(NamedTuple):
    """The first is a Tiled object's. Later ones were tuned, on it or on one of its offspring."""

    kind: str
    overrides: Node


def label_of(layers: list[Layer]) -> str:
    return json.dumps([[kind, overrides.plain()] for kind, overrides in layers])


def layers_of(label: str, kind: str, placed_at: Origin) -> list[Layer]:
    """An enemy without a label is plainly of its `kind`."""
    return [
        Layer(name, node_of(overrides, TUNED if number else placed_at))
        for number, (name, overrides) in enumerate(json.loads(label) if label else [(kind, {})])
    ]

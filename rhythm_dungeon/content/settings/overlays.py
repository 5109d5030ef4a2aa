"""An overlay is a layer of settings under `during`, which holds only for a while, as in a chorus.

Each overlay is merged over the rest of its entry, and validated as a whole definition when it is
loaded. The engine then only has to swap one definition for another.
"""

from collections.abc import Callable, Iterator
from typing import TypeVar

from pydantic import TypeAdapter

from rhythm_dungeon.content.settings.nodes import Node, merge_nodes
from rhythm_dungeon.content.settings.validation import validate_node
from rhythm_dungeon.engine.definitions.settings import OverlaidSettings, Vocabulary
from rhythm_dungeon.errors import InputError, Problems

DURING = "during"

T = TypeVar("T", bound=OverlaidSettings)


def validate_with_overlays(
    node: Node, adapter: TypeAdapter[T], vocabulary: Vocabulary, expand: Callable[[Node], Node]
) -> T:
    """Returns a node's definition with its `overlays` filled in, or raises all of its mistakes.

    `expand` puts shared parts, such as attacks, in place of the names that an overlay gives.
    """
    definition, problems = validate_node(node, adapter, vocabulary), Problems()
    for name, layer in _layers(node, definition):
        with problems.collect():
            _refuse_fixed_settings(layer, name, (DURING, "extends", *definition.fixed_settings))
            merged = merge_nodes(node.without(DURING), layer, expanded=True)
            definition.overlays[name] = validate_node(expand(merged), adapter, vocabulary)
    problems.raise_any()
    return definition


def without_settings(node: Node, *names: str) -> Node:
    """Returns a node without these settings, in its overlays as well as in itself."""
    if during := node.get(DURING):
        layers = (each.without(*names) for each in during.children.values() if each.children)
        node = node.with_children(during.with_children(*layers)) if during.children else node
    return node.without(*names)


def _layers(node: Node, definition: OverlaidSettings) -> Iterator[tuple[str, Node]]:
    during = node.get(DURING)
    for name in dict(definition).get(DURING) or ():
        if during and (layer := during.get(name)) and layer.children:
            yield str(name), layer


def _refuse_fixed_settings(layer: Node, name: str, fixed: tuple[str, ...]) -> None:
    if given := [setting for key in fixed if (setting := layer.get(key))]:
        cause = f"cannot change in play, so it cannot differ during a {name}; set it outside"
        raise InputError(*(f"{each.origin}: {each.key} {cause} `{DURING}`" for each in given))

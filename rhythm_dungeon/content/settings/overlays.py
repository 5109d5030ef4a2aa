"""An overlay is a layer of settings under `during`, which holds only for a while, as in a chorus.

Each overlay is merged over the rest of its entry, and validated as a whole definition when it is
loaded. The engine then only has to swap one definition for another. A boss's phase goes over the
phases before it, and a section goes over whichever phase it is.
"""

from collections.abc import Callable, Iterator
from typing import TypeVar

from pydantic import TypeAdapter

from rhythm_dungeon.content.settings.nodes import Node, merge_nodes
from rhythm_dungeon.content.settings.validation import validate_node
from rhythm_dungeon.engine.definitions.settings import (
    OverlaidSettings,
    Vocabulary,
    overlay_name,
    phase_number,
)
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
    layers = dict(_layers(node, definition))
    for name, layer in layers.items():
        with problems.collect():
            _refuse_fixed_settings(layer, name, (DURING, "extends", *definition.fixed_settings))
    problems.raise_any()
    phases = sorted(filter(phase_number, layers), key=lambda name: phase_number(name) or 0)
    sections, base = [name for name in layers if name not in phases], node.without(DURING)
    for phase in ("", *phases):
        base = expand(merge_nodes(base, layers[phase], expanded=True)) if phase else base
        for section in ("", *sections) if phase else sections:
            with problems.collect():
                merged = base
                if section:
                    merged = expand(merge_nodes(base, layers[section], expanded=True))
                overlay = validate_node(merged, adapter, vocabulary)
                definition.overlays[overlay_name(phase, section)] = overlay
        problems.raise_any()  # A later phase would only repeat the mistakes.
    return definition


def without_phases(node: Node) -> Node:
    """Returns a node without the overlays of a boss's phases."""
    during = node.get(DURING)
    if not (during and during.children):
        return node
    return node.with_children(during.without(*filter(phase_number, during.children)))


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
        when = name if phase_number(name) else f"a {name}"
        cause = f"cannot change in play, so it cannot differ during {when}; set it outside"
        raise InputError(*(f"{each.origin}: {each.key} {cause} `{DURING}`" for each in given))

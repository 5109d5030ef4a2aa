"""Layers come out of their groups, in drawing order, with what the groups pass down."""

import math
from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element

from rhythm_dungeon.content.tiled.colours import colour_of
from rhythm_dungeon.content.tiled.limits import FURTHEST_TILES
from rhythm_dungeon.content.tiled.maps import WHITE, Look
from rhythm_dungeon.content.tiled.mending.properties import PropertyMender, class_of, stacked

_TAGS = ("layer", "objectgroup", "imagelayer", "group")
_KEPT = ("name", "x", "y", "width", "height", "draworder", "repeatx", "repeaty")
"""The rest is in its look. pytmx would trip on some, such as an offset with a fraction."""
_PLAIN = Look()


def flattened(
    parent: Element,
    properties: PropertyMender,
    names: tuple[str, ...] = (),
    look: Look = _PLAIN,
    passed_down: Mapping[str, str] | None = None,
) -> Iterator[tuple[Element, tuple[str, ...], Look]]:
    for layer in (child for child in parent if child.tag in _TAGS):
        own_names = (*names, *filter(None, [class_of(layer)]), layer.get("name", ""))
        own_look = _look(layer, look)
        texts = stacked(passed_down or {}, properties.whole(layer))
        if layer.tag == "group":
            yield from flattened(layer, properties, own_names, own_look, texts)
        else:
            properties.settle(layer, texts)
            layer.attrib = {name: layer.attrib[name] for name in _KEPT if name in layer.attrib}
            yield layer, own_names, own_look


def _look(layer: Element, group: Look) -> Look:
    def number(name: str, default: float) -> float:
        value = float(layer.get(name, default))
        if not (math.isfinite(value) and abs(value) < FURTHEST_TILES):
            raise ValueError(f'the {name} of layer "{layer.get("name", "")}" is out of range')
        return value

    x, y = (number("x", 0), number("y", 0)) if layer.tag == "imagelayer" else (0, 0)
    tint = colour_of(layer.get("tintcolor")) or WHITE
    red, green, blue, alpha = (round(a * b / 255) for a, b in zip(tint, group.tint, strict=True))
    return Look(
        visible=group.visible and layer.get("visible", "1") != "0",
        opacity=group.opacity * min(max(number("opacity", 1), 0), 1),
        offset=(group.offset[0] + number("offsetx", x), group.offset[1] + number("offsety", y)),
        tint=(red, green, blue, alpha),
        blend=group.blend if layer.get("mode", "normal") == "normal" else layer.attrib["mode"],
        parallax=(
            group.parallax[0] * number("parallaxx", 1),
            group.parallax[1] * number("parallaxy", 1),
        ),
    )

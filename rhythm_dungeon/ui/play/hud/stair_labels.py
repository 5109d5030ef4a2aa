"""Stairs that have a label show it on a card beside them, before the hero steps on them."""

import math
from collections.abc import Sequence

from rhythm_dungeon.content.levels.exits import Exit
from rhythm_dungeon.engine.basics.tiles import steps_to
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.camera import Camera
from rhythm_dungeon.ui.drawing.canvas import Box
from rhythm_dungeon.ui.drawing.palette import Colour
from rhythm_dungeon.ui.drawing.sprites import ART_PIXELS
from rhythm_dungeon.ui.drawing.text import fit_text, wrap_lines
from rhythm_dungeon.ui.drawing.widgets import draw_frame
from rhythm_dungeon.ui.play.hud.layout import HudLayout

_SHOW_STEPS, _FIGHT_STEPS = 6, 2
"""The labels show this near to the stairs, and less far while an enemy hunts the hero."""
_MAX_CARDS = 3
_MAX_LINES, _LINE = 4, 12
_TEXT_WIDTH = 130
_COLOURS = (palette.GOLD, palette.CYAN, palette.GREEN)
"""A card and the outline of its stairs share a colour."""


def draw_stair_labels(
    layout: HudLayout, camera: Camera, exits: Sequence[Exit], frame: Frame
) -> None:
    """Draws the cards of the labelled stairs that the hero has seen, once one of them is near."""
    if frame.outcome:
        return
    known = [e for e in exits if e.label.title and (not frame.sight or e.tile in frame.sight.seen)]
    steps = {each.id: steps_to(each.tile, 1, frame.player.tile) for each in known}
    if not known:
        return
    is_hunted = any(body.hunts_player for body in frame.awake)
    if min(steps.values()) > (_FIGHT_STEPS if is_hunted else _SHOW_STEPS):
        return
    nearest = sorted(known, key=lambda each: steps[each.id])[:_MAX_CARDS]
    shown = sorted((e for e in nearest if camera.sees(e.tile, 0)), key=lambda each: each.tile)
    layout.canvas.keep_clear += [camera.box(each.tile) for each in shown]
    for place, each in enumerate(shown):
        colour, stairs = _COLOURS[known.index(each) % len(_COLOURS)], camera.box(each.tile)
        layout.canvas.outline(stairs, colour, layout.zoom)
        _draw_card(layout, each, stairs, colour, on_left=place == 0 and len(shown) > 1)


def _draw_leader(layout: HudLayout, card: Box, stairs: Box, colour: Colour) -> None:
    """Draws a dotted line from a card to its stairs, as the card may have had to move aside."""
    start, end = _nearest_point(card, stairs), _nearest_point(stairs, card)
    side, dots = 2 * layout.zoom, int(math.dist(start, end) // (4 * layout.zoom)) + 1
    for dot in range(dots):
        x, y = (a + (b - a) * (dot + 0.5) / dots for a, b in zip(start, end, strict=True))
        layout.canvas.fill((x - side / 2, y - side / 2, side, side), colour)


def _nearest_point(box: Box, other: Box) -> tuple[float, float]:
    """Returns the point of a box that is nearest to the middle of another."""
    x, y = other[0] + other[2] / 2, other[1] + other[3] / 2
    return min(max(x, box[0]), box[0] + box[2]), min(max(y, box[1]), box[1] + box[3])


def _draw_card(layout: HudLayout, way: Exit, stairs: Box, colour: Colour, on_left: bool) -> None:
    label, zoom, small, text = way.label, layout.zoom, layout.small_zoom, layout.canvas.text
    pad, room = 5 * zoom, _TEXT_WIDTH * small
    indent = (ART_PIXELS + 2) * zoom if label.icon else 0
    title = fit_text(label.title, small, room - indent)
    lines = wrap_lines(label.description, small, room, _MAX_LINES) if label.description else []
    widths = (text.measure(title, small)[0] + indent, *(text.measure(e, small)[0] for e in lines))
    heading_height = ART_PIXELS * zoom if label.icon else _LINE * small
    width, height = max(widths) + 2 * pad, heading_height + len(lines) * _LINE * small + 2 * pad
    left = stairs[0] - width - pad if on_left else stairs[0] + stairs[2] + pad
    left = max(min(left, layout.width - width - pad), pad)
    top = max(min(stairs[1] + (stairs[3] - height) / 2, layout.height - height - pad), pad)
    box = layout.place((left, top, width, height))
    _draw_leader(layout, box, stairs, colour)
    draw_frame(layout.canvas, box, zoom, colour)
    left, top = round(box[0]) + pad, round(box[1]) + pad - zoom
    if label.icon:
        layout.icon(f"things/{label.icon}", left + heading_height / 2, top + heading_height / 2)
    title_top = top + (heading_height - _LINE * small) // 2
    text.write(title, (left + indent, title_top), small, colour, anchor=0)
    for row, line in enumerate(lines):
        at = (left, top + heading_height + row * _LINE * small)
        text.write(line, at, small, palette.CREAM, anchor=0)

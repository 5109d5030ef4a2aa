"""Finds text that leaves the window, or lies over other text, and frames that collide."""

from collections.abc import Callable, Iterator
from itertools import combinations
from typing import Any, NamedTuple
from unittest.mock import patch

from rhythm_dungeon.ui.drawing import widgets
from rhythm_dungeon.ui.drawing.canvas import boxes_overlap
from rhythm_dungeon.ui.drawing.text import TextRenderer
from rhythm_dungeon.ui.drawing.widgets import draw_nine_slice

_ABOVE_CAPITALS = 3
"""This many of a line's 12 rows of pixels hold only accents."""


class TextBox(NamedTuple):
    """A text box is a piece of text that was drawn, with its bounds in the window."""

    text: str
    layer: TextRenderer
    """Only text on the same layer can overlap, since a page hides the floor's text."""
    left: float
    top: float
    right: float
    bottom: float


def text_boxes_of(draw: Callable[[], object]) -> list[TextBox]:
    """Calls `draw`, and returns every piece of text that it writes."""
    found, write = [], TextRenderer.write

    def record_text(
        layer: TextRenderer, text: str, at: Any, zoom: int, *more: Any, **style: Any
    ) -> None:
        width, height = layer.measure(text, zoom, style.get("wrap_pixels"))
        left, top = at[0] - style.get("anchor", 0.5) * width, at[1] + _ABOVE_CAPITALS * zoom
        found.append(TextBox(text, layer, left, top, left + width, at[1] + height))
        write(layer, text, at, zoom, *more, **style)

    with patch.object(TextRenderer, "write", record_text):
        draw()
    return found


def collisions_in(draw: Callable[[], object]) -> Iterator[str]:
    """Calls `draw`, and yields a fault for each two of the HUD's frames that overlap."""
    with patch.object(widgets, "draw_nine_slice", wraps=draw_nine_slice) as drawn:
        draw()
    placed = ((call.args[0], call.args[2]) for call in drawn.call_args_list)
    for (canvas, box), (other_canvas, other) in combinations(placed, 2):
        if canvas is other_canvas and boxes_overlap(box, other):
            yield f"the frames at {box} and {other} overlap"


def faults_in(words: list[TextBox], window_size: tuple[int, int]) -> Iterator[str]:
    """Yields a fault for text that leaves the window or overlaps, or if there is no text."""
    if not words:
        yield "it has no text"
    for each in words:
        if min(each.left, each.top, window_size[0] - each.right, window_size[1] - each.bottom) < 0:
            yield f'"{each.text}" leaves the window'
    for one, other in combinations(words, 2):
        across = min(one.right, other.right) > max(one.left, other.left)
        down = min(one.bottom, other.bottom) > max(one.top, other.top)
        if across and down and one.layer is other.layer:
            yield f'"{one.text}" overlaps "{other.text}"'

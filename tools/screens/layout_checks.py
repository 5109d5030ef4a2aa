"""Finds text that leaves the window, or lies over other text, and frames that collide."""

from collections.abc import Callable, Iterator
from itertools import combinations
from typing import Any, NamedTuple
from unittest.mock import patch

from rhythm_dungeon.ui.drawing import widgets
from rhythm_dungeon.ui.drawing.canvas import overlap
from rhythm_dungeon.ui.drawing.text import Lettering
from rhythm_dungeon.ui.drawing.widgets import draw_stretched

_ABOVE_CAPITALS = 3
"""Of a line's 12 rows of pixels, these hold only accents."""


class Words(NamedTuple):
    text: str
    layer: Lettering
    """A page hides the words of the floor beneath it."""
    left: float
    top: float
    right: float
    bottom: float


def words_of(draw: Callable[[], object]) -> list[Words]:
    found, write = [], Lettering.write

    def noted(layer: Lettering, text: str, at: Any, zoom: int, *more: Any, **style: Any) -> None:
        width, height = layer.measure(text, zoom, style.get("wrap_pixels"))
        left, top = at[0] - style.get("anchor", 0.5) * width, at[1] + _ABOVE_CAPITALS * zoom
        found.append(Words(text, layer, left, top, left + width, at[1] + height))
        write(layer, text, at, zoom, *more, **style)

    with patch.object(Lettering, "write", noted):
        draw()
    return found


def collisions_in(draw: Callable[[], object]) -> Iterator[str]:
    """Of the frames round the HUD's corners, cards and notes."""
    with patch.object(widgets, "draw_stretched", wraps=draw_stretched) as drawn:
        draw()
    placed = ((call.args[0], call.args[2]) for call in drawn.call_args_list)
    for (canvas, box), (other_canvas, other) in combinations(placed, 2):
        if canvas is other_canvas and overlap(box, other):
            yield f"the frames at {box} and {other} overlap"


def faults_in(words: list[Words], window_size: tuple[int, int]) -> Iterator[str]:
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

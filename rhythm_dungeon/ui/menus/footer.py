"""The line at the foot of a page that names its keys. A click on one presses it."""

import re
from collections.abc import Callable
from functools import partial

import arcade
from arcade import key

from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.canvas import Box, Canvas
from rhythm_dungeon.ui.input.caps import CAP_HEIGHT, cap_pixels, draw_cap
from rhythm_dungeon.ui.input.prompts import worded
from rhythm_dungeon.ui.input.scheme import SCHEME

Button = tuple[Box, Callable[[], None]]
"""Where to click, in window pixels, and what that does."""

_SYMBOLS = {
    "confirm": key.ENTER,
    "back": key.ESCAPE,
    "tap": key.SPACE,
    "clear": key.DELETE,
    "page_up": key.PAGEUP,
    "page_down": key.PAGEDOWN,
}
_AFTER_CAP, _BETWEEN = 4, 14


def draw_footer(canvas: Canvas, text: str, at: tuple[float, float], zoom: int) -> list[Button]:
    """`text` is such as "{confirm}: choose   R: again", and `at` is the middle of its top."""
    prompts = [each.rpartition(": ")[::2] for each in re.split(" {3,}", worded(text)) if each]
    caps = [cap_pixels(name, zoom) + _AFTER_CAP * zoom if name else 0 for name, _ in prompts]
    words = [canvas.text.measure(does, zoom)[0] for _, does in prompts]
    left = at[0] - (sum(caps) + sum(words) + (len(prompts) - 1) * _BETWEEN * zoom) // 2
    buttons: list[Button] = []
    for (name, does), cap, width in zip(prompts, caps, words, strict=True):
        if name:
            draw_cap(canvas, name, (left, at[1]), zoom, palette.CREAM)
        canvas.text.write(does, (left + cap, at[1]), zoom, palette.MIST, anchor=0)
        if symbol := _symbol_of(name):
            buttons.append(((left, at[1], cap + width, CAP_HEIGHT * zoom), partial(_tap, symbol)))
        left += cap + width + _BETWEEN * zoom
    return buttons


def _symbol_of(name: str) -> int | None:
    named = {SCHEME.device.menu_names[word]: symbol for word, symbol in _SYMBOLS.items()}
    return named.get(name) or getattr(key, name.upper(), None)


def _tap(symbol: int) -> None:
    if view := arcade.get_window().current_view:
        view.on_key_press(symbol, 0)
        view.on_key_release(symbol, 0)

"""A row of tabs under a page's heading."""

from collections.abc import Callable, Sequence
from functools import partial

from arcade import key

from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.menus.sheet import MARGIN, Sheet

_TURNS = {key.LEFT: -1, key.RIGHT: 1, key.TAB: 1}
_TOP, _HEIGHT, _WIDTH = 29, 15, 76


class Tabs:
    def __init__(self, names: Sequence[str]) -> None:
        self.names, self.shown = names, 0

    def show(self, place: int) -> None:
        self.shown = place % len(self.names)

    def press(self, symbol: int) -> bool:
        """Returns whether it took the key."""
        self.show(self.shown + _TURNS.get(symbol, 0))
        return symbol in _TURNS

    def draw(self, sheet: Sheet) -> None:
        draw_tabs(sheet, self.names, self.shown, self.show)


def draw_tabs(
    sheet: Sheet, names: Sequence[str], shown: int | None, show: Callable[[int], None]
) -> None:
    """They end 47 down. `show` may be given a place beyond either end."""
    width = min(_WIDTH, (sheet.inner_width - 30) // len(names))
    first = sheet.middle - width * len(names) // 2
    for name, left, way in (("less", first - 12, -1), ("more", 2 * sheet.middle - first, 1)):
        sheet.ornament(name, left, _TOP + 2)
        sheet.button((left, _TOP, 12, _HEIGHT), partial(show, (shown or 0) + way))
    for place, name in enumerate(names):
        box = (first + place * width + 1, _TOP, width - 2, _HEIGHT)
        sheet.stretch("card" if place == shown else "well", box)
        if place == shown:
            sheet.fill((box[0] + 1, _TOP + _HEIGHT - 2, width - 4, 1), palette.GOLD)
        colour = palette.GOLD if place == shown else palette.MIST
        sheet.write(name, box[0] + width // 2, _TOP, colour, anchor=0.5, room=width - 6)
        sheet.button(box, partial(show, place))
    sheet.rule(MARGIN + 4, _TOP + _HEIGHT + 1, sheet.inner_width - 8)

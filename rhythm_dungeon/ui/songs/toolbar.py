"""A button for each key of the song screen, for the mouse and the controller."""

from collections.abc import Callable
from functools import partial

from arcade import key

from rhythm_dungeon.ui.input.keyboard import KEYBOARD
from rhythm_dungeon.ui.input.scheme import SCHEME
from rhythm_dungeon.ui.menus.menu import CONFIRM, Item, Menu
from rhythm_dungeon.ui.menus.rows import draw_button
from rhythm_dungeon.ui.menus.sheet import MARGIN, Sheet

PLAY_TO_IT = key.ENTER

_TOOLS = (
    *(("Play to it", PLAY_TO_IT, ""), ("Save", key.S, "S"), ("Undo", key.Z, "Z")),
    *(("Play, stop", key.P, "P"), ("Click", key.C, "C"), ("Half", key.H, "H")),
    *(("Double", key.D, "D"), ("Off-beat", key.O, "O"), ("Earlier", key.DOWN, "Down")),
    *(("Later", key.UP, "Up"), ("Rewind", key.LEFT, "Left"), ("Skip", key.RIGHT, "Right")),
)
"""A label, the key that does the same, and its name."""
_COLUMNS, _HEIGHT = 4, 16
_STEPS = {key.PAGEUP: key.LEFT, key.PAGEDOWN: key.RIGHT}
"""The arrows nudge and seek, so these move along the buttons."""


class Toolbar:
    def __init__(self, work: Callable[[int], None]) -> None:
        self._work = work
        self.menu = Menu(self._items, _COLUMNS)

    def press(self, symbol: int) -> bool:
        """Returns whether it took the key."""
        if taken := symbol in (*_STEPS, *CONFIRM):
            self.menu.press(_STEPS.get(symbol, symbol))
        return taken

    def draw(self, sheet: Sheet) -> int:
        """Returns its top."""
        height = len(_TOOLS) // _COLUMNS * _HEIGHT
        top = sheet.foot - 6 - height
        cells = self.menu.lay_out(sheet, (MARGIN, top, sheet.inner_width, height), _HEIGHT)
        for place, item, box in cells:
            draw_button(sheet, item, box, place == self.menu.row)
        sheet.keys("{confirm}: use   {page_down}: next tool   {tap}: tap the beat   {back}: back")
        return top

    def _items(self) -> list[Item]:
        named = SCHEME.device is KEYBOARD
        return [Item(label, partial(self._work, k), name * named) for label, k, name in _TOOLS]

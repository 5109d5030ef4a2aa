"""A number pad, for those who have no keyboard to type a seed on."""

from collections.abc import Callable
from functools import partial

from arcade import key

from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.menus.menu import Item, Menu
from rhythm_dungeon.ui.menus.page import Page
from rhythm_dungeon.ui.menus.rows import draw_button
from rhythm_dungeon.ui.menus.sheet import Sheet

_MOST_DIGITS = 12
_COLUMNS, _KEY = 6, (40, 22)


class SeedPage(Page):
    size = (300, 162)

    def __init__(self, then: Callable[[int], None]) -> None:
        digits = [Item(digit, partial(self._add, digit)) for digit in "1234567890"]
        erase, go = Item("Erase", self._erase), Item("Go", self._go, colour=palette.GREEN)
        self._keys = [*digits[:5], erase, *digits[5:], go]
        super().__init__(Menu(lambda: self._keys, _COLUMNS))
        self._then, self._digits = then, ""

    def type(self, text: str) -> None:
        for digit in filter(str.isdecimal, text):
            self._add(str(int(digit)))
            self.menu.row = len(self._keys) - 1

    def press(self, symbol: int) -> str | None:
        if symbol in (key.BACKSPACE, key.DELETE):
            self._erase()
        return super().press(symbol)

    def fill_in(self, sheet: Sheet) -> None:
        sheet.heading("Seeded run", "The same number gives everyone the same dungeon")
        width = _COLUMNS * _KEY[0]
        left = sheet.middle - width // 2
        sheet.stretch("well", (left + 1, 47, width - 2, 32))
        typed = sheet.write(self._digits, sheet.middle, 49, palette.GOLD, anchor=0.5, scale=2)
        if not (sheet.motion.step and sheet.motion.flashing):
            sheet.fill((sheet.middle + typed // 2 + 1, 54, 2, 17), palette.CREAM)
        for place, item, box in self.menu.lay_out(sheet, (left, 85, width, 2 * _KEY[1]), _KEY[1]):
            draw_button(sheet, item, box, place == self.menu.row)
        sheet.keys("{confirm}: choose   {clear}: erase   {back}: back")

    def _add(self, digit: str) -> None:
        self._digits = (self._digits + digit)[:_MOST_DIGITS]

    def _erase(self) -> None:
        self._digits = self._digits[:-1]

    def _go(self) -> None:
        if self._digits:
            self._then(int(self._digits))

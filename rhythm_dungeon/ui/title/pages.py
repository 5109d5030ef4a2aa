"""The kinds of page that the title screen has."""

from collections.abc import Callable, Sequence

from arcade import key

from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.canvas import Canvas
from rhythm_dungeon.ui.drawing.palette import faded
from rhythm_dungeon.ui.menus.menu import CONFIRM, ROW, Item, Menu
from rhythm_dungeon.ui.menus.sheet import FULL, MARGIN, Sheet
from rhythm_dungeon.ui.play.panels.panel import Panel

_FRONT_WIDTH = 184
_LOGO_HEIGHT = 50
_FEWEST_ROWS, _MOST_ROWS = 4, 9
_MOST_DIGITS = 12


class FrontPage(Panel):
    def __init__(self, items: Callable[[], Sequence[Item]]) -> None:
        self.menu, self._items = Menu(items), items

    def draw(self, canvas: Canvas, window_size: tuple[int, int]) -> None:
        sheet = Sheet(canvas, window_size, (FULL[0], 232), framed=False)
        sheet.write("Rhythm Dungeon", sheet.middle, -6, palette.GOLD, anchor=0.5, scale=3)
        rows = min(len(self._items()), (sheet.foot - _LOGO_HEIGHT - 8) // ROW)
        left, height = sheet.middle - _FRONT_WIDTH // 2, rows * ROW + 8
        top = _LOGO_HEIGHT + (sheet.foot - _LOGO_HEIGHT - height) // 2
        sheet.fill(box := (left, top, _FRONT_WIDTH, height), faded(palette.NIGHT, 0.94))
        sheet.outline(box, palette.STONE)
        self.menu.draw(sheet, (left + 4, top + 4, _FRONT_WIDTH - 8, rows * ROW))
        bar = sheet.pixels((0, sheet.foot + 5, 0, 0))[1]
        canvas.fill((0, bar, window_size[0], window_size[1] - bar), faded(palette.INK, 0.9))
        if item := self.menu.selected:
            sheet.write(item.hint, sheet.middle, sheet.foot + 8, palette.CREAM, anchor=0.5)


class ListPage(Panel):
    def __init__(
        self, heading: str, line: str, items: Sequence[Item], verb: str, width: int = 340
    ) -> None:
        """`line` goes under the heading, and `verb` is what Enter does."""
        self.menu = Menu(lambda: items)
        self._heading, self._line, self._verb = heading, line, verb
        self._rows, self._width = min(max(len(items), _FEWEST_ROWS), _MOST_ROWS), width

    def draw(self, canvas: Canvas, window_size: tuple[int, int]) -> None:
        sheet = Sheet(canvas, window_size, (self._width, 94 + self._rows * ROW))
        sheet.heading(self._heading, self._line)
        self.menu.draw(sheet, (MARGIN, 51, sheet.inner_width, self._rows * ROW))
        if item := self.menu.selected:
            sheet.write(item.hint, sheet.middle, sheet.foot - 18, palette.MIST, anchor=0.5)
            sheet.keys(f"Enter: {self._verb}     Esc: back")
        else:
            sheet.paragraph("None yet. Go and play!", 74, palette.MIST)
            sheet.keys("Esc: back")


class SeedPage(Panel):
    def __init__(self, then: Callable[[int], None]) -> None:
        self.menu, self._then = Menu(list), then
        self._digits = ""

    def type(self, text: str) -> None:
        digits = "".join(str(int(letter)) for letter in text if letter.isdecimal())
        self._digits = (self._digits + digits)[:_MOST_DIGITS]

    def press(self, symbol: int) -> str | None:
        if symbol == key.BACKSPACE:
            self._digits = self._digits[:-1]
        elif symbol in CONFIRM and self._digits:
            self._then(int(self._digits))
            return "menu_choose"
        return None

    def draw(self, canvas: Canvas, window_size: tuple[int, int]) -> None:
        sheet = Sheet(canvas, window_size, (300, 118))
        sheet.heading("Seeded run", "The same number gives everyone the same dungeon")
        sheet.fill(box := (sheet.middle - 90, 54, 180, 32), palette.INK)
        sheet.outline(box, palette.STONE)
        width = sheet.write(self._digits, sheet.middle, 57, palette.GOLD, anchor=0.5, scale=2)
        sheet.fill((sheet.middle + width / 2 + 2, 61, 2, 18), palette.CREAM)
        sheet.keys(f"{'Enter: go on' if self._digits else 'Type a number'}     Esc: back")

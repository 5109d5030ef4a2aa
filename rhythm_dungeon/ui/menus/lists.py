"""Pages that are a list: alone, or beside a picture of whatever is selected."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from arcade import Texture

from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.menus.menu import ROW, Item, Menu
from rhythm_dungeon.ui.menus.niche import draw_niche
from rhythm_dungeon.ui.menus.page import Page
from rhythm_dungeon.ui.menus.sheet import LINE, MARGIN, Sheet

_KEYS = "{confirm}: choose   {back}: back"
_TOP = 46
_FEWEST_ROWS, _MOST_ROWS = 3, 9
_SHOWCASE_ROW, _TALLEST_ROW, _SHOWCASE_LIST = 18, 36, 156


class ListPage(Page):
    def __init__(self, heading: str, subheading: str, items: Sequence[Item]) -> None:
        super().__init__(Menu(lambda: items))
        self._heading = (heading, subheading)
        self._rows = min(max(len(items), _FEWEST_ROWS), _MOST_ROWS)
        self.size = (340, _TOP + self._rows * ROW + 44)

    def fill_in(self, sheet: Sheet) -> None:
        sheet.heading(*self._heading)
        self.menu.draw(sheet, (MARGIN, _TOP, sheet.inner_width, self._rows * ROW))
        sheet.hint(self.menu.hint)
        sheet.keys(_KEYS)


class Exhibit(NamedTuple):
    item: Item
    picture: Callable[[int], Texture]
    """By the step of the dance."""
    figures: Sequence[tuple[str, str]] = ()


class ShowcasePage(Page):
    size = (380, 218)

    def __init__(self, heading: str, subheading: str, exhibits: Sequence[Exhibit]) -> None:
        items = [exhibit.item for exhibit in exhibits]
        super().__init__(Menu(lambda: items))
        self._heading, self._exhibits = (heading, subheading), exhibits

    def fill_in(self, sheet: Sheet) -> None:
        sheet.heading(*self._heading)
        height = sheet.foot - 5 - _TOP
        row = max(min(height // len(self._exhibits), _TALLEST_ROW), _SHOWCASE_ROW) // 2 * 2
        self.menu.draw(sheet, (MARGIN, _TOP, _SHOWCASE_LIST, height), row)
        item, picture, figures = self._exhibits[self.menu.row]
        left = MARGIN + _SHOWCASE_LIST + 10
        width, figures_top = sheet.width - MARGIN - 2 - left, sheet.foot - 9 - len(figures) * LINE
        words_top = figures_top - (2 if figures else 4) * LINE - 4
        draw_niche(sheet, (left, _TOP, width, words_top - 5 - _TOP), picture(sheet.motion.step))
        box = (left, words_top, width, figures_top - words_top)
        sheet.paragraph(item.hint, box, palette.CREAM)
        sheet.figures(figures, (left + 6, figures_top, width - 12, LINE))
        sheet.keys(_KEYS)

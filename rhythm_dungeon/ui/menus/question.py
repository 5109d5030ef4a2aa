from collections.abc import Callable

from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.menus.menu import ROW, Item, Menu
from rhythm_dungeon.ui.menus.page import Page
from rhythm_dungeon.ui.menus.sheet import LINE, MARGIN, Sheet

Answer = tuple[str, Callable[[], None]]


class QuestionPage(Page):
    """It comes before what cannot be undone, and starts on the answer that changes nothing."""

    size = (300, 136)

    def __init__(self, question: str, consequence: str, no: Answer, yes: Answer) -> None:
        items = [Item(*no), Item(*yes, colour=palette.ORANGE)]
        super().__init__(Menu(lambda: items))
        self._question, self._consequence = question, consequence

    def fill_in(self, sheet: Sheet) -> None:
        sheet.heading(self._question, cloth=palette.ORANGE)
        sheet.paragraph(self._consequence, (2 * MARGIN, 33, sheet.width - 4 * MARGIN, 3 * LINE))
        self.menu.draw(sheet, (sheet.middle - 70, 76, 140, 2 * ROW), centred=True)
        sheet.keys("{confirm}: choose   {back}: back")

"""The first page: the logo over a short menu."""

import math
from collections.abc import Sequence

from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.frames import draw_frame
from rhythm_dungeon.ui.menus.menu import ROW, Item, Menu
from rhythm_dungeon.ui.menus.page import Page
from rhythm_dungeon.ui.menus.sheet import Sheet
from rhythm_dungeon.ui.notices import Notices

_LETTERS = (("r", -69), ("h", -42), ("y", -15), ("sword", 13), ("h", 40), ("m", 70))
"""Each with its middle, from that of the logo."""
_NOTES = (
    *(("note", -104, 8, palette.CYAN), ("notes", -121, 22, palette.PINK)),
    *(("notes", 95, 7, palette.GREEN), ("note", 111, 22, palette.GOLD)),
)
_HILT = 9
_MENU_WIDTH = 124
_MENU_SPACE = (66, 204)
"""From under the logo to above the hint."""


class FrontPage(Page):
    framed = False

    def __init__(self, items: Sequence[Item], notices: Notices) -> None:
        super().__init__(Menu(lambda: items))
        self._rows, self._notices = len(items), notices

    def fill_in(self, sheet: Sheet) -> None:
        _draw_logo(sheet)
        left, height = sheet.middle - _MENU_WIDTH // 2, self._rows * ROW + 20
        top = (sum(_MENU_SPACE) - height) // 2
        sheet.fill(
            (left + 3, top + 5, _MENU_WIDTH - 2, height - 2), palette.faded(palette.INK, 0.4)
        )
        sheet.stretch("page", (left, top, _MENU_WIDTH, height))
        rows = (left + 10, top + 10, _MENU_WIDTH - 20, self._rows * ROW)
        self.menu.draw(sheet, rows, centred=True)
        if self._notices.quiet:  # They go in the same place.
            self._draw_hint(sheet)

    def _draw_hint(self, sheet: Sheet) -> None:
        hint, top = self.menu.hint, _MENU_SPACE[1] + 2
        half = sheet.write(hint, sheet.middle, top + 3, palette.CREAM, anchor=0.5) // 2 + 9
        trim = palette.faded(palette.STONE, sheet.motion.arrival)
        box = sheet.pixels((sheet.middle - half, top, 2 * half, 19))
        draw_frame(sheet.canvas, box, sheet.zoom, trim)


def _draw_logo(sheet: Sheet) -> None:
    """A hop runs along its letters on each beat."""
    beat = sheet.motion.beat
    sheet.ornament("logo_dungeon", sheet.middle - 73, 37)
    for place, (letter, middle) in enumerate(_LETTERS):
        hop = 2 * max(math.sin(2 * math.pi * (beat - place / 14)), 0)
        top = 5 - hop - _HILT * (letter == "sword")
        sheet.ornament(f"logo_{letter}", sheet.middle + middle - 16, top)
    for place, (note, left, top, colour) in enumerate(_NOTES):
        sway = 3 * abs(math.sin(math.pi * (beat + place) / 2))
        sheet.ornament(note, sheet.middle + left, top - sway, colour)

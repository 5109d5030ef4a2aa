"""A column of choices that scrolls."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from arcade import key

from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.canvas import Box
from rhythm_dungeon.ui.drawing.palette import Colour, faded
from rhythm_dungeon.ui.menus.sheet import Sheet

ROW = 14
CONFIRM = (key.ENTER, key.NUM_ENTER)

_INSET = 6
_ROWS_AHEAD = 2


@dataclass(frozen=True)
class Item:
    label: str
    choose: Callable[[], None] | None = None
    value: str = ""
    adjust: Callable[[int], None] | None = None
    """Is given -1 for left and 1 for right."""
    shortcut: int | None = None
    hint: str = ""
    colour: Colour = palette.WHITE


class Menu:
    """It asks for its items whenever it needs them, so their values are always fresh."""

    def __init__(self, items: Callable[[], Sequence[Item]]) -> None:
        self.row = 0
        self._items = items
        self._first_row = 0
        self._rows_shown = 1

    @property
    def selected(self) -> Item | None:
        items = self._items()
        return items[min(self.row, len(items) - 1)] if items else None

    def press(self, symbol: int) -> None:
        items, item = self._items(), self.selected
        if item is None:
            return
        last, page = len(items) - 1, self._rows_shown
        rows = {
            key.UP: self.row - 1 if self.row else last,
            key.DOWN: self.row + 1 if self.row < last else 0,
            key.PAGEUP: max(self.row - page, 0),
            key.PAGEDOWN: min(self.row + page, last),
            key.HOME: 0,
            key.END: last,
        }
        if symbol in rows:
            self.row = rows[symbol]
        elif symbol in (key.LEFT, key.RIGHT) and item.adjust:
            item.adjust(1 if symbol == key.RIGHT else -1)
        else:
            named = (each for each in items if each.shortcut == symbol)
            chosen = item if symbol in CONFIRM else next(named, None)
            if chosen and chosen.choose:
                chosen.choose()

    def draw(self, sheet: Sheet, box: Box) -> None:
        items, (left, top, width, height) = self._items(), box
        self._scroll(len(items), int(height // ROW))
        if len(items) > self._rows_shown:
            width -= 6
            self._draw_scroll_bar(sheet, (left + width + 3, top, 3, self._rows_shown * ROW), items)
        for place, item in enumerate(items[self._first_row : self._first_row + self._rows_shown]):
            selected = self._first_row + place == self.row
            _draw_item(sheet, item, (left, top + place * ROW, width, ROW), selected)

    def _scroll(self, rows: int, rows_shown: int) -> None:
        self._rows_shown, self.row = rows_shown, max(min(self.row, rows - 1), 0)
        first_row = min(self._first_row, self.row - _ROWS_AHEAD)
        first_row = max(first_row, self.row + _ROWS_AHEAD + 1 - rows_shown)
        self._first_row = max(min(first_row, rows - rows_shown), 0)

    def _draw_scroll_bar(self, sheet: Sheet, box: Box, items: Sequence[Item]) -> None:
        left, top, width, height = box
        thumb = max(height * self._rows_shown // len(items), 6)
        down = (height - thumb) * self._first_row // (len(items) - self._rows_shown)
        sheet.fill(box, faded(palette.STONE, 0.4))
        sheet.fill((left, top + down, width, thumb), palette.MIST)


def _draw_item(sheet: Sheet, item: Item, box: Box, selected: bool) -> None:
    left, top, width, height = box
    if selected:
        sheet.fill(box, faded(palette.STONE, 0.6))
        sheet.fill((left, top, 2, height), palette.GOLD)
    value = f"< {item.value} >" if item.adjust and selected else item.value
    room, right = int(width) - 2 * _INSET, left + width - _INSET
    shade = palette.CREAM if selected else palette.MIST
    taken = sheet.write(value, right, top + 1, shade, anchor=1, room=room * 3 // 5)
    room -= round(taken) + _INSET if taken else 0
    colour = palette.GOLD if selected else item.colour
    sheet.write(item.label, left + _INSET, top + 1, colour, room=room)

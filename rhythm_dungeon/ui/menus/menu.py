"""A column of choices that scrolls."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from arcade import Texture, key

from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.canvas import Box
from rhythm_dungeon.ui.drawing.palette import Colour, faded
from rhythm_dungeon.ui.menus.sheet import Sheet

ROW = 14
CONFIRM = (key.ENTER, key.NUM_ENTER)

_INSET = 6
_ROWS_AHEAD = 2
_ICON = 16
_MOVE_SOUND, _CHOICE_SOUND = "menu_move", "menu_choose"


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
    icon: Texture | None = None


class Menu:
    """It asks for its items whenever it needs them, so their values are always fresh.

    A key or the mouse gives back the name of the sound that it should make, if any.
    """

    def __init__(self, items: Callable[[], Sequence[Item]]) -> None:
        self.row = 0
        self.boxes: dict[int, Box] = {}
        """Where each row was last drawn, in window pixels."""
        self._items = items
        self._pointed_row: int | None = None
        self._first_row = 0
        self._rows_shown = 1

    @property
    def selected(self) -> Item | None:
        items = self._items()
        return items[min(self.row, len(items) - 1)] if items else None

    def press(self, symbol: int) -> str | None:
        items, item = self._items(), self.selected
        if item is None:
            return None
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
            if not (chosen and chosen.choose):
                return None
            chosen.choose()
            return _CHOICE_SOUND
        return _MOVE_SOUND

    def point(self, left: float, top: float) -> str | None:
        row = self._row_at(left, top)
        if row is None or row == self.row:
            return None
        self.row = self._pointed_row = row
        return _MOVE_SOUND

    def click(self, left: float, top: float) -> str | None:
        self.point(left, top)
        return None if self._row_at(left, top) is None else self.press(key.ENTER)

    def scroll(self, rows: int) -> None:
        self.row = max(min(self.row + rows, len(self._items()) - 1), 0)

    def draw(self, sheet: Sheet, box: Box) -> None:
        items, (left, top, width, height) = self._items(), box
        self._scroll(len(items), int(height // ROW))
        if len(items) > self._rows_shown:
            width -= 6
            self._draw_scroll_bar(sheet, (left + width + 3, top, 3, self._rows_shown * ROW), items)
        self.boxes = {}
        for place, item in enumerate(items[self._first_row : self._first_row + self._rows_shown]):
            row, row_box = self._first_row + place, (left, top + place * ROW, width, ROW)
            self.boxes[row] = sheet.pixels(row_box)
            _draw_item(sheet, item, row_box, row == self.row)

    def _row_at(self, left: float, top: float) -> int | None:
        boxes = self.boxes.items()
        return next(
            (r for r, (x, y, w, h) in boxes if x <= left < x + w and y <= top < y + h), None
        )

    def _scroll(self, rows: int, rows_shown: int) -> None:
        self._rows_shown, self.row = rows_shown, max(min(self.row, rows - 1), 0)
        ahead = 0 if self.row == self._pointed_row else _ROWS_AHEAD  # Or it would flee the mouse.
        first_row = min(self._first_row, self.row - ahead)
        first_row = max(first_row, self.row + ahead + 1 - rows_shown)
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
    if item.icon:
        sheet.put(item.icon, (left + 4, top - 1, _ICON, _ICON))
        left, width = left + _ICON + 2, width - _ICON - 2
    value = f"< {item.value} >" if item.adjust and selected else item.value
    room, right = int(width) - 2 * _INSET, left + width - _INSET
    shade = palette.CREAM if selected else palette.MIST
    taken = sheet.write(value, right, top + 1, shade, anchor=1, room=room * 3 // 5)
    room -= round(taken) + _INSET if taken else 0
    colour = palette.GOLD if selected else item.colour
    sheet.write(item.label, left + _INSET, top + 1, colour, room=room)

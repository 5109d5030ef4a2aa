"""Choices in a column or a grid, which scrolls."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from arcade import key

from rhythm_dungeon.ui.drawing.boxes import holds
from rhythm_dungeon.ui.drawing.canvas import Box
from rhythm_dungeon.ui.menus.item import Item as Item
from rhythm_dungeon.ui.menus.rows import draw_row, track_of
from rhythm_dungeon.ui.menus.sheet import Sheet

ROW = 14
CONFIRM = (key.ENTER, key.NUM_ENTER)
MOVE_SOUND, CHOICE_SOUND = "menu_move", "menu_choose"

_LINES_AHEAD = 2
_SCROLL_BAR = 6
_KNOB_SLACK = 0.15
"""Of a slider's length, beyond each end, where a click still takes it."""


class Menu:
    """It asks for its items whenever it needs them, so their values are always fresh.

    A key or the mouse gives back the name of the sound that it should make, if any.
    """

    def __init__(self, items: Callable[[], Sequence[Item]], columns: int = 1) -> None:
        self.row = 0
        """The place of the selected item."""
        self.boxes: dict[int, Box] = {}
        """Where each item was last drawn, in window pixels."""
        self.sheet: Sheet | None = None
        """The one that it was last drawn on, whose buttons it also works."""
        self._items, self._columns = items, columns
        self._tracks: dict[int, Box] = {}
        self._pointed_row: int | None = None
        self._first_line, self._lines_shown = 0, 1

    @property
    def selected(self) -> Item | None:
        items = self._items()
        return items[min(self.row, len(items) - 1)] if items else None

    @property
    def hint(self) -> str:
        return item.hint if (item := self.selected) else ""

    def press(self, symbol: int) -> str | None:
        items, item = self._items(), self.selected
        if item is None:
            return None
        if (row := self._row_after(symbol, len(items))) is not None:
            self.row = row
        elif symbol in (key.LEFT, key.RIGHT) and item.adjust:
            item.adjust(1 if symbol == key.RIGHT else -1)
        else:
            named = (each for each in items if each.shortcut == symbol)
            chosen = item if symbol in CONFIRM else next(named, None)
            if not (chosen and chosen.choose):
                return None
            chosen.choose()
            return CHOICE_SOUND
        return MOVE_SOUND

    def point(self, left: float, top: float) -> str | None:
        row = self._row_at(left, top)
        if row is None or row == self.row:
            return None
        self.row = self._pointed_row = row
        return MOVE_SOUND

    def click(self, left: float, top: float) -> str | None:
        self.point(left, top)
        for box, does in self.sheet.buttons if self.sheet else ():
            if holds(box, left, top):
                does()
                return MOVE_SOUND
        if self._row_at(left, top) is None:
            return None
        return self.drag(left, top) or self.press(key.ENTER)

    def drag(self, left: float, top: float) -> str | None:
        item, track = self.selected, self._tracks.get(self.row)
        if not (item and item.slider and track and self._row_at(left, top) == self.row):
            return None
        if -_KNOB_SLACK <= (share := (left - track[0]) / track[2]) <= 1 + _KNOB_SLACK:
            item.slider.slide_to(share)
        return None if (now := self.selected) and now.value == item.value else MOVE_SOUND

    def scroll(self, lines: int) -> None:
        self.row = max(min(self.row + lines * self._columns, len(self._items()) - 1), 0)

    def draw(self, sheet: Sheet, box: Box, row_height: int = ROW, centred: bool = False) -> None:
        for row, item, row_box in self.lay_out(sheet, box, row_height):
            draw_row(sheet, item, row_box, row == self.row, centred)

    def lay_out(self, sheet: Sheet, box: Box, line_height: int) -> Iterator[tuple[int, Item, Box]]:
        """Each item that is in view, with its place and its box, for the caller to draw."""
        items, (left, top, width, height) = self._items(), box
        lines = -(-len(items) // self._columns)
        self.row = max(min(self.row, len(items) - 1), 0)
        self._keep_in_view(lines, int(height // line_height))
        if lines > self._lines_shown:
            width -= _SCROLL_BAR + 2
            bar = (left + width + 2, top, _SCROLL_BAR, self._lines_shown * line_height)
            self._draw_scroll_bar(sheet, bar, lines)
        self.sheet, self.boxes, self._tracks = sheet, {}, {}
        first, width = self._first_line * self._columns, width // self._columns
        for place, item in enumerate(items[first : first + self._lines_shown * self._columns]):
            line, column = divmod(place, self._columns)
            cell = (left + column * width, top + line * line_height, width, line_height)
            self.place(sheet, first + place, cell)
            yield first + place, item, cell

    def place(self, sheet: Sheet, row: int, box: Box) -> None:
        """Notes where an item is drawn, for the mouse."""
        self.sheet = sheet
        self.boxes[row], self._tracks[row] = sheet.pixels(box), sheet.pixels(track_of(box))

    def _row_after(self, symbol: int, count: int) -> int | None:
        """None if it is no key that moves."""
        row, columns, last = self.row, self._columns, count - 1
        column = range(row % columns, count, columns) or range(1)
        rows = {
            key.UP: row - columns if row >= columns else column[-1],
            key.DOWN: row + columns if row + columns <= last else column[0],
            key.PAGEUP: max(row - self._lines_shown * columns, 0),
            key.PAGEDOWN: min(row + self._lines_shown * columns, last),
            key.HOME: 0,
            key.END: last,
        }
        if columns > 1:
            rows |= {key.LEFT: (row - 1) % count, key.RIGHT: (row + 1) % count}
        return rows.get(symbol)

    def _row_at(self, left: float, top: float) -> int | None:
        return next((row for row, box in self.boxes.items() if holds(box, left, top)), None)

    def _keep_in_view(self, lines: int, lines_shown: int) -> None:
        line, self._lines_shown = self.row // self._columns, lines_shown
        ahead = min(_LINES_AHEAD, (lines_shown - 1) // 2)
        if self.row == self._pointed_row:
            ahead = 0  # Or it would flee the mouse.
        first = max(min(self._first_line, line - ahead), line + ahead + 1 - lines_shown)
        self._first_line = max(min(first, lines - lines_shown), 0)

    def _draw_scroll_bar(self, sheet: Sheet, box: Box, lines: int) -> None:
        left, top, width, height = box
        thumb = max(height * self._lines_shown // lines, 10)
        down = (height - thumb) * self._first_line // (lines - self._lines_shown)
        sheet.stretch("well", box)
        sheet.stretch("thumb", (left, top + down, width, thumb))
        sheet.button((left, top, width, down), partial(self.scroll, -self._lines_shown))
        below = (left, top + down + thumb, width, height - down - thumb)
        sheet.button(below, partial(self.scroll, self._lines_shown))

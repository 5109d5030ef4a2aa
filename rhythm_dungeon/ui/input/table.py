"""The controls down the left, with their keys and buttons across."""

from collections.abc import Callable, Sequence

from arcade import key

from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.canvas import Box
from rhythm_dungeon.ui.drawing.lettering import fitted
from rhythm_dungeon.ui.input.bindings import SLOTS
from rhythm_dungeon.ui.input.caps import cap_pixels, draw_cap
from rhythm_dungeon.ui.input.controls import Control
from rhythm_dungeon.ui.input.device import Device
from rhythm_dungeon.ui.input.scheme import DEVICES, SCHEME
from rhythm_dungeon.ui.menus.menu import MOVE_SOUND, Item, Menu
from rhythm_dungeon.ui.menus.rows import draw_cursor, draw_row
from rhythm_dungeon.ui.menus.sheet import MARGIN, Sheet

_ROWS = tuple(Control)
_COLUMNS = tuple((device, slot) for device in DEVICES for slot in range(SLOTS))
_WIDTHS = {"keys": 5, "buttons": 8}
"""Of a column, against the others. A button's name is longer."""
_LABEL_WIDTH = 92
_TOP = 43
_ROW_HEIGHT = 16


class Table(Menu):
    def __init__(self, choose: Callable[[], None], last_items: Sequence[Item]) -> None:
        items = [*(Item(control.label, choose) for control in _ROWS), *last_items]
        super().__init__(lambda: items)
        self._column = _COLUMNS.index((SCHEME.device, 0))
        self._column_lefts: list[float] = []
        """As they were last drawn, in window pixels."""

    @property
    def control(self) -> Control | None:
        return _ROWS[self.row] if self.row < len(_ROWS) else None

    @property
    def column(self) -> tuple[Device, int]:
        """With the slot."""
        return _COLUMNS[self._column]

    def press(self, symbol: int) -> str | None:
        if symbol not in (key.LEFT, key.RIGHT):
            return super().press(symbol)
        self._column = (self._column + (1 if symbol == key.RIGHT else -1)) % len(_COLUMNS)
        return MOVE_SOUND

    def point(self, left: float, top: float) -> str | None:
        if self._row_at(left, top) is not None:
            self._column = sum(left >= edge for edge in self._column_lefts[1:])
        return super().point(left, top)

    def fill_in(self, sheet: Sheet, asking: bool) -> None:
        """While `asking`, the selected cell waits for its key."""
        box = (MARGIN, _TOP, sheet.inner_width, sheet.foot - 20 - _TOP)
        cells: list[Box] = []
        for row, item, row_box in self.lay_out(sheet, box, _ROW_HEIGHT):
            cells = _cells_of(row_box)
            if row >= len(_ROWS):
                draw_row(sheet, item, row_box, row == self.row)
                continue
            colour = palette.GOLD if row == self.row else palette.WHITE
            sheet.write(item.label, row_box[0] + 13, row_box[1] + 1, colour)
            for column, (device, slot) in enumerate(_COLUMNS):
                name = "".join(SCHEME.bindings[device].names[_ROWS[row]][slot : slot + 1])
                selected = (row, column) == (self.row, self._column)
                _draw_cell(sheet, "?" if asking and selected else name, cells[column], selected)
            if row == self.row:
                draw_cursor(sheet, row_box[0], row_box[1] + _ROW_HEIGHT // 2)
        self._column_lefts = [sheet.pixels(cell)[0] for cell in cells]
        for device, (left, _, width, _) in zip(DEVICES, cells[::SLOTS], strict=False):
            sheet.write(device.name, left + SLOTS * width / 2, _TOP - 14, palette.MIST, anchor=0.5)


def _cells_of(row: Box) -> list[Box]:
    left, top, width, height = row
    shares = [_WIDTHS[device.setting] for device, _ in _COLUMNS]
    unit = (width - _LABEL_WIDTH) // sum(shares)
    return [
        (left + _LABEL_WIDTH + unit * sum(shares[:place]), top, unit * share, height)
        for place, share in enumerate(shares)
    ]


def _draw_cell(sheet: Sheet, name: str, box: Box, selected: bool) -> None:
    (left, top, width, _), zoom = sheet.pixels(box), sheet.zoom
    if selected:
        sheet.stretch("bar", box)
    if not name:
        sheet.write("-", box[0] + box[2] / 2, box[1] + 1, palette.STONE, anchor=0.5)
    elif sheet.motion.arrival > 0.5:  # Caps cannot fade.
        name = fitted(name, zoom, int(width) - 7 * zoom)
        at = (left + (width - cap_pixels(name, zoom)) / 2, top + zoom)
        draw_cap(sheet.canvas, name, at, zoom, palette.GOLD if selected else palette.WHITE)

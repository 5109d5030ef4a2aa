"""A column lays out the workbench panel's rows, and handles clicks on them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.canvas import Box, Canvas, box_contains
from rhythm_dungeon.ui.drawing.palette import Colour, faded
from rhythm_dungeon.ui.drawing.text import fit_text, wrap_lines

ROW_HEIGHT = 12
_PADDING = 5


class ColumnButton(NamedTuple):
    """A column button has a label and an action, and may be drawn lit."""

    label: str
    press: Callable[[], object]
    lit: bool = False


class PanelColumn:
    """Draws rows of text and buttons from the top down, measuring in the font's pixels."""

    def __init__(self, canvas: Canvas, box: Box, zoom: int) -> None:
        self.canvas, self.zoom = canvas, zoom
        self._left, self._top = box[0] + _PADDING * zoom, box[1]
        self.width, self.bottom = box[2] // zoom - 2 * _PADDING, box[3] // zoom
        self.y: float = _PADDING
        self._clicks: list[tuple[Box, Callable[[], object]]] = []

    @property
    def rows_left(self) -> int:
        return max(0, int((self.bottom - self.y) // ROW_HEIGHT))

    def box(self, x: float, width: float, top: float = 0, height: float = ROW_HEIGHT) -> Box:
        """Returns a box on the current row, in window pixels."""
        zoom = self.zoom
        return self._left + x * zoom, self._top + (self.y + top) * zoom, width * zoom, height * zoom

    def text(self, text: str, x: float, colour: Colour, room: float = 0, anchor: float = 0) -> None:
        pixels = int((room or self.width - x) * self.zoom)
        if text:
            words = fit_text(text, self.zoom, pixels)
            self.canvas.text.write(words, self.box(x, 0)[:2], self.zoom, colour, anchor=anchor)

    def line(self, text: str, colour: Colour = palette.MIST) -> None:
        self.text(text, 0, colour)
        self.y += ROW_HEIGHT

    def paragraph(self, text: str, colour: Colour, rows: int) -> None:
        """Draws wrapped text. It always takes `rows` rows, so that what follows stays still."""
        lines = wrap_lines(text, self.zoom, int(self.width * self.zoom), rows)
        for line in lines:
            self.line(line, colour)
        self.y += ROW_HEIGHT * (rows - len(lines))

    def highlight(self) -> None:
        self.canvas.fill(self.box(-2, self.width + 4), faded(palette.STONE, 0.7))

    def on_click(self, x: float, width: float, press: Callable[[], object]) -> None:
        self._clicks.append((self.box(x, width), press))

    def button(self, button: ColumnButton, x: float, width: float) -> None:
        background, text_colour = (
            (palette.GOLD, palette.WHITE) if button.lit else (palette.STONE, palette.CREAM)
        )
        self.canvas.fill(self.box(x, width, 0.5, ROW_HEIGHT - 1), faded(background, 0.55))
        self.text(button.label, x + width / 2, text_colour, width, anchor=0.5)
        self.on_click(x, width, button.press)

    def buttons(self, buttons: Sequence[ColumnButton]) -> None:
        width = (self.width + 2) / len(buttons)
        for number, button in enumerate(buttons):
            self.button(button, number * width, width - 2)
        self.y += ROW_HEIGHT + 2

    def visible_rows(self, count: int, chosen: int, spare_rows: int) -> range:
        """Returns the rows of a list that fit around the chosen one, and draws a scroll bar."""
        rows = max(1, self.rows_left - spare_rows)
        first = max(0, min(chosen - rows // 2, count - rows))
        if count > rows:
            top, height = ROW_HEIGHT * rows * first / count, ROW_HEIGHT * rows * rows / count
            self.canvas.fill(self.box(self.width + 3, 1, top, height), palette.MIST)
        return range(first, min(count, first + rows))

    def click(self, left: float, top: float) -> None:
        for box, press in reversed(self._clicks):
            if box_contains(box, left, top):
                press()
                return

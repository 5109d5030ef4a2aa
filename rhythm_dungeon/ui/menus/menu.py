"""A menu shows choices, switches and sliders in a column or a grid that scrolls."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from arcade import Texture, key

from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.canvas import Box, box_contains
from rhythm_dungeon.ui.drawing.palette import Colour, faded
from rhythm_dungeon.ui.menus.panel import Panel

_INDENT, _INSET = 13, 6
_ICON = 16
_ARROW = 11
_TRACK, _SWITCH, _VALUE_WIDTH = 50, 22, 29

ROW = 14
CONFIRM = (key.ENTER, key.NUM_ENTER)
MOVE_SOUND, CHOICE_SOUND = "menu_move", "menu_choose"

_LINES_AHEAD = 2
_SCROLL_BAR = 6
_SLIDER_SLACK = 0.15
"""A click still moves a slider when it is this share of the track's length beyond an end."""


@dataclass(frozen=True)
class Slider:
    """A slider holds a value that moves along `steps`, and calls `change` with each new one."""

    value: int
    steps: range
    change: Callable[[int], None]

    @property
    def share(self) -> float:
        return (self.value - self.steps[0]) / (self.steps[-1] - self.steps[0])

    def nudge(self, way: int) -> None:
        """Moves to the next step down (-1) or up (1), even from a value between two steps."""
        beyond = (step for step in self.steps[::way] if (step - self.value) * way > 0)
        self._set(next(beyond, self.value))

    def slide_to(self, share: float) -> None:
        self._set(self.steps[round(min(max(share, 0), 1) * (len(self.steps) - 1))])

    def _set(self, value: int) -> None:
        if value != self.value:
            self.change(value)


@dataclass(frozen=True)
class MenuItem:
    """An item is one entry of a menu: a plain choice, a switch or a slider."""

    label: str
    choose: Callable[[], None] | None = None
    value: str = ""
    adjust: Callable[[int], None] | None = None
    """This function is called with -1 for Left and 1 for Right."""
    shortcut: int | None = None
    hint: str = ""
    colour: Colour = palette.WHITE
    icon: Texture | None = None
    slider: Slider | None = None
    on: bool | None = None
    """This is a switch's state, or None if the item is not a switch."""


def slider_item(label: str, percent: Slider, hint: str) -> MenuItem:
    return MenuItem(label, None, f"{percent.value}%", percent.nudge, hint=hint, slider=percent)


def switch_item(label: str, on: bool, change: Callable[[bool], None], hint: str) -> MenuItem:
    words = "On" if on else "Off"
    return MenuItem(
        label, lambda: change(not on), words, lambda way: change(way > 0), hint=hint, on=on
    )


def draw_row(panel: Panel, item: MenuItem, box: Box, selected: bool, centred: bool = False) -> None:
    left, top, width, height = box
    if selected:
        panel.stretch("bar", box)
        panel.keep_clear(box)
        draw_cursor(panel, left, top + height // 2)
    y, right = top + (height - 13) // 2, left + width - _INSET
    colour = palette.CREAM if selected else item.colour
    if centred:
        room = int(width) - 2 * _INDENT
        words = f"{item.label} ({item.value})" if item.value else item.label
        panel.write(words, left + width / 2, y, colour, anchor=0.5, room=room)
        return
    left += _INDENT
    if item.icon:
        side = item.icon.width if item.icon.width <= height else _ICON
        panel.put(item.icon, (left, top + (height - side) // 2, side, side))
        left += side + 4
    shade = palette.WHITE if selected else palette.MIST
    if item.adjust and not item.slider and item.on is None:
        right = _draw_arrow(panel, item, 1, right + 4, y)
        right -= panel.write(item.value, right, y, shade, anchor=1)
        right = _draw_arrow(panel, item, -1, right, y)
    else:
        room = int(right - left) * 3 // 5
        taken = panel.write(item.value, right, y, shade, anchor=1, room=room)
        right -= _VALUE_WIDTH if item.adjust else taken
    if item.slider:
        _draw_slider(panel, item.slider, track := _slider_track(box))
        right = track[0]
    elif item.on is not None:
        panel.ornament("switch_on" if item.on else "switch_off", right := right - _SWITCH, y + 1)
    panel.write(item.label, left, y, colour, room=int(right - left) - 4)


def draw_button(panel: Panel, item: MenuItem, box: Box, selected: bool) -> None:
    """Draws an item as a button in a grid, with its value at its right."""
    left, top, width, height = box
    panel.stretch("bar" if selected else "card", (left + 1, top + 1, width - 2, height - 2))
    y, colour = top + (height - 13) // 2, palette.CREAM if selected else item.colour
    if taken := panel.write(item.value, left + width - 5, y, palette.MIST, anchor=1):
        panel.write(item.label, left + 6, y, colour, room=int(width - taken) - 13)
    else:
        panel.write(item.label, left + width / 2, y, colour, anchor=0.5, room=int(width) - 6)


def draw_cursor(panel: Panel, left: float, y: float) -> None:
    panel.ornament("cursor", left - 2 + 3 * panel.motion.bounce, y - 6)


def _slider_track(row: Box) -> Box:
    """Returns the box of the slider's track within a row."""
    left, top, width, height = row
    return left + width - _INSET - _VALUE_WIDTH - _TRACK - 2, top + height // 2 - 3, _TRACK, 6


def _draw_slider(panel: Panel, slider: Slider, track: Box) -> None:
    left, top, width, height = track
    filled = round((width - 2) * slider.share)
    panel.stretch("well", track)
    panel.fill((left + 1, top + 1, filled, height - 2), palette.ORANGE)
    panel.fill((left + 1, top + 1, filled, 2), palette.GOLD)
    for notch in range(5, int(width) - 2, 5):
        panel.fill((left + notch, top + 1, 1, height - 2), faded(palette.INK, 0.35))
    panel.ornament("knob", left + filled - 4, top - 3)


def _draw_arrow(panel: Panel, item: MenuItem, way: int, right: float, y: float) -> float:
    """Draws a clickable arrow that adjusts an item, and returns its left edge."""
    assert item.adjust
    panel.ornament("more" if way > 0 else "less", right - _ARROW, y + 1)
    panel.button((right - _ARROW - 2, y, _ARROW + 4, 13), partial(item.adjust, way))
    return right - _ARROW


class Menu:
    """A menu asks for its items whenever it needs them, so their values are always fresh.

    The methods that handle a key or the mouse return the name of a sound to play, if any.
    """

    def __init__(self, items: Callable[[], Sequence[MenuItem]], columns: int = 1) -> None:
        self.row = 0
        """This is the index of the selected item."""
        self.boxes: dict[int, Box] = {}
        """This maps each item's index to where it was last drawn, in window pixels."""
        self.panel: Panel | None = None
        """The menu was last drawn on this panel, and handles clicks on its buttons too."""
        self._items, self._columns = items, columns
        self._tracks: dict[int, Box] = {}
        self._pointed_row: int | None = None
        self._first_line, self._lines_shown = 0, 1

    @property
    def selected(self) -> MenuItem | None:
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
        """Selects the item that is under the mouse."""
        row = self._row_at(left, top)
        if row is None or row == self.row:
            return None
        self.row = self._pointed_row = row
        return MOVE_SOUND

    def click(self, left: float, top: float) -> str | None:
        self.point(left, top)
        for box, action in self.panel.buttons if self.panel else ():
            if box_contains(box, left, top):
                action()
                return MOVE_SOUND
        if self._row_at(left, top) is None:
            return None
        return self.drag(left, top) or self.press(key.ENTER)

    def drag(self, left: float, top: float) -> str | None:
        item, track = self.selected, self._tracks.get(self.row)
        if not (item and item.slider and track and self._row_at(left, top) == self.row):
            return None
        if -_SLIDER_SLACK <= (share := (left - track[0]) / track[2]) <= 1 + _SLIDER_SLACK:
            item.slider.slide_to(share)
        return None if (now := self.selected) and now.value == item.value else MOVE_SOUND

    def scroll(self, lines: int) -> None:
        self.row = max(min(self.row + lines * self._columns, len(self._items()) - 1), 0)

    def draw(self, panel: Panel, box: Box, row_height: int = ROW, centred: bool = False) -> None:
        for row, item, row_box in self.lay_out(panel, box, row_height):
            draw_row(panel, item, row_box, row == self.row, centred)

    def lay_out(
        self, panel: Panel, box: Box, line_height: int
    ) -> Iterator[tuple[int, MenuItem, Box]]:
        """Yields the index, the item and the box of each visible item, for the caller to draw."""
        items, (left, top, width, height) = self._items(), box
        lines = -(-len(items) // self._columns)
        self.row = max(min(self.row, len(items) - 1), 0)
        self._keep_in_view(lines, int(height // line_height))
        if lines > self._lines_shown:
            width -= _SCROLL_BAR + 2
            bar = (left + width + 2, top, _SCROLL_BAR, self._lines_shown * line_height)
            self._draw_scroll_bar(panel, bar, lines)
        self.panel, self.boxes, self._tracks = panel, {}, {}
        first, width = self._first_line * self._columns, width // self._columns
        for place, item in enumerate(items[first : first + self._lines_shown * self._columns]):
            line, column = divmod(place, self._columns)
            cell = (left + column * width, top + line * line_height, width, line_height)
            self.place(panel, first + place, cell)
            yield first + place, item, cell

    def place(self, panel: Panel, row: int, box: Box) -> None:
        """Notes where an item is drawn, for the mouse."""
        self.panel = panel
        self.boxes[row], self._tracks[row] = panel.pixels(box), panel.pixels(_slider_track(box))

    def _row_after(self, symbol: int, count: int) -> int | None:
        """Returns the index that a key selects, or None if the key does not move the selection."""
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
        return next((row for row, box in self.boxes.items() if box_contains(box, left, top)), None)

    def _keep_in_view(self, lines: int, lines_shown: int) -> None:
        line, self._lines_shown = self.row // self._columns, lines_shown
        ahead = min(_LINES_AHEAD, (lines_shown - 1) // 2)
        if self.row == self._pointed_row:
            ahead = 0  # Scrolling would move the item from under the mouse.
        first = max(min(self._first_line, line - ahead), line + ahead + 1 - lines_shown)
        self._first_line = max(min(first, lines - lines_shown), 0)

    def _draw_scroll_bar(self, panel: Panel, box: Box, lines: int) -> None:
        left, top, width, height = box
        thumb = max(height * self._lines_shown // lines, 10)
        down = (height - thumb) * self._first_line // (lines - self._lines_shown)
        panel.stretch("well", box)
        panel.stretch("thumb", (left, top + down, width, thumb))
        panel.button((left, top, width, down), partial(self.scroll, -self._lines_shown))
        below = (left, top + down + thumb, width, height - down - thumb)
        panel.button(below, partial(self.scroll, self._lines_shown))

"""The rebinding screen lets the player change any key or button."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from arcade import key

from rhythm_dungeon.errors import InputError
from rhythm_dungeon.ui.context import AppContext
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.canvas import Box
from rhythm_dungeon.ui.drawing.text import fit_text
from rhythm_dungeon.ui.input.bindings import DEVICES, Bindings, InputState, StoredBindings
from rhythm_dungeon.ui.input.controls import ESSENTIAL_CONTROLS, KEYBOARD, Control, InputDevice
from rhythm_dungeon.ui.input.presses import Press
from rhythm_dungeon.ui.input.prompts import cap_pixels, draw_cap, expand_prompt, without_shortcut
from rhythm_dungeon.ui.menus.backdrop import HallScreen
from rhythm_dungeon.ui.menus.menu import (
    CHOICE_SOUND,
    CONFIRM,
    MOVE_SOUND,
    Menu,
    MenuItem,
    draw_cursor,
    draw_row,
)
from rhythm_dungeon.ui.menus.panel import FULL, MARGIN, Panel

_ROWS = tuple(Control)
_COLUMNS = tuple((device, slot) for device in DEVICES for slot in range(device.slots))
_WIDTHS = {"keys": 5, "buttons": 9}
"""These are the columns' relative widths. A button's name is longer than a key's."""
_LABEL_WIDTH = 88
_TOP = 43
_ROW_HEIGHT = 16

_HINTS = {
    Control.DODGE: "Hold it and press a direction",
    Control.USE: "Takes, buys or lifts what is beside you, and throws what you carry",
    Control.ITEM: "Fires the chosen potion, bomb or spell",
    Control.NEXT_ITEM: "Chooses the item, and takes no beat",
    Control.WAIT: "Stands still for a beat, and keeps the groove",
}

_CAPTURE_SECONDS = 6
"""The wait for a new key ends after this long, as any button may be meant as the answer."""
_NO_MESSAGE = ("", palette.MIST)


class BindingsTable(Menu):
    """This menu lists the controls down the left, with their keys and buttons across."""

    def __init__(
        self, input_state: InputState, choose: Callable[[], None], last_items: Sequence[MenuItem]
    ) -> None:
        items = [*(MenuItem(control.label, choose) for control in _ROWS), *last_items]
        super().__init__(lambda: items)
        self._input_state = input_state
        self._column = _COLUMNS.index((input_state.device, 0))
        self._column_lefts: list[float] = []
        """These are the columns' left edges as they were last drawn, in window pixels."""

    @property
    def control(self) -> Control | None:
        return _ROWS[self.row] if self.row < len(_ROWS) else None

    @property
    def column(self) -> tuple[InputDevice, int]:
        """Returns the device and the slot of the selected column."""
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

    def fill_in(self, panel: Panel, capturing: bool) -> None:
        """Draws the table. While `capturing`, the selected cell shows that it waits for a key."""
        box = (MARGIN, _TOP, panel.inner_width, panel.foot - 20 - _TOP)
        cells: list[Box] = []
        for row, item, row_box in self.lay_out(panel, box, _ROW_HEIGHT):
            cells = _cells_of(row_box)
            if row >= len(_ROWS):
                draw_row(panel, item, row_box, row == self.row)
                continue
            colour = palette.GOLD if row == self.row else palette.WHITE
            panel.write(item.label, row_box[0] + 13, row_box[1] + 1, colour)
            for column, (device, slot) in enumerate(_COLUMNS):
                names = self._input_state.bindings[device].labels(_ROWS[row])
                name = "".join(names[slot : slot + 1])
                selected = (row, column) == (self.row, self._column)
                _draw_cell(panel, "?" if capturing and selected else name, cells[column], selected)
            if row == self.row:
                draw_cursor(panel, row_box[0], row_box[1] + _ROW_HEIGHT // 2)
        self._column_lefts = [panel.pixels(cell)[0] for cell in cells]
        for (device, slot), (left, _, width, _) in zip(_COLUMNS, cells, strict=False):
            if slot == 0:
                middle = left + device.slots * width / 2
                panel.write(device.name, middle, _TOP - 14, palette.MIST, anchor=0.5)


def _cells_of(row: Box) -> list[Box]:
    left, top, width, height = row
    shares = [_WIDTHS[device.setting] for device, _ in _COLUMNS]
    unit = (width - _LABEL_WIDTH) // sum(shares)
    return [
        (left + _LABEL_WIDTH + unit * sum(shares[:place]), top, unit * share, height)
        for place, share in enumerate(shares)
    ]


def _draw_cell(panel: Panel, name: str, box: Box, selected: bool) -> None:
    (left, top, width, _), zoom = panel.pixels(box), panel.zoom
    if selected:
        panel.stretch("bar", box)
    if not name:
        panel.write("-", box[0] + box[2] / 2, box[1] + 1, palette.STONE, anchor=0.5)
    elif panel.motion.arrival > 0.5:  # Caps cannot fade.
        name = fit_text(name, zoom, int(width) - 7 * zoom)
        at = (left + (width - cap_pixels(name, zoom)) / 2, top + zoom)
        draw_cap(panel.canvas, name, at, zoom, palette.GOLD if selected else palette.WHITE)


class RebindingScreen(HallScreen):
    """This screen shows the table of bindings, and waits for a new key for the chosen cell."""

    menu: BindingsTable

    def __init__(self, context: AppContext, back: Callable[[], None]) -> None:
        super().__init__(context, back)
        resets = (MenuItem(f"Reset all {it.setting}", partial(self._reset, it)) for it in DEVICES)
        self.menu = BindingsTable(
            context.input_state, self._start_capture, [*resets, MenuItem("Back", back)]
        )
        self._capturing: Control | None = None
        self._capture_ends_at = 0.0
        self._message = _NO_MESSAGE

    def take(self, press: Press, now: float) -> None:
        if (control := self._capturing) is None:
            super().take(press, now)
            return
        self.held.release_all()  # A newly bound direction must not go on to move the cursor.
        device, slot = self.menu.column
        if press.device is not device or press.name == device.pause_name:
            self._stop_capture()
        elif (name := press.name) is None:
            self._message = ("That key has a job of its own. Press another.", palette.ORANGE)
        else:
            self._stop_capture()
            self._change(control, lambda bindings: bindings.with_binding(control, slot, name))

    def press(self, symbol: int, modifiers: int, now: float) -> None:
        if self._capturing is not None:
            return
        if symbol not in CONFIRM:
            self._message = _NO_MESSAGE
        if symbol == key.ESCAPE:
            self.back()
        elif symbol in (key.DELETE, key.BACKSPACE) and (control := self.menu.control):
            self._change(
                control, lambda bindings: bindings.without_binding(control, self.menu.column[1])
            )
        else:
            self.music_player.play_sound(self.menu.press(symbol))

    def menu_in_view(self) -> Menu:
        return self.menu if self._capturing is None else Menu(list)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if self._capturing is None:
            super().on_mouse_press(x, y, button, modifiers)
        else:
            self._stop_capture()

    def tick(self, now: float) -> None:
        self.music_player.keep_playing(now)
        if self._capturing is not None and now >= self._capture_ends_at:
            self._stop_capture()

    def paint(self, now: float) -> None:
        panel = self.panel(FULL, now)
        panel.heading("Controls")
        self.menu.fill_in(panel, self._capturing is not None)
        panel.hint(self._message[0] or self._hint(), self._message[1])
        if self._capturing is None:
            panel.keys("{confirm}: change   {clear}: clear   {back}: back")
        else:
            seconds = math.ceil(self._capture_ends_at - now)
            panel.keys(f"{self.bindings.device.pause_name}: leave it as it is ({seconds})")

    def _hint(self) -> str:
        control = self.menu.control
        if control is None or control in ESSENTIAL_CONTROLS:
            return _HINTS.get(control, "") if control else ""
        return expand_prompt(f"Optional. Without it: {without_shortcut(control)}", self.bindings)

    def _start_capture(self) -> None:
        self._capturing, self._capture_ends_at = self.menu.control, self.clock() + _CAPTURE_SECONDS
        if self._capturing is not None:
            noun = self.menu.column[0].noun
            self._message = (f'Press a {noun} for "{self._capturing.label}".', palette.CYAN)

    def _stop_capture(self) -> None:
        self._capturing, self._message = None, _NO_MESSAGE

    def _change(self, control: Control, changed: Callable[[Bindings], Bindings]) -> None:
        before = self.context.input_state.bindings[self.menu.column[0]]
        try:
            after = changed(before)
        except InputError as error:
            self._message = (str(error), palette.ORANGE)
            return
        self._store(after.device, after.to_stored)
        self.music_player.play_sound(CHOICE_SOUND)
        for other in Control:
            if other is not control and after.names[other] != before.names[other]:
                names = " or ".join(after.labels(other)) or "unbound"
                self._message = (f'"{other.label}" had that, and is now {names}.', palette.GOLD)

    def _reset(self, device: InputDevice) -> None:
        warning = (f"Choose it again to lose your own {device.setting}.", palette.ORANGE)
        if self._message != warning:
            self._message = warning
            return
        self._store(device, lambda _: {})
        self._message = (f"The {device.setting} are as they came.", palette.GREEN)

    def _store(
        self, device: InputDevice, changed: Callable[[StoredBindings], StoredBindings]
    ) -> None:
        input_state = self.context.input_state
        by_place = {"keys_by_place": True} if device is KEYBOARD else {}
        self.context.settings.change(
            lambda old: old.changed(
                **{device.setting: changed(input_state.stored(old, device))}, **by_place
            )
        )
        self.follow_settings()

"""A table of the controls, in which any key or button can be changed."""

from collections.abc import Callable
from functools import partial

from arcade import key

from rhythm_dungeon.errors import InputError
from rhythm_dungeon.storage.settings import Settings
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.canvas import Box
from rhythm_dungeon.ui.drawing.lettering import fitted
from rhythm_dungeon.ui.drawing.palette import Colour
from rhythm_dungeon.ui.input.bindings import SLOTS, Bindings
from rhythm_dungeon.ui.input.caps import CAP_HEIGHT, cap_pixels, draw_cap
from rhythm_dungeon.ui.input.controls import Control
from rhythm_dungeon.ui.input.device import Device
from rhythm_dungeon.ui.input.presses import Press
from rhythm_dungeon.ui.input.prompts import worded
from rhythm_dungeon.ui.input.scheme import DEVICES, SCHEME
from rhythm_dungeon.ui.jukebox import Jukebox
from rhythm_dungeon.ui.menus.menu import Item, Menu
from rhythm_dungeon.ui.menus.sheet import FULL, MARGIN, Sheet
from rhythm_dungeon.ui.screen import Screen

_ROWS = tuple(Control)
_COLUMNS = tuple((device, slot) for device in DEVICES for slot in range(SLOTS))
_LABEL_WIDTH = 88
_TABLE_TOP = 50
_LISTENING_SECONDS = 6
"""Any button may be the answer, so time must be able to call it off."""
_HINTS = "{confirm}: change     {clear}: clear     {back}: back"


class RebindingScreen(Screen):
    def __init__(self, jukebox: Jukebox, back: Callable[[], None]) -> None:
        super().__init__(jukebox)
        self._back = back
        items = [
            *(Item(control.label, self._listen) for control in _ROWS),
            *(Item(f"Reset all {each.setting}", partial(self._reset, each)) for each in DEVICES),
            Item("Back", back),
        ]
        self._menu = Menu(lambda: items)
        self._column = _COLUMNS.index((SCHEME.device, 0))
        self._column_lefts: list[float] = []
        """As they were last drawn, in window pixels."""
        self._listens_until: float | None = None
        self._remark = ("", palette.MIST)

    def take(self, press: Press, now: float) -> None:
        if self._listens_until is None:
            super().take(press, now)
            return
        self.held.release_all()  # Or a direction that is bound would go on to move the cursor.
        device, slot = _COLUMNS[self._column]
        if press.device is not device or press.name == device.way_out:
            self._stop_listening()
        elif (name := press.name) is None:
            self._remark = ("That key has a job of its own. Press another.", palette.ORANGE)
        else:
            self._stop_listening()
            self._change(lambda bindings: bindings.bound(_ROWS[self._menu.row], slot, name))

    def press(self, symbol: int, modifiers: int, now: float) -> None:
        if self._listens_until is not None:
            return
        self._remark = ("", palette.MIST)
        if symbol == key.ESCAPE:
            self._back()
        elif symbol in (key.LEFT, key.RIGHT):
            self._column = (self._column + (1 if symbol == key.RIGHT else -1)) % len(_COLUMNS)
            self.jukebox.chime("menu_move")
        elif symbol in (key.DELETE, key.BACKSPACE) and self._menu.row < len(_ROWS):
            slot = _COLUMNS[self._column][1]
            self._change(lambda bindings: bindings.cleared(_ROWS[self._menu.row], slot))
        else:
            self.jukebox.chime(self._menu.press(symbol))

    def menu_in_view(self) -> Menu | None:
        return self._menu if self._listens_until is None else None

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        super().on_mouse_motion(x, y, dx, dy)
        if self._listens_until is None:
            self._column = sum(x >= left for left in self._column_lefts[1:])

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if self._listens_until is None:
            self.on_mouse_motion(x, y, 0, 0)
            super().on_mouse_press(x, y, button, modifiers)
        else:
            self._stop_listening()

    def tick(self, now: float) -> None:
        if self._listens_until is not None and now >= self._listens_until:
            self._stop_listening()

    def paint(self, now: float) -> None:
        sheet = Sheet(self.canvas, self.window.get_size(), FULL)
        sheet.heading("Controls")
        left, width = MARGIN + _LABEL_WIDTH, (sheet.inner_width - _LABEL_WIDTH - 8) // len(_COLUMNS)
        for place, device in enumerate(DEVICES):
            middle = left + (place + 0.5) * SLOTS * width
            sheet.write(device.name, middle, _TABLE_TOP - 15, palette.MIST, anchor=0.5)
        self._menu.draw(
            sheet, (MARGIN, _TABLE_TOP, sheet.inner_width, sheet.foot - 18 - _TABLE_TOP)
        )
        self._column_lefts = [
            sheet.pixels((left + column * width, 0, 0, 0))[0] for column in range(len(_COLUMNS))
        ]
        for row, (_, top, _, height) in self._menu.boxes.items():
            for column, cell_left in enumerate(self._column_lefts if row < len(_ROWS) else ()):
                self._draw_cell(
                    row, column, (cell_left, top, width * sheet.zoom, height), sheet.zoom
                )
        sheet.write(self._remark[0], sheet.middle, sheet.foot - 17, self._remark[1], anchor=0.5)
        sheet.keys(worded(_HINTS) if self._listens_until is None else self._way_to_cancel(now))

    def _draw_cell(self, row: int, column: int, box: Box, zoom: int) -> None:
        (device, slot), (left, top, width, height) = _COLUMNS[column], box
        chosen = (row, column) == (self._menu.row, self._column)
        name = "".join(SCHEME.bindings[device].names[_ROWS[row]][slot : slot + 1])
        if chosen and self._listens_until is not None:
            name = "?"
        colour: Colour = palette.GOLD if chosen else palette.WHITE
        top += (height - CAP_HEIGHT * zoom) // 2
        if chosen:
            self.canvas.fill(box, palette.INK)
            self.canvas.outline(box, palette.GOLD, zoom)
        if name := fitted(name, zoom, int(width) - 8 * zoom):
            at = (left + (width - cap_pixels(name, zoom)) / 2, top)
            draw_cap(self.canvas, name, at, zoom, colour)
        else:
            self.canvas.text.write("-", (left + width / 2, top), zoom, palette.STONE)

    def _way_to_cancel(self, now: float) -> str:
        seconds = int((self._listens_until or now) - now) + 1
        return f"{SCHEME.device.way_out}: leave it as it is ({seconds})"

    def _listen(self) -> None:
        self._listens_until = self.clock() + _LISTENING_SECONDS
        noun, control = _COLUMNS[self._column][0].noun, _ROWS[self._menu.row]
        self._remark = (f'Press a {noun} for "{control.label}".', palette.CYAN)

    def _stop_listening(self) -> None:
        self._listens_until, self._remark = None, ("", palette.MIST)

    def _change(self, changed: Callable[[Bindings], Bindings]) -> None:
        device = _COLUMNS[self._column][0]
        before = SCHEME.bindings[device]
        try:
            after = changed(before)
        except InputError as error:
            self._remark = (str(error), palette.ORANGE)
            return

        def store(settings: Settings) -> Settings:
            stated = after.stated_over(getattr(settings, device.setting))
            return settings.changed(**{device.setting: stated})

        self._store(store)
        for other in _ROWS:
            if other is not _ROWS[self._menu.row] and after.names[other] != before.names[other]:
                names = " or ".join(after.names[other])
                self._remark = (f'"{other.label}" had that, and is now {names}.', palette.GOLD)

    def _reset(self, device: Device) -> None:
        self._store(lambda settings: settings.changed(**{device.setting: {}}))
        self._remark = (f"The {device.setting} are as they came.", palette.GREEN)

    def _store(self, changed: Callable[[Settings], Settings]) -> None:
        self.jukebox.settings.change(changed)
        self.follow_settings()
        self.jukebox.chime("menu_choose")

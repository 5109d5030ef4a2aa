"""Any key or button can be changed here."""

import math
from collections.abc import Callable
from functools import partial

from arcade import key

from rhythm_dungeon.errors import InputError
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.input.bindings import Bindings, Stated
from rhythm_dungeon.ui.input.controls import Control
from rhythm_dungeon.ui.input.device import Device
from rhythm_dungeon.ui.input.presses import Press
from rhythm_dungeon.ui.input.scheme import DEVICES, SCHEME
from rhythm_dungeon.ui.input.table import Table
from rhythm_dungeon.ui.jukebox import Jukebox
from rhythm_dungeon.ui.menus.hall_screen import HallScreen
from rhythm_dungeon.ui.menus.menu import CHOICE_SOUND, CONFIRM, Item, Menu
from rhythm_dungeon.ui.menus.sheet import FULL

_ASKING_SECONDS = 6
"""Any button may be the answer, so time must be able to call the question off."""
_NO_REMARK = ("", palette.MIST)


class RebindingScreen(HallScreen):
    menu: Table

    def __init__(self, jukebox: Jukebox, back: Callable[[], None]) -> None:
        super().__init__(jukebox, back)
        resets = (Item(f"Reset all {it.setting}", partial(self._reset, it)) for it in DEVICES)
        self.menu = Table(self._ask, [*resets, Item("Back", back)])
        self._asking_for: Control | None = None
        self._asks_until = 0.0
        self._remark = _NO_REMARK

    def take(self, press: Press, now: float) -> None:
        if (control := self._asking_for) is None:
            super().take(press, now)
            return
        self.held.release_all()  # Or a direction that is bound would go on to move the cursor.
        device, slot = self.menu.column
        if press.device is not device or press.name == device.way_out:
            self._stop_asking()
        elif (name := press.name) is None:
            self._remark = ("That key has a job of its own. Press another.", palette.ORANGE)
        else:
            self._stop_asking()
            self._change(control, lambda bindings: bindings.bound(control, slot, name))

    def press(self, symbol: int, modifiers: int, now: float) -> None:
        if self._asking_for is not None:
            return
        if symbol not in CONFIRM:
            self._remark = _NO_REMARK
        if symbol == key.ESCAPE:
            self.back()
        elif symbol in (key.DELETE, key.BACKSPACE) and (control := self.menu.control):
            self._change(control, lambda bindings: bindings.cleared(control, self.menu.column[1]))
        else:
            self.jukebox.chime(self.menu.press(symbol))

    def menu_in_view(self) -> Menu:
        return self.menu if self._asking_for is None else Menu(list)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if self._asking_for is None:
            super().on_mouse_press(x, y, button, modifiers)
        else:
            self._stop_asking()

    def tick(self, now: float) -> None:
        self.jukebox.keep_playing(now)
        if self._asking_for is not None and now >= self._asks_until:
            self._stop_asking()

    def paint(self, now: float) -> None:
        sheet = self.sheet(FULL, now)
        sheet.heading("Controls")
        self.menu.fill_in(sheet, self._asking_for is not None)
        sheet.hint(*self._remark)
        if self._asking_for is None:
            sheet.keys("{confirm}: change   {clear}: clear   {back}: back")
        else:
            seconds = math.ceil(self._asks_until - now)
            sheet.keys(f"{SCHEME.device.way_out}: leave it as it is ({seconds})")

    def _ask(self) -> None:
        self._asking_for, self._asks_until = self.menu.control, self.clock() + _ASKING_SECONDS
        if self._asking_for is not None:
            noun = self.menu.column[0].noun
            self._remark = (f'Press a {noun} for "{self._asking_for.label}".', palette.CYAN)

    def _stop_asking(self) -> None:
        self._asking_for, self._remark = None, _NO_REMARK

    def _change(self, control: Control, changed: Callable[[Bindings], Bindings]) -> None:
        before = SCHEME.bindings[self.menu.column[0]]
        try:
            after = changed(before)
        except InputError as error:
            self._remark = (str(error), palette.ORANGE)
            return
        self._store(after.device, after.stated_over)
        self.jukebox.chime(CHOICE_SOUND)
        for other in Control:
            if other is not control and after.names[other] != before.names[other]:
                names = " or ".join(after.names[other])
                self._remark = (f'"{other.label}" had that, and is now {names}.', palette.GOLD)

    def _reset(self, device: Device) -> None:
        warning = (f"Choose it again to lose your own {device.setting}.", palette.ORANGE)
        if self._remark != warning:
            self._remark = warning
            return
        self._store(device, lambda _: {})
        self._remark = (f"The {device.setting} are as they came.", palette.GREEN)

    def _store(self, device: Device, changed: Callable[[Stated], Stated]) -> None:
        field = device.setting
        self.jukebox.settings.change(
            lambda old: old.changed(**{field: changed(getattr(old, field))})
        )
        self.follow_settings()

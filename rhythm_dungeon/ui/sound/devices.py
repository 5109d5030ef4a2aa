"""Choosing the sound device, with the music playing so that the choice is heard."""

from collections.abc import Callable
from functools import partial

from arcade import key

from rhythm_dungeon.rhythm.opening import DeviceSearch
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.palette import Colour
from rhythm_dungeon.ui.jukebox import Jukebox
from rhythm_dungeon.ui.menus.hall_screen import HallScreen
from rhythm_dungeon.ui.menus.menu import Item, Menu
from rhythm_dungeon.ui.menus.sheet import MARGIN

_SIZE = (340, 174)
_SEARCH_EVERY_SECONDS = 3.0
"""So that headphones turn up when they are plugged in."""


class DeviceScreen(HallScreen):
    def __init__(self, jukebox: Jukebox, back: Callable[[], None]) -> None:
        super().__init__(jukebox, back)
        self._names: tuple[str, ...] | None = None
        self.menu = Menu(self._items)
        self._search: DeviceSearch | None = None
        self._search_at = self.clock()

    def on_show_view(self) -> None:
        self.jukebox.speaker.playback.resume(self.clock())

    def on_hide_view(self) -> None:
        super().on_hide_view()
        if self._search is not None:
            self._search.close()

    def press(self, symbol: int, modifiers: int, now: float) -> None:
        if symbol == key.ESCAPE:
            self.back()
        else:
            self.jukebox.chime(self.menu.press(symbol))

    def tick(self, now: float) -> None:
        if self._search is None:
            self._search = DeviceSearch(now) if now >= self._search_at else None
        elif (names := self._search.names(now)) is not None:
            self._names, self._search, self._search_at = names, None, now + _SEARCH_EVERY_SECONDS

    def paint(self, now: float) -> None:
        sheet = self.sheet(_SIZE, now)
        sheet.heading("Sound device", "Each one keeps its own timing")
        self.menu.draw(sheet, (MARGIN, 46, sheet.inner_width, sheet.foot - 66))
        sheet.hint(*self._state())
        sheet.keys("{confirm}: play on it   {back}: back")

    def _items(self) -> list[Item]:
        chosen, names = self.jukebox.speaker.device, self._names or ()
        missing = [chosen] if chosen and chosen not in names else []
        return [
            Item(name or "System default", partial(self._choose, name), "chosen" * (name == chosen))
            for name in (None, *names, *missing)
        ]

    def _choose(self, device: str | None) -> None:
        self.jukebox.choose_device(device, self.clock())

    def _state(self) -> tuple[str, Colour]:
        speaker = self.jukebox.speaker
        if self._names is None:
            return "Looking for devices…", palette.MIST
        if speaker.trouble:
            return f"{speaker.trouble}. Still trying…", palette.ORANGE
        if speaker.busy:
            return "Opening…", palette.MIST
        return f"Playing on {speaker.heard_on}", palette.GREEN

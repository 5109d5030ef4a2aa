"""What shows until the first song is ready."""

from collections.abc import Callable
from pathlib import Path

import arcade
from arcade import key

from rhythm_dungeon.ui.jukebox import Jukebox
from rhythm_dungeon.ui.menus.ribbons import Ribbons
from rhythm_dungeon.ui.menus.sheet import Sheet
from rhythm_dungeon.ui.screen import Screen
from rhythm_dungeon.ui.songs.waiting import WAITING_SIZE, draw_waiting


class OpeningScreen(Screen):
    def __init__(self, jukebox: Jukebox, then: Callable[[], None]) -> None:
        super().__init__(jukebox)
        self._then = then

    def on_show_view(self) -> None:
        self.draw_slowly(True)

    def press(self, symbol: int, modifiers: int, now: float) -> None:
        if symbol == key.Q:
            arcade.exit()

    def tick(self, now: float) -> None:
        if self.jukebox.speaker.song is not None:
            self._then()

    def paint(self, now: float) -> None:
        if wait := self.jukebox.wait:
            draw_waiting(Sheet(self.canvas, self.window.get_size(), WAITING_SIZE), wait, "Q: quit")

    def paint_ribbons(self, ribbons: Ribbons, now: float) -> None:
        """Notices keep for the level."""

    def drop(self, path: Path) -> None:
        """With no song to fall back on, a bad one would end the game."""

"""The navigator works the game's menus by their keys, in a scripted window."""

import time
from collections.abc import Callable
from unittest.mock import patch

from arcade import key

from rhythm_dungeon.ui.drawing.quads import QuadRenderer
from rhythm_dungeon.ui.screen import Screen
from tools.harness.scripted_window import ScriptedWindow

_STEP_SECONDS = 0.13
_SETTLING_SECONDS = 0.35
_PANEL_DELAY_SECONDS = 1.0
"""A new panel ignores moves at first, in case they were meant for the floor."""
_MAX_STEPS = 3000
_MAX_ITEMS = 60


class Navigator:
    """Presses keys, chooses menu items and waits for screens, as a player would."""

    def __init__(self, game: ScriptedWindow) -> None:
        self.game = game

    @property
    def screen(self) -> Screen:
        screen = self.game.window.current_view
        assert isinstance(screen, Screen)
        return screen

    @property
    def label(self) -> str | None:
        """Returns the label of the selected menu item, if there is one."""
        menu = self.screen.menu_in_view()
        return menu.selected.label if menu and menu.selected else None

    def press(self, *symbols: int) -> None:
        for symbol in symbols:
            screen = self.screen
            screen.on_key_press(symbol, 0)
            screen.on_key_release(symbol, 0)

    def select(self, label: str, symbol: int = key.DOWN) -> None:
        """Presses `symbol` until the menu item with this label is selected."""
        for _ in range(_MAX_ITEMS):
            if self.label == label:
                return
            self.press(symbol)
        raise LookupError(f'"{label}" cannot be reached on {type(self.screen).__name__}')

    def choose(self, *labels: str, symbol: int = key.DOWN) -> None:
        """Selects and confirms each of the menu items in turn."""
        for label in labels:
            self.select(label, symbol)
            self.press(key.ENTER)

    def back(self, times: int = 1) -> None:
        self.press(*[key.ESCAPE] * times)

    def wait(self, seconds: float = _STEP_SECONDS) -> None:
        if self.is_on("LoadingScreen"):
            self.lay_out()  # It stays until it has been seen.
        elif self.is_on("SongScreen"):
            time.sleep(seconds)  # A song is read in real time.
        self.game.update(seconds)

    def wait_until(self, done: Callable[[], object], pressing: int | None = None) -> None:
        for _ in range(_MAX_STEPS):
            if done():
                return
            if pressing:
                self.press(pressing)
            self.wait()
        raise TimeoutError(f"nothing came of waiting on {type(self.screen).__name__}")

    def is_on(self, screen_class: str) -> bool:
        return type(self.screen).__name__ == screen_class

    def wait_for(self, screen_class: str) -> None:
        self.wait_until(lambda: self.is_on(screen_class))

    def walk_to_a_panel(self) -> None:
        self.wait_until(self.screen_has_a_menu, pressing=key.RIGHT)
        self.wait(_PANEL_DELAY_SECONDS)

    def screen_has_a_menu(self) -> bool:
        return self.screen.menu_in_view() is not None

    def lay_out(self) -> None:
        """Has the screen lay itself out, without the cost of its pixels."""
        with patch.object(QuadRenderer, "draw_quads", lambda *_: None):
            self.screen.on_draw()

    def settle(self) -> None:
        """Lets a page slide in, and then the camera and the light catch up."""
        for _ in range(2):
            self.lay_out()
            self.game.now += _SETTLING_SECONDS

"""Works the window by its keys, on a clock of its own."""

import time
from collections.abc import Callable
from unittest.mock import patch

from arcade import key

from rhythm_dungeon.ui.drawing.quads import QuadRenderer
from rhythm_dungeon.ui.screen import Screen
from tools.harness.scripted_window import Rehearsal

_STEP_SECONDS = 0.13
_SETTLING_SECONDS = 0.35
_NOTICING_SECONDS = 1.0
"""A panel takes no move at first, in case it was meant for the floor."""
_MOST_STEPS = 3000
_MOST_ITEMS = 60


class Visitor:
    def __init__(self, stagehand: Rehearsal) -> None:
        self.stagehand = stagehand

    @property
    def screen(self) -> Screen:
        screen = self.stagehand.window.current_view
        assert isinstance(screen, Screen)
        return screen

    @property
    def label(self) -> str | None:
        """Of whatever is selected."""
        menu = self.screen.menu_in_view()
        return menu.selected.label if menu and menu.selected else None

    def press(self, *symbols: int) -> None:
        for symbol in symbols:
            screen = self.screen
            screen.on_key_press(symbol, 0)
            screen.on_key_release(symbol, 0)

    def select(self, label: str, symbol: int = key.DOWN) -> None:
        for _ in range(_MOST_ITEMS):
            if self.label == label:
                return
            self.press(symbol)
        raise LookupError(f'"{label}" cannot be reached on {type(self.screen).__name__}')

    def choose(self, *labels: str, symbol: int = key.DOWN) -> None:
        for label in labels:
            self.select(label, symbol)
            self.press(key.ENTER)

    def back(self, times: int = 1) -> None:
        self.press(*[key.ESCAPE] * times)

    def wait(self, seconds: float = _STEP_SECONDS) -> None:
        if self.is_on("LoadingScreen"):
            self.glance()  # It stays until it has been seen.
        elif self.is_on("SongScreen"):
            time.sleep(seconds)  # A song is read in real time.
        self.stagehand.update(seconds)

    def wait_until(self, done: Callable[[], object], pressing: int | None = None) -> None:
        for _ in range(_MOST_STEPS):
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
        self.wait(_NOTICING_SECONDS)

    def screen_has_a_menu(self) -> bool:
        return self.screen.menu_in_view() is not None

    def glance(self) -> None:
        """Has the screen lay itself out, without the cost of its pixels."""
        with patch.object(QuadRenderer, "print", lambda *_: None):
            self.screen.on_draw()

    def settle(self) -> None:
        """Lets a page slide in, and then the camera and the light catch up."""
        for _ in range(2):
            self.glance()
            self.stagehand.now += _SETTLING_SECONDS

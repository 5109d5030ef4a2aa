from abc import ABC, abstractmethod

from rhythm_dungeon.ui.drawing.canvas import Canvas
from rhythm_dungeon.ui.menus.menu import Menu


class Panel(ABC):
    menu: Menu

    def press(self, symbol: int) -> str | None:
        """Returns the sound that the key makes, if any."""
        return self.menu.press(symbol)

    @abstractmethod
    def draw(self, canvas: Canvas, window_size: tuple[int, int]) -> None: ...

"""A page with a menu on it, and a pile of them."""

from abc import ABC, abstractmethod

from arcade import key

from rhythm_dungeon.ui.drawing.canvas import Canvas
from rhythm_dungeon.ui.menus.menu import MOVE_SOUND, Menu
from rhythm_dungeon.ui.menus.motion import Motion
from rhythm_dungeon.ui.menus.sheet import WIDE, Sheet


class Page(ABC):
    """Whoever shows it has its `motion` follow the clock."""

    size = WIDE
    framed = True

    def __init__(self, menu: Menu) -> None:
        self.menu, self.motion = menu, Motion()

    def press(self, symbol: int) -> str | None:
        """Returns the sound that the key makes, if any."""
        return self.menu.press(symbol)

    def type(self, text: str) -> None:  # noqa: B027  Few pages take any.
        """Letters or digits, as the keyboard's layout gives them."""

    def draw(self, canvas: Canvas, window_size: tuple[int, int]) -> None:
        self.menu.sheet = sheet = Sheet(canvas, window_size, self.size, self.motion, self.framed)
        self.fill_in(sheet)

    @abstractmethod
    def fill_in(self, sheet: Sheet) -> None: ...


class Pile:
    """Only its top page shows. Going back uncovers the one beneath."""

    def __init__(self, bottom: Page) -> None:
        self._pages = [bottom]

    @property
    def top(self) -> Page:
        return self._pages[-1]

    @property
    def at_bottom(self) -> bool:
        return len(self._pages) == 1

    def open(self, page: Page) -> None:
        self._pages.append(page)

    def close(self) -> None:
        self._pages.pop()
        self.top.motion.start_again()

    def press(self, symbol: int) -> str | None:
        if symbol != key.ESCAPE or self.at_bottom:
            return self.top.press(symbol)
        self.close()
        return MOVE_SOUND

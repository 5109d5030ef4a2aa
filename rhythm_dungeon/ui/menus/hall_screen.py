from collections.abc import Callable

from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.jukebox import Jukebox
from rhythm_dungeon.ui.menus.hall import draw_hall
from rhythm_dungeon.ui.menus.menu import Menu
from rhythm_dungeon.ui.menus.motion import Motion, at_rest
from rhythm_dungeon.ui.menus.sheet import Sheet
from rhythm_dungeon.ui.screen import SideScreen


class HallScreen(SideScreen):
    """One sheet, in the empty hall."""

    def __init__(self, jukebox: Jukebox, back: Callable[[], None]) -> None:
        super().__init__(jukebox, back)
        self.background_color = palette.INK
        self.menu, self.motion = Menu(list), Motion()

    def menu_in_view(self) -> Menu:
        return self.menu

    def sheet(self, size: tuple[int, int], now: float) -> Sheet:
        """The hall keeps still, as the beat that matters may not be the music's."""
        self.motion.follow(self.jukebox, now)
        draw_hall(self.canvas, self.window.get_size(), at_rest())
        self.menu.sheet = Sheet(self.canvas, self.window.get_size(), size, self.motion)
        return self.menu.sheet

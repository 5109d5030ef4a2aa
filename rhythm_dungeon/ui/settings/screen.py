"""The settings, with the music playing so that each change is heard."""

from collections.abc import Callable
from functools import partial

from arcade import key

from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.storage.settings import Settings
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.art import Art
from rhythm_dungeon.ui.input.rebinding import RebindingScreen
from rhythm_dungeon.ui.jukebox import Jukebox
from rhythm_dungeon.ui.menus.hall import draw_hall
from rhythm_dungeon.ui.menus.menu import MOVE_SOUND, Menu
from rhythm_dungeon.ui.menus.page import Pile
from rhythm_dungeon.ui.menus.question import QuestionPage
from rhythm_dungeon.ui.screen import Screen, SideScreen
from rhythm_dungeon.ui.settings.page import Links, SettingsPage
from rhythm_dungeon.ui.songs.picking import SongListScreen
from rhythm_dungeon.ui.sound.devices import DeviceScreen
from rhythm_dungeon.ui.sound.timing import TimingScreen

_ABOUT_THE_MACHINE = {"device", "latencies", "song_folder"}
"""A reset keeps these: they are measured or found, and are no matter of taste."""
_RESET = (
    "Volumes, assists, switches, keys and buttons\ngo back to how they came.\n"
    "The sound device and its calibration stay."
)


class SettingsScreen(SideScreen):
    def __init__(
        self,
        jukebox: Jukebox,
        packs: Packs,
        art: Art,
        back: Callable[[], None],
        go_on: Callable[[], None],
    ) -> None:
        """`go_on` follows the choice of a song to play to."""
        super().__init__(jukebox, back)
        self.background_color = palette.INK
        self._art = art
        show, back_here = self._show, self._come_back
        links = Links(
            devices=partial(show, lambda: DeviceScreen(jukebox, back_here)),
            timing=partial(show, lambda: TimingScreen(jukebox, art, back_here)),
            songs=partial(show, lambda: SongListScreen(jukebox, packs, back_here, go_on)),
            controls=lambda: self.window.show_view(RebindingScreen(jukebox, back_here)),
            reset=self._ask_to_reset,
        )
        self._pile = Pile(SettingsPage(jukebox, links))

    def press(self, symbol: int, modifiers: int, now: float) -> None:
        if symbol == key.ESCAPE and self._pile.at_bottom:
            self.back()
            self.jukebox.chime(MOVE_SOUND)
        else:
            self.jukebox.chime(self._pile.press(symbol))

    def menu_in_view(self) -> Menu:
        return self._pile.top.menu

    def tick(self, now: float) -> None:
        self.jukebox.keep_playing(now)

    def paint(self, now: float) -> None:
        size, page = self.window.get_size(), self._pile.top
        page.motion.follow(self.jukebox, now)
        draw_hall(self.canvas, size, page.motion, self._art)
        page.draw(self.canvas, size)

    def _show(self, screen: Callable[[], Screen]) -> None:
        """Not in the moment before the first song is ready, as they play it."""
        if self.jukebox.speaker.song is not None:
            self.window.show_view(screen())

    def _come_back(self) -> None:
        self._pile.top.motion.start_again()
        self.window.show_view(self)

    def _ask_to_reset(self) -> None:
        no, yes = ("Keep mine", self._pile.close), ("Reset them", self._reset)
        self._pile.open(QuestionPage("Reset?", _RESET, no, yes))

    def _reset(self) -> None:
        defaults = Settings().model_dump(exclude=_ABOUT_THE_MACHINE)
        self.jukebox.settings.change(lambda settings: settings.changed(**defaults))
        self._pile.close()

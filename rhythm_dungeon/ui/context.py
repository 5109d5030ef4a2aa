"""What every tour shares: the window, the art, the curtain and the way back to the title."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol

import arcade

from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.ui.drawing.sprites import Art
from rhythm_dungeon.ui.loading_screen import LoadingScreen
from rhythm_dungeon.ui.music_player import MusicPlayer

if TYPE_CHECKING:
    from rhythm_dungeon.content.levels.loader import LoadedLevel
    from rhythm_dungeon.content.library import Library

_WAITING = ("", "Lighting the torches…")


class ToTitle(Protocol):
    def __call__(self, to_play: bool = False) -> None: ...


@dataclass
class AppContext:
    music_player: MusicPlayer
    library: Callable[[], "Library"]
    """That of the title screen, and of the games that begin there."""
    clock: Callable[[], float]
    title: ToTitle
    leaving: ExitStack = field(default_factory=ExitStack)
    """What is to be done when the present game is left."""
    _art: tuple[Packs, Art] | None = None

    def warn(self, text: str) -> None:
        self.music_player.notices.warn(text)

    def show(self, view: arcade.View) -> None:
        arcade.get_window().show_view(view)

    def art_of(self, packs: Packs) -> Art:
        if self._art is None or self._art[0] != packs:
            self._art = (packs, Art(packs.sprites()))
        return self._art[1]

    def loading_screen(self, loaded: "LoadedLevel", line: str, then: Callable[[], None]) -> None:
        if self.music_player.audio_output.song is not None:
            self.music_player.chime("stairs")
        self.music_player.cue(loaded.music, self.clock())
        words, art = (loaded.level.title, line), self.art_of(loaded.packs)
        self.show(LoadingScreen(self.music_player, self.clock, words, then, art))

    def in_the_dark(self, start: Callable[[], None]) -> None:
        """For a start that takes a moment. If it fails, the screen before comes back."""
        window = arcade.get_window()
        before = window.current_view

        def then() -> None:
            with self.told():
                start()
            if before and window.current_view is dark:
                self.show(before)

        art = self.art_of(self.library().packs)
        self.show(dark := LoadingScreen(self.music_player, self.clock, _WAITING, then, art))

    @contextmanager
    def told(self) -> Iterator[None]:
        """Bad input leaves the screen as it is, with a message."""
        try:
            yield
        except InputError as error:
            self.music_player.notices.clear()
            self.warn(str(error))

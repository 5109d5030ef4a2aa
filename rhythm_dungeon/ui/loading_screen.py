"""These screens show while the first song loads, and between floors."""

from collections.abc import Callable
from pathlib import Path

import arcade
from arcade import key

from rhythm_dungeon.engine.basics.tiles import Direction
from rhythm_dungeon.ui.context import AppContext
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.palette import faded
from rhythm_dungeon.ui.drawing.quads import renderer_for
from rhythm_dungeon.ui.drawing.sprites import Art, Pose
from rhythm_dungeon.ui.menus.panel import FULL, MARGIN, Panel
from rhythm_dungeon.ui.menus.toasts import Toasts
from rhythm_dungeon.ui.music_player import SongProgress
from rhythm_dungeon.ui.notices import song_title
from rhythm_dungeon.ui.screen import Screen

SONG_PROGRESS_SIZE = (300, 90)

_MIN_SECONDS = 1.2
_FADE_SECONDS = 0.3
_RULE_WIDTH = 180
_STEPS_PER_SECOND = 5


def draw_song_progress(panel: Panel, wait: SongProgress, keys: str) -> None:
    """Draws a progress bar for a song that is loading, over a footer that names `keys`."""
    panel.heading("Finding the beat", song_title(wait.path))
    panel.stretch("well", (MARGIN + 4, 48, panel.inner_width - 8, 10))
    done = round((panel.inner_width - 12) * wait.share)
    panel.fill((MARGIN + 6, 50, done, 6), palette.BLUE)
    panel.fill((MARGIN + 6, 50, done, 3), palette.CYAN)
    panel.keys(keys)


class SongLoadingScreen(Screen):
    """This screen shows until the first song is ready, and then calls `then`."""

    def __init__(self, context: AppContext, then: Callable[[], None]) -> None:
        super().__init__(context)
        self._then = then

    def on_show_view(self) -> None:
        self.draw_slowly(True)

    def press(self, symbol: int, modifiers: int, now: float) -> None:
        if symbol == key.Q:
            arcade.exit()

    def tick(self, now: float) -> None:
        if self.music_player.audio_output.song is not None:
            self._then()

    def paint(self, now: float) -> None:
        if wait := self.music_player.wait:
            panel = Panel(self.canvas, self.bindings, self.window.get_size(), SONG_PROGRESS_SIZE)
            draw_song_progress(panel, wait, "Q: quit")

    def paint_toasts(self, toasts: Toasts, now: float) -> None:
        """Draws no toasts, so that the notices wait for the level."""

    def drop(self, path: Path) -> None:
        """Ignores a dropped song. With none to fall back on, a bad one would end the game."""


class LoadingScreen(Screen):
    """This screen shows a floor's title for long enough to read it and to change the song."""

    def __init__(
        self,
        context: AppContext,
        words: tuple[str, str],
        then: Callable[[], None],
        art: Art,
    ) -> None:
        """Takes a title and a subtitle as `words`. With no title, the screen only fades in."""
        super().__init__(context)
        self.background_color = palette.INK
        self._words, self._then, self._art = words, then, art
        self._shown_at = self.clock()
        self._fade_share = 0.0
        """This is how far the screen had faded in when it was last drawn, from 0 to 1."""

    def tick(self, now: float) -> None:
        self.music_player.keep_playing(now)
        self.draw_slowly(self._fade_share == 1)
        titled = bool(self._words[0])
        read = now >= self._shown_at + _MIN_SECONDS and self.music_player.wait is None
        if self._fade_share == 1 and (read or not titled):
            if titled:  # The last floor's textures can be freed here without a visible pause.
                renderer_for(self.window).free_unused_textures()
            self._then()

    def paint(self, now: float) -> None:
        panel = Panel(self.canvas, self.bindings, self.window.get_size(), FULL, framed=False)
        share, top = min((now - self._shown_at) / _FADE_SECONDS, 1), panel.height // 2 - 16
        self._fade_share = share
        (title, line), width = self._words, round(_RULE_WIDTH * share)
        panel.write(title, panel.middle, top, faded(palette.CREAM, share), anchor=0.5, scale=2)
        shade = faded(palette.WHITE, share)
        if title:
            panel.fill((panel.middle - width // 2, top + 32, width // 2 * 2, 1), palette.GOLD)
            for middle in (panel.middle - width // 2, panel.middle, panel.middle + width // 2):
                panel.ornament("gem", middle - 6, top + 27, shade)
        step = int((now - self._shown_at) * _STEPS_PER_SECOND) % 2
        hero = self._art.character("hero+sword", Pose.MOVE, Direction.RIGHT, step)
        feet = top - 6 if title else top + 34
        panel.put(hero, (panel.middle - hero.width // 2, feet - hero.height, *hero.size), shade)
        panel.write(line, panel.middle, top + 40, faded(palette.MIST, share), anchor=0.5)

    def drop(self, path: Path) -> None:
        """Plays a dropped song, unless none has loaded yet: a bad one would then end the game."""
        if self.music_player.audio_output.song is not None:
            super().drop(path)

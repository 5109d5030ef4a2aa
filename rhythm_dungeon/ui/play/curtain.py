"""The dark between floors: a title, for long enough to read it and to change the song."""

from collections.abc import Callable
from pathlib import Path

from rhythm_dungeon.engine.basics.tiles import Direction
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.art import Art, Pose
from rhythm_dungeon.ui.drawing.palette import faded
from rhythm_dungeon.ui.drawing.quads import printer_of
from rhythm_dungeon.ui.jukebox import Jukebox
from rhythm_dungeon.ui.menus.sheet import FULL, Sheet
from rhythm_dungeon.ui.screen import Screen

_LEAST_SECONDS = 1.2
_FADE_SECONDS = 0.3
_RULE_WIDTH = 180
_STEPS_A_SECOND = 5


class CurtainScreen(Screen):
    def __init__(
        self,
        jukebox: Jukebox,
        clock: Callable[[], float],
        words: tuple[str, str],
        then: Callable[[], None],
        art: Art,
    ) -> None:
        """`words` are a title, and a line to go under it. With no title, it lasts only a moment."""
        super().__init__(jukebox, clock)
        self.background_color = palette.INK
        self._words, self._then, self._art = words, then, art
        self._shown_at = clock()
        self._share = 0.0
        """Of its fading in, as it was last drawn."""

    def tick(self, now: float) -> None:
        self.jukebox.keep_playing(now)
        self.draw_slowly(self._share == 1)
        titled = bool(self._words[0])
        read = now >= self._shown_at + _LEAST_SECONDS and self.jukebox.wait is None
        if self._share == 1 and (read or not titled):
            if titled:  # The floor before has gone, and a moment more here goes unnoticed.
                printer_of(self.window).tidy()
            self._then()

    def paint(self, now: float) -> None:
        sheet = Sheet(self.canvas, self.window.get_size(), FULL, framed=False)
        share, top = min((now - self._shown_at) / _FADE_SECONDS, 1), sheet.height // 2 - 16
        self._share = share
        (title, line), width = self._words, round(_RULE_WIDTH * share)
        sheet.write(title, sheet.middle, top, faded(palette.CREAM, share), anchor=0.5, scale=2)
        shade = faded(palette.WHITE, share)
        if title:
            sheet.fill((sheet.middle - width // 2, top + 32, width // 2 * 2, 1), palette.GOLD)
            for middle in (sheet.middle - width // 2, sheet.middle, sheet.middle + width // 2):
                sheet.ornament("gem", middle - 6, top + 27, shade)
        step = int((now - self._shown_at) * _STEPS_A_SECOND) % 2
        hero = self._art.character("hero", Pose.MOVE, Direction.RIGHT, step)
        feet = top - 6 if title else top + 34
        sheet.put(hero, (sheet.middle - hero.width // 2, feet - hero.height, *hero.size), shade)
        sheet.write(line, sheet.middle, top + 40, faded(palette.MIST, share), anchor=0.5)

    def drop(self, path: Path) -> None:
        """Not before the first song: with none to fall back on, a bad one would end the game."""
        if self.jukebox.speaker.song is not None:
            super().drop(path)

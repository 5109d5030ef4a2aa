"""The story panel shows a speaker's words, or a campaign's opening or ending, a page at a time."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from arcade import Texture, key

from rhythm_dungeon.engine.definitions.story import Speech
from rhythm_dungeon.picture.sprite_sheets import is_sheet
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.sprites import Art
from rhythm_dungeon.ui.input.bindings import Bindings
from rhythm_dungeon.ui.input.prompts import Caption, lay_out_caption
from rhythm_dungeon.ui.menus.menu import CONFIRM, MOVE_SOUND, Menu
from rhythm_dungeon.ui.menus.pages import MenuPage
from rhythm_dungeon.ui.menus.panel import MARGIN, WIDE, Panel
from rhythm_dungeon.ui.play.hint_queue import reading_seconds

_SPEECH_SIZE, _BOOK_SIZE = (412, 88), (400, 162)
_SPEECH_LINES, _BOOK_LINES = 3, 6
_PORTRAIT_SIZE = 66
_SCENE_HEIGHT = 120
_LINE = 15
_SENTENCE_END = re.compile(r"(?<=[.!?…] )|(?<=[.!?…][\"”»] )|(?<=[。\n])")
_MIN_PAGE_SECONDS = 0.25
"""A page ignores presses for this long, so that a bouncing button turns only one."""


class StoryPanel(MenuPage):
    """Only a confirming key or a click turns a page, so the keys that move the hero skip none.

    With a `heading`, the panel is a page of a book in the middle of the window. Without one, it
    lies along the bottom, and leaves the level in view.
    """

    def __init__(
        self,
        speeches: Sequence[Speech],
        art: Art,
        clock: Callable[[], float],
        heading: str = "",
    ) -> None:
        super().__init__(Menu(tuple))
        self.size, self.framed = (_BOOK_SIZE if heading else _SPEECH_SIZE), bool(heading)
        self.at_bottom = not heading
        if heading and any(speech.scene for speech in speeches):
            self.size = WIDE
        self._art, self._clock, self._heading = art, clock, heading
        self._pages = [(speech, text) for speech in speeches for text in speech.pages]
        self._page = self._part = 0
        self._parts = 1
        """The present page is too long for the panel unless it is shown in this many parts."""
        self._words = ""
        self._shown_at: float | None = None

    @property
    def is_read(self) -> bool:
        return self._page >= len(self._pages)

    def press(self, symbol: int) -> str | None:
        if self._shown_seconds < _MIN_PAGE_SECONDS or symbol not in (*CONFIRM, key.DELETE):
            return None
        if symbol == key.DELETE:
            self._page = len(self._pages)
        else:
            self._turn()
        return MOVE_SOUND

    def turn_when_read(self) -> None:
        """Turns the page once there has been time to read it, for a replay or a bot's game."""
        if self._shown_seconds >= max(reading_seconds(self._words), _MIN_PAGE_SECONDS):
            self._turn()

    def fill_in(self, panel: Panel) -> None:
        if self.is_read:
            return
        speech, text = self._pages[self._page]
        if self._shown_at is None:
            self._shown_at = self._clock()
        if self._heading:
            panel.heading(self._heading, banner_colour=palette.TEAL)
            top, bottom = 31, panel.foot - 7
        else:
            panel.stretch("page", (0, 0, panel.width, panel.height))
            panel.keep_clear((0, 0, panel.width, panel.height))
            top, bottom = 7, panel.height - 7
        left, has_scene = MARGIN + 2, bool(self._heading and speech.scene)
        if has_scene:
            self._draw_scene(panel, speech.scene, top - 2)
            top += _SCENE_HEIGHT
        elif speech.portrait:
            self._draw_portrait(panel, speech.portrait, (top + bottom - _PORTRAIT_SIZE) // 2)
            left += _PORTRAIT_SIZE + 6
        width = panel.width - MARGIN - 2 - left
        max_lines = _BOOK_LINES if self._heading else _SPEECH_LINES
        if has_scene:
            max_lines = _SPEECH_LINES - bool(speech.name)
        words = self._due_part(text, panel, width, max_lines)
        name_height = _LINE - 1 if speech.name else 0
        room = (bottom - top if self._heading else bottom - top - _LINE) - name_height
        if self._heading or not speech.name:
            top += (room - len(words.lines) * _LINE) // 2
        panel.write(speech.name, left, top, palette.GOLD, room=width)
        anchor = 0 if speech.portrait or speech.name else 0.5
        x, y, *_ = panel.pixels((left + anchor * width, top + name_height, 0, 0))
        if panel.motion.arrival > 0.5:  # Key caps cannot fade in.
            words.draw(panel.canvas, x, y, palette.CREAM, anchor)
        is_last = self._page == len(self._pages) - 1 and self._part == self._parts - 1
        keys = "{confirm}: go on" if is_last else "{confirm}: more   {clear}: skip"
        panel.keys(keys, ruled=bool(self._heading))
        panel.button((-9999, -9999, 19999, 19999), self._click)

    @property
    def _shown_seconds(self) -> float:
        return 0 if self._shown_at is None else self._clock() - self._shown_at

    def _click(self) -> None:
        self.press(key.ENTER)

    def _turn(self) -> None:
        self._part, self._shown_at = self._part + 1, None
        if self._part >= self._parts:
            self._page, self._part = self._page + 1, 0

    def _due_part(self, text: str, panel: Panel, width: int, max_lines: int) -> Caption:
        parts = _split_page(text, panel.bindings, panel.zoom, width * panel.zoom, max_lines)
        self._parts = len(parts)
        self._part = min(self._part, self._parts - 1)  # The window may have changed its size.
        self._words = " ".join(piece.text for line in parts[self._part].lines for piece in line)
        return parts[self._part]

    def _draw_scene(self, panel: Panel, name: str, top: int) -> None:
        """Draws a scene as large as fits, at a whole scale unless it must shrink."""
        sprite = self._art.first(f"portraits/{name}", name, f"things/{name}")
        picture = self._portrait(name, 0) if is_sheet(sprite) else self._art.whole(sprite)
        scale = min(panel.inner_width / picture.width, _SCENE_HEIGHT / picture.height)
        width, height = (side * (int(scale) or scale) for side in picture.size)
        left, top = panel.middle - int(width) // 2, top + int(_SCENE_HEIGHT - height) // 2
        panel.fill((left - 1, top - 1, width + 2, height + 2), palette.INK)
        panel.put(picture, (left, top, width, height))

    def _draw_portrait(self, panel: Panel, name: str, top: int) -> None:
        picture, room = self._portrait(name, panel.motion.step), _PORTRAIT_SIZE - 2
        side = picture.width * (room // picture.width) or room
        panel.stretch("well", (MARGIN, top, _PORTRAIT_SIZE, _PORTRAIT_SIZE))
        inset = (_PORTRAIT_SIZE - side) // 2
        panel.put(picture, (MARGIN + inset, top + inset, side, side))

    def _portrait(self, name: str, step: int) -> Texture:
        sprite = self._art.first(f"portraits/{name}", name, f"things/{name}")
        return self._art.portrait(name, step) if is_sheet(sprite) else self._art.picture(sprite)


@lru_cache(maxsize=2)
def _split_page(
    text: str, bindings: Bindings, zoom: int, room_pixels: int, max_lines: int
) -> list[Caption]:
    """Lays out a page in parts that fit. A part ends with a sentence, unless one is too long."""

    def lay_out(words: str) -> Caption:
        return lay_out_caption(words.strip(), bindings, zoom, room_pixels)

    texts = [""]
    for sentence in _SENTENCE_END.split(text):
        if texts[-1].strip() and len(lay_out(texts[-1] + sentence).lines) > max_lines:
            texts.append("")
        texts[-1] += sentence
    return [
        whole._replace(lines=whole.lines[first : first + max_lines])
        for whole in map(lay_out, filter(str.strip, texts))
        for first in range(0, len(whole.lines), max_lines)
    ]

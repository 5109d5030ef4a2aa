"""A page has a menu on it. Pages are stacked, and only the top one shows."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from arcade import Texture, key

from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.canvas import Canvas
from rhythm_dungeon.ui.drawing.sprites import texture_of
from rhythm_dungeon.ui.input.bindings import Bindings
from rhythm_dungeon.ui.menus.menu import MOVE_SOUND, ROW, Menu, MenuItem
from rhythm_dungeon.ui.menus.panel import (
    LINE,
    MARGIN,
    WIDE,
    PageAnimation,
    Panel,
    draw_portrait_box,
)

_KEYS = "{confirm}: choose   {back}: back"
_TOP = 46
_MIN_ROWS, _MAX_ROWS = 3, 9
_MIN_ROW_HEIGHT, _MAX_ROW_HEIGHT, _LIST_WIDTH = 18, 36, 156

Answer = tuple[str, Callable[[], None]]

FACE_SIZE = 24


class MenuPage(ABC):
    """A page is a panel with a menu. The screen that shows it updates its `motion`."""

    size = WIDE
    framed = True
    at_bottom = False
    takes_text = False
    confirming_direction = key.RIGHT
    """This key confirms too while `directions_only` is set, for a player who has no buttons."""
    directions_only = False

    def __init__(self, menu: Menu) -> None:
        self.menu, self.motion = menu, PageAnimation()

    def press(self, symbol: int) -> str | None:
        """Handles a key, and returns the name of the sound to play, if any."""
        return self.menu.press(symbol)

    def type(self, text: str) -> None:  # noqa: B027  Few pages take any.
        """Handles typed letters or digits, as the keyboard's layout gives them."""

    def draw(self, canvas: Canvas, bindings: Bindings, window_size: tuple[int, int]) -> None:
        panel = Panel(
            canvas, bindings, window_size, self.size, self.motion, self.framed, self.at_bottom
        )
        if self.directions_only:
            panel.confirm_prompt = "{up}" if self.confirming_direction == key.UP else "{right}"
        self.menu.panel = panel
        self.fill_in(panel)

    @abstractmethod
    def fill_in(self, panel: Panel) -> None: ...


class PageStack:
    """This is a stack of pages. Only the top one shows, and Esc uncovers the one beneath."""

    def __init__(self, bottom: MenuPage) -> None:
        self._pages = [bottom]

    @property
    def top(self) -> MenuPage:
        return self._pages[-1]

    @property
    def at_bottom(self) -> bool:
        return len(self._pages) == 1

    def open(self, page: MenuPage) -> None:
        self._pages.append(page)

    def close(self) -> None:
        self._pages.pop()
        self.top.motion.start_again()

    def press(self, symbol: int) -> str | None:
        if symbol != key.ESCAPE or self.at_bottom:
            return self.top.press(symbol)
        self.close()
        return MOVE_SOUND


class ListPage(MenuPage):
    """This page shows a list of items under a heading."""

    def __init__(self, heading: str, subheading: str, items: Sequence[MenuItem]) -> None:
        super().__init__(Menu(lambda: items))
        self._heading = (heading, subheading)
        self._rows = min(max(len(items), _MIN_ROWS), _MAX_ROWS)
        self.size = (340, _TOP + self._rows * ROW + 44)

    def fill_in(self, panel: Panel) -> None:
        panel.heading(*self._heading)
        self.menu.draw(panel, (MARGIN, _TOP, panel.inner_width, self._rows * ROW))
        panel.hint(self.menu.hint)
        panel.keys(_KEYS)


class ShowcaseEntry(NamedTuple):
    """This is a menu item, with the picture and the figures that show while it is selected."""

    item: MenuItem
    picture: Callable[[int], Texture]
    """This function returns the picture for an animation frame, 0 or 1."""
    figures: Sequence[tuple[str, str]] = ()


class ShowcasePage(MenuPage):
    """This page shows a list beside a picture and a description of the selected item."""

    size = (380, 218)

    def __init__(self, heading: str, subheading: str, entries: Sequence[ShowcaseEntry]) -> None:
        items = [entry.item for entry in entries]
        super().__init__(Menu(lambda: items))
        self._heading, self._entries = (heading, subheading), entries

    def fill_in(self, panel: Panel) -> None:
        panel.heading(*self._heading)
        height = panel.foot - 5 - _TOP
        row = max(min(height // len(self._entries), _MAX_ROW_HEIGHT), _MIN_ROW_HEIGHT) // 2 * 2
        self.menu.draw(panel, (MARGIN, _TOP, _LIST_WIDTH, height), row)
        item, picture, figures = self._entries[self.menu.row]
        left = MARGIN + _LIST_WIDTH + 10
        width, figures_top = panel.width - MARGIN - 2 - left, panel.foot - 9 - len(figures) * LINE
        words_top = figures_top - (2 if len(figures) > 2 else 4) * LINE - 4
        draw_portrait_box(
            panel, (left, _TOP, width, words_top - 5 - _TOP), picture(panel.motion.step)
        )
        box = (left, words_top, width, figures_top - words_top)
        panel.paragraph(item.hint, box, palette.CREAM)
        panel.figures(figures, (left + 6, figures_top, width - 12, LINE))
        panel.keys(_KEYS)


class QuestionPage(MenuPage):
    """This page confirms what cannot be undone. It starts on the answer that changes nothing."""

    size = (300, 136)

    def __init__(self, question: str, consequence: str, no: Answer, yes: Answer) -> None:
        items = [MenuItem(*no), MenuItem(*yes, colour=palette.ORANGE)]
        super().__init__(Menu(lambda: items))
        self._question, self._consequence = question, consequence

    def fill_in(self, panel: Panel) -> None:
        panel.heading(self._question, banner_colour=palette.ORANGE)
        panel.paragraph(self._consequence, (2 * MARGIN, 33, panel.width - 4 * MARGIN, 3 * LINE))
        self.menu.draw(panel, (panel.middle - 70, 76, 140, 2 * ROW), centred=True)
        panel.keys("{confirm}: choose   {back}: back")


@lru_cache(maxsize=128)
def face_of(portrait: Texture) -> Texture:
    """Crops a portrait to a small character's body or a large one's head, at the same scale."""
    left, top, right, bottom = portrait.image.getbbox() or (0, 0, FACE_SIZE, FACE_SIZE)
    left, top = (left + right - FACE_SIZE) // 2, min(top, (top + bottom - FACE_SIZE) // 2)
    return texture_of(portrait.image.crop((left, top, left + FACE_SIZE, top + FACE_SIZE)))

"""The hero page shows each hero's rule, and how to unlock those that are still in their cells."""

from collections.abc import Callable, Collection
from functools import partial

from rhythm_dungeon.content.heroes import locked_heroes
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.picture.held_weapons import armed_sprite
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.sprites import Art
from rhythm_dungeon.ui.menus.menu import Menu, MenuItem
from rhythm_dungeon.ui.menus.pages import MenuPage
from rhythm_dungeon.ui.menus.panel import LINE, MARGIN, Panel, draw_portrait_box

_COLUMNS = 6
_TOP, _CARD_HEIGHT = 46, 92
_PORTRAIT_HEIGHT = 68


class HeroPage(MenuPage):
    """This page has a card for each hero. A locked one is a silhouette, and cannot be chosen."""

    size = (412, 214)

    def __init__(
        self,
        library: Library,
        art: Art,
        rescued: Collection[str],
        line: str,
        choose: Callable[[str], None],
    ) -> None:
        self._heroes, self._art, self._line = library.own_rules.heroes, art, line
        self._tasks = {each.hero: each.task for each in locked_heroes(library, rescued)}
        items = [
            MenuItem(hero.title, None if name in self._tasks else partial(choose, name))
            for name, hero in self._heroes.items()
        ]
        super().__init__(Menu(lambda: items, min(len(items), _COLUMNS)))

    def select(self, name: str) -> None:
        """Moves the selection to a hero, unless it is unknown or locked."""
        if name in self._heroes and name not in self._tasks:
            self.menu.row = list(self._heroes).index(name)

    def fill_in(self, panel: Panel) -> None:
        panel.heading("Choose a hero", self._line)
        names = list(self._heroes)
        cards = (MARGIN, _TOP, panel.inner_width, _CARD_HEIGHT)
        for index, item, (left, top, width, height) in self.menu.lay_out(
            panel, cards, _CARD_HEIGHT
        ):
            hero, is_chosen = self._heroes[names[index]], index == self.menu.row
            is_free = names[index] not in self._tasks
            panel.stretch("bar" if is_chosen else "card", (left + 1, top, width - 2, height))
            sprite = armed_sprite(hero.sprite, hero.weapon)
            draw_portrait_box(
                panel,
                (left + 4, top + 4, width - 8, _PORTRAIT_HEIGHT),
                self._art.portrait(sprite, panel.motion.step if is_chosen and is_free else 0),
                palette.TEAL if is_chosen else palette.STONE,
                known=is_free,
            )
            colour = (palette.GOLD if is_chosen else palette.WHITE) if is_free else palette.MIST
            name_top, room = top + _PORTRAIT_HEIGHT + 7, int(width) - 4
            panel.write(item.label, left + width / 2, name_top, colour, anchor=0.5, room=room)
        name, top = names[self.menu.row], _TOP + _CARD_HEIGHT + 5
        box = (2 * MARGIN, top, panel.width - 4 * MARGIN, 2 * LINE)
        panel.paragraph(self._heroes[name].description, box, palette.CREAM)
        if task := self._tasks.get(name):
            words = f"Locked. {task}"
            panel.write(words, panel.middle, top + 2 * LINE + 2, palette.ORANGE, anchor=0.5)
        choose = "" if task else "{confirm}: choose   "
        panel.keys(f"{{arrows}}: look   {choose}{{back}}: back")

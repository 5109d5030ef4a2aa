"""The level-up panel shows the skills on offer as cards, and lets the player choose one."""

from collections.abc import Callable
from functools import partial

from arcade import key

from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.hero.commands import SKILLS, Command
from rhythm_dungeon.engine.world.frame import Frame, Player
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.canvas import Box
from rhythm_dungeon.ui.drawing.sprites import Art
from rhythm_dungeon.ui.input.controls import KEYBOARD
from rhythm_dungeon.ui.input.prompts import draw_cap, expand_prompt
from rhythm_dungeon.ui.menus.menu import Menu, MenuItem
from rhythm_dungeon.ui.menus.pages import MenuPage
from rhythm_dungeon.ui.menus.panel import LINE, Panel, draw_portrait_box
from rhythm_dungeon.ui.play.input_router import SKILL_KEYS
from rhythm_dungeon.ui.play.item_labels import ItemLabel, offered_skill_labels

_CARD_SIZE = (122, 146)
_GAP = 6
_TOP = 47
_PORTRAIT_HEIGHT = 66
_MENU_KEYS = {key.LEFT: key.UP, key.RIGHT: key.DOWN}
"""The cards lie side by side, but they are the rows of a menu, which moves up and down."""


def can_choose_skill(frame: Frame) -> bool:
    """Says whether a skill is on offer and the hero can safely spend a beat on choosing it."""
    return (
        bool(frame.player.offer)
        and frame.outcome is None
        and not frame.player.struggles_left
        and not any(body.hunts_player for body in frame.awake)
        and all(mark.tile != frame.player.tile for mark in frame.marks)
    )


class SkillChoicePanel(MenuPage):
    """This panel shows a card for each skill on offer, and calls `take` with the chosen command."""

    confirming_direction = key.UP

    def __init__(
        self, player: Player, rules: Rules, art: Art, take: Callable[[Command], None]
    ) -> None:
        self._labels = offered_skill_labels(player, rules)
        self._level, self._art = player.level, art
        pairs = zip(self._labels, SKILLS, strict=False)
        items = [MenuItem(label.name, partial(take, command)) for label, command in pairs]
        super().__init__(Menu(lambda: items))

    def press(self, symbol: int) -> str | None:
        if symbol in SKILL_KEYS and (index := SKILLS.index(SKILL_KEYS[symbol])) < len(self._labels):
            self.menu.row, symbol = index, key.ENTER
        return self.menu.press(_MENU_KEYS.get(symbol, symbol))

    def fill_in(self, panel: Panel) -> None:
        panel.heading(f"Level {self._level}!", "Choose a skill", palette.TEAL)
        step = _CARD_SIZE[0] + _GAP
        left = panel.middle - (len(self._labels) * step - _GAP) // 2
        for index, label in enumerate(self._labels):
            self.menu.place(panel, index, box := (left + index * step, _TOP, *_CARD_SIZE))
            self._draw_card(panel, box, label, index)
        look = "{left}: back   {right}: next" if self.directions_only else "{arrows}: look"
        panel.keys(f"{look}   {{confirm}}: take it")

    def _draw_card(self, panel: Panel, box: Box, label: ItemLabel, index: int) -> None:
        (left, top, width, height), chosen = box, index == self.menu.row
        if chosen:
            top -= 1 + round(panel.motion.bounce)
        middle, inner_width = left + width / 2, int(width) - 12
        name_top = top + _PORTRAIT_HEIGHT + 9
        panel.stretch("bar" if chosen else "card", (left, top, width, height))
        colour = palette.TEAL if chosen else palette.STONE
        draw_portrait_box(
            panel,
            (left + 6, top + 6, inner_width, _PORTRAIT_HEIGHT),
            self._art.picture(label.sprite),
            colour,
        )
        if panel.bindings.device is KEYBOARD and panel.motion.arrival == 1:
            corner = panel.pixels((left + 9, top + 9, 0, 0))[:2]
            name = expand_prompt(f"{{skill_{index + 1}}}", panel.bindings)
            draw_cap(panel.canvas, name, corner, panel.zoom)
        panel.write(label.name, middle, name_top, palette.GOLD, anchor=0.5, room=inner_width)
        lines = 3 if label.note else 4
        panel.paragraph(
            label.description, (left + 6, name_top + LINE + 2, inner_width, lines * LINE)
        )
        panel.write(
            label.note, middle, top + height - 17, palette.MIST, anchor=0.5, room=inner_width
        )

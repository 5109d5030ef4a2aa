"""The skills that a new level offers, as cards."""

from collections.abc import Callable
from functools import partial

from arcade import key

from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.hero.commands import SKILLS, Command
from rhythm_dungeon.engine.world.bodies import Awareness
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

_CARD = (122, 146)
_GAP = 6
_TOP = 47
_NICHE = 66
_AS_ROWS = {key.LEFT: key.UP, key.RIGHT: key.DOWN}


def is_time_to_choose(frame: Frame) -> bool:
    """Choosing takes a beat, so it must be one on which the hero can stand still."""
    return (
        bool(frame.player.offer)
        and frame.outcome is None
        and not frame.player.struggles_left
        and all(body.awareness is not Awareness.ALERT for body in frame.awake)
        and all(mark.tile != frame.player.tile for mark in frame.marks)
    )


class ChoicePanel(MenuPage):
    def __init__(
        self, player: Player, rules: Rules, art: Art, take: Callable[[Command], None]
    ) -> None:
        self._labels, self._level, self._art = (
            offered_skill_labels(player, rules),
            player.level,
            art,
        )
        pairs = zip(self._labels, SKILLS, strict=False)
        items = [MenuItem(label.name, partial(take, command)) for label, command in pairs]
        super().__init__(Menu(lambda: items))

    def press(self, symbol: int) -> str | None:
        if symbol in SKILL_KEYS and (place := SKILLS.index(SKILL_KEYS[symbol])) < len(self._labels):
            self.menu.row, symbol = place, key.ENTER
        return self.menu.press(_AS_ROWS.get(symbol, symbol))

    def fill_in(self, panel: Panel) -> None:
        panel.heading(f"Level {self._level}!", "Choose a skill", palette.TEAL)
        step = _CARD[0] + _GAP
        left = panel.middle - (len(self._labels) * step - _GAP) // 2
        for place, label in enumerate(self._labels):
            self.menu.place(panel, place, box := (left + place * step, _TOP, *_CARD))
            self._draw_card(panel, box, label, place)
        panel.keys("{arrows}: look   {confirm}: take it")

    def _draw_card(self, panel: Panel, box: Box, label: ItemLabel, place: int) -> None:
        (left, top, width, height), chosen = box, place == self.menu.row
        top -= (1 + round(panel.motion.bounce)) * chosen
        middle, room, below = left + width / 2, int(width) - 12, top + _NICHE + 9
        panel.stretch("bar" if chosen else "card", (left, top, width, height))
        light = palette.TEAL if chosen else palette.STONE
        draw_portrait_box(
            panel, (left + 6, top + 6, room, _NICHE), self._art.picture(label.sprite), light
        )
        if panel.bindings.device is KEYBOARD and panel.motion.arrival == 1:
            corner = panel.pixels((left + 9, top + 9, 0, 0))[:2]
            name = expand_prompt(f"{{skill_{place + 1}}}", panel.bindings)
            draw_cap(panel.canvas, name, corner, panel.zoom)
        panel.write(label.name, middle, below, palette.GOLD, anchor=0.5, room=room)
        panel.paragraph(
            label.description,
            (left + 6, below + LINE + 2, room, 3 * LINE + LINE * (not label.note)),
        )
        panel.write(label.note, middle, top + height - 17, palette.MIST, anchor=0.5, room=room)

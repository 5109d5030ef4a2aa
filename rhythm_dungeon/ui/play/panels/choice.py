"""The skills that a new level offers, as cards."""

from collections.abc import Callable
from functools import partial

from arcade import key

from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.hero.commands import SKILLS, Command
from rhythm_dungeon.engine.world.bodies import Awareness
from rhythm_dungeon.engine.world.frame import Frame, Player
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.art import Art
from rhythm_dungeon.ui.drawing.canvas import Box, Canvas
from rhythm_dungeon.ui.drawing.palette import faded
from rhythm_dungeon.ui.menus.menu import Item, Menu
from rhythm_dungeon.ui.menus.sheet import Sheet
from rhythm_dungeon.ui.play.controls import SKILL_KEYS
from rhythm_dungeon.ui.play.panels.panel import Panel
from rhythm_dungeon.ui.play.wares import Label, offered

_SIZE = (404, 212)
_CARD = (120, 134)
_GAP = 8
_TOP = 49
_MOST_LETTERS = 80
_AS_ROWS = {key.LEFT: key.UP, key.A: key.UP, key.RIGHT: key.DOWN, key.D: key.DOWN}


def is_time_to_choose(frame: Frame) -> bool:
    """Choosing takes a beat, so it must be one on which the hero can stand still."""
    return (
        bool(frame.player.offer)
        and frame.outcome is None
        and not frame.player.struggles_left
        and all(body.awareness is not Awareness.ALERT for body in frame.awake)
        and all(mark.tile != frame.player.tile for mark in frame.marks)
    )


class ChoicePanel(Panel):
    def __init__(
        self, player: Player, rules: Rules, art: Art, take: Callable[[Command], None]
    ) -> None:
        self._labels, self._level, self._art = offered(player, rules), player.level, art
        pairs = zip(self._labels, SKILLS, strict=False)
        items = [Item(label.name, partial(take, command)) for label, command in pairs]
        self.menu = Menu(lambda: items)

    def press(self, symbol: int) -> str | None:
        if symbol in SKILL_KEYS and (place := SKILLS.index(SKILL_KEYS[symbol])) < len(self._labels):
            self.menu.row, symbol = place, key.ENTER
        return self.menu.press(_AS_ROWS.get(symbol, symbol))

    def draw(self, canvas: Canvas, window_size: tuple[int, int]) -> None:
        sheet, step = Sheet(canvas, window_size, _SIZE), _CARD[0] + _GAP
        sheet.heading(f"Level {self._level}!", "Choose a skill", palette.CYAN)
        left = sheet.middle - (len(self._labels) * step - _GAP) // 2
        for place, label in enumerate(self._labels):
            box = (left + place * step, _TOP, *_CARD)
            self.menu.boxes[place] = sheet.pixels(box)
            self._draw_card(sheet, box, label, place)
        sheet.keys("1, 2, 3: take it     Left, Right, Enter: choose")

    def _draw_card(self, sheet: Sheet, box: Box, label: Label, place: int) -> None:
        (left, top, width, _), chosen = box, place == self.menu.row
        middle, edge = left + width / 2, palette.GOLD if chosen else palette.STONE
        sheet.fill(box, faded(palette.STONE, 0.4) if chosen else palette.INK)
        sheet.outline(box, edge, 1 + chosen)
        sheet.fill((left, top, 15, 15), edge)
        sheet.write(str(place + 1), left + 8, top + 1, anchor=0.5)
        sheet.put(self._art.picture(label.sprite), (middle - 16, top + 10, 32, 32))
        room, colour = int(width) - 12, palette.GOLD if chosen else palette.CREAM
        sheet.write(label.name, middle, top + 46, colour, anchor=0.5, room=room)
        sheet.write(label.note, middle, top + 58, palette.MIST, anchor=0.5, room=room)
        sheet.paragraph(label.description[:_MOST_LETTERS], top + 76, column=(int(left) + 6, room))

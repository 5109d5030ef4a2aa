"""The pause menu, with a page for all that the hero carries and one for the keys."""

from collections.abc import Callable
from dataclasses import dataclass

from arcade import key

from rhythm_dungeon.game.conductor import Stepped
from rhythm_dungeon.game.programme import Programme
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.art import Art
from rhythm_dungeon.ui.drawing.canvas import Canvas
from rhythm_dungeon.ui.jukebox import Jukebox
from rhythm_dungeon.ui.menus.menu import ROW, Item, Menu
from rhythm_dungeon.ui.menus.sheet import MARGIN, Sheet
from rhythm_dungeon.ui.play.controls import HELP
from rhythm_dungeon.ui.play.panels.doors import Doors
from rhythm_dungeon.ui.play.panels.panel import Panel
from rhythm_dungeon.ui.play.wares import Label, carried, titled

_SIZE = (412, 222)
_MENU_WIDTH = 180
_TABS_TOP = 34
_TOP = 54
_TURNS = {key.LEFT: -1, key.RIGHT: 1, key.TAB: 1}
_MOST_LETTERS = 160


@dataclass(frozen=True)
class Occasion:
    """What is being paused."""

    facts: tuple[tuple[str, str], ...] = ()
    saves: bool = False
    """Whether leaving it saves it."""


class PausePanel(Panel):
    def __init__(
        self,
        jukebox: Jukebox,
        doors: Doors,
        programme: Programme[Stepped],
        art: Callable[[], Art],
        occasion: Occasion,
    ) -> None:
        self._jukebox, self._doors, self._programme = jukebox, doors, programme
        self._art, self._occasion = art, occasion
        self._main = Menu(self._items)
        self._carried = Menu(self._carried_items)
        keys = Menu(lambda: [Item(move, value=keys) for move, keys in HELP])
        self._pages = {"Menu": self._main, "Carried": self._carried, "Keys": keys}
        self.open()

    def open(self) -> None:
        self.menu, self._main.row = self._main, 0

    def press(self, symbol: int) -> str | None:
        if symbol in _TURNS:
            menus = list(self._pages.values())
            self.menu = menus[(menus.index(self.menu) + _TURNS[symbol]) % len(menus)]
            return "menu_move"
        return (self._main if symbol in (key.R, key.Q) else self.menu).press(symbol)

    def draw(self, canvas: Canvas, window_size: tuple[int, int]) -> None:
        sheet = Sheet(canvas, window_size, _SIZE)
        sheet.heading("Paused")
        self._draw_tabs(sheet)
        left = MARGIN + _MENU_WIDTH + 14
        column = (left, sheet.width - MARGIN - left)
        if self.menu in (self._main, self._carried):
            sheet.fill((left - 7, _TOP, 1, 9 * ROW), palette.STONE)
            self.menu.draw(sheet, (MARGIN, _TOP, _MENU_WIDTH, 9 * ROW))
            (self._draw_facts if self.menu is self._main else self._draw_carried)(sheet, column)
        else:
            self.menu.draw(sheet, (sheet.middle - 160, _TOP, 320, 10 * ROW))
        if item := self.menu.selected:
            sheet.write(item.hint, sheet.middle, sheet.foot - 17, palette.MIST, anchor=0.5)
        again = "R: start again     " * bool(self._doors.exits.start_again)
        sheet.keys(f"Left, Right: page     Esc: go on     {again}Q: quit")

    def _draw_tabs(self, sheet: Sheet) -> None:
        sheet.fill((MARGIN, _TABS_TOP + 14, sheet.inner_width, 1), palette.STONE)
        for place, (name, menu) in enumerate(self._pages.items(), -1):
            middle, shown = sheet.middle + 70 * place, menu is self.menu
            sheet.write(
                name, middle, _TABS_TOP, palette.GOLD if shown else palette.MIST, anchor=0.5
            )
            if shown:
                sheet.fill((middle - 28, _TABS_TOP + 13, 56, 2), palette.GOLD)

    def _draw_facts(self, sheet: Sheet, column: tuple[int, int]) -> None:
        frame, (left, width) = self._programme.conductor.run.frame, column
        player = frame.player
        facts = (
            *self._occasion.facts,
            ("Difficulty", titled(frame.difficulty)),
            ("Beat", f"{frame.beat:,}"),
            ("Health", f"{player.health} of {player.full_health}"),
            ("Damage", str(player.damage)),
            ("Beats to a strike", f"{player.attack_beats:g}"),
        )
        title = self._programme.stage.level.title
        sheet.write(title, left + width / 2, _TOP + 1, palette.CREAM, anchor=0.5, room=width)
        sheet.figures(facts, (left, _TOP + 1 + ROW, width, ROW))

    def _draw_carried(self, sheet: Sheet, column: tuple[int, int]) -> None:
        labels, middle = self._labels(), column[0] + column[1] // 2
        if not labels:
            sheet.paragraph("Your hands are empty.", _TOP + 50, palette.MIST, column)
            return
        label = labels[self.menu.row]
        sheet.put(self._art().picture(label.sprite), (middle - 24, _TOP, 48, 48))
        sheet.write(label.name, middle, _TOP + 52, palette.GOLD, anchor=0.5, room=column[1])
        sheet.paragraph(label.description[:_MOST_LETTERS], _TOP + 68, column=column)

    def _labels(self) -> list[Label]:
        return carried(self._programme.conductor.run.frame.player, self._programme.stage.rules)

    def _carried_items(self) -> list[Item]:
        picture = self._art().picture
        return [Item(it.name, value=it.note, icon=picture(it.sprite)) for it in self._labels()]

    def _items(self) -> list[Item]:
        doors, jukebox = self._doors, self._jukebox
        speaker, latency, again = jukebox.speaker, jukebox.delays.latency, doors.exits.start_again
        device = "none" if speaker.trouble else speaker.heard_on or ""
        counts_in = self._programme.conductor.judges
        return [
            Item("Go on", doors.go_on, hint="The world waits for a count-in" * counts_in),
            *([Item("Start again", again, shortcut=key.R)] if again else []),
            Item(
                "Songs",
                doors.songs,
                jukebox.song.path.stem,
                hint="Pick a song or mend its beat. Or drop one on the window",
            ),
            Item("Device", doors.devices, device, hint="Choose the speakers or headphones"),
            Item(
                "Timing",
                doors.timing,
                f"{latency.audio_ms} ms",
                hint="Allow for late sound and a late picture",
            ),
            *doors.exits.items(self._occasion.saves),
        ]

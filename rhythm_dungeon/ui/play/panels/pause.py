"""The pause menu has pages for the hero's gear and the keys. Another panel reports lost sound."""

from collections.abc import Callable
from dataclasses import dataclass

from arcade import key

from rhythm_dungeon.game.conductor import Steppable
from rhythm_dungeon.game.sessions import Session
from rhythm_dungeon.ui.context import AppContext
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.canvas import Canvas
from rhythm_dungeon.ui.drawing.sprites import Art
from rhythm_dungeon.ui.input.bindings import Bindings
from rhythm_dungeon.ui.input.controls import KEYBOARD
from rhythm_dungeon.ui.input.prompts import help_rows
from rhythm_dungeon.ui.menus.menu import MOVE_SOUND, ROW, Menu, MenuItem
from rhythm_dungeon.ui.menus.pages import MenuPage
from rhythm_dungeon.ui.menus.panel import LINE, MARGIN, Panel, Tabs, draw_portrait_box
from rhythm_dungeon.ui.notices import readable_name, song_title
from rhythm_dungeon.ui.play.item_labels import ItemLabel, inventory_labels

# MERGED doors: Where a panel's menu can lead.


@dataclass(frozen=True)
class Exits:
    """The ways out of a level. None is one that there is not."""

    quit: Callable[[], None]
    title: Callable[[], None] | None = None
    start_again: Callable[[], None] | None = None

    def items(self, saving: bool = False) -> list[MenuItem]:
        hint = "Continue, on the title screen, goes on from this very beat" * saving
        title = "Save and go to the title" if saving else "Back to the title"
        return [
            *([MenuItem(title, self.title, hint=hint)] if self.title else []),
            MenuItem("Save and quit" if saving else "Quit", self.quit, shortcut=key.Q, hint=hint),
        ]


@dataclass(frozen=True)
class PauseActions:
    go_on: Callable[[], None]
    songs: Callable[[], None]
    devices: Callable[[], None]
    settings: Callable[[], None]
    calibration: Callable[[], None]
    exits: Exits


# MERGED no_sound:


class NoSoundPanel(MenuPage):
    size = (330, 142)

    def __init__(self, context: AppContext, doors: PauseActions) -> None:
        items = (
            MenuItem("Go on in silence", context.music_player.go_on_in_silence),
            MenuItem("Choose another device", doors.devices),
            MenuItem("Quit", doors.exits.quit, shortcut=key.Q),
        )
        super().__init__(Menu(lambda: items))
        self._audio_output = context.music_player.audio_output

    def fill_in(self, panel: Panel) -> None:
        panel.heading("No sound", cloth=palette.ORANGE)
        panel.write(f"{self._audio_output.trouble}.", panel.middle, 32, anchor=0.5, keep_end=True)
        words = "The game goes on by itself when the sound is back."
        panel.write(words, panel.middle, 46, palette.MIST, anchor=0.5)
        self.menu.draw(panel, (panel.middle - 80, 68, 160, 3 * ROW), centred=True)
        panel.keys("{confirm}: choose   {back}: menu")


# MERGED pause: The pause menu, with a page for all that the hero carries and one for the keys.

_MENU_WIDTH = 176
_TOP = 52
_TALL_ROW = 18
_NICHE = 70


@dataclass(frozen=True)
class Occasion:
    """What is being paused."""

    facts: tuple[tuple[str, str], ...] = ()
    saves: bool = False
    """Whether leaving it saves it."""


class PausePanel(MenuPage):
    def __init__(
        self,
        context: AppContext,
        doors: PauseActions,
        session: Session[Steppable],
        art: Callable[[], Art],
        occasion: Occasion,
    ) -> None:
        self._context, self._doors, self._session = context, doors, session
        self._art, self._occasion = art, occasion
        self._main = Menu(self._items)
        self._tabs = Tabs(("Menu", "Carried", "Controls"))
        self._pages = (
            (self._main, self._draw_main),
            (Menu(self._carried_items), self._draw_carried),
            (Menu(self._key_items), self._draw_keys),
        )
        super().__init__(self._main)

    def open(self) -> None:
        self.menu, self._main.row = self._main, 0
        self._tabs.show(0)
        self.motion.start_again()

    def press(self, symbol: int) -> str | None:
        if self._tabs.press(symbol):
            self.menu = self._pages[self._tabs.shown][0]
            return MOVE_SOUND
        return (self._main if symbol in (key.R, key.Q) else self.menu).press(symbol)

    def draw(self, canvas: Canvas, bindings: Bindings, window_size: tuple[int, int]) -> None:
        self.menu = self._pages[self._tabs.shown][0]  # The mouse may have turned the page.
        super().draw(canvas, bindings, window_size)

    def fill_in(self, panel: Panel) -> None:
        panel.heading("Paused")
        self._tabs.draw(panel)
        self._pages[self._tabs.shown][1](panel)
        choose = "{confirm}: choose   " * (self.menu is self._main)
        again = "R: start again   " * bool(self._doors.exits.start_again)
        panel.keys(f"{choose}{{back}}: go on", f"{again}Q: quit")

    def _draw_main(self, panel: Panel) -> None:
        self.menu.draw(panel, (MARGIN, _TOP, _MENU_WIDTH, 7 * _TALL_ROW), _TALL_ROW)
        panel.hint(self.menu.hint)
        frame, (left, width) = self._session.conductor.attempt.frame, _side_column(panel)
        player = frame.player
        facts = (
            *self._occasion.facts,
            ("Difficulty", readable_name(frame.difficulty)),
            ("Beat", f"{frame.beat:,}"),
            ("Health", f"{player.health} of {player.full_health}"),
            ("Damage", str(player.damage)),
            (
                "Strikes",
                f"every {player.attack_beats:g} beats"
                if player.attack_beats != 1
                else "every beat",
            ),
        )
        panel.stretch("card", (left, _TOP, width, 24 + len(facts) * ROW))
        title = self._session.loaded.level.title
        panel.write(title, left + width / 2, _TOP + 3, palette.GOLD, anchor=0.5, room=width - 12)
        panel.figures(facts, (left + 8, _TOP + 19, width - 15, ROW))

    def _draw_carried(self, panel: Panel) -> None:
        labels, (left, width) = self._labels(), _side_column(panel)
        if not labels:
            panel.write("Your hands are empty.", panel.middle, 112, palette.MIST, anchor=0.5)
            return
        self.menu.draw(panel, (MARGIN, _TOP, _MENU_WIDTH, 8 * _TALL_ROW), _TALL_ROW)
        label, top = labels[self.menu.row], _TOP + _NICHE + 4
        draw_portrait_box(panel, (left, _TOP, width, _NICHE), self._art().picture(label.sprite))
        panel.write(label.name, left + width / 2, top, palette.GOLD, anchor=0.5, room=width)
        panel.paragraph(label.description, (left, top + LINE + 2, width, 5 * LINE))

    def _draw_keys(self, panel: Panel) -> None:
        self.menu.draw(panel, (panel.middle - 160, _TOP, 320, 10 * ROW))

    def _labels(self) -> list[ItemLabel]:
        return inventory_labels(
            self._session.conductor.attempt.frame.player, self._session.loaded.rules
        )

    def _carried_items(self) -> list[MenuItem]:
        picture = self._art().picture
        return [MenuItem(it.name, value=it.note, icon=picture(it.sprite)) for it in self._labels()]

    def _key_items(self) -> list[MenuItem]:
        rows = help_rows(self._context.input_state.active)
        return [MenuItem(move, value=keys) for move, keys in rows]

    def _items(self) -> list[MenuItem]:
        doors, again = self._doors, self._doors.exits.start_again
        counts_in = self._session.conductor.judges
        song = song_title(self._context.music_player.song.path)
        songs = "Pick a song or mend its beat. Or drop one on the window"
        return [
            MenuItem("Go on", doors.go_on, hint="The world waits for a count-in" * counts_in),
            *([MenuItem("Start again", again, shortcut=key.R)] if again else []),
            MenuItem("Songs", doors.songs, song, hint=songs),
            MenuItem("Settings", doors.settings, hint="Sound, timing, picture and controls"),
            *self._answers(),
            *doors.exits.items(self._occasion.saves),
        ]

    def _answers(self) -> list[MenuItem]:
        """To the offer of calibration. A keyboard has F6 and F7 for them."""
        delays = self._context.delays
        if self._context.input_state.device is KEYBOARD or not (offer := delays.offer):
            return []
        return [
            MenuItem("Calibrate", self._doors.calibration, hint=offer, colour=palette.GOLD),
            MenuItem("Do not calibrate", delays.decline, hint="It stays in the settings"),
        ]


def _side_column(panel: Panel) -> tuple[int, int]:
    """Its left and its width."""
    left = MARGIN + _MENU_WIDTH + 12
    return left, panel.width - MARGIN - 2 - left

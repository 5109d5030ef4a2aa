"""The pause menu has pages for gear, keys and hints. Others report lost sound, or ask."""

from collections.abc import Callable, Sequence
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
from rhythm_dungeon.ui.input.prompts import expand_prompt, help_rows
from rhythm_dungeon.ui.menus.menu import MOVE_SOUND, ROW, Menu, MenuItem
from rhythm_dungeon.ui.menus.pages import MenuPage
from rhythm_dungeon.ui.menus.panel import LINE, MARGIN, Panel, Tabs, draw_portrait_box
from rhythm_dungeon.ui.notices import readable_name, song_title
from rhythm_dungeon.ui.play.hint_queue import HintQueue, ShownHint
from rhythm_dungeon.ui.play.item_labels import ItemLabel, inventory_labels, status_labels
from rhythm_dungeon.ui.play.panels.legend import GROUND, PIECES, SIGNALS, draw_legend

_MENU_WIDTH = 176
_TOP = 52
_TALL_ROW = 18
_PORTRAIT_HEIGHT = 70
_HINTS_AGAIN = "Each hint will be shown once more, when its subject next comes up."
_NO_HINTS = "Each hint is shown once in play, and is then kept here."


@dataclass(frozen=True)
class Exits:
    """These callbacks leave or restart a level. One that is None is not on offer."""

    quit: Callable[[], None]
    title: Callable[[], None] | None = None
    start_again: Callable[[], None] | None = None

    def items(self, saving: bool = False) -> list[MenuItem]:
        """Returns the menu items that leave the level. If `saving`, they say that they save."""
        hint = "Continue, on the title screen, goes on from this very beat" if saving else ""
        title = "Save and go to the title" if saving else "Back to the title"
        return [
            *([MenuItem(title, self.title, hint=hint)] if self.title else []),
            MenuItem("Save and quit" if saving else "Quit", self.quit, shortcut=key.Q, hint=hint),
        ]


@dataclass(frozen=True)
class PauseActions:
    """These callbacks resume play, open another screen, or leave the level, from a pause."""

    resume: Callable[[], None]
    songs: Callable[[], None]
    devices: Callable[[], None]
    settings: Callable[[], None]
    calibration: Callable[[], None]
    exits: Exits


@dataclass(frozen=True)
class PauseInfo:
    """This is what the pause menu needs to know about the level, run or replay that it pauses."""

    facts: tuple[tuple[str, str], ...] = ()
    """These labels and values, such as the seed, are listed above the hero's figures."""
    saves_on_exit: bool = False
    hints: HintQueue | None = None


class PausePanel(MenuPage):
    """This panel is the pause menu, with tabs for the inventory, the controls and a run's hints."""

    def __init__(
        self,
        context: AppContext,
        actions: PauseActions,
        session: Session[Steppable],
        art: Callable[[], Art],
        pause_info: PauseInfo,
    ) -> None:
        self._context, self._actions, self._session = context, actions, session
        self._art, self._pause_info = art, pause_info
        self._main_menu = Menu(self._main_items)
        self._tabs = Tabs(
            (
                "Menu",
                "Carried",
                "Controls",
                "Signals",
                "Pieces",
                "Ground",
                "Statuses",
                *(["Hints"] if pause_info.hints else []),
            )
        )
        self._pages = (
            (self._main_menu, self._draw_main),
            (Menu(self._inventory_items), self._draw_inventory),
            (Menu(self._control_items), self._draw_controls),
            (Menu(list), self._draw_signals),
            (Menu(list), self._draw_pieces),
            (Menu(list), self._draw_ground),
            (Menu(self._status_items), self._draw_statuses),
            (Menu(self._hint_items), self._draw_hints),
        )
        super().__init__(self._main_menu)

    def open(self) -> None:
        """Goes back to the first row of the first tab, and restarts the opening animation."""
        self.menu, self._main_menu.row = self._main_menu, 0
        self._tabs.show(0)
        self.motion.start_again()

    def press(self, symbol: int) -> str | None:
        if self._tabs.press(symbol):
            self.menu = self._pages[self._tabs.shown][0]
            return MOVE_SOUND
        return (self._main_menu if symbol in (key.R, key.Q) else self.menu).press(symbol)

    def draw(self, canvas: Canvas, bindings: Bindings, window_size: tuple[int, int]) -> None:
        self.menu = self._pages[self._tabs.shown][0]  # The mouse may have turned the page.
        super().draw(canvas, bindings, window_size)

    def fill_in(self, panel: Panel) -> None:
        panel.heading("Paused")
        self._tabs.draw(panel)
        self._pages[self._tabs.shown][1](panel)
        choose = "{confirm}: choose   " if self.menu is self._main_menu else ""
        again = "R: start again   " if self._actions.exits.start_again else ""
        panel.keys(f"{choose}{{back}}: go on", f"{again}Q: quit")

    def _draw_main(self, panel: Panel) -> None:
        self.menu.draw(panel, (MARGIN, _TOP, _MENU_WIDTH, 7 * _TALL_ROW), _TALL_ROW)
        panel.hint(self.menu.hint)
        frame, (left, width) = self._session.conductor.attempt.frame, _side_column(panel)
        player = frame.player
        facts = (
            *self._pause_info.facts,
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

    def _draw_inventory(self, panel: Panel) -> None:
        if labels := self._inventory_labels():
            self._draw_labels(panel, labels)
        else:
            panel.write("Your hands are empty.", panel.middle, 112, palette.MIST, anchor=0.5)

    def _draw_statuses(self, panel: Panel) -> None:
        self._draw_labels(panel, status_labels(self._session.loaded.rules))

    def _draw_labels(self, panel: Panel, labels: Sequence[ItemLabel]) -> None:
        """Draws the page's list, and beside it the picture and description of the chosen row."""
        left, width = _side_column(panel)
        self.menu.draw(panel, (MARGIN, _TOP, _MENU_WIDTH, 8 * _TALL_ROW), _TALL_ROW)
        label, top = labels[self.menu.row], _TOP + _PORTRAIT_HEIGHT + 4
        draw_portrait_box(
            panel, (left, _TOP, width, _PORTRAIT_HEIGHT), self._art().picture(label.sprite)
        )
        panel.write(label.name, left + width / 2, top, palette.GOLD, anchor=0.5, room=width)
        panel.paragraph(label.description, (left, top + LINE + 2, width, 5 * LINE))

    def _draw_controls(self, panel: Panel) -> None:
        self.menu.draw(panel, (panel.middle - 160, _TOP, 320, 10 * ROW))

    def _draw_signals(self, panel: Panel) -> None:
        draw_legend(panel, self._art(), _TOP + 2, SIGNALS)

    def _draw_pieces(self, panel: Panel) -> None:
        draw_legend(panel, self._art(), _TOP + 2, PIECES)

    def _draw_ground(self, panel: Panel) -> None:
        draw_legend(panel, self._art(), _TOP + 2, GROUND)

    def _draw_hints(self, panel: Panel) -> None:
        history, (left, width) = self._hint_history(), _side_column(panel)
        self.menu.draw(panel, (MARGIN, _TOP, _MENU_WIDTH, 8 * _TALL_ROW), _TALL_ROW)
        if self.menu.row < len(history):
            hint = history[self.menu.row]
            sprite, words = hint.definition.sprite, " ".join(hint.words.split())
        else:
            sprite, words = "things/sign", _HINTS_AGAIN if history else _NO_HINTS
        picture = self._art().picture(sprite)
        draw_portrait_box(panel, (left, _TOP, width, _PORTRAIT_HEIGHT), picture)
        words = expand_prompt(words, self._context.input_state.active)
        panel.paragraph(words, (left, _TOP + _PORTRAIT_HEIGHT + 4, width, 6 * LINE))

    def _hint_history(self) -> list[ShownHint]:
        return self._pause_info.hints.history() if self._pause_info.hints else []

    def _hint_items(self) -> list[MenuItem]:
        items = [
            MenuItem(readable_name(hint.name), icon=self._art().picture(hint.definition.sprite))
            for hint in self._hint_history()
        ]
        return [*items, MenuItem("Show all hints again", self._reset_hints, colour=palette.GOLD)]

    def _reset_hints(self) -> None:
        if hints := self._pause_info.hints:
            hints.show_again()
            self.menu.row = 0

    def _inventory_labels(self) -> list[ItemLabel]:
        return inventory_labels(
            self._session.conductor.attempt.frame.player, self._session.loaded.rules
        )

    def _inventory_items(self) -> list[MenuItem]:
        return self._label_items(self._inventory_labels())

    def _status_items(self) -> list[MenuItem]:
        return self._label_items(status_labels(self._session.loaded.rules))

    def _label_items(self, labels: Sequence[ItemLabel]) -> list[MenuItem]:
        picture = self._art().picture
        return [
            MenuItem(
                label.name,
                value=label.note or readable_name(label.family),
                icon=picture(label.sprite),
            )
            for label in labels
        ]

    def _control_items(self) -> list[MenuItem]:
        rows = help_rows(self._context.input_state.active)
        return [MenuItem(move, value=keys) for move, keys in rows]

    def _main_items(self) -> list[MenuItem]:
        actions, again = self._actions, self._actions.exits.start_again
        resume_hint = "The world waits for a count-in" if self._session.conductor.judges else ""
        song = song_title(self._context.music_player.song.path)
        songs_hint = "Choose a song or adjust its beat, or drop a file on the window"
        return [
            MenuItem("Go on", actions.resume, hint=resume_hint),
            *([MenuItem("Start again", again, shortcut=key.R)] if again else []),
            MenuItem("Songs", actions.songs, song, hint=songs_hint),
            MenuItem("Settings", actions.settings, hint="Sound, timing, picture and controls"),
            *self._calibration_items(),
            *actions.exits.items(self._pause_info.saves_on_exit),
        ]

    def _calibration_items(self) -> list[MenuItem]:
        """Returns the items that answer an offer to calibrate. A keyboard uses F6 and F7."""
        delays = self._context.delays
        if self._context.input_state.device is KEYBOARD or not (offer := delays.offer):
            return []
        return [
            MenuItem("Calibrate", self._actions.calibration, hint=offer, colour=palette.GOLD),
            MenuItem("Do not calibrate", delays.decline, hint="It stays in the settings"),
        ]


def _side_column(panel: Panel) -> tuple[int, int]:
    """Returns the left edge and the width of the column beside the menu."""
    left = MARGIN + _MENU_WIDTH + 12
    return left, panel.width - MARGIN - 2 - left


class NoSoundPanel(MenuPage):
    """This panel says why the sound was lost, and offers silence or another device."""

    size = (330, 142)

    def __init__(self, context: AppContext, actions: PauseActions) -> None:
        items = (
            MenuItem("Go on in silence", context.music_player.continue_in_silence),
            MenuItem("Choose another device", actions.devices),
            MenuItem("Quit", actions.exits.quit, shortcut=key.Q),
        )
        super().__init__(Menu(lambda: items))
        self._audio_output = context.music_player.audio_output

    def fill_in(self, panel: Panel) -> None:
        panel.heading("No sound", banner_colour=palette.ORANGE)
        panel.write(f"{self._audio_output.trouble}.", panel.middle, 32, anchor=0.5, keep_end=True)
        message = "The game goes on by itself when the sound is back."
        panel.write(message, panel.middle, 46, palette.MIST, anchor=0.5)
        self.menu.draw(panel, (panel.middle - 80, 68, 160, 3 * ROW), centred=True)
        panel.keys("{confirm}: choose   {back}: menu")


class DebugQuestion(MenuPage):
    """This panel asks whether the player will give up a run's score to open the debug view."""

    size = (330, 132)

    def __init__(self, accept: Callable[[], None], decline: Callable[[], None]) -> None:
        items = (
            MenuItem("No, keep my score", decline),
            MenuItem("Yes, make this run practice", accept, colour=palette.ORANGE),
        )
        super().__init__(Menu(lambda: items))

    def fill_in(self, panel: Panel) -> None:
        panel.heading("Open the debug view?", banner_colour=palette.ORANGE)
        panel.write("It shows what every enemy is thinking.", panel.middle, 32, anchor=0.5)
        cost = (
            "This run will get no rank, and its later rescues",
            "will unlock nothing. That cannot be undone.",
        )
        for row, words in enumerate(cost):
            panel.write(words, panel.middle, 46 + row * LINE, palette.MIST, anchor=0.5)
        self.menu.draw(panel, (panel.middle - 100, 76, 200, 2 * ROW), centred=True)
        panel.keys("{confirm}: choose   {back}: no")

"""The settings screen plays the music, so that each change is heard."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from arcade import key

from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.storage.settings import PlayerSettings
from rhythm_dungeon.ui.context import AppContext
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.sprites import Art
from rhythm_dungeon.ui.menus.backdrop import draw_hall
from rhythm_dungeon.ui.menus.menu import (
    MOVE_SOUND,
    Menu,
    MenuItem,
    Slider,
    draw_row,
    slider_item,
    switch_item,
)
from rhythm_dungeon.ui.menus.pages import MenuPage, PageStack, QuestionPage
from rhythm_dungeon.ui.menus.panel import MARGIN, Panel
from rhythm_dungeon.ui.notices import song_title
from rhythm_dungeon.ui.screen import Screen, SideScreen
from rhythm_dungeon.ui.settings.rebinding import RebindingScreen
from rhythm_dungeon.ui.settings.sound import DeviceScreen, TimingScreen
from rhythm_dungeon.ui.songs.song_list import SongListScreen

_VOLUMES = range(0, 101, 5)
_ROW = 14
_TOP = 49
_COLUMNS = ("Sound", "Play and picture")

_MACHINE_SETTINGS = {"device", "latencies", "song_folder"}
"""A reset keeps these settings, which describe the machine and are no matter of taste."""
_RESET_WARNING = (
    "Volumes, assists, switches, keys and buttons\ngo back to how they came.\n"
    "The sound device and its calibration stay."
)


@dataclass(frozen=True)
class SettingsActions:
    """These functions open the screens and the question that the settings page leads to."""

    devices: Callable[[], None]
    timing: Callable[[], None]
    songs: Callable[[], None]
    controls: Callable[[], None]
    reset: Callable[[], None]


class SettingsPage(MenuPage):
    """This page shows the settings in two columns.

    It only stores each change. Whatever acts on a setting reads it every frame.
    """

    def __init__(self, context: AppContext, actions: SettingsActions) -> None:
        super().__init__(Menu(self._items))
        self._context, self._actions = context, actions

    def press(self, symbol: int) -> str | None:
        item = self.menu.selected
        sideways = symbol in (key.LEFT, key.RIGHT) and not (item and item.adjust)
        if sideways or symbol in (key.PAGEUP, key.PAGEDOWN, key.TAB):
            row, left_rows = self.menu.row, len(self._sound_items())
            across = row + left_rows if row < left_rows else min(row - left_rows, left_rows - 1)
            self.menu.row = across
            return MOVE_SOUND
        return super().press(symbol)

    def fill_in(self, panel: Panel) -> None:
        panel.heading("Settings")
        width = panel.inner_width // len(_COLUMNS)
        for column, name in enumerate(_COLUMNS):
            left = MARGIN + column * width
            panel.ornament("gem", left + 2, _TOP - 16)
            end = left + 20 + panel.write(name, left + 15, _TOP - 17, palette.GOLD)
            panel.rule(end, _TOP - 11, left + width - 6 - end)
        columns = (self._sound_items(), self._play_items())
        cells = (
            (c, line, item) for c, items in enumerate(columns) for line, item in enumerate(items)
        )
        for row, (column, line, item) in enumerate(cells):
            box = (MARGIN + column * width + 2, _TOP + line * _ROW, width - 4, _ROW)
            self.menu.place(panel, row, box)
            draw_row(panel, item, box, row == self.menu.row)
        panel.hint(self.menu.hint)
        selected = self.menu.selected
        prompt = "{arrows}: change" if selected and selected.slider else "{confirm}: choose"
        panel.keys(f"{prompt}   {{page_down}}: other side   {{back}}: back")

    def _items(self) -> list[MenuItem]:
        return [*self._sound_items(), *self._play_items()]

    def _sound_items(self) -> list[MenuItem]:
        actions = self._actions
        audio_output = self._context.music_player.audio_output
        delay = f"{self._context.delays.latency.audio_ms} ms"
        device = "none" if audio_output.trouble else audio_output.heard_on or ""
        song = song_title(audio_output.song.path) if audio_output.song else ""
        return [
            self._slider("Volume", "master_percent", _VOLUMES, "How loud the whole game is"),
            self._slider("Music", "music_percent", _VOLUMES, "The music's share of the volume"),
            self._slider("Effects", "effects_percent", _VOLUMES, "Blows, warnings and coins"),
            self._switch("Metronome", "metronome", "A click on every beat of a floor"),
            MenuItem("Device", actions.devices, device, hint="Choose the speakers or headphones"),
            MenuItem(
                "Calibration", actions.timing, delay, hint="Allow for late sound and a late picture"
            ),
            MenuItem("Songs", actions.songs, song, hint="Choose your own song, or adjust its beat"),
        ]

    def _play_items(self) -> list[MenuItem]:
        actions = self._actions
        window = "How much of each beat takes a press. Less is harder"
        tempo = "Under 100%, the music and the game slow down, and scores say so"
        return [
            self._slider("Timing window", "window_percent", range(20, 101, 10), window),
            self._slider("Tempo assist", "tempo_percent", range(50, 101, 5), tempo),
            self._switch("Full screen", "full_screen", "F11 does this too"),
            self._slider("Zoom", "zoom_percent", range(50, 151, 25), "How close the camera is"),
            self._switch(
                "Digits on marks", "mark_digits", "Marks also count their beats in digits"
            ),
            self._switch("Shake", "shake", "Whether blows and blasts shake the picture"),
            self._switch("Flashing", "flashing", "Whether floors, lights and hits flash"),
            MenuItem("Keys and buttons", actions.controls, hint="Change what any of them does"),
            MenuItem(
                "Reset to defaults", actions.reset, hint="It asks first", colour=palette.ORANGE
            ),
        ]

    def _slider(self, label: str, name: str, steps: range, hint: str) -> MenuItem:
        percent = getattr(self._context.settings.value, name)
        return slider_item(label, Slider(percent, steps, partial(self._change, name)), hint)

    def _switch(self, label: str, name: str, hint: str) -> MenuItem:
        on = getattr(self._context.settings.value, name)
        return switch_item(label, on, partial(self._change, name), hint)

    def _change(self, name: str, value: object) -> None:
        self._context.settings.change(lambda settings: settings.changed(**{name: value}))


class SettingsScreen(SideScreen):
    """This screen shows the settings page, and opens the screens that it leads to."""

    def __init__(
        self,
        context: AppContext,
        packs: Packs,
        art: Art,
        back: Callable[[], None],
        resume: Callable[[], None],
    ) -> None:
        """The screen calls `back` on leaving, and `resume` once a song is chosen to play to."""
        super().__init__(context, back)
        self.background_color = palette.INK
        self._art = art
        show, back_here = self._show, self._come_back
        actions = SettingsActions(
            devices=partial(show, lambda: DeviceScreen(context, back_here)),
            timing=partial(show, lambda: TimingScreen(context, art, back_here)),
            songs=partial(show, lambda: SongListScreen(context, packs, back_here, resume)),
            controls=lambda: self.window.show_view(RebindingScreen(context, back_here)),
            reset=self._ask_to_reset,
        )
        self._stack = PageStack(SettingsPage(context, actions))

    def press(self, symbol: int, modifiers: int, now: float) -> None:
        if symbol == key.ESCAPE and self._stack.at_bottom:
            self.back()
            self.music_player.play_sound(MOVE_SOUND)
        else:
            self.music_player.play_sound(self._stack.press(symbol))

    def menu_in_view(self) -> Menu:
        return self._stack.top.menu

    def tick(self, now: float) -> None:
        self.music_player.keep_playing(now)

    def paint(self, now: float) -> None:
        size, page = self.window.get_size(), self._stack.top
        page.motion.follow(self.context, now)
        draw_hall(self.canvas, size, page.motion, self._art)
        page.draw(self.canvas, self.bindings, size)

    def _show(self, screen: Callable[[], Screen]) -> None:
        """Opens a screen that plays the song, unless the first song is still loading."""
        if self.music_player.audio_output.song is not None:
            self.window.show_view(screen())

    def _come_back(self) -> None:
        self._stack.top.motion.start_again()
        self.window.show_view(self)

    def _ask_to_reset(self) -> None:
        no, yes = ("Keep mine", self._stack.close), ("Reset them", self._reset)
        self._stack.open(QuestionPage("Reset?", _RESET_WARNING, no, yes))

    def _reset(self) -> None:
        defaults = PlayerSettings().model_dump(exclude=_MACHINE_SETTINGS)
        self.context.settings.change(lambda settings: settings.changed(**defaults))
        self._stack.close()

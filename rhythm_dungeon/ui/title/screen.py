"""The title screen imports each further page when it is opened, to keep the start quick."""

import math
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import arcade
from arcade import key

from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.game.run_config import Mode, RunConfig
from rhythm_dungeon.storage.progress import FIRST_STEPS, Unlocks, pack_names, stored_progress
from rhythm_dungeon.ui.context import AppContext
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.widgets import draw_frame
from rhythm_dungeon.ui.menus.backdrop import draw_hall
from rhythm_dungeon.ui.menus.menu import ROW, Menu, MenuItem
from rhythm_dungeon.ui.menus.pages import MenuPage, PageStack
from rhythm_dungeon.ui.menus.panel import Panel
from rhythm_dungeon.ui.notices import Notices
from rhythm_dungeon.ui.screen import Screen
from rhythm_dungeon.ui.title.saves import readable_saves

if TYPE_CHECKING:
    from rhythm_dungeon.ui.router import Router
    from rhythm_dungeon.ui.title.play_menu import PlayMenu


_LETTERS = (("r", -69), ("h", -42), ("y", -15), ("sword", 13), ("h", 40), ("m", 70))
"""Each letter of the logo has the offset of its middle from the logo's, in font pixels."""
_NOTES = (
    *(("note", -104, 8, palette.CYAN), ("notes", -121, 22, palette.PINK)),
    *(("notes", 95, 7, palette.GREEN), ("note", 111, 22, palette.GOLD)),
)
_HILT = 9
_MENU_WIDTH = 124
_MENU_SPACE = (66, 204)
"""The menu is centred between these heights, under the logo and above the hint."""


class FrontPage(MenuPage):
    """The first page shows the logo over a short menu."""

    framed = False

    def __init__(self, items: Sequence[MenuItem], notices: Notices) -> None:
        super().__init__(Menu(lambda: items))
        self._rows, self._notices = len(items), notices

    def fill_in(self, panel: Panel) -> None:
        _draw_logo(panel)
        row_height = min(ROW, (_MENU_SPACE[1] - _MENU_SPACE[0] - 20) // self._rows)
        left, height = panel.middle - _MENU_WIDTH // 2, self._rows * row_height + 20
        top = (sum(_MENU_SPACE) - height) // 2
        panel.fill(
            (left + 3, top + 5, _MENU_WIDTH - 2, height - 2), palette.faded(palette.INK, 0.4)
        )
        panel.stretch("page", (left, top, _MENU_WIDTH, height))
        rows = (left + 10, top + 10, _MENU_WIDTH - 20, self._rows * row_height)
        self.menu.draw(panel, rows, row_height, centred=True)
        if self._notices.quiet:  # A notice would cover the hint.
            self._draw_hint(panel)

    def _draw_hint(self, panel: Panel) -> None:
        hint, top = self.menu.hint, _MENU_SPACE[1] + 2
        half = panel.write(hint, panel.middle, top + 3, palette.CREAM, anchor=0.5) // 2 + 9
        trim = palette.faded(palette.STONE, panel.motion.arrival)
        box = panel.pixels((panel.middle - half, top, 2 * half, 19))
        draw_frame(panel.canvas, box, panel.zoom, trim)


def _draw_logo(panel: Panel) -> None:
    """Draws the logo, with a hop that runs along its letters on each beat."""
    beat = panel.motion.beat
    panel.keep_clear((0, -_HILT, panel.width, _MENU_SPACE[0] + _HILT))
    panel.ornament("logo_dungeon", panel.middle - 73, 37)
    for place, (letter, middle) in enumerate(_LETTERS):
        hop = 2 * max(math.sin(2 * math.pi * (beat - place / 14)), 0)
        top = 5 - hop - (_HILT if letter == "sword" else 0)
        panel.ornament(f"logo_{letter}", panel.middle + middle - 16, top)
    for place, (note, left, top, colour) in enumerate(_NOTES):
        sway = 3 * abs(math.sin(math.pi * (beat + place) / 2))
        panel.ornament(note, panel.middle + left, top - sway, colour)


class TitleScreen(Screen):
    """The title screen shows a stack of pages, starting with the front page, over the hall."""

    def __init__(self, context: AppContext, router: "Router", packs: Packs) -> None:
        super().__init__(context)
        self.background_color = palette.INK
        self._router, self._packs, self._art = router, packs, router.art_of(packs)
        self._has_unsaved_run = router.has_unsaved_run
        self._progress = stored_progress(context.notices.warn)
        self._stack = self._new_stack()

    def offer_modes(self) -> None:
        saves = list(readable_saves(self.context.notices.warn))
        self._play_menu().offer(saves, self._abandon, self._open_songs)

    def press(self, symbol: int, modifiers: int, now: float) -> None:
        self.music_player.play_sound(self._stack.press(symbol))

    def wants_text(self) -> bool:
        return self._stack.top.takes_text

    def on_text(self, text: str) -> None:
        self._stack.top.type(text)

    def menu_in_view(self) -> Menu:
        return self._stack.top.menu

    def tick(self, now: float) -> None:
        self.music_player.keep_playing(now)
        self.draw_slowly(self.music_player.audio_output.song is None)

    def paint(self, now: float) -> None:
        size, page = self.window.get_size(), self._stack.top
        page.motion.follow(self.context, now)
        draw_hall(self.canvas, size, page.motion, self._art)
        page.draw(self.canvas, self.bindings, size)

    def drop(self, path: Path) -> None:
        if path.suffix == ".json":
            self._router.start_replay(path)
        elif self.music_player.audio_output.song is not None:
            super().drop(path)

    def _play_menu(self) -> "PlayMenu":
        from rhythm_dungeon.ui.title.play_menu import PlayMenu

        router = self._router
        return PlayMenu(self._stack, router.library(), self._art, router, self._progress)

    def _open_campaigns(self) -> None:
        from rhythm_dungeon.ui.title.campaigns import CampaignMenu

        saves, begin = (
            list(readable_saves(self.context.notices.warn)),
            self._play_menu().ask_new_run,
        )
        menu = CampaignMenu(self._stack, self._art, self._router, saves, begin)
        menu.offer(self._router.library(), self._unlocks())

    def _unlocks(self) -> Unlocks:
        return self._progress.value.unlocks(pack_names(self._packs.folders[1:]))

    def _new_stack(self) -> PageStack:
        items = [
            *self._continue_items(),
            *self._tutorial_items(),
            MenuItem("Play", self.offer_modes, hint="A run, the daily dungeon, or a single level"),
            MenuItem("Campaigns", self._open_campaigns, hint="Stories, level by level"),
            MenuItem(
                "Bestiary", self._open_bestiary, hint="All whom you have met, and how to beat them"
            ),
            MenuItem("Records", self._open_records, hint="Best scores and replays"),
            MenuItem("Settings", self._open_settings, hint="Sound, timing, picture and controls"),
            MenuItem("Credits", self._open_credits, hint="What the game is made of"),
            MenuItem("Quit", arcade.exit, shortcut=key.Q, hint="Until the next dance"),
        ]
        return PageStack(FrontPage(items, self.context.notices))

    def _continue_items(self) -> list[MenuItem]:
        if self._has_unsaved_run:
            hint = "It could not be saved. The game keeps trying until you quit"
            resume_unsaved = self._router.runs.resume_unsaved
            return [MenuItem("Continue", resume_unsaved, hint=hint, colour=palette.ORANGE)]
        if save := next(readable_saves(self.context.notices.warn), None):
            resume = partial(self._router.continue_run, save.path)
            return [MenuItem("Continue", resume, hint=f"{save.where}  ·  {save.config}")]
        return []

    def _tutorial_items(self) -> list[MenuItem]:
        if self._unlocks().taught:
            return []
        hint = "Start here: a short level that teaches the moves"
        return [MenuItem("First Steps", self._start_tutorial, hint=hint, colour=palette.GREEN)]

    def _start_tutorial(self) -> None:
        self._router.start_level(self._packs.level(FIRST_STEPS), RunConfig(Mode.LEVEL))

    def _abandon(self, save: Path) -> None:
        from rhythm_dungeon.storage.run_files import abandon

        abandon(save, self.context.notices.warn)
        self._stack = self._new_stack()

    def _open_bestiary(self) -> None:
        from rhythm_dungeon.ui.bestiary import BestiaryPage

        self._stack.open(
            BestiaryPage(self._router.library().own_rules, self._unlocks().bestiary, self._art)
        )

    def _open_records(self) -> None:
        from rhythm_dungeon.ui.title.records import RecordsPage

        self._stack.open(RecordsPage(self._progress.value.scores, self._router.start_replay))

    def _open_credits(self) -> None:
        from rhythm_dungeon.ui.title.credits import CreditsPage

        self._stack.open(CreditsPage())

    def _open_settings(self) -> None:
        from rhythm_dungeon.ui.settings.screen import SettingsScreen

        packs, back = self._packs, self._come_back
        self.window.show_view(SettingsScreen(self.context, packs, self._art, back, back))

    def _open_songs(self) -> None:
        from rhythm_dungeon.ui.songs.song_list import SongListScreen

        if self.music_player.audio_output.song is not None:
            packs, back = self._packs, self._come_back
            self.window.show_view(SongListScreen(self.context, packs, back, back))

    def _come_back(self) -> None:
        self._stack.top.motion.start_again()
        self.window.show_view(self)
        self.music_player.keep_playing(self.clock())

"""The level view plays a single level, outside any run."""

import sys
from collections.abc import Callable
from pathlib import Path

import arcade

from rhythm_dungeon.content.songs import stated_grid
from rhythm_dungeon.editor.live_editor import LiveEditor
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.sessions import LevelSession
from rhythm_dungeon.picture.level_art import LevelArt
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.ui.context import AppContext
from rhythm_dungeon.ui.drawing.sprites import Art
from rhythm_dungeon.ui.input.presses import Press
from rhythm_dungeon.ui.play.hud.hud import ReloadNote, draw_test_keys
from rhythm_dungeon.ui.play.hud.layout import HudLayout
from rhythm_dungeon.ui.play.input_router import debug_order
from rhythm_dungeon.ui.play.panels.pause import Exits, PauseInfo
from rhythm_dungeon.ui.play.panels.results import LevelResultsPanel
from rhythm_dungeon.ui.play.presenter import Presenter
from rhythm_dungeon.ui.play.workbench_view import WorkbenchView
from rhythm_dungeon.ui.workbench.workbench import Editing, Workbench


class LevelView(WorkbenchView):
    """Shows a level that can be tried again, reloaded from its files and tuned on the workbench."""

    _session: LevelSession

    def __init__(
        self,
        context: AppContext,
        live_editor: LiveEditor,
        overlay: bool = False,
    ) -> None:
        super().__init__(context)
        self._live_editor, self._reload_note = live_editor, ReloadNote()
        self._overlay = overlay
        self._show_level(live_editor.reloader.first)
        self._stated_grid = _stated_grid(live_editor.reloader.first.loaded.music)

    def begin(self, session: LevelSession, title: Callable[[], None] | None = None) -> None:
        self._session, self._exits = session, Exits(arcade.exit, title, self._start_again)
        editing = Editing(session, self._live_editor)
        self._workbench = Workbench(session, editing, self.context.notices, self._step)
        session.start_attempt(self.clock())
        self.context.input_state.item_choice.reset()
        self._begin(session, self._exits, PauseInfo())

    def tick(self, now: float) -> None:
        session, pause_controller = self._session, self._pause_controller
        pause_controller.update(now)
        for reloaded in self._live_editor.reloader.take_results():
            self._reload(reloaded)
        super().tick(now)
        ended = session.conductor.attempt.frame.outcome is not None and not self._workbench.open
        if not self._results_are_due(now, ended):
            pause_controller.ending = None
        elif pause_controller.ending is None:
            pause_controller.ending = LevelResultsPanel(
                self.context, self._exits, session, self._recap_action()
            )
        if session.last_beat is not None and self._presenter.ended_for(0.5):
            arcade.exit()

    def paint(self, now: float) -> None:
        super().paint(now)
        layout = HudLayout(self.canvas, self._art, self.bindings, *self.window.get_size())
        self._reload_note.draw(layout, now)

    def _play(self, press: Press, now: float) -> bool:
        if super()._play(press, now):
            return True
        loaded, attempt = self._session.loaded, self._session.conductor.attempt
        if order := debug_order(press, loaded.level, loaded.rules, attempt.frame):
            attempt.order(order)
        return order is not None

    def _draw_prompts(self, layout: HudLayout, frame: Frame) -> None:
        super()._draw_prompts(layout, frame)
        if zones := len(self._session.loaded.level.zones):
            draw_test_keys(layout, frame, zones)

    def _lowest_toast(self, layout: HudLayout) -> float:
        return self._reload_note.top - 2 * layout.zoom

    def _show_level(self, level_art: LevelArt) -> None:
        self._set_level(level_art, Art(level_art.loaded.packs.sprites()))

    def _start_again(self) -> None:
        now = self.clock()
        self._pause_controller.pauses.resume()
        self._pause_controller.ending = None
        self._session.conductor.resume(now)
        self._session.start_attempt(now)
        self.context.input_state.item_choice.reset()
        self._follow_attempt()

    def _step_back(self) -> None:
        if self._session.conductor.attempt.frame.beat:
            self._session.step_back()
            self._presenter = Presenter(self._session, self.clock())

    def _reload(self, reloaded: LevelArt | InputError) -> None:
        if isinstance(reloaded, LevelArt) and self._live_editor.reloader.is_own(reloaded):
            self._session.loaded = reloaded.loaded  # The fight already has the change.
            return
        try:
            if isinstance(reloaded, InputError):
                raise reloaded
            self._show_level(reloaded)
        except InputError as error:
            print(error, file=sys.stderr, flush=True)
            self._reload_note.failed(error)
            return
        session, loaded = self._session, reloaded.loaded
        arrangement = None if session.no_beat else loaded.arrangement
        self.music_player.cue(loaded.music, self.clock(), arrangement)
        earlier_grid, self._stated_grid = self._stated_grid, _stated_grid(loaded.music)
        if earlier_grid != self._stated_grid and loaded.music == self.music_player.song.path:
            self.music_player.request(loaded.music)  # Its beat file has changed.
        session.follow(self.context.metronome, self.clock())
        session.reload(loaded, self.clock())
        self._follow_attempt()
        self._reload_note.reloaded(self.clock())


def _stated_grid(song: Path) -> BeatGrid | None:
    try:
        return stated_grid(song)
    except InputError:
        return None

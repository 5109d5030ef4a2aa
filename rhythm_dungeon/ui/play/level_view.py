"""A single level: it can be tried again, reloaded, and opened on the workbench."""

import sys
from collections.abc import Callable
from time import perf_counter

import arcade
from arcade import key

from rhythm_dungeon.editor.live_editor import LiveEditor
from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.sessions import LevelSession
from rhythm_dungeon.picture.level_art import LevelArt
from rhythm_dungeon.ui.drawing.sprites import Art
from rhythm_dungeon.ui.input.controls import KEYBOARD
from rhythm_dungeon.ui.input.presses import Press
from rhythm_dungeon.ui.music_player import MusicPlayer
from rhythm_dungeon.ui.play.floor_view import ENDING_BEATS, FloorView
from rhythm_dungeon.ui.play.hud import hud as notes
from rhythm_dungeon.ui.play.hud.hud import ReloadNote
from rhythm_dungeon.ui.play.hud.layout import Layout
from rhythm_dungeon.ui.play.input_router import order_for
from rhythm_dungeon.ui.play.panels.pause import Exits, Occasion
from rhythm_dungeon.ui.play.panels.results import ResultsPanel
from rhythm_dungeon.ui.play.presenter import Presenter
from rhythm_dungeon.ui.workbench.workbench import Workbench


class LevelView(FloorView):
    def __init__(
        self,
        jukebox: MusicPlayer,
        workshop: LiveEditor,
        overlay: bool = False,
        clock: Callable[[], float] = perf_counter,
    ) -> None:
        super().__init__(jukebox, clock)
        self._workshop, self._reload_note = workshop, ReloadNote()
        self._overlay = overlay
        self._show_level(workshop.reloader.first)

    def begin(self, sitting: LevelSession, title: Callable[[], None] | None = None) -> None:
        self._sitting, self._exits = sitting, Exits(arcade.exit, title, self._start_again)
        self._bench = Workbench(sitting, self._workshop, self.jukebox.notices, self._step)
        sitting.attempt(self.clock())
        self._begin(sitting, self._exits, Occasion())

    def take(self, press: Press, now: float) -> None:
        bench, command = self._bench, self._switchboard.command(press)
        if press.symbol == key.F2:
            self._overlay = not self._overlay
        elif self._in_a_menu(now):
            super().take(press, now)
        elif press.device is KEYBOARD and bench.press(press.symbol, press.modifiers):
            self._interlude.pauses.go_on()
        elif bench.holding and command:
            self._interlude.pauses.go_on()
            self._step(1, command)
        else:
            super().take(press, now)

    def tick(self, now: float) -> None:
        sitting, interlude = self._sitting, self._interlude
        interlude.pauses.hold(self._bench.holding)
        interlude.update(now)
        for reloaded in self._workshop.reloader.news():
            self._reload(reloaded)
        self._bench.update()
        super().tick(now)
        ended = sitting.conductor.run.frame.outcome is not None and not self._bench.open
        if not (ended and self._performance.ended_for(ENDING_BEATS)):
            interlude.ending = None
        elif interlude.ending is None:
            interlude.ending = ResultsPanel(self.jukebox, self._exits, sitting)
        if sitting.last_beat is not None and self._performance.ended_for(0.5):
            arcade.exit()

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if self.menu_in_view() or not self._bench.open:
            super().on_mouse_press(x, y, button, modifiers)
        else:
            self._bench.click(x, self.window.height - y)

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        if self.menu_in_view():
            super().on_mouse_scroll(x, y, scroll_x, scroll_y)
        else:
            self._bench.scroll(-round(scroll_y))

    def paint(self, now: float) -> None:
        super().paint(now)
        self._reload_note.draw(Layout(self.canvas, self._art, *self.window.get_size()), now)

    def _play(self, press: Press, now: float) -> bool:
        if super()._play(press, now):
            return True
        stage, run = self._sitting.stage, self._sitting.conductor.run
        if order := order_for(press, stage.level, stage.rules, run.frame):
            run.order(order)
        return order is not None

    def _draw_prompts(self, hud: Layout, frame: Frame) -> None:
        super()._draw_prompts(hud, frame)
        if zones := len(self._sitting.stage.level.zones):
            notes.draw_trial_keys(hud, frame, zones)

    def _draw_under_panels(self, heard: Frame) -> None:
        self._bench.draw(self._scene, heard)

    def _covered_pixels(self) -> int:
        return self._bench.width(self.window.get_size())

    def _lowest_ribbon(self, hud: Layout) -> float:
        return self._reload_note.top - 2 * hud.zoom

    def _show_level(self, staging: LevelArt) -> None:
        self._show(staging, Art(staging.stage.packs.sprites()))

    def _start_again(self) -> None:
        now = self.clock()
        self._interlude.pauses.go_on()
        self._interlude.ending = None
        self._sitting.conductor.resume(now)
        self._sitting.attempt(now)
        self._follow_attempt()

    def _in_a_menu(self, now: float) -> bool:
        """The results give way to the workbench, from which a death can be stepped back."""
        return self._interlude.panel(now) is not None and self._sitting.conductor.paused

    def _step(self, beats: int, command: Command | None = None) -> None:
        self._interlude.pauses.hold(True)
        self._interlude.update(self.clock())
        self._performance.catch_up(self.clock())
        if beats > 0:
            self._sitting.conductor.step_by_hand(command)
        elif self._sitting.conductor.run.frame.beat:
            self._sitting.step_back()
            self._performance = Presenter(self._sitting, self.clock())

    def _reload(self, reloaded: LevelArt | InputError) -> None:
        if isinstance(reloaded, LevelArt) and self._workshop.reloader.is_own(reloaded):
            self._sitting.stage = reloaded.stage  # The fight already has the change.
            return
        try:
            if isinstance(reloaded, InputError):
                raise reloaded
            self._show_level(reloaded)
        except InputError as error:
            print(error, file=sys.stderr, flush=True)
            self._reload_note.failed(error)
            return
        if self.jukebox.song.path == self._sitting.stage.music != reloaded.stage.music:
            self.jukebox.request(reloaded.stage.music)
        self._sitting.reload(reloaded.stage, self.clock())
        self._follow_attempt()
        self._reload_note.reloaded(self.clock())

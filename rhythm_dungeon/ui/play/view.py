"""Takes the keys, keeps the level in time, and draws it."""

import sys
from collections.abc import Callable
from time import perf_counter

import arcade
from arcade import key

from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.sitting import Sitting
from rhythm_dungeon.game.workshop import Workshop
from rhythm_dungeon.picture.staging import Staging
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.art import Art
from rhythm_dungeon.ui.drawing.canvas import Canvas
from rhythm_dungeon.ui.jukebox import Jukebox
from rhythm_dungeon.ui.menus.ribbons import Ribbons
from rhythm_dungeon.ui.play.controls import command_for, order_for
from rhythm_dungeon.ui.play.figures import hero_figure
from rhythm_dungeon.ui.play.hud import notes, status, timing
from rhythm_dungeon.ui.play.hud.layout import Layout
from rhythm_dungeon.ui.play.hud.reloads import ReloadNote
from rhythm_dungeon.ui.play.interlude import Interlude
from rhythm_dungeon.ui.play.performance import Performance
from rhythm_dungeon.ui.play.scene import Scene
from rhythm_dungeon.ui.screen import Screen
from rhythm_dungeon.ui.workbench.bench import Workbench

_ENDING_BEATS = 1.5
"""The last blow is seen before the panel covers it."""


class PlayView(Screen):
    _performance: Performance

    def __init__(
        self,
        jukebox: Jukebox,
        workshop: Workshop,
        overlay: bool = False,
        clock: Callable[[], float] = perf_counter,
    ) -> None:
        super().__init__(jukebox, clock)
        self._workshop, self._reload_note = workshop, ReloadNote()
        self._overlay = overlay
        self._hud_canvas, self._panel_canvas = Canvas(), Canvas()
        self._show(workshop.reloader.first)
        self._drawn_at = clock()

    def begin(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self._interlude = Interlude(self, sitting, lambda: self._art, self._start_again)
        self._bench = Workbench(sitting, self._workshop, self.jukebox.notices, self._step)
        sitting.attempt(self.clock())
        self._follow_attempt()
        self.on_draw()  # The first picture is slow to make, so it is made before the music starts.
        sitting.metronome.playback.resume(self.clock())

    def press(self, symbol: int, modifiers: int, now: float) -> None:
        conductor = self._sitting.conductor
        stage, frame = self._sitting.stage, conductor.run.frame
        if symbol == key.F2:
            self._overlay = not self._overlay
        elif not self._in_a_menu(now) and self._bench.press(symbol, modifiers):
            self._interlude.pauses.go_on()
        elif self._interlude.press(symbol, now):
            pass
        elif command := command_for(symbol, modifiers, frame.player):
            if conductor.press(command, now):
                self._performance.catch_up(now)
                self.jukebox.delays.watch(conductor.fresh_timings, conductor.metronome.grid.bpm)
        elif order := order_for(symbol, stage.level, stage.rules, frame):
            conductor.run.order(order)

    def repeat(self, symbol: int, modifiers: int, now: float) -> None:
        """A held key counts once."""

    def tick(self, now: float) -> None:
        self._interlude.pauses.hold(self._bench.holding)
        self._interlude.update(now)
        for reloaded in self._workshop.reloader.news():
            self._reload(reloaded)
        self._bench.update()
        while self._sitting.faults:
            self.jukebox.notices.warn(self._sitting.faults.pop(0))
        self._performance.catch_up(self.clock())
        ended = self._sitting.conductor.run.frame.outcome is not None and not self._bench.open
        self._interlude.show_results(ended and self._performance.ended_for(_ENDING_BEATS))
        if self._sitting.last_beat is not None and self._performance.ended_for(0.5):
            arcade.exit()

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if not self._in_a_menu(self.clock()):
            self._bench.click(x, self.window.height - y)

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        self._bench.scroll(-round(scroll_y))

    def on_activate(self) -> None:
        self._interlude.pauses.gain_focus()

    def on_deactivate(self) -> None:
        super().on_deactivate()
        self._interlude.pauses.lose_focus(self.clock())

    def paint(self, now: float) -> None:
        self._performance.catch_up(now)
        timeline, position = self._performance.timeline, self._performance.position
        dance, size = self._sitting.metronome.seen_beat_at(now) % 1, self.window.get_size()
        camera, covered = self._scene.camera, self._bench.width(size)
        x, y = hero_figure(timeline, position).spot
        camera.follow((x + covered / 2 / camera.tile_pixels, y), size, now - self._drawn_at)
        self._drawn_at = now
        self._scene.draw(timeline, position, dance, self._overlay)
        hud = Layout(self._hud_canvas, self._art, size[0] - covered, size[1])
        panel = self._interlude.panel(now)
        health = timeline.heard(position).frame.player.health
        status.draw_status(hud, health, timeline.latest.frame.player)
        timing.draw_beat_bar(hud, dance)
        if panel is None:
            self._draw_prompts(hud, now)
        hud.canvas.draw()
        self._bench.draw(self._scene, timeline.heard(position).frame)
        if panel is not None:
            panel.draw(self._panel_canvas, size, self._sitting)
            self._panel_canvas.draw()
        self._reload_note.draw(Layout(self.canvas, self._art, *size), now)

    def paint_ribbons(self, ribbons: Ribbons, now: float) -> None:
        hud = Layout(self.canvas, self._art, *self.window.get_size())
        ribbons.width -= self._bench.width(self.window.get_size())
        ribbons.bottom = min(hud.bar_y - 28 * hud.zoom, self._reload_note.top - 2 * hud.zoom)
        self._interlude.paint_ribbons(ribbons, now)
        super().paint_ribbons(ribbons, now)

    def _show(self, staging: Staging) -> None:
        stage = staging.stage
        self._art = Art(stage.packs.sprites())
        self._scene = Scene(stage, staging.picture, self._art)
        self._signs = notes.Signs(stage.level)
        self.background_color = stage.tiled.background or palette.NIGHT

    def _start_again(self) -> None:
        now = self.clock()
        self._sitting.conductor.resume(now)
        self._sitting.attempt(now)
        self._follow_attempt()

    def _in_a_menu(self, now: float) -> bool:
        """The results give way to the workbench, from which a death can be stepped back."""
        return self._interlude.panel(now) is not None and self._sitting.conductor.paused

    def _step(self, beats: int, command: Command | None) -> None:
        self._interlude.pauses.hold(True)
        self._interlude.update(self.clock())
        self._performance.catch_up(self.clock())
        if beats > 0:
            self._sitting.conductor.step_by_hand(command)
        elif self._sitting.conductor.run.frame.beat:
            self._sitting.step_back()
            self._performance = Performance(self._sitting, self.clock())

    def _follow_attempt(self) -> None:
        self._performance = Performance(self._sitting, self.clock())
        self._scene.camera.cut()

    def _reload(self, reloaded: Staging | InputError) -> None:
        if self._bench.owns_reload() and isinstance(reloaded, Staging):
            self._sitting.stage = reloaded.stage  # The fight already has the change.
            return
        try:
            if isinstance(reloaded, InputError):
                raise reloaded
            self._show(reloaded)
        except InputError as error:
            print(error, file=sys.stderr, flush=True)
            self._reload_note.failed(error)
            return
        if self.jukebox.song.path == self._sitting.stage.music != reloaded.stage.music:
            self.jukebox.request(reloaded.stage.music)
        self._sitting.reload(reloaded.stage, self.clock())
        self._follow_attempt()
        self._reload_note.reloaded(self.clock())

    def _draw_prompts(self, hud: Layout, now: float) -> None:
        conductor, frame = self._sitting.conductor, self._performance.timeline.latest.frame
        if not (status.draw_boss_bar(hud, frame) or self._bench.open):
            self._signs.draw(hud, frame.player)
        if zones := len(self._sitting.stage.level.zones):
            notes.draw_trial_keys(hud, frame, zones)
        if conductor.paused or conductor.finished:
            return
        if beats := conductor.count_in(now):
            timing.draw_count_in(hud, beats)
        elif conductor.timings:
            timing.draw_verdict(hud, conductor.timings[-1], conductor.position(now))

"""Takes the keys, keeps the level in time, and draws it."""

import sys
from collections.abc import Callable, Iterable
from time import perf_counter

import arcade
from arcade import key

from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.sitting import Sitting
from rhythm_dungeon.picture.staging import Staging
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.art import Art
from rhythm_dungeon.ui.drawing.canvas import Canvas
from rhythm_dungeon.ui.keys import HeldKeys
from rhythm_dungeon.ui.play.controls import command_for, order_for
from rhythm_dungeon.ui.play.figures import hero_figure
from rhythm_dungeon.ui.play.hud import notes, status, timing
from rhythm_dungeon.ui.play.hud.layout import Layout
from rhythm_dungeon.ui.play.hud.reloads import ReloadNote
from rhythm_dungeon.ui.play.panels import Panel, draw_panel, ending_panel, pause_panel
from rhythm_dungeon.ui.play.scene import Scene
from rhythm_dungeon.ui.play.sounds import Sounds
from rhythm_dungeon.ui.play.timeline import Timeline, heard_at

_ENDING_BEATS = 1.5
"""The last blow is seen before the panel covers it."""


class PlayView(arcade.View):
    def __init__(
        self,
        staging: Staging,
        reloads: Callable[[], Iterable[Staging | InputError]] = tuple,
        overlay: bool = False,
        clock: Callable[[], float] = perf_counter,
    ) -> None:
        super().__init__()
        self._reloads, self._reload_note = reloads, ReloadNote()
        self._clock = clock
        self._overlay = overlay
        self._keys = HeldKeys()
        self._hud_canvas, self._panel_canvas, self._top_canvas = Canvas(), Canvas(), Canvas()
        self._show(staging)
        self._drawn_at = clock()

    def begin(self, sitting: Sitting) -> None:
        now = self._clock()
        self._sitting = sitting
        sitting.attempt(now)
        self._follow_attempt(now)

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        now = self._clock()  # First of all: the press is judged by this.
        conductor = self._sitting.conductor
        stage, frame = self._sitting.stage, conductor.run.frame
        if not self._keys.press(symbol):
            pass
        elif symbol == key.F2:
            self._overlay = not self._overlay
        elif symbol == key.F11:
            self.window.set_fullscreen(not self.window.fullscreen)
        elif conductor.paused or conductor.finished:
            self._on_panel_key(symbol, now)
        elif symbol in (key.ESCAPE, key.P):
            conductor.pause(now)
        elif command := command_for(symbol, modifiers, frame.player):
            conductor.press(command, now)
            self._catch_up(now)
        elif order := order_for(symbol, stage.level, stage.rules, frame):
            conductor.run.order(order)
        return True

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._keys.release(symbol)

    def on_deactivate(self) -> None:
        self._keys.release_all()

    def on_update(self, delta_time: float) -> None:
        now = self._clock()
        for reloaded in self._reloads():
            self._reload(reloaded)
        self._catch_up(now)
        if self._sitting.last_beat is not None and self._ended_for(now, 0.5):
            arcade.exit()

    def on_draw(self) -> None:
        now, conductor, size = self._clock(), self._sitting.conductor, self.window.get_size()
        self._catch_up(now)
        position, dance = conductor.position(now), conductor.metronome.beat_at(now) % 1
        hero = hero_figure(self._timeline, position)
        self._scene.camera.follow(hero.spot, size, now - self._drawn_at)
        self._drawn_at = now
        self.clear()
        self._scene.draw(self._timeline, position, dance, self._overlay)
        hud, panel = Layout(self._hud_canvas, self._art, *size), self._panel(now)
        health = self._timeline.heard(position).frame.player.health
        status.draw_status(hud, health, self._timeline.latest.frame.player)
        timing.draw_beat_bar(hud, dance)
        if notice := conductor.metronome.playback.notice:
            notes.draw_notice(hud, notice)
        if panel is None:
            self._draw_prompts(hud, now)
        hud.canvas.draw()
        if panel is not None:
            draw_panel(self._panel_canvas, panel, size, hud.text_zoom)
            self._panel_canvas.draw()
        self._reload_note.draw(Layout(self._top_canvas, self._art, *size), now)
        self._top_canvas.draw()

    def _show(self, staging: Staging) -> None:
        stage = staging.stage
        self._art = Art(stage.packs.sprites())
        self._scene = Scene(stage, staging.picture, self._art)
        self._signs = notes.Signs(stage.level)
        self.background_color = stage.tiled.background or palette.NIGHT

    def _follow_attempt(self, now: float) -> None:
        self._timeline = Timeline()
        self._sounds = Sounds(self._timeline, self._sitting.conductor)
        self._scene.camera.cut()
        self._catch_up(now)

    def _reload(self, reloaded: Staging | InputError) -> None:
        try:
            if isinstance(reloaded, InputError):
                raise reloaded
            self._show(reloaded)
        except InputError as error:
            print(error, file=sys.stderr, flush=True)
            self._reload_note.failed(error)
            return
        now = self._clock()
        self._sitting.reload(reloaded.stage, now)
        self._follow_attempt(now)
        self._reload_note.reloaded(now)

    def _draw_prompts(self, hud: Layout, now: float) -> None:
        conductor, frame = self._sitting.conductor, self._timeline.latest.frame
        if not status.draw_boss_bar(hud, frame):
            self._signs.draw(hud, frame.player)
        if zones := len(self._sitting.stage.level.zones):
            notes.draw_trial_keys(hud, frame, zones)
        if beats := conductor.count_in(now):
            timing.draw_count_in(hud, beats)
        elif conductor.timings:
            timing.draw_verdict(hud, conductor.timings[-1], conductor.position(now))

    def _on_panel_key(self, symbol: int, now: float) -> None:
        conductor = self._sitting.conductor
        confirms = symbol in (key.ENTER, key.NUM_ENTER)
        again = symbol == key.R or (confirms and conductor.finished)
        if conductor.paused and (again or confirms or symbol in (key.ESCAPE, key.P)):
            conductor.resume(now)
        if again:
            self.begin(self._sitting)
        elif symbol == key.Q:
            arcade.exit()

    def _catch_up(self, now: float) -> None:
        for played in self._sitting.news(now):
            self._timeline.add(played)
        self._sounds.play_due(self._sitting.conductor.position(now))

    def _ended_for(self, now: float, beats: float) -> bool:
        conductor = self._sitting.conductor
        return (
            conductor.finished and conductor.position(now) > heard_at(self._timeline.latest) + beats
        )

    def _panel(self, now: float) -> Panel | None:
        if self._sitting.conductor.paused:
            return pause_panel(self._sitting)
        if self._timeline.latest.frame.outcome and self._ended_for(now, _ENDING_BEATS):
            return ending_panel(self._sitting)
        return None

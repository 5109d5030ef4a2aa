"""Keeps a floor in time and draws it. Levels, runs and replays each add their own keys."""

from collections.abc import Callable
from time import perf_counter

from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.game.conductor import Stepped, TurnBasedConductor
from rhythm_dungeon.game.sessions import Session
from rhythm_dungeon.picture.level_art import LevelArt
from rhythm_dungeon.ui.drawing.canvas import Canvas
from rhythm_dungeon.ui.drawing.sprites import Art
from rhythm_dungeon.ui.input.bindings import SCHEME
from rhythm_dungeon.ui.input.controls import KEYBOARD, Control
from rhythm_dungeon.ui.input.presses import Press
from rhythm_dungeon.ui.menus.menu import Menu
from rhythm_dungeon.ui.menus.toasts import Toasts
from rhythm_dungeon.ui.music_player import MusicPlayer
from rhythm_dungeon.ui.play.feedback.effects import WORD_BEATS
from rhythm_dungeon.ui.play.hud.hud import Hud, draw_time
from rhythm_dungeon.ui.play.hud.layout import Layout
from rhythm_dungeon.ui.play.input_router import InputRouter
from rhythm_dungeon.ui.play.panels.level_up import ChoicePanel, is_time_to_choose
from rhythm_dungeon.ui.play.panels.pause import Exits, Occasion
from rhythm_dungeon.ui.play.pause_controller import PauseController, Reason
from rhythm_dungeon.ui.play.presenter import Presenter
from rhythm_dungeon.ui.play.scene import Scene
from rhythm_dungeon.ui.screen import Screen

ENDING_BEATS = 1.5
"""The last blow is seen before a panel covers it."""
STAIRS_BEATS = 1.0
_CHOICE_BEATS = 0.3
"""A new level is heard before its cards stop the world."""
_FADE_SECONDS = 0.5


class FloorView(Screen):
    """`_show` a staging, and then `_begin` a programme on it."""

    covers_the_window = True
    _performance: Presenter

    def __init__(self, jukebox: MusicPlayer, clock: Callable[[], float] = perf_counter) -> None:
        super().__init__(jukebox, clock)
        self._overlay = False
        self._hud_canvas, self._panel_canvas = Canvas(), Canvas()
        self._begun_at = clock()

    def take(self, press: Press, now: float) -> None:
        self._switchboard.take(press, now)

    def take_again(self, press: Press, now: float) -> None:
        self._switchboard.take_again(press, now)

    def wants_pointer(self) -> bool:
        return super().wants_pointer() and bool(self.menu_in_view() or self._covered_pixels())

    def on_controller_unplugged(self) -> None:
        if SCHEME.device is not KEYBOARD:
            self._switchboard.pause(self.clock())
        super().on_controller_unplugged()

    def menu_in_view(self) -> Menu | None:
        panel = self._interlude.panel(self.clock())
        return panel.menu if panel else None

    def tick(self, now: float) -> None:
        self._interlude.update(now)
        self._performance.catch_up(self.clock())
        self.jukebox.accompany(self._programme.conductor, now)
        while self._programme.faults:
            self.jukebox.notices.warn(self._programme.faults.pop(0))
        self._switchboard.tick(now)
        self._offer_skills()

    def on_activate(self) -> None:
        self._interlude.pauses.gain_focus()

    def on_deactivate(self) -> None:
        super().on_deactivate()
        self._interlude.pauses.lose_focus(self.clock())

    def paint(self, now: float) -> None:
        self._performance.catch_up(now)
        timeline, position = self._performance.timeline, self._performance.position
        music_beat, size = self._programme.metronome.seen_beat_at(now), self.window.get_size()
        covered = self._covered_pixels()
        self._scene.draw(self._performance, now, music_beat, covered, self._overlay)
        hud = Layout(self._hud_canvas, self._art, size[0] - covered, size[1])
        panel, heard = self._interlude.panel(now), timeline.heard(position).frame
        if panel is None:
            self._board.draw_status(hud, heard, timeline.latest.frame, music_beat % 1)
            draw_time(hud, self._programme.conductor, now)
            self._draw_prompts(hud, timeline.latest.frame)
            hud.canvas.draw()
        self._draw_under_panels(heard)
        if panel is not None:
            panel.draw(self._panel_canvas, size)
            self._panel_canvas.draw()

    def paint_ribbons(self, ribbons: Toasts, now: float) -> None:
        hud = Layout(self.canvas, self._art, *self.window.get_size())
        ribbons.width -= self._covered_pixels()
        ribbons.bottom = min(hud.bar_y - 28 * hud.zoom, self._lowest_ribbon(hud))
        self._interlude.paint_ribbons(ribbons, now)
        super().paint_ribbons(ribbons, now)

    def _show(self, staging: LevelArt, art: Art, floor: str = "") -> None:
        stage, self._art = staging.stage, art
        art.inherit(stage.library.vocabulary)
        self._scene = Scene(stage, staging.picture, art, self.jukebox.settings)
        self._board = Hud(stage, floor)

    def _begin(self, programme: Session[Stepped], exits: Exits, occasion: Occasion) -> None:
        self._programme = programme
        self._interlude = PauseController(self, programme, lambda: self._art, exits, occasion)
        self._switchboard = InputRouter(programme, self._interlude, self.held, self._play)
        self._follow_attempt()
        self.on_draw()  # The first picture is slow to make, so it is made before the music starts.
        self._begun_at = self.clock()
        self.jukebox.keep_playing(self.clock())

    def _follow_attempt(self) -> None:
        self._performance = Presenter(self._programme, self.clock())
        self._scene.camera.cut()

    def _play(self, press: Press, now: float) -> bool:
        """Returns whether the press means anything here."""
        conductor, command = self._programme.conductor, self._switchboard.command(press)
        if press.control is Control.MAP:
            self._board.map_open = not self._board.map_open
        elif isinstance(conductor, TurnBasedConductor) and press.control is Control.WAIT:
            conductor.press(None, now)
        elif command is None:
            return False
        elif conductor.press(command, now):
            self.jukebox.delays.watch(conductor.fresh_timings, conductor.metronome.bpm)
        self._performance.catch_up(now)
        return True

    def _offer_skills(self) -> None:
        conductor, interlude = self._programme.conductor, self._interlude
        frame, free = conductor.run.frame, not (conductor.piloted or conductor.finished)
        if not (free and is_time_to_choose(frame)):
            interlude.choice = None
        elif interlude.choice is None and self._performance.age_beats >= _CHOICE_BEATS:
            rules = self._programme.stage.rules
            interlude.choice = ChoicePanel(frame.player, rules, self._art, self._take_skill)
        interlude.pauses.hold(interlude.choice is not None, Reason.CHOICE)

    def _take_skill(self, command: Command) -> None:
        self._interlude.update(self.clock())
        self._performance.linger(WORD_BEATS)  # Or old words would hang over the count-in.
        self._programme.conductor.step_by_hand(command)
        self._interlude.choice = None
        self._performance.catch_up(self.clock())
        self._offer_skills()

    def _fade(self, now: float, leaving: bool) -> None:
        """In from the dark at the start, and out to it on the stairs."""
        share = 1 - (now - self._begun_at) / _FADE_SECONDS
        if leaving and self._interlude.panel(now) is None:
            share = self._performance.age_beats / STAIRS_BEATS
        if share > 0:
            self._scene.draw_transition(self.canvas, share)

    def _draw_prompts(self, hud: Layout, frame: Frame) -> None:
        self._board.draw_prompts(hud, frame, signs=not self._covered_pixels())

    def _draw_under_panels(self, heard: Frame) -> None:
        """Over the level and its HUD."""

    def _covered_pixels(self) -> int:
        """Of the window's right side."""
        return 0

    def _lowest_ribbon(self, hud: Layout) -> float:
        return hud.height

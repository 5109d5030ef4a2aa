"""The floor view is the base of the screens that play a level, a run or a replay."""

from collections.abc import Callable, Sequence

from rhythm_dungeon.engine.definitions.story import Speech
from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.engine.world.state import Outcome
from rhythm_dungeon.game.attempt import Attempt
from rhythm_dungeon.game.conductor import Steppable
from rhythm_dungeon.game.sessions import Session
from rhythm_dungeon.picture.level_art import LevelArt
from rhythm_dungeon.ui.context import AppContext
from rhythm_dungeon.ui.drawing.canvas import Canvas
from rhythm_dungeon.ui.drawing.sprites import Art
from rhythm_dungeon.ui.input.controls import ACTION_CONTROLS, DIRECTIONS, KEYBOARD, Control
from rhythm_dungeon.ui.input.presses import Press
from rhythm_dungeon.ui.menus.menu import MOVE_SOUND, Menu
from rhythm_dungeon.ui.menus.toasts import Toasts
from rhythm_dungeon.ui.play.characters import Verdict
from rhythm_dungeon.ui.play.death_recap import DeathRecap
from rhythm_dungeon.ui.play.feedback.effects import WORD_BEATS
from rhythm_dungeon.ui.play.hud.hud import Hud, draw_timing
from rhythm_dungeon.ui.play.hud.layout import HudLayout
from rhythm_dungeon.ui.play.hud.stair_labels import draw_stair_labels
from rhythm_dungeon.ui.play.input_router import InputRouter
from rhythm_dungeon.ui.play.panels.level_up import SkillChoicePanel, can_choose_skill
from rhythm_dungeon.ui.play.panels.pause import Exits, PauseInfo
from rhythm_dungeon.ui.play.panels.story import StoryPanel
from rhythm_dungeon.ui.play.pause_controller import PauseController, PauseReason
from rhythm_dungeon.ui.play.presenter import Presenter
from rhythm_dungeon.ui.play.scene import LevelRenderer
from rhythm_dungeon.ui.screen import Screen

ENDING_BEATS = 1.5
"""The results wait this long, so that the last blow is seen before they cover it."""
STAIRS_BEATS = 1.0
_CHOICE_BEATS = 0.3
"""The choice of a skill, or a speaker's page, waits this long, so that its beat is heard first."""
_FADE_SECONDS = 0.5
_MAX_PICTURE_SECONDS = 0.5


class FloorView(Screen):
    """Keeps one floor in time with the music, draws it, and passes presses to it.

    A subclass calls `_set_level` with the level's art and then `_begin` with a session, and adds
    its own keys.
    """

    covers_the_window = True
    _presenter: Presenter

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._overlay = False
        self._skills_asked_on: Frame | None = None
        self._recap: DeathRecap | None = None
        self._hud_canvas, self._panel_canvas = Canvas(), Canvas()
        self._begun_at = self._painted_at = self.clock()
        self._reading_seconds = 0.0

    def take(self, press: Press, now: float) -> None:
        recap = self._playing_recap(now)
        is_move = press.control in (*DIRECTIONS, *ACTION_CONTROLS)
        if not (recap and recap.take(press, is_move, now)):
            self._input_router.take(press, now)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if recap := self._playing_recap(self.clock()):
            recap.skip()
        else:
            super().on_mouse_press(x, y, button, modifiers)

    def take_repeat(self, press: Press, now: float) -> None:
        self._input_router.take_again(press, now)

    def wants_pointer(self) -> bool:
        return super().wants_pointer() and bool(self.menu_in_view() or self._covered_pixels())

    def on_controller_unplugged(self) -> None:
        if self.bindings.device is not KEYBOARD:
            self._input_router.pause(self.clock())
        super().on_controller_unplugged()

    def menu_in_view(self) -> Menu | None:
        panel = self._pause_controller.panel(self.clock())
        return panel.menu if panel else None

    def tick(self, now: float) -> None:
        self._pause_controller.update(now)
        self._presenter.catch_up(self.clock())
        self._session.set_timing_window(self.context.settings.value.window_percent)
        self.music_player.follow_floor(self._session, now)
        while self._session.faults:
            self.context.notices.warn(self._session.faults.pop(0))
        self._input_router.tick(now)
        self._follow_story(now)
        self._offer_skills()

    def on_activate(self) -> None:
        self._pause_controller.pauses.gain_focus()

    def on_deactivate(self) -> None:
        super().on_deactivate()
        self._pause_controller.pauses.lose_focus(self.clock())

    def paint(self, now: float) -> None:
        self._presenter.catch_up(now)
        if (recap := self._playing_recap(now)) and recap.presenter:
            self._scene.draw(recap.presenter, now, recap.presenter.position, 0, self._overlay)
            layout = HudLayout(self._hud_canvas, self._art, self.bindings, *self.window.get_size())
            recap.draw(layout, self._scene)
            layout.canvas.draw()
            return
        timeline, position = self._presenter.timeline, self._presenter.position
        music_beat, size = self._session.metronome.seen_beat_at(now), self.window.get_size()
        covered = self._covered_pixels()
        self._scene.draw(
            self._presenter, now, music_beat, covered, self._overlay, self._verdict(now)
        )
        layout = HudLayout(self._hud_canvas, self._art, self.bindings, size[0] - covered, size[1])
        self._hud.notes.follow(timeline)
        self._hud.boss_words.follow(timeline)
        self._count_reading_time(now)
        panel, heard = self._pause_controller.panel(now), timeline.heard(position).frame
        if panel is None:
            layout.canvas.keep_clear += self._scene.keep_clear
            layout.canvas.best_clear += self._scene.best_clear
            self._hud.draw_status(layout, heard, timeline.latest.frame, music_beat % 1)
            self._draw_buttons(layout, timeline.latest.frame, now)
            draw_timing(layout, self._session.conductor, now)
            self._draw_prompts(layout, timeline.latest.frame)
            if not self._hud.map_open:
                layout.canvas.see_through()
            self.canvas.avoid(layout.canvas)
            layout.canvas.draw()
        self._draw_under_panels(heard)
        if panel is not None:
            panel.draw(self._panel_canvas, self.bindings, size)
            self.canvas.avoid(self._panel_canvas)
            self._panel_canvas.draw()

    def paint_toasts(self, toasts: Toasts, now: float) -> None:
        layout = HudLayout(self.canvas, self._art, self.bindings, *self.window.get_size())
        toasts.width -= self._covered_pixels()
        toasts.bottom = min(layout.bar_y - 28 * layout.zoom, self._lowest_toast(layout))
        self._pause_controller.paint_toasts(toasts, now)
        super().paint_toasts(toasts, now)
        if self._pause_controller.panel(now) is None:  # A crowd may leave a toast no clear place.
            self._toast_canvas.see_through()

    def _verdict(self, now: float) -> Verdict | None:
        """Returns the timing of the last press, if presses are being judged."""
        conductor = self._session.conductor
        if not (conductor.judges and conductor.timings) or conductor.paused or conductor.finished:
            return None
        timing = conductor.timings[-1]
        return Verdict(timing, conductor.position(now) - timing.beat - timing.error_beats)

    def _set_level(self, level_art: LevelArt, art: Art, floor_title: str = "") -> None:
        loaded, self._art = level_art.loaded, art
        art.inherit(loaded.library.vocabulary)
        self._scene = LevelRenderer(loaded, level_art.picture, art, self.context.settings)
        self._hud = Hud(loaded, floor_title)

    def _begin(self, session: Session[Steppable], exits: Exits, pause_info: PauseInfo) -> None:
        self._session = session
        self._pause_controller = PauseController(
            self, session, lambda: self._art, exits, pause_info
        )
        self._input_router = InputRouter(
            session,
            self._pause_controller,
            self.held,
            self.context.input_state.item_choice,
            self._play,
        )
        self._follow_attempt()
        self.on_draw()  # The first picture is slow to make, so it is made before the music starts.
        self._begun_at = self.clock()
        self.music_player.keep_playing(self.clock())

    def _follow_attempt(self) -> None:
        self._session.conductor.waits_for_reader = True
        self._pause_controller.story = None
        self._presenter, self._recap = Presenter(self._session, self.clock()), None
        self._scene.camera.cut()

    def _results_are_due(self, now: float, ended: bool = True) -> bool:
        """Plays the recap of a death once the last blow has been seen, and says when it is over."""
        attempt = self._session.conductor.attempt
        if not (ended and self._presenter.ended_for(ENDING_BEATS)):
            self._recap = None
            return False
        if attempt.frame.outcome is not Outcome.DEAD or not isinstance(attempt, Attempt):
            return True
        self._recap = self._recap or DeathRecap(attempt, self._session.metronome, now)
        self._recap.tick(now, paused=self._session.conductor.paused)
        return self._recap.over

    def _recap_action(self) -> Callable[[], None] | None:
        """Returns the action with which the results show a death again, if there was one."""
        recap = self._recap
        return (lambda: recap.play(self.clock())) if recap else None

    def _playing_recap(self, now: float) -> DeathRecap | None:
        recap = self._recap
        return recap if recap and not (recap.over or self._pause_controller.panel(now)) else None

    def _play(self, press: Press, now: float) -> bool:
        """Plays a press on the floor, and returns whether it means anything there."""
        conductor = self._session.conductor
        self.context.input_state.note_step(press.name)
        conductor.tick(now)  # A beat that has just gone by may change what a button does.
        command = self._input_router.command(press, now)
        if press.control is Control.MAP:
            self._hud.map_open = not self._hud.map_open
        elif press.control is Control.NEXT_ITEM:
            self._input_router.choose_next_item()
            self.music_player.play_sound(MOVE_SOUND)
        elif self._input_router.opens_skills(press, now):
            self._offer_skills(asked=True)
        elif command is None:
            return False
        else:
            if press.control is Control.ITEM:
                self._input_router.item_choice.note_press()
            if conductor.press(command, now):
                self.context.delays.watch(conductor.fresh_timings, conductor.metronome.bpm)
        self._presenter.catch_up(now)
        return True

    def _tell(self, speeches: Sequence[Speech], heading: str = "") -> None:
        """Opens some pages of story, for which the world waits."""
        if speeches:
            self._pause_controller.story = StoryPanel(speeches, self._art, self.clock, heading)

    def _follow_story(self, now: float) -> None:
        """Holds the level while pages are open. They turn by themselves if nobody is playing."""
        conductor, pause_controller = self._session.conductor, self._pause_controller
        if story := pause_controller.story:
            if conductor.piloted and pause_controller.panel(now) is story:
                story.turn_when_read()
            if story.is_read:
                pause_controller.story = None
        is_still = conductor.paused or conductor.count_in(now) or not conductor.attempt.frame.beat
        is_due = is_still or self._presenter.age_beats >= _CHOICE_BEATS
        if conductor.awaits_reader and is_due and pause_controller.story is None:
            speeches = self._session.loaded.level.speeches
            self._tell(
                [speeches[id_] for id_ in conductor.attempt.frame.speaking if id_ in speeches]
            )
            if not conductor.finished:
                conductor.pause(now)
            conductor.finish_reading()
        is_reading = pause_controller.story is not None and not conductor.finished
        if is_reading != (PauseReason.READING in pause_controller.pauses.reasons):
            pause_controller.pauses.hold(is_reading, PauseReason.READING)
            pause_controller.update(now)

    def _offer_skills(self, asked: bool = False) -> None:
        """Opens the choice of a skill once the fight is over, or at once if the player `asked`."""
        conductor, pause_controller = self._session.conductor, self._pause_controller
        frame, free = conductor.attempt.frame, not (conductor.piloted or conductor.finished)
        free = free and not (conductor.awaits_reader or pause_controller.story)
        if asked:
            self._skills_asked_on = frame
        if not (free and (frame is self._skills_asked_on or can_choose_skill(frame))):
            pause_controller.choice = None
        elif pause_controller.choice is None and (
            asked or self._presenter.age_beats >= _CHOICE_BEATS
        ):
            rules = self._session.loaded.rules
            pause_controller.choice = SkillChoicePanel(
                frame.player, rules, self._art, self._take_skill
            )
        pause_controller.pauses.hold(pause_controller.choice is not None, PauseReason.CHOICE)

    def _take_skill(self, command: Command) -> None:
        self._pause_controller.update(self.clock())
        self._presenter.linger(WORD_BEATS)  # Clears floating text before the count-in.
        self._session.conductor.step_by_hand(command)
        self._pause_controller.choice = None
        self._presenter.catch_up(self.clock())
        self._offer_skills()

    def _fade(self, now: float, leaving: bool) -> None:
        """Fades in from black at the start of a floor, and out again on the stairs."""
        share = 1 - (now - self._begun_at) / _FADE_SECONDS
        if leaving and self._pause_controller.panel(now) is None:
            share = self._presenter.age_beats / STAIRS_BEATS
        if share > 0:
            self._scene.draw_transition(self.canvas, share)

    def _draw_buttons(self, layout: HudLayout, frame: Frame, now: float) -> None:
        router = self._input_router
        if not self._session.conductor.piloted:
            chord = router.in_chord(now)
            self._hud.draw_buttons(layout, frame.player, router.use, router.item_choice, chord)

    def _count_reading_time(self, now: float) -> None:
        """Works out how long the last picture was there to be read. A pause or a stall is not."""
        conductor, seconds = self._session.conductor, now - self._painted_at
        playing = not (conductor.paused or conductor.finished)
        self._reading_seconds = min(seconds, _MAX_PICTURE_SECONDS) if playing else 0.0
        self._painted_at = now

    def _draw_prompts(self, layout: HudLayout, frame: Frame) -> None:
        if not (self._hud.map_open or self._covered_pixels()):
            loaded = self._session.loaded
            hidden = loaded.level.terrain.after(frame.terrain_changes).hidden
            exits = [each for each in loaded.exits if each.tile not in hidden]
            draw_stair_labels(layout, self._scene.camera, exits, frame)
        self._hud.draw_prompts(layout, frame, not self._covered_pixels(), self._reading_seconds)

    def _draw_under_panels(self, heard: Frame) -> None:
        """Lets a subclass draw over the level and its HUD, but under any open panel."""

    def _covered_pixels(self) -> int:
        """Returns the width of the strip that a subclass covers at the window's right side."""
        return 0

    def _lowest_toast(self, layout: HudLayout) -> float:
        """Returns how far down the window toasts may reach, in pixels."""
        return layout.height

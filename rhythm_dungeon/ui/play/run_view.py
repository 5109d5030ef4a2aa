"""These views show one floor of a run, or of a replay."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import arcade
from arcade import key

from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.game.replay_session import ReplaySession
from rhythm_dungeon.game.run import Run
from rhythm_dungeon.game.sessions import RunSession
from rhythm_dungeon.picture.level_art import LevelArt
from rhythm_dungeon.storage.autosave import Autosave
from rhythm_dungeon.storage.progress import stored_progress
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.sprites import Art
from rhythm_dungeon.ui.input.presses import Press
from rhythm_dungeon.ui.menus.pages import MenuPage
from rhythm_dungeon.ui.music_player import MusicPlayer
from rhythm_dungeon.ui.play.floor_view import ENDING_BEATS, STAIRS_BEATS, FloorView
from rhythm_dungeon.ui.play.hint_queue import HintQueue
from rhythm_dungeon.ui.play.hud.hud import draw_key_hint
from rhythm_dungeon.ui.play.hud.layout import HudLayout
from rhythm_dungeon.ui.play.panels.pause import DebugQuestion, Exits, PauseInfo
from rhythm_dungeon.ui.play.panels.results import ReplayEndPanel, RetryPanel
from rhythm_dungeon.ui.play.panels.run_summary import RunSummaryPanel
from rhythm_dungeon.ui.play.pause_controller import PauseReason
from rhythm_dungeon.ui.play.workbench_view import WorkbenchView
from rhythm_dungeon.ui.workbench.workbench import Workbench

_DEBUG_KEYS = (key.F1, key.F2)
_DEBUG_NOTICE = "The debug view would cost this run its score.\nTo open it, pause and press F1."
_FLOOR_KEYS = {key.LEFT: -1, key.PAGEUP: -1, key.RIGHT: 1, key.PAGEDOWN: 1}


def note_music(run: Run, music_player: MusicPlayer) -> None:
    """Tells a run what the player has put on, so that its save can bring that back."""
    playlist = music_player.playlist
    run.music, run.playlist_folder = music_player.own_song, playlist.folder if playlist else None


class RunView(WorkbenchView):
    """Shows one floor of a run, saves as it goes, and leads to the next floor or the summary."""

    _session: RunSession

    def begin(
        self,
        session: RunSession,
        autosave: Autosave,
        floor_art: tuple[LevelArt, Art],
        exits: Exits,
        descend: Callable[[], None],
    ) -> None:
        """Starts the floor.

        `exits.start_again` begins a new run, and is offered only at the end. `descend` shows the
        run's next floor, or its next try at this one.
        """
        self._session, self._autosave, self._exits, self._descend = (
            session,
            autosave,
            exits,
            descend,
        )
        self._warned = self._ending_told = False
        self._workbench = Workbench(session, None, self.context.notices, self._step)
        run = session.run
        if run.floor == 1:
            self.context.input_state.item_choice.reset()
        floor = f"{run.floor} of {run.floor_count}"
        self._set_level(*floor_art, f"Floor {floor}")
        session.begin_floor(self.context.metronome, self.clock())
        conductor = session.conductor
        if not conductor.piloted:
            progress = stored_progress(self.context.notices.warn)
            self._hud.notes.hints = HintQueue(session.loaded, progress, not conductor.judges)
        facts = (("Floor", floor), ("Seed", str(run.config.seed)))
        self._begin(
            session,
            replace(exits, quit=self._quit, start_again=self._retry if run.may_retry else None),
            PauseInfo(facts, saves_on_exit=True, hints=self._hud.notes.hints),
        )
        self._tell(run.opening, run.title)

    def take(self, press: Press, now: float) -> None:
        """Lets the debug view open in a run that scores only by a choice made in a pause."""
        pause_controller = self._pause_controller
        if press.symbol not in _DEBUG_KEYS or not self._autosave.counts:
            super().take(press, now)
        elif self._session.conductor.finished:
            return
        elif PauseReason.MENU in pause_controller.pauses.reasons:
            accept = partial(self._open_debug_view, press)
            pause_controller.question = DebugQuestion(accept, pause_controller.drop_question)
        else:
            self.context.notices.say(_DEBUG_NOTICE, palette.CREAM)

    def _open_debug_view(self, press: Press) -> None:
        self._autosave.give_up_score()
        self.context.notices.clear()
        self._pause_controller.drop_question()
        self._pause_controller.pauses.resume()
        super().take(press, self.clock())

    def tick(self, now: float) -> None:
        if self._session.run.outcome is not None or self._session.run.awaits_retry:
            self._workbench.open = self._workbench.holding = False
        elif self._session.run.at_stairs:
            self._workbench.holding = False
        super().tick(now)
        note_music(self._session.run, self.music_player)
        if self._session.conductor.paused:
            self._autosave.save_soon()
        else:
            self._autosave.update(now)
        if self._pause_controller.story is None:
            self._follow_outcome(now)

    def _follow_outcome(self, now: float) -> None:
        """Leads on from a floor that is over: to the next, to another try, or to the run's end."""
        session, run, presenter = self._session, self._session.run, self._presenter
        if (run.at_stairs or (run.awaits_retry and run.piloted)) and not session.spent:
            if presenter.ended_for(STAIRS_BEATS) and not session.conductor.paused:
                self._descend()
        elif session.overrides.beats is not None:
            if presenter.ended_for(0.5):
                arcade.exit()
        elif not self._results_are_due(now):
            self._pause_controller.ending = None
        elif run.ending and not self._ending_told:
            self._ending_told = True
            self._tell(run.ending, run.title)
        elif self._pause_controller.ending is None:
            self._pause_controller.ending = self._results()

    def _results(self) -> MenuPage:
        session, recap = self._session, self._recap_action()
        if session.run.awaits_retry:
            exits = replace(self._exits, quit=self._quit, start_again=self._retry)
            return RetryPanel(exits, session, self._give_up, recap)
        return RunSummaryPanel(self.context, self._exits, session, self._autosave, self._art, recap)

    def _retry(self) -> None:
        if self._session.run.may_retry:
            self._session.run.retry()
            self._descend()

    def _give_up(self) -> None:
        self._session.run.give_up()
        self._autosave.save_now()
        self._pause_controller.ending = self._results()

    def on_deactivate(self) -> None:
        super().on_deactivate()
        self._autosave.save_soon()

    def on_hide_view(self) -> None:
        super().on_hide_view()
        self._autosave.save_soon()

    def paint(self, now: float) -> None:
        super().paint(now)
        self._fade(now, leaving=self._session.run.at_stairs)

    def _quit(self) -> None:
        """Saves and quits. If saving fails, it warns once, so that the player can make room."""
        self.context.notices.clear()
        if self._autosave.save_now() or self._warned:
            self._exits.quit()
        else:
            self._warned = True
            notices = self.context.notices
            cause = notices.showing(self.clock())
            notices.clear()
            words = "Not saved. Quit again to try once more, and leave either way."
            notices.say(f"{words}\n{cause[0] if cause else ''}", palette.ORANGE)


class ReplayView(FloorView):
    """Shows one floor of a replay, with keys that pause it and skip between floors."""

    _session: ReplaySession

    def begin(
        self,
        session: ReplaySession,
        floor_art: tuple[LevelArt, Art],
        exits: Exits,
        go_to_floor: Callable[[int], None],
    ) -> None:
        self._session, self._exits, self._go_to_floor = session, exits, go_to_floor
        self._tried_next, self._cued = False, session.due_song
        self._set_level(*floor_art, f"Replay, floor {session.floor}")
        session.begin_floor(self.context.metronome, self.clock())
        self._begin(session, exits, PauseInfo((("Seed", str(session.recording.config.seed)),)))

    def take(self, press: Press, now: float) -> None:
        symbol = press.symbol
        pauses, floor_index = (
            self._pause_controller.pauses,
            self._session.floor_index + _FLOOR_KEYS.get(symbol, 0),
        )
        if pauses.reasons - {PauseReason.HELD}:
            super().take(press, now)
        elif symbol == key.SPACE and self._pause_controller.ending is None:
            pauses.hold(PauseReason.HELD not in pauses.reasons)
        elif symbol in _FLOOR_KEYS and self._session.has(max(floor_index, 0)):
            self._go_to_floor(max(floor_index, 0))
        else:
            super().take(press, now)

    def tick(self, now: float) -> None:
        self._follow_recorded_songs(now)
        super().tick(now)
        session, presenter = self._session, self._presenter
        if self._pause_controller.story:
            return
        if self._has_next_floor:
            if presenter.ended_for(STAIRS_BEATS) and not session.conductor.paused:
                self._tried_next = True  # This view stays if the next floor cannot be shown.
                self._go_to_floor(session.floor_index + 1)
        elif session.beats_left is not None:
            if presenter.ended_for(0.5):
                arcade.exit()
        elif self._pause_controller.ending is None and presenter.ended_for(ENDING_BEATS):
            self._pause_controller.ending = ReplayEndPanel(self._exits, session)

    def paint(self, now: float) -> None:
        super().paint(now)
        self._fade(now, leaving=self._has_next_floor and self._session.conductor.finished)

    def _follow_recorded_songs(self, now: float) -> None:
        """Changes the song where the player did, and holds the replay until it has loaded."""
        if (due := self._session.due_song) != self._cued:
            self._cued = due
            self.music_player.cue(due.path, now, due.arrangement)
        is_loading = self.music_player.is_loading_games_song
        self._pause_controller.pauses.hold(is_loading, PauseReason.SONG)

    @property
    def _has_next_floor(self) -> bool:
        session = self._session
        return (
            session.has(session.floor_index + 1)
            and session.beats_left != 0
            and not self._tried_next
        )

    def _draw_prompts(self, layout: HudLayout, frame: Frame) -> None:
        super()._draw_prompts(layout, frame)
        space = "go on" if self._session.conductor.paused else "pause"
        words = f"{{tap}} {space}     {{page_up}} {{page_down}} floor"
        draw_key_hint(layout, words, layout.bar_y - 11 * layout.zoom)

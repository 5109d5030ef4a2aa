"""A flow leads through a level, a run or a replay, from its loading screen to what is saved."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import arcade

from rhythm_dungeon.content.loading import LevelRequest
from rhythm_dungeon.editor.live_editor import LiveEditor
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.attempt import Attempt
from rhythm_dungeon.game.conductor import Conductor
from rhythm_dungeon.game.recording import RunTotals, level_recording
from rhythm_dungeon.game.replay_session import ReplaySession
from rhythm_dungeon.game.run import Run
from rhythm_dungeon.game.run_config import Mode, RunConfig, fresh_seed
from rhythm_dungeon.game.sessions import LevelSession, RunOverrides, RunSession
from rhythm_dungeon.picture.level_art import LevelArt
from rhythm_dungeon.rhythm.metronome import Metronome
from rhythm_dungeon.storage import run_files
from rhythm_dungeon.storage.autosave import (
    Autosave,
    is_tutorial_won,
    record_attempt_progress,
    save_attempt_replay,
)
from rhythm_dungeon.storage.progress import pack_names, stored_progress
from rhythm_dungeon.storage.run_index import has_ended
from rhythm_dungeon.ui.drawing.sprites import Art
from rhythm_dungeon.ui.loading_screen import SongLoadingScreen
from rhythm_dungeon.ui.notices import readable_name
from rhythm_dungeon.ui.play.level_view import LevelView
from rhythm_dungeon.ui.play.panels.pause import Exits
from rhythm_dungeon.ui.play.run_view import ReplayView, RunView, note_music

if TYPE_CHECKING:
    from rhythm_dungeon.ui.router import Router

NewSession = Callable[[Metronome], LevelSession]
"""This function makes a level's session, once there is a song to play it to."""


class LevelFlow:
    """Plays a single level, and files a replay of each attempt at it."""

    def __init__(self, router: "Router") -> None:
        self.session: LevelSession | None = None
        """This is the session of the level that was played last."""
        self._router, self._context = router, router.context

    def play(
        self,
        live_editor: LiveEditor,
        config: RunConfig,
        new_session: NewSession,
        overlay: bool = False,
    ) -> None:
        """Plays a level for the command line: at once, and with no way to the title."""
        router, context = self._router, self._context
        view = LevelView(context, live_editor, overlay)
        begin = partial(self._begin, view, live_editor, config, new_session, None)
        router.show(SongLoadingScreen(context, begin))

    def open(self, path: Path, config: RunConfig) -> None:
        """Plays a level that was chosen on the title screen."""
        router, library = self._router, self._router.library()
        live_editor = LiveEditor(
            LevelRequest(str(path), library.packs.folders[1:], library.changes)
        )
        view = LevelView(self._context, live_editor)
        loaded = live_editor.reloader.first.loaded
        new_session = partial(LevelSession, loaded, difficulty=config.difficulty)
        begin = partial(self._begin, view, live_editor, config, new_session, self._to_title)
        router.show_floor_title(loaded, readable_name(config.difficulty), begin)

    def _begin(
        self,
        view: LevelView,
        live_editor: LiveEditor,
        config: RunConfig,
        new_session: NewSession,
        title: Callable[[], None] | None,
    ) -> None:
        router, context = self._router, self._context
        self.session = session = new_session(context.metronome)
        loaded = session.loaded
        arrangement = None if session.no_beat else loaded.arrangement
        if context.music_player.song.path == loaded.music:
            context.music_player.cue(loaded.music, context.clock(), arrangement)
        session.metronome = context.metronome
        session.on_attempt = partial(self._record, config)
        router.on_leave.enter_context(live_editor.reloader.polling())
        router.on_leave.callback(session.leave)
        view.begin(session, title)
        router.show(view)

    def _record(self, config: RunConfig, conductor: Conductor[Attempt]) -> None:
        attempt, context = conductor.attempt, self._context
        if any(attempt.commands):
            played = replace(config, difficulty=attempt.frames[0].difficulty)
            totals, song = RunTotals().with_frames(attempt.frames), context.music_player.own_song
            with self._router.errors_as_notices():
                save_attempt_replay(
                    level_recording(attempt, played, totals, song), context.notices.warn
                )
            record_attempt_progress(attempt, config, context.notices.warn)

    def _to_title(self) -> None:
        """Returns to the title, and offers a run if the player has just won the tutorial."""
        self._router.title(
            to_play=bool(self.session and is_tutorial_won(self.session.conductor.attempt))
        )


class _ActiveRun(NamedTuple):
    """A run that is being played has a session, and an autosave that writes it to disk."""

    session: RunSession
    autosave: Autosave
    overrides: RunOverrides
    """These are the caller's overrides, without the autosave's hook, for use in the next run."""


class RunFlow:
    """Plays a whole run, one floor after another, and saves it when the player leaves."""

    def __init__(self, router: "Router") -> None:
        self._unsaved: dict[Path, _ActiveRun] = {}
        """These runs were left while they could not be written. Each key is a save's path."""
        self._router, self._context = router, router.context

    @property
    def unsaved(self) -> list[Path]:
        """Lists the runs that can go on from memory, and have not been abandoned since."""
        return [save for save in self._unsaved if not has_ended(save)]

    def begin(self, config: RunConfig) -> None:
        self.play(Run(self._router.library(), config), RunOverrides())

    def resume(self, save: Path) -> None:
        if save in self.unsaved:
            self._activate(self._unsaved.pop(save))
        elif run := run_files.resume(save, self._context.notices.warn):
            self.play(run, RunOverrides(), save)
        else:
            self._router.title()

    def resume_unsaved(self) -> None:
        if unsaved := self.unsaved:
            self.resume(unsaved[-1])
        else:
            self._router.title()

    def play(self, run: Run, overrides: RunOverrides, save: Path | None = None) -> None:
        def on_frame(now: Run, frame: Frame) -> None:
            if frame.beat:
                autosave.note_tempo(self._context.settings.value.tempo_percent)
            if now.outcome is not None:
                autosave.save_now()
            if overrides.on_frame:
                overrides.on_frame(now, frame)

        autosave = Autosave(run, self._context.notices.warn, save)
        self._activate(
            _ActiveRun(RunSession(run, replace(overrides, on_frame=on_frame)), autosave, overrides)
        )

    def _activate(self, active: _ActiveRun) -> None:
        def keep() -> None:
            if not active.autosave.close() and active.session.run.outcome is None:
                self._unsaved[active.autosave.save] = active

        self._router.on_leave.close()
        self._router.on_leave.callback(keep)
        run, music_player = active.session.run, self._context.music_player
        if run.playlist_folder and not music_player.own_song:
            with self._router.errors_as_notices():
                music_player.request_playlist(
                    run.playlist_folder, run.music or run.attempt.loaded.music
                )
        self._next_floor(active)

    def _next_floor(self, active: _ActiveRun) -> None:
        """Shows the run's next floor. If that cannot be made, the run is kept for another try."""
        router, context, run = self._router, self._context, active.session.run
        try:
            if run.at_stairs:
                run.descend()
                context.music_player.next_in_playlist()
            elif run.awaits_retry:
                run.retry()
            loaded = run.attempt.loaded
            sights = LevelArt.of(loaded), router.art_of(loaded.packs)
        except InputError as error:
            context.notices.warn(f"The floor cannot be made, and the run is kept.\n{error}")
            if active.overrides.beats is not None:
                raise
            router.title()
            return

        def begin() -> None:
            view = RunView(context)
            exits = Exits(arcade.exit, router.title, partial(self._play_again, active))
            view.begin(
                active.session, active.autosave, sights, exits, partial(self._next_floor, active)
            )
            router.show(view)

        line = f"Floor {run.floor} of {run.floor_count}"
        if run.fork_title:
            line += f"  ·  {run.fork_title}"
        if run.floor_retries:
            line += f"  ·  try {run.floor_retries + 1}"
        router.show_floor_title(loaded, line, begin, run.config.mode is Mode.NO_BEAT)
        note_music(run, context.music_player)
        active.autosave.save_now()

    def _play_again(self, last: _ActiveRun) -> None:
        """Starts another run like the last. A daily or seeded run keeps its seed."""
        run = last.session.run
        config = replace(run.config, inspected=False)
        if config.mode in (Mode.NORMAL, Mode.NO_BEAT):
            progress = stored_progress(self._context.notices.warn).value
            packs = pack_names(run.library.packs.folders[1:])
            unlocked = () if config.bot else progress.unlocks(packs).rescued
            config = replace(config, seed=fresh_seed(), unlocked=unlocked)
        with self._router.errors_as_notices():
            new_run = run.again(config)
            self._context.music_player.next_in_playlist()
            self.play(new_run, last.overrides)


class ReplayFlow:
    """Shows a recorded run, one floor after another."""

    def __init__(self, router: "Router") -> None:
        self._router = router

    def open(self, path: Path) -> None:
        with run_files.report_as_damage(path):
            session = ReplaySession(run_files.read_run(path))
        self._router.on_leave.enter_context(self._router.context.music_player.own_song_set_aside())
        self.play(session, path)

    def play(self, session: ReplaySession, path: Path, art: Art | None = None) -> None:
        """Shows the session's present floor, with the `art` of the floor before if there is one."""
        router = self._router

        def turn_to(floor_index: int) -> None:
            with router.errors_as_notices():
                with run_files.report_as_damage(path):
                    session.go_to_floor(floor_index)
                self.play(session, path, art)

        def begin() -> None:
            view = ReplayView(router.context)
            exits = Exits(arcade.exit, router.title, partial(turn_to, 0))
            view.begin(session, sights, exits, turn_to)
            router.show(view)

        loaded = session.loaded
        if art is None:
            carried = session.sprites
            art = Art(loaded.packs.sprites(), carried) if carried else router.art_of(loaded.packs)
        sights = LevelArt.of(loaded), art
        for line in session.take_notices():
            router.context.notices.warn(line)
        router.show_floor_title(loaded, f"Replay, floor {session.floor}", begin)

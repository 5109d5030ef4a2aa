"""A flow leads through a level, a run or a replay, from its loading screen to what is saved."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import arcade

from rhythm_dungeon.content.loading import LevelRequest
from rhythm_dungeon.editor.live_editor import LiveEditor
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.attempt import Attempt
from rhythm_dungeon.game.conductor import Conductor
from rhythm_dungeon.game.recording import RunTotals, level_recording
from rhythm_dungeon.game.run import Run
from rhythm_dungeon.game.run_config import Mode, RunConfig, fresh_seed
from rhythm_dungeon.game.sessions import LevelSession, ReplaySession, RunOverrides, RunSession
from rhythm_dungeon.picture.level_art import LevelArt
from rhythm_dungeon.rhythm.metronome import Metronome
from rhythm_dungeon.storage import run_files
from rhythm_dungeon.storage.autosave import Autosave, is_lesson_won, keep_attempt, note_attempt
from rhythm_dungeon.storage.progress import pack_names, stored_progress
from rhythm_dungeon.storage.run_index import has_ended
from rhythm_dungeon.ui.context import AppContext
from rhythm_dungeon.ui.drawing.sprites import Art
from rhythm_dungeon.ui.loading_screen import SongLoadingScreen
from rhythm_dungeon.ui.notices import titled
from rhythm_dungeon.ui.play.level_view import LevelView
from rhythm_dungeon.ui.play.panels.pause import Exits
from rhythm_dungeon.ui.play.run_view import ReplayView, RunView

# MERGED levels: Single levels, attempt by attempt.

Sit = Callable[[Metronome], LevelSession]


class LevelFlow:
    def __init__(self, context: AppContext) -> None:
        self.session: LevelSession | None = None
        """Of the level that was played last."""
        self._context = context

    def play(self, live_editor: LiveEditor, config: RunConfig, sit: Sit, overlay: bool) -> None:
        """As the command line plays one: at once, and with no way to the title."""
        context = self._context
        view = LevelView(context.music_player, live_editor, overlay, context.clock)
        begin = partial(self._begin, view, live_editor, config, sit, None)
        context.show(SongLoadingScreen(context.music_player, begin))

    def open(self, path: Path, config: RunConfig) -> None:
        """From the title."""
        context, library = self._context, self._context.library()
        live_editor = LiveEditor(
            LevelRequest(str(path), library.packs.folders[1:], library.changes)
        )
        view = LevelView(context.music_player, live_editor, clock=context.clock)
        loaded = live_editor.reloader.first.loaded
        sit = partial(LevelSession, loaded, difficulty=config.difficulty)
        begin = partial(self._begin, view, live_editor, config, sit, self._to_title)
        context.loading_screen(loaded, titled(config.difficulty), begin)

    def _begin(
        self,
        view: LevelView,
        live_editor: LiveEditor,
        config: RunConfig,
        sit: Sit,
        title: Callable[[], None] | None,
    ) -> None:
        context = self._context
        self.session = session = sit(context.music_player.metronome)
        session.on_attempt = partial(self._record, config)
        context.leaving.enter_context(live_editor.reloader.looking())
        context.leaving.callback(session.leave)
        view.begin(session, title)
        context.show(view)

    def _record(self, config: RunConfig, conductor: Conductor[Attempt]) -> None:
        attempt, context = conductor.attempt, self._context
        if any(attempt.commands):
            played = replace(config, difficulty=attempt.frames[0].difficulty)
            totals, song = RunTotals().with_frames(attempt.frames), context.music_player.own_song
            with context.told():
                keep_attempt(level_recording(attempt, played, totals, song), context.warn)
            note_attempt(attempt, config, context.warn)

    def _to_title(self) -> None:
        """The lesson leads on to a run."""
        self._context.title(
            to_play=bool(self.session and is_lesson_won(self.session.conductor.attempt))
        )


# MERGED runs: Whole runs, floor by floor.


class _Trip(NamedTuple):
    session: RunSession
    autosave: Autosave
    overrides: RunOverrides
    """As it was asked for."""


class RunFlow:
    def __init__(self, context: AppContext) -> None:
        self._unsaved: dict[Path, _Trip] = {}
        """Runs that were left while they could not be written, by their saves' paths."""
        self._context = context

    @property
    def unsaved(self) -> list[Path]:
        """Lists the runs that can go on from memory, and have not been abandoned since."""
        return [save for save in self._unsaved if not has_ended(save)]

    def begin(self, config: RunConfig) -> None:
        self.play(Run(self._context.library(), config), RunOverrides())

    def resume(self, save: Path) -> None:
        if save in self.unsaved:
            self._take_up(self._unsaved.pop(save))
        elif run := run_files.resume(save, self._context.warn):
            self.play(run, RunOverrides(), save)
        else:
            self._context.title()

    def resume_unsaved(self) -> None:
        if unsaved := self.unsaved:
            self.resume(unsaved[-1])
        else:
            self._context.title()

    def play(self, run: Run, overrides: RunOverrides, save: Path | None = None) -> None:
        def on_frame(now: Run, frame: Frame) -> None:
            if frame.beat:
                autosave.note_tempo(self._context.music_player.settings.value.tempo_percent)
            if now.outcome is not None:
                autosave.keep()
            if overrides.on_frame:
                overrides.on_frame(now, frame)

        autosave = Autosave(run, self._context.warn, save)
        self._take_up(
            _Trip(RunSession(run, replace(overrides, on_frame=on_frame)), autosave, overrides)
        )

    def _take_up(self, trip: _Trip) -> None:
        def keep() -> None:
            if not trip.autosave.close() and trip.session.run.outcome is None:
                self._unsaved[trip.autosave.save] = trip

        self._context.leaving.close()
        self._context.leaving.callback(keep)
        self._next_floor(trip)

    def _next_floor(self, trip: _Trip) -> None:
        """If it cannot be made, the run is kept where it stands, for when the cause is mended."""
        context, run = self._context, trip.session.run
        try:
            if run.at_stairs:
                run.descend()
            loaded = run.attempt.loaded
            sights = LevelArt.of(loaded), context.art_of(loaded.packs)
        except InputError as error:
            context.warn(f"The floor cannot be made, and the run is kept.\n{error}")
            if trip.overrides.beats is not None:
                raise
            context.title()
            return

        def begin() -> None:
            view = RunView(context.music_player, context.clock)
            exits = Exits(arcade.exit, context.title, partial(self._another, trip))
            view.begin(trip.session, trip.autosave, sights, exits, partial(self._next_floor, trip))
            context.show(view)

        context.loading_screen(loaded, f"Floor {run.floor} of {len(run.floor_specs)}", begin)
        trip.autosave.keep()

    def _another(self, last: _Trip) -> None:
        """A shared seed is played again, and any other gives way to a fresh one."""
        run = last.session.run
        config = run.config
        if config.mode in (Mode.NORMAL, Mode.NO_BEAT):
            progress = stored_progress(self._context.warn).value
            packs = pack_names(run.library.packs.folders[1:])
            unlocked = () if config.bot else progress.unlocks(packs).rescued
            config = replace(config, seed=fresh_seed(), unlocked=unlocked)
        with self._context.told():
            self.play(run.again(config), last.overrides)


# MERGED replays: Replays, floor by floor.


def open_replay(context: AppContext, path: Path) -> None:
    with run_files.blamed_on(path):
        session = ReplaySession(run_files.read_run(path))
    watch(context, session, path)


def watch(context: AppContext, session: ReplaySession, path: Path, art: Art | None = None) -> None:
    """`art` is that of the floor before."""

    def turn_to(floor_record: int) -> None:
        with context.told():
            with run_files.blamed_on(path):
                session.turn_to(floor_record)
            watch(context, session, path, art)

    def begin() -> None:
        view = ReplayView(context.music_player, context.clock)
        view.begin(session, sights, Exits(arcade.exit, context.title, partial(turn_to, 0)), turn_to)
        context.show(view)

    loaded = session.loaded
    if art is None:
        carried = session.sprites
        art = Art(loaded.packs.sprites(), carried) if carried else context.art_of(loaded.packs)
    sights = LevelArt.of(loaded), art
    for line in session.take_news():
        context.warn(line)
    context.loading_screen(loaded, f"Replay, floor {session.floor}", begin)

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
    def __init__(self, lobby: AppContext) -> None:
        self.sitting: LevelSession | None = None
        """Of the level that was played last."""
        self._lobby = lobby

    def play(self, workshop: LiveEditor, terms: RunConfig, sit: Sit, overlay: bool) -> None:
        """As the command line plays one: at once, and with no way to the title."""
        lobby = self._lobby
        view = LevelView(lobby.jukebox, workshop, overlay, lobby.clock)
        begin = partial(self._begin, view, workshop, terms, sit, None)
        lobby.show(SongLoadingScreen(lobby.jukebox, begin))

    def open(self, path: Path, terms: RunConfig) -> None:
        """From the title."""
        lobby, library = self._lobby, self._lobby.library()
        workshop = LiveEditor(LevelRequest(str(path), library.packs.folders[1:], library.changes))
        view = LevelView(lobby.jukebox, workshop, clock=lobby.clock)
        stage = workshop.reloader.first.stage
        sit = partial(LevelSession, stage, difficulty=terms.difficulty)
        begin = partial(self._begin, view, workshop, terms, sit, self._to_title)
        lobby.curtain(stage, titled(terms.difficulty), begin)

    def _begin(
        self,
        view: LevelView,
        workshop: LiveEditor,
        terms: RunConfig,
        sit: Sit,
        title: Callable[[], None] | None,
    ) -> None:
        lobby = self._lobby
        self.sitting = sitting = sit(lobby.jukebox.metronome)
        sitting.on_attempt = partial(self._record, terms)
        lobby.leaving.enter_context(workshop.reloader.looking())
        lobby.leaving.callback(sitting.leave)
        view.begin(sitting, title)
        lobby.show(view)

    def _record(self, terms: RunConfig, conductor: Conductor[Attempt]) -> None:
        run, lobby = conductor.run, self._lobby
        if any(run.commands):
            played = replace(terms, difficulty=run.frames[0].difficulty)
            totals, song = RunTotals().with_frames(run.frames), lobby.jukebox.own_song
            with lobby.told():
                keep_attempt(level_recording(run, played, totals, song), lobby.warn)
            note_attempt(run, terms, lobby.warn)

    def _to_title(self) -> None:
        """The lesson leads on to a run."""
        self._lobby.title(to_play=bool(self.sitting and is_lesson_won(self.sitting.conductor.run)))


# MERGED runs: Whole runs, floor by floor.


class _Trip(NamedTuple):
    outing: RunSession
    keeper: Autosave
    steering: RunOverrides
    """As it was asked for."""


class RunFlow:
    def __init__(self, lobby: AppContext) -> None:
        self._unsaved: dict[Path, _Trip] = {}
        """Runs that were left while they could not be written, by their saves' paths."""
        self._lobby = lobby

    @property
    def unsaved(self) -> list[Path]:
        """Lists the runs that can go on from memory, and have not been abandoned since."""
        return [save for save in self._unsaved if not has_ended(save)]

    def begin(self, terms: RunConfig) -> None:
        self.play(Run(self._lobby.library(), terms), RunOverrides())

    def resume(self, save: Path) -> None:
        if save in self.unsaved:
            self._take_up(self._unsaved.pop(save))
        elif journey := run_files.resume(save, self._lobby.warn):
            self.play(journey, RunOverrides(), save)
        else:
            self._lobby.title()

    def resume_unsaved(self) -> None:
        if unsaved := self.unsaved:
            self.resume(unsaved[-1])
        else:
            self._lobby.title()

    def play(self, journey: Run, steering: RunOverrides, save: Path | None = None) -> None:
        def on_frame(now: Run, frame: Frame) -> None:
            if frame.beat:
                keeper.note_tempo(self._lobby.jukebox.settings.value.tempo_percent)
            if now.outcome is not None:
                keeper.keep()
            if steering.on_frame:
                steering.on_frame(now, frame)

        keeper = Autosave(journey, self._lobby.warn, save)
        self._take_up(
            _Trip(RunSession(journey, replace(steering, on_frame=on_frame)), keeper, steering)
        )

    def _take_up(self, trip: _Trip) -> None:
        def keep() -> None:
            if not trip.keeper.close() and trip.outing.journey.outcome is None:
                self._unsaved[trip.keeper.save] = trip

        self._lobby.leaving.close()
        self._lobby.leaving.callback(keep)
        self._next_floor(trip)

    def _next_floor(self, trip: _Trip) -> None:
        """If it cannot be made, the run is kept where it stands, for when the cause is mended."""
        lobby, journey = self._lobby, trip.outing.journey
        try:
            if journey.at_stairs:
                journey.descend()
            stage = journey.run.stage
            sights = LevelArt.of(stage), lobby.art_of(stage.packs)
        except InputError as error:
            lobby.warn(f"The floor cannot be made, and the run is kept.\n{error}")
            if trip.steering.beats is not None:
                raise
            lobby.title()
            return

        def begin() -> None:
            view = RunView(lobby.jukebox, lobby.clock)
            exits = Exits(arcade.exit, lobby.title, partial(self._another, trip))
            view.begin(trip.outing, trip.keeper, sights, exits, partial(self._next_floor, trip))
            lobby.show(view)

        lobby.curtain(stage, f"Floor {journey.floor} of {len(journey.stops)}", begin)
        trip.keeper.keep()

    def _another(self, last: _Trip) -> None:
        """A shared seed is played again, and any other gives way to a fresh one."""
        journey = last.outing.journey
        terms = journey.terms
        if terms.mode in (Mode.NORMAL, Mode.NO_BEAT):
            progress = stored_progress(self._lobby.warn).value
            packs = pack_names(journey.library.packs.folders[1:])
            unlocked = () if terms.bot else progress.unlocks(packs).rescued
            terms = replace(terms, seed=fresh_seed(), unlocked=unlocked)
        with self._lobby.told():
            self.play(journey.again(terms), last.steering)


# MERGED replays: Replays, floor by floor.


def open_replay(lobby: AppContext, path: Path) -> None:
    with run_files.blamed_on(path):
        screening = ReplaySession(run_files.read_run(path))
    watch(lobby, screening, path)


def watch(lobby: AppContext, screening: ReplaySession, path: Path, art: Art | None = None) -> None:
    """`art` is that of the floor before."""

    def turn_to(leg: int) -> None:
        with lobby.told():
            with run_files.blamed_on(path):
                screening.turn_to(leg)
            watch(lobby, screening, path, art)

    def begin() -> None:
        view = ReplayView(lobby.jukebox, lobby.clock)
        view.begin(screening, sights, Exits(arcade.exit, lobby.title, partial(turn_to, 0)), turn_to)
        lobby.show(view)

    stage = screening.stage
    if art is None:
        carried = screening.sprites
        art = Art(stage.packs.sprites(), carried) if carried else lobby.art_of(stage.packs)
    sights = LevelArt.of(stage), art
    for line in screening.take_news():
        lobby.warn(line)
    lobby.curtain(stage, f"Replay, floor {screening.floor}", begin)

"""Leads from screen to screen, and has whatever is left behind saved."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import TypeVar

import arcade

from rhythm_dungeon.content.levels.stage import Stage
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.loading import Recipe
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.conductor import Conductor
from rhythm_dungeon.game.journey.journey import Journey
from rhythm_dungeon.game.journey.recording import level_recording
from rhythm_dungeon.game.journey.terms import Mode, Terms, fresh_seed
from rhythm_dungeon.game.journey.totals import Totals
from rhythm_dungeon.game.outing import Outing, Steering
from rhythm_dungeon.game.run import Run
from rhythm_dungeon.game.screening import Screening
from rhythm_dungeon.game.sitting import Sitting
from rhythm_dungeon.game.workshop import Workshop
from rhythm_dungeon.picture.staging import Staging
from rhythm_dungeon.rhythm.metronome import Metronome
from rhythm_dungeon.storage import runs
from rhythm_dungeon.storage.keeper import Keeper, keep_attempt
from rhythm_dungeon.storage.progress import stored_progress
from rhythm_dungeon.ui.drawing.art import Art
from rhythm_dungeon.ui.jukebox import TITLE_SONG, Jukebox
from rhythm_dungeon.ui.opening import OpeningScreen
from rhythm_dungeon.ui.play.curtain import CurtainScreen
from rhythm_dungeon.ui.play.level_view import LevelView
from rhythm_dungeon.ui.play.panels.doors import Exits
from rhythm_dungeon.ui.play.replay_view import ReplayView
from rhythm_dungeon.ui.play.run_view import RunView
from rhythm_dungeon.ui.title.screen import TitleScreen, Ways

T = TypeVar("T")


class Usher:
    def __init__(
        self,
        jukebox: Jukebox,
        library: Callable[[], Library],
        clock: Callable[[], float] = perf_counter,
    ) -> None:
        """`library` is that of the title screen and of the runs that begin there."""
        self.jukebox = jukebox
        self.sitting: Sitting | None = None
        """Of the single level that was played last."""
        self._library, self._clock = library, clock
        self._window, self._warn = arcade.get_window(), jukebox.notices.warn
        self._leaving = ExitStack()
        """What is to be done when the present game is left."""
        self._unsaved: list[tuple[Outing, Keeper]] = []
        """Runs for which the disk had no room."""
        self._art: tuple[Packs, Art] | None = None

    def close(self) -> None:
        self._leaving.close()
        for _, keeper in self._unsaved:
            keeper.keep()

    def title(self) -> None:
        self._leaving.close()
        unsaved = partial(self._take_up, *self._unsaved[-1]) if self._unsaved else None
        ways = Ways(
            partial(self._in_the_dark, self._new_run),
            partial(self._in_the_dark, self._resume),
            self._single_level,
            partial(self._in_the_dark, self._replay),
            unsaved,
        )
        library = self._library()
        art = self._art_of(library.packs)
        self.jukebox.cue(library.packs.songs()[TITLE_SONG], self._clock())
        self._window.show_view(TitleScreen(self.jukebox, self._clock, library, art, ways))

    def run(self, journey: Journey, steering: Steering, save: Path | None = None) -> None:
        self._take_up(Outing(journey, steering), Keeper(journey, self._warn, save))

    def level(
        self,
        workshop: Workshop,
        terms: Terms,
        sit: Callable[[Metronome], Sitting],
        overlay: bool = False,
    ) -> None:
        """As the command line plays one: at once, and with no way to the title."""
        view = LevelView(self.jukebox, workshop, overlay, self._clock)
        begin = partial(self._begin_level, view, workshop, terms, sit, None)
        self._window.show_view(OpeningScreen(self.jukebox, begin))

    def watch(self, screening: Screening, path: Path) -> None:
        def turn_to(leg: int) -> None:
            with self._told():
                with runs.blamed_on(path):
                    screening.turn_to(leg)
                self.watch(screening, path)

        def begin() -> None:
            view = ReplayView(self.jukebox, self._clock)
            view.begin(
                screening, sights, Exits(arcade.exit, self.title, partial(turn_to, 0)), turn_to
            )
            self._window.show_view(view)

        sights = self._sights(screening.stage)
        self._curtain(screening.stage, f"Replay, floor {screening.floor}", begin)

    def _in_the_dark(self, start: Callable[[T], None], what: T) -> None:
        """For a start that takes a moment. If it fails, the screen before comes back."""
        before = self._window.current_view

        def then() -> None:
            start(what)
            if before and self._window.current_view is dark:
                self._window.show_view(before)

        dark = CurtainScreen(self.jukebox, self._clock, ("", "Lighting the torches…"), then)
        self._window.show_view(dark)

    def _new_run(self, terms: Terms) -> None:
        with self._told():
            self.run(Journey(self._library(), terms), Steering())

    def _resume(self, save: Path) -> None:
        if journey := runs.resume(save, self._warn):
            with self._told():
                self.run(journey, Steering(), save)
        else:
            self.title()

    def _replay(self, path: Path) -> None:
        with self._told():
            with runs.blamed_on(path):
                screening = Screening(runs.read_run(path))
            self.watch(screening, path)

    def _single_level(self, path: Path, terms: Terms) -> None:
        with self._told():
            library = self._library()
            workshop = Workshop(Recipe(str(path), library.packs.folders[1:], library.changes))
            stage, view = workshop.reloader.first.stage, LevelView(self.jukebox, workshop)
            sit = partial(Sitting, stage, difficulty=terms.difficulty)
            begin = partial(self._begin_level, view, workshop, terms, sit, self.title)
            self._curtain(stage, terms.difficulty.capitalize(), begin)

    def _begin_level(
        self,
        view: LevelView,
        workshop: Workshop,
        terms: Terms,
        sit: Callable[[Metronome], Sitting],
        title: Callable[[], None] | None,
    ) -> None:
        def record(conductor: Conductor[Run]) -> None:
            run = conductor.run
            if any(run.commands):
                played = replace(terms, difficulty=run.frames[0].difficulty)
                totals, song = Totals().with_frames(run.frames), self.jukebox.own_song
                keep_attempt(level_recording(run, played, totals, song), self._warn)

        self.sitting = sitting = sit(self.jukebox.metronome)
        sitting.on_attempt = record
        self._leaving.enter_context(workshop.reloader.looking())
        self._leaving.callback(sitting.leave)
        view.begin(sitting, title)
        self._window.show_view(view)

    def _take_up(self, outing: Outing, keeper: Keeper) -> None:
        def keep() -> None:
            if not keeper.keep() and outing.journey.outcome is None:
                self._unsaved.append((outing, keeper))

        self._leaving.close()
        if (outing, keeper) in self._unsaved:
            self._unsaved.remove((outing, keeper))
        self._leaving.callback(keep)
        self._next_floor(outing, keeper)

    def _next_floor(self, outing: Outing, keeper: Keeper) -> None:
        """If it cannot be made, the run is kept where it stands, for when the cause is mended."""
        journey = outing.journey
        try:
            if journey.at_stairs:
                journey.descend()
            sights = self._sights(journey.run.stage)
        except InputError as error:
            self._warn(f"The floor cannot be made, and the run is kept.\n{error}")
            if outing.steering.beats is not None:
                raise
            self.title()
            return

        def begin() -> None:
            view = RunView(self.jukebox, self._clock)
            exits = Exits(arcade.exit, self.title, partial(self._another_run, outing))
            view.begin(outing, keeper, sights, exits, partial(self._next_floor, outing, keeper))
            self._window.show_view(view)

        self._curtain(journey.run.stage, f"Floor {journey.floor} of {len(journey.stops)}", begin)
        keeper.keep()

    def _another_run(self, last: Outing) -> None:
        """A shared seed is played again, and any other gives way to a fresh one."""
        terms = last.journey.terms
        if terms.mode in (Mode.NORMAL, Mode.NO_BEAT):
            unlocked = () if terms.bot else stored_progress(self._warn).value.rescued
            terms = replace(terms, seed=fresh_seed(), unlocked=unlocked)
        with self._told():
            self.run(last.journey.again(terms), last.steering)

    def _curtain(self, stage: Stage, line: str, then: Callable[[], None]) -> None:
        if self.jukebox.speaker.song is not None:
            self.jukebox.chime("stairs")
        self.jukebox.cue(stage.music, self._clock())
        words = (stage.level.title, line)
        self._window.show_view(CurtainScreen(self.jukebox, self._clock, words, then))

    def _sights(self, stage: Stage) -> tuple[Staging, Art]:
        return Staging.of(stage), self._art_of(stage.packs)

    def _art_of(self, packs: Packs) -> Art:
        if self._art is None or self._art[0] != packs:
            self._art = (packs, Art(packs.sprites()))
        return self._art[1]

    @contextmanager
    def _told(self) -> Iterator[None]:
        """Bad input leaves the screen as it is, with a message."""
        try:
            yield
        except InputError as error:
            self.jukebox.notices.clear()
            self._warn(str(error))

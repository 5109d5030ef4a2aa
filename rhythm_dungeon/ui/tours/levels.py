"""Single levels, attempt by attempt."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from rhythm_dungeon.content.loading import Recipe
from rhythm_dungeon.game.conductor import Conductor
from rhythm_dungeon.game.journey.recording import level_recording
from rhythm_dungeon.game.journey.terms import Terms
from rhythm_dungeon.game.journey.totals import Totals
from rhythm_dungeon.game.run import Run
from rhythm_dungeon.game.sitting import Sitting
from rhythm_dungeon.game.workshop import Workshop
from rhythm_dungeon.rhythm.metronome import Metronome
from rhythm_dungeon.storage.attempts import is_lesson_won, keep_attempt, note_attempt
from rhythm_dungeon.ui.opening import OpeningScreen
from rhythm_dungeon.ui.play.level_view import LevelView
from rhythm_dungeon.ui.tours.lobby import Lobby
from rhythm_dungeon.ui.wording import titled

Sit = Callable[[Metronome], Sitting]


class LevelTour:
    def __init__(self, lobby: Lobby) -> None:
        self.sitting: Sitting | None = None
        """Of the level that was played last."""
        self._lobby = lobby

    def play(self, workshop: Workshop, terms: Terms, sit: Sit, overlay: bool) -> None:
        """As the command line plays one: at once, and with no way to the title."""
        lobby = self._lobby
        view = LevelView(lobby.jukebox, workshop, overlay, lobby.clock)
        begin = partial(self._begin, view, workshop, terms, sit, None)
        lobby.show(OpeningScreen(lobby.jukebox, begin))

    def open(self, path: Path, terms: Terms) -> None:
        """From the title."""
        lobby, library = self._lobby, self._lobby.library()
        workshop = Workshop(Recipe(str(path), library.packs.folders[1:], library.changes))
        view = LevelView(lobby.jukebox, workshop, clock=lobby.clock)
        stage = workshop.reloader.first.stage
        sit = partial(Sitting, stage, difficulty=terms.difficulty)
        begin = partial(self._begin, view, workshop, terms, sit, self._to_title)
        lobby.curtain(stage, titled(terms.difficulty), begin)

    def _begin(
        self,
        view: LevelView,
        workshop: Workshop,
        terms: Terms,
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

    def _record(self, terms: Terms, conductor: Conductor[Run]) -> None:
        run, lobby = conductor.run, self._lobby
        if any(run.commands):
            played = replace(terms, difficulty=run.frames[0].difficulty)
            totals, song = Totals().with_frames(run.frames), lobby.jukebox.own_song
            with lobby.told():
                keep_attempt(level_recording(run, played, totals, song), lobby.warn)
            note_attempt(run, terms, lobby.warn)

    def _to_title(self) -> None:
        """The lesson leads on to a run."""
        self._lobby.title(to_play=bool(self.sitting and is_lesson_won(self.sitting.conductor.run)))

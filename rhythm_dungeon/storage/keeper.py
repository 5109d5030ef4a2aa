"""Keeps a run as it is played. Trouble with the disk is told, and never stops a game."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from rhythm_dungeon.engine.world.state import Outcome
from rhythm_dungeon.game.journey.journey import Journey
from rhythm_dungeon.game.journey.terms import Mode
from rhythm_dungeon.storage import runs
from rhythm_dungeon.storage.census import Census, note_play
from rhythm_dungeon.storage.progress import FULL_TEMPO, Score, stored_progress


class Keeper:
    """Of one run."""

    def __init__(
        self, journey: Journey, complain: Callable[[str], None], save: Path | None = None
    ) -> None:
        """`save` is the file that it was resumed from."""
        self.journey = journey
        self.rank: int | None = None
        """Among the best scores, once it is over."""
        self.tempo_percent = runs.read_run_file(save).tempo_percent if save else FULL_TEMPO
        """The slowest that tempo assist has made it."""
        self._complain = complain
        self._floor, self._counted = journey.run, Census.of(journey.run.frames if save else ())
        """The floor that it was last kept on, and how much of that the bestiary has."""
        self._name = save.name if save else runs.fresh_name(datetime.now(), journey.terms.mode)
        self._save = save or runs.saves_folder() / self._name
        self._ended = False

    @property
    def replay(self) -> Path:
        return runs.replays_folder() / self._name

    @property
    def counts(self) -> bool:
        """Whether it may unlock and score."""
        terms, library = self.journey.terms, self.journey.library
        helped = terms.god or terms.bot or terms.scripted or terms.first_floor > 1
        unshared = terms.mode is Mode.DAILY and len(library.packs.folders) > 1
        return not (helped or unshared or library.changes)

    def note_tempo(self, percent: int) -> None:
        if self.journey.terms.mode is not Mode.NO_BEAT:
            self.tempo_percent = min(self.tempo_percent, percent)

    def keep(self) -> bool:
        """Saves a run that can go on, or files one that is over. Returns whether it could."""
        if self._ended:
            return True
        journey = self.journey
        over = journey.outcome is not None
        self._note_floors()
        if self.counts:
            self._note_progress(over)
        self._ended, recording = over, journey.recording()
        path = self.replay if over or journey.terms.bot else self._save
        kept = runs.try_to_write(path, recording, self._complain, self.tempo_percent)
        if over:
            with suppress(OSError):
                self._end_the_save(kept)
        return kept

    def _end_the_save(self, replay_is_kept: bool) -> None:
        """Death is final even on a full disk, where the last save has to do as the replay."""
        if replay_is_kept:
            self._save.unlink()
        else:
            self.replay.parent.mkdir(exist_ok=True)
            self._save.rename(self.replay)

    def _note_floors(self) -> None:
        for floor in dict.fromkeys((self._floor, self.journey.run)):
            census = Census.of(floor.frames)
            fresh = census.since(self._counted) if floor is self._floor else census
            note_play(fresh, floor.frame.outcome is Outcome.WON, self.journey.terms, self._complain)
        self._floor, self._counted = self.journey.run, census

    def _note_progress(self, over: bool) -> None:
        journey, progress = self.journey, stored_progress(self._complain)
        rescued = journey.run.frame.player.rescued
        if first := tuple(name for name in rescued if name not in progress.value.rescued):
            journey.freed += first
            progress.change(lambda old: old.with_rescued(first))
        if over:
            score = Score(
                points=journey.score,
                mode=journey.terms.mode,
                difficulty=journey.terms.difficulty,
                campaign=journey.terms.campaign,
                seed=journey.terms.seed,
                day=datetime.now().date().isoformat(),
                floor=journey.run.stage.level.title,
                killer=journey.totals.killer,
                replay=self._name,
                tempo_percent=self.tempo_percent,
            )
            progress.change(lambda old: old.with_score(score))
            self.rank = progress.value.rank_of(score)

"""Keeps what the window plays. Trouble with the disk is told, and never stops a game."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.journey.journey import Journey
from rhythm_dungeon.game.journey.recording import Recording
from rhythm_dungeon.game.journey.terms import Mode
from rhythm_dungeon.storage import runs
from rhythm_dungeon.storage.progress import Score, stored_progress


class Keeper:
    """Of one run."""

    def __init__(
        self, journey: Journey, complain: Callable[[str], None], save: Path | None = None
    ) -> None:
        """`save` is the file that it was resumed from."""
        self.journey = journey
        self.rank: int | None = None
        """Among the best scores, once it is over."""
        self._complain = complain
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

    def keep(self) -> bool:
        """Saves a run that can go on, or files one that is over. Returns whether it could."""
        if self._ended:
            return True
        journey = self.journey
        over = journey.outcome is not None
        if self.counts:
            self._note_progress(over)
        self._ended, recording = over, journey.recording()
        kept = _written(
            self.replay if over or journey.terms.bot else self._save, recording, self._complain
        )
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
            )
            progress.change(lambda old: old.with_score(score))
            self.rank = progress.value.rank_of(score)


def keep_attempt(recording: Recording, complain: Callable[[str], None]) -> Path | None:
    """Files one attempt at a single level, unless nothing was done in it."""
    path = runs.replays_folder() / runs.fresh_name(datetime.now(), Mode.LEVEL)
    played = recording.legs[0].moves.strip(".")
    return path if played and _written(path, recording, complain) else None


def _written(path: Path, recording: Recording, complain: Callable[[str], None]) -> bool:
    try:
        runs.write_run(path, recording)
    except InputError as error:
        complain(f"{error}; what was saved before is safe")
        return False
    return True

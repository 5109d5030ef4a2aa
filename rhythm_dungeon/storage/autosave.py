"""Runs are saved as they are played, and replays and scores are filed when games end.

Trouble with the disk is reported, and never stops a game.
"""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path

from rhythm_dungeon.engine.world.state import Outcome
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.attempt import Attempt
from rhythm_dungeon.game.recording import Recording
from rhythm_dungeon.game.replays import prepare_replay
from rhythm_dungeon.game.run import Run
from rhythm_dungeon.game.run_config import Mode, RunConfig
from rhythm_dungeon.storage import run_files
from rhythm_dungeon.storage.backlog import BACKLOG
from rhythm_dungeon.storage.bestiary_counts import BestiaryCounts
from rhythm_dungeon.storage.progress import (
    FIRST_STEPS,
    FULL_TEMPO,
    Progress,
    Score,
    pack_names,
    stored_progress,
)
from rhythm_dungeon.storage.run_index import claim_fresh_name, release_claim

AUTOSAVE_BEATS = 16
AUTOSAVE_SECONDS = 10
"""No beat stays unsaved for longer, even while the world waits for the player."""

_ChangeProgress = Callable[[Callable[[Progress], Progress]], None]


class Autosave:
    """Saves one run as it is played, and files its replay and score when it ends."""

    def __init__(
        self, run: Run, report_error: Callable[[str], None], save: Path | None = None
    ) -> None:
        """`save` is the file from which the run was resumed, if it was."""
        self.run = run
        self.rank: int | None = None
        """This is the run's place among the best scores, once it is over."""
        self.tempo_percent = run_files.read_run_file(save).tempo_percent if save else FULL_TEMPO
        """This is the slowest tempo at which tempo assist has played the run."""
        self.packs = pack_names(run.pack_folders)
        """The run scores and unlocks under these packs' names. The base game has none."""
        self._name = save.name if save else claim_fresh_name(datetime.now(), run.config.mode)
        self.save = save or run_files.saves_folder() / self._name
        self._report_error = report_error
        self._progress = stored_progress(report_error)
        self._attempt, self._bestiary_counts = (
            run.attempt,
            BestiaryCounts(run.attempt.frames, counted=bool(save)),
        )
        self._rescued: set[str] = set()
        self._saved_at = self._updated_at = self._position
        self._unsaved_since: float | None = None
        self._prepared: Attempt | None = None
        self._closed = False

    @property
    def replay(self) -> Path:
        return run_files.replays_folder() / self._name

    @property
    def counts(self) -> bool:
        """This is true if the run may earn unlocks and a score."""
        config = self.run.config
        helped = config.god or config.bot or config.scripted or config.first_floor > 1
        return not (helped or config.is_practice or self.run.library.changes)

    def give_up_score(self) -> None:
        """Makes the run practice for good, as the player is about to see the debug view."""
        self._record_progress(self._progress.change)  # Rescues so far were fairly earned.
        self.run.config = replace(self.run.config, inspected=True)
        self.save_now()

    def note_tempo(self, percent: int) -> None:
        if self.run.config.mode is not Mode.NO_BEAT:
            self.tempo_percent = min(self.tempo_percent, percent)

    def update(self, now: float) -> None:
        """Saves every few bars, in the background. The window calls this in every frame."""
        attempt, earlier, self._updated_at = self.run.attempt, self._updated_at, self._position
        if self._closed or self._position == self._saved_at:
            return
        if self._unsaved_since is None:
            self._unsaved_since = now
        unsaved_beats = attempt.frame.beat - self._saved_at[1]
        if self._position != earlier and unsaved_beats < 2 * AUTOSAVE_BEATS:
            return  # The frame that shows a new beat has enough to do.
        attempt.frame_encoder()
        self._bestiary_counts.catch_up(self._attempt.frames)
        if unsaved_beats >= AUTOSAVE_BEATS or now - self._unsaved_since >= AUTOSAVE_SECONDS:
            self.save_soon()

    def save_soon(self) -> None:
        """Saves any new beats without waiting for the disk. A run that is over is filed at once."""
        if self.run.outcome is not None:
            self.save_now()
        elif self._position != self._saved_at and not (self._closed or self.run.config.bot):
            self._record_progress(self._progress.change_soon)
            if write := self._save_writer():
                BACKLOG.write_soon(self.save, write, self._report)

    def save_now(self) -> bool:
        """Saves a run that can go on, or files one that is over. Returns whether it could.

        What cannot be written now is tried again.
        """
        if self._closed:
            return True
        if self.run.outcome is not None:
            return self._file_finished_run()
        self._record_progress(self._progress.change)
        if self.run.attempt.mid_beat:
            return True  # The game has crashed, and the last save stands.
        write = self._save_writer()
        saved = write is not None and BACKLOG.write_now(self.save, write, self._report)
        if saved and self._prepared is not self.run.attempt:  # The loading screen hides this.
            self._prepared = self.run.attempt
            prepare_replay(self.run.recording())
        return saved

    def close(self) -> bool:
        """Saves the run and, if that worked, lets other copies of the game continue it."""
        saved = self.save_now()
        if saved and not self._closed:
            self._closed = True
            release_claim(self._name)
        return saved

    @property
    def _position(self) -> tuple[Attempt, int]:
        return self.run.attempt, self.run.attempt.frame.beat

    def _save_writer(self) -> Callable[[], None] | None:
        """Returns a function that writes the run as it is now, and that any thread may call."""
        self._saved_at, self._unsaved_since = self._position, None
        if self.run.attempt.mid_beat or not (recording := self._recording()):
            return None
        if self.run.config.bot:
            return partial(run_files.write_replay, self._name, recording, self.tempo_percent)
        return partial(run_files.write_run, self.save, recording, self.tempo_percent)

    def _recording(self) -> Recording | None:
        try:
            return self.run.recording()
        except InputError as error:
            self._report_error(f"The run cannot be saved: {error}; what was saved before is safe")
            return None

    def _report(self, cause: str) -> None:
        self._report_error(f"{cause}; {run_files.WILL_RETRY}")

    def _file_finished_run(self) -> bool:
        """Files a finished run's score and replay.

        The save is ended first, as that is instant, so a kill cannot undo a death.
        """
        self._closed = True
        # This takes the place of any save that is waiting, and follows one that is under way.
        BACKLOG.write_now(self.save, partial(run_files.end_save, self.save), self._report)
        if self.counts:
            score = self._score()
            self._progress.change(lambda old: old.with_score(score))
            self.rank = self._progress.value.rank_of(score)
            if ending := self.run.ending_name:
                self._progress.change(
                    lambda old: old.with_ending(score.campaign, ending, self.packs)
                )
        self._record_progress(self._progress.change)
        if not (recording := self._recording()):
            return False
        file = run_files.RunFile(recording=recording, tempo_percent=self.tempo_percent)
        return run_files.file_replay(self._name, file, self._report_error)

    def _record_progress(self, change: _ChangeProgress) -> None:
        run = self.run
        for attempt in dict.fromkeys((self._attempt, run.attempt)):
            if attempt is not self._attempt:
                self._attempt, self._bestiary_counts = attempt, BestiaryCounts()
            self._bestiary_counts.catch_up(attempt.frames)
            won = attempt.frame.outcome is Outcome.WON
            if gain := self._bestiary_counts.take_change(won, run.config, self.packs):
                change(gain)
        rescued = run.attempt.frame.player.rescued
        if self.counts and not self._rescued.issuperset(rescued):
            known = {*self._progress.value.unlocks(self.packs).rescued, *run.freed}
            run.freed += tuple(name for name in rescued if name not in known)
            self._rescued.update(rescued)
            change(lambda old: old.with_rescued(rescued, self.packs))

    def _score(self) -> Score:
        run = self.run
        return Score(
            points=run.score,
            mode=run.config.mode,
            difficulty=run.config.difficulty,
            campaign=run.config.campaign,
            seed=run.config.seed,
            day=datetime.now().date().isoformat(),
            floor=run.attempt.loaded.level.title,
            killer=run.totals.killer,
            replay=self._name,
            tempo_percent=self.tempo_percent,
            packs=self.packs,
            campaign_title=run.title,
            retries=run.totals.retries,
            hero=run.config.hero,
            rung=run.config.rung,
        )


def save_attempt_replay(recording: Recording, report_error: Callable[[str], None]) -> Path | None:
    """Files the replay of one attempt at a single level, unless nothing was done in it."""
    if not recording.floor_records[0].moves.strip("."):
        return None
    name = claim_fresh_name(datetime.now(), Mode.LEVEL)
    filed = run_files.file_replay(name, run_files.RunFile(recording=recording), report_error)
    return run_files.replays_folder() / name if filed else None


def is_tutorial_won(attempt: Attempt) -> bool:
    """Returns whether the attempt won First Steps, the tutorial level."""
    return attempt.frame.outcome is Outcome.WON and attempt.loaded.tiled.path.stem == FIRST_STEPS


def record_attempt_progress(
    attempt: Attempt, config: RunConfig, report_error: Callable[[str], None]
) -> None:
    """Adds one attempt at a single level to the player's progress."""
    counts, packs = BestiaryCounts(attempt.frames), pack_names(attempt.loaded.packs.folders[1:])
    if change := counts.take_change(is_tutorial_won(attempt), config, packs):
        stored_progress(report_error).change(change)

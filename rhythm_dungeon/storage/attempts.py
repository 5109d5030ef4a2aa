"""Keeps attempts at single levels, as replays and as progress."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from rhythm_dungeon.engine.world.state import Outcome
from rhythm_dungeon.game.journey.recording import Recording
from rhythm_dungeon.game.journey.terms import Mode, Terms
from rhythm_dungeon.game.run import Run
from rhythm_dungeon.storage import runs
from rhythm_dungeon.storage.census import Census, note_play
from rhythm_dungeon.storage.progress import FIRST_STEPS


def keep_attempt(recording: Recording, complain: Callable[[str], None]) -> Path | None:
    """Files one attempt at a single level, unless nothing was done in it."""
    path = runs.replays_folder() / runs.fresh_name(datetime.now(), Mode.LEVEL)
    played = recording.legs[0].moves.strip(".")
    return path if played and runs.try_to_write(path, recording, complain) else None


def is_lesson_won(run: Run) -> bool:
    return run.frame.outcome is Outcome.WON and run.stage.tiled.path.stem == FIRST_STEPS


def note_attempt(run: Run, terms: Terms, complain: Callable[[str], None]) -> None:
    """Adds one attempt at a single level to the player's progress."""
    note_play(Census.of(run.frames), is_lesson_won(run), terms, complain)

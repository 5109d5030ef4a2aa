"""Keeps attempts at single levels, as replays and as progress."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from rhythm_dungeon.engine.world.state import Outcome
from rhythm_dungeon.game.journey.recording import Recording
from rhythm_dungeon.game.journey.terms import Mode, Terms
from rhythm_dungeon.game.run import Run
from rhythm_dungeon.storage import runs
from rhythm_dungeon.storage.census import Census
from rhythm_dungeon.storage.folders import claim_fresh_name
from rhythm_dungeon.storage.progress import FIRST_STEPS, pack_names, stored_progress


def keep_attempt(recording: Recording, complain: Callable[[str], None]) -> Path | None:
    """Files one attempt at a single level, unless nothing was done in it."""
    if not recording.legs[0].moves.strip("."):
        return None
    name = claim_fresh_name(datetime.now(), Mode.LEVEL)
    filed = runs.file_replay(name, runs.RunFile(run=recording), complain)
    return runs.replays_folder() / name if filed else None


def is_lesson_won(run: Run) -> bool:
    return run.frame.outcome is Outcome.WON and run.stage.tiled.path.stem == FIRST_STEPS


def note_attempt(run: Run, terms: Terms, complain: Callable[[str], None]) -> None:
    """Adds one attempt at a single level to the player's progress."""
    census, packs = Census(run.frames), pack_names(run.stage.packs.folders[1:])
    if change := census.take_change(is_lesson_won(run), terms, packs):
        stored_progress(complain).change(change)

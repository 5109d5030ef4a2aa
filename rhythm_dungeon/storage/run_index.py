"""The index lists saves and replays, and tracks which copy of the game is playing each run.

It does not import the engine, which loads slowly.
"""

import os
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import BaseModel, Field

from rhythm_dungeon import home
from rhythm_dungeon.content.files import lock_file, lock_path, read_bytes, remove_stale_temp_files
from rhythm_dungeon.content.store import Document, parse_document
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.run_config import STORED_KEYS, RunConfig, floor_numbers

if TYPE_CHECKING:
    from filelock import BaseFileLock


ENDED = ".ended"
"""A save takes this suffix as its run ends, and keeps it until the replay has been written."""

_claims: dict[Path, "BaseFileLock"] = {}
"""This copy of the game holds these locks. The system frees them however the game ends."""

MAX_RUN_MEGABYTES = 256
"""No larger run file is read, or written."""
RUN_FORMAT = 2


def saves_folder() -> Path:
    return home.data_folder() / "saves"


def replays_folder() -> Path:
    return home.data_folder() / "replays"


def saved_runs() -> list[Path]:
    """Lists the saves whose runs have not ended, with the most recently saved first."""
    ages = {}
    with suppress(OSError):
        for path in saves_folder().glob("*.json"):
            with suppress(OSError):  # Another copy may have just ended it.
                if not has_ended(path):
                    ages[path] = (path.stat().st_mtime_ns, path.name)
    return sorted(ages, key=ages.__getitem__, reverse=True)


def has_ended(save: Path) -> bool:
    return any(map(os.path.exists, (replays_folder() / save.name, save.with_suffix(ENDED))))


def ended_saves() -> list[Path]:
    """Lists the runs that have ended without a replay, each by the path that its save had."""
    return [path.with_suffix(".json") for path in sorted(saves_folder().glob(f"*{ENDED}"))]


def claim(name: str) -> bool:
    """Takes a run for this copy of the game. Returns False if another copy has it.

    A home in which no lock can be made does not stop the game.
    """
    with suppress(InputError, OSError):
        return _lock(name)
    return True


def is_claimed(name: str) -> bool:
    """Returns whether this copy holds the run's lock."""
    return lock_path(name) in _claims


def release_claim(name: str) -> None:
    """Gives up this copy's claim on a run, so that another copy of the game may take it."""
    if lock := _claims.pop(lock_path(name), None):
        with suppress(InputError, OSError), lock_file(saves_folder()):
            lock.release()
            lock_path(name).unlink()
        lock.release()


def claim_fresh_name(started: datetime, what: str) -> str:
    """Claims and returns a name that no save, replay or running game has. Names sort by age."""
    stem = f"{started:%Y-%m-%d_%H-%M-%S}_{what}"
    with suppress(InputError, OSError):
        for number in count(1):
            name = f"{stem}.json" if number == 1 else f"{stem}_{number}.json"
            if not is_claimed(name) and _lock(name):
                if not ((saves_folder() / name).exists() or has_ended(saves_folder() / name)):
                    return name
                release_claim(name)
    return f"{stem}_{os.getpid()}{started.microsecond:06}.json"  # No lock can be made.


def _lock(name: str) -> bool:
    from filelock import FileLock, Timeout  # It is slow to import, and the title needs no lock.

    if not is_claimed(name):
        lock = FileLock(lock_path(name), thread_local=False)
        with lock_file(saves_folder()):  # Or a release could remove the file as it is being locked.
            try:
                lock.acquire(timeout=0)
            except Timeout:
                return False
        _claims[lock_path(name)] = lock
    return True


def clear_stale_temp_files() -> None:
    """Removes the half-written files that killed copies of the game have left in its folders."""
    cached = (Path(folder) for folder, _, _ in os.walk(home.cache_folder()))
    for folder in (home.data_folder(), saves_folder(), replays_folder(), *cached):
        remove_stale_temp_files(folder)


class _FloorSummary(BaseModel):
    """Holds the only parts of a floor's record that a summary needs."""

    title: str
    number: int = 0


class RunSummary(BaseModel):
    """Summarises a run's file for a menu: how the run was set up, and its floors' titles."""

    model_config = STORED_KEYS

    config: RunConfig
    floor_records: list[_FloorSummary] = Field(min_length=1)
    title: str = ""

    @property
    def floor(self) -> int:
        """Returns the number of the floor that the run has reached."""
        return floor_numbers(self.config, [record.number for record in self.floor_records])[-1]


class _SummaryFile(Document):
    """Holds a run's file, of which only the summary is parsed."""

    FORMAT = RUN_FORMAT
    model_config = STORED_KEYS

    recording: RunSummary


def read_run_summary(path: Path) -> RunSummary | None:
    """Reads a run's summary, or returns None if the file is damaged or too new.

    A file whose summary can be read may still be damaged elsewhere.
    """
    try:
        return parse_document(read_bytes(path, MAX_RUN_MEGABYTES), _SummaryFile, path).recording
    except (InputError, ValueError, RecursionError):
        return None

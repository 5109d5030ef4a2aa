"""This module lists saves and replays without importing the engine, which loads slowly."""

import os
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import BaseModel, Field

from rhythm_dungeon import home
from rhythm_dungeon.content.files import lock_path, locked, read_bytes, remove_stale_drafts
from rhythm_dungeon.content.store import Document, parse_document
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.run_config import STORED_KEYS, RunConfig

if TYPE_CHECKING:
    from filelock import BaseFileLock

# MERGED folders: Where runs are kept, and which copy of the game is playing each. Looking there needs none of the code that reads a run.  # noqa: E501

ENDED = ".ended"
"""The suffix that a save takes as its run ends. It keeps it until the replay has been written."""

_claims: dict[Path, "BaseFileLock"] = {}
"""The locks that this copy holds, by their files. The system frees them however the game ends."""


def saves_folder() -> Path:
    return home.data_folder() / "saves"


def replays_folder() -> Path:
    return home.data_folder() / "replays"


def saved_runs() -> list[Path]:
    """The one that was saved last comes first. A run that has ended has no way back."""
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


def release(name: str) -> None:
    if lock := _claims.pop(lock_path(name), None):
        with suppress(InputError, OSError), locked(saves_folder()):
            lock.release()
            lock_path(name).unlink()
        lock.release()


def claim_fresh_name(started: datetime, what: str) -> str:
    """Returns a name that no save, replay or running game has. Names sort by age."""
    stem = f"{started:%Y-%m-%d_%H-%M-%S}_{what}"
    with suppress(InputError, OSError):
        for number in count(1):
            name = f"{stem}.json" if number == 1 else f"{stem}_{number}.json"
            if not is_claimed(name) and _lock(name):
                if not ((saves_folder() / name).exists() or has_ended(saves_folder() / name)):
                    return name
                release(name)
    return f"{stem}_{os.getpid()}{started.microsecond:06}.json"  # No lock can be made.


def _lock(name: str) -> bool:
    from filelock import FileLock, Timeout  # It is slow to import, and the title needs no lock.

    if not is_claimed(name):
        lock = FileLock(lock_path(name), thread_local=False)
        with locked(saves_folder()):  # Or `release` could remove the file as it is being locked.
            try:
                lock.acquire(timeout=0)
            except Timeout:
                return False
        _claims[lock_path(name)] = lock
    return True


def clear_stale_drafts() -> None:
    """Removes the half-written files that killed copies of the game have left in its folders."""
    cached = (Path(folder) for folder, _, _ in os.walk(home.cache_folder()))
    for folder in (home.data_folder(), saves_folder(), replays_folder(), *cached):
        remove_stale_drafts(folder)


# MERGED labels: What a run's file says of itself. Reading that needs none of the engine, which loads slowly.  # noqa: E501

MOST_MEGABYTES = 256
"""No larger run file is read, or written."""
RUN_FORMAT = 2


class _Leg(BaseModel):
    title: str


class Label(BaseModel):
    model_config = STORED_KEYS

    config: RunConfig
    floor_records: list[_Leg] = Field(min_length=1)


class _LabelledFile(Document):
    FORMAT = RUN_FORMAT
    model_config = STORED_KEYS

    recording: Label


def label_of(path: Path) -> Label | None:
    """None if the file is damaged or too new. One with a label may still be damaged within."""
    try:
        return parse_document(read_bytes(path, MOST_MEGABYTES), _LabelledFile, path).recording
    except (InputError, ValueError, RecursionError):
        return None

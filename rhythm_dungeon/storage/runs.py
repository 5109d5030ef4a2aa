"""A run's file. While the run can go on it is in saves/, and after that in replays/."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import count
from pathlib import Path

from rhythm_dungeon.content.files import decoded, read_bytes, shown, write_bytes
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.journey.journey import Journey
from rhythm_dungeon.game.journey.recording import Recording
from rhythm_dungeon.game.journey.sharing import shareable
from rhythm_dungeon.storage.folders import replays_folder as replays_folder
from rhythm_dungeon.storage.folders import saved_runs as saved_runs
from rhythm_dungeon.storage.folders import saves_folder as saves_folder
from rhythm_dungeon.storage.labels import MOST_MEGABYTES, RUN_FORMAT
from rhythm_dungeon.storage.progress import FULL_TEMPO
from rhythm_dungeon.storage.stored import Document, cause_of, parsed, set_aside


class RunFile(Document):
    FORMAT = RUN_FORMAT

    run: Recording
    tempo_percent: int = FULL_TEMPO
    """The slowest that tempo assist has made it."""


class DamagedError(InputError):
    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"{shown(path)}: is damaged ({cause})")
        self.cause = cause


def fresh_name(started: datetime, what: str) -> str:
    """Names sort by age."""
    stem = f"{started:%Y-%m-%d_%H-%M-%S}_{what}"
    names = (f"{stem}{f'_{n}' * (n > 1)}.json" for n in count(1))
    folders = (saves_folder(), replays_folder())
    return next(name for name in names if not any((each / name).exists() for each in folders))


def write_run(path: Path, recording: Recording, tempo_percent: int = FULL_TEMPO) -> None:
    """Any file but a save is written in the form to pass on."""
    if path.parent != saves_folder():
        recording = shareable(recording)
    fields = RunFile(run=recording, tempo_percent=tempo_percent).model_dump(mode="json")
    write_bytes(path, json.dumps({"format": RunFile.FORMAT, **fields}, indent=1).encode())


def try_to_write(
    path: Path,
    recording: Recording,
    complain: Callable[[str], None],
    tempo_percent: int = FULL_TEMPO,
) -> bool:
    """Returns whether it could."""
    try:
        write_run(path, recording, tempo_percent)
    except InputError as error:
        complain(f"{error}; what was saved before is safe")
        return False
    return True


def read_run(path: Path) -> Recording:
    return read_run_file(path).run


def read_run_file(path: Path) -> RunFile:
    with blamed_on(path):
        file = parsed(decoded(read_bytes(path, MOST_MEGABYTES)), RunFile, path)
        file.run.check()
        return file


@contextmanager
def blamed_on(path: Path) -> Iterator[None]:
    """For unpacking what a run's file holds."""
    try:
        yield
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise DamagedError(path, cause_of(error)) from error


def abandon(save: Path, complain: Callable[[str], None]) -> None:
    """It becomes a replay."""
    try:
        file = read_run_file(save)
        with blamed_on(save):
            write_run(replays_folder() / save.name, file.run, file.tempo_percent)
        save.unlink()
    except DamagedError as error:
        complain(set_aside(save, error.cause))
    except InputError as error:
        complain(str(error))
    except OSError as error:
        complain(f"{shown(save)}: cannot be abandoned: {error.strerror}")


def latest_replay() -> Path | None:
    return max(replays_folder().glob("*.json"), default=None)


def resume(
    path: Path, complain: Callable[[str], None], more_packs: tuple[Path, ...] = ()
) -> Journey | None:
    """A damaged save is set aside. One that only cannot be played here is left as it is."""
    try:
        try:
            return _resumed(path, more_packs)
        except DamagedError as error:
            complain(set_aside(path, error.cause))
    except InputError as error:
        complain(str(error))
    return None


def _resumed(path: Path, more_packs: tuple[Path, ...]) -> Journey:
    recording = read_run(path)
    if recording.state is None:
        if path.parent == saves_folder():
            raise DamagedError(path, "it has no state to go on from")
        raise InputError(f"{shown(path)}: that run is over; `replay` shows it")
    with blamed_on(path):
        return Journey.resumed(recording, more_packs)

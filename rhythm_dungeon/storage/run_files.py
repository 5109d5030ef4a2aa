"""A run's file is kept in saves/ while the run can go on, and in replays/ after that."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from rhythm_dungeon.content.files import (
    display_path,
    read_bytes,
    retry_while_held,
    set_aside,
    write_bytes,
)
from rhythm_dungeon.content.privacy import is_network_path, seal_of
from rhythm_dungeon.content.store import Document, describe_damage, encode_document, parse_document
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.frame_codec import compress, decompress
from rhythm_dungeon.game.recording import Recording
from rhythm_dungeon.game.replays import make_shareable
from rhythm_dungeon.game.run import Run
from rhythm_dungeon.game.run_config import STORED_KEYS
from rhythm_dungeon.storage.backlog import BACKLOG
from rhythm_dungeon.storage.progress import FULL_TEMPO
from rhythm_dungeon.storage.run_index import (
    ENDED,
    MAX_RUN_MEGABYTES,
    RUN_FORMAT,
    claim,
    ended_saves,
    has_ended,
    is_claimed,
    release_claim,
)
from rhythm_dungeon.storage.run_index import replays_folder as replays_folder
from rhythm_dungeon.storage.run_index import saved_runs as saved_runs
from rhythm_dungeon.storage.run_index import saves_folder as saves_folder

WILL_RETRY = "the game will try again, and what was saved before is safe"
_IN_USE = "is being played in another copy of the game; leave it there first"


class RunFile(Document):
    """Holds the content of a save or a replay."""

    FORMAT = RUN_FORMAT
    model_config = STORED_KEYS

    recording: Recording
    tempo_percent: int = FULL_TEMPO
    """This is the slowest tempo at which tempo assist has played the run."""
    seal: str | None = None
    """This proves that a save's paths were written by this home. Version 0.1.0 wrote none."""


class DamagedError(InputError):
    """A run's file is damaged, and not merely too new or in need of a missing pack."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"{display_path(path)}: is damaged ({cause})")
        self.cause = cause


def write_run(path: Path, recording: Recording, tempo_percent: int = FULL_TEMPO) -> None:
    """Writes a run's file. Outside saves/, it is written in the form that is safe to share.

    If the file would be too large to read, the earliest floors' frames are dropped first.
    """
    if path.parent != saves_folder():
        recording = make_shareable(recording)
    seal = seal_of(paths) if (paths := recording.bare_paths()) else ""
    file = RunFile(recording=recording, tempo_percent=tempo_percent, seal=seal)
    data = encode_document(file, indent=1)
    if (excess_bytes := len(data) - MAX_RUN_MEGABYTES * 2**20) > 0:
        floors = list(recording.floor_records)
        for index, floor in enumerate(floors[:-1]):
            if excess_bytes > 0:
                first_frame = compress(decompress(floor.encoded_frames).partition("\n")[0])
                floors[index] = replace(floor, encoded_frames=first_frame)
                excess_bytes -= len(floor.encoded_frames) - len(first_frame)
        shortened = replace(recording, floor_records=tuple(floors))
        data = encode_document(file.model_copy(update={"recording": shortened}), indent=1)
    write_bytes(path, data, MAX_RUN_MEGABYTES)


def write_replay(name: str, recording: Recording, tempo_percent: int = FULL_TEMPO) -> None:
    """Writes a run into replays/. Every file there is written by this function."""
    write_run(replays_folder() / name, recording, tempo_percent)


def end_save(save: Path) -> None:
    """Makes a run's end final. That is a rename, which is instant and works on a full disk."""
    try:
        retry_while_held(lambda: save.replace(save.with_suffix(ENDED)))
    except FileNotFoundError:
        pass  # It has already ended, or was never saved.
    except OSError as error:
        raise InputError(f"{display_path(save)}: cannot be ended: {error.strerror}") from error


def file_replay(
    name: str, file: RunFile, report_error: Callable[[str], None], keep_existing: bool = False
) -> bool:
    """Writes the replay of a claimed run that is over, removes its save, and releases it.

    Returns whether it could. If not, it is tried again.
    """
    save, replay = saves_folder() / name, replays_folder() / name

    def write() -> None:
        if not (keep_existing and replay.exists()):
            write_replay(name, file.recording, file.tempo_percent)
        for path in (save, save.with_suffix(ENDED)):
            with suppress(OSError):  # Beside its replay, a save is never offered.
                path.unlink()
        release_claim(name)

    return BACKLOG.write_now(replay, write, lambda cause: report_error(f"{cause}; {WILL_RETRY}"))


def file_ended_saves(report_error: Callable[[str], None]) -> None:
    """Gives a replay to each run that ended as its game was killed, or while the disk was full."""
    for save in ended_saves():
        if not is_claimed(save.name) and claim(save.name):
            _file_last_save(save, report_error)


def _file_last_save(save: Path, report_error: Callable[[str], None]) -> None:
    ended = save.with_suffix(ENDED)
    try:
        with _set_aside_if_damaged(ended):
            file_replay(save.name, read_run_file(ended), report_error, keep_existing=True)
    except InputError as error:
        report_error(str(error))
        release_claim(save.name)


def read_run(path: Path) -> Recording:
    return read_run_file(path).recording


def read_run_file(path: Path) -> RunFile:
    with report_as_damage(path):
        file = parse_document(read_bytes(path, MAX_RUN_MEGABYTES), RunFile, path)
        file.recording.check()
        return _without_untrusted_paths(file, path)


def _without_untrusted_paths(file: RunFile, path: Path) -> RunFile:
    """Keeps the paths that this home sealed, and the local ones that 0.1.0 left in its folders."""
    paths = file.recording.bare_paths()
    if not paths or (file.seal and file.seal == seal_of(paths)):
        return file
    folders = map(os.path.realpath, (saves_folder(), replays_folder()))
    old = file.seal is None and os.path.realpath(path.parent) in folders
    recording = file.recording.with_trusted_paths(lambda each: old and not is_network_path(each))
    return file.model_copy(update={"recording": recording})


@contextmanager
def report_as_damage(path: Path) -> Iterator[None]:
    """Turns errors from unpacking a run's file into a DamagedError that names the file."""
    try:
        yield
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise DamagedError(path, describe_damage(error)) from error


def abandon(save: Path, report_error: Callable[[str], None]) -> None:
    """Ends a saved run without a score, and files its replay."""
    if not claim(save.name):
        report_error(f"{display_path(save)}: {_IN_USE}")
        return
    try:
        if has_ended(save):
            raise InputError(f"{display_path(save)}: cannot be abandoned, as that run is over")
        BACKLOG.cancel(save)
        end_save(save)
    except InputError as error:
        report_error(str(error))
        release_claim(save.name)
    else:
        _file_last_save(save, report_error)


def latest_replay() -> Path | None:
    return max(replays_folder().glob("*.json"), default=None)


def resume(
    path: Path, report_error: Callable[[str], None], more_packs: tuple[Path, ...] = ()
) -> Run | None:
    """Claims a saved run for this copy of the game, until it is released, and loads it.

    A damaged save is set aside. One that only cannot be played here is left as it is.
    """
    if not claim(path.name):
        report_error(f"{display_path(path)}: {_IN_USE}")
        return None
    try:
        with _set_aside_if_damaged(path):
            return _load_saved_run(path, more_packs)
    except InputError as error:
        report_error(str(error))
    release_claim(path.name)
    return None


@contextmanager
def _set_aside_if_damaged(path: Path) -> Iterator[None]:
    try:
        yield
    except DamagedError as error:
        raise InputError(set_aside(path, error.cause)) from error


def _load_saved_run(path: Path, more_packs: tuple[Path, ...]) -> Run:
    if path.parent == saves_folder() and has_ended(path):
        raise InputError(f"{display_path(path)}: that run is over; `replay` shows it")
    recording = read_run(path)
    if recording.state is None:
        if path.parent == saves_folder():
            raise DamagedError(path, "it has no state to go on from")
        raise InputError(f"{display_path(path)}: that run is over; `replay` shows it")
    with report_as_damage(path):
        return Run.resumed(recording, more_packs)

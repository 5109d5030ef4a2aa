"""A song's beat file is kept beside the song, or else among the player's own files."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path

import soundfile

from rhythm_dungeon import home
from rhythm_dungeon.content.files import decode_text, display_path, is_file, read_bytes, write_bytes
from rhythm_dungeon.content.packs import BUILT_IN, YAML_SUFFIXES
from rhythm_dungeon.content.songs.beat_files import (
    beat_file_text,
    check_beat_format,
    is_as_saved,
    is_newer_format,
    is_setting,
    read_beat_file,
    without_section_rows,
)
from rhythm_dungeon.content.songs.beat_lists import (
    lists_times,
    looks_like_beats,
    read_beat_lines,
    read_beat_list,
    read_beat_text,
)
from rhythm_dungeon.content.songs.cache import fingerprint
from rhythm_dungeon.content.songs.chart_files import find_chart, is_chart, read_chart
from rhythm_dungeon.content.songs.time_columns import headed_columns
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.song import SiblingFiles

_OWN_ENDING = ".beats.yaml"
_NAMED_ENDINGS = (_OWN_ENDING, ".beats.yml", ".beats")
_ENDINGS = (
    *_NAMED_ENDINGS,
    *(f"{ending}.txt" for ending in _NAMED_ENDINGS),
    *(".beats.csv", ".beats.tsv", ".txt", ".csv"),
)
"""The first ending that exists wins. Notepad adds `.txt` to a name, and Windows then hides it."""
_MAX_MEGABYTES = 16


def find_beat_file(song: Path) -> Path | None:
    """Returns the beat file beside a song, or the one in the player's home if that is newer.

    If there is neither, it returns the song's chart from another game.
    """
    if not is_file(song):
        return None
    found = [path for path in (_path_in_home(song), _find_beside(song)) if path and is_file(path)]
    return max(found, key=lambda path: path.stat().st_mtime, default=None) or find_chart(song)


def stated_grid(song: Path) -> BeatGrid:
    """Returns the tempo, bars and sections in the beat file beside a song, without decoding it.

    It is meant for a pack's own music. It takes the length from the song's header, ignores any
    correction that the player has saved, and finds no sections that the file does not give. The
    grid loops on a bar line, as it does in a level.
    """
    if (path := _find_beside(song)) is None:
        raise InputError(f"{display_path(song)}: has no beat file beside it")
    try:
        duration_seconds = soundfile.info(song).duration
    except soundfile.LibsndfileError as error:
        raise InputError(f"{display_path(song)}: cannot be read: {error.error_string}") from error
    grid = read_beats(path, duration_seconds)
    return grid.in_bars(grid.bar_beats)


def read_timing(path: Path, song: Path, duration_seconds: float) -> BeatGrid:
    """Reads the file that `find_beat_file` gave for a song, whether a beat file or a chart."""
    if is_chart(path):
        return read_chart(path, song, duration_seconds)
    return read_beats(path, duration_seconds)


def read_beats(path: Path, duration_seconds: float) -> BeatGrid:
    """Reads a beat file of any form. A damaged one in the player's home is set aside."""
    try:
        read = read_beat_file if _holds_settings(path) else read_beat_list
        return read(path, duration_seconds)
    except InputError as error:
        # A file beside the song is its owner's to fix, but nobody would think to look here.
        if path.parent == _home_beats_folder() and not is_newer_format(path):
            with suppress(OSError):
                aside = path.rename(_backup_path(path))
                note = f"it is set aside as {aside.name}; load the song again"
                raise InputError(f"{error.problems[0]}; {note}") from error
        raise


def save_beats(song: Path, grid: BeatGrid) -> Path:
    """Writes the beat file that `load_song` will read from now on, and returns its path."""
    private, current = _path_in_home(song), find_beat_file(song)
    if private is None:
        raise InputError(f"{display_path(song)}: can no longer be read")
    if current and not is_chart(current):
        check_beat_format(current)
    text, path = beat_file_text(grid), _path_beside(song)
    if not (_may_write(path) and _try_writing(path, text)):
        path = private
        _write(path, text)
    if (other_file := find_beat_file(song)) and other_file != path:
        # The other file's date is no earlier, from a coarse clock or a wrong one.
        with suppress(OSError):
            os.utime(path, (other_file.stat().st_mtime + 2,) * 2)
    return path


def _find_beside(song: Path) -> Path | None:
    siblings = SiblingFiles(song.parent)
    for ending in _ENDINGS:
        for path in (siblings.path(name, ending) for name in (song.name, song.stem)):
            if is_file(path) and (ending.startswith(".beats") or _is_about_beats(path)):
                return path
    return None


def _is_about_beats(path: Path) -> bool:
    """Returns whether a text file gives beats, and is not just notes that mention the tempo."""
    try:
        lines = without_section_rows(read_beat_lines(path))
    except InputError:
        return False
    return looks_like_beats(path) or (bool(lines) and all(map(is_setting, lines.values())))


def _holds_settings(path: Path) -> bool:
    """Returns whether a file holds settings and not a plain list, judging mainly by its content."""
    lines = without_section_rows(read_beat_lines(path))
    settings = [line.lower() for line in lines.values() if is_setting(line)]
    named_yaml = path.suffix.lower() in YAML_SUFFIXES
    if not lists_times({number: line for number, line in lines.items() if not is_setting(line)}):
        return (named_yaml or bool(settings)) and not _is_table(path)
    # Over a plain list, a tempo is only a title.
    return any(named_yaml or line.startswith(("format", "section")) for line in settings)


def _is_table(path: Path) -> bool:
    """Returns whether a file lists times under headings or after labels."""
    if any(map(is_setting, read_beat_lines(path).values())):
        return (
            bool(headed_columns(read_beat_text(path))) and path.suffix.lower() not in YAML_SUFFIXES
        )
    return bool(headed_columns(read_beat_text(path))) or looks_like_beats(path)


def _path_beside(song: Path) -> Path:
    """Returns the path for a new beat file beside a song.

    The name keeps the song's suffix if another song has the same stem, as their beats may differ.
    """
    siblings = SiblingFiles(song.parent)
    full = siblings.path(song.name, _OWN_ENDING)
    has_namesake = any(not other.samefile(song) for other in siblings.audio(song.stem))
    return full if has_namesake or is_file(full) else siblings.path(song.stem, _OWN_ENDING)


def _home_beats_folder() -> Path:
    return home.data_folder() / "beats"


def _path_in_home(song: Path) -> Path | None:
    name = fingerprint(song)
    return _home_beats_folder() / f"{name}{_OWN_ENDING}" if name else None


def _may_write(path: Path) -> bool:
    """Returns whether a beat file may be written here. An update would replace the game's own."""
    protected = is_file(path) and (not os.access(path, os.W_OK) or is_newer_format(path))
    return not protected and path.resolve().parent != (BUILT_IN / "music").resolve()


def _try_writing(path: Path, text: str) -> bool:
    try:
        _write(path, text)
    except InputError:
        return False
    return True


def _write(path: Path, text: str) -> None:
    """Writes a beat file, and first backs up any file there that a person wrote."""
    if is_file(path) and not _is_unedited(old := read_bytes(path, _MAX_MEGABYTES), path):
        write_bytes(_backup_path(path), old)
    write_bytes(path, text.encode())


def _backup_path(path: Path) -> Path:
    names = (path.with_name(f"{path.name}.{number}.bak") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def _is_unedited(data: bytes, path: Path) -> bool:
    """Returns whether a beat file is still as the game saved it."""
    try:
        return is_as_saved(decode_text(data, display_path(path)))
    except InputError:
        return False

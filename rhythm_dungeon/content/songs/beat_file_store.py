"""Where a song's beat file is kept: beside it, or among the player's own files."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path

from rhythm_dungeon import home
from rhythm_dungeon.content.files import decoded, is_file, read_bytes, shown, write_bytes
from rhythm_dungeon.content.packs import BUILT_IN, YAML_SUFFIXES
from rhythm_dungeon.content.songs.beat_files import (
    beat_file_text,
    check_beat_format,
    is_as_saved,
    is_newer_format,
    is_setting,
    read_beat_file,
)
from rhythm_dungeon.content.songs.beat_lists import (
    headed_columns,
    lines_of,
    lists_times,
    looks_like_beats,
    read_beat_list,
    text_of,
)
from rhythm_dungeon.content.songs.cache import fingerprint
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.song import Siblings

_OWN_ENDING = ".beats.yaml"
_NAMED_ENDINGS = (_OWN_ENDING, ".beats.yml", ".beats")
_ENDINGS = (
    *_NAMED_ENDINGS,
    *(f"{ending}.txt" for ending in _NAMED_ENDINGS),
    *(".beats.csv", ".beats.tsv", ".txt", ".csv"),
)
"""The first that is there wins. Notepad adds `.txt` to a name, and Windows then hides it."""
_MOST_MEGABYTES = 16


def find_beat_file(song: Path) -> Path | None:
    """The one beside the song, unless the player has saved another since."""
    if not is_file(song):
        return None
    found = [path for path in (_private(song), _beside(song)) if path and is_file(path)]
    return max(found, key=lambda path: path.stat().st_mtime, default=None)


def read_beats(path: Path, duration_seconds: float) -> BeatGrid:
    try:
        read = read_beat_file if _holds_settings(path) else read_beat_list
        return read(path, duration_seconds)
    except InputError as error:
        # A file beside the song is its owner's to mend, but nobody would think to look here.
        if path.parent == _private_folder() and not is_newer_format(path):
            with suppress(OSError):
                aside = path.rename(_spare_name(path))
                note = f"it is set aside as {aside.name}; load the song again"
                raise InputError(f"{error.problems[0]}; {note}") from error
        raise


def save_beats(song: Path, grid: BeatGrid) -> Path:
    """Writes the beat file that `load_song` will read from now on, and says where."""
    private, current = _private(song), find_beat_file(song)
    if private is None:
        raise InputError(f"{shown(song)}: can no longer be read")
    if current:
        check_beat_format(current)
    text, path = beat_file_text(grid), _own_name(song)
    if not (_may_write(path) and _try_writing(path, text)):
        path = private
        _write(path, text)
    if (rival := find_beat_file(song)) and rival != path:
        # The rival's date is no earlier, from a coarse clock or a wrong one.
        with suppress(OSError):
            os.utime(path, (rival.stat().st_mtime + 2,) * 2)
    return path


def _beside(song: Path) -> Path | None:
    siblings = Siblings(song.parent)
    for ending in _ENDINGS:
        for path in (siblings.path(name, ending) for name in (song.name, song.stem)):
            if is_file(path) and (ending.startswith(".beats") or _is_about_beats(path)):
                return path
    return None


def _is_about_beats(path: Path) -> bool:
    """Notes on a song may give its tempo among much else, and are not meant for the game."""
    try:
        lines = lines_of(path)
    except InputError:
        return False
    return looks_like_beats(path) or (bool(lines) and all(map(is_setting, lines.values())))


def _holds_settings(path: Path) -> bool:
    """Rather than a plain list. What is in the file says more than its name does."""
    lines = lines_of(path)
    settings = [line.lower() for line in lines.values() if is_setting(line)]
    named_yaml = path.suffix.lower() in YAML_SUFFIXES
    if not lists_times({number: line for number, line in lines.items() if not is_setting(line)}):
        return (named_yaml or bool(settings)) and not _is_table(path)
    # Over a plain list, a tempo is only a title.
    return any(named_yaml or line.startswith("format") for line in settings)


def _is_table(path: Path) -> bool:
    """Whether it lists times after labels, with no setting among them."""
    if any(map(is_setting, lines_of(path).values())):
        return bool(headed_columns(text_of(path))) and path.suffix.lower() not in YAML_SUFFIXES
    return bool(headed_columns(text_of(path))) or looks_like_beats(path)


def _own_name(song: Path) -> Path:
    """With the song's own suffix too, if it has a namesake: their beats may well differ."""
    siblings = Siblings(song.parent)
    full = siblings.path(song.name, _OWN_ENDING)
    has_namesake = any(not other.samefile(song) for other in siblings.audio(song.stem))
    return full if has_namesake or is_file(full) else siblings.path(song.stem, _OWN_ENDING)


def _private_folder() -> Path:
    return home.data_folder() / "beats"


def _private(song: Path) -> Path | None:
    name = fingerprint(song)
    return _private_folder() / f"{name}{_OWN_ENDING}" if name else None


def _may_write(path: Path) -> bool:
    """The game's own music is left alone, since an update would replace it."""
    protected = is_file(path) and (not os.access(path, os.W_OK) or is_newer_format(path))
    return not protected and path.resolve().parent != (BUILT_IN / "music").resolve()


def _try_writing(path: Path, text: str) -> bool:
    try:
        _write(path, text)
    except InputError:
        return False
    return True


def _write(path: Path, text: str) -> None:
    """Keeps a copy of anything there that a person wrote."""
    if is_file(path) and not _is_unedited(old := read_bytes(path, _MOST_MEGABYTES), path):
        write_bytes(_spare_name(path), old)
    write_bytes(path, text.encode())


def _spare_name(path: Path) -> Path:
    names = (path.with_name(f"{path.name}.{number}.bak") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def _is_unedited(data: bytes, path: Path) -> bool:
    """Returns whether a beat file is still as the game saved it."""
    try:
        return is_as_saved(decoded(data, shown(path)))
    except InputError:
        return False

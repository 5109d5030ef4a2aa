"""Where a song's beat file is kept: beside it, or among the player's own files."""

from pathlib import Path

from rhythm_dungeon import home
from rhythm_dungeon.content.files import is_file, write_bytes
from rhythm_dungeon.content.songs.beat_files import beat_file_text
from rhythm_dungeon.content.songs.fingerprint import fingerprint
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.grid import BeatGrid


def find_beat_file(song: Path) -> Path | None:
    return next(filter(is_file, (_private(song), song.with_suffix(".beats.yaml"))), None)


def save_beats(song: Path, grid: BeatGrid) -> Path:
    """Writes the beat file that `load_song` will read from now on, and says where."""
    for path in (song.with_suffix(".beats.yaml"), _private(song)):
        try:
            write_bytes(path, beat_file_text(grid).encode())
        except InputError as error:
            refusal = error
        else:
            return path
    raise refusal


def _private(song: Path) -> Path:
    return home.data_folder() / "beats" / f"{fingerprint(song)}.beats.yaml"

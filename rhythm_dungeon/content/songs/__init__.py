"""This package loads songs, and reads and writes their beat files."""

from rhythm_dungeon.content.songs.beat_file_store import save_beats, stated_grid
from rhythm_dungeon.content.songs.forms import form_of, stated_form
from rhythm_dungeon.content.songs.loading import (
    NoBeatError,
    beat_file_fault,
    check_layer,
    load_outline,
    load_song,
    tracked_song,
)

__all__ = [
    "NoBeatError",
    "beat_file_fault",
    "check_layer",
    "form_of",
    "load_outline",
    "load_song",
    "save_beats",
    "stated_form",
    "stated_grid",
    "tracked_song",
]

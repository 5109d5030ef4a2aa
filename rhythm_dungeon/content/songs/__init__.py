"""This package loads songs, and reads and writes their beat files."""

from rhythm_dungeon.content.songs.arranger import (
    planned_arrangement,
    stated_arrangement,
    why_not_arranged,
)
from rhythm_dungeon.content.songs.beat_file_store import save_beats, stated_grid
from rhythm_dungeon.content.songs.forms import arranged_form, form_of, is_form_of, stated_form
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
    "arranged_form",
    "beat_file_fault",
    "check_layer",
    "form_of",
    "is_form_of",
    "load_outline",
    "load_song",
    "planned_arrangement",
    "save_beats",
    "stated_arrangement",
    "stated_form",
    "stated_grid",
    "tracked_song",
    "why_not_arranged",
]

"""A song's beat grid gives the engine's `SongForm`, which is plain integers."""

from dataclasses import replace
from pathlib import Path

from rhythm_dungeon.content.songs.beat_file_store import stated_grid
from rhythm_dungeon.engine.basics.song_form import Section, SongForm
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.arrangement import Arrangement
from rhythm_dungeon.rhythm.grid import BeatGrid


def form_of(grid: BeatGrid, start_beat: int = 0) -> SongForm:
    """Returns a grid's form, for a level whose beat 0 is the grid's downbeat `start_beat`."""
    sections = tuple((section.bar, Section(section.kind)) for section in grid.sections)
    return SongForm(grid.bar_beats, grid.loop_beats, sections, start_beat, grid.repeat_beat)


def is_form_of(form: SongForm, grid: BeatGrid) -> bool:
    """Says whether a grid has that form, wherever in it the level starts."""
    return replace(form, start_beat=0) == form_of(grid)


def arranged_form(arrangement: Arrangement) -> SongForm:
    """Returns the form of any song in that arrangement."""
    sections = tuple((section.bar, Section(section.kind)) for section in arrangement.sections)
    bar_beats = arrangement.beats_per_bar
    return SongForm(bar_beats, arrangement.beats, sections, 0, arrangement.repeat_beat)


def stated_form(song: Path) -> SongForm:
    """Returns the form in the beat file beside a song, or else one verse in bars of four.

    A fault in that file is reported when the song is loaded to be played or checked.
    """
    try:
        return form_of(stated_grid(song))
    except InputError:
        return SongForm()

"""From a path to a song that is ready to play."""

from pathlib import Path

from rhythm_dungeon.content.files import shown
from rhythm_dungeon.content.songs.analysis import Analysis
from rhythm_dungeon.content.songs.beat_files import read_beat_file
from rhythm_dungeon.content.songs.shelf import find_beat_file
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.decoding import decode
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.outline import Outline, outline_of
from rhythm_dungeon.rhythm.progress import OnProgress, stage
from rhythm_dungeon.rhythm.song import Song
from rhythm_dungeon.rhythm.tracking.tracker import NoPulseError

# A shorter silence may be a rest that ends the last bar.
_LONG_TAIL_SECONDS = 2.0


class NoBeatError(InputError):
    """The song can be played, but the tracker found no beat in it. One can be tapped in."""


def load_song(path: Path, on_progress: OnProgress | None = None) -> Song:
    """With the grid from its beat file, or else from the tracker."""
    beat_file = find_beat_file(path)
    if beat_file is None:
        return tracked_song(path, on_progress)
    analysis = Analysis(path, on_progress)
    duration_seconds, loudness = analysis.measures()
    grid = read_beat_file(beat_file, duration_seconds)
    grid = _without_tail(grid, loudness.end_seconds, duration_seconds)
    return Song(path, grid, loudness.gain, 1.0, beat_file, duration_seconds)


def tracked_song(path: Path, on_progress: OnProgress | None = None) -> Song:
    """With the tracker's grid, whatever beat file it has."""
    analysis = Analysis(path, on_progress)
    try:
        tracked = analysis.tracked()
    except NoPulseError as error:
        raise NoBeatError(
            f"{shown(path)}: {error}; to play it anyway, tap its beat on the song screen, or put "
            f"a line such as `bpm: 120` in {shown(path.with_suffix('.beats.yaml'))}"
        ) from None
    duration_seconds, loudness = analysis.measures()
    grid = _without_tail(tracked.grid, loudness.end_seconds, duration_seconds)
    return Song(path, grid, loudness.gain, tracked.confidence, None, duration_seconds)


def load_outline(path: Path, on_progress: OnProgress | None = None) -> Outline:
    """For any song that can be decoded, with or without a beat."""
    outline = outline_of(decode(path, stage(on_progress, 0, 0.9)))
    stage(on_progress, 0, 1)(1)
    return outline


def _without_tail(grid: BeatGrid, end_seconds: float, duration_seconds: float) -> BeatGrid:
    if duration_seconds - end_seconds < _LONG_TAIL_SECONDS:
        return grid
    # The beat after the last sound may be the one that closes its bar.
    return grid.in_bars(grid.beats_per_bar, end_seconds + 60 / grid.bpm)

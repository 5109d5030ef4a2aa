"""This is the process behind a `SongJob`. It answers one `SongRequest`, and ends."""

import os
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import NoReturn

from rhythm_dungeon.content.songs import NoBeatError, load_outline, load_song
from rhythm_dungeon.content.songs.loading import song_on_grid
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.song_job import SongRequest, SongResult
from rhythm_dungeon.rhythm.child_process import connect_to_parent, write_message
from rhythm_dungeon.rhythm.grid import MIN_LOOP_BEATS, USUAL_BEATS_PER_BAR, BeatGrid
from rhythm_dungeon.rhythm.mixer.messages import BadFiles, LoadProgress
from rhythm_dungeon.rhythm.progress import OnProgress, progress_step
from rhythm_dungeon.rhythm.song import Song

_PLACEHOLDER_BPM = 120
_SONG_SHARE = 0.75


def main() -> None:
    messages, pipe = connect_to_parent()
    request = next(messages)
    threading.Thread(target=_exit_when_orphaned, args=(messages,), daemon=True).start()
    try:
        write_message(
            pipe,
            load_requested_song(request, lambda share: write_message(pipe, LoadProgress(share))),
        )
    except InputError as error:
        write_message(pipe, BadFiles(error.problems))
    os._exit(0)  # An orderly exit would wait for the pipe that the other thread is reading.


def load_requested_song(request: SongRequest, on_progress: OnProgress) -> SongResult:
    """Loads the song that was asked for and, for the beat editor, its waveform."""
    if not request.for_editing:
        return SongResult(load_song(request.path, on_progress))
    first, second = (
        progress_step(on_progress, 0, _SONG_SHARE),
        progress_step(on_progress, _SONG_SHARE, 1),
    )
    try:
        return SongResult(load_song(request.path, first), load_outline(request.path, second))
    except NoBeatError:
        outline = load_outline(request.path, second)
        if outline.duration_seconds < MIN_LOOP_BEATS * 60 / _PLACEHOLDER_BPM:
            raise
        return SongResult(
            _placeholder_song(request.path, outline.duration_seconds), outline, has_beat=False
        )


def _placeholder_song(path: Path, duration_seconds: float) -> Song:
    grid = BeatGrid.steady(_PLACEHOLDER_BPM, 0, duration_seconds)
    return song_on_grid(path, grid.in_bars(USUAL_BEATS_PER_BAR))


def _exit_when_orphaned(messages: Iterator[object]) -> NoReturn:
    next(messages, None)
    os._exit(0)


if __name__ == "__main__":
    main()

"""A playlist's next song is analysed during a floor, so that the next floor need not wait."""

from collections.abc import Callable
from pathlib import Path

from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.song_job import SongJob
from rhythm_dungeon.rhythm.playlist import Playlist
from rhythm_dungeon.rhythm.song import Song

_MAX_WARNINGS = 3


class SongQueue:
    """Reads a playlist one song ahead, and skips the songs that cannot be played."""

    def __init__(self, playlist: Playlist, read: Callable[[Path], SongJob]) -> None:
        self.playlist = playlist
        self._read = read
        self._job: SongJob | None = None
        self._warnings: list[str] = []

    def read_ahead(self, playing: Path) -> Song | None:
        """Returns the song after `playing`, or None until it has been read. It never blocks."""
        try:
            job = self._job_after(playing)
        except InputError:  # No song is left, which `take` will report.
            return None
        try:
            read = job.result()
        except InputError as error:
            self.skip(job.path, error)
            return None
        return read.song if read else None

    def take(self, last: Path | None) -> SongJob:
        """Hands over the job for the song after `last`, or raises InputError if none is left."""
        try:
            job = self._job_after(last)
        except InputError as error:
            raise InputError(*self.take_warnings(), *error.problems) from error
        self._job = None
        return job

    def skip(self, song: Path, error: InputError) -> None:
        self._warnings.append(self.playlist.skip(song, error))

    def take_warnings(self) -> list[str]:
        """Returns a few lines about the songs that were skipped since the last call."""
        lines, more = self._warnings[:_MAX_WARNINGS], len(self._warnings) - _MAX_WARNINGS
        self._warnings = []
        return [*lines, f"The playlist skips {more} more"] if more > 0 else lines

    def cancel(self) -> None:
        if self._job:
            self._job.close()
        self._job = None

    def _job_after(self, last: Path | None) -> SongJob:
        path = self.playlist.after(last)
        if self._job is None or self._job.path != path:
            self.cancel()
            self._job = self._read(path)
        return self._job

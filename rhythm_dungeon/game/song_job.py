"""A song is decoded and analysed in its own process, as a thread would hold up the window."""

from dataclasses import dataclass
from pathlib import Path

from rhythm_dungeon.content.files import display_path
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.child_process import ChildProcess
from rhythm_dungeon.rhythm.mixer.messages import BadFiles, LoadProgress
from rhythm_dungeon.rhythm.song import Song, SongWaveform


@dataclass(frozen=True)
class SongRequest:
    """Asks the worker process to load one song."""

    path: Path
    for_editing: bool
    """The beat editor sets this. It wants the waveform too, and accepts a song with no beat."""


@dataclass(frozen=True)
class SongResult:
    """Holds the song that the worker process loaded, and its waveform if that was asked for."""

    song: Song
    outline: SongWaveform | None = None
    has_beat: bool = True
    """If this is false, the song's grid only keeps it playing until a beat has been tapped in."""


class SongJob:
    """Loads one song in a child process, and gives its progress and its result."""

    def __init__(self, path: Path, for_editing: bool = False) -> None:
        self.path = path
        self._worker = ChildProcess(
            "rhythm_dungeon.game.song_worker", SongRequest(path, for_editing)
        )

    @property
    def share(self) -> float:
        """Returns how much of the work is done, from 0 to 1."""
        report = self._worker.report
        return report.share if isinstance(report, LoadProgress) else float(report is not None)

    def result(self, wait_seconds: float = 0) -> SongResult | None:
        """Returns the song, or None until it is ready. Raises InputError if it cannot be played."""
        self._worker.wait(wait_seconds)
        running, report = self._worker.running, self._worker.report
        if isinstance(report, SongResult):
            return report
        if isinstance(report, BadFiles):
            raise InputError(*report.problems)
        if not running:
            raise InputError(
                f"{display_path(self.path)}: reading it failed, perhaps for lack of memory"
            )
        return None

    def close(self) -> None:
        self._worker.close()

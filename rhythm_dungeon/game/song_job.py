"""Decodes and analyses a song in a process of its own: a thread would hold up the window."""

from dataclasses import dataclass
from pathlib import Path

from rhythm_dungeon.content.files import shown
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.child_process import Child
from rhythm_dungeon.rhythm.mixer.messages import BadFiles, Loading
from rhythm_dungeon.rhythm.song import Outline, Song


@dataclass(frozen=True)
class Ask:
    path: Path
    to_mend: bool
    """Then the outline is wanted too, and a song without a beat will do."""


@dataclass(frozen=True)
class Read:
    song: Song
    outline: Outline | None = None
    has_beat: bool = True
    """If not, the song's grid only keeps it playing until a beat has been tapped in."""


class SongReading:
    def __init__(self, path: Path, to_mend: bool = False) -> None:
        self.path = path
        self._reader = Child("rhythm_dungeon.game.song_worker", Ask(path, to_mend))

    @property
    def share(self) -> float:
        report = self._reader.report
        return report.share if isinstance(report, Loading) else float(report is not None)

    def result(self, wait_seconds: float = 0) -> Read | None:
        """None until it is done. A song that cannot be played is an InputError."""
        self._reader.wait(wait_seconds)
        running, report = self._reader.running, self._reader.report
        if isinstance(report, Read):
            return report
        if isinstance(report, BadFiles):
            raise InputError(*report.problems)
        if not running:
            raise InputError(f"{shown(self.path)}: reading it failed, perhaps for lack of memory")
        return None

    def close(self) -> None:
        self._reader.close()

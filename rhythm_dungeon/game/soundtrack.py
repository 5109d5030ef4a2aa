"""A game without a window hears nothing, but still takes its form and tempo from a song."""

from pathlib import Path

from rhythm_dungeon.content.levels.loader import LoadedLevel
from rhythm_dungeon.content.packs import Packs, resolve_file
from rhythm_dungeon.content.songs import load_song, stated_grid
from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.grid import BeatGrid
from rhythm_dungeon.rhythm.playlist import Playlist, is_folder
from rhythm_dungeon.rhythm.song import Song


def resolve_music(name: str, packs: Packs) -> Path:
    """Finds the song or the folder that `--music` names. A pack's song wins over a folder."""
    if is_folder(Path(name)) and not match(name, packs.songs()):
        return Path(name)
    return resolve_file(name, Path(), packs.songs(), "song")


class Soundtrack:
    """Gives each floor the song that `--music` asks for: one song, or a folder's in turn."""

    def __init__(self, music: Path) -> None:
        """Loads the first song, and raises InputError if there is none that can be played."""
        self.playlist = Playlist(music) if is_folder(music) else None
        self.warnings: list[str] = []
        """Each line names a song of the playlist that was skipped."""
        self._songs = [self._load_after(self.playlist, None) if self.playlist else _load(music)]

    def song(self, floors_gone: int) -> Song:
        """Returns the song of the floor that comes after that many others."""
        if self.playlist is None:
            return self._songs[0]
        while len(self._songs) <= floors_gone:
            self._songs.append(self._load_after(self.playlist, self._songs[-1].path))
        return self._songs[floors_gone]

    def _load_after(self, playlist: Playlist, last: Path | None) -> Song:
        while True:
            try:
                path = playlist.after(last)
            except InputError as error:
                raise InputError(*self.warnings, *error.problems) from error
            try:
                return _load(path)
            except InputError as error:
                self.warnings.append(playlist.skip(path, error))


def level_grid(loaded: LoadedLevel) -> BeatGrid:
    """Returns the beats of a level's own song, without decoding it if its beat file will do."""
    try:
        grid = stated_grid(loaded.music)
    except InputError:
        grid = _load(loaded.music).grid
    if loaded.arrangement:
        return loaded.arrangement.grid(grid)
    return grid if grid.sections or not loaded.level.sections else _load(loaded.music).grid


def _load(path: Path) -> Song:
    return load_song(path).in_whole_bars()

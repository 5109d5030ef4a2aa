"""Songs that are only tried, and the way back to the one that the level had."""

from rhythm_dungeon.ui.jukebox import Jukebox


class Audition:
    def __init__(self, jukebox: Jukebox) -> None:
        self.levels_song = jukebox.song
        self.ending = False
        self._jukebox = jukebox
        self._tried = False

    @property
    def over(self) -> bool:
        """Not until the level's song has loaded again, or the level would go on to a tried one."""
        return self.ending and not (self._tried and self._jukebox.speaker.next_song)

    def try_song(self) -> None:
        self._tried, self.ending = True, False

    def keep_mended_beats(self) -> None:
        song = self._jukebox.song
        if song.beat_file and song.path.resolve() == self.levels_song.path.resolve():
            self.levels_song = song

    def end(self, now: float) -> None:
        self.ending = True
        if self._tried:
            self._jukebox.play(self.levels_song, now)

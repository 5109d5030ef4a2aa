"""The song list lets the player browse folders and try songs."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from arcade import key
from platformdirs import user_music_path

from rhythm_dungeon.content.packs import BUILT_IN, Packs, subfolder
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.playlist import is_folder, list_folder
from rhythm_dungeon.ui.context import AppContext
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.menus.backdrop import HallScreen
from rhythm_dungeon.ui.menus.menu import Menu, MenuItem
from rhythm_dungeon.ui.menus.panel import FULL, MARGIN, draw_tabs
from rhythm_dungeon.ui.music_player import MusicPlayer
from rhythm_dungeon.ui.notices import song_title
from rhythm_dungeon.ui.songs.beat_editor import SongScreen

_TYPING_SECONDS = 1.0


class SongPreview:
    """Remembers the level's song while others are tried, and puts it back on afterwards."""

    def __init__(self, music_player: MusicPlayer) -> None:
        self.level_song = music_player.song
        self.ending = False
        self._music_player = music_player
        self._tried = False
        self._chosen_folder: Path | None = None

    @property
    def over(self) -> bool:
        """Returns whether the list may close. It waits until the level's song has loaded again."""
        return self.ending and not (self._tried and self._music_player.audio_output.next_song)

    @property
    def chosen(self) -> bool:
        """Returns whether a playlist was chosen, and its first song has begun."""
        playlist = None if self._music_player.wait else self._music_player.playlist
        return playlist is not None and playlist.folder == self._chosen_folder

    def try_song(self) -> None:
        self._tried, self.ending, self._chosen_folder = True, False, None

    def choose_folder(self, folder: Path) -> None:
        self._tried, self._chosen_folder = True, folder.absolute()

    def keep_saved_beats(self) -> None:
        """Adopts any beats that were just saved for the level's own song."""
        song = self._music_player.song
        if song.beat_file and song.path.resolve() == self.level_song.path.resolve():
            self.level_song = song.arranged(self.level_song.arrangement)

    def end(self, now: float) -> None:
        self.ending, self._chosen_folder = True, None
        if self._tried:
            self._music_player.play(self.level_song, now)


def _start_folders(packs: Packs) -> dict[Path, str]:
    """Returns the folders to start browsing from, each with its tab's name."""
    own = {subfolder(pack.absolute(), "music"): pack.absolute().name for pack in packs.folders}
    found = {**own, BUILT_IN / "music": "Game", user_music_path(): "Music", Path.home(): "Home"}
    return {folder: name for folder, name in found.items() if is_folder(folder)}


class SongListScreen(HallScreen):
    """This screen lists songs to try. The level keeps its own unless the player picks another."""

    def __init__(
        self,
        context: AppContext,
        packs: Packs,
        back: Callable[[], None],
        resume: Callable[[], None],
    ) -> None:
        super().__init__(context, back)
        self._resume = resume
        self._tab_folders = _start_folders(packs)
        self._items: list[MenuItem] = []
        self.menu = Menu(lambda: self._items)
        self._typed, self._typed_at = "", 0.0
        self._preview = SongPreview(self.music_player)
        remembered = context.settings.value.song_folder
        if (refused := self.music_player.refused) and is_folder(refused.parent):
            self._open_folder(refused.absolute().parent, refused.absolute())
        elif remembered and is_folder(Path(remembered)):
            self._open_folder(Path(remembered))
        else:
            self._open_folder(next(iter(self._tab_folders), Path.cwd()))

    def tick(self, now: float) -> None:
        if self._preview.chosen:
            self._resume()
        elif self._preview.over:
            self.back()

    def press(self, symbol: int, modifiers: int, now: float) -> None:
        if self._preview.ending:
            pass
        elif symbol == key.ESCAPE:
            self._remember_folder()
            self._preview.end(now)
            self.tick(now)
        elif symbol == key.BACKSPACE:
            self._open_folder(self._folder.parent, self._folder)
        elif symbol in (key.LEFT, key.RIGHT) and self._tab_folders:
            place, step = self._tab_folder(), 1 if symbol == key.RIGHT else -1
            self._open_tab(list(self._tab_folders).index(place) + step if place else 0)
        else:
            self.music_player.play_sound(self.menu.press(symbol))

    def wants_text(self) -> bool:
        return True

    def on_text(self, text: str) -> None:
        """Selects the first entry whose name starts with what the player is typing."""
        if not text.isprintable():
            return
        now = self.clock()
        earlier = self._typed if now < self._typed_at + _TYPING_SECONDS else ""
        self._typed, self._typed_at = earlier + text.casefold(), now
        names = enumerate(item.label.casefold() for item in self._items[1:])
        rows = (row + 1 for row, name in names if name.startswith(self._typed))
        self.menu.row = next(rows, self.menu.row)

    def drop(self, path: Path) -> None:
        if is_folder(path):
            self._open_folder(path)
        else:
            self._open_folder(path.parent, path)
            self._open(path)

    def paint(self, now: float) -> None:
        panel, place = self.panel(FULL, now), self._tab_folder()
        panel.heading("Songs")
        if self._tab_folders:
            shown = list(self._tab_folders).index(place) if place else None
            draw_tabs(panel, list(self._tab_folders.values()), shown, self._open_tab)
        room = panel.inner_width - 8
        panel.write(str(self._folder), MARGIN + 4, 48, palette.MIST, room=room, keep_end=True)
        self.menu.draw(panel, (MARGIN, 63, panel.inner_width, panel.foot - 68))
        panel.write(self._message, panel.middle, 120, palette.MIST, anchor=0.5)
        if self._preview.ending:
            panel.keys("Putting your song back on")
        else:
            panel.keys("{confirm}: open   {back}: back", "Backspace: up a folder")

    def _open_tab(self, place: int) -> None:
        self._open_folder(list(self._tab_folders)[place % len(self._tab_folders)])

    def _tab_folder(self) -> Path | None:
        return next(
            (f for f in (self._folder, *self._folder.parents) if f in self._tab_folders), None
        )

    def _open_folder(self, folder: Path, selected: Path | None = None) -> None:
        listing, playing = list_folder(folder), self._preview.level_song.path
        self._folder = folder
        self._items = [replace(self._song_item(playing), value="playing", colour=palette.GREEN)]
        if folder != folder.parent:
            up = partial(self._open_folder, folder.parent, folder)
            self._items.append(MenuItem("../", up, colour=palette.CYAN))
        if len(listing.songs) > 1 or (listing.folders and not listing.songs):
            self._items.append(self._playlist_item(len(listing.songs)))
        rows = {path: row for row, path in enumerate(listing.folders + listing.songs)}
        self.menu.row = len(self._items) + rows[selected] if selected in rows else 0
        self._items += [
            MenuItem(
                f"{path.name or path.drive}/", partial(self._open_folder, path), colour=palette.CYAN
            )
            for path in listing.folders
        ]
        self._items += map(self._song_item, listing.songs)
        self._message = listing.problem or ("" if rows else "There are no songs in this folder")

    def _song_item(self, path: Path) -> MenuItem:
        return MenuItem(song_title(path, with_suffix=True), partial(self._open, path))

    def _playlist_item(self, songs: int) -> MenuItem:
        value = "a song a floor" if songs else "from its subfolders"
        return MenuItem("Play this folder", self._play_folder, value, colour=palette.GOLD)

    def _play_folder(self) -> None:
        self.context.notices.clear()
        try:
            self.music_player.request_playlist(self._folder)
        except InputError as error:
            self.context.notices.warn(str(error))
            return
        self._remember_folder()
        self._preview.choose_folder(self._folder)

    def _open(self, path: Path) -> None:
        self._preview.try_song()
        self._remember_folder()
        self.context.notices.clear()
        self.window.show_view(SongScreen(self.context, path, self._come_back, self._resume))

    def _come_back(self) -> None:
        self._preview.keep_saved_beats()
        self.window.show_view(self)

    def _remember_folder(self) -> None:
        self.music_player.refused = None
        self.context.settings.change(
            lambda settings: settings.changed(song_folder=str(self._folder))
        )

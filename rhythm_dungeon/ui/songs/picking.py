"""The list of songs."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from arcade import key

from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.jukebox import Jukebox
from rhythm_dungeon.ui.menus.menu import Item, Menu
from rhythm_dungeon.ui.menus.sheet import FULL, MARGIN, Sheet
from rhythm_dungeon.ui.screen import SideScreen
from rhythm_dungeon.ui.songs.audition import Audition
from rhythm_dungeon.ui.songs.editing import SongScreen
from rhythm_dungeon.ui.songs.folders import is_folder, listing_of, places

_TYPING_SECONDS = 1.0


class SongListScreen(SideScreen):
    """A song is only tried here. The level keeps its own, unless the player plays to another."""

    def __init__(
        self, jukebox: Jukebox, packs: Packs, back: Callable[[], None], go_on: Callable[[], None]
    ) -> None:
        super().__init__(jukebox, back)
        self._go_on = go_on
        self._places = places(packs)
        self._items: list[Item] = []
        self._menu = Menu(lambda: self._items)
        self._typed, self._typed_at = "", 0.0
        self._audition = Audition(jukebox)
        remembered = jukebox.settings.value.song_folder
        if (refused := jukebox.refused) and is_folder(refused.parent):
            self._enter(refused.absolute().parent, refused.absolute())
        elif remembered and is_folder(Path(remembered)):
            self._enter(Path(remembered))
        else:
            self._enter(next(iter(self._places), Path.cwd()))

    def tick(self, now: float) -> None:
        if self._audition.over:
            self.back()

    def press(self, symbol: int, modifiers: int, now: float) -> None:
        if self._audition.ending:
            pass
        elif symbol == key.ESCAPE:
            self._remember_folder()
            self._audition.end(now)
            self.tick(now)
        elif symbol == key.BACKSPACE:
            self._enter(self._folder.parent, self._folder)
        elif symbol in (key.LEFT, key.RIGHT) and self._places:
            folders, place = list(self._places), self._place()
            step = 1 if symbol == key.RIGHT else -1
            self._enter(folders[(folders.index(place) + step) % len(folders) if place else 0])
        else:
            self._menu.press(symbol)

    def on_text(self, text: str) -> None:
        """Typing the start of a name goes to it."""
        if not text.isprintable():
            return
        now = self.clock()
        earlier = self._typed if now < self._typed_at + _TYPING_SECONDS else ""
        self._typed, self._typed_at = earlier + text.casefold(), now
        names = enumerate(item.label.casefold() for item in self._items[1:])
        rows = (row + 1 for row, name in names if name.startswith(self._typed))
        self._menu.row = next(rows, self._menu.row)

    def drop(self, path: Path) -> None:
        if is_folder(path):
            self._enter(path)
        else:
            self._enter(path.parent, path)
            self._open(path)

    def paint(self, now: float) -> None:
        sheet = Sheet(self.canvas, self.window.get_size(), FULL)
        sheet.write("Songs", MARGIN, 7, palette.CREAM, scale=2)
        self._draw_places(sheet)
        sheet.write(str(self._folder), MARGIN, 33, palette.MIST, keep_end=True)
        sheet.fill((MARGIN, 47, sheet.inner_width, 1), palette.STONE)
        self._menu.draw(sheet, (MARGIN, 51, sheet.inner_width, sheet.foot - 54))
        sheet.write(self._remark, sheet.middle, 110, palette.MIST, anchor=0.5)
        keys = "Enter: open    Backspace: up    Left, Right: places    Esc: back"
        sheet.keys("Putting your song back on" if self._audition.ending else keys)

    def _draw_places(self, sheet: Sheet) -> None:
        right, here = float(sheet.width - MARGIN), self._place()
        room = (sheet.inner_width - 80) // max(len(self._places), 1) - MARGIN
        for folder, name in reversed(self._places.items()):
            colour = palette.GOLD if folder == here else palette.MIST
            width = sheet.write(name, right, 13, colour, anchor=1, room=room)
            if folder == here:
                sheet.fill((right - width, 26, width, 1), colour)
            right -= width + MARGIN

    def _place(self) -> Path | None:
        return next((f for f in (self._folder, *self._folder.parents) if f in self._places), None)

    def _enter(self, folder: Path, selected: Path | None = None) -> None:
        listing, playing = listing_of(folder), self._audition.levels_song.path
        self._folder = folder
        self._items = [
            Item(playing.name, partial(self._open, playing), "playing", colour=palette.GREEN)
        ]
        if folder != folder.parent:
            up = partial(self._enter, folder.parent, folder)
            self._items.append(Item("../", up, colour=palette.CYAN))
        rows = {path: row for row, path in enumerate(listing.folders + listing.songs)}
        self._menu.row = len(self._items) + rows[selected] if selected in rows else 0
        self._items += [
            Item(f"{path.name or path.drive}/", partial(self._enter, path), colour=palette.CYAN)
            for path in listing.folders
        ]
        self._items += [Item(path.name, partial(self._open, path)) for path in listing.songs]
        self._remark = listing.problem or ("" if rows else "There are no songs in this folder")

    def _open(self, path: Path) -> None:
        self._audition.try_song()
        self._remember_folder()
        self.jukebox.notices.clear()
        self.window.show_view(SongScreen(self.jukebox, path, self._come_back, self._go_on))

    def _come_back(self) -> None:
        self._audition.keep_mended_beats()
        self.window.show_view(self)

    def _remember_folder(self) -> None:
        self.jukebox.refused = None
        self.jukebox.settings.change(lambda settings: settings.with_song_folder(str(self._folder)))

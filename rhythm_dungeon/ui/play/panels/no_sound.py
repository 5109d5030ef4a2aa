from arcade import key

from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.jukebox import Jukebox
from rhythm_dungeon.ui.menus.menu import ROW, Item, Menu
from rhythm_dungeon.ui.menus.page import Page
from rhythm_dungeon.ui.menus.sheet import Sheet
from rhythm_dungeon.ui.play.panels.doors import Doors


class NoSoundPanel(Page):
    size = (330, 142)

    def __init__(self, jukebox: Jukebox, doors: Doors) -> None:
        items = (
            Item("Go on in silence", jukebox.go_on_in_silence),
            Item("Choose another device", doors.devices),
            Item("Quit", doors.exits.quit, shortcut=key.Q),
        )
        super().__init__(Menu(lambda: items))
        self._speaker = jukebox.speaker

    def fill_in(self, sheet: Sheet) -> None:
        sheet.heading("No sound", cloth=palette.ORANGE)
        sheet.write(f"{self._speaker.trouble}.", sheet.middle, 32, anchor=0.5, keep_end=True)
        words = "The game goes on by itself when the sound is back."
        sheet.write(words, sheet.middle, 46, palette.MIST, anchor=0.5)
        self.menu.draw(sheet, (sheet.middle - 80, 68, 160, 3 * ROW), centred=True)
        sheet.keys("{confirm}: choose   {back}: menu")

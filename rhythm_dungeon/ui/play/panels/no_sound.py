from arcade import key

from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.canvas import Canvas
from rhythm_dungeon.ui.jukebox import Jukebox
from rhythm_dungeon.ui.menus.menu import ROW, Item, Menu
from rhythm_dungeon.ui.menus.sheet import Sheet
from rhythm_dungeon.ui.play.panels.doors import Doors
from rhythm_dungeon.ui.play.panels.panel import Panel

_SIZE = (330, 152)


class NoSoundPanel(Panel):
    def __init__(self, jukebox: Jukebox, doors: Doors) -> None:
        items = (
            Item("Go on in silence", jukebox.go_on_in_silence),
            Item("Choose another device", doors.devices),
            Item("Quit", doors.exits.quit, shortcut=key.Q),
        )
        self.menu = Menu(lambda: items)
        self._speaker = jukebox.speaker

    def draw(self, canvas: Canvas, window_size: tuple[int, int]) -> None:
        sheet = Sheet(canvas, window_size, _SIZE)
        sheet.heading("No sound", colour=palette.ORANGE)
        sheet.write(f"{self._speaker.trouble}.", sheet.middle, 38, anchor=0.5, keep_end=True)
        sheet.paragraph("The game goes on by itself when the sound is back.", 52, palette.MIST)
        self.menu.draw(sheet, (sheet.middle - 80, 77, 160, 3 * ROW))
        sheet.keys("Enter: choose     Esc: menu")

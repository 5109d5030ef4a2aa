from arcade import key

from rhythm_dungeon.game.sitting import Sitting
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.canvas import Canvas
from rhythm_dungeon.ui.jukebox import Jukebox
from rhythm_dungeon.ui.menus.menu import ROW, Item, Menu
from rhythm_dungeon.ui.menus.sheet import LINE, MARGIN, Sheet
from rhythm_dungeon.ui.play.controls import HELP
from rhythm_dungeon.ui.play.panels.doors import Doors

_SIZE = (412, 222)
_MENU_WIDTH = 156
_TOP = 52


class PausePanel:
    def __init__(self, jukebox: Jukebox, doors: Doors) -> None:
        self.menu = Menu(self._items)
        self._jukebox = jukebox
        self._doors = doors

    def draw(self, canvas: Canvas, window_size: tuple[int, int], sitting: Sitting) -> None:
        sheet = Sheet(canvas, window_size, _SIZE)
        sheet.heading("Paused", sitting.stage.level.title)
        self.menu.draw(sheet, (MARGIN, _TOP, _MENU_WIDTH, 8 * ROW))
        rule = MARGIN + _MENU_WIDTH + 7
        sheet.fill((rule, _TOP, 1, len(HELP) * LINE), palette.STONE)
        for row, (move, keys) in enumerate(HELP):
            sheet.write(move, rule + 8, _TOP + 1 + row * LINE, palette.MIST)
            sheet.write(keys, sheet.width - MARGIN, _TOP + 1 + row * LINE, anchor=1)
        if item := self.menu.selected:
            sheet.write(item.hint, sheet.middle, sheet.foot - 17, palette.MIST, anchor=0.5)
        sheet.keys("Esc: go on     R: start again     Q: quit")

    def _items(self) -> list[Item]:
        doors, jukebox = self._doors, self._jukebox
        speaker, latency = jukebox.speaker, jukebox.delays.latency
        device = "none" if speaker.trouble else speaker.heard_on or ""
        return [
            Item("Go on", doors.go_on, hint="The world waits three beats, or for your first press"),
            Item("Start again", doors.start_again, shortcut=key.R),
            Item(
                "Songs",
                doors.songs,
                jukebox.song.path.stem,
                hint="Pick a song or mend its beat. Or drop one on the window",
            ),
            Item("Device", doors.devices, device, hint="Choose the speakers or headphones"),
            Item(
                "Timing",
                doors.timing,
                f"{latency.audio_ms} ms",
                hint="Allow for late sound and a late picture",
            ),
            Item("Quit", doors.quit, shortcut=key.Q),
        ]

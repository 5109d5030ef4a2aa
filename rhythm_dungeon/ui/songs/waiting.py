from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.jukebox import Wait
from rhythm_dungeon.ui.menus.sheet import MARGIN, Sheet
from rhythm_dungeon.ui.wording import song_title

WAITING_SIZE = (300, 90)


def draw_waiting(sheet: Sheet, wait: Wait, keys: str) -> None:
    sheet.heading("Finding the beat", song_title(wait.path))
    sheet.stretch("well", (MARGIN + 4, 48, sheet.inner_width - 8, 10))
    done = round((sheet.inner_width - 12) * wait.share)
    sheet.fill((MARGIN + 6, 50, done, 6), palette.BLUE)
    sheet.fill((MARGIN + 6, 50, done, 3), palette.CYAN)
    sheet.keys(keys)

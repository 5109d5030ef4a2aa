from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.canvas import Canvas
from rhythm_dungeon.ui.jukebox import Wait
from rhythm_dungeon.ui.menus.sheet import MARGIN, Sheet

_SIZE = (300, 92)


def draw_waiting(canvas: Canvas, window_size: tuple[int, int], wait: Wait, keys: str) -> None:
    sheet = Sheet(canvas, window_size, _SIZE)
    sheet.heading("Finding the beat", wait.path.stem)
    sheet.fill((MARGIN, 53, sheet.inner_width, 6), palette.STONE)
    sheet.fill((MARGIN, 53, round(sheet.inner_width * wait.share), 6), palette.CYAN)
    sheet.keys(keys)

"""A large beat bar, to tap to and to compare with a click."""

from rhythm_dungeon.ui.drawing.art import ART_PIXELS, Art
from rhythm_dungeon.ui.menus.sheet import MARGIN, Sheet

HEIGHT = 36

_FLASH_SHARE = 0.12


def draw_pulse(sheet: Sheet, art: Art, top: int, beat: float | None) -> None:
    """Two ticks meet at the drum on each whole `beat`. Without one, nothing moves."""
    box, side = (MARGIN, top, sheet.inner_width, HEIGHT), 2 * ART_PIXELS
    left, y = sheet.middle - side / 2, top + (HEIGHT - side) / 2
    flashes = beat is not None and beat % 1 < _FLASH_SHARE
    sheet.stretch("bar" if flashes and sheet.motion.flashing else "well", box)
    if beat is not None:
        reach = (1 - beat % 1) * (sheet.inner_width - side) / 2
        for x in (left - reach, left + reach):
            sheet.put(art.picture("signals/tick"), (x, y, side, side))
    sheet.put(art.picture("signals/beat", 0.5 if flashes else 0), (left, y, side, side))

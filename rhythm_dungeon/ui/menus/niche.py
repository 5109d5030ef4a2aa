"""A lit recess in a page, in which a character or a thing is shown."""

from arcade import Texture

from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.canvas import Box
from rhythm_dungeon.ui.drawing.ornaments import ornament
from rhythm_dungeon.ui.drawing.palette import Colour
from rhythm_dungeon.ui.menus.sheet import Sheet

_MOST_SCALE = 3
_PLINTH = 7
"""From the bottom of the niche to the feet."""


def draw_niche(
    sheet: Sheet, box: Box, picture: Texture, light: Colour = palette.PURPLE, known: bool = True
) -> None:
    """The picture grows by whole steps to fit. Unless it is `known`, only its shape shows."""
    (left, top, width, height), rays = box, ornament("rays")
    middle, room = left + width // 2, min(width, height - _PLINTH)
    sheet.stretch("well", box)
    side = min(rays.width, width - 2, height - 2)
    glow = palette.faded(light, 0.5 + 0.15 * sheet.motion.bounce * sheet.motion.flashing)
    sheet.put(rays, (middle - side // 2, top + (height - side) // 2, side, side), glow)
    sheet.ornament("plinth", middle - 22, top + height - _PLINTH - 6)
    side = min(picture.width * min(max(room // picture.width, 1), _MOST_SCALE), room)
    place = (middle - side // 2, top + height - _PLINTH - side, side, side)
    sheet.put(picture, place, palette.WHITE if known else palette.STONE, wash=not known)

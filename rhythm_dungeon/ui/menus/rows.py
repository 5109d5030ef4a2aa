"""How a menu's row looks."""

from functools import partial

from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.canvas import Box
from rhythm_dungeon.ui.drawing.palette import faded
from rhythm_dungeon.ui.menus.item import Item, Slider
from rhythm_dungeon.ui.menus.sheet import Sheet

_INDENT, _INSET = 13, 6
_ICON = 16
_ARROW = 11
_TRACK, _SWITCH, _READING = 50, 22, 29


def draw_row(sheet: Sheet, item: Item, box: Box, selected: bool, centred: bool = False) -> None:
    left, top, width, height = box
    if selected:
        sheet.stretch("bar", box)
        draw_cursor(sheet, left, top + height // 2)
    y, right = top + (height - 13) // 2, left + width - _INSET
    colour = palette.CREAM if selected else item.colour
    if centred:
        room = int(width) - 2 * _INDENT
        words = f"{item.label} ({item.value})" if item.value else item.label
        sheet.write(words, left + width / 2, y, colour, anchor=0.5, room=room)
        return
    left += _INDENT
    if item.icon:
        side = item.icon.width if item.icon.width <= height else _ICON
        sheet.put(item.icon, (left, top + (height - side) // 2, side, side))
        left += side + 4
    shade = palette.WHITE if selected else palette.MIST
    if item.adjust and not item.slider and item.on is None:
        right = _draw_arrow(sheet, item, 1, right + 4, y)
        right -= sheet.write(item.value, right, y, shade, anchor=1)
        right = _draw_arrow(sheet, item, -1, right, y)
    else:
        room = int(right - left) * 3 // 5
        taken = sheet.write(item.value, right, y, shade, anchor=1, room=room)
        right -= _READING if item.adjust else taken
    if item.slider:
        _draw_slider(sheet, item.slider, track := track_of(box))
        right = track[0]
    elif item.on is not None:
        sheet.ornament("switch_on" if item.on else "switch_off", right := right - _SWITCH, y + 1)
    sheet.write(item.label, left, y, colour, room=int(right - left) - 4)


def draw_button(sheet: Sheet, item: Item, box: Box, selected: bool) -> None:
    """An item in a grid. Its value goes at its right."""
    left, top, width, height = box
    sheet.stretch("bar" if selected else "card", (left + 1, top + 1, width - 2, height - 2))
    y, colour = top + (height - 13) // 2, palette.CREAM if selected else item.colour
    if taken := sheet.write(item.value, left + width - 5, y, palette.MIST, anchor=1):
        sheet.write(item.label, left + 6, y, colour, room=int(width - taken) - 13)
    else:
        sheet.write(item.label, left + width / 2, y, colour, anchor=0.5, room=int(width) - 6)


def draw_cursor(sheet: Sheet, left: float, y: float) -> None:
    sheet.ornament("cursor", left - 2 + 3 * sheet.motion.bounce, y - 6)


def track_of(row: Box) -> Box:
    """Where its slider runs."""
    left, top, width, height = row
    return left + width - _INSET - _READING - _TRACK - 2, top + height // 2 - 3, _TRACK, 6


def _draw_slider(sheet: Sheet, slider: Slider, track: Box) -> None:
    left, top, width, height = track
    filled = round((width - 2) * slider.share)
    sheet.stretch("well", track)
    sheet.fill((left + 1, top + 1, filled, height - 2), palette.ORANGE)
    sheet.fill((left + 1, top + 1, filled, 2), palette.GOLD)
    for notch in range(5, int(width) - 2, 5):
        sheet.fill((left + notch, top + 1, 1, height - 2), faded(palette.INK, 0.35))
    sheet.ornament("knob", left + filled - 4, top - 3)


def _draw_arrow(sheet: Sheet, item: Item, way: int, right: float, y: float) -> float:
    """Returns its left."""
    assert item.adjust
    sheet.ornament("more" if way > 0 else "less", right - _ARROW, y + 1)
    sheet.button((right - _ARROW - 2, y, _ARROW + 4, 13), partial(item.adjust, way))
    return right - _ARROW

"""A hero's sheet has empty hands, and the weapon is drawn in at each cell's grip: see art.md."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from rhythm_dungeon.engine.basics.tiles import DIRECTIONS, Direction
from rhythm_dungeon.picture.sprite_sheets import CharacterSheet, grid_cells

GRIPS_FOLDER = "grips"
_CELL_PIXELS, _HELD_PIXELS = 24, 16
_HELD_FIST = (8, 13)
"""The middle of the fist lies on this corner between the pixels of a weapon's `_held` picture."""
_FIST_PIXELS = 2
_ICON_LENGTH_PIXELS = 13
_DEGREES = {Direction.UP: 0, Direction.LEFT: 90, Direction.DOWN: 180, Direction.RIGHT: 270}


class _Grip(NamedTuple):
    """A grip is the top left pixel of a fist, and the way that its weapon points."""

    x: int
    y: int
    points: Direction


def armed_sprite(sprite: str, weapon: str) -> str:
    """Returns the name by which `Art` knows a character with a weapon, if any, in hand."""
    return f"{sprite}+{weapon}" if weapon else sprite


def held_from_icon(icon: Image.Image) -> Image.Image:
    """Makes a `_held` picture from an icon, which is taken to point up and to the right."""
    large = icon.resize((8 * _HELD_PIXELS, 8 * _HELD_PIXELS), Image.Resampling.NEAREST)
    upright = large.rotate(45, expand=True)
    upright = upright.crop(upright.getbbox())
    scale = _ICON_LENGTH_PIXELS / max(upright.size)
    size = max(2, round(upright.width * scale)), max(2, round(upright.height * scale))
    held = Image.new("RGBA", (_HELD_PIXELS, _HELD_PIXELS))
    corner = _HELD_FIST[0] - size[0] // 2, _HELD_FIST[1] + 1 - size[1]
    held.paste(upright.resize(size, Image.Resampling.NEAREST), corner)
    return held


def with_weapon(sheet: CharacterSheet, grips: Image.Image, held: Image.Image) -> CharacterSheet:
    """Returns a sheet with a weapon in every cell that has a grip."""
    cells = dict(sheet.cells)
    for name, marks in grid_cells(grips).items():
        if name in cells and (grip := _read_grip(marks, cells[name].width)):
            cells[name] = _armed_cell(cells[name], grip, held, behind=name[1] is Direction.UP)
    return CharacterSheet(cells)


def _read_grip(marks: Image.Image, cell_pixels: int) -> _Grip | None:
    """Finds the white pixel and the red one beside it. Without a red one, the weapon points up."""
    pixels = np.asarray(marks)
    drawn, pale = pixels[..., 3] > 127, pixels[..., 1] > 127
    fists, tips = np.argwhere(drawn & pale).tolist(), np.argwhere(drawn & ~pale).tolist()
    if not fists:
        return None
    (y, x), scale = fists[0], cell_pixels / marks.width
    points = DIRECTIONS.get((tips[0][1] - x, tips[0][0] - y)) if tips else None
    return _Grip(int(x * scale), int(y * scale), points or Direction.UP)


def _armed_cell(cell: Image.Image, grip: _Grip, held: Image.Image, behind: bool) -> Image.Image:
    zoom = max(1, round(cell.width / _CELL_PIXELS))
    side, fist = _HELD_PIXELS * zoom, _FIST_PIXELS * zoom
    pivoted = Image.new("RGBA", (2 * side, 2 * side))
    corner = side - _HELD_FIST[0] * zoom, side - _HELD_FIST[1] * zoom
    pivoted.paste(held.resize((side, side), Image.Resampling.NEAREST), corner)
    if (
        grip.points is Direction.UP and grip.x < cell.width // 2
    ):  # A blade faces away from the head.
        pivoted = pivoted.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    pivoted = pivoted.rotate(_DEGREES[grip.points])
    left, top = grip.x + fist // 2 - side, grip.y + fist // 2 - side
    tip_left, tip_top, tip_right, tip_bottom = pivoted.getbbox() or (0, 0, 0, 0)
    # A long weapon slides back through the fist, so that the cell's edge spares its tip.
    left = min(max(left, -tip_left - zoom), cell.width - tip_right + zoom)  # The outline may go.
    top = min(max(top, -tip_top), cell.height - tip_bottom)
    weapon = Image.new("RGBA", cell.size)
    weapon.paste(pivoted, (left, top))
    if behind:
        return Image.alpha_composite(weapon, cell)
    armed, box = Image.alpha_composite(cell, weapon), (grip.x, grip.y, grip.x + fist, grip.y + fist)
    armed.alpha_composite(cell.crop(box), box[:2])
    return armed

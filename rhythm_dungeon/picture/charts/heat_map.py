"""Where on a level the hero was hurt: a panel for each setting, all on one scale."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageEnhance

from rhythm_dungeon.content.levels.stage import Stage
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.picture.charts.page import HEADING, MARGIN, MIST, Page
from rhythm_dungeon.picture.portrait import level_picture

_RAMP = np.array([(120, 50, 170), (215, 50, 110), (250, 130, 40), (255, 245, 150)])
"""It only gets lighter, so it reads without colour too."""
_PAGE_PIXELS = 2000
_MOST_TILE_PIXELS, _MOST_MAP_PIXELS = 32, 16_000_000
_WHOLE_MAP_TILES, _BORDER_TILES = 64, 8
_GAP, _CAPTION, _KEY = 24, 40, 420


@dataclass(frozen=True)
class _View:
    """In tiles."""

    left: int
    top: int
    width: int
    height: int


def heat_map(
    stage: Stage, title: str, subtitle: str, panels: Mapping[str, Mapping[Tile, float]]
) -> Image.Image:
    """`panels` gives, by caption, the health lost on each tile in the mean game."""
    tiles = stage.level.open_tiles
    whole = _View(tiles.left, tiles.top, tiles.width, tiles.height)
    view = _near(whole, {tile for heat in panels.values() for tile in heat})
    columns = min(len(panels), math.ceil(math.sqrt(len(panels) * view.height / view.width)))
    rows = math.ceil(len(panels) / columns)
    fitting = _PAGE_PIXELS // max(columns * view.width, rows * view.height)
    side = min(_MOST_TILE_PIXELS, fitting // 8 * 8 or max(1, fitting))
    ground = _ground(stage, whole, view, side)
    caption = _CAPTION if any(panels) else 0
    across, down = ground.width + _GAP, ground.height + caption + _GAP
    width = max(900, columns * across - _GAP + 2 * MARGIN)
    page = Page(width, HEADING + rows * down + 116, f"{title}: where it hurt", subtitle)
    most = max((amount for heat in panels.values() for amount in heat.values()), default=0)
    for index, (name, heat) in enumerate(panels.items()):
        left, top = MARGIN + index % columns * across, HEADING + index // columns * down + caption
        page.write(name, (left, top - caption / 2), most=ground.width)
        page.image.paste(ground, (left, top))
        for (column, row), amount in heat.items():
            x, y = left + (column - view.left) * side, top + (row - view.top) * side
            page.fill((x, y, x + side, y + side), (*_colour(amount / most), 235))
    _draw_key(page, HEADING + rows * down + 12, most)
    return page.image


def _near(whole: _View, tiles: Collection[Tile]) -> _View:
    """A large map is cut down to the part where anything happened."""
    if not tiles or max(whole.width, whole.height) <= _WHOLE_MAP_TILES:
        return whole
    xs, ys = zip(*tiles, strict=True)
    left, top = max(whole.left, min(xs) - _BORDER_TILES), max(whole.top, min(ys) - _BORDER_TILES)
    right = min(whole.left + whole.width, max(xs) + _BORDER_TILES + 1)
    bottom = min(whole.top + whole.height, max(ys) + _BORDER_TILES + 1)
    return _View(left, top, right - left, bottom - top)


def _ground(stage: Stage, whole: _View, view: _View, side: int) -> Image.Image:
    """Grey, so that the only colour is heat."""
    rough = min(side, math.isqrt(_MOST_MAP_PIXELS // (whole.width * whole.height)) or 1)
    left, top = (view.left - whole.left) * rough, (view.top - whole.top) * rough
    box = (left, top, left + view.width * rough, top + view.height * rough)
    size = (view.width * side, view.height * side)
    drawn = level_picture(stage, rough).crop(box).resize(size, Image.Resampling.NEAREST)
    return ImageEnhance.Color(drawn.convert("RGB")).enhance(0.15).point(lambda level: level * 0.8)


def _draw_key(page: Page, top: int, most: float) -> None:
    if not most:
        page.write("The hero was never hurt.", (MARGIN, top))
        return
    page.write("Health lost on a tile in a game", (MARGIN, top))
    for x in range(_KEY):
        page.fill((MARGIN + x, top + 22, MARGIN + x + 1, top + 42), _colour(x / _KEY))
    for share, align in ((0, "l"), (0.5, "m"), (1, "r")):
        page.write(f"{most * share:.2g}", (MARGIN + _KEY * share, top + 60), 18, MIST, align)


def _colour(share: float) -> tuple[int, ...]:
    stops = np.linspace(0, 1, len(_RAMP))
    return tuple(round(float(np.interp(share, stops, channel))) for channel in _RAMP.T)
